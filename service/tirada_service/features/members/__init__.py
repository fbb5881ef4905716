"""Who is in a campaign, and their tokens."""
