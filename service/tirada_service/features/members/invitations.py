"""Invitations: one code that a whole table can use."""

import re
import secrets
from base64 import b32decode, b32encode
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator, Field

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.departures import all_of
from tirada_service.engine.access.issuing import SHORTEST_SHARED_KEY, TokenIssue, key_of_another_token
from tirada_service.engine.access.joining import ready_to_join, room_for_a_member, with_account
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.access.tokens import ROLE_LABELS, holder_of, linked_member
from tirada_service.engine.declaration import MANAGER, PERSON, Payload, Route, mutation, query
from tirada_service.engine.errors.refusals import gone_since, invalid, not_found
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.engine.fields import Id, Key, OptionalName
from tirada_service.engine.inputs import Input, KeyedInput
from tirada_service.engine.transaction import receipt_for, require_same_request, transact
from tirada_service.features.campaigns.views import Campaign
from tirada_service.model.ids import hashed, new_id
from tirada_service.model.records import (
    INVITATIONS,
    MOST_INVITATIONS,
    MOST_MEMBERS,
    AccountLink,
    CampaignRecord,
    InvitationRecord,
    MemberRecord,
    Role,
)
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.listing import list_ids, load_all
from tirada_service.store.campaigns.reads import ReadSet

_LONGEST_HOURS = 366 * 24
_CODE = re.compile("[A-Z2-7]{40}")
"""A campaign's id and 104 random bits, in base 32."""
_LOOKALIKES = str.maketrans("018", "OIB")


def _plain_code(typed: str) -> str:
    """In any case, with or without its dashes, with the marks that a chat puts around it, or in the table's link."""
    return re.sub("[^A-Z0-9]", "", typed.upper().rpartition("#INVITE=")[2]).translate(_LOOKALIKES)


@dataclass(frozen=True, slots=True)
class Invitation:
    """A code that lets people in. The code itself is not kept."""

    id: str
    """The id by which it is revoked."""
    role: Role
    """The role of whoever accepts it."""
    uses_left: int | None
    """Null if any number may use it."""
    expires_at: datetime
    """When it stops working."""
    delegate: bool
    """Whether whoever accepts it may act for others."""


@query(MANAGER, Route("GET /v1/invitations"), on=Campaign)
async def invitations(caller: Caller, _: Input) -> list[Invitation]:
    """Those that can still be used, oldest first. For a GM only."""
    campaign_id = (await caller.seat()).campaign.id
    ids = (await list_ids(caller.store, campaign_id, INVITATIONS, MOST_INVITATIONS)).ids
    records = await load_all(caller.store, campaign_id, InvitationRecord, ids)
    return [
        Invitation(each.id, each.role, each.uses_left, each.expires_at, each.delegate)
        for each in sorted(records, key=lambda each: each.created_at)
        if not each.expired
    ]


class InvitationCreateInput(KeyedInput):
    """A new invitation."""

    role: Role = Role.PLAYER
    """The role of whoever accepts it."""
    uses: Annotated[int, Field(ge=1, le=MOST_MEMBERS)] | None = None
    """How many may accept it. Any number, if left out."""
    hours: Annotated[int, Field(ge=1, le=_LONGEST_HOURS)] = 168
    """How long it lasts. A week by default, and a year at most."""
    delegate: bool = False
    """Whoever accepts it, such as a chat's bot, may act for others. It then has one use."""


@dataclass(frozen=True, slots=True)
class InvitationCreatePayload(Payload):
    """The answer of `invitationCreate`."""

    invitation_id: str
    """The id by which it is revoked."""
    code: str
    """What `invitationAccept` takes. Keep it: only a retry shows it again."""


