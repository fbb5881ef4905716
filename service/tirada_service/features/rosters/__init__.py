"""Spreadsheets of characters: reading them as people save them, and writing them."""
