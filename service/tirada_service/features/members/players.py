"""Who is at the table, and with which characters, as any member may know it."""

import asyncio
from dataclasses import dataclass

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import MEMBER, Route, query
from tirada_service.engine.fields import MOST_LINES, Id
from tirada_service.engine.views.pages import (
    Connection,
    PageArguments,
    page_of,
    page_size,
)
from tirada_service.features.campaigns.views import Campaign
from tirada_service.model.records import (
    MEMBERS,
    MOST_MEMBERS,
    CharacterRecord,
    MemberRecord,
    Role,
    controlled_index,
)
from tirada_service.store.campaigns.listing import Listing, list_ids, load_all


@dataclass(frozen=True, slots=True)
class Player:
    """A member as the rest of the table knows it."""

    member_id: str
    """The member's id, as in events."""
    label: str
    """What the history calls it."""
    role: Role
    """What it may do."""
    character_ids: list[str]
    """The first 100 characters that it made or was given, archived ones aside. Nobody plays a hidden one."""

    def identity(self) -> str:
        return self.member_id


class PlayersArguments(PageArguments):
    character_id: Id | None = None
    """Keep those who play this character."""


@query(MEMBER, Route("GET /v1/players"), on=Campaign)
async def players(caller: Caller, input: PlayersArguments) -> Connection[Player]:
    """Its members, each with the characters that it plays. Unlike `members`, it is for all, and has no tokens."""
    store, campaign_id = caller.store, (await caller.seat()).campaign.id
    size, after = page_size(caller, input.first), input.after_id()
    if input.character_id is None:
        listing = await list_ids(store, campaign_id, MEMBERS, size, after)
    else:
        found = await load_all(store, campaign_id, CharacterRecord, [input.character_id])
        seated = (await list_ids(store, campaign_id, MEMBERS, MOST_MEMBERS)).ids
        playing = sorted({id for each in found for id in each.controllers}.intersection(seated))
        listing = Listing.page_of(playing, size, after)

    async def player(member: MemberRecord) -> Player:
        played = await list_ids(store, campaign_id, controlled_index(member.id), MOST_LINES)
        return Player(member.id, member.label, member.role, played.ids)

    nodes = await asyncio.gather(*map(player, await load_all(store, campaign_id, MemberRecord, listing.ids)))
    return page_of(nodes, listing, input.after)
