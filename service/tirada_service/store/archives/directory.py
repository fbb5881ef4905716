"""The campaigns that a server holds."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime

from tirada_service.model.events import START
from tirada_service.model.records import MEMBERS, CampaignRecord, character_index
from tirada_service.store import keys
from tirada_service.store.campaigns.store import Store


@dataclass(frozen=True, slots=True)
class Overview:
    campaign: CampaignRecord
    members: int
    characters: int
    """Archived ones aside."""
    events: int
    last_played: datetime | None


async def campaign_ids(store: Store) -> list[str]:
    """Oldest first."""
    return sorted({id.decode() async for id in store.redis.sscan_iter(keys.CAMPAIGNS, count=1_000)})


async def find_campaign(store: Store, id: str) -> CampaignRecord | None:
    return (await store.load(id, [CampaignRecord.named(id)])).get(CampaignRecord, id)


async def overviews(store: Store) -> AsyncIterator[Overview]:
    for id in await campaign_ids(store):
        reads = await store.load(id, [CampaignRecord.named(id)])
        if campaign := reads.get(CampaignRecord, id):
            counts = store.redis.pipeline(transaction=False)
            counts.zcard(keys.index(id, MEMBERS))
            counts.zcard(keys.index(id, character_index(archived=False, offstage_too=True)))
            counts.zcard(keys.history(id))
            members, characters, events = await counts.execute()
            last = await store.load_event(id, reads.last_event_id or START)
            yield Overview(campaign, members, characters, events, last.at if last else None)
