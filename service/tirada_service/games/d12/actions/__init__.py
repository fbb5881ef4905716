"""The operations of the d12 game."""
