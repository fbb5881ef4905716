"""One character, from one campaign to another."""

from dataclasses import replace

from tirada_rules.refusals import Notice
from tirada_rules.text import say
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import MEMBER, SHEET_KEEPER, Route, query
from tirada_service.engine.inputs import EventInput, Input
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable, TableCharacter
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.archives.character_files import read_character_file
from tirada_service.features.archives.format import CharacterFile
from tirada_service.features.archives.game_archive import archive_of
from tirada_service.model.records import CharacterState, Visibility


class CharacterExportArguments(Input):
    id: str
    """The character's id."""


@query(MEMBER, Route("GET /v1/characters/{id}/export", file=True))
async def character_export(caller: Caller, input: CharacterExportArguments) -> str | None:
    """A character of either game as the text of a JSON file, with the campaign's items and spells that it refers
    to. Null for an unknown id. A hidden sheet is FORBIDDEN to all but a GM."""
    file = await file_of(caller, input.id)
    return file.text() if file else None


async def file_of(caller: Caller, id: str, *, own: bool = False) -> CharacterFile | None:
    """As the caller sees it. With `own`, it must control it."""
    seat = await caller.seat()
    if not (found := await caller.characters([id])):
        return None
    seat.require_sheet(character := found[0])
    if own:
        seat.require_control([character])
    caller.start_afresh()  # Read after the character, the campaign has all that it refers to.
    return CharacterFile.of(seat.character_as_seen(character) or character, (await caller.seat()).campaign)


class CharacterImportInput(EventInput):
    """A character to bring into the campaign."""

    file: str
    """The text of the file that exporting it gave."""


class CharacterImportPayload(EventMutationPayload):
    """The answer of `characterImport` and `characterBring`."""

    @property
    def character_id(self) -> str:
        """The character's id in this campaign."""
        return next(iter(self._answer.characters))

    def identity(self) -> str:
        return self.character_id


@event_mutation(
    CharacterImportPayload, SHEET_KEEPER, Route("POST /v1/characters/import", status=201, file=True)
)
def character_import(table: AnyTable, input: CharacterImportInput) -> Report:
    """Make a new character from an exported one, and add the items and spells that the campaign lacks.

    Where the campaign has one with the same id or name, its own is used, with a warning if they differ. What a
    player imports is shown, no NPC, and has no notes. It matches nothing hidden, and what is new arrives retired.
    """
    participant, warnings = arrive(table, read_character_file(input.file, table.limits))
    es, en = (
        ("El DJ importa a {who}.", "The GM imports {who}.")
        if table.seat.is_gm
        else ("Se importa a {who}.", "{who} is imported.")
    )
    return Report(say(es, en, who=participant.state.name), warnings=warnings)


def arrive(
    table: AnyTable, file: CharacterFile, over: TableCharacter[CharacterState] | None = None
) -> tuple[TableCharacter[CharacterState], tuple[Notice, ...]]:
    """Put a file's character on the table, as a new one or `over` one that is there."""
    record = file.character
    table.seat.require(None, record.system)
    if over:
        record = replace(over.record, metadata=record.metadata).with_state(record.state)
    elif not table.seat.is_gm:
        record = replace(record, npc=False, visibility=Visibility.SHOWN, gm_notes=None)
    archive = archive_of(table.seat.campaign, table.limits)
    state, warnings = archive.adopt(table, record.state, file.model_copy(update={"character": record}))
    participant = over or table.add(state, npc=record.npc, visibility=record.visibility)
    participant.record = replace(
        participant.record, metadata=record.metadata, gm_notes=record.gm_notes, archived=False
    )
    participant.state = state
    return participant, warnings
