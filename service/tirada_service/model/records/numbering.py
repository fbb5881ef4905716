"""What keeps simultaneous calls from giving one number twice."""

import hashlib
from dataclasses import dataclass

from tirada_rules.names import fold
from tirada_rules.numbering import stem_of
from tirada_service.model.records.base import Export, Record


@dataclass(frozen=True)
class Numbering(Record, kind="numbering", undone=False, exported=Export.NEVER, backed_up=False):
    """The highest number that the last call to number a name gave. Each such call reads and rewrites it.

    The characters' names are the truth. This speaks only for those made while a call was reading them.
    """

    highest: int

    @staticmethod
    def id_for(name: str) -> str:
        return hashlib.sha256(fold(stem_of(name)).encode()).hexdigest()[:24]
