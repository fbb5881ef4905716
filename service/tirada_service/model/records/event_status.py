"""What has become of an event."""

from dataclasses import dataclass
from typing import Self

from tirada_service.model.records.base import Export, Record


@dataclass(frozen=True)
class EventStatus(Record, kind="marks", undone=True, exported=Export.OWN_FORM, backed_up=True):
    """What has become of the event with this id. It is kept beside the event, so that a commit can rest on it."""

    undone: bool = False
    applied: bool = False
    """Whether the damage that it left pending has been dealt."""
    discarded: bool = False
    """Whether the wounds that it held back have been let go."""

    def before_creation(self) -> Self:
        return type(self)(self.id)
