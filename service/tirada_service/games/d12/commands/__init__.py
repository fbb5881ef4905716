"""The typed commands of the d12 game."""
