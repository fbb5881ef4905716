"""What a game must provide, so that whoever keeps its characters need not know which game it is."""

from collections.abc import Iterator
from typing import Protocol

from tirada_rules.conditions import B, Condition
from tirada_rules.encounters.steps import TurnRules
from tirada_rules.text import Language, Text


class Ruleset(TurnRules[B], Protocol[B]):
    """One game as one campaign plays it. Each game has its own in `ruleset.py`."""

    def within_bounds(self, character: B) -> B:
        """After any change: what has a maximum that fell goes down with it."""

    def settle(self, character: B) -> B:
        """After an undo or an import: drop what has run out, and refuse what no rule could have led to."""

    def copy_of(self, character: B) -> B:
        """The same sheet, unharmed and with no conditions."""

    def veiled(self, character: B) -> B:
        """A blank sheet, which has its name and says whether it lives."""

    def markdown(self, character: B, language: Language) -> str:
        """The sheet as a chat message."""

    def numbers(self, character: B) -> Iterator[tuple[Text | str, int]]:
        """Each number of the sheet that a roll can add, with its name."""

    def checked_condition(self, condition: Condition) -> Condition:
        """The condition as a sheet keeps it, unless the game has no use for it."""
