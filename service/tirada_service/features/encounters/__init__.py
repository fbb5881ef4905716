"""Fights in turns and rounds, and the conditions that run with them."""
