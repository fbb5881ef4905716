"""Starting the job that adds the characters of a roster, and trying the roster out first."""

import hashlib
from collections.abc import Iterable, Set
from typing import Annotated

from pydantic import Field

from tirada_rules.dice import SeededDice
from tirada_rules.text import Language
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import GM
from tirada_service.engine.fields import Name
from tirada_service.features.jobs.batches import CharacterFilesInput, files_bytes
from tirada_service.features.jobs.starting import JobPlan, campaign_rules, start
from tirada_service.features.jobs.views import JobPayload
from tirada_service.features.rosters.drafts import Draft
from tirada_service.features.rosters.interfaces import RosterInterface
from tirada_service.features.rosters.layouts import layout_of
from tirada_service.features.rosters.previews import RosterPreview, previewed
from tirada_service.features.rosters.reading import Roster, examine_roster
from tirada_service.model.adapters import adapter
from tirada_service.model.jobs.orders import ROSTER_CHUNK, CampaignRules, RosterOrder, roster_chunk_type
from tirada_service.model.records import character_index
from tirada_service.model.records.character import CharacterState
from tirada_service.settings import Settings
from tirada_service.store.campaigns.names import read_names
from tirada_service.store.jobs.pieces import FileBuffer
from tirada_service.store.jobs.starting import Reservation

_MOST_PREVIEWED = 200


class RosterArguments(CharacterFilesInput):
    """What goes with the file of a roster. The seed is for the gold of rows that give none."""

    sheet: Name | None = None
    """The tab of a workbook to read. By default, the first visible one that has a header."""
    encoding: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,30}$")] | None = None
    """That of a CSV file that is neither in Unicode nor in Windows-1252, such as `mac_roman` or `cp850`."""
    npc: bool = False
    """Read the rows as NPCs, which join hidden and off stage. Those of the 2d6 game have columns of their own."""
    interface: RosterInterface = RosterInterface.REST
    """How advice names these options."""
    dry_run: bool = False
    """Save nothing, and answer 200 with the characters, warnings and faults."""


class _RosterInput(CharacterFilesInput):
    digest: str
    """So that an idempotency key replays only for the same file, read in the same way."""


async def roster_start(caller: Caller, arguments: RosterArguments, file: bytes) -> JobPayload:
    """For a caller that has been admitted. All of the file is checked before the job exists."""
    digest = hashlib.sha256(file)
    if arguments.sheet or arguments.encoding:
        digest.update(repr((arguments.sheet, arguments.encoding)).encode())
    digest.update(b"npc" * arguments.npc)
    shared = {name: getattr(arguments, name) for name in CharacterFilesInput.model_fields}
    input = _RosterInput.model_construct(**shared, digest=digest.hexdigest())
    rules, taken = await _campaign(caller)
    planning = work.in_thread(plan_roster, file, arguments, rules, caller.settings, caller.language, taken)
    return await start(caller, GM, input, planning)


async def roster_preview(caller: Caller, arguments: RosterArguments, file: bytes) -> RosterPreview:
    """For a caller that has been admitted."""
    rules, taken = await _campaign(caller)
    return await work.in_thread(preview_of, file, arguments, rules, caller.settings, taken)


def preview_of(
    file: bytes,
    arguments: RosterArguments,
    rules: CampaignRules,
    settings: Settings,
    taken: Set[str] = frozenset(),
) -> RosterPreview:
    roster = _examined(file, arguments, rules, settings, taken)
    seed, drafts, rules = arguments.chosen_seed(), roster.drafts[:_MOST_PREVIEWED], roster.rules
    finished = zip(drafts, _finished(drafts, seed, rules), strict=True)
    characters = [previewed(draft.row, each, rules) for draft, each in finished]
    faults = roster.refusal.problems if roster.refusal else ()
    return RosterPreview(len(roster.drafts), characters, roster.warnings, faults, seed)


def plan_roster(
    file: bytes,
    input: RosterArguments,
    rules: CampaignRules,
    settings: Settings,
    language: Language,
    taken: Set[str] = frozenset(),
) -> JobPlan:
    seed, inputs = input.chosen_seed(), FileBuffer("roster")
    roster = _examined(file, input, rules, settings, taken).accepted()
    characters = _finished(roster.drafts, seed, roster.rules)
    codec = adapter(roster_chunk_type(rules))
    for first in range(0, len(characters), ROSTER_CHUNK):
        inputs.add(".characters", codec.dump_json(characters[first : first + ROSTER_CHUNK]))
    occasional = any(map(layout_of(rules.campaign.system).needs_occasional, characters))
    order = RosterOrder(tuple(inputs.parts), input.language or language, roster.rules, input.npc, occasional)
    files = files_bytes(len(characters)) + 2 * inputs.stored_bytes
    return JobPlan(
        order, len(characters), Reservation(files, saves=True, inputs=inputs), seed, roster.warnings
    )


async def _campaign(caller: Caller) -> tuple[CampaignRules, Set[str]]:
    seat = await caller.seat()
    in_play = character_index(archived=False, offstage_too=True)
    return campaign_rules(seat), (await read_names(caller.store, seat.campaign.id, in_play)).keys()


def _examined(
    file: bytes, input: RosterArguments, rules: CampaignRules, settings: Settings, taken: Set[str]
) -> Roster:
    max_rows = min(settings.max_characters, settings.max_batch_characters)
    return examine_roster(
        file,
        rules,
        max_rows,
        tab=input.sheet,
        encoding=input.encoding,
        npc=input.npc,
        interface=input.interface,
        taken=taken,
    )


def _finished(
    drafts: Iterable[Draft[CharacterState]], seed: str, rules: CampaignRules
) -> list[CharacterState]:
    return [draft.finished(SeededDice(f"{seed}/{place}"), rules) for place, draft in enumerate(drafts)]
