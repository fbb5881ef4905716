"""Each webhook's cursor and its last error, and the schedule from which senders take webhooks.

tirada:webhooks:schedule      zset  CAMPAIGN:WEBHOOK of each that has work, by the millisecond at which it is due
tirada:c:ID:webhook:WEBHOOK   hash  its cursor, its last delivery and error, and the sender that has it
tirada:c:ID:webhooks:idle     set   those with nothing to send, which the next commit of an event makes due
tirada:webhooks:held:HOST     string  exists while that host has asked the whole server to wait

None of it is backed up, so a restored webhook is off: two servers never post to one address by accident.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tirada_service.model.events import moment_at
from tirada_service.store import keys
from tirada_service.store.campaigns.commits import RedisCommand
from tirada_service.store.campaigns.store import Store
from tirada_service.store.redis.scripts import Script

LEASE_SECONDS = 4
"""A webhook whose sender has been silent for this long goes to another."""
PATIENCE_SECONDS = 24 * 3600
"""One that has failed for this long is turned off."""

# A full server must let these go on, or it would have one event sent again and again.
_TAKE, _REPORT = Script("webhooks/take", when_full=True), Script("webhooks/report", when_full=True)
_HOLD = Script("webhooks/hold", when_full=True)
_HELD = f"{keys.ROOT}webhooks:held:"


class WebhookKey(NamedTuple):
    campaign_id: str
    webhook_id: str

    @property
    def name(self) -> str:
        return ":".join(self)

    @property
    def state(self) -> str:
        return f"{keys.prefix(self.campaign_id)}webhook:{self.webhook_id}"


@dataclass(frozen=True, slots=True)
class DeliveryState:
    active: bool
    delivered_at: datetime | None = None
    error: str | None = None
    error_at: datetime | None = None
    failing_since: datetime | None = None


def turning_on(key: WebhookKey, cursor: str) -> list[RedisCommand]:
    """It carries on from where it stopped. One that has no cursor starts after this one."""
    return [
        ("HSETNX", key.state, "cursor", cursor),
        ("HSET", key.state, "active", 1),
        ("HDEL", key.state, "failures", "failing_since"),
        ("ZADD", keys.WEBHOOKS_DUE, 0, key.name),  # A restore can leave it scheduled for later.
    ]


def turning_off(key: WebhookKey) -> list[RedisCommand]:
    return [("HDEL", key.state, "active", "sender"), ("ZREM", keys.WEBHOOKS_DUE, key.name)]


def forgetting(key: WebhookKey) -> list[RedisCommand]:
    return [*turning_off(key), ("UNLINK", key.state)]


async def states_of(store: Store, webhooks: Sequence[WebhookKey]) -> list[DeliveryState]:
    reading = store.redis.pipeline(transaction=False)
    for key in webhooks:
        reading.hmget(key.state, ["active", "delivered", "error", "error_at", "failing_since"])
    return [
        DeliveryState(bool(active), _moment(at), error and error.decode(), _moment(error_at), _moment(since))
        for active, at, error, error_at, since in await reading.execute()
    ]


async def hold(store: Store, host: str, seconds: float) -> None:
    await store.connection.call(_HOLD, key=_HELD + host, milliseconds=_milliseconds(seconds))


async def seconds_held(store: Store, host: str) -> float:
    return max(0, await store.redis.pttl(_HELD + host)) / 1000


async def take(store: Store, sender: str, held: Collection[WebhookKey], room: int) -> dict[WebhookKey, str]:
    """Renew the sender's leases, and lease it up to `room` more that are due. Gives the cursor of each of those."""
    taken = await store.connection.call(
        _TAKE,
        due=keys.WEBHOOKS_DUE,
        state=WebhookKey("%s", "%s").state,
        sender=sender,
        held=[key.name for key in held],
        room=room,
        lease_milliseconds=LEASE_SECONDS * 1000,
    )
    return {WebhookKey(*name.decode().split(":")): cursor.decode() for name, cursor in taken}


@dataclass(frozen=True, slots=True)
class Lease:
    """One sender's hold on one webhook. Once another has it, what this one reports is ignored."""

    store: Store
    key: WebhookKey
    sender: str

    async def advance(self, cursor: str, *, delivered: bool, error: str | None = None) -> bool:
        """All up to the cursor is done with. Says whether the webhook is still this sender's."""
        return await self._report("advance", cursor=cursor, delivered=delivered, error=error)

    async def retry_later(self, error: str | None, at_least_seconds: float) -> None:
        """After a second, and twice as long after each failure in a row, up to ten minutes."""
        wait = _milliseconds(at_least_seconds)
        await self._report("retry", error=error, at_least=wait, patience=PATIENCE_SECONDS * 1000)

    async def pause(self, seconds: float, error: str | None = None) -> None:
        """Nothing is sent for that long, whatever happens meanwhile."""
        await self._report("pause", error=error, at_least=_milliseconds(seconds))

    async def turn_off(self, error: str | None) -> None:
        await self._report("retry", error=error, at_least=0, patience=0)

    async def release(self) -> None:
        await self._report("release")

    async def _report(self, outcome: str, **fields: object) -> bool:
        reply = await self.store.connection.call(
            _REPORT,
            outcome=outcome,
            due=keys.WEBHOOKS_DUE,
            prefix=keys.prefix(self.key.campaign_id),
            name=self.key.name,
            state=self.key.state,
            sender=self.sender,
            **fields,
        )
        return bool(reply)


def _milliseconds(seconds: float) -> int:
    return math.ceil(1000 * min(seconds, PATIENCE_SECONDS))


def _moment(milliseconds: bytes | None) -> datetime | None:
    return moment_at(int(milliseconds) * 1000) if milliseconds else None
