"""A member, with its tokens. Those are nobody's business and never come back, so it is not undone."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from tirada_rules.text import Coded, Named
from tirada_service.model.ids import hashed
from tirada_service.model.records.account import AccountTie
from tirada_service.model.records.base import Export, Record
from tirada_service.model.records.token import TokenRecord


class Role(StrEnum):
    """What a member may do: everything, act with its own characters, or only read."""

    GM = "GM"
    PLAYER = "PLAYER"
    OBSERVER = "OBSERVER"

    @property
    def rank(self) -> int:
        return (Role.OBSERVER, Role.PLAYER, Role.GM).index(self)


MEMBERS = "members"
MOST_MEMBERS = 1_000


@dataclass(frozen=True)
class MemberRecord(Record, kind="member", undone=False, exported=Export.OWN_FORM, backed_up=True):
    role: Role
    label: Named[str]
    tokens: tuple[TokenRecord, ...] = ()
    removed: bool = False
    external_id: Named[str | None] = None
    appointed_by: Coded[tuple[str, ...]] = ()
    """The issuers of its role, if that is GM."""
    demotions: int = 0
    """How often it has stopped being a GM."""
    revision: int = 0
    """Rises with each change, so that a restore can tell which of two versions is the later."""
    account: AccountTie | None = None
    invitation_id: str | None = None
    """The one that it came by."""

    @property
    def manages(self) -> bool:
        """Whether it can let others in: a GM with an account or a lasting token that is no delegate."""
        ways_in = [self.account, *(token for token in self.tokens if not token.expires_at)]
        return self.role is Role.GM and not self.removed and any(way and not way.delegate for way in ways_in)

    def token(self, id: str) -> TokenRecord | None:
        return next((each for each in self.tokens if each.id == id), None)

    def within(self, now: Self) -> Self:
        """This version of a member, less the access that it has lost since."""
        if now.revision < self.revision:  # As on a spare server, which is given each new backup.
            return self
        return replace(
            now,
            label=self.label,
            role=min(self.role, now.role, key=lambda role: role.rank),
            tokens=tuple(each for each in now.tokens if self.token(each.id)),
            external_id=self.external_id if self.external_id == now.external_id else None,
        )

    def index_entries(self) -> frozenset[tuple[str, str]]:
        tied = self.account.index_entries(self.id, former=self.removed) if self.account else set()
        return frozenset(tied if self.removed else tied | {(MEMBERS, self.id)})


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
        return hashed(external_id)
