"""Rolling any dice, in either game or in none."""

from dataclasses import dataclass
from functools import cached_property

from tirada_rules import dice
from tirada_rules.chances import Chance, Outcome, outcomes
from tirada_rules.dice import Roll, odds_of, parse, throw
from tirada_rules.dice.veiling import veiled_roll
from tirada_rules.narration import rolled
from tirada_rules.refusals import Notice, in_field
from tirada_service.engine.declaration import ANYONE, ROLLER, Payload, Route
from tirada_service.engine.fields import Id, Int
from tirada_service.engine.inputs import Input, SecretRollInput
from tirada_service.engine.reports import Report, with_veiled_version
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation, table_query
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.model.results import EventResult


class DiceRollInput(SecretRollInput):
    """A roll of any dice."""

    expression: str
    """Dice notation, as a player types it: `2d6+3`, `4d6kh3`, `1d8! [fuego] # a comment`."""
    character_id: Id | None = None
    """Who rolls, in either game. Nothing is added from its sheet."""
    difficulty: Int | None = None
    """A total to reach, for `success`."""


class DiceRollPayload(EventMutationPayload):
    """The answer of `diceRoll`."""

    roll: Roll | None
    """The roll."""
    success: bool | None
    """Whether the total reached the `difficulty`. Null if none was given."""


@event_mutation(DiceRollPayload, ROLLER, Route("POST /v1/rolls", {"expression": "2d6+3"}, spread="roll"))
def dice_roll(table: AnyTable, input: DiceRollInput) -> Report:
    """Roll dice notation. With no token nothing is stored; with one, it goes into the campaign's history."""
    with in_field("expression"):
        expression = parse(input.expression, table.limits)
    name = None
    if input.character_id:
        name = table.own(input.character_id).state.name
    roll = throw(expression, table.dice(input.dice))
    success = None if input.difficulty is None else roll.reaches(input.difficulty)

    def report(veiled: bool) -> Report:
        shown = veiled_roll(roll) if veiled else roll
        result = EventResult(roll=shown, difficulty=input.difficulty, success=success)
        return Report(rolled(shown, name, input.difficulty), result, expression.warnings)

    return with_veiled_version(report)


class DiceOddsArguments(Input):
    expression: str
    """Dice notation."""
    difficulty: Int | None = None
    """A total to reach, for `success`."""


@dataclass(frozen=True)
class Odds:
    """The exact odds of dice notation: worked out, never sampled."""

    _odds: dice.Odds
    _difficulty: int | None = None

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """By rising total."""
        return outcomes(self._odds.probabilities)

    @property
    def mean(self) -> float:
        """The mean total."""
        return self._odds.mean

    @property
    def standard_deviation(self) -> float:
        """How far totals spread from the mean."""
        return self._odds.standard_deviation

    @property
    def minimum(self) -> int | None:
        """The lowest total. Null where explosions leave no bound."""
        return self._odds.minimum

    @property
    def maximum(self) -> int | None:
        """The highest total. Null where explosions leave no bound."""
        return self._odds.maximum

    @property
    def remainder(self) -> float:
        """The probability that `outcomes` leaves out: 0 unless dice explode, and then below 1e-9."""
        return float(self._odds.remainder)

    @cached_property
    def success(self) -> Chance | None:
        """Of reaching the difficulty. Null if none was given."""
        return None if self._difficulty is None else Chance(self._odds.at_least(self._difficulty))


@dataclass(frozen=True, slots=True)
class DiceOddsPayload(Payload):
    """The answer of `diceOdds`."""

    expression: str
    """The notation in canonical spelling."""
    odds: Odds
    """Its odds."""
    warnings: tuple[Notice, ...]
    """AMBIGUOUS_NOTATION, where another roller would read it otherwise."""


@table_query(ANYONE, Route("GET /v1/odds", {"expression": "4d6kh3", "difficulty": 15}))
def dice_odds(table: AnyTable, input: DiceOddsArguments) -> DiceOddsPayload:
    """The exact odds of dice notation. No token needed."""
    with in_field("expression"):
        expression = parse(input.expression, table.limits)
        odds = odds_of(expression, table.caller.budget)
    return DiceOddsPayload(str(expression), Odds(odds, input.difficulty), expression.warnings)
