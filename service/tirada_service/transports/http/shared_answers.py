"""Telling a live event to many subscribers, with one answer for all those who would get the same."""

from collections.abc import Awaitable, Callable, Hashable

from tirada_service.engine.views.events import Event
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
        variant = form, viewpoint.language, viewpoint.is_gm
        shared, involved = await flights.once(entry, variant, for_onlookers)
        if viewpoint.member_id not in involved:
            return shared
    return await answer(event)
