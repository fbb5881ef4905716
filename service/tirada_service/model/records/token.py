"""What is kept of a token, within the member or the account that holds it."""

from dataclasses import dataclass
from datetime import UTC, datetime

from tirada_rules.text import Coded, Named

MOST_TOKENS = 50


@dataclass(frozen=True, slots=True)
class TokenRecord:
    id: str
    digest: Coded[str]
    created_at: datetime
    label: Named[str | None] = None
    delegate: bool = False
    issuers: Coded[tuple[str, ...]] = ()
    """The members on whose word it stands. One from the operator or from an earlier release has none."""
    expires_at: datetime | None = None

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= datetime.now(UTC)


def unexpired(tokens: tuple[TokenRecord, ...]) -> tuple[TokenRecord, ...]:
    return tuple(each for each in tokens if not each.expired)
