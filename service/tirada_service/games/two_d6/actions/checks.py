"""Checks and opposed rolls, and their odds."""

from typing import Annotated

from pydantic import Field

from tirada_rules.refusals import in_field
from tirada_rules.two_d6 import Character, checks, odds, summaries
from tirada_rules.two_d6.checks import NORMAL, Check, CheckPlan, Opposed
from tirada_service.engine.declaration import ANYONE, ROLLER, Route
from tirada_service.engine.errors.refusals import require_not_both, require_together
from tirada_service.engine.fields import Addend, Id, OptionalName
from tirada_service.engine.inputs import Input, SecretRollInput
from tirada_service.engine.reports import Report, with_veiled_version
from tirada_service.engine.table import TableCharacter, is_hidden
from tirada_service.engine.transaction import event_mutation, table_query
from tirada_service.engine.views.payloads import EventMutationPayload, OddsPayload
from tirada_service.features.encounters.effects import AnyAttribute
from tirada_service.games.two_d6.table import TwoD6Table
from tirada_service.model.results import EventResult

MOST_SIDES = 20


class _Roller(Input):
    character_id: Id | None = None
    """Who rolls."""
    attribute: AnyAttribute | None = None
    """The attribute that is added."""
    modifier: Addend = 0
    """Adds to the total."""


class OpposedSideInput(_Roller):
    """One side: give `characterId` with `attribute`, or neither of them."""

    name: OptionalName = None
    """What the summary calls a side that is no character, such as "the door". By default, its number."""


class CheckRollInput(_Roller, SecretRollInput):
    """A check: give `characterId` with `attribute`, or neither of them."""

    difficulty: Addend = NORMAL
    """The total to reach: 5 is easy, 10 normal and 15 hard."""


class CheckRollPayload(EventMutationPayload):
    """The answer of `checkRoll`."""

    check: Check | None
    """The check."""


_CHECK_EXAMPLE = {"modifier": 3, "difficulty": 10}


@event_mutation(CheckRollPayload, ROLLER, Route("POST /v1/rolls/check", _CHECK_EXAMPLE))
def check_roll(table: TwoD6Table, input: CheckRollInput) -> Report:
    """Roll 2d6 plus an attribute against a difficulty. One that names no character needs no token."""
    participant = table.own(input.character_id) if input.character_id else None
    check = _plan(table, participant, input, input.difficulty).roll(table.dice(input.dice))
    name = participant.state.name if participant else None

    def report(veiled: bool) -> Report:
        shown = check.veiled(bonus=True) if veiled else check
        return Report(summaries.check(shown, name, input.attribute), EventResult(check=shown))

    return with_veiled_version(report)


@table_query(ANYONE, Route("POST /v1/odds/check", _CHECK_EXAMPLE))
def check_odds(table: TwoD6Table, input: CheckRollInput) -> OddsPayload[odds.CheckOdds]:
    """The exact odds of `checkRoll` with the same input. It changes nothing."""
    participant = table.own(input.character_id) if input.character_id else None
    plan = _plan(table, participant, input, input.difficulty)
    return OddsPayload(odds.check_odds(plan, table.caller.budget))


class OpposedRollInput(SecretRollInput):
    """An opposed roll."""

    sides: Annotated[list[OpposedSideInput], Field(min_length=2, max_length=MOST_SIDES)]
    """From 2 to 20 sides, which roll in this order. A player must control one of any characters named."""


class OpposedRollPayload(EventMutationPayload):
    """The answer of `opposedRoll`."""

    opposed: Opposed | None
    """What each side got, and who won."""


_OPPOSED_EXAMPLE = {"sides": [{"modifier": 4}, {"modifier": 2}]}


@event_mutation(OpposedRollPayload, ROLLER, Route("POST /v1/rolls/opposed", _OPPOSED_EXAMPLE))
def opposed_roll(table: TwoD6Table, input: OpposedRollInput) -> Report:
    """Roll 2d6 plus an attribute for each side; the highest wins. With no characters, no token is needed."""
    participants, plans = _sides(table, input)
    opposed = checks.roll_opposed(plans, table.dice(input.dice))
    names = [
        participant.state.name if participant else side.name
        for participant, side in zip(participants, input.sides, strict=True)
    ]

    def report(veiled: bool) -> Report:
        shown = (
            opposed.veiled([is_hidden(participant) for participant in participants]) if veiled else opposed
        )
        return Report(summaries.opposed(shown, names), EventResult(opposed=shown))

    return with_veiled_version(report)


@table_query(ANYONE, Route("POST /v1/odds/opposed", _OPPOSED_EXAMPLE))
def opposed_odds(table: TwoD6Table, input: OpposedRollInput) -> OddsPayload[odds.OpposedOdds]:
    """The exact odds of `opposedRoll` with the same input. It changes nothing."""
    return OddsPayload(odds.opposed_odds(_sides(table, input)[1], table.caller.budget))


def _plan(
    table: TwoD6Table, participant: TableCharacter[Character] | None, side: _Roller, difficulty: int
) -> CheckPlan:
    require_together(side, "character_id", "attribute")
    character = participant.state if participant else None
    return checks.plan_check(
        character, side.attribute, modifier=side.modifier, difficulty=difficulty, game=table.game
    )


def _sides(
    table: TwoD6Table, input: OpposedRollInput
) -> tuple[list[TableCharacter[Character] | None], list[CheckPlan]]:
    table.need(side.character_id for side in input.sides if side.character_id)
    participants, plans = [], []
    for index, side in enumerate(input.sides):
        with in_field("sides", index):
            require_not_both(side, "character_id", "name")
            participants.append(table.anyone(side.character_id) if side.character_id else None)
            plans.append(_plan(table, participants[-1], side, NORMAL))
    table.require_control([participant for participant in participants if participant])
    return participants, plans
