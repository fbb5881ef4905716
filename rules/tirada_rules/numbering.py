"""Telling namesakes apart by number: Trasgo 2, Guardia 02, Rata #2, Lobo (2)."""

import re
from collections.abc import Iterable

from tirada_rules.names import fold

_FORMS = (re.compile(r"(.+?)( | ?#)([0-9]+)()"), re.compile(r"(.+?)( ?\()([0-9]+)(\))"))
NO_NAMESAKE = -1


def stem_of(name: str) -> str:
    """A name without its number."""
    return _split(name)[0]


def highest_number(name: str, taken: Iterable[str]) -> int:
    """Among the namesakes of a name, however they write theirs. One that has no number counts as 1."""
    stem = fold(stem_of(name))
    numbers = (digits for its, _, digits, _ in map(_split, map(fold, taken)) if its == stem)
    return max((int(digits or 1) for digits in numbers), default=NO_NAMESAKE)


def numbered_on(name: str, count: int, highest: int) -> list[str]:
    """Names that follow the highest number of their namesakes, and start no lower than the name's own.

    They write their numbers as it does. One alone, with no namesake, keeps its name.
    """
    stem, opening, digits, closing = _split(name)
    if count == 1 and highest == NO_NAMESAKE:
        return [name]
    first = max(highest + 1, int(digits or 1))
    return [
        f"{stem}{opening}{str(number).zfill(len(digits))}{closing}" for number in range(first, first + count)
    ]


def _split(name: str) -> tuple[str, str, str, str]:
    """The stem, what opens the number, its digits and what closes it. namesakes.lua knows the same forms."""
    for form in _FORMS:
        if found := form.fullmatch(name):
            return found[1], found[2], found[3], found[4]
    return name, " ", "", ""
