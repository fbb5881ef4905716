"""Who sits at the table: members, and the characters that they play."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from tirada_rules.text import Text, say, series, verbatim
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.delegation import member_with
from tirada_service.engine.access.departures import all_of
from tirada_service.engine.declaration import ANYONE, GM, MANAGER, MEMBER, Route, query
from tirada_service.engine.errors.refusals import invalid, not_found
from tirada_service.engine.fields import Id, Key, Lines
from tirada_service.engine.inputs import EventInput, Input, VersionedInput
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.pages import (
    Connection,
    PageArguments,
    page_of,
    page_size,
)
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.features.campaigns.views import Campaign
from tirada_service.model.records import (
    MEMBERS,
    AccountRecord,
    CharacterRecord,
    MemberRecord,
    Role,
    controlled_index,
)
from tirada_service.model.records.token import unexpired
from tirada_service.store.campaigns.listing import Listing, list_ids, load_all
from tirada_service.store.campaigns.reads import ReadSet


@dataclass(frozen=True, slots=True)
class Token:
    """A token that has been issued. Its secret is not kept."""

    id: str
    """The id by which it is revoked."""
    created_at: datetime
    """When it was issued."""
    label: str | None
    """What it is for, if whoever issued it said so."""
    delegate: bool
    """Whether it may act for others."""
    expires_at: datetime | None
    """When it stops working. Null if it lasts until it is revoked."""


def tokens_of(holder: MemberRecord | AccountRecord) -> list[Token]:
    return [
        Token(each.id, each.created_at, each.label, each.delegate, each.expires_at)
        for each in unexpired(holder.tokens)
    ]


@dataclass(frozen=True, slots=True)
class _Seated:
    _member: MemberRecord

    def identity(self) -> str:
        return self._member.id

    @property
    def role(self) -> Role:
        """What it may do."""
        return self._member.role

    @property
    def label(self) -> str:
        """What the history calls it."""
        return self._member.label

    @property
    def external_id(self) -> str | None:
        """The id by which a delegate token acts for it."""
        return self._member.external_id

    @property
    def tokens(self) -> list[Token]:
        """Its tokens, oldest first. Those of an account are in `Account.tokens`."""
        return tokens_of(self._member)


@dataclass(frozen=True, slots=True)
class Member(_Seated):
    """A person or a program with a place in a campaign, which outlives any one token."""

    @property
    def id(self) -> str:
        """Its id."""
        return self._member.id


@dataclass(frozen=True, slots=True)
class Viewer(_Seated):
    """The member whose token made the request."""

    token_id: str
    """The id of that token."""

    @property
    def member_id(self) -> str:
        """The member's id."""
        return self._member.id


@query(ANYONE, Route("GET /v1/viewer"))
async def viewer(caller: Caller, _: Input) -> Viewer | None:
    """Who the caller is. With no token it is null in GraphQL, and UNAUTHENTICATED in REST."""
    if caller.token is None:
        return None
    seat = await caller.seat()
    return Viewer(seat.member, seat.token_id)


class MemberListArguments(PageArguments):
    external_id: Key | None = None
    """Keep the one with this external id."""


@query(GM, Route("GET /v1/members"), on=Campaign)
async def members(caller: Caller, input: MemberListArguments) -> Connection[Member]:
    """Its members. For a GM only."""
    campaign_id = (await caller.seat()).campaign.id
    size = page_size(caller, input.first)
    if input.external_id is None:
        listing = await list_ids(caller.store, campaign_id, MEMBERS, size, input.after_id())
    else:
        found = await caller.store.read(campaign_id, partial(member_with, input.external_id))
        ids = [found.id] if found and not found.removed else []
        listing = Listing.page_of(ids, size, input.after_id())
    records = await load_all(caller.store, campaign_id, MemberRecord, listing.ids)
    return page_of(map(Member, records), listing, input.after)


class _OfMember(Input):
    member_id: Id
    """The member. All but a GM may name only themselves."""


