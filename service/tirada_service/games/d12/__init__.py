"""The d12 game."""
