"""The typed commands of the 2d6 game."""
