"""What ends with a GM's access. Every commit of a member passes through here, so no action has to remember it.

Tokens, invitations, webhooks and the role of GM each keep their issuers: see `Seat.issuers`. Whatever else a GM
can hand out keeps them too, and ends in `_end_access`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from tirada_rules.refusals import ErrorCode, refused
from tirada_service.engine.access.seats import Seat
from tirada_service.model.records import (
    INVITATIONS,
    MEMBERS,
    MOST_MEMBERS,
    WEBHOOKS,
    AccountLink,
    AccountRecord,
    ExternalIdRecord,
    InvitationRecord,
    MemberRecord,
    Record,
    Role,
    WebhookRecord,
)
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.listing import list_ids
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.campaigns.store import Store
from tirada_service.store.webhooks.deliveries import WebhookKey, turning_off

R = TypeVar("R", bound=Record)

_ACCESS = MemberRecord, InvitationRecord, WebhookRecord


def follow_access(commit: Commit, seat: Seat, reads: ReadSet, store: Store) -> None:
    """Note who issued the access that a commit gives, and add to it all that ends with the access that it takes."""
    for record in [each for each in commit.records if isinstance(each, _ACCESS)]:
        stored = reads.stored.get(record.record_name)
        before = stored and stored.record
        if not before and all(each.record_name != seat.campaign.record_name for each in commit.records):
            commit.put(seat.campaign)  # For its new stamp: see `all_of`.
        if not isinstance(record, MemberRecord):
            continue
        before = before if isinstance(before, MemberRecord) else MemberRecord(record.id, Role.OBSERVER, "")
        commit.put(member := _with_issuers(record, before, seat.issuers))
        if before.external_id is not None and before.external_id != member.external_id:
            _forget(before.external_id, member, commit, reads)
        removed = member.removed and not before.removed
        commit.urgent |= removed or member.role.rank < before.role.rank
        # This counts whatever the role, and after leaving, or a GM could go first and keep what it had issued.
        expelled = member.removed and member.id != seat.member_id
        if removed or expelled or (before.role is Role.GM and member.role is not Role.GM):
            _require_not_at_home(before, reads)
            _end_access(member, commit, seat, reads, store)
        if expelled:
            _keep_out(before, commit, reads)


def _forget(external_id: str, member: MemberRecord, commit: Commit, reads: ReadSet) -> None:
    """Its hash would still tell who the member was, and no later erasure could find it."""
    link = reads.get(ExternalIdRecord, ExternalIdRecord.id_for(external_id))
    if link and link.member_id == member.id:
        commit.deletions.append(link)


def _require_not_at_home(member: MemberRecord, reads: ReadSet) -> None:
    account = member.account and member.account.home and reads.get(AccountRecord, member.account.account_id)
    if account and not account.deleted:
        raise refused(
            ErrorCode.INVALID_INPUT,
            "Esta campaña es la casa de su cuenta, y ahí es DJ mientras la cuenta exista.",
            "This campaign is its account's home, where it is a GM for as long as the account lasts.",
        )


def _keep_out(member: MemberRecord, commit: Commit, reads: ReadSet) -> None:
    """One whom a GM removes or erases does not come back by the way that it came, nor by another that was open."""
    invitation = reads.get(InvitationRecord, member.invitation_id) if member.invitation_id else None
    if invitation and invitation not in commit.deletions:
        commit.records = [each for each in commit.records if each.record_name != invitation.record_name]
        commit.deletions.append(invitation)
    if tie := member.account:
        link = reads.get(AccountLink, AccountLink.id_for(tie.campaign_id, tie.account_id))
        commit.records += [replace(link, barred_at=datetime.now(UTC))] if link else []


def _with_issuers(member: MemberRecord, before: MemberRecord, issuers: tuple[str, ...]) -> MemberRecord:
    tokens = tuple(
        each if each in before.tokens else replace(each, issuers=issuers) for each in member.tokens
    )
    promoted = member.role is Role.GM and before.role is not Role.GM
    appointed_by = issuers if promoted else member.appointed_by
    return replace(member, tokens=tokens, appointed_by=appointed_by, revision=before.revision + 1)


@dataclass(frozen=True, slots=True)
class _Departure:
    seat: Seat
    gone: set[str]
    """The member who goes, and the GMs who go with it."""

    @property
    def is_willing(self) -> bool:
        """One who steps down hands the campaign over, so what it issued to others stays."""
        return self.seat.member_id in self.gone

    def ends(self, issuers: tuple[str, ...], holder: str = "") -> bool:
        """The caller may itself have come in through those who go. What it has issued since then is spared."""
        blamed = [id for id in issuers if id in self.gone and id != holder]
        if self.is_willing or not blamed:
            return False
        by_the_caller = self.seat.member_id in issuers[issuers.index(blamed[-1]) :]
        return not (by_the_caller and set(blamed) <= set(self.seat.issuers))

    def spared(self, issuers: tuple[str, ...]) -> tuple[str, ...]:
        """So that removing one who was only demoted does not end it after all."""
        return issuers if self.is_willing else tuple(id for id in issuers if id not in self.gone)

    def left_of(self, member: MemberRecord, *, was_gm: bool) -> MemberRecord:
        tokens = []
        for token in member.tokens:
            if token.delegate and member.id in self.gone:
                continue
            if not (was_gm or token.delegate or token.expires_at):
                tokens.append(token)
            elif token.id == self.seat.token_id or not self.ends(token.issuers, member.id):
                tokens.append(replace(token, issuers=self.spared(token.issuers)))
        member = replace(member, tokens=tuple(tokens), appointed_by=self.spared(member.appointed_by))
        if (tie := member.account) and tie.delegate:
            delegate = member.id not in self.gone and not self.ends(tie.issuers, member.id)
            member = replace(
                member, account=replace(tie, delegate=delegate, issuers=self.spared(tie.issuers))
            )
        if member.id in self.gone and was_gm:
            role = Role.PLAYER if member.role is Role.GM else member.role
            return replace(member, role=role, appointed_by=(), demotions=member.demotions + 1)
        return member


def _end_access(leaver: MemberRecord, commit: Commit, seat: Seat, reads: ReadSet, store: Store) -> None:
    members = list(all_of(MemberRecord, MEMBERS, seat, reads, store))
    departure = _Departure(seat, {leaver.id})
    gms = [each for each in members if each.role is Role.GM and each.id != seat.member_id]
    while more := {each.id for each in gms if departure.ends(each.appointed_by)} - departure.gone:
        departure.gone.update(more)

    for member in members:
        left = departure.left_of(leaver if member.id == leaver.id else member, was_gm=member.role is Role.GM)
        if left != member:
            commit.put(replace(left, revision=member.revision + 1))
            commit.urgent = True
    for invitation in all_of(InvitationRecord, INVITATIONS, seat, reads, store):
        if departure.ends(invitation.issuers) or invitation.issuers[-1:] == (leaver.id,):
            commit.deletions.append(invitation)
        elif (issuers := departure.spared(invitation.issuers)) != invitation.issuers:
            commit.put(replace(invitation, issuers=issuers))
    for webhook in all_of(WebhookRecord, WEBHOOKS, seat, reads, store):
        if departure.ends(webhook.issuers) or webhook.issuers[-1:] == (leaver.id,):
            commit.commands += turning_off(WebhookKey(seat.campaign.id, webhook.id))
            commit.put(replace(webhook, issuers=()))
        elif (issuers := departure.spared(webhook.issuers)) != webhook.issuers:
            commit.put(replace(webhook, issuers=issuers))


def all_of(kind: type[R], index: str, seat: Seat, reads: ReadSet, store: Store) -> Iterator[R]:
    """No commit checks an index. So whatever adds to these stamps the campaign, and they are then listed again."""
    listing = partial(list_ids, store, seat.campaign.id, index, MOST_MEMBERS + 1)
    ids = reads.looked_up(f"{index} {reads.stored[seat.campaign.record_name].stamp}", listing).ids
    reads.need(map(kind.named, ids))
    return (record for id in ids if (record := reads.get(kind, id)))
