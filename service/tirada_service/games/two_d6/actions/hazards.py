"""Hazards: traps, falls and fires."""

from tirada_rules.encounters.summaries import condition_changes
from tirada_rules.text import Text, sentences
from tirada_rules.two_d6 import Character, odds, summaries
from tirada_rules.two_d6.combat import hazards
from tirada_service.engine.declaration import GM, Route
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.reports import Report, keeping_offstage
from tirada_service.engine.table import Table
from tirada_service.engine.transaction import table_query
from tirada_service.engine.views.payloads import OddsPayload
from tirada_service.features.encounters.hazards import HAZARDS, PIT, HazardRollInput
from tirada_service.games.two_d6.actions.targets import condition_fell
from tirada_service.games.two_d6.table import TwoD6Table, game_of
from tirada_service.model.audience import VisibilityOf
from tirada_service.model.records import GameSystem
from tirada_service.model.results import EventResult


def _spring(table: Table[Character], input: HazardRollInput) -> Report:
    """Each character rolls to escape, and one roll of damage falls on all who fail."""
    plan = _plan(table, input)
    hazard = plan.roll(table.dice(input.dice))
    for id, state in hazards.apply_hazard(plan, hazard, game=game_of(table.seat)).items():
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


HAZARDS[GameSystem.TWO_D6] = _spring


@table_query(GM, Route("POST /v1/odds/hazard", PIT))
def hazard_odds(table: TwoD6Table, input: HazardRollInput) -> OddsPayload[odds.HazardOdds]:
    """The exact odds of `hazardRoll` with the same input. It changes nothing."""
    return OddsPayload(odds.hazard_odds(_plan(table, input), table.caller.budget))


def _plan(table: Table[Character], input: HazardRollInput) -> hazards.HazardPlan:
    if input.counter:
        es = "En el juego de 2d6 no hay contadores: un peligro hiere la salud. Quita counter."
        raise invalid(
            "counter", es, "The 2d6 game has no counters: a hazard wounds health. Leave counter out."
        )
    return hazards.plan_hazard(
        {participant.record.id: participant.state for participant in table.party(input.character_ids)},
        damage=input.damage,
        absorbed=input.absorbed,
        attribute=input.attribute,
        difficulty=input.difficulty,
        condition=input.condition.condition() if input.condition else None,
        game=game_of(table.seat),
    )
