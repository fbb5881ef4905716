"""An account, which belongs to no campaign, and what ties it to its member in each."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from tirada_rules.text import Coded, Named
from tirada_service.model.ids import hashed
from tirada_service.model.records.base import Export, Record
from tirada_service.model.records.token import TokenRecord

ALL_ACCOUNTS, DELETED_ACCOUNTS = "@accounts", "@deleted"


def identity_index(identity: str) -> str:
    return f"@identity:{identity}"


def memberships_index(account_id: str, *, former: bool = False) -> str:
    """Each entry is a campaign's id, the member's, and its key's hash or nothing."""
    return f"@{'former' if former else 'memberships'}:{account_id}"


def key_index(account_id: str, key_hash: str) -> str:
    return f"@key:{account_id}:{key_hash}"


@dataclass(frozen=True)
class AccountRecord(Record, kind="@account", undone=False, exported=Export.NEVER, backed_up=True):
    home_id: str
    label: Named[str | None] = None
    identity: Coded[str | None] = None
    """A hash of the external id, or of the issuer and the subject, by which it signs in."""
    trusted: bool = False
    """It was made with the admin key, so it may create campaigns."""
    tokens: tuple[TokenRecord, ...] = ()
    deleted: bool = False
    """Nobody gets into it, and it lasts only until its members have been erased."""
    revision: int = 0
    """As in a member."""

    def index_entries(self) -> frozenset[tuple[str, str]]:
        names = [DELETED_ACCOUNTS if self.deleted else ALL_ACCOUNTS]
        names += [identity_index(self.identity)] if self.identity else []
        return frozenset((name, self.id) for name in names)


@dataclass(frozen=True, slots=True)
class AccountTie:
    """Whose a member is. One who has gone keeps it until it is erased, so that deleting the account finds it."""

    account_id: str
    campaign_id: str
    home: bool = False
    key: Named[str | None] = None
    delegate: bool = False
    issuers: Coded[tuple[str, ...]] = ()
    """Of its right to act for others."""

    def index_entries(self, member_id: str, *, former: bool) -> set[tuple[str, str]]:
        key_hash = hashed(self.key) if self.key and not former else ""
        listed = memberships_index(self.account_id, former=former)
        entries = {(listed, f"{self.campaign_id}\t{member_id}\t{key_hash}")}
        return entries | {(key_index(self.account_id, key_hash), self.campaign_id)} if key_hash else entries


@dataclass(frozen=True)
class AccountLink(Record, kind="link", undone=False, exported=Export.NEVER, backed_up=True):
    """The member that an account last was in this campaign. Loading it loads that member too: see load.lua."""

    member_id: str
    barred_at: datetime | None = None
    """When a GM removed it. No invitation from before then lets it back in."""

    def within(self, now: Self) -> Self:
        """The later member of two versions, and the later bar."""
        barred_at = max(filter(None, (self.barred_at, now.barred_at)), default=None)
        return replace(now, member_id=max(self.member_id, now.member_id), barred_at=barred_at)

    @staticmethod
    def id_for(campaign_id: str, account_id: str) -> str:
        return hashed(campaign_id, account_id)
