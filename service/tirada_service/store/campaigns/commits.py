"""What one commit asks of Redis, as the fields of commit.lua."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any

from tirada_service.model.events import EventRecord
from tirada_service.model.records import Erasure, Record
from tirada_service.store import keys
from tirada_service.store.campaigns.cache import ABSENT, Stored
from tirada_service.store.campaigns.entries import NewEntry, charge_for
from tirada_service.store.codec import encode
from tirada_service.store.redis.connection import Argument

KEYED_RECEIPT_SECONDS = 24 * 3600
INTERNAL_RECEIPT_SECONDS = 60
_RECEIPT_OVERHEAD = 100
"""About what Redis spends on a key that expires, beyond its name and its value."""
_RECEIPT_MARGIN = 2**20
"""The bytes of receipts that a full campaign may still gain, by printing or by replacing tokens."""

RedisCommand = tuple[Argument, ...]


@dataclass(frozen=True, slots=True)
class Receipt:
    """What makes an operation happen once: its name, and a hash of its input."""

    name: str
    fingerprint: str = ""
    seconds: int = KEYED_RECEIPT_SECONDS


@dataclass(frozen=True, slots=True)
class Quota:
    """What `keys` hold between them, plus `adding`, may not pass `limit`.

    A set or a sorted set holds its members, and a hash the sum of its values.
    """

    keys: tuple[str, ...]
    adding: int
    limit: int
    refusal: Callable[[int], Exception]
    """Given what is held now."""


@dataclass(slots=True)
class Commit:
    """Writes that happen together or not at all."""

    records: list[Record] = field(default_factory=list)
    """Each was either read by the transaction, or has a new id."""
    deletions: list[Record] = field(default_factory=list)
    event: EventRecord | None = None
    quotas: list[Quota] = field(default_factory=list)
    commands: list[RedisCommand] = field(default_factory=list)
    """Other writes, such as adding a job to the unfinished ones. They must be unable to fail."""
    outcome: str = ""
    """What the receipt remembers for a replay. The event's id, if there is one, is added to its end.

    Words go in JSON at its start, which is what an erasure takes out."""
    urgent: bool = False
    """It takes away access or a job's characters, so it goes through even when the server or the campaign is full."""
    will_grow: bool = False
    """It starts what will add to the campaign later, so a full campaign refuses it now."""
    bodies: dict[str, bytes] = field(default_factory=dict, init=False)
    """Its records as they will be stored, by name. `growth` fills it."""
    entry: NewEntry | None = field(default=None, init=False)

    @property
    def erasures(self) -> list[Erasure]:
        return [each for each in self.records if isinstance(each, Erasure)]

    def put(self, record: Record) -> None:
        """Write this too, in place of any other version of it."""
        self.records = [*(each for each in self.records if each.record_name != record.record_name), record]
        self.bodies.pop(record.record_name, None)

    def growth(self, read: Mapping[str, Stored], room: float = inf) -> int:
        """The bytes that it adds for good. Each part is encoded once, and none after `room` is passed."""
        if self.event and not self.entry:
            self.entry = NewEntry.of(self.event)
        added = charge_for(self.entry.body) if self.entry else 0
        added -= sum(read.get(each.record_name, ABSENT).size for each in self.deletions)
        for record in self.records:
            name = record.record_name
            if name not in self.bodies:
                self.bodies[name] = encode(record)
            added += len(self.bodies[name]) - read.get(name, ABSENT).size
            if added > room:
                break
        return added

    def needs_room(self, read: Mapping[str, Stored]) -> bool:
        """Whether a full campaign refuses it: only events and new records can pile up without end."""
        return not self.urgent and (
            self.event is not None
            or self.will_grow
            or any(read.get(each.record_name, ABSENT).record is None for each in self.records)
        )


def checks(
    campaign_id: str, stamp: str, receipt: Receipt | None, read: Mapping[str, Stored]
) -> dict[str, Any]:
    """The fields that every attempt sends. A refusal sends no more."""
    receipt = receipt or Receipt(stamp, seconds=INTERNAL_RECEIPT_SECONDS)
    return {
        "prefix": keys.prefix(campaign_id),
        "campaign": campaign_id,
        "channel": keys.CHANGES,
        "stamp": stamp,
        "receipt": receipt.name,
        "fingerprint": receipt.fingerprint,
        "receipt_seconds": receipt.seconds,
        "read": {name: stored.stamp for name, stored in read.items()},
    }


def writes(campaign_id: str, commit: Commit, read: Mapping[str, Stored], quota: int) -> dict[str, Any]:
    """The field `writes`. `quota` is the campaign's, in bytes, or 0."""
    commands = list(commit.commands)
    for record in commit.records:
        commands += reindexing(campaign_id, read.get(record.record_name, ABSENT).record, record)
        if isinstance(record, Erasure):
            commands += starting_erasure(campaign_id, campaign_id, record)
    for record in commit.deletions:
        commands += reindexing(campaign_id, record, None)
    growth, entry = commit.growth(read), commit.entry
    return {
        "growth": growth,
        "most_bytes": quota or None,
        "needs_room": commit.needs_room(read),
        "urgent": commit.urgent,
        "margin": _RECEIPT_MARGIN,
        "brief_seconds": INTERNAL_RECEIPT_SECONDS,
        "receipt_overhead": _RECEIPT_OVERHEAD,
        "quotas": [{"keys": each.keys, "adding": each.adding, "limit": each.limit} for each in commit.quotas],
        "records": commit.bodies,
        "deletions": [record.record_name for record in commit.deletions],
        "event": entry and {"body": entry.body, "indexes": entry.indexes},
        "webhooks_due": keys.WEBHOOKS_DUE,
        # As text, since some servers would spell a round Lua number as 1e+08.
        "commands": [[str(word) if isinstance(word, int) else word for word in each] for each in commands],
        "outcome": commit.outcome,
    }


def starting_erasure(campaign_id: str, keys_id: str, erasure: Erasure) -> list[RedisCommand]:
    """Reads apply it from now on, until `store/erasures` has rewritten all that it concerns."""
    return [("HSET", keys.erasing(keys_id), erasure.id, encode(erasure)), ("SADD", keys.ERASING, campaign_id)]


def charging_for(prefix: str, name: str, receipt: str, expires_at: int) -> tuple[str, ...]:
    """The command that counts a restored receipt as commit.lua did. `expires_at` is in milliseconds since 1970."""
    size = _RECEIPT_OVERHEAD + len(f"{prefix}receipt:{name}{receipt}".encode())
    return ("HINCRBY", f"{prefix}expiring", str((expires_at // 3_600_000 + 1) * 3600), str(size))


def reindexing(campaign_id: str, before: Record | None, after: Record | None) -> list[RedisCommand]:
    old = before.index_entries() if before else frozenset()
    new = after.index_entries() if after else frozenset()
    return [
        *(("ZREM", keys.index(campaign_id, name), entry) for name, entry in old - new),
        *(("ZADD", keys.index(campaign_id, name), 0, entry) for name, entry in new - old),
    ]
