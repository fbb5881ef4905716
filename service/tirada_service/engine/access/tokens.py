"""Bearer tokens. One names its campaign and member, so it is checked along with whatever else is read."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from tirada_rules.text import Text
from tirada_service.engine.errors.request_errors import wrong_token
from tirada_service.model.records import CampaignRecord, MemberRecord, Role, TokenRecord

ROLE_LABELS = {
    Role.GM: Text("DJ", "GM"),
    Role.PLAYER: Text("Jugador", "Player"),
    Role.OBSERVER: Text("Observador", "Observer"),
}
"""What the history calls a member who was given no label."""

_FORM = re.compile(r"tirada_([0-9a-f]{24})_([0-9a-f]{24})_[0-9a-f]{40}")


@dataclass(frozen=True, slots=True)
class Credential:
    """What a token claims, before the member's record has confirmed it."""

    campaign_id: str
    member_id: str
    digest: str

    def record_names(self) -> list[str]:
        return [CampaignRecord.named(self.campaign_id), MemberRecord.named(self.member_id)]

    def token_of(self, member: MemberRecord | None) -> TokenRecord:
        for token in member.tokens if member else ():
            if hmac.compare_digest(token.digest, self.digest):
                return token
        raise wrong_token()


def read_token(token: str) -> Credential:
    if not (form := _FORM.fullmatch(token)):
        raise wrong_token()
    return Credential(form[1], form[2], _digest(token))


def issue_token(
    campaign_id: str,
    member: MemberRecord,
    label: str | None = None,
    *,
    delegate: bool = False,
    secret: str | None = None,
) -> tuple[MemberRecord, str]:
    """The member with one more token, which comes last, and the token's secret, which is never stored."""
    token = token_text(campaign_id, member.id, secret or secrets.token_hex(20))
    record = TokenRecord(
        f"{member.id}-{secrets.token_hex(4)}",
        _digest(token),
        datetime.now(UTC),
        label=label,
        delegate=delegate,
    )
    return replace(member, tokens=(*member.tokens, record)), token


def token_text(campaign_id: str, member_id: str, secret: str) -> str:
    return f"tirada_{campaign_id}_{member_id}_{secret}"


def holder_of(token_id: str) -> str:
    return token_id.partition("-")[0]


def _digest(token: str) -> str:
    # The secret has 160 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
