"""Finding accounts and their memberships. Their records are read and written as a campaign's are."""
