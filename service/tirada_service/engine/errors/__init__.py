"""The errors of a request. Those of a game are in its rules."""
