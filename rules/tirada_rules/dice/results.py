"""A roll as it fell, and its line of plain text, which reads the same in both languages."""

from collections.abc import Iterable
from dataclasses import dataclass

from tirada_rules.dice.sources import DiceSource
from tirada_rules.text import Labelled, Typed, number

_MOST_SHOWN = 30


@dataclass(frozen=True, slots=True)
class Die:
    """One die as it fell. A re-roll or an explosion is a die of its own, right after its cause."""

    sides: int
    """How many faces it has. A Fate die has 3."""
    face: int
    """What it showed: from 1 to `sides`, or −1, 0 or 1 on a Fate die."""
    kept: bool
    """False if it was dropped or re-rolled, and so does not count."""
    label: Typed[str | None] = None
    """The label written after it in brackets, such as `fuego` in `1d8[fuego]`."""


@dataclass(frozen=True, slots=True)
class Roll:
    """The result of rolling an expression in dice notation."""

    expression: Labelled[str]
    """What was rolled, in canonical spelling and without its comment."""
    dice: tuple[Die, ...]
    """Every die thrown, in order."""
    total: int
    """The value of the expression."""
    source: DiceSource
    """Where the faces came from."""
    comment: Typed[str | None] = None
    """What was written after `#`, or the words after the roll."""

    def __str__(self) -> str:
        return describe(self)

    def reaches(self, difficulty: int) -> bool:
        return self.total >= difficulty


def faces(dice: Iterable[Die]) -> str:
    """Like "[6, 4, (1)]": parentheses mark a die that does not count, and "… +70" says 70 more follow."""
    thrown = list(dice)
    shown = [number(die.face) if die.kept else f"({number(die.face)})" for die in thrown[:_MOST_SHOWN]]
    if len(thrown) > _MOST_SHOWN:
        shown.append(f"… +{len(thrown) - _MOST_SHOWN}")
    return f"[{', '.join(shown)}]"


def describe(roll: Roll) -> str:
    """Like "2d6+3: [3, 4] = 10", and then the comment if there is one."""
    shown = f": {faces(roll.dice)}" if roll.dice else ""
    comment = "" if roll.comment is None else f" # {roll.comment}"
    return f"{roll.expression}{shown} = {number(roll.total)}{comment}"
