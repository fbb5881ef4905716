"""Starting a campaign, reading it and changing it."""
