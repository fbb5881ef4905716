"""Addresses to which a worker posts what happens."""
