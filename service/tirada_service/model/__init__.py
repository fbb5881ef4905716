"""What a campaign is made of: its records, its events and the orders of its jobs. It knows no storage."""
