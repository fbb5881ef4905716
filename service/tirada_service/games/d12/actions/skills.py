"""Skill rolls, and their odds."""

from typing import Annotated

from pydantic import Field

from tirada_rules import d12
from tirada_rules.d12 import odds, summaries
from tirada_rules.d12.character import MOST_CIRCLES
from tirada_rules.d12.skills import D12Check, SkillPlan
from tirada_service.engine.declaration import ANYONE, ROLLER, Route
from tirada_service.engine.errors.refusals import invalid, require_not_both, require_together
from tirada_service.engine.fields import Addend, Id, OptionalName
from tirada_service.engine.inputs import SecretRollInput
from tirada_service.engine.reports import Report, with_veiled_version
from tirada_service.engine.table import TableCharacter
from tirada_service.engine.transaction import event_mutation, table_query
from tirada_service.engine.views.payloads import EventMutationPayload, OddsPayload
from tirada_service.games.d12.table import D12Table
from tirada_service.model.results import EventResult


class D12SkillRollInput(SecretRollInput):
    """A skill roll: give `characterId` with `attribute` (and usually `skill`), or give `circles`."""

    character_id: Id | None = None
    """Who rolls."""
    attribute: OptionalName = None
    """The name of one of its attributes."""
    skill: OptionalName = None
    """The name of one of its skills."""
    circles: Annotated[int, Field(ge=0, le=2 * MOST_CIRCLES)] | None = None
    """With no character: the circles of the attribute and the skill together."""
    difficulty: Addend = 0
    """Adds to the target, so a positive one makes the roll harder. Usually from −4 to 4."""


class D12SkillRollPayload(EventMutationPayload):
    """The answer of `d12SkillRoll`."""

    @property
    def check(self) -> D12Check | None:
        """The roll."""
        return self._result.d12_check


_SKILL_EXAMPLE = {"circles": 6, "difficulty": 2}


@event_mutation(D12SkillRollPayload, ROLLER, Route("POST /v1/rolls/d12-skill", _SKILL_EXAMPLE))
def d12_skill_roll(table: D12Table, input: D12SkillRollInput) -> Report:
    """Roll 1d12 against 12, less the circles, plus the difficulty. With bare circles, no token is needed."""
    participant, plan = _plan(table, input)
    check = plan.roll(table.dice(input.dice))
    name = participant.state.name if participant else None

    def report(veiled: bool) -> Report:
        shown = check.veiled() if veiled else check
        return Report(summaries.skill(shown, name), EventResult(d12_check=shown), plan.warnings)

    return with_veiled_version(report)


@table_query(ANYONE, Route("POST /v1/odds/d12-skill", _SKILL_EXAMPLE))
def d12_skill_odds(table: D12Table, input: D12SkillRollInput) -> OddsPayload[odds.D12SkillOdds]:
    """The exact odds of `d12SkillRoll` with the same input. It changes nothing."""
    return OddsPayload(odds.skill_odds(_plan(table, input)[1], table.caller.budget))


def _plan(
    table: D12Table, input: D12SkillRollInput
) -> tuple[TableCharacter[d12.Character] | None, SkillPlan]:
    participant = table.own(input.character_id) if input.character_id else None
    require_not_both(input, "circles", "character_id", "attribute", "skill")
    if not (participant and input.skill):
        require_together(input, "character_id", "attribute")
    if participant:
        return participant, d12.plan_skill(
            participant.state, input.attribute, input.skill, difficulty=input.difficulty
        )
    if input.circles is None:
        raise invalid(
            "circles",
            "Indica circles, o characterId con attribute.",
            "Give circles, or characterId with attribute.",
        )
    return None, d12.plan_circles(input.circles, difficulty=input.difficulty)
