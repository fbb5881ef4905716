"""Attacks, hazards and the damage that they do."""