@mutation(MANAGER, Route("POST /v1/invitations", {"uses": 5}, status=201))
async def invitation_create(caller: Caller, input: InvitationCreateInput) -> InvitationCreatePayload:
    """Make a code that lets people into the campaign. It ends when its GM goes."""
    if input.delegate and input.uses not in (None, 1):
        raise invalid("uses", "Con delegate, tiene un solo uso.", "With delegate, it has one use.")
    issue, campaign_id = TokenIssue(caller, input.idempotency_key), caller.credential().campaign_id

    def code_from(salt: str) -> str:
        return b32encode(bytes.fromhex(campaign_id + issue.derived(salt)[:26])).decode()

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        seat.require(Role.GM)
        held = list(all_of(InvitationRecord, INVITATIONS, seat, reads, caller.store))
        expired = [each for each in held if each.expired]
        if len(held) - len(expired) >= MOST_INVITATIONS:
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"El límite es de {MOST_INVITATIONS} invitaciones por campaña. Revoca alguna.",
                f"The limit is {MOST_INVITATIONS} invitations to a campaign. Revoke one.",
            )
        now, salt = datetime.now(UTC), secrets.token_hex(16)
        id, uses = hashed(code_from(salt)), 1 if input.delegate else input.uses
        ends = now + timedelta(hours=input.hours)
        record = InvitationRecord(id, input.role, now, ends, uses, input.delegate, seat.issuers)
        # Its issuer gets a new revision, by which a restore tells a new invitation from one that has ended.
        return Commit([record, seat.member], [*expired], outcome=f"{id} {salt} ")

    committed = await transact(caller, "invitationCreate", input, [], decide)
    id, salt = committed.outcome.split()
    if committed.replayed:
        standing = await load_all(caller.store, campaign_id, InvitationRecord, [id])
        if not standing or standing[0].expired:
            raise gone_since()
        if hashed(code_from(salt)) != id:
            raise key_of_another_token()
    return InvitationCreatePayload(id, "-".join(re.findall(".{5}", code_from(salt))))


class InvitationRevokeInput(Input):
    """An invitation to revoke."""

    invitation_id: Id
    """Its id."""


@dataclass(frozen=True, slots=True)
class InvitationRevokePayload(Payload):
    """The answer of `invitationRevoke`."""

    invitation_id: str
    """The invitation that no longer works."""


@mutation(MANAGER, Route("DELETE /v1/invitations/{invitationId}"))
async def invitation_revoke(caller: Caller, input: InvitationRevokeInput) -> InvitationRevokePayload:
    """Make a code useless. Those who came by it stay."""

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        seat.require(Role.GM)
        if (invitation := reads.get(InvitationRecord, input.invitation_id)) is None:
            raise not_found(Text("ninguna invitación", "invitation"), input.invitation_id, "invitationId")
        return Commit(deletions=[invitation], urgent=True)

    await transact(caller, "invitationRevoke", input, [InvitationRecord.named(input.invitation_id)], decide)
    return InvitationRevokePayload(input.invitation_id)


class InvitationAcceptInput(KeyedInput):
    """A code to accept. Without an account's token, an idempotency key needs 32 characters or more."""

    code: Annotated[str, Field(max_length=200), AfterValidator(_plain_code)]
    """The code, in any case, with or without its dashes, or the link that the table page makes of it."""
    label: OptionalName = None
    """What the history calls the new member. By default, the name of its role."""
    key: Key | None = None
    """An account's own name for this membership, such as a channel's id. No other of its memberships may have it."""


@dataclass(frozen=True, slots=True)
class InvitationAcceptPayload(Payload):
    """The answer of `invitationAccept`."""

    campaign_id: str
    """The campaign, which an account names in `Tirada-Campaign`."""
    member_id: str
    """The member that the caller is there."""
    token: str | None
    """That member's bearer token. Null for an account, whose own token serves."""


