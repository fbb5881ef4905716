"""Whose dice an event of format 1 or 2 holds. They did not store it, so it is worked out from the rest."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from redis.asyncio import Redis

from tirada_rules.dice import DiceSource
from tirada_service.model.events import StoredEvent
from tirada_service.model.ids import microsecond_of
from tirada_service.model.records import CampaignRecord
from tirada_service.store import keys

_CLOCK_DOUBT = timedelta(days=1)


def came_in_a_file(entry: StoredEvent, campaign: CampaignRecord) -> bool:
    """For a campaign with no `OriginRecord`, which 1.0 did not keep.

    An import of its own shows in a campaign's id that is younger than the campaign. A file may give any date.
    """
    named_at = microsecond_of(campaign.id)
    imported = abs(named_at - campaign.created_at.timestamp() * 10**6) > 10**6
    return imported and (int(entry.id) <= named_at or entry.at > datetime.now(UTC) + _CLOCK_DOUBT)


async def source_of(
    entry: StoredEvent, redis: Redis, load_vouched: Callable[[str], Awaitable[StoredEvent | None]]
) -> DiceSource | None:
    """None where it cannot be known."""
    event, result = entry.event, entry.event.content.result
    if not result.dice():
        return None
    said = {
        source for each in result.parts() if isinstance(source := getattr(each, "source", None), DiceSource)
    }
    if said:
        return said.pop() if len(said) == 1 else None
    if cited_id := event.cited_id:
        cited = await load_vouched(cited_id) if result.d12_damage else None
        if cited is None or (magic := cited.event.content.result.d12_magic) is None:
            return None
        if magic.damage == result.d12_damage:  # It deals what was rolled with the spell.
            return cited.vouched_source
    if marked := event.content.marked_source:
        return marked
    # 1.0 marked no summary, and 1.1 wrote format 1 too. Only 1.1 made signing keys, as it started.
    return DiceSource.SERVER if await _had_a_key_before(redis, entry.id) else None


async def _had_a_key_before(redis: Redis, event_id: str) -> bool:
    reading: Any = redis.pipeline()
    for key in (keys.SIGNING_KEYS, keys.WITHDRAWN_KEYS):
        reading.zcount(key, 0, f"({event_id}")
    return any(await reading.execute())
