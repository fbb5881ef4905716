"""Reading the history, and following it as it happens."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime
from typing import Annotated

from pydantic import Field

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.delegation import is_newcomer
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import MEMBER, Route, query, subscription
from tirada_service.engine.errors.refusals import require_not_both
from tirada_service.engine.errors.request_errors import (
    RequestError,
    RequestErrorCode,
    forbidden,
    not_in_campaign,
    wrong_token,
)
from tirada_service.engine.fields import Cursor
from tirada_service.engine.inputs import Input
from tirada_service.engine.views.events import Event, EventConnection
from tirada_service.engine.views.pages import Edge, PageInfo, page_size
from tirada_service.features.campaigns.views import Campaign
from tirada_service.features.history.finding import HistoryArguments, find
from tirada_service.model.events import START, StoredEvent
from tirada_service.model.records import MemberRecord
from tirada_service.store.campaigns.history import read_events
from tirada_service.store.campaigns.pages import EventFilter
from tirada_service.store.campaigns.participants import Participants
from tirada_service.store.campaigns.reads import ReadSet


@query(MEMBER, Route("GET /v1/events", {"last": 20}), on=Campaign, name="events")
async def history(caller: Caller, input: HistoryArguments) -> EventConnection:
    """Its history, oldest first. What the caller may not know of is absent, with no placeholder."""
    require_not_both(input, "first", "last")
    seat = await caller.seat()
    only_before = input.before is not None and input.first is None and input.after is None
    backward = input.last is not None or only_before
    size = page_size(caller, input.last if backward else input.first)
    found = await find(caller, seat, input, size, backward=backward)
    page = found.entries[:: -1 if backward else 1]
    first, last = (page[0].id, page[-1].id) if page else (None, None)
    info = PageInfo(
        has_next_page=input.before is not None if backward else found.more,
        has_previous_page=found.more if backward else input.after not in (None, START),
        start_cursor=found.reached if backward else first,
        end_cursor=(last if backward else found.reached) or input.after or START,
    )
    return EventConnection(_views(caller, seat, page), info)


@query(MEMBER, Route("GET /v1/events/cursor"), on=Campaign)
async def cursor(caller: Caller, _: Input) -> str:
    """The end of the history. Subscribing after it misses nothing that the other fields of this query did not
    show."""
    seat = await caller.seat()
    end = seat.last_event_id
    if seat.is_gm or end == START:
        return end
    # The cursor of a secret event would tell that there is one.
    last = await _read_one(caller, seat, end)
    if last and seat.sees_event(last.event):
        return end
    seen = await read_events(
        caller.store, seat.campaign.id, 1, EventFilter(reader=seat.member_id), before=end, backward=True
    )
    caller.budget.spend_history(sum(entry.size for entry in seen))
    return seen[0].id if seen else START


class EventArguments(Input):
    id: str
    """The event's id."""


@query(MEMBER, Route("GET /v1/events/{id}"))
async def event(caller: Caller, input: EventArguments) -> Event | None:
    """One event. Null for an unknown id, and for one that the caller may not know of."""
    seat = await caller.seat()
    entry = await _read_one(caller, seat, input.id)
    return _views(caller, seat, [entry])[0] if entry and seat.sees_event(entry.event) else None


class FeedArguments(Input):
    after: Cursor | None = None
    """The cursor of the last event that the client has, or the campaign's `cursor`."""


class SubscriptionArguments(FeedArguments):
    most_characters: Annotated[int, Field(ge=0)] | None = None
    """An event brings only those among this many of its first `characterIds`. One of a batch names up to 500."""


@subscription(MEMBER)
async def events(caller: Caller, input: SubscriptionArguments) -> AsyncGenerator[Edge[Event]]:
    """Everything after the cursor, then what happens next: no gap and no repeat. With no cursor, from now on.

    A client that falls far behind gets RESUME_REQUIRED, and subscribes again from its last cursor.
    """
    seat, credential = await caller.seat(), caller.credential()
    after = seat.last_event_id if input.after is None else input.after

    if is_newcomer(seat.member):
        raise forbidden(
            "Esa persona aún no es miembro. Lo será con su primera mutación.",
            "That person is not a member yet. Its first mutation makes it one.",
        )
    watched = [each for each in (seat.delegate, seat.member) if each]
    names = [*credential.record_names()[1:], *(each.record_name for each in watched)]

    def guard(reads: ReadSet) -> datetime | None:
        if not (own := reads.get(MemberRecord, watched[0].id)) or own.removed:
            raise not_in_campaign() if caller.has_account else wrong_token()
        holder, token = credential.holder_in(reads)
        member = reads.get(MemberRecord, seat.member_id)
        if not member or (
            seat.through
            and (member.removed or member.external_id != caller.on_behalf_of or not token.delegate)
        ):
            raise forbidden("Esa persona ya no es ese miembro.", "That person is no longer that member.")
        if (holder.role, member.role) != (watched[0].role, seat.member.role):
            raise RequestError(
                RequestErrorCode.RESUME_REQUIRED,
                "Tu papel en la campaña ha cambiado. Vuelve a suscribirte desde tu último cursor.",
                "Your role in the campaign has changed. Subscribe again, and resume from your last cursor.",
            )
        return token.expires_at

    feed, campaign_id = caller.service.feed, seat.campaign.id
    async with aclosing(feed.follow(campaign_id, after, names, guard)) as entries:
        async for entry in entries:
            if seat.sees_event(entry.event):
                participants = Participants(campaign_id, (entry,), feed.load, feed.flights)
                yield Edge(Event(entry, seat, participants.read, input.most_characters))


def _views(caller: Caller, seat: Seat, entries: list[StoredEvent]) -> list[Event]:
    participants = Participants(seat.campaign.id, entries, caller.store.load, caller.service.feed.flights)
    return [Event(entry, seat, participants.read) for entry in entries]


async def _read_one(caller: Caller, seat: Seat, id: str) -> StoredEvent | None:
    caller.budget.spend_history(0)
    entry = await caller.store.load_event(seat.campaign.id, id)
    caller.budget.spend_history(entry.size if entry else 0)
    return entry
