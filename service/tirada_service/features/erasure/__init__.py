"""Taking people's words out of a campaign, for good."""
