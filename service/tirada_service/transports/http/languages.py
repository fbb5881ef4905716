"""Choosing Spanish or English."""

import re
from functools import lru_cache

from tirada_rules.text import Language

_RANGE = re.compile(r"\s*(es|en|\*)(?:[-_][\w-]*)?\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?))?\s*", re.IGNORECASE)
_UNASKED = 1e-9
"""A language that is not named comes after any that is, and before one that is refused with `q=0`."""


@lru_cache(maxsize=256)
def preferred_language(accept_language: str) -> Language:
    """The better liked of the two, the first on a tie, and Spanish if neither is asked for."""
    liking: dict[str, float] = {}
    for found in filter(None, map(_RANGE.fullmatch, accept_language.upper().split(","))):
        liking[found[1]] = max(liking.get(found[1], 0), float(found[2] or 1))
    rest = liking.pop("*", _UNASKED)
    for language in (Language.ES, Language.EN):
        liking.setdefault(language, rest)
    return Language(max(liking, key=liking.__getitem__)) if any(liking.values()) else Language.ES
