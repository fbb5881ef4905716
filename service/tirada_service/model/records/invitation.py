"""An invitation. It is deleted once it is revoked or used up."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from tirada_rules.text import Coded
from tirada_service.model.records.base import Export, Record
from tirada_service.model.records.member import Role

INVITATIONS = "invitations"
MOST_INVITATIONS = 100


@dataclass(frozen=True)
class InvitationRecord(Record, kind="invitation", undone=False, exported=Export.NEVER, backed_up=True):
    """Its id is a hash of its code, which is never stored."""

    role: Role
    created_at: datetime
    expires_at: datetime
    uses_left: int | None = None
    delegate: bool = False
    issuers: Coded[tuple[str, ...]] = ()
    """As in a token."""

    @property
    def expired(self) -> bool:
        return self.expires_at <= datetime.now(UTC)

    def within(self, now: Self) -> Self:
        """This version of it or that, whichever has been used more."""
        return min(now, self, key=lambda each: each.uses_left or 0)

    def index_entries(self) -> frozenset[tuple[str, str]]:
        return frozenset({(INVITATIONS, self.id)})
