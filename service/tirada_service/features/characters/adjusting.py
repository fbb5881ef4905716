"""How much a character's health or a counter changes, in either game: a number, or some dice."""

from dataclasses import replace
from typing import Any

from tirada_rules.dice import Roll, describe, parse, throw
from tirada_rules.refusals import in_field
from tirada_rules.text import verbatim
from tirada_service.engine.errors.refusals import invalid, require_not_both
from tirada_service.engine.fields import Int, OptionalNotation
from tirada_service.engine.inputs import DicedInput, OfCharacter
from tirada_service.engine.reports import Report
from tirada_service.engine.table import Table


class AdjustmentInput(OfCharacter, DicedInput):
    amount: Int | None = None
    """What to add, or to take away if negative. Give this, `damage` or `healing`."""
    damage: OptionalNotation = None
    """Dice whose total is taken away, such as `1d4`. A total below 0 counts as 0."""
    healing: OptionalNotation = None
    """Dice whose total is added, likewise."""

    def settled(self, table: Table[Any]) -> tuple[int, Roll | None]:
        """What to add, and the roll that decided it."""
        require_not_both(self, "amount", "damage", "healing")
        require_not_both(self, "damage", "healing")
        if self.amount is not None:
            return self.amount, None
        if (notation := self.damage or self.healing) is None:
            raise invalid("amount", "Indica amount, damage o healing.", "Give amount, damage or healing.")
        with in_field("damage" if self.damage else "healing"):
            expression = parse(notation, table.limits)
        roll = throw(expression, table.dice(self.dice))
        return max(0, roll.total) * (-1 if self.damage else 1), roll


def after_its_roll(report: Report, roll: Roll | None) -> Report:
    if roll is None:
        return report
    summary = verbatim(f"{describe(roll)}. ") + report.summary
    return replace(report, summary=summary, result=replace(report.result, roll=roll))
