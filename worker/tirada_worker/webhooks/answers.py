"""What a receiver's answer means: for the event that was posted, and for the next post."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any

import httpx
import orjson

from tirada_service.model.records import WebhookFormat

_REFUSED_WORDS = (50006, 200000, 240000)
"""Discord's codes for a message that is empty, that its moderation blocks, or that has a harmful link."""
_INVALID_FIELDS = 50035


class Fate(Enum):
    DELIVERED = auto()
    RETRIED = auto()
    PASSED_OVER = auto()
    """It would be refused for ever, and the next may not be."""
    ADDRESS_GONE = auto()
    """It waits until the webhook is turned on again."""


@dataclass(frozen=True, slots=True)
class Verdict:
    fate: Fate
    error: str | None = None
    """A status or a kind of error. Never any words of the receiver's, or of the URL."""
    wait_seconds: float = 0
    """Before the next post."""
    for_whole_host: bool = False
    """Whether that wait is asked of every webhook that posts there."""


def judge(form: WebhookFormat, status: int, headers: httpx.Headers, body: bytes) -> Verdict:
    spent = headers.get("x-ratelimit-remaining") == "0"  # As Discord says that the next post would get a 429.
    wait = seconds_in(headers.get("x-ratelimit-reset-after", "")) if spent else 0
    if httpx.codes.is_success(status):
        return Verdict(Fate.DELIVERED, wait_seconds=wait)
    error = f"HTTP {status}"
    wait = max([wait, *(seconds_in(each, headers.get("date")) for each in headers.get_list("retry-after"))])
    # Discord bars a server that goes on using a webhook that was deleted, or whose token is wrong.
    if status == 410 or (form is WebhookFormat.DISCORD and status in (401, 404)):
        return Verdict(Fate.ADDRESS_GONE, error)
    if form is WebhookFormat.EVENT:
        return Verdict(Fate.RETRIED, error, wait)

    said = _object_in(body)
    if status == 429:
        wait = max(wait, seconds_in(str(said.get("retry_after"))))
        # With no JSON it is from Discord's firewall, which has barred this server's address.
        everyone = "x-ratelimit-global" in headers or said.get("global") is True or not said
        return Verdict(Fate.RETRIED, error, max(wait, 1), for_whole_host=everyone)
    code, faults = said.get("code"), said.get("errors")
    only_content = isinstance(faults, dict) and faults.keys() == {"content"}
    if code in _REFUSED_WORDS or (code == _INVALID_FIELDS and only_content):
        return Verdict(Fate.PASSED_OVER, error, max(wait, 1))
    if type(code) is int and code > 0:
        error += f": Discord's code {code}"
    return Verdict(Fate.RETRIED, error, wait)


def seconds_in(retry_after: str, date: str | None = None) -> float:
    """It holds seconds, or a moment by the clock that gave the answer's `date`. Anything else asks for no wait."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    now = _moment(date or "") or datetime.now(UTC)
    return max(0, ((_moment(retry_after) or now) - now).total_seconds())


def _moment(text: str) -> datetime | None:
    """One of HTTP's three forms of a date names no zone, and means UTC."""
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    return None


def _object_in(body: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(said := orjson.loads(body), dict):
            return said
    return {}
