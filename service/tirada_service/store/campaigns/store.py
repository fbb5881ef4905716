"""Reading a campaign's records, and changing them in transactions."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from tirada_service import work
from tirada_service.model.events import EVENT_CURSOR, StoredEvent
from tirada_service.model.records import CampaignRecord, OriginRecord, Record, record_type
from tirada_service.settings import Settings
from tirada_service.store import keys
from tirada_service.store.campaigns import commits, old_dice
from tirada_service.store.campaigns.cache import ABSENT, RecordCache, Stored
from tirada_service.store.campaigns.commits import Commit, Receipt
from tirada_service.store.campaigns.pages import EventFilter, EventJson, read_page
from tirada_service.store.campaigns.quota import campaign_full
from tirada_service.store.campaigns.reads import NotLoaded, ReadSet
from tirada_service.store.codec import decode, is_old
from tirada_service.store.metrics import CLASHES, Metrics
from tirada_service.store.redis.clients import client
from tirada_service.store.redis.connection import OrderedConnection
from tirada_service.store.redis.notifier import Notifier
from tirada_service.store.redis.outages import Unavailable
from tirada_service.store.redis.replicas import Replicas
from tirada_service.store.redis.scripts import Script

T = TypeVar("T")

_LOAD = Script("campaigns/load")
_UNCHANGED = Script("campaigns/unchanged")
_SIZE = Script("campaigns/size", using=["campaigns/measure"])
_COMMIT, _URGENT_COMMIT = (
    Script("campaigns/commit", using=["campaigns/measure", "campaigns/append"], when_full=urgent)
    for urgent in (False, True)
)


@dataclass(frozen=True, slots=True)
class Committed:
    outcome: str
    replayed: bool
    """Whether an earlier operation left this receipt, and so nothing was written now."""
    fingerprint: str
    campaign_bytes: int = 0
    """The size of the campaign after it, if it was written now."""


class Store:
    def __init__(self, settings: Settings) -> None:
        assert settings.redis_url, "the command line makes sure of it"
        self.url = settings.redis_url
        self.redis = client(self.url, settings.redis_timeout)
        self.replicas = Replicas(self.redis, settings.redis_replicas, settings.redis_timeout)
        self.connection = OrderedConnection(self.redis, self.replicas, settings.redis_timeout)
        self.notifier = Notifier(self.url, settings.redis_timeout)
        self.metrics = Metrics(self.redis)
        self._patience = settings.commit_timeout
        self._quota, self._home_quota = settings.max_campaign_bytes, settings.max_home_bytes
        self._cache = RecordCache()

    async def close(self) -> None:
        await self.notifier.close()
        await self.connection.close()
        await self.replicas.close()
        await self.redis.aclose()

    async def load(self, campaign_id: str, names: Iterable[str]) -> ReadSet:
        """Records as they are committed now, in one round trip."""
        held = {name: self._cache.get(campaign_id, name) or ABSENT for name in names}
        stamps = [{"name": name, "stamp": stored.stamp} for name, stored in held.items()]
        last_event_id, *reply = await self.connection.call(
            _LOAD, prefix=keys.prefix(campaign_id), records=stamps
        )
        if len(reply) > 2 * len(held):  # The member of an account's link.
            if (linked := reply.pop(-3).decode()) in held:
                del reply[-2:]
            held.setdefault(linked, self._cache.get(campaign_id, linked) or ABSENT)
        found = {}
        for (name, stored), stamp, body in zip(held.items(), reply[::2], reply[1::2], strict=True):
            found[name] = stored
            if stamp.decode() != stored.stamp:
                found[name] = _decoded(name, stamp.decode(), body) if body else ABSENT
                # What this process wrote while the answer was on its way is newer than the answer.
                if (self._cache.get(campaign_id, name) or ABSENT) is stored:
                    self._cache.put(campaign_id, name, found[name])
        return ReadSet(found, last_event_id.decode())

    async def unchanged(self, campaign_id: str, stamps: dict[str, str]) -> bool:
        """Whether the records of these names still have these stamps."""
        prefix = keys.prefix(campaign_id)
        return bool(await self.connection.call(_UNCHANGED, prefix=prefix, stamps=stamps, count=len(stamps)))

    async def load_event(self, campaign_id: str, id: str) -> StoredEvent | None:
        stored = await self._stored_event(campaign_id, id)
        return stored and stored.decoded()

    async def load_vouched(self, campaign_id: str, id: str) -> StoredEvent | None:
        """With its `vouched_source`. A file can be edited, so an event that came in one has none."""
        stored, reads = await asyncio.gather(
            self._stored_event(campaign_id, id),
            self.load(campaign_id, [CampaignRecord.named(campaign_id), OriginRecord.named(campaign_id)]),
        )
        if not stored or (campaign := reads.get(CampaignRecord, campaign_id)) is None:
            return None
        entry, origin = stored.decoded(), reads.get(OriginRecord, campaign_id)
        if origin and int(id) <= int(origin.last_imported_event_id):
            return entry
        source = entry.event.dice_source
        if is_old(stored.json) and (origin or not old_dice.came_in_a_file(entry, campaign)):
            source = await old_dice.source_of(entry, self.redis, partial(self.load_vouched, campaign_id))
        return replace(entry, vouched_source=source)

    async def _stored_event(self, campaign_id: str, id: str) -> EventJson | None:
        if not EVENT_CURSOR.fullmatch(id):
            return None
        page, _ = await read_page(self.connection.call, campaign_id, EventFilter.only(id), 1)
        return page[0] if page else None

    async def size(self, campaign_id: str) -> int:
        """The bytes that a campaign's records, history and receipts take."""
        return int(await self.connection.call(_SIZE, prefix=keys.prefix(campaign_id)))

    def quota_of(self, campaign: Record | None) -> int:
        """The bytes that it may take, or 0 for any amount."""
        if isinstance(campaign, CampaignRecord) and campaign.restricted:
            return min(filter(None, (self._quota, self._home_quota)), default=0)
        return self._quota

    async def read(self, campaign_id: str, look: Callable[[ReadSet], T]) -> T:
        """What `look` makes of the records that it asks for, all as they were committed at one instant."""
        stored: dict[str, Stored] = {}
        events: dict[str, StoredEvent | None] = {}
        lookups: dict[str, object] = {}
        while True:
            try:
                return await work.run(look, ReadSet(stored, events=events, lookups=lookups))
            except NotLoaded as wanted:
                stored = await self._load_wanted(campaign_id, [*stored, *wanted.names], wanted, events)

    async def transact(
        self,
        campaign_id: str,
        names: Iterable[str],
        decide: Callable[[ReadSet], Commit],
        receipt: Receipt | None = None,
    ) -> Committed:
        """Commit what `decide` makes of the records that it asks for, provided that none has changed meanwhile.

        It may run more than once. `names` are those that it is sure to ask for, which are loaded together.

        `decide` is shown this process's latest versions, even those still on their way to Redis, and its
        commit queues right behind theirs. So forty purchases for one character need no lock and no retry,
        and travel together. If one of those commits fails, the stamps fail all that built on it.

        What `decide` raises is raised only once Redis has confirmed the same stamps, and found no receipt:
        a retry of the purchase that spent the last coin replays its success.
        """
        names, deadline, clashes = list(names), time.monotonic() + self._patience, 0
        loaded: dict[str, Stored] = {}
        events: dict[str, StoredEvent | None] = {}
        lookups: dict[str, object] = {}

        def at_hand(name: str) -> Stored | None:
            return self._cache.get(campaign_id, name) or loaded.get(name)

        own, events_read_at = CampaignRecord.named(campaign_id), ABSENT
        while True:
            if events and (at_hand(own) or ABSENT).stamp != events_read_at.stamp:
                events.clear()  # An erasure stamps the campaign, and nothing may copy what it took.
            reads = ReadSet({}, None, at_hand, events, lookups)
            try:
                reads.need(names)
                if committed := await self._attempt(campaign_id, reads, decide, receipt):
                    return committed
            except NotLoaded as wanted:
                events_read_at = at_hand(own) or ABSENT
                # What it had is kept too, since the cache may drop it meanwhile.
                loaded |= reads.stored | await self._load_wanted(campaign_id, wanted.names, wanted, events)
                continue
            names, clashes = list(reads.stored), clashes + 1
            loaded.clear()
            self.metrics.add(CLASHES)
            if time.monotonic() > deadline:
                raise Unavailable(f"Other processes kept changing the same records for {self._patience} s")
            # The first clash only says that the cache was stale. More say that another process is busy.
            if clashes > 1:
                await asyncio.sleep(random.uniform(0, min(0.05, 0.001 * 2 ** min(clashes - 1, 10))))

    async def _load_wanted(
        self,
        campaign_id: str,
        names: Sequence[str],
        wanted: NotLoaded,
        events: dict[str, StoredEvent | None],
    ) -> dict[str, Stored]:
        if wanted.event_id is not None:
            events[wanted.event_id] = await self.load_vouched(campaign_id, wanted.event_id)
        if wanted.look_up:
            await wanted.look_up()
        return (await self.load(campaign_id, names)).stored if names else {}

    async def _attempt(
        self,
        campaign_id: str,
        reads: ReadSet,
        decide: Callable[[ReadSet], Commit],
        receipt: Receipt | None,
    ) -> Committed | None:
        """None after a clash. Nothing is awaited between reading the cache and queueing the commit."""
        stamp, refusal, read = secrets.token_hex(8), None, reads.stored
        try:
            commit = decide(reads)
        except NotLoaded:
            raise
        except Exception as error:
            commit, refusal = Commit(), error
        fields = commits.checks(campaign_id, stamp, receipt, read)
        doubtful, quota = {}, self.quota_of(read.get(CampaignRecord.named(campaign_id), ABSENT).record)
        if refusal is None:
            fields["writes"] = commits.writes(campaign_id, commit, read, quota)
            doubtful = self._presume(campaign_id, commit, read, stamp)
        script = _URGENT_COMMIT if commit.urgent or refusal else _COMMIT  # A refusal writes nothing.
        answer, marker = self.connection.call(script, **fields), self.connection.mark()
        try:
            verdict, *details = await answer
            if verdict == b"done":
                doubtful = {}
            elif verdict == b"clash":
                doubtful |= {name: read[name].lineage for name in map(bytes.decode, details)}
                return None
        finally:
            for name, lineage in doubtful.items():
                self._cache.distrust(campaign_id, name, lineage)
        if marker:  # A replay or a refusal waits too: either may rest on a commit that no replica has yet.
            await marker.replicated()
        if verdict == b"full":
            raise commit.quotas[details[0] - 1].refusal(details[1])
        if verdict == b"over_quota":
            raise campaign_full(quota, home=quota != self._quota)
        if refusal is not None and verdict == b"done":
            raise refusal
        return Committed(details[0].decode(), verdict == b"replay", details[1].decode(), *details[2:])

    def _presume(
        self, campaign_id: str, commit: Commit, read: dict[str, Stored], stamp: str
    ) -> dict[str, object]:
        """Cache a commit's records as if it had succeeded. Gives the lineage of each."""
        lineages = {}
        for record in commit.records:
            name = record.record_name
            before, body = read.get(name, ABSENT), commit.bodies[name]
            lineages[name] = before.lineage or object()
            self._cache.put(campaign_id, name, Stored(record, stamp, len(body), lineages[name]))
        for record in commit.deletions:
            self._cache.put(campaign_id, record.record_name, ABSENT)
        return lineages


def _decoded(name: str, stamp: str, body: bytes) -> Stored:
    return Stored(decode(record_type(name), body), stamp, len(body), object())
