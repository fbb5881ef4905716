"""Issuing a secret so that a retry gets the same one, although no secret is ever stored."""

import hmac
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.tokens import (
    AN_ACCOUNT,
    AccountCredential,
    account_token_text,
    digest_of,
    holder_of,
    issue_account_token,
    issue_token,
    token_text,
)
from tirada_service.engine.errors.refusals import gone_since
from tirada_service.model.ids import hashed
from tirada_service.model.records import AccountRecord, MemberRecord, TokenRecord
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.listing import load_all
from tirada_service.store.campaigns.store import Committed

SHORTEST_SHARED_KEY = 32
"""Where callers share their credential, only the key keeps one from another's token."""
_SECRET_KEY = re.compile(r"secret:.{32,}")
"""With no credential at all, the caller must say that nobody else can know its key."""


@dataclass(frozen=True, slots=True)
class IssuedToken:
    token: str
    id: str


class TokenIssue:
    """The secret comes from the caller's own token, its key, and a salt that the receipt keeps."""

    def __init__(self, caller: Caller, key: str | None, shared: str | None = None) -> None:
        """`shared` is a credential that others hold too, which then counts in place of the caller's token."""
        if caller.is_admin and caller.settings.admin_key:
            shared = shared or caller.settings.admin_key.get_secret_value()
        bearer = shared if shared and len(key or "") >= SHORTEST_SHARED_KEY else caller.token
        if bearer is None and _SECRET_KEY.fullmatch(key or ""):
            bearer = "nobody"
        self._caller = caller
        self._source = f"{bearer} {key}" if bearer and key else secrets.token_hex(20)
        self.name = self.derived("name") if bearer and key else None
        """Stands for the caller and its key, and tells neither. None where the key is not honoured."""
        if key and isinstance(credential := caller.token and caller.credential(), AccountCredential):
            self.name = hashed(credential.account_id, key)  # It may have signed in again before it retries.

    def commit(
        self,
        campaign_id: str,
        member: MemberRecord,
        label: str | None = None,
        *,
        delegate: bool = False,
        issuers: tuple[str, ...] = (),
        expires_at: datetime | None = None,
    ) -> Commit:
        """Writes the member with one more token."""
        return self._salted(
            lambda secret: issue_token(
                campaign_id,
                member,
                label,
                delegate=delegate,
                issuers=issuers,
                expires_at=expires_at,
                secret=secret,
            )[0]
        )

    def account_commit(
        self, account: AccountRecord, label: str | None, expires_at: datetime | None
    ) -> Commit:
        """Writes the caller's account with one more token."""
        return self._salted(lambda secret: issue_account_token(account, label, expires_at, secret)[0])

    def _salted(self, issue: Callable[[str], MemberRecord | AccountRecord]) -> Commit:
        holder = issue(self.derived(salt := secrets.token_hex(16)))
        return Commit([holder], outcome=f"{holder.tokens[-1].id} {salt} ")  # An event's id may follow.

    async def issued(self, campaign_id: str, committed: Committed) -> IssuedToken:
        id, salt, *_ = committed.outcome.split()
        if holder_of(id) == AN_ACCOUNT:
            self._caller.start_afresh()
            account = await self._caller.account()
            token = account_token_text(account, self.derived(salt))
            _require_standing(account.tokens, id, token)
            return IssuedToken(token, id)
        token = token_text(campaign_id, holder_of(id), self.derived(salt))
        if committed.replayed:
            holders = await load_all(self._caller.store, campaign_id, MemberRecord, [holder_of(id)])
            _require_standing(holders[0].tokens if holders else (), id, token)
        return IssuedToken(token, id)

    def derived(self, salt: str) -> str:
        return hmac.digest(self._source.encode(), salt.encode(), "sha256").hex()[:40]


def _require_standing(tokens: tuple[TokenRecord, ...], id: str, token: str) -> None:
    if not (record := next((each for each in tokens if each.id == id and not each.expired), None)):
        raise gone_since()
    if record.digest != digest_of(token):
        raise key_of_another_token()


def key_of_another_token() -> Refusal:
    return refused(
        ErrorCode.IDEMPOTENCY_KEY_REUSED,
        "Esa clave llegó con otro de tus tokens, y solo él puede repetir la petición.",
        "That key came with another of your tokens, and only that one can repeat the request.",
        "idempotencyKey",
    )
