"""A campaign that is put together in a temporary file, and then appears in Redis whole or not at all."""

import secrets
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from msgpack import Unpacker  # type: ignore[attr-defined]
from redis.exceptions import RedisError

from tirada_service.model.erasing import Erased
from tirada_service.model.events import START, EventRecord
from tirada_service.model.records import AccountRecord, CampaignRecord, Erasure, Record
from tirada_service.store import keys
from tirada_service.store.accounts.directory import find_account
from tirada_service.store.archives.access import (
    ACCESS_TYPES,
    access_now,
    erasures_in,
    home_owners,
    still_standing,
)
from tirada_service.store.archives.claims import Claim, Write, claim, sweep
from tirada_service.store.archives.key_lists import KeyList
from tirada_service.store.campaigns import foundings
from tirada_service.store.campaigns.commits import charging_for, reindexing, starting_erasure
from tirada_service.store.campaigns.entries import NewEntry, charge_for
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import encode
from tirada_service.store.redis.outages import Unavailable
from tirada_service.store.redis.scripts import packed

_BATCH_BYTES = 64 * 1024


class StagedCampaign:
    """The writes that commits would have made, in batches that each hold Redis for a moment."""

    def __init__(
        self, campaign_id: str, file: IO[bytes], replaced: KeyList | None, erasures: Collection[Erasure]
    ) -> None:
        """`erasures` are those of the campaign that it replaces, and are made again."""
        self.campaign_id, self._replaced = campaign_id, replaced
        self._erasures, self._erased = erasures, Erased.of(erasures)
        # A replacement is written beside the campaign, which is untouched until all of it is there.
        self._keys_id = f"{campaign_id}-{secrets.token_hex(4)}" if replaced else campaign_id
        self.last_event_id = START
        self.size = 0
        """The bytes of its records and events."""
        self._prefix = keys.prefix(self._keys_id)
        self._stamp = secrets.token_hex(8)  # New, so that no process trusts what it has cached.
        self._file = file
        self._last: list[Write] = []
        self._keys: set[str] = set()
        self._access: list[Record] = []
        """Those records of a replacement that let someone in. They wait until the last moment."""
        self._account: AccountRecord | None = None
        """The one whose home it is."""

    def add_record(self, record: Record, *, unless_there: bool = False) -> None:
        if (left := self._erased.record(record)) is None:
            return
        record = left
        if isinstance(record, AccountRecord):
            self._account = record
        elif self._replaced and isinstance(record, ACCESS_TYPES):
            self._access.append(record)
        elif isinstance(record, CampaignRecord):  # No token works without it, so it is written last.
            self._last += self._writing(record)
        else:
            self._add(self._writing(record, unless_there=unless_there))

    def add_event(self, id: str, event: EventRecord, stored: bytes | None = None) -> None:
        """Oldest first. `stored` is how it was stored before, which saves encoding it."""
        entry, history = NewEntry.of(event, stored), keys.history(self._keys_id)
        self.size += charge_for(entry.body)
        self._file.write(packed(("event", self._prefix, id, *entry)))
        if self._replaced:
            self._keys.update((history, f"{history}:lookups"))
            self._keys.update(f"{history}:{index}" for index in entry.indexes if index[0] != "#")
        self.last_event_id = id

    def add_receipt(self, name: str, receipt: str, expires_at: int) -> None:
        """`expires_at` is in milliseconds since 1970. A receipt that has expired is dropped by Redis."""
        self._add([("SET", f"{self._prefix}receipt:{name}", receipt, "PXAT", str(expires_at))])
        if name.startswith(foundings.RECEIPT_START):
            self._last.append(foundings.marking_made(name, self.campaign_id, "PXAT", str(expires_at)))
        self._add([charging_for(self._prefix, name, receipt, expires_at)])

    async def publish(self, store: Store) -> None:
        assert self._last, "a campaign has its own record"
        if self.last_event_id != START:
            self._add([("HSET", keys.stamps(self._keys_id), "history", self.last_event_id)])
        await sweep(store)
        held, leftovers = await claim(store, self._keys_id)
        try:
            if leftovers:
                await held.empty()
            for batch in self._batches():
                await held.write(batch)
            if self._replaced:
                await self._swap(store, held, self._replaced)
            else:
                await held.settle(self._last + await self._writing_account(store))
        except BaseException:
            with suppress(RedisError, Unavailable):  # Then it is left for the next sweep.
                await held.discard()
            raise

    async def _swap(self, store: Store, held: Claim, old: KeyList) -> None:
        now = await access_now(store, self.campaign_id)
        if set(erasures_in(now)) != set(self._erasures):
            raise Unavailable(f"Campaign {self.campaign_id} erased something at that moment. Try again")
        standing = list(still_standing(self._access, now))
        access = [command for each in standing for command in self._writing(each)]
        access += await self._writing_account(store) if home_owners(standing) else []
        for each in self._erasures:
            access += [] if each in self._access else starting_erasure(self.campaign_id, self._keys_id, each)
        await held.write(access + self._last)
        self._keys.update(command[1] for command in access + self._last)
        read = {name: each.stamp for name, each in now.stored.items()}
        await held.swap_for(
            self.campaign_id, read, old, [key for key in self._keys if key.startswith(self._prefix)]
        )

    async def _writing_account(self, store: Store) -> list[Write]:
        """One that is here stays as it is, unless the backup's is later, as on a spare server."""
        if self._account is None:
            return []
        current = await find_account(store, self._account.id)
        if current and current.revision >= self._account.revision:
            return []
        return self._writing(self._account, over=current)

    def _writing(
        self, record: Record, *, unless_there: bool = False, over: Record | None = None
    ) -> list[Write]:
        name, body = record.record_name, encode(record)
        owner = keys.SHARED if isinstance(record, AccountRecord) else self._keys_id
        self.size += len(body)
        return [
            ("HSETNX" if unless_there else "HSET", keys.records(owner), name, body),
            ("HSET", keys.stamps(owner), name, self._stamp),
            *(tuple(map(str, command)) for command in reindexing(owner, over, record)),
        ]

    def _add(self, commands: list[Write]) -> None:
        if self._replaced:
            self._keys.update(command[1] for command in commands)
        self._file.writelines(map(packed, commands))

    def _batches(self) -> Iterator[list[Write]]:
        self._file.seek(0)
        writes, batch, sent = Unpacker(self._file, raw=True), [], 0
        for write in writes:
            batch.append(write)
            if writes.tell() - sent >= _BATCH_BYTES:
                yield batch
                batch, sent = [], writes.tell()
        yield batch


@contextmanager
def staging(
    campaign_id: str, replaced: KeyList | None = None, erasures: Collection[Erasure] = ()
) -> Iterator[StagedCampaign]:
    with tempfile.TemporaryFile() as file:
        yield StagedCampaign(campaign_id, file, replaced, erasures)
