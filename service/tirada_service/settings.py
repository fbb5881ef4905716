"""Every setting, with its default. Each is read from a `TIRADA_*` environment variable."""

import re
from contextlib import suppress
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, TypeVar
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    IPvAnyNetwork,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tirada_rules.limits import DEFAULT_LIMITS, Limits

KIB, MIB, GIB = 2**10, 2**20, 2**30

T = TypeVar("T")

_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")


def _split_on_commas(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _with_host_and_port(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.hostname and parts.port != 0:
            return url
    raise ValueError("its host or its port cannot be read")


def require_private_transport(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "https" and not (parts.scheme == "http" and _LOOPBACK.fullmatch(parts.hostname or "")):
        raise ValueError("it must be https, or http on loopback")
    return url


WebAddress = Annotated[
    str, Field(pattern=r"^https?://[^\s/?#]+(/[^\s?#]*)?$"), AfterValidator(_with_host_and_port)
]
CommaSeparated = Annotated[tuple[T, ...], NoDecode, BeforeValidator(_split_on_commas)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TIRADA_", env_ignore_empty=True, frozen=True)

    redis_url: str | None = None
    """Where the data lives. Without it, `tirada serve` runs a server of its own."""
    max_storage_bytes: NonNegativeInt | None = None
    """The memory that the embedded server may fill. By default half of the machine's, and with 0 any amount."""
    redis_timeout: float = Field(default=2.0, gt=0)
    """Seconds to wait for one answer from Redis."""
    redis_replicas: NonNegativeInt = 0
    """Replicas that must have a commit before it is acknowledged. With sentinels, 1 by default."""
    accept_data_loss: bool = False
    """Start even on a Redis whose settings can lose what was acknowledged."""
    commit_timeout: float = Field(default=5.0, gt=0)
    """Seconds for which an action tries again after a clash with another process."""
    public_url: WebAddress | None = None
    """What links start with, and where the page is. Without it, the address that the request came to."""
    admin_key: SecretStr | None = None
    """The bearer token that creates and imports campaigns."""
    open_signup: bool = False
    """Let anyone create a campaign."""
    oidc_issuer: Annotated[WebAddress, AfterValidator(require_private_transport)] | None = None
    """The OpenID Connect provider whose identity tokens sign accounts in."""
    oidc_audience: CommaSeparated[str] = ()
    """The ids that the provider gave to the apps."""
    cors_origins: CommaSeparated[str] = ()
    """Origins that browsers may call from, besides localhost."""
    trusted_proxies: CommaSeparated[IPvAnyNetwork] = ()
    """Addresses or networks whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed."""
    webhook_networks: CommaSeparated[IPvAnyNetwork] = ()
    """Networks that webhooks may post to although they are not public."""
    font_dirs: CommaSeparated[Path] = ()
    """More folders of fonts for sheets."""
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    job_ttl: PositiveInt = 24 * 3600
    """Seconds for which a finished job and its files are kept."""

    rate_limit: NonNegativeInt = 100
    """Requests a second for each token, or each address without one. 0 turns it off."""
    client_timeout: float = Field(default=20.0, gt=0)
    """Seconds for which a connection may leave a request unsent or unfinished."""
    max_work_seconds: float = Field(default=2.0, gt=0)
    """Of the processor's time and Redis's, after which a request starts no more actions."""
    max_body_bytes: PositiveInt = 256 * KIB
    max_roster_bytes: PositiveInt = 10 * MIB
    max_import_bytes: PositiveInt = 256 * MIB
    max_graphql_tokens: PositiveInt = 5_000
    max_graphql_depth: PositiveInt = 12
    max_graphql_mutations: PositiveInt = 20
    max_graphql_nodes: PositiveInt = 20_000
    max_page_size: PositiveInt = 100
    max_searches: PositiveInt = 20
    """Filtered lists of characters in one request, each of which reads the whole index."""
    max_token_subscriptions: PositiveInt = 20
    max_subscriptions: PositiveInt = 10_000
    max_feed_backlog: PositiveInt = 1_000
    """Events that may wait for one subscriber before it is dropped as too slow."""

    max_notation_length: PositiveInt = DEFAULT_LIMITS.notation_length
    max_notation_depth: PositiveInt = DEFAULT_LIMITS.notation_depth
    max_sides: PositiveInt = DEFAULT_LIMITS.sides
    max_dice: PositiveInt = DEFAULT_LIMITS.dice
    max_odds_work: PositiveInt = DEFAULT_LIMITS.odds_work
    max_name_length: PositiveInt = DEFAULT_LIMITS.name_length
    max_description_length: PositiveInt = DEFAULT_LIMITS.description_length
    max_gold: int = Field(default=DEFAULT_LIMITS.gold, gt=0, le=10**9)
    max_item_units: int = Field(default=DEFAULT_LIMITS.item_units, gt=0, le=40_000)

    max_campaign_bytes: NonNegativeInt = GIB
    """What a campaign's records, history and receipts may take. 0 turns it off."""
    max_home_bytes: NonNegativeInt = 10 * MIB
    """The same for the home of an account that may not create campaigns, and again for its jobs' files."""
    max_account_campaigns: PositiveInt = 1_000
    """That one account may be in, with its home."""
    max_event_bytes: PositiveInt = 4 * MIB
    """What the events of one request may add to that, with the records that they write."""
    max_characters: PositiveInt = 10_000
    """In one campaign, archived ones aside."""
    max_batch_characters: PositiveInt = 100_000
    max_sheets: PositiveInt = 10_000
    max_bulk_rolls: PositiveInt = 100_000_000
    max_bulk_dice: PositiveInt = 1_000_000_000
    max_bulk_rows: PositiveInt = 1_000_000
    """A bulk roll of more than this keeps its summary and no rows."""
    max_simulated_fights: int = Field(default=10_000_000, gt=0, le=10**9)
    max_simulated_turns: PositiveInt = 10_000_000_000
    """Fights times fighters times rounds: the work of a simulation in which nobody dies."""
    max_unfinished_jobs: PositiveInt = 20
    """In one campaign."""
    max_job_file_bytes: PositiveInt = GIB
    """On the whole server. A campaign may take a quarter of what the others leave."""

    @model_validator(mode="before")
    @classmethod
    def _one_replica_with_sentinels(cls, given: dict[str, object]) -> dict[str, object]:
        scheme = str(given.get("redis_url")).partition(":")[0]
        return {"redis_replicas": int(scheme.lower().endswith("+sentinel")), **given}

    @field_validator("oidc_audience")
    @classmethod
    def _with_an_issuer(cls, audience: tuple[str, ...], others: ValidationInfo) -> tuple[str, ...]:
        if bool(others.data.get("oidc_issuer", audience)) != bool(audience):
            raise ValueError("set both it and TIRADA_OIDC_ISSUER, or neither")
        return audience

    @cached_property
    def limits(self) -> Limits:
        """The limits that the rules keep."""
        return Limits(**{limit.name: getattr(self, f"max_{limit.name}") for limit in fields(Limits)})
