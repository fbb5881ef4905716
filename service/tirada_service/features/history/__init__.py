"""Reading, following, adding to and undoing a campaign's events."""
