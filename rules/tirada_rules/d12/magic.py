"""A magic roll. The spell always happens, and 1d20 says how well."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tirada_rules.d12 import faults
from tirada_rules.d12.character import Character, find
from tirada_rules.d12.damage import D12Damage, DamagePlan, plan_damage
from tirada_rules.d12.skills import base_term, difficulty_terms
from tirada_rules.dice import Dice, DiceSource, Roll, parse, purposes, throw
from tirada_rules.house_rules import MagicRule
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.names import spelling
from tirada_rules.refusals import Refusal, in_field
from tirada_rules.terms import Term, total_of
from tirada_rules.text import verbatim

D20 = parse("1d20")


class MagicOutcome(StrEnum):
    """How well a spell went: a 20, the target or more, less than the target, or a 1."""

    CRITICAL = "CRITICAL"
    FULL = "FULL"
    REDUCED = "REDUCED"
    MISHAP = "MISHAP"


@dataclass(frozen=True, slots=True)
class D12Magic:
    """A magic roll of the d12 game."""

    face: int
    """What the d20 showed."""
    target: int | None
    """The face to reach. Null where it comes from a sheet that the caller may not see."""
    terms: tuple[Term, ...]
    """The parts of the target. Empty where the target is null."""
    rule: MagicRule
    """The procedure that set the target."""
    outcome: MagicOutcome
    """How well the spell went."""
    source: DiceSource
    """Where the faces came from."""
    damage: D12Damage | None = None
    """Its damage, if dice were given for it."""

    def veiled(self) -> "D12Magic":
        """Only the target of `TAGS` comes from a sheet."""
        return replace(self, target=None, terms=()) if self.rule == MagicRule.TAGS else self


@dataclass(frozen=True, slots=True)
class MagicPlan:
    terms: tuple[Term, ...]
    rule: MagicRule
    damage: DamagePlan | None

    def judge(self, roll: Roll) -> D12Magic:
        target = total_of(self.terms)
        match roll.total:
            case 20:
                outcome = MagicOutcome.CRITICAL
            case 1:
                outcome = MagicOutcome.MISHAP
            case face:
                outcome = MagicOutcome.FULL if face >= target else MagicOutcome.REDUCED
        return D12Magic(roll.total, target, self.terms, self.rule, outcome, roll.source)

    def roll(self, dice: Dice) -> D12Magic:
        magic = self.judge(throw(D20, dice, purposes.MAGIC))
        if self.damage is None:
            return magic
        return replace(magic, damage=self.damage.roll(dice, critical=magic.outcome is MagicOutcome.CRITICAL))


def plan_magic(
    mage: Character | None = None,
    trait: str | None = None,
    tags: Sequence[str] = (),
    *,
    without_tags: bool = False,
    difficulty: int = 0,
    rule: MagicRule = MagicRule.TAGS,
    damage: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> MagicPlan:
    """`TAGS` starts at 20 and takes 1 off for the trait and each tag. `BASE_TEN` starts at 10."""
    if mage and (trait or tags or rule == MagicRule.TAGS):
        trait, tags = _on_the_sheet(mage, trait, tags)
    if without_tags:
        tags = ()
    if rule == MagicRule.BASE_TEN:
        terms = [base_term(10)]
    else:
        terms = [base_term(20), *([Term("trait", verbatim(trait), -1)] if trait else [])]
        terms += [Term("tag", verbatim(tag), -1) for tag in {spelling(tag): tag for tag in tags}.values()]
    with in_field("damage"):
        harm = plan_damage(damage, magic=True, limits=limits) if damage else None
    return MagicPlan((*terms, *difficulty_terms(difficulty)), rule, harm)


def _on_the_sheet(mage: Character, trait: str | None, tags: Sequence[str]) -> tuple[str, Sequence[str]]:
    """All of the trait's tags count, unless some are named. A mage's only trait needs no naming."""
    if trait is None and len(mage.traits) != 1:
        raise Refusal(faults.which_trait(mage).at("trait"))
    found = mage.traits[0] if trait is None else find(mage, "trait", mage.traits, trait)
    return found.name, [find(mage, "tags", found.tags, tag) for tag in tags] or found.tags
