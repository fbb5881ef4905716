"""Which characters of different campaigns are the same one, brought from one to another."""

from dataclasses import dataclass

from tirada_service.model.records.base import Export, Record


@dataclass(frozen=True)
class BroughtFrom(Record, kind="brought", undone=False, exported=Export.NEVER, backed_up=True):
    """Its id is that of a character that was brought here."""

    original_id: str
    """The first of its line, however many campaigns it has passed through."""


@dataclass(frozen=True)
class BroughtAs(Record, kind="bringing", undone=False, exported=Export.NEVER, backed_up=True):
    """Its id is that of the first of a line."""

    character_id: str
    """What that is in this campaign."""
