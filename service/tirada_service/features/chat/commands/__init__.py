"""The typed commands that both games have."""
