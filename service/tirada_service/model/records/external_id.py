"""Finding a member by the id that a chat knows it by."""

import hashlib
from dataclasses import dataclass

from tirada_service.model.records.base import Export, Record

EXTERNAL_ID = "[!-~]{1,200}"
"""Visible ASCII, so that it can go in a header."""


@dataclass(frozen=True)
class ExternalIdRecord(Record, kind="external", undone=False, exported=Export.NEVER, backed_up=True):
    """The member that was last given an external id. It counts only while that member still has the id.

    An export has the id on the member's line, and an import makes this again from it.
    """

    member_id: str

    @staticmethod
    def id_for(external_id: str) -> str:
        return hashlib.sha256(external_id.encode()).hexdigest()[:24]
