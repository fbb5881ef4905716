"""Finding the campaign that an idempotency key made. Its receipt is within it, so the key must lead there first.

Under the receipt's name is kept the campaign's id, with a mark once it has been made. It expires with the receipt.
"""

from tirada_service.model.ids import new_id
from tirada_service.store import keys
from tirada_service.store.campaigns.commits import KEYED_RECEIPT_SECONDS
from tirada_service.store.campaigns.store import Store

RECEIPT_START = "founding:"
"""Of the name of such a receipt."""
_MADE = " made"


async def campaign_for(store: Store, receipt_name: str) -> tuple[str, bool]:
    """The same id for all who ask, and whether that campaign was ever made."""
    id = new_id()
    held = await store.redis.set(keys.ROOT + receipt_name, id, ex=KEYED_RECEIPT_SECONDS, nx=True, get=True)
    found = held.decode() if isinstance(held, bytes) else id
    return found.removesuffix(_MADE), found.endswith(_MADE)


def marking_made(receipt_name: str, campaign_id: str, *expiry: str) -> tuple[str, ...]:
    return (
        "SET",
        keys.ROOT + receipt_name,
        campaign_id + _MADE,
        *(expiry or ("EX", str(KEYED_RECEIPT_SECONDS))),
    )
