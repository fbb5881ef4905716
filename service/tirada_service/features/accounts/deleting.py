"""Deleting an account. One commit shuts it, and each step after that can be made again by any process."""

from contextlib import suppress
from dataclasses import dataclass

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ACCOUNT, Payload, Route, mutation
from tirada_service.engine.errors.refusals import gone_since
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.engine.fields import Id
from tirada_service.engine.inputs import EventInput, Input
from tirada_service.engine.operator import as_operator
from tirada_service.engine.reports import Report
from tirada_service.engine.service import Service
from tirada_service.engine.table import AnyTable
from tirada_service.features.accounts.leaving import left
from tirada_service.features.erasure.actions import erase_member
from tirada_service.features.members.actions import others_at
from tirada_service.model.records import AccountRecord
from tirada_service.model.records.account import DELETED_ACCOUNTS, key_index, memberships_index
from tirada_service.store import keys
from tirada_service.store.accounts.directory import accounts_in, members_of
from tirada_service.store.archives.claims import Claimed, delete_campaign
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.reads import ReadSet


class AccountDeleteInput(Input):
    """An account to delete."""

    account_id: Id
    """Its own, as a confirmation; or, with the admin key, any."""


@dataclass(frozen=True, slots=True)
class AccountDeletePayload(Payload):
    """The answer of `accountDelete`."""

    account_id: str
    """The account that no longer exists."""


@mutation(ACCOUNT, Route("DELETE /v1/accounts/{accountId}"))
async def account_delete(caller: Caller, input: AccountDeleteInput) -> AccountDeletePayload:
    """Delete an account for good. It erases its member everywhere, and deletes the campaigns where nobody else is.

    The admin key may delete any. A retry finds the account's token gone, and the deletion goes on by itself.
    """
    if not caller.is_admin and (await caller.account()).id != input.account_id:
        raise forbidden("Ese no es el id de tu cuenta.", "That is not your account's id.")
    await delete_account(caller.service, input.account_id)
    return AccountDeletePayload(input.account_id)


async def delete_account(service: Service, id: str) -> list[str]:
    """Gives the campaigns that it was in."""
    shut: AccountRecord

    def decide(reads: ReadSet) -> Commit:
        nonlocal shut
        if (account := reads.get(AccountRecord, id)) is None:
            es, en = f"No hay ninguna cuenta con el id «{id}».", f'There is no account with the id "{id}".'
            raise refused(ErrorCode.NOT_FOUND, es, en, "accountId")
        shut = AccountRecord(id, account.home_id, deleted=True, revision=account.revision + 1)
        return Commit([shut], urgent=True)

    await service.store.transact(keys.SHARED, [AccountRecord.named(id)], decide)
    return await _finish(service, shut)


async def finish_deletions(service: Service) -> None:
    """Take up those whose process died, or that found a campaign busy."""
    async for account in accounts_in(service.store, DELETED_ACCOUNTS):
        await _finish(service, account)


async def _finish(service: Service, account: AccountRecord) -> list[str]:
    store, places = service.store, await members_of(service.store, account.id)
    campaign_ids = [each.campaign_id for each in places]
    with suppress(Claimed):
        # Its home goes last, since a backup has the account only along with that.
        for place in sorted(places, key=lambda each: each.campaign_id == account.home_id):
            await _take_out(service, account, place.campaign_id, place.member_id)
            await work.pace()
        indexes = [memberships_index(account.id, former=former) for former in (False, True)]
        indexes += [key_index(account.id, each.key_hash) for each in places if each.key_hash]

        def decide(reads: ReadSet) -> Commit:
            if reads.get(AccountRecord, account.id) != account:
                return Commit(urgent=True)
            unlisting = ("DEL", *(keys.index(keys.SHARED, each) for each in indexes))
            return Commit(deletions=[account], commands=[unlisting], urgent=True)

        await store.transact(keys.SHARED, [account.record_name], decide)
    return campaign_ids


async def _take_out(service: Service, account: AccountRecord, campaign_id: str, member_id: str) -> None:
    alone = False

    def member_leave(table: AnyTable, _: EventInput) -> Report:
        """One who is alone only leaves, which ends its invitations. It stays listed until its campaign has gone."""
        nonlocal alone
        if table.seat.member.account is None:
            raise gone_since()
        alone = not others_at(table)
        return left(table) if alone else erase_member(table, table.seat.member, banned=False)

    try:
        await as_operator(Caller(service), campaign_id, member_leave, EventInput(), member_id)
    except Refusal as refusal:
        if refusal.code is not ErrorCode.NOT_FOUND:  # The campaign has gone, or the member is erased already.
            raise
        return
    if alone:
        await delete_campaign(service.store, campaign_id)
    else:
        await service.eraser.follow_up(campaign_id)