@query(MEMBER, None, on=Viewer, parent_id="member_id")
@query(MEMBER, Route("GET /v1/members/{memberId}/character-ids"), on=Member, parent_id="member_id")
async def character_ids(caller: Caller, input: _OfMember) -> list[str]:
    """The characters that it made or was given, archived ones aside. A GM may also act with any other."""
    seat = await caller.seat()
    if input.member_id != seat.member_id:
        seat.require_gm_to(Text("ver los personajes de otro miembro", "list another member's characters"))
        await caller.store.read(seat.campaign.id, lambda reads: member_in(reads, input.member_id, "memberId"))
    index = controlled_index(input.member_id)
    return (await list_ids(caller.store, seat.campaign.id, index, caller.settings.max_characters)).ids


class MemberRemoveInput(EventInput):
    """A member to remove."""

    member_id: Id
    """The member. A GM cannot remove itself."""


@event_mutation(EventPayload, MANAGER, Route("DELETE /v1/members/{memberId}"))
def member_remove(table: AnyTable, input: MemberRemoveInput) -> Report:
    """Remove a member for good, with all its tokens. Its characters and its events stay.

    What it issued as a GM ends too: tokens of other GMs, delegate tokens, the role of the GMs that it named, its
    invitations and its webhooks. The caller is spared. The invitation that it came by ends, and its account needs a
    newer one.
    """
    member = member_in(table.reads, input.member_id, "memberId")
    if member.id == table.seat.member_id:
        raise invalid(
            "memberId",
            "Un DJ no puede expulsarse. Que lo haga otro.",
            "A GM cannot remove itself. Another may.",
        )
    table.put(replace(member, removed=True, tokens=()))
    return Report(say("{who} deja la campaña.", "{who} leaves the campaign.", who=member.label))


class CharacterAssignInput(EventInput, VersionedInput):
    """Who plays a character."""

    character_id: Id
    """The character, of either game."""
    member_ids: Lines[Id]
    """Those who control it from now on, in place of any who did. Empty leaves it to the GM."""


@event_mutation(
    EventPayload, GM, Route("PUT /v1/characters/{characterId}/players", {"memberIds": ["MEMBER_ID"]})
)
def character_assign(table: AnyTable, input: CharacterAssignInput) -> Report:
    """Give a character to a player, to several, or to none."""
    participant = table.anyone(input.character_id)
    input.require_version(participant.record.version, participant.record.name)
    table.reads.need(map(MemberRecord.named, input.member_ids))
    players = [member_in(table.reads, id, "memberIds") for id in dict.fromkeys(input.member_ids)]
    for player in players:
        require_playable(participant.record, player, "memberIds")
    participant.record = replace(participant.record, controllers=tuple(player.id for player in players))
    hands = series(verbatim(player.label) for player in players) if players else Text("nadie", "nobody")
    who = participant.state.name
    return Report(say("{who} queda en manos de {by}.", "{who} is now played by {by}.", who=who, by=hands))


def member_in(reads: ReadSet, id: str, field: str) -> MemberRecord:
    member = reads.get(MemberRecord, id)
    if member is None or member.removed:
        raise not_found(Text("ningún miembro", "member"), id, field)
    return member


def others_at(table: AnyTable) -> list[MemberRecord]:
    members = all_of(MemberRecord, MEMBERS, table.seat, table.reads, table.caller.store)
    return [each for each in members if each.id != table.seat.member_id and not each.removed]


def require_playable(character: CharacterRecord, member: MemberRecord, field: str) -> None:
    if member.role is Role.OBSERVER:
        raise invalid(
            field,
            f"{member.label} solo observa, y no lleva personajes.",
            f"{member.label} only observes, and plays nobody.",
        )
    if character.hidden:
        raise invalid(
            field,
            f"La ficha de {character.name} está oculta. Muéstrala antes a los jugadores.",
            f"The sheet of {character.name} is hidden. Show it to the players first.",
        )
