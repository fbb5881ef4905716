"""Making members: the room for one more, an account's, and the person that a delegate names for the first time."""

from dataclasses import replace

from tirada_rules.refusals import ErrorCode, refused
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.delegation import is_newcomer
from tirada_service.engine.access.tokens import AccountCredential
from tirada_service.engine.errors.refusals import invalid
from tirada_service.model.ids import hashed, new_id
from tirada_service.model.records import (
    MEMBERS,
    MOST_MEMBERS,
    AccountLink,
    AccountTie,
    ExternalIdRecord,
    MemberRecord,
)
from tirada_service.model.records.account import key_index, memberships_index
from tirada_service.store import keys
from tirada_service.store.accounts.directory import prune_memberships
from tirada_service.store.campaigns.commits import Commit, Quota
from tirada_service.store.campaigns.reads import ReadSet


def room_for_a_member(campaign_id: str) -> Quota:
    full = refused(
        ErrorCode.LIMIT_EXCEEDED,
        f"El límite es de {MOST_MEMBERS} miembros por campaña. Quita alguno.",
        f"The limit is {MOST_MEMBERS} members to a campaign. Remove one.",
    )
    return Quota((keys.index(campaign_id, MEMBERS),), 1, MOST_MEMBERS, lambda _: full)


async def ready_to_join(caller: Caller, key: str | None) -> None:
    """Comes before `with_account`, so that no deleted campaign takes up the account's room or its keys."""
    if isinstance(credential := caller.token and caller.credential(), AccountCredential):
        await prune_memberships(caller.store, credential.account_id)
    elif key is not None:
        raise invalid("key", "Solo una cuenta da una key.", "Only an account gives a key.")


def with_account(
    commit: Commit,
    caller: Caller,
    reads: ReadSet,
    campaign_id: str,
    *,
    key: str | None,
    delegate: bool,
    issuers: tuple[str, ...] = (),
) -> None:
    """Make the new member that a commit starts with the caller's account's."""
    (account, _), member = caller.account_in(reads), commit.records[0]
    assert isinstance(member, MemberRecord)
    tie = AccountTie(account.id, campaign_id, key=key, delegate=delegate, issuers=issuers)
    commit.put(replace(member, account=tie))
    link = AccountLink(AccountLink.id_for(campaign_id, account.id), member.id)
    commit.put(replace(reads.get(AccountLink, link.id) or link, member_id=member.id))
    limit = caller.settings.max_account_campaigns
    too_many = refused(
        ErrorCode.LIMIT_EXCEEDED,
        f"El límite es de {limit} campañas por cuenta (TIRADA_MAX_ACCOUNT_CAMPAIGNS). Sal de alguna.",
        f"The limit is {limit} campaigns to an account (TIRADA_MAX_ACCOUNT_CAMPAIGNS). Leave one.",
    )
    listed = keys.index(keys.SHARED, memberships_index(account.id))
    commit.quotas.append(Quota((listed,), 1, limit, lambda _: too_many))
    if key is not None:
        taken = invalid(
            "key",
            "La cuenta ya tiene una campaña con esa key.",
            "The account already has a campaign with that key.",
        )
        holders = keys.index(keys.SHARED, key_index(account.id, hashed(key)))
        commit.quotas.append(Quota((holders,), 1, 1, lambda _: taken))


async def join(caller: Caller, label: str | None) -> None:
    """Store the person that the caller acts for, if it is new. Of calls that race, one does."""
    if not is_newcomer((await caller.seat()).member):
        return
    credential = caller.credential()

    def decide(reads: ReadSet) -> Commit:
        newcomer = caller.seat_in(reads, credential).member
        if not is_newcomer(newcomer):
            return Commit()
        member = replace(
            newcomer, id=new_id(), label=label or newcomer.label[: caller.budget.limits.name_length]
        )
        return Commit(
            [member, ExternalIdRecord(newcomer.id, member.id)],
            quotas=[room_for_a_member(credential.campaign_id)],
        )

    await caller.store.transact(credential.campaign_id, credential.record_names(), decide)
    caller.start_afresh()
