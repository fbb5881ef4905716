"""What a webhook is sent for an event."""

import re
from datetime import UTC, datetime
from importlib.metadata import version
from urllib.parse import parse_qsl, urlencode, urlsplit

import orjson
from standardwebhooks import Webhook

from tirada_rules.markdown import cut_to_a_message, escape
from tirada_service.engine.views.events import Event
from tirada_service.model.audience import Viewpoint
from tirada_service.model.events import StoredEvent
from tirada_service.model.records import WebhookFormat, WebhookRecord
from tirada_service.shapes import to_json

_DISCORD_ROUTE = re.compile(r"/api/(v\d+/)?webhooks/")
_DISCORD_HOST = re.compile(r"(\w+\.)?discord(app)?\.com")
_USER_AGENTS = {
    WebhookFormat.EVENT: f"Tirada/{version('tirada')}",
    WebhookFormat.DISCORD: f"DiscordBot (Tirada, {version('tirada')})",  # Discord may block any other form.
}


def body_for(webhook: WebhookRecord, observer: Viewpoint, entry: StoredEvent) -> bytes | None:
    """None for an event that it is not sent."""
    # With only the first, a channel would see none of the rolls that went badly.
    kinds = {entry.event.kind, entry.event.voided_kind}
    if not observer.sees_event(entry.event) or kinds.isdisjoint(webhook.kinds or kinds):
        return None
    event = Event(entry, observer)
    if webhook.form is WebhookFormat.EVENT:
        return to_json(event, webhook.language)
    content = cut_to_a_message(escape(event.summary[webhook.language]))
    return orjson.dumps({"content": content, "allowed_mentions": {"parse": []}})


def headers_for(webhook: WebhookRecord, event_id: str, body: bytes) -> dict[str, str]:
    """The id stays the same on a retry. The time is that of the attempt, or receivers would refuse a late one."""
    id, now = f"{webhook.id}_{event_id}", datetime.now(UTC)
    return {
        "Content-Type": "application/json",
        "User-Agent": _USER_AGENTS[webhook.form],
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(webhook.secret).sign(id, now, body.decode()),
    }


def url_for(webhook: WebhookRecord) -> str:
    """Unless told to wait, Discord answers before it has saved a message, and may then drop it."""
    url = urlsplit(webhook.url)
    if webhook.form is not WebhookFormat.DISCORD or not _DISCORD_ROUTE.match(url.path):
        return webhook.url
    return url._replace(query=urlencode({**dict(parse_qsl(url.query)), "wait": "true"})).geturl()


def limiting_host(webhook: WebhookRecord) -> str:
    """Whose limit on the whole server it comes under. Whoever runs one host must not be able to stop the others."""
    url = urlsplit(webhook.url)
    return "discord" if _DISCORD_HOST.fullmatch(url.hostname or "") else f"{url.hostname}:{url.port}"
