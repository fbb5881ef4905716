"""The characters that took part in some events, read only if someone asks for them."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property, partial

from tirada_service.model.events import StoredEvent
from tirada_service.model.records import CampaignRecord, CharacterRecord
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.campaigns.single_flight import SingleFlight

CharacterInCampaign = tuple[CharacterRecord, CampaignRecord]
"""A character, with its campaign as of the same instant, since a sheet also depends on the catalog."""
ReadParticipants = Callable[[Sequence[str]], Awaitable[list[CharacterInCampaign]]]

_AT_A_TIME = 100


class Participants:
    """Those of a page of history are read together, and those of a live event once for all its followers."""

    def __init__(
        self,
        campaign_id: str,
        entries: Sequence[StoredEvent],
        load: Callable[[str, list[str]], Awaitable[ReadSet]],
        flights: SingleFlight,
    ) -> None:
        self._campaign_id, self._entries, self._load, self._flights = campaign_id, entries, load, flights
        self._found: dict[str, CharacterInCampaign | None] = {}

    async def read(self, ids: Sequence[str]) -> list[CharacterInCampaign]:
        for id in ids:
            if id not in self._found:
                batch = self._batches[id]
                self._found |= await self._flights.once(self._entries[0], batch, partial(self._read, batch))
        return [found for id in ids if (found := self._found[id])]

    @cached_property
    def _batches(self) -> dict[str, tuple[str, ...]]:
        """For each character, all that are read with it."""
        ids = tuple(dict.fromkeys(id for entry in self._entries for id in entry.event.character_ids))
        batches = (ids[start : start + _AT_A_TIME] for start in range(0, len(ids), _AT_A_TIME))
        return {id: batch for batch in batches for id in batch}

    async def _read(self, ids: tuple[str, ...]) -> dict[str, CharacterInCampaign | None]:
        names = [CampaignRecord.named(self._campaign_id), *map(CharacterRecord.named, ids)]
        reads = await self._load(self._campaign_id, names)
        campaign = reads.get(CampaignRecord, self._campaign_id)
        records = {id: reads.get(CharacterRecord, id) for id in ids}
        return {id: (record, campaign) if record and campaign else None for id, record in records.items()}
