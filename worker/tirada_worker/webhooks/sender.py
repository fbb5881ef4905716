"""The sender: it leases the webhooks that are due, and posts each one's events in order."""

import asyncio
import logging
import os
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from tirada_service.model.audience import Viewpoint
from tirada_service.model.records import CampaignRecord, WebhookFormat, WebhookRecord
from tirada_service.settings import Settings
from tirada_service.store.campaigns.history import read_acknowledged
from tirada_service.store.campaigns.store import Store
from tirada_service.store.redis.outages import is_outage
from tirada_service.store.webhooks.deliveries import Lease, WebhookKey, hold, seconds_held, take
from tirada_worker.webhooks.answers import Fate
from tirada_worker.webhooks.messages import body_for, limiting_host
from tirada_worker.webhooks.posting import post

logger = logging.getLogger(__name__)

_AT_ONCE = 200
"""A campaign can take five of these places, and gives each up after a few seconds or one failure."""
_POLL_SECONDS = 0.2
_HOLD_SECONDS = 5
_PAGE = 20


class Sender:
    def __init__(self, settings: Settings) -> None:
        self._store, self._networks, self._limits = (
            Store(settings),
            settings.webhook_networks,
            settings.limits,
        )
        self._name, self._tls = secrets.token_hex(8), httpx.create_ssl_context()
        self._held: dict[WebhookKey, asyncio.Task[None]] = {}

    async def run(self, parent_pid: int) -> None:
        """For as long as that process lives. Dying loses only leases, which lapse."""
        # Names are resolved on threads, and one that takes long must keep no other waiting.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_AT_ONCE))
        while os.getppid() == parent_pid:
            try:
                taken = await take(self._store, self._name, self._held, _AT_ONCE - len(self._held))
            except Exception as error:
                if not is_outage(error):
                    raise
            else:
                for key in taken.keys() - self._held.keys():
                    self._held[key] = asyncio.create_task(self._serve(key, taken[key]))
            await asyncio.sleep(_POLL_SECONDS)

    async def _serve(self, key: WebhookKey, cursor: str) -> None:
        lease = Lease(self._store, key, self._name)
        try:
            id = key.campaign_id
            reads = await self._store.load(
                id, [CampaignRecord.named(id), WebhookRecord.named(key.webhook_id)]
            )
            campaign, webhook = reads.get(CampaignRecord, id), reads.get(WebhookRecord, key.webhook_id)
            if campaign and webhook:
                await self._send(lease, webhook, Viewpoint(webhook.language, campaign, self._limits), cursor)
        except Exception as error:
            if not is_outage(error):
                logger.exception("A webhook could not be sent", extra={"webhook": key.webhook_id})
                with suppress(Exception):
                    await lease.retry_later("INTERNAL", 0)
        finally:
            del self._held[key]

    async def _send(self, lease: Lease, webhook: WebhookRecord, observer: Viewpoint, cursor: str) -> None:
        deadline = time.monotonic() + _HOLD_SECONDS
        while entries := await read_acknowledged(self._store, lease.key.campaign_id, _PAGE, after=cursor):
            posted = False
            for entry in entries:
                if posted:  # That took time, in which the event may have been redacted.
                    entry = await self._store.load_event(lease.key.campaign_id, entry.id) or entry
                body, cursor = body_for(webhook, observer, entry), entry.id
                posted |= body is not None
                if body is not None:
                    go_on = await self._deliver(lease, webhook, entry.id, body)
                elif entry.id == entries[-1].id:
                    go_on = await lease.advance(cursor, delivered=False)
                else:
                    continue
                if not go_on:
                    return None
                if time.monotonic() > deadline:
                    return await lease.release()
        return await lease.release()

    async def _deliver(self, lease: Lease, webhook: WebhookRecord, event_id: str, body: bytes) -> bool:
        """Says whether the next event may follow at once. If not, the lease has ended."""
        host = limiting_host(webhook)
        if webhook.form is WebhookFormat.DISCORD and (held := await seconds_held(self._store, host)):
            await lease.pause(held, "HTTP 429")
            return False
        verdict = await post(webhook, event_id, body, self._networks, self._tls)
        if verdict.for_whole_host:
            await hold(self._store, host, verdict.wait_seconds)
        if verdict.fate is Fate.RETRIED:
            await lease.retry_later(verdict.error, verdict.wait_seconds)
        elif verdict.fate is Fate.ADDRESS_GONE:
            await lease.turn_off(verdict.error)
        else:
            error = verdict.error and f"{verdict.error}: event {event_id} was passed over"
            ours = await lease.advance(event_id, delivered=verdict.fate is Fate.DELIVERED, error=error)
            if not verdict.wait_seconds:
                return ours
            await lease.pause(verdict.wait_seconds)
        return False
