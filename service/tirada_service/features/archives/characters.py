"""One character, from one campaign to another."""

from dataclasses import replace

from tirada_rules import two_d6
from tirada_rules.refusals import Notice, WarningCode
from tirada_rules.text import say
from tirada_rules.two_d6 import Spell
from tirada_rules.two_d6.character import integrity
from tirada_rules.two_d6.definitions import require_room_for_items, require_room_for_spells
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.magic.spellbook import spell_names
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.roles import GM, MEMBER
from tirada_service.engine.declaration import query
from tirada_service.engine.inputs import EventInput, Input
from tirada_service.engine.reports import Report
from tirada_service.engine.routes import Route
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.archives.character_files import read_character_file
from tirada_service.features.archives.format import CharacterFile
from tirada_service.features.characters import actions
from tirada_service.model.records import CharacterRecord, GameSystem, Role
from tirada_service.store.campaigns.listing import load_all


class CharacterExportArguments(Input):
    id: str
    """The character's id."""


@query(MEMBER, Route("GET /v1/characters/{id}/export", file=True))
async def character_export(caller: Caller, input: CharacterExportArguments) -> str | None:
    """A character of either game as the text of a JSON file, with the campaign's items and spells that it refers
    to. Null for an unknown id. A hidden sheet is FORBIDDEN to all but a GM."""
    seat = await caller.seat()
    found = await load_all(caller.store, seat.campaign.id, CharacterRecord, [input.id])
    if not found:
        return None
    seat.require_sheet(character := found[0])
    caller.start_afresh()  # Read after the character, the campaign has all that it refers to.
    character = character if seat.is_gm else replace(character, gm_notes=None)
    return CharacterFile.of(character, (await caller.seat()).campaign).text()


class CharacterImportInput(EventInput):
    """A character to bring into the campaign."""

    file: str
    """The text of the file that exporting it gave."""


class CharacterImportPayload(EventMutationPayload):
    """The answer of `characterImport`."""

    @property
    def character_id(self) -> str:
        """The new character's id."""
        return next(iter(self._answer.characters))

    def identity(self) -> str:
        return self.character_id


# These are read afterwards, since the sheet may need the items and spells that came with it.
query(MEMBER, None, on=CharacterImportPayload, parent_id="id")(actions.character)
query(MEMBER, None, on=CharacterImportPayload, parent_id="id")(actions.d12_character)


@event_mutation(CharacterImportPayload, GM, Route("POST /v1/characters/import", status=201, file=True))
def character_import(table: AnyTable, input: CharacterImportInput) -> Report:
    """Make a new character from an exported one, and add the items and spells that the campaign lacks.

    Where the campaign has one with the same id or name, its own is used, with a warning if they differ.
    """
    file = read_character_file(input.file, table.limits)
    record = file.character
    table.seat.require(Role.GM, GameSystem.TWO_D6 if record.two_d6 else GameSystem.D12)
    state, warnings = _adopt(table, record.two_d6, file) if record.two_d6 else (record.d12, ())
    assert state, "it was checked to have a sheet"
    participant = table.add(state, npc=record.npc, visibility=record.visibility)
    participant.record = replace(participant.record, metadata=record.metadata, gm_notes=record.gm_notes)
    return Report(say("El DJ importa a {who}.", "The GM imports {who}.", who=state.name), warnings=warnings)


def _adopt(
    table: AnyTable, state: two_d6.Character, file: CharacterFile
) -> tuple[two_d6.Character, tuple[Notice, ...]]:
    """The character in terms of this campaign's items and spells, which gains those that it lacked."""
    campaign, names, known = table.seat.campaign, table.game.catalog.names, spell_names(table.game.spells)
    items = {
        each.id: names.get(each.id) or names.spelled(each.name.es) or names.spelled(each.name.en) or each
        for each in file.items
    }
    spells = {each.id: known.get(each.id) or known.spelled(each.name) or each for each in file.spells}

    def here(id: str) -> str:
        return items[id].id if id in items else id

    brought = [replace(each, ammunition=each.ammunition and here(each.ammunition)) for each in file.items]
    new_items = {each.id: each for each in brought if not table.game.catalog.knows(here(each.id))}
    new_spells = {id: each for id, each in spells.items() if each.id not in campaign.spells}
    require_room_for_items(len(campaign.items), len(new_items))
    require_room_for_spells(len(campaign.spells), len(new_spells))
    if new_items or new_spells:
        campaign = replace(
            campaign, items={**campaign.items, **new_items}, spells={**campaign.spells, **new_spells}
        )
        table.put(campaign)
        table.game = replace(table.game, catalog=campaign.catalog, spells=campaign.spells)

    inventory: dict[str, int] = {}
    for id, units in state.inventory.items():
        if not table.game.catalog[here(id)].intangible:
            inventory[here(id)] = inventory.get(here(id), 0) + units
    state = replace(
        state,
        inventory=inventory,
        equipped={slot: here(id) for slot, id in state.equipped.items()},
        spells={spells[id].id: lesson for id, lesson in state.spells.items()},
    )
    pairs: list[tuple[Item | Spell, Item | Spell]] = [
        *((each, table.game.catalog[here(each.id)]) for each in brought),
        *((each, spells[each.id]) for each in file.spells),
    ]
    warnings = tuple(
        _differs(theirs)
        for theirs, ours in pairs
        if replace(theirs, id=ours.id, version=ours.version) != ours
    )
    return integrity.settle(state, table.game), warnings


def _differs(definition: Item | Spell) -> Notice:
    message = say(
        "La campaña ya tiene «{name}», con otros datos. Se usa el de la campaña.",
        'The campaign already has "{name}", with other figures. The campaign\'s is used.',
        name=definition.name,
    )
    return Notice(WarningCode.UNUSUAL_VALUE, message)
