"""2d6 plus a bonus, against a difficulty or against each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tirada_rules.dice import Dice, DiceSource, Die, Roll, parse, purposes, throw
from tirada_rules.refusals import Refusal
from tirada_rules.terms import Term, total_of, unless_zero
from tirada_rules.text import Text
from tirada_rules.two_d6 import faults
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Attribute, Stat
from tirada_rules.two_d6.character.values import Terms, terms_of
from tirada_rules.two_d6.game import BY_THE_BOOK, Game

TWO_D6 = parse("2d6")
EASY, NORMAL, HARD = 5, 10, 15
DIFFICULTY_NAMES = {
    EASY: Text("Fácil", "Easy"),
    NORMAL: Text("Normal", "Normal"),
    HARD: Text("Difícil", "Hard"),
}

_MODIFIER = Text("Modificador", "Modifier")


def is_critical(total: int) -> bool:
    return total >= 20


def is_fumble(total: int) -> bool:
    return total < 5


@dataclass(frozen=True, slots=True)
class Check:
    """2d6 plus a bonus, against a difficulty."""

    dice: tuple[Die, ...]
    """The two dice."""
    terms: tuple[Term, ...]
    """What was added to them. Empty where it comes from a sheet that the caller may not see."""
    total: int
    """The dice plus the terms."""
    difficulty: int | None
    """The number to reach. Null where it comes from a sheet that the caller may not see."""
    success: bool
    """Whether the total reached the difficulty."""
    critical: bool
    """Whether the total was 20 or more, success or not."""
    fumble: bool
    """Whether the total was below 5, success or not."""
    source: DiceSource
    """Where the faces came from."""
    difficulty_terms: tuple[Term, ...] = ()
    """The parts of a difficulty that was worked out, such as a defense. Empty for a plain number."""

    @property
    def margin(self) -> int | None:
        """The total less the difficulty. Null where the difficulty is."""
        return None if self.difficulty is None else self.total - self.difficulty

    def veiled(self, *, bonus: bool = False, difficulty: bool = False) -> "Check":
        """This check without what comes from hidden sheets."""
        check = replace(self, terms=()) if bonus else self
        return replace(check, difficulty=None, difficulty_terms=()) if difficulty else check


@dataclass(frozen=True, slots=True)
class CheckPlan:
    terms: Terms
    difficulty: int = NORMAL
    difficulty_terms: Terms = ()

    def judge(self, roll: Roll) -> Check:
        total = roll.total + total_of(self.terms)
        return Check(
            dice=roll.dice,
            terms=self.terms,
            total=total,
            difficulty=self.difficulty,
            success=total >= self.difficulty,
            critical=is_critical(total),
            fumble=is_fumble(total),
            source=roll.source,
            difficulty_terms=self.difficulty_terms,
        )

    def roll(self, dice: Dice, purpose: Text = purposes.CHECK) -> Check:
        return self.judge(throw(TWO_D6, dice, purpose))


def modifier_terms(modifier: int) -> Terms:
    return unless_zero("modifier", _MODIFIER, modifier)


def plan_check(
    character: Character | None = None,
    attribute: Attribute | None = None,
    *,
    modifier: int = 0,
    difficulty: int = NORMAL,
    game: Game = BY_THE_BOOK,
) -> CheckPlan:
    """A plain check adds an attribute, and none of the bonuses to attack."""
    if character is None and attribute is None:
        return CheckPlan(modifier_terms(modifier), difficulty)
    if character is None or attribute is None:
        raise Refusal(faults.half_a_check().at("attribute"))
    require_alive(character)
    return CheckPlan(terms_of(Stat(attribute), character, game) + modifier_terms(modifier), difficulty)


@dataclass(frozen=True, slots=True)
class OpposedSide:
    """What one side of an opposed roll got."""

    dice: tuple[Die, ...]
    """Its two dice."""
    terms: tuple[Term, ...]
    """What was added to them. Empty where it comes from a sheet that the caller may not see."""
    total: int
    """The dice plus the terms."""
    critical: bool
    """Whether the total was 20 or more."""
    fumble: bool
    """Whether the total was below 5."""


@dataclass(frozen=True, slots=True)
class Opposed:
    """Several sides, each with its own 2d6, of which the highest wins."""

    sides: tuple[OpposedSide, ...]
    """The sides, in the order given."""
    winner: int | None
    """Index into `sides`; null on a tie."""
    source: DiceSource
    """Where the faces came from."""

    def veiled(self, hidden: Sequence[bool]) -> "Opposed":
        sides = zip(self.sides, hidden, strict=True)
        return replace(self, sides=tuple(replace(side, terms=()) if veil else side for side, veil in sides))


def require_rivals(sides: Sequence[CheckPlan]) -> None:
    if len(sides) < 2:
        raise Refusal(faults.too_few_sides(len(sides)).at("sides"))


def winner_of(totals: Sequence[int]) -> int | None:
    """A shared highest total is a tie, with no winner."""
    highest = max(totals)
    return totals.index(highest) if totals.count(highest) == 1 else None


def roll_opposed(sides: Sequence[CheckPlan], dice: Dice) -> Opposed:
    """Each side rolls its check in turn. Their difficulties play no part."""
    require_rivals(sides)
    checks = [side.judge(throw(TWO_D6, dice, purposes.side(nth))) for nth, side in enumerate(sides, 1)]
    return Opposed(
        tuple(OpposedSide(c.dice, c.terms, c.total, c.critical, c.fumble) for c in checks),
        winner_of([check.total for check in checks]),
        dice.source,
    )
