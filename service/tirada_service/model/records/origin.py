"""That a campaign came from a file."""

from dataclasses import dataclass

from tirada_service.model.records.base import Export, Record


@dataclass(frozen=True)
class OriginRecord(Record, kind="origin", undone=False, exported=Export.NEVER, backed_up=True):
    """It has the campaign's id. A file can be edited, so the server vouches for no event that came in one."""

    last_imported_event_id: str
