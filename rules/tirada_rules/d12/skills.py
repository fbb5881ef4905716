"""A skill roll: 1d12 against 12, less the circles, plus the difficulty."""

from dataclasses import dataclass, replace

from tirada_rules.d12 import faults
from tirada_rules.d12.character import MOST_CIRCLES, Character, find
from tirada_rules.dice import Dice, DiceSource, Roll, parse, purposes, throw
from tirada_rules.refusals import Notice, Refusal
from tirada_rules.terms import Term, total_of, unless_zero
from tirada_rules.text import Text, verbatim

SIDES = 12
D12 = parse("1d12")
USUAL_DIFFICULTY = 4


@dataclass(frozen=True, slots=True)
class D12Check:
    """A skill roll of the d12 game."""

    face: int
    """What the d12 showed."""
    target: int | None
    """The face to reach. Null where it comes from a sheet that the caller may not see."""
    terms: tuple[Term, ...]
    """The parts of the target. Empty where the target is null."""
    success: bool
    """Whether the face reached the target."""
    impossible: bool
    """Whether the target was above 12. False where the target is null."""
    automatic: bool
    """Whether the target was 1 or less. False where the target is null."""
    source: DiceSource
    """Where the face came from."""

    def veiled(self) -> "D12Check":
        return replace(self, target=None, terms=(), impossible=False, automatic=False)


@dataclass(frozen=True, slots=True)
class SkillPlan:
    terms: tuple[Term, ...]
    warnings: tuple[Notice, ...]

    def judge(self, roll: Roll) -> D12Check:
        """The target is not clamped, and no face is a critical."""
        target = total_of(self.terms)
        return D12Check(
            face=roll.total,
            target=target,
            terms=self.terms,
            success=roll.total >= target,
            impossible=target > SIDES,
            automatic=target <= 1,
            source=roll.source,
        )

    def roll(self, dice: Dice) -> D12Check:
        return self.judge(throw(D12, dice, purposes.CHECK))


def base_term(value: int) -> Term:
    return Term("base", Text("Base", "Base"), value)


def difficulty_terms(difficulty: int) -> tuple[Term, ...]:
    """The GM's difficulty adds to the target, so a positive one makes the roll harder."""
    return unless_zero("difficulty", Text("Dificultad", "Difficulty"), difficulty)


def plan_skill(
    character: Character, attribute: str | None, skill: str | None = None, *, difficulty: int = 0
) -> SkillPlan:
    """An attribute and a skill together, or either alone."""
    ratings = {}
    if attribute is not None:
        ratings["attribute"] = find(character, "attribute", character.attributes, attribute)
    if skill is not None:
        ratings["skill"] = find(character, "skill", character.skills, skill)
    return _plan([Term(key, verbatim(each.name), -each.circles) for key, each in ratings.items()], difficulty)


def plan_circles(circles: int, *, difficulty: int = 0) -> SkillPlan:
    """The same roll with no sheet, from the circles of an attribute and a skill together."""
    if not 0 <= circles <= 2 * MOST_CIRCLES:
        raise Refusal(faults.circles_out_of_range(circles, 2 * MOST_CIRCLES).at("circles"))
    return _plan([Term("circles", Text("Círculos", "Circles"), -circles)], difficulty)


def _plan(circles: list[Term], difficulty: int) -> SkillPlan:
    unusual = abs(difficulty) > USUAL_DIFFICULTY
    return SkillPlan(
        (base_term(SIDES), *circles, *difficulty_terms(difficulty)),
        (faults.unusual_difficulty(difficulty, USUAL_DIFFICULTY),) if unusual else (),
    )
