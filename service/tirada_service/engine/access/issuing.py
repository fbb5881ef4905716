"""Issuing a token so that a retry gets the same one, although no token is ever stored."""

import hmac
import re
import secrets
from dataclasses import dataclass

from tirada_rules.refusals import ErrorCode, refused
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.tokens import holder_of, issue_token, read_token, token_text
from tirada_service.engine.errors.refusals import gone_since
from tirada_service.model.records import MemberRecord
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.store import Committed

_SHORTEST_SHARED_KEY = 32
"""Where callers share their credential, only the key keeps one from another's token."""
_SECRET_KEY = re.compile(r"secret:.{32,}")
"""With no credential at all, the caller must say that nobody else can know its key."""


@dataclass(frozen=True, slots=True)
class IssuedToken:
    token: str
    id: str


class TokenIssue:
    """The secret comes from the caller's own token, its key, and a salt that the receipt keeps."""

    def __init__(self, caller: Caller, key: str | None) -> None:
        bearer, admin_key = caller.token, caller.settings.admin_key
        if caller.is_admin and admin_key and len(key or "") >= _SHORTEST_SHARED_KEY:
            bearer = admin_key.get_secret_value()
        elif bearer is None and _SECRET_KEY.fullmatch(key or ""):
            bearer = "nobody"
        self._store = caller.store
        self._source = f"{bearer} {key}" if bearer and key else secrets.token_hex(20)
        self.name = self._derived("name") if bearer and key else None
        """Stands for the caller and its key, and tells neither. None where the key is not honoured."""

    def commit(
        self, campaign_id: str, member: MemberRecord, label: str | None = None, *, delegate: bool = False
    ) -> Commit:
        """Writes the member with one more token."""
        salt = secrets.token_hex(16)
        member, _ = issue_token(campaign_id, member, label, delegate=delegate, secret=self._derived(salt))
        return Commit([member], outcome=f"{member.tokens[-1].id} {salt} ")  # An event's id may follow.

    async def issued(self, campaign_id: str, committed: Committed) -> IssuedToken:
        id, salt, *_ = committed.outcome.split()
        token = token_text(campaign_id, holder_of(id), self._derived(salt))
        if committed.replayed:
            reads = await self._store.load(campaign_id, [MemberRecord.named(holder_of(id))])
            holder = reads.get(MemberRecord, holder_of(id))
            if not (record := holder and holder.token(id)):
                raise gone_since()
            if record.digest != read_token(token).digest:
                raise refused(
                    ErrorCode.IDEMPOTENCY_KEY_REUSED,
                    "Esa clave llegó con otro de tus tokens, y solo él puede repetir la petición.",
                    "That key came with another of your tokens, and only that one can repeat the request.",
                    "idempotencyKey",
                )
        return IssuedToken(token, id)

    def _derived(self, salt: str) -> str:
        return hmac.digest(self._source.encode(), salt.encode(), "sha256").hex()[:40]
