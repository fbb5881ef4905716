"""Finding anything by its id, as Relay does to fetch it again."""
