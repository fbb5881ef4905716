"""Hazards: traps, falls and fires."""

from tirada_rules.encounters.summaries import condition_changes
from tirada_rules.text import Text, sentences
from tirada_rules.two_d6 import odds, summaries
from tirada_rules.two_d6.checks import NORMAL
from tirada_rules.two_d6.combat import hazards
from tirada_rules.two_d6.combat.damage import Damage
from tirada_rules.two_d6.combat.hits import Hit
from tirada_service.engine.declaration import GM, Route
from tirada_service.engine.fields import Addend, Id, Name, OptionalNotation, SomeLines
from tirada_service.engine.inputs import DicedInput
from tirada_service.engine.reports import Report, keeping_offstage
from tirada_service.engine.transaction import event_mutation, table_query
from tirada_service.engine.views.payloads import EventMutationPayload, OddsPayload
from tirada_service.features.encounters.effects import ConditionInput
from tirada_service.games.two_d6.actions.inputs import AnyAttribute
from tirada_service.games.two_d6.actions.targets import condition_fell
from tirada_service.games.two_d6.table import TwoD6Table
from tirada_service.model.audience import VisibilityOf
from tirada_service.model.results import EventResult

_PIT = {"name": "Foso", "characterIds": ["CHARACTER_ID"], "damage": "1d6", "attribute": "DEXTERITY"}


class HazardRollInput(DicedInput):
    """A danger that falls on some characters at once."""

    name: Name
    """What it is, such as Foso."""
    character_ids: SomeLines[Id]
    """Those that it threatens, in the order that they roll."""
    damage: OptionalNotation = None
    """Its damage dice, which explode. They are rolled once for all."""
    absorbed: bool = True
    """Whether armour helps."""
    attribute: AnyAttribute | None = None
    """With one, each character rolls it against `difficulty` to escape."""
    difficulty: Addend = NORMAL
    """The number that escapes it."""
    condition: ConditionInput | None = None
    """What it sets on those that it falls on."""


class HazardPayload(EventMutationPayload):
    """The answer of `hazardRoll`."""

    damage: Damage | None
    """The one roll of damage, if any was rolled. Each hit has its own wounds."""

    @property
    def hits(self) -> tuple[Hit, ...]:
        """What each character got."""
        return self._result.hits or ()


@event_mutation(HazardPayload, GM, Route("POST /v1/rolls/hazard", _PIT))
def hazard_roll(table: TwoD6Table, input: HazardRollInput) -> Report:
    """Each character rolls to escape, and one roll of damage falls on all who fail. It brings no NPC on stage."""
    plan = _plan(table, input)
    hazard = plan.roll(table.dice(input.dice))
    for id, state in hazards.apply_hazard(plan, hazard, game=table.game).items():
        table.participants[id].state = state
    changes = tuple(
        condition_fell(table.participants[hit.character_id], plan.condition.name)
        for hit in hazard.hits
        if plan.condition and not hit.avoided
    )

    def summary(seen: EventResult, _: VisibilityOf) -> Text:
        line = summaries.hazard(input.name, seen.hits or (), seen.damage)
        return sentences([line, condition_changes(seen.condition_changes or ())])

    result = EventResult(hits=hazard.hits, damage=hazard.damage, condition_changes=changes or None)
    return keeping_offstage(table, result, summary)


@table_query(GM, Route("POST /v1/odds/hazard", _PIT))
def hazard_odds(table: TwoD6Table, input: HazardRollInput) -> OddsPayload[odds.HazardOdds]:
    """The exact odds of `hazardRoll` with the same input. It changes nothing."""
    return OddsPayload(odds.hazard_odds(_plan(table, input), table.caller.budget))


def _plan(table: TwoD6Table, input: HazardRollInput) -> hazards.HazardPlan:
    return hazards.plan_hazard(
        {participant.record.id: participant.state for participant in table.party(input.character_ids)},
        damage=input.damage,
        absorbed=input.absorbed,
        attribute=input.attribute,
        difficulty=input.difficulty,
        condition=input.condition.condition() if input.condition else None,
        game=table.game,
    )
