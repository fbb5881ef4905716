"""Issuing tokens, which is how members are invited, and revoking them."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text, first_few, say
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.issuing import TokenIssue
from tirada_service.engine.access.joining import room_for_a_member
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.access.tokens import AN_ACCOUNT, ROLE_LABELS, holder_of
from tirada_service.engine.declaration import MEMBER, TOKEN_HOLDER, Payload, Route, mutation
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
    AccountRecord,
    CharacterRecord,
    ExternalIdRecord,
    MemberRecord,
    Role,
)
from tirada_service.model.records.token import unexpired
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.listing import list_ids
from tirada_service.store.campaigns.reads import ReadSet

_MOST_NAMED = 12
_DELEGATED_TOKEN_LASTS = timedelta(days=1)


class TokenCreateInput(ReasonInput, KeyedInput):
    """Give `role` and `label` for a new member, or `memberId` for one more token of an existing one.

    With neither, an account gets one more token of its own, and a delegate one for the member that it acts for.
    """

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
    actor_label: OptionalName = None
    """From a delegate: the label of the person that it acts for, if this call makes that person a member."""


@dataclass(frozen=True, slots=True)
class TokenCreatePayload(Payload):
    """The answer of `tokenCreate`."""

    token: str
    """The bearer token. Keep it: only a retry shows it again."""
    token_id: str
    """The id by which it is revoked."""
    member_id: str
    """The member that it belongs to."""


@mutation(MEMBER, Route("POST /v1/tokens", {"role": "PLAYER", "label": "Ana"}, status=201))
async def token_create(caller: Caller, input: TokenCreateInput) -> TokenCreatePayload:
    """Invite a new member, which takes a GM, or make one more token for an existing one.

    A token for the caller itself expires no later than the one that asks. One that a delegate issues lasts a day.
    """
    issue, credential = TokenIssue(caller, input.idempotency_key), caller.credential()

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        _require_right_to_issue(caller, seat, input)
        expires_at = credential.holder_in(reads)[1].expires_at
        if seat.through:
            member, expires_at = seat.member, datetime.now(UTC) + _DELEGATED_TOKEN_LASTS
        elif caller.has_account and _names_nobody(input):
            _require_room(account := caller.account_in(reads)[0])
            return issue.account_commit(account, input.token_label, expires_at)
        elif (member := _invited(input, reads, caller)).id != seat.member_id:
            expires_at = None
        _require_room(member)
        commit = issue.commit(
            seat.campaign.id, member, input.token_label, delegate=input.delegate, expires_at=expires_at
        )
        if input.character_ids:
            given = _giving(AnyTable(caller, seat, reads), input.character_ids, member, input.reason)
            commit.records, commit.event = commit.records + given.records, given.event
        if input.role is not None:
            commit.quotas.append(room_for_a_member(seat.campaign.id))
        return commit

    names = [CharacterRecord.named(id) for id in input.character_ids or ()]
    names += [MemberRecord.named(input.member_id)] if input.member_id else []
    committed = await transact(caller, "tokenCreate", input, names, decide)
    if committed.replayed:
        _require_right_to_issue(caller, await caller.seat(), input)
    issued = await issue.issued(credential.campaign_id, committed)
    holder = holder_of(issued.id)
    return TokenCreatePayload(
        issued.token, issued.id, (await caller.seat()).member_id if holder == AN_ACCOUNT else holder
    )


def _names_nobody(input: TokenCreateInput) -> bool:
    return not (input.member_id or input.role or input.label or input.character_ids or input.delegate)


def _require_room(holder: MemberRecord | AccountRecord) -> None:
    if len(unexpired(holder.tokens)) >= MOST_TOKENS:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"El límite es de {MOST_TOKENS} tokens por miembro o cuenta. Quita alguno.",
            f"The limit is {MOST_TOKENS} tokens to a member or an account. Remove one.",
        )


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


def _require_right_to_issue(caller: Caller, seat: Seat, input: TokenCreateInput) -> None:
    # Until its first mutation, which this may be, `viewer` gives a person the last of these as its id.
    own = input.member_id in (None, seat.member_id, ExternalIdRecord.id_for(caller.on_behalf_of or ""))
    if seat.through and own and _names_nobody(input.model_copy(update={"member_id": None})):
        return
    seat.require_no_delegate()
    if caller.has_account and _names_nobody(input):
        return
    if input.member_id != seat.member_id or input.character_ids:
        seat.require_gm_to(
            Text("invitar a otros o darles personajes", "invite others or give them characters")
        )
    if input.delegate:
        seat.require_gm_to(Text("crear un token que actúe por otros", "issue a token that acts for others"))


class TokenRevokeInput(Input):
    """A token to revoke."""

    token_id: Id
    """Its id. All but a GM may revoke only their own or their account's, and some GM keeps at least one."""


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
        if holder_id == AN_ACCOUNT and caller.has_account:
            return Commit([_without(input.token_id, caller.account_in(reads)[0])], urgent=True)
        holder = reads.get(MemberRecord, holder_id)
        if holder and holder.id != seat.member_id:
            seat.require_gm_to(Text("revocar los tokens de otros", "revoke the tokens of others"))
        if holder is None or not holder.token(input.token_id):
            raise not_found(Text("ningún token", "token"), input.token_id, "tokenId")
        revoked = replace(holder, tokens=tuple(t for t in holder.tokens if t.id != input.token_id))
        others = (reads.get(MemberRecord, id) for id in member_ids if id != holder.id)
        if member_ids and holder.manages and not any(each and each.manages for each in (revoked, *others)):
            raise invalid(
                "tokenId",
                "Es el último token de un DJ, y la campaña quedaría cerrada. Crea antes otro.",
                "It is the last token of any GM, and the campaign would be locked. Create another first.",
            )
        return Commit([revoked], urgent=True)

    names = [MemberRecord.named(id) for id in (holder_id, *member_ids)]
    await transact(caller, "tokenRevoke", input, names, decide)
    return TokenRevokePayload(input.token_id)


def _without(token_id: str, account: AccountRecord) -> AccountRecord:
    tokens = tuple(each for each in account.tokens if each.id != token_id)
    if tokens == account.tokens:
        es, en = (
            f"La cuenta no tiene ningún token con el id «{token_id}».",
            f'The account has no token with the id "{token_id}".',
        )
        raise refused(ErrorCode.NOT_FOUND, es, en, "tokenId")
    if not (tokens or account.identity):
        raise invalid(
            "tokenId",
            "Es el último token de una cuenta sin otra forma de entrar. Crea antes otro, o borra la cuenta.",
            "It is the last token of an account with no other way in. Create another first, or delete the account.",
        )
    return replace(account, tokens=tokens, revision=account.revision + 1)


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
