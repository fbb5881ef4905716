"""The records that this process saw or wrote last.

Nothing here is trusted: every answer rests on Redis having confirmed the stamps that it was built on.
"""

from collections import Counter, OrderedDict
from dataclasses import dataclass

from tirada_service.model.records import Record
from tirada_service.settings import MIB

_CAPACITY = 16 * MIB
"""In bytes of stored JSON."""
_LARGE, _CAPACITY_FOR_LARGE = MIB, 48 * MIB
"""A large record, such as a campaign with a long spellbook, is kept apart, so that it pushes out no ordinary one."""


@dataclass(frozen=True, slots=True)
class Stored:
    record: Record | None
    stamp: str
    """Random, and new with every write. A counter could repeat itself after a restore, or a failed commit."""
    size: int
    lineage: object
    """Made anew by each read from Redis, and handed down to this process's writes that build on it."""


ABSENT = Stored(None, "", 0, None)


class _Pool:
    """When it is full, a campaign that has over half of it makes room itself. Otherwise the longest idle does."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._size = capacity, 0
        self._campaigns: OrderedDict[str, OrderedDict[str, Stored]] = OrderedDict()
        self._sizes: Counter[str] = Counter()

    def get(self, campaign_id: str, name: str) -> Stored | None:
        if (records := self._campaigns.get(campaign_id)) is None or name not in records:
            return None
        self._campaigns.move_to_end(campaign_id)
        records.move_to_end(name)
        return records[name]

    def add(self, campaign_id: str, name: str, stored: Stored) -> None:
        """It is kept whatever its size, or each request of its campaign would read it again."""
        records = self._campaigns.setdefault(campaign_id, OrderedDict())
        self._campaigns.move_to_end(campaign_id)
        records[name] = stored
        self._size += stored.size
        self._sizes[campaign_id] += stored.size
        while self._size > max(self._capacity, stored.size):
            greedy = len(records) > 1 and self._sizes[campaign_id] > self._capacity // 2
            loser = campaign_id if greedy else next(iter(self._campaigns))
            self.discard(loser, next(iter(self._campaigns[loser])))

    def discard(self, campaign_id: str, name: str) -> None:
        if (records := self._campaigns.get(campaign_id)) and (stored := records.pop(name, None)):
            self._size -= stored.size
            self._sizes[campaign_id] -= stored.size
            if not records:
                del self._campaigns[campaign_id], self._sizes[campaign_id]


class RecordCache:
    def __init__(self) -> None:
        self._ordinary, self._large = _Pool(_CAPACITY), _Pool(_CAPACITY_FOR_LARGE)

    def get(self, campaign_id: str, name: str) -> Stored | None:
        return self._ordinary.get(campaign_id, name) or self._large.get(campaign_id, name)

    def put(self, campaign_id: str, name: str, stored: Stored) -> None:
        self._ordinary.discard(campaign_id, name)
        self._large.discard(campaign_id, name)
        if stored.record is not None:
            (self._large if stored.size > _LARGE else self._ordinary).add(campaign_id, name, stored)

    def distrust(self, campaign_id: str, name: str, lineage: object) -> None:
        """Forget a record that turned out wrong, with all that was built on it, unless it was read again since."""
        if (self.get(campaign_id, name) or ABSENT).lineage is lineage:
            self.put(campaign_id, name, ABSENT)
