"""Weighing a caller's JSON before it is parsed. Each value takes far more memory than the few bytes that spell it."""

import re

_TO_NEXT_VALUE = re.compile(rb'(?>[^",\[{]++|"(?>[^"\\]++|\\.)*+")*+([,\[{])', re.DOTALL)
_CONTAINER = 2
"""What an object or a list counts for, beyond its place in what holds it."""


def has_more_values(json: bytes, most: int) -> bool:
    """Whether it has more than that. If it is not valid, this holds for as much as a parser would read."""
    if json.count(b",") + _CONTAINER * (json.count(b"[") + json.count(b"{")) <= most:
        return False
    place = 0  # Some of those may be in texts.
    while most >= 0 and (found := _TO_NEXT_VALUE.match(json, place)):
        most -= 1 if found[1] == b"," else _CONTAINER
        place = found.end()
    return most < 0
