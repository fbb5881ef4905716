"""Filling or emptying a campaign's keys, which takes many steps, so that nobody sees it half done.

tirada:unsettled   set     ids of the campaigns whose keys are being written or removed
tirada:claim:ID    string  who is at it; expires if that process dies, and `sweep` then removes what it left
"""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tirada_service.model.records import CampaignRecord
from tirada_service.store import keys
from tirada_service.store.archives.key_lists import KeyList
from tirada_service.store.archives.scripts import run_acknowledged
from tirada_service.store.campaigns.store import Store
from tirada_service.store.jobs.state import forget_jobs
from tirada_service.store.redis.outages import Unavailable
from tirada_service.store.redis.scripts import Script

UNSETTLED = f"{keys.ROOT}unsettled"
CLAIM_SECONDS = 30

_CLAIM, _RELEASE = Script("archives/claim"), Script("archives/release")
_FILL, _EMPTY = Script("archives/fill", using=["campaigns/append"]), Script("archives/empty")
_SWAP = Script("archives/swap")

Write = tuple[Any, ...]
"""As fill.lua takes it."""


class CampaignExists(Exception):
    """A campaign with that id is in play."""


class Claimed(Unavailable):
    """Another process is restoring or deleting that campaign, or died at it moments ago."""

    def __init__(self, campaign_id: str) -> None:
        super().__init__(
            f"Campaign {campaign_id} is being restored or deleted. Try again in {CLAIM_SECONDS} seconds"
        )


@dataclass(frozen=True, slots=True)
class Claim:
    store: Store
    campaign_id: str
    owner: str

    async def write(self, writes: list[Write]) -> None:
        await self._step(_FILL, writes=writes)

    async def settle(self, last: list[Write]) -> None:
        """Make the last writes, and with them put the campaign in play."""
        id = self.campaign_id
        ending = [("SADD", keys.CAMPAIGNS, id), ("SREM", UNSETTLED, id), ("DEL", keys.claim(id))]
        await self.write(last + ending)

    async def swap_for(self, id: str, read: dict[str, str], old: KeyList, staged: list[str]) -> None:
        """Put the `staged` keys, which were written, in the place of that campaign's `old` ones. All or nothing.

        `read` has the stamps of that campaign's records on which what was written depends.
        """
        verdict = await self._step(
            _SWAP,
            id=id,
            prefix=keys.prefix(id),
            read=read,
            own_claim=keys.claim(id),
            staged_id=self.campaign_id,
            staged_prefix=keys.prefix(self.campaign_id),
            staged=staged,
            old=old.names,
            listed=old.stamps,
            pattern=_starting(keys.prefix(id)),
            campaigns=keys.CAMPAIGNS,
            unsettled=UNSETTLED,
            channel=keys.CHANGES,
        )
        if verdict == b"busy":
            raise Claimed(id)
        if verdict == b"changed":
            raise Unavailable(
                f"Campaign {id} changed its members, webhooks or settings at that moment. Try again"
            )
        await forget_jobs(self.store, id)

    async def empty(self) -> None:
        pattern = _starting(keys.prefix(self.campaign_id))
        await forget_jobs(self.store, self.campaign_id)
        cursor = b"0"
        while (cursor := await self._step(_EMPTY, pattern=pattern, cursor=cursor)) != b"0":
            pass

    async def discard(self) -> None:
        await self.empty()
        id = self.campaign_id
        await run_acknowledged(
            self.store,
            _RELEASE,
            claim=keys.claim(id),
            owner=self.owner,
            unsettled=UNSETTLED,
            erased=keys.ERASED,
            id=id,
        )

    async def _step(self, script: Script, **fields: object) -> bytes:
        reply: bytes | None = await run_acknowledged(
            self.store,
            script,
            claim=keys.claim(self.campaign_id),
            owner=self.owner,
            seconds=CLAIM_SECONDS,
            **fields,
        )
        if reply is None:
            raise Unavailable(f"The work on campaign {self.campaign_id} stalled for {CLAIM_SECONDS} s")
        return reply


def _starting(prefix: str) -> str:
    return re.sub(r"[][*?\\]", r"\\\g<0>", prefix) + "*"


async def claim(store: Store, campaign_id: str, *, evict: bool = False) -> tuple[Claim, bool]:
    """With `evict`, a campaign in play ends at this instant. Also says whether there may be keys to remove."""
    owner = secrets.token_hex(8)
    verdict, leftovers = await run_acknowledged(
        store,
        _CLAIM,
        id=campaign_id,
        prefix=keys.prefix(campaign_id),
        record=CampaignRecord.named(campaign_id),
        campaigns=keys.CAMPAIGNS,
        unsettled=UNSETTLED,
        channel=keys.CHANGES,
        claim=keys.claim(campaign_id),
        owner=owner,
        seconds=CLAIM_SECONDS,
        evict=evict,
    )
    if verdict == b"live":
        raise CampaignExists(campaign_id)
    if verdict == b"busy":
        raise Claimed(campaign_id)
    return Claim(store, campaign_id, owner), bool(leftovers)


async def delete_campaign(store: Store, campaign_id: str) -> None:
    """Its tokens and subscriptions end at once. Then its jobs and all its keys are removed."""
    held, _ = await claim(store, campaign_id, evict=True)
    await held.discard()


async def sweep(store: Store) -> None:
    """Remove what was left by imports, restores and deletions whose process died."""
    async for id in store.redis.sscan_iter(UNSETTLED):
        with suppress(Claimed, CampaignExists):
            held, _ = await claim(store, id.decode())
            await held.discard()
