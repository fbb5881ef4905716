"""Telling a live event to many subscribers, with one answer for all those who would get the same."""

from collections.abc import Awaitable, Callable, Hashable

from tirada_service.engine.access.seats import Viewpoint
from tirada_service.engine.views.events import Event
from tirada_service.model.events import StoredEvent
from tirada_service.store.campaigns.single_flight import SingleFlight

_Shared = tuple[bytes, frozenset[str]]
"""An answer, and the members who may not be given it."""


async def shared_answer(
    flights: SingleFlight,
    event: Event,
    form: Hashable,
    answer: Callable[[Event], Awaitable[bytes]],
    *,
    with_characters: bool = False,
) -> bytes:
    """What `answer` makes of an event. Subscribers who give the same `form` must have the same `answer`.

    What is shared is made for nobody in particular, so it cannot hold anything of one member's. The event's author
    and the players of its characters get answers of their own.
    """

    async def for_onlookers() -> _Shared:
        players = await event.player_ids() if with_characters else frozenset()
        return await answer(event.for_onlookers()), players | {event.member_id}

    entry, viewpoint = event.origin()
    if viewpoint.member_id != event.member_id:
        shared, involved = await flights.once(entry, _variant(form, viewpoint), for_onlookers)
        if viewpoint.member_id not in involved:
            return shared
    return await answer(event)


def ready_answer(
    flights: SingleFlight, entry: StoredEvent, viewpoint: Viewpoint, form: Hashable
) -> bytes | None:
    """What `shared_answer` would give, if another subscriber has made it already."""
    made: _Shared | None = flights.result(entry, _variant(form, viewpoint))
    return made[0] if made and viewpoint.member_id not in made[1] else None


def _variant(form: Hashable, viewpoint: Viewpoint) -> Hashable:
    return form, viewpoint.language, viewpoint.is_gm
