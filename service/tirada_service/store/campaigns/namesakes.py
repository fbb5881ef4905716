"""Finding the highest number among the characters of one name. It reads names from indexes, and no sheet."""

from dataclasses import dataclass

from tirada_rules.names import fold
from tirada_rules.numbering import highest_number, stem_of
from tirada_rules.refusals import ErrorCode, refused
from tirada_service.model.records import Numbering, character_index
from tirada_service.store import keys
from tirada_service.store.campaigns.store import Store
from tirada_service.store.redis.scripts import Script

_NAMESAKES = Script("campaigns/namesakes")
_PAGE = 2_500
"""Names read at a time from each index, which keeps Redis from others for a few milliseconds."""
_MOST_PAGES = 100


@dataclass(frozen=True, slots=True)
class Namesakes:
    highest: int
    stamp: str
    """That of the name's `Numbering` before they were read. While it stands, no call has numbered any more."""


async def read_namesakes(store: Store, campaign_id: str, name: str) -> Namesakes:
    """Archived and off-stage ones count."""
    numbering = Numbering.named(Numbering.id_for(name))
    stamp = (await store.load(campaign_id, [numbering])).stored[numbering].stamp
    indexes = [keys.index(campaign_id, character_index(archived=a, offstage_too=True)) for a in (False, True)]
    after, found = b"", []
    for _ in range(_MOST_PAGES):
        after, best = await store.connection.call(
            _NAMESAKES, indexes=indexes, stem=fold(stem_of(name)), after=after, count=_PAGE
        )
        found.append(best.decode())
        if not after:
            return Namesakes(highest_number(name, found), stamp)
    most = _PAGE * _MOST_PAGES
    raise refused(
        ErrorCode.LIMIT_EXCEEDED,
        f"La campaña tiene al menos {most} personajes, con los archivados: demasiados para seguir su numeración.",
        f"The campaign has at least {most} characters, archived ones included: too many to number on from.",
    )
