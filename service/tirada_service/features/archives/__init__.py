"""Exporting and importing campaigns and characters, and deleting a campaign."""
