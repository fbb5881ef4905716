"""Listing records through an index, oldest first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from tirada_rules.names import fold
from tirada_service import work
from tirada_service.model.records import Record
from tirada_service.store import keys
from tirada_service.store.campaigns.store import Store
from tirada_service.store.redis.scripts import Script

R = TypeVar("R", bound=Record)

Filter = tuple[int, Literal["is", "has"], str]
"""A column of the index's entries, counted from the id's 0, and what it must be or hold."""

_LISTING = Script("campaigns/listing")


@dataclass(frozen=True, slots=True)
class Listing:
    ids: list[str]
    total: int
    more: bool

    @classmethod
    def page_of(cls, ids: Sequence[str], count: int, after: str | None) -> "Listing":
        """Of ids that are already at hand, oldest first."""
        following = [id for id in ids if id > (after or "")]
        return cls(following[:count], len(ids), len(following) > count)


async def list_ids(
    store: Store,
    campaign_id: str,
    index: str,
    count: int,
    after: str | None = None,
    filters: Iterable[Filter] = (),
) -> Listing:
    """A filter reads the whole index. Redis is held only briefly at a time, and its time counts as the request's."""
    tests = [{"column": column, "whole": test == "is", "text": text} for column, test, text in filters]
    beyond, total = "" if tests else after or "", 0
    ids: list[str] = []

    async def read() -> Any:
        reached, microseconds, *rest = await store.connection.call(
            _LISTING,
            index=keys.index(campaign_id, index),
            beyond=beyond,
            after=after or "",
            count=count + 1 - len(ids),
            filters=tests,
        )
        work.charge(microseconds / 1e6)
        return reached, *rest

    while True:
        reached, matched, *found = await (work.search(read) if tests else read())
        total = total + matched if tests else matched
        ids += map(bytes.decode, found)
        if not (beyond := reached.decode()):
            return Listing(ids[:count], total, len(ids) > count)
        await work.pace()


async def load_all(store: Store, campaign_id: str, kind: type[R], ids: list[str]) -> list[R]:
    """Those of the records that exist, in the order given."""
    if not ids:
        return []
    reads = await store.load(campaign_id, map(kind.named, ids))
    return [record for id in ids if (record := reads.get(kind, id))]


def character_filters(
    *,
    npc: bool | None = None,
    name: str | None = None,
    search: str | None = None,
) -> list[Filter]:
    """Filters on the columns of `CharacterRecord.index_entries`."""
    filters: list[Filter] = []
    if name is not None:
        filters.append((2, "is", fold(name)))
    if search is not None:
        filters.append((2, "has", fold(search)))
    if npc is not None:
        filters.append((1, "is", "npc" if npc else "pc"))
    return filters
