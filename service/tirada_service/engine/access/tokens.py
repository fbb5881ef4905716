"""Bearer tokens. One names the records that can confirm it, so it is checked along with whatever else is read."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache

from tirada_rules.text import Text
from tirada_service.engine.errors.request_errors import (
    expired_token,
    not_in_campaign,
    wrong_account_token,
    wrong_token,
)
from tirada_service.model.ids import ID_FORM
from tirada_service.model.records import (
    AccountLink,
    AccountRecord,
    CampaignRecord,
    MemberRecord,
    Role,
    TokenRecord,
)
from tirada_service.model.records.token import unexpired
from tirada_service.store.campaigns.reads import ReadSet

ROLE_LABELS = {
    Role.GM: Text("DJ", "GM"),
    Role.PLAYER: Text("Jugador", "Player"),
    Role.OBSERVER: Text("Observador", "Observer"),
}
"""What the history calls a member who was given no label."""
AN_ACCOUNT = "account"
"""The holder that the id of an account's token names. That id goes into links, so it must not tell which."""

_MEMBERS_FORM = re.compile(r"tirada_([0-9a-f]{24})_([0-9a-f]{24})_[0-9a-f]{40}")
_ACCOUNTS_FORM = re.compile(r"tirada_account_([0-9a-f]{24})_([0-9a-f]{24})_[0-9a-f]{40}")
_NO_CAMPAIGN = "0" * 24


@dataclass(frozen=True, slots=True)
class Credential:
    """What a member's token claims, before its records have confirmed it."""

    campaign_id: str
    holder_id: str
    """Whose its idempotency keys are."""
    digest: str

    def record_names(self) -> list[str]:
        return [CampaignRecord.named(self.campaign_id), MemberRecord.named(self.holder_id)]

    def holder_in(self, reads: ReadSet) -> tuple[MemberRecord, TokenRecord]:
        if (member := reads.get(MemberRecord, self.holder_id)) and (token := self._among(member.tokens)):
            return member, token
        raise wrong_token()

    def _among(self, tokens: tuple[TokenRecord, ...]) -> TokenRecord | None:
        for token in tokens:
            if hmac.compare_digest(token.digest, self.digest):
                if token.expired:
                    raise expired_token()
                return token
        return None


@dataclass(frozen=True, slots=True)
class AccountCredential(Credential):
    """An account's token, at one campaign. Its holder is the account's link there."""

    account_id: str

    def record_names(self) -> list[str]:
        return [
            CampaignRecord.named(self.campaign_id),
            AccountRecord.named(self.account_id),
            AccountLink.named(self.holder_id),
        ]

    def account_in(self, reads: ReadSet) -> tuple[AccountRecord, TokenRecord]:
        if (account := reads.get(AccountRecord, self.account_id)) and (token := self._among(account.tokens)):
            return account, token
        raise wrong_account_token()

    def holder_in(self, reads: ReadSet) -> tuple[MemberRecord, TokenRecord]:
        _, token = self.account_in(reads)
        if (member := linked_member(self.holder_id, reads)) is None:
            raise not_in_campaign()
        return member, replace(token, delegate=True) if member.account and member.account.delegate else token


def linked_member(link_id: str, reads: ReadSet) -> MemberRecord | None:
    """The member that an account is now."""
    link = reads.get(AccountLink, link_id)
    member = reads.get(MemberRecord, link.member_id) if link else None
    return member if member and member.account and not member.removed else None


@lru_cache(maxsize=4096)
def read_token(token: str, campaign_id: str | None = None) -> Credential:
    """`campaign_id` is the one that the request names, which an account's token needs away from home."""
    if form := _MEMBERS_FORM.fullmatch(token):
        if campaign_id not in (None, form[1]):
            raise not_in_campaign()
        return Credential(form[1], form[2], digest_of(token))
    if not (form := _ACCOUNTS_FORM.fullmatch(token)):
        raise wrong_token()
    at = form[2] if campaign_id is None else campaign_id if ID_FORM.fullmatch(campaign_id) else _NO_CAMPAIGN
    return AccountCredential(at, AccountLink.id_for(at, form[1]), digest_of(token), form[1])


def issue_token(
    campaign_id: str,
    member: MemberRecord,
    label: str | None = None,
    *,
    delegate: bool = False,
    issuers: tuple[str, ...] = (),
    expires_at: datetime | None = None,
    secret: str | None = None,
) -> tuple[MemberRecord, str]:
    """The member with one more token, which comes last, and the token's secret, which is never stored."""
    token = token_text(campaign_id, member.id, secret or secrets.token_hex(20))
    record = replace(_record_of(token, member.id, label, expires_at), delegate=delegate, issuers=issuers)
    return replace(member, tokens=(*unexpired(member.tokens), record)), token


def issue_account_token(
    account: AccountRecord, label: str | None, expires_at: datetime | None, secret: str | None = None
) -> tuple[AccountRecord, str]:
    token = account_token_text(account, secret or secrets.token_hex(20))
    tokens = (*unexpired(account.tokens), _record_of(token, AN_ACCOUNT, label, expires_at))
    return replace(account, tokens=tokens, revision=account.revision + 1), token


def _record_of(token: str, holder: str, label: str | None, expires_at: datetime | None) -> TokenRecord:
    id = f"{holder}-{secrets.token_hex(4)}"
    return TokenRecord(id, digest_of(token), datetime.now(UTC), label, expires_at=expires_at)


def token_text(campaign_id: str, member_id: str, secret: str) -> str:
    return f"tirada_{campaign_id}_{member_id}_{secret}"


def account_token_text(account: AccountRecord, secret: str) -> str:
    return f"tirada_account_{account.id}_{account.home_id}_{secret}"


def holder_of(token_id: str) -> str:
    return token_id.partition("-")[0]


def digest_of(token: str) -> str:
    # The secret has 160 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
