"""The keys of the campaigns that a restore will replace. Redis finds them only by looking at all that it has."""

from collections.abc import Collection
from dataclasses import dataclass, field

from tirada_service.model.records import CampaignRecord
from tirada_service.store import keys
from tirada_service.store.campaigns.store import Store


@dataclass(frozen=True, slots=True)
class KeyList:
    stamps: dict[str, bytes | str]
    """While these hold, the campaign has had no commit and no other restore, and so the list is whole."""
    names: list[bytes] = field(default_factory=list)


async def list_keys(store: Store, campaign_ids: Collection[str]) -> dict[str, KeyList]:
    """One scan serves them all."""
    lists = {}
    for id in campaign_ids:
        watched = ["commit", CampaignRecord.named(id)]
        stamps = await store.redis.hmget(keys.stamps(id), watched)
        lists[id] = KeyList({name: stamp or b"" for name, stamp in zip(watched, stamps, strict=True)})
    start = keys.ANY_CAMPAIGN
    async for key in store.redis.scan_iter(f"{start}*", count=1_000):
        if found := lists.get(key[len(start) :].partition(b":")[0].decode()):
            found.names.append(key)
    return lists
