"""A webhook. It holds secrets, so no export has it. How far it has been sent is in `store/webhooks`."""

from dataclasses import dataclass, field
from enum import StrEnum

from tirada_rules.text import Coded, Language
from tirada_service.model.records.base import Export, Record

WEBHOOKS = "webhooks"
MOST_WEBHOOKS = 5


class WebhookFormat(StrEnum):
    """What a webhook posts."""

    EVENT = "EVENT"
    """The event as REST gives it to an observer, signed as the Standard Webhooks specification says."""
    DISCORD = "DISCORD"
    """Its public summary, as the webhook of a Discord channel takes it."""


@dataclass(frozen=True)
class WebhookRecord(Record, kind="webhook", undone=False, exported=Export.NEVER, backed_up=True):
    url: Coded[str] = field(repr=False)
    secret: Coded[str] = field(repr=False)
    form: WebhookFormat
    language: Language
    kinds: Coded[tuple[str, ...] | None] = None
    issuers: Coded[tuple[str, ...]] = ()
    """As in a token. It has none while it is off because they have gone."""

    def index_entries(self) -> frozenset[tuple[str, str]]:
        return frozenset({(WEBHOOKS, self.id)})
