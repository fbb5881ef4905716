"""How a hazard falls in the d12 game."""

from dataclasses import replace

from tirada_rules.conditions import ConditionChange, ConditionChangeKind
from tirada_rules.d12 import Character, summaries
from tirada_rules.d12.hazards import spring_hazard
from tirada_rules.encounters.summaries import condition_changes
from tirada_rules.text import sentences
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.reports import Report, visibilities, with_veiled_version
from tirada_service.engine.table import Table
from tirada_service.features.encounters.hazards import HAZARDS, HazardRollInput
from tirada_service.model.audience import Staging, as_seen
from tirada_service.model.records import GameSystem, Visibility
from tirada_service.model.results import EventResult, HazardDamage, HazardHit


def _spring(table: Table[Character], input: HazardRollInput) -> Report:
    if input.attribute:
        es = "En el juego de d12 nadie tira para escapar de un peligro. Quita attribute."
        raise invalid(
            "attribute", es, "In the d12 game nobody rolls to escape a hazard. Leave attribute out."
        )
    caught = {each.record.id: each.state for each in table.party(input.character_ids)}
    condition = input.condition.condition() if input.condition else None
    hazard = spring_hazard(
        caught, input.damage, input.counter, condition, table.dice(input.dice), table.limits
    )
    for id, state in hazard.characters.items():
        table.participants[id].state = state
    rolled = hazard.damage
    result = EventResult(
        damage=HazardDamage(rolled.expression, rolled.dice, rolled.total, None, None) if rolled else None,
        hits=tuple(
            HazardHit(id, each.name, False, rolled.total if rolled else 0) for id, each in caught.items()
        ),
        condition_changes=tuple(
            ConditionChange(id, each.name, ConditionChangeKind.SET, condition.name)
            for id, each in caught.items()
            if condition
        ),
    )

    def report(veiled: bool) -> Report:
        visibility_of = visibilities(table.reads, gm=not veiled)
        seen = as_seen(result, visibility_of)
        moved = tuple(
            change if visibility_of(id) is Visibility.SHOWN else change.veiled(named=bool(input.counter))
            for id, change in hazard.changes.items()
            if visibility_of(id) is not Visibility.OFFSTAGE
        )
        line = summaries.hazard(input.name, [hit.name for hit in seen.hits or ()], rolled, moved)
        summary = sentences([line, condition_changes(seen.condition_changes or ())])
        seen = replace(seen, counter_changes=moved or None)
        return Report(summary, seen, hazard.warnings, staging=Staging.KEEPS_OFF)

    return with_veiled_version(report)


HAZARDS[GameSystem.D12] = _spring
