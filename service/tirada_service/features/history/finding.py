"""Which events a caller asks for: by time, member, character, kind, key and text."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated

from pydantic import Field

from tirada_rules.names import Glossary, fold
from tirada_rules.refusals import ErrorCode, in_field
from tirada_rules.text import Text
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import ACTIONS, Operation
from tirada_service.engine.errors.refusals import require_not_both
from tirada_service.engine.fields import MOST_LINES, Count, Cursor, Id, Key, Moment, Name, OptionalName
from tirada_service.engine.views.events import Event
from tirada_service.engine.views.pages import PageArguments
from tirada_service.model.events import (
    LAST_ID,
    VOID_KIND,
    StoredEvent,
    character_events,
    keyed_events,
    kind_index,
    member_events,
    microsecond_at,
    offstage_events,
)
from tirada_service.store.campaigns.history import is_full, read_events
from tirada_service.store.campaigns.pages import MOST_BYTES, EventFilter

MOST_SEARCHED, _MOST_SEARCHED_BYTES = 2_000, 4 * MOST_BYTES
_AT_A_TIME = 50


class HistoryArguments(PageArguments):
    last: Count | None = None
    """Give this many from the end instead, still oldest first."""
    before: Cursor | None = None
    """Stop before this cursor."""
    character_id: Id | None = None
    """Keep those that this character took part in."""
    kind: Name | None = None
    """Keep those of the mutation with this name."""
    idempotency_key: Key | None = None
    """Keep those that the caller made with this key, however long ago."""
    since: Moment | None = None
    """Keep those from this instant on."""
    until: Moment | None = None
    """Keep those before this instant."""
    member_id: Id | None = None
    """Keep those that this member made."""
    kinds: Annotated[list[Name], Field(max_length=MOST_LINES)] | None = None
    """Keep those of any of these mutations. An empty list keeps all."""
    search: OptionalName = None
    """Keep those whose summary, note, reason or actor has this text, whatever its case and accents. It looks through
    up to 2,000 events, so a page may be short or empty and still have more beyond its cursor."""


@dataclass(frozen=True, slots=True)
class Found:
    entries: list[StoredEvent]
    """In the direction of reading."""
    more: bool
    reached: str | None
    """The cursor to go on from, if it has read anything."""


async def find(caller: Caller, seat: Seat, input: HistoryArguments, size: int, *, backward: bool) -> Found:
    wanted, (after, before) = await _filter(caller, seat, input), (input.after, input.before)

    async def read(count: int) -> tuple[list[StoredEvent], bool]:
        caller.budget.spend_history(0)
        entries = await read_events(
            caller.store, seat.campaign.id, count + 1, wanted, after=after, before=before, backward=backward
        )
        caller.budget.spend_history(sum(entry.size for entry in entries))
        more = is_full(entries, count + 1)  # Then the last was read only to learn that.
        return entries[:-1] if more else entries, more

    if input.search is None or not size:
        entries, more = await read(size)
        return Found(entries, more, entries[-1].id if entries else None)
    caller.budget.spend_search()
    text, found, events_left, bytes_left = fold(input.search), [], MOST_SEARCHED, _MOST_SEARCHED_BYTES
    while True:
        entries, more = await read(_AT_A_TIME)
        for entry in entries:
            found += [entry] * _has(text, Event(entry, seat))
            if len(found) == size:
                return Found(found, more or entry is not entries[-1], entry.id)
        reached = entries[-1].id if entries else None
        events_left, bytes_left = events_left - len(entries), bytes_left - sum(each.size for each in entries)
        if not more or min(events_left, bytes_left) <= 0:
            return Found(found, more, reached)
        after, before = (after, reached) if backward else (reached, before)
        await work.pace()


def _has(text: str, event: Event) -> bool:
    """In either language, and only in what its reader is told."""
    told = (event.summary.es, event.summary.en, event.result.note, event.reason, event.actor)
    return any(text in fold(each) for each in told if each)


async def _filter(caller: Caller, seat: Seat, input: HistoryArguments) -> EventFilter:
    require_not_both(input, "kind", "kinds")
    kinds = (
        {event_kind(input.kind, "kind")}
        if input.kind
        else {event_kind(k, "kinds") for k in input.kinds or ()}
    )
    # One that the caller does not know of has no events, as an unknown id has none.
    character_id = input.character_id and (
        input.character_id if await caller.characters([input.character_id]) else "-"
    )
    indexes = [
        [keyed_events(seat.member_id, input.idempotency_key)] if input.idempotency_key else [],
        [character_events(character_id)] if character_id else [],
        [member_events(input.member_id)] if input.member_id else [],
        [kind_index(each) for each in kinds],
    ]
    return EventFilter(
        low=min(max(0, microsecond_at(input.since) - 1), LAST_ID) if input.since else 0,
        high=min(microsecond_at(input.until), LAST_ID) if input.until else LAST_ID,
        reader=seat.only_secrets_of,
        indexes=[each for each in indexes if each],
        outside=offstage_events(character_id) if character_id and not seat.is_gm else None,
    )


def event_kind(typed: str, field: str) -> str:
    """An empty page for a misspelt kind would say that no such thing has happened."""
    with in_field(field):
        return _kinds().find(typed)


@cache
def _kinds() -> Glossary[str]:
    names = [action.name for action in ACTIONS if action.operation is Operation.MUTATION]
    what = Text("No hay ningún tipo de evento llamado", "There is no kind of event called")
    # A roster is a file, so no mutation starts it.
    return Glossary(what, [*names, "rosterStart", VOID_KIND], lambda name: (name,), ErrorCode.INVALID_INPUT)
