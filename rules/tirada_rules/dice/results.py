"""Rolls in one line of plain text, which reads the same in both languages."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tirada_rules.text import number

if TYPE_CHECKING:
    from tirada_rules.dice.rolling import Die, Roll

_MOST_SHOWN = 30


def faces(dice: Iterable["Die"]) -> str:
    """Like "[6, 4, (1)]": parentheses mark a die that does not count, and "… +70" says 70 more follow."""
    thrown = list(dice)
    shown = [number(die.face) if die.kept else f"({number(die.face)})" for die in thrown[:_MOST_SHOWN]]
    if len(thrown) > _MOST_SHOWN:
        shown.append(f"… +{len(thrown) - _MOST_SHOWN}")
    return f"[{', '.join(shown)}]"


def describe(roll: "Roll") -> str:
    """Like "2d6+3: [3, 4] = 10", and then the comment if there is one."""
    shown = f": {faces(roll.dice)}" if roll.dice else ""
    comment = "" if roll.comment is None else f" # {roll.comment}"
    return f"{roll.expression}{shown} = {number(roll.total)}{comment}"
