"""The 2d6 game."""
