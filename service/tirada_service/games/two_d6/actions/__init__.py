"""The operations of the 2d6 game."""
