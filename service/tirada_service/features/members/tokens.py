"""Issuing tokens, which is how members are invited, and revoking them."""

from dataclasses import dataclass, replace

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text, first_few, say
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.issuing import TokenIssue
from tirada_service.engine.access.joining import room_for_a_member
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.access.tokens import ROLE_LABELS, holder_of
from tirada_service.engine.declaration import TOKEN_HOLDER, Payload, Route, mutation
from tirada_service.engine.errors.refusals import invalid, not_found, require_not_both
from tirada_service.engine.fields import Id, Lines, OptionalName
from tirada_service.engine.inputs import EventInput, Input, KeyedInput, ReasonInput
from tirada_service.engine.recording import to_commit
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import transact
from tirada_service.features.members.actions import member_in, require_playable
from tirada_service.model.ids import new_id
from tirada_service.model.records import (
    MEMBERS,
    MOST_MEMBERS,
    MOST_TOKENS,
    CharacterRecord,
    MemberRecord,
    Role,
)
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.listing import list_ids
from tirada_service.store.campaigns.reads import ReadSet

_MOST_NAMED = 12


class TokenCreateInput(ReasonInput, KeyedInput):
    """Give `role` and `label` for a new member, or `memberId` for one more token of an existing one."""

    role: Role | None = None
    """The new member's role."""
    label: OptionalName = None
    """What the history calls the new member. By default, the name of its role."""
    character_ids: Lines[Id] | None = None
    """Characters to give it, in a `characterAssign` event. A player controls these and those that it creates."""
    member_id: Id | None = None
    """An existing member. All but a GM may name only themselves."""
    token_label: OptionalName = None
    """What this token is for, such as a phone or a bot. Its member and the GMs see it."""
    delegate: bool = False
    """The token may act for others, with the header `Tirada-On-Behalf-Of`. Only a GM issues one."""


@dataclass(frozen=True, slots=True)
class TokenCreatePayload(Payload):
    """The answer of `tokenCreate`."""

    token: str
    """The bearer token. Keep it: only a retry shows it again."""
    token_id: str
    """The id by which it is revoked."""
    member_id: str
    """The member that it belongs to."""


@mutation(TOKEN_HOLDER, Route("POST /v1/tokens", {"role": "PLAYER", "label": "Ana"}, status=201))
async def token_create(caller: Caller, input: TokenCreateInput) -> TokenCreatePayload:
    """Invite a new member, which takes a GM, or make one more token for an existing one."""
    issue = TokenIssue(caller, input.idempotency_key)

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        _require_right_to_issue(seat, input)
        member = _invited(input, reads, caller)
        if len(member.tokens) >= MOST_TOKENS:
            raise _too_many(MOST_TOKENS, Text("tokens por miembro", "tokens to a member"))
        commit = issue.commit(seat.campaign.id, member, input.token_label, delegate=input.delegate)
        if input.character_ids:
            given = _giving(AnyTable(caller, seat, reads), input.character_ids, member, input.reason)
            commit.records, commit.event = commit.records + given.records, given.event
        if input.member_id is None:
            commit.quotas.append(room_for_a_member(seat.campaign.id))
        return commit

    names = [CharacterRecord.named(id) for id in input.character_ids or ()]
    names += [MemberRecord.named(input.member_id)] if input.member_id else []
    committed = await transact(caller, "tokenCreate", input, names, decide)
    if committed.replayed:
        _require_right_to_issue(await caller.seat(), input)
    issued = await issue.issued(caller.credential().campaign_id, committed)
    return TokenCreatePayload(issued.token, issued.id, holder_of(issued.id))


def _giving(table: AnyTable, ids: list[str], member: MemberRecord, reason: str | None) -> Commit:
    """Everyone sees who plays a character, so everyone is told, as by `characterAssign`."""
    characters = table.party(ids)
    for each in characters:
        require_playable(each.record, member, "characterIds")
        each.record = replace(
            each.record, controllers=tuple(dict.fromkeys((*each.record.controllers, member.id)))
        )
    names = first_few([each.state.name for each in characters], _MOST_NAMED)
    summary = say("{who} lleva ahora a {names}.", "{who} now plays {names}.", who=member.label, names=names)
    input = EventInput.model_construct(reason=reason)
    return to_commit(table, "characterAssign", input, Report(summary).explained(reason))


def _require_right_to_issue(seat: Seat, input: TokenCreateInput) -> None:
    if input.member_id != seat.member_id or input.character_ids:
        seat.require_gm_to(
            Text("invitar a otros o darles personajes", "invite others or give them characters")
        )
    if input.delegate:
        seat.require_gm_to(Text("crear un token que actúe por otros", "issue a token that acts for others"))


class TokenRevokeInput(Input):
    """A token to revoke."""

    token_id: Id
    """Its id. All but a GM may revoke only their own, and some GM keeps at least one."""


@dataclass(frozen=True, slots=True)
class TokenRevokePayload(Payload):
    """The answer of `tokenRevoke`."""

    token_id: str
    """The token that no longer works."""


@mutation(TOKEN_HOLDER, Route("DELETE /v1/tokens/{tokenId}"))
async def token_revoke(caller: Caller, input: TokenRevokeInput) -> TokenRevokePayload:
    """Make a token useless from the next request on, on every replica, and end its subscriptions."""
    holder_id, member_ids = holder_of(input.token_id), []
    if (own := await caller.seat()).is_gm and own.member_id == holder_id:
        member_ids = (await list_ids(caller.store, own.campaign.id, MEMBERS, MOST_MEMBERS)).ids

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        holder = reads.get(MemberRecord, holder_id)
        if holder and holder.id != seat.member_id:
            seat.require_gm_to(Text("revocar los tokens de otros", "revoke the tokens of others"))
        if holder is None or not holder.token(input.token_id):
            raise not_found(Text("ningún token", "token"), input.token_id, "tokenId")
        revoked = replace(holder, tokens=tuple(t for t in holder.tokens if t.id != input.token_id))
        others = (reads.get(MemberRecord, id) for id in member_ids if id != holder.id)
        if member_ids and not any(each and each.manages for each in (revoked, *others)):
            raise invalid(
                "tokenId",
                "Es el último token de un DJ, y la campaña quedaría cerrada. Crea antes otro.",
                "It is the last token of any GM, and the campaign would be locked. Create another first.",
            )
        return Commit([revoked], urgent=True)

    names = [MemberRecord.named(id) for id in (holder_id, *member_ids)]
    await transact(caller, "tokenRevoke", input, names, decide)
    return TokenRevokePayload(input.token_id)


def _invited(input: TokenCreateInput, reads: ReadSet, caller: Caller) -> MemberRecord:
    require_not_both(input, "member_id", "role", "label")
    if input.member_id:
        return member_in(reads, input.member_id, "memberId")
    if input.role is None:
        raise invalid(
            "role",
            "Indica role para un miembro nuevo, o memberId.",
            "Give role for a new member, or memberId.",
        )
    return MemberRecord(new_id(), input.role, input.label or ROLE_LABELS[input.role][caller.language])


def _too_many(limit: int, what: Text) -> Refusal:
    return refused(
        ErrorCode.LIMIT_EXCEEDED,
        f"El límite es de {limit} {what.es}. Quita alguno.",
        f"The limit is {limit} {what.en}. Remove one.",
    )
