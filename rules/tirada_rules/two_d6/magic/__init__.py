"""Spells: writing, learning and casting them."""
