"""`tirada discord`: a bot that is a client of the public API, and keeps nothing of its own."""
