"""What a campaign remembers of its erasures. It holds no words, and is in no export."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tirada_rules.text import Coded
from tirada_service.model.records.base import Export, Record


class Subject(StrEnum):
    EVENT = "EVENT"
    MEMBER = "MEMBER"
    CHARACTER = "CHARACTER"


@dataclass(frozen=True)
class Erasure(Record, kind="erasure", undone=False, exported=Export.NEVER, backed_up=True):
    """That the subject with this id is erased. Committing one does it, and a restore makes it again."""

    subject: Subject
    actor_too: bool = False
    """Of an event: whether its actor goes, for being other than its member's label."""
    link_id: str | None = None
    """Of a member that was an account's: its `AccountLink`, by which its receipts are named."""
    encounter_id: str | None = None
    """Of an event that started an encounter: that loses its name, which no edit can change."""


BANS = "all"
"""The id of a campaign's one `Bans`."""


@dataclass(frozen=True)
class Bans(Record, kind="bans", undone=False, exported=Export.NEVER, backed_up=True):
    """Who may not come back, among the members that were erased."""

    key: Coded[str] = field(repr=False)
    member_ids: Mapping[str, str] = field(default_factory=dict)
    """By the `digest` of what the member was known by."""

    def digest(self, known_by: str) -> str:
        """Keyed, since a chat's ids are few enough to try them all."""
        return hmac.digest(self.key.encode(), known_by.encode(), "sha256")[:12].hex()
