"""Finding characters. Each game declares the queries for its own."""

from typing import TypeVar

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.fields import OptionalName
from tirada_service.engine.inputs import Input
from tirada_service.engine.views.pages import (
    Connection,
    PageArguments,
    page_of,
    page_size,
)
from tirada_service.features.characters.views import CharacterView
from tirada_service.model.records import (
    controlled_index,
)
from tirada_service.store.campaigns.listing import Listing, character_filters, list_ids

V = TypeVar("V", bound=CharacterView)


class CharacterArguments(Input):
    id: str
    """The character's id."""


class CharacterListArguments(PageArguments):
    name: OptionalName = None
    """Keep those with this whole name, in any case and with or without accents."""
    search: OptionalName = None
    """Keep those whose name holds this, in any case and with or without accents."""
    mine: bool | None = None
    """Keep those that the caller made or was given."""
    npc: bool | None = None
    """Keep only NPCs, or only the others."""
    archived: bool | None = None
    """List the archived ones instead."""


async def one_character(caller: Caller, view: type[V], id: str) -> V | None:
    seat = await caller.seat()
    found = await caller.characters([id])
    return view(found[0], seat) if found and seat.campaign.system is view.SYSTEM else None


async def page_of_characters(caller: Caller, view: type[V], input: CharacterListArguments) -> Connection[V]:
    seat, size, listing = await caller.seat(), page_size(caller, input.first), Listing([], 0, False)
    if seat.campaign.system is view.SYSTEM:
        index = seat.known_characters(archived=bool(input.archived))
        if input.mine:
            index = controlled_index(seat.member_id, archived=bool(input.archived))
        filters = character_filters(npc=input.npc, name=input.name, search=input.search)
        if filters:
            caller.budget.spend_search()
        listing = await list_ids(caller.store, seat.campaign.id, index, size, input.after_id(), filters)
    records = await caller.characters(listing.ids)
    return page_of([view(record, seat) for record in records], listing, input.after)