@mutation(PERSON, Route("POST /v1/invitations/accept", {"code": "CODE", "label": "Bea"}))
async def invitation_accept(caller: Caller, input: InvitationAcceptInput) -> InvitationAcceptPayload:
    """Join a campaign. An account joins once, however often it asks. Any other caller gets a new member's token."""
    key = input.idempotency_key
    if not (caller.has_account or key is None or len(key) >= SHORTEST_SHARED_KEY):
        raise invalid(
            "idempotencyKey",
            f"El código es de varios, así que la clave necesita {SHORTEST_SHARED_KEY} caracteres al azar: un UUID.",
            f"Others have the same code, so the key needs {SHORTEST_SHARED_KEY} random characters, as a UUID has.",
        )
    if not _CODE.fullmatch(input.code):
        raise _wrong_code()
    await ready_to_join(caller, input.key)
    campaign_id, id = b32decode(input.code).hex()[:24], hashed(input.code)
    issue = None if caller.has_account else TokenIssue(caller, key, shared=input.code)
    link_id = "" if issue else caller.at(campaign_id).credential().holder_id

    def decide(reads: ReadSet) -> Commit:
        campaign, invitation = reads.get(CampaignRecord, campaign_id), reads.get(InvitationRecord, id)
        usable = invitation if invitation and not invitation.expired else None
        if link_id and (known := linked_member(link_id, reads)) and (usable or known.invitation_id == id):
            return _joined_already(known, input.key)
        if not (campaign and usable):
            raise _wrong_code()
        label = input.label or ROLE_LABELS[usable.role][caller.language]
        appointed_by = usable.issuers if usable.role is Role.GM else ()
        member = MemberRecord(new_id(), usable.role, label, appointed_by=appointed_by, invitation_id=id)
        # Whoever issued the code has seen no token of this member's, so only the right to act for others is theirs.
        issuers = usable.issuers if usable.delegate else ()
        if issue:
            commit = issue.commit(campaign_id, member, delegate=usable.delegate, issuers=issuers)
        else:
            _require_not_barred(reads.get(AccountLink, link_id), usable)
            commit = Commit([member], outcome=f"{member.id} ")
            with_account(
                commit, caller, reads, campaign_id, key=input.key, delegate=usable.delegate, issuers=issuers
            )
        commit.records.append(campaign)  # For its new stamp: see `all_of`.
        commit.quotas.append(room_for_a_member(campaign_id))
        if usable.uses_left == 1:
            commit.deletions.append(usable)
        elif usable.uses_left:
            commit.records.append(replace(usable, uses_left=usable.uses_left - 1))
        return commit

    name = f"invited:{issue.name}" if issue else f"{link_id}:{key}"
    receipt = receipt_for(name, "invitationAccept", input) if key else None
    names = [CampaignRecord.named(campaign_id), InvitationRecord.named(id)]
    committed = await caller.store.transact(campaign_id, names, decide, receipt)
    require_same_request(committed, receipt)
    if issue:
        issued = await issue.issued(campaign_id, committed)
        return InvitationAcceptPayload(campaign_id, holder_of(issued.id), issued.token)
    member_id = committed.outcome.strip()
    if committed.replayed:
        now = await caller.store.read(campaign_id, lambda reads: linked_member(link_id, reads))
        if now is None or now.id != member_id:
            raise gone_since()
    return InvitationAcceptPayload(campaign_id, member_id, None)


def _joined_already(member: MemberRecord, key: str | None) -> Commit:
    if member.account and key not in (None, member.account.key):
        raise invalid(
            "key",
            "La cuenta ya está en esa campaña, con otra key. Para cambiarla, sal y vuelve a entrar.",
            "The account is already in that campaign, under another key. To change it, leave and join again.",
        )
    return Commit(outcome=f"{member.id} ")


def _require_not_barred(link: AccountLink | None, invitation: InvitationRecord) -> None:
    if link and link.barred_at and invitation.created_at <= link.barred_at:
        raise forbidden(
            "El DJ te quitó de esa campaña. Para volver necesitas una invitación posterior.",
            "The GM removed you from that campaign. To return, you need a newer invitation.",
        )


def _wrong_code() -> Refusal:
    """The same whatever is wrong with it, and whether or not there is such a campaign."""
    return refused(
        ErrorCode.NOT_FOUND,
        "El código no es válido: está mal copiado, ha caducado, se ha agotado o se ha revocado. Pide otro al DJ.",
        "The code is not valid: it is miscopied, expired, used up or revoked. Ask the GM for another.",
        "code",
    )
