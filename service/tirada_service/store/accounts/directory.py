"""Reading the indexes that accounts and their members declare."""

from collections.abc import AsyncIterator
from typing import NamedTuple, cast

from tirada_service.model.records import AccountRecord
from tirada_service.model.records.account import identity_index, key_index, memberships_index
from tirada_service.store import keys
from tirada_service.store.campaigns.listing import Listing, list_ids, load_all
from tirada_service.store.campaigns.store import Store
from tirada_service.store.redis.scripts import Script

_PRUNE = Script("accounts/prune")
_PAGE = 500


async def find_account(store: Store, id: str) -> AccountRecord | None:
    return next(iter(await load_all(store, keys.SHARED, AccountRecord, [id])), None)


async def account_with(store: Store, identity: str) -> AccountRecord | None:
    id = await newest_in(store, identity_index(identity))
    return await find_account(store, id) if id else None


async def accounts_in(store: Store, index: str) -> AsyncIterator[AccountRecord]:
    """Oldest first."""
    key, after = keys.index(keys.SHARED, index), "-"
    while found := await store.redis.zrangebylex(key, after, "+", 0, _PAGE):
        ids = [each.decode() for each in cast("list[bytes]", found)]
        after = f"({ids[-1]}"
        for account in await load_all(store, keys.SHARED, AccountRecord, ids):
            yield account


async def newest_in(store: Store, index: str) -> str | None:
    """Of an identity or a key. It has one entry, unless a restore has brought back an earlier holder."""
    return max((await list_ids(store, keys.SHARED, index, _PAGE)).ids, default=None)


async def prune_memberships(store: Store, account_id: str) -> None:
    """Deleting a campaign is one step that reads no member, so its accounts go on listing it until this is called."""
    await store.connection.call(
        _PRUNE,
        index=keys.index(keys.SHARED, memberships_index(account_id)),
        key_indexes=keys.index(keys.SHARED, key_index(account_id, "")),
        campaigns=keys.ANY_CAMPAIGN,
        claims=keys.claim(""),
    )


async def list_memberships(store: Store, account_id: str, count: int, after: str | None = None) -> Listing:
    """The ids of its campaigns."""
    await prune_memberships(store, account_id)
    return await list_ids(store, keys.SHARED, memberships_index(account_id), count, after)


class ListedMember(NamedTuple):
    campaign_id: str
    member_id: str
    key_hash: str


async def members_of(store: Store, account_id: str) -> list[ListedMember]:
    """Each that it is or was, and that has not been erased."""
    reading = store.redis.pipeline(transaction=False)  # A full server refuses a transaction.
    for former in (False, True):  # In this order, one that leaves meanwhile is not missed.
        reading.zrange(keys.index(keys.SHARED, memberships_index(account_id, former=former)), 0, -1)
    return [
        ListedMember(*entry.decode().split("\t")) for listed in await reading.execute() for entry in listed
    ]
