"""One character, from one campaign to another."""

from dataclasses import replace

from tirada_rules.text import say
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import GM, MEMBER, Route, query
from tirada_service.engine.inputs import EventInput, Input
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.archives.character_files import read_character_file
from tirada_service.features.archives.format import CharacterFile
from tirada_service.features.archives.game_archive import archive_of
from tirada_service.model.records import Role


class CharacterExportArguments(Input):
    id: str
    """The character's id."""


@query(MEMBER, Route("GET /v1/characters/{id}/export", file=True))
async def character_export(caller: Caller, input: CharacterExportArguments) -> str | None:
    """A character of either game as the text of a JSON file, with the campaign's items and spells that it refers
    to. Null for an unknown id. A hidden sheet is FORBIDDEN to all but a GM."""
    seat = await caller.seat()
    found = await caller.characters([input.id])
    if not found:
        return None
    seat.require_sheet(character := found[0])
    caller.start_afresh()  # Read after the character, the campaign has all that it refers to.
    return CharacterFile.of(
        seat.character_as_seen(character) or character, (await caller.seat()).campaign
    ).text()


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


@event_mutation(CharacterImportPayload, GM, Route("POST /v1/characters/import", status=201, file=True))
def character_import(table: AnyTable, input: CharacterImportInput) -> Report:
    """Make a new character from an exported one, and add the items and spells that the campaign lacks.

    Where the campaign has one with the same id or name, its own is used, with a warning if they differ.
    """
    file = read_character_file(input.file, table.limits)
    record = file.character
    table.seat.require(Role.GM, record.system)
    state, warnings = archive_of(table.seat.campaign, table.limits).adopt(table, record.state, file)
    participant = table.add(state, npc=record.npc, visibility=record.visibility)
    participant.record = replace(participant.record, metadata=record.metadata, gm_notes=record.gm_notes)
    return Report(say("El DJ importa a {who}.", "The GM imports {who}.", who=state.name), warnings=warnings)
