"""Damage from a weapon, a gift or a spell."""

from dataclasses import dataclass, replace

from tirada_rules.d12 import faults
from tirada_rules.dice import Dice, Die, Expression, bounds, die_sizes, explodes, parse, purposes, throw
from tirada_rules.dice.veiling import HIDDEN_EXPRESSION, unlabelled
from tirada_rules.limits import DEFAULT_LIMITS, Limits, fitting
from tirada_rules.refusals import Notice, Refusal
from tirada_rules.text import Labelled

USUAL_DICE = frozenset({4, 6, 8, 10})
LEAST_MAGIC, MOST_MAGIC = -1, 9
"""What the book's weakest and strongest spells can total: 1d4−2 and 1d6+3."""


@dataclass(frozen=True, slots=True)
class D12Damage:
    """Damage in the d12 game."""

    expression: Labelled[str]
    """The dice that were rolled, in canonical spelling. "?" where they come from a hidden sheet."""
    dice: tuple[Die, ...]
    """Their faces."""
    total: int
    """The damage, never below 0."""
    doubled: bool
    """Whether a critical doubled it."""

    def veiled(self) -> "D12Damage":
        """For the dice of a weapon or a gift on a hidden sheet."""
        return replace(self, expression=HIDDEN_EXPRESSION, dice=unlabelled(self.dice))


@dataclass(frozen=True, slots=True)
class DamagePlan:
    expression: Expression
    warnings: tuple[Notice, ...]

    def roll(self, dice: Dice, *, critical: bool = False) -> D12Damage:
        """Damage never goes below 0, and a critical doubles it after that floor."""
        roll = throw(self.expression, dice, purposes.DAMAGE)
        total = fitting(max(0, roll.total) * (2 if critical else 1))
        return D12Damage(roll.expression, roll.dice, total, critical)


def plan_damage(dice: str, *, magic: bool = False, limits: Limits = DEFAULT_LIMITS) -> DamagePlan:
    """Dice that the book does not use, and magic beyond its range, go ahead with a warning."""
    expression = without_explosions(dice, limits)
    warnings = []
    if unusual := die_sizes(expression) - USUAL_DICE:
        warnings.append(faults.unusual_dice(str(expression), sorted(unusual)))
    least, most = bounds(expression)
    if magic and (least is None or most is None or least < LEAST_MAGIC or most > MOST_MAGIC):
        warnings.append(faults.unusual_magic_damage(str(expression)))
    return DamagePlan(expression, tuple(warnings))


def without_explosions(dice: str, limits: Limits) -> Expression:
    expression = parse(dice, limits)
    if explodes(expression):
        raise Refusal(faults.never_explodes(str(expression)))
    return expression
