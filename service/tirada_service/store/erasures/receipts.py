"""What erasures leave of a campaign's receipts.

No receipt says whose words it has, so all lose theirs. A typed command that is sent again is then planned again, and
its calls find their own receipts. Those of an erased member go whole, since its keys name them.
"""

import re
from dataclasses import dataclass
from typing import Self

from tirada_service.model.records import AccountLink, Erasure, Subject
from tirada_service.store import keys
from tirada_service.store.campaigns.listing import load_all
from tirada_service.store.campaigns.store import Store

_WITH_WORDS = re.compile(rb"(\S* \S* )\{.*\} ?(\d*)", re.DOTALL)
"""A receipt whose outcome starts with JSON: its stamp and fingerprint, and any event's id."""


@dataclass(frozen=True, slots=True)
class ErasedReceipts:
    _theirs: tuple[bytes, ...]
    """How the keys start of those that go whole."""

    @classmethod
    async def of(cls, store: Store, campaign_id: str, erasures: list[Erasure]) -> Self:
        """An account's are named by its link. If it has returned, its retries still need them."""
        holders = {each.id for each in erasures if each.subject is Subject.MEMBER}
        linked = {each.link_id: each.id for each in erasures if each.link_id}
        links = await load_all(store, campaign_id, AccountLink, list(linked))
        holders |= linked.keys() - {each.id for each in links if each.member_id != linked[each.id]}
        return cls(tuple(f"{keys.prefix(campaign_id)}receipt:{id}:".encode() for id in holders))

    def left_of(self, key: bytes, receipt: bytes) -> bytes:
        """Empty if nothing is."""
        if key.startswith(self._theirs):
            return b""
        parts = _WITH_WORDS.fullmatch(receipt)
        return parts[2] and parts[1] + parts[2] if parts else receipt
