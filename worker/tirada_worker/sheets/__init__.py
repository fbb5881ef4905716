"""Printable sheets for both games: a character becomes a `Printout`, and a `Renderer` prints it.

Importing this package is safe before a fork. Use a `Renderer` only after it, because Typst hangs in the
child of a process that has compiled anything.
"""
