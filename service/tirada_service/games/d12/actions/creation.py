"""Making sheets, for characters and NPCs, and editing them."""

from dataclasses import replace

from tirada_rules import d12
from tirada_rules.d12 import summaries
from tirada_rules.d12.entries import remove_entries, set_entries
from tirada_rules.d12.health import ORDER_KEY, choose_health
from tirada_rules.limits import Limits
from tirada_rules.refusals import Notice, in_field
from tirada_service.engine.declaration import GM, PLAYER, Route
from tirada_service.engine.fields import Name, OptionalName, Prose
from tirada_service.engine.inputs import EventInput
from tirada_service.engine.reports import Report
from tirada_service.engine.transaction import event_mutation
from tirada_service.features.campaigns.annotations import MetadataInput
from tirada_service.features.characters.actions import Described, edited
from tirada_service.features.characters.npcs import NpcsInput, add_npcs
from tirada_service.games.d12.actions.entries import D12EntriesInput, D12EntryNamesInput, SheetLists
from tirada_service.games.d12.actions.payloads import D12CharacterPayload, D12CharactersPayload
from tirada_service.games.d12.table import D12Table


class D12CharacterCreateInput(SheetLists, MetadataInput, EventInput):
    """A new character. The book has no rules of creation, so the sheet holds what you give it."""

    name: Name
    """Its name."""
    description: Prose | None = None
    """Its looks and its story."""
    health_counter: OptionalName = None
    """The name of the counter that is its health. By default Vida, Salud, Life or Health, or else the first."""

    def character(self, limits: Limits) -> tuple[d12.Character, tuple[Notice, ...]]:
        blank = d12.Character(self.name, self.description or "")
        character, warnings = d12.fill_in(blank, **self.lists(), limits=limits)
        with in_field("healthCounter"):
            return choose_health(character, self.health_counter), warnings


_EXAMPLE = {
    "name": "Aldara",
    "attributes": [{"name": "Destreza", "circles": 3}],
    "traits": [{"name": "Camino del Fuego", "tags": ["Calor", "Bola de Fuego"]}],
    "gifts": [{"name": "Manos cálidas", "healing": "1d4"}],
    "counters": [{"name": "Vida", "value": 10, "maximum": 10}, {"name": "Monedas", "value": 20}],
}


@event_mutation(
    D12CharacterPayload,
    PLAYER,
    Route("POST /v1/d12-characters", _EXAMPLE, status=201, location="/v1/d12-characters/{0.character.id}"),
)
def d12_character_create(table: D12Table, input: D12CharacterCreateInput) -> Report:
    """Make a player character. All faults of its sheet are reported together."""
    character, warnings = input.character(table.limits)
    participant = table.add(character)
    participant.record = input.with_metadata(participant.record)
    return Report(summaries.created(character.name), warnings=warnings)


class D12NpcCreateInput(D12CharacterCreateInput, NpcsInput):
    """New NPCs, all with the same sheet."""


@event_mutation(
    D12CharactersPayload, GM, Route("POST /v1/d12-npcs", {"name": "Lobo", "count": 3}, status=201)
)
def d12_npc_create(table: D12Table, input: D12NpcCreateInput) -> Report:
    """Make NPCs, hidden unless said otherwise."""
    model, warnings = input.character(table.limits)
    summary = add_npcs(table, model, input)
    for participant in table.participants.values():
        participant.record = input.with_metadata(participant.record)
    return Report(summary, warnings=warnings)


class D12CharacterEditInput(SheetLists, Described):
    """Changes to a sheet. Each list that is given replaces the sheet's, and what is left out stays as it is.

    To change some entries and leave the rest of their lists alone, use `set` and `remove`.
    """

    remove: D12EntryNamesInput | None = None
    """Entries to take off the sheet."""
    set: D12EntriesInput | None = None
    """Entries to add or to replace, after those in `remove` are gone."""
    health_counter: OptionalName = None
    """The name of the counter that is its health, once the rest is changed. A null brings back the default."""


@event_mutation(
    D12CharacterPayload,
    PLAYER,
    Route(
        "PATCH /v1/d12-characters/{id}",
        {"set": {"skills": [{"name": "Sigilo", "circles": 2}]}},
        id_field="characterId",
    ),
)
def d12_character_edit(table: D12Table, input: D12CharacterEditInput) -> Report:
    """Rewrite parts of a sheet. In play, move counters with `d12CounterAdjust`, which overwrites nobody."""
    participant = input.applied(table)
    participant.state, warnings = d12.fill_in(participant.state, **input.lists(), limits=table.limits)
    if input.remove:
        with in_field("remove"):
            participant.state = remove_entries(participant.state, input.remove.model_dump(exclude_none=True))
    if input.set:
        with in_field("set"):
            participant.state, more = set_entries(
                participant.state, input.set.over(participant.state), table.limits
            )
        warnings += more
    if chooses := "health_counter" in input.model_fields_set:
        with in_field("healthCounter"):
            participant.state = choose_health(participant.state, input.health_counter)
    if (chooses or input.counters is not None) and ORDER_KEY not in {
        each.key for each in input.metadata or ()
    }:
        # It would overrule what has just been written.
        kept = {key: value for key, value in participant.record.metadata.items() if key != ORDER_KEY}
        participant.record = replace(participant.record, metadata=kept)
    return Report(edited(participant.record.name, participant), warnings=warnings)
