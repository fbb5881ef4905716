"""Setting and lifting conditions, in either game."""

from tirada_rules.conditions import condition_key, find_condition
from tirada_rules.encounters import summaries
from tirada_rules.encounters.steps import lifting, setting
from tirada_rules.refusals import in_field
from tirada_rules.text import Text, sentences
from tirada_service.engine.declaration import SHEET_KEEPER, Route
from tirada_service.engine.fields import Id, Name, SomeLines
from tirada_service.engine.inputs import EventInput
from tirada_service.engine.reports import Report, keeping_offstage, something_happens
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.features.encounters.effects import ConditionInput
from tirada_service.model.audience import VisibilityOf
from tirada_service.model.records import Visibility
from tirada_service.model.results import EventResult

_POISON = {"name": "Veneno", "rounds": 2, "effects": [{"stat": "MELEE", "value": -2}], "damage": "2"}


class ConditionSetInput(EventInput):
    """A condition for some characters."""

    character_ids: SomeLines[Id]
    """Those who get it, of either game."""
    condition: ConditionInput
    """The condition."""


@event_mutation(
    EventPayload,
    SHEET_KEEPER,
    Route("POST /v1/conditions", {"characterIds": ["CHARACTER_ID"], "condition": _POISON}),
)
def condition_set(table: AnyTable, input: ConditionSetInput) -> Report:
    """Put a condition on some characters. Its effects count at once, and its rounds and dice in an encounter."""
    turns, condition, changes = table.ruleset, input.condition.condition(), []
    for participant in table.party(input.character_ids):
        with in_field("condition"):
            participant.state, change = setting(participant.record.id, participant.state, condition, turns)
        changes.append(change)

    def summary(result: EventResult, visibility_of: VisibilityOf) -> Text:
        seen = result.condition_changes
        return sentences(
            [summaries.condition_set(seen, condition) if seen else None, _veiled(table, visibility_of)]
        )

    return keeping_offstage(table, EventResult(condition_changes=tuple(changes)), summary)


class ConditionLiftInput(EventInput):
    """A condition to take off some characters."""

    character_ids: SomeLines[Id]
    """The characters, of either game. At least one must have it."""
    name: Name
    """Its name."""


@event_mutation(
    EventPayload,
    SHEET_KEEPER,
    Route("DELETE /v1/conditions", {"characterIds": ["CHARACTER_ID"], "name": "Veneno"}),
)
def condition_lift(table: AnyTable, input: ConditionLiftInput) -> Report:
    """Lift a condition from those of some characters that have it, however long it had left."""
    turns, participants, changes = table.ruleset, table.party(input.character_ids), []
    with in_field("name"):
        name = find_condition(input.name, *(participant.state for participant in participants)).name
    for participant in participants:
        if condition_key(name) in participant.state.conditions:
            participant.state, change = lifting(participant.record.id, participant.state, name, turns)
            changes.append(change)
        else:
            table.leave_out(participant)

    def summary(result: EventResult, visibility_of: VisibilityOf) -> Text:
        return sentences(
            [summaries.condition_changes(result.condition_changes or ()), _veiled(table, visibility_of)]
        )

    return keeping_offstage(table, EventResult(condition_changes=tuple(changes)), summary)


def _veiled(table: AnyTable, visibility_of: VisibilityOf) -> Text | None:
    """All that is told of those who are on stage with their sheets hidden."""
    names = [
        each.state.name for id, each in table.participants.items() if visibility_of(id) is Visibility.ON_STAGE
    ]
    return something_happens(names) if names else None
