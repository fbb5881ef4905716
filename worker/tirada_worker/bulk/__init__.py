"""Dice notation rolled millions of times, in blocks that any worker can take."""
