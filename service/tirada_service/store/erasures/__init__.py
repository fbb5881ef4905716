"""Carrying out the erasures that commits have started."""
