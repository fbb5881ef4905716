"""One post to one receiver, at an address that is allowed."""

import asyncio
import socket
import ssl
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from ipaddress import IPv4Network, IPv6Network, ip_address

import httpx

from tirada_service.features.webhooks.destinations import is_allowed

TIMEOUT_SECONDS = 15
"""For the whole of a post, so that a receiver cannot stretch it by answering a byte at a time."""
_CONNECT_SECONDS = 4


@dataclass(frozen=True, slots=True)
class PostResult:
    error: str | None = None
    """A status or a kind of error. Never anything that the receiver or the URL says."""
    status: int | None = None
    wait_seconds: float = 0
    """What the receiver asks for before the next post."""

    @property
    def is_worth_retrying(self) -> bool:
        """Not if the receiver took the event, or refused it."""
        refused = self.status is not None and 400 <= self.status < 500 and self.status not in (408, 429)
        return self.error is not None and not refused


async def post(
    url: str,
    body: bytes,
    headers: Mapping[str, str],
    networks: Sequence[IPv4Network | IPv6Network],
    tls: ssl.SSLContext,
) -> PostResult:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await _post(httpx.URL(url), body, headers, networks, tls)
    except (TimeoutError, httpx.TimeoutException):
        return PostResult("TIMEOUT")
    except (socket.gaierror, UnicodeError, httpx.InvalidURL):
        return PostResult("UNKNOWN_HOST")
    except (httpx.HTTPError, OSError):
        return PostResult("CONNECTION_FAILED")


async def _post(
    url: httpx.URL,
    body: bytes,
    headers: Mapping[str, str],
    networks: Sequence[IPv4Network | IPv6Network],
    tls: ssl.SSLContext,
) -> PostResult:
    """It connects to the very address that was judged, so a name cannot be made to lead elsewhere in between."""
    host, failure = url.raw_host.decode(), PostResult("ADDRESS_NOT_ALLOWED")
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = [
        each
        for each in dict.fromkeys(str(info[4][0]) for info in found)
        if is_allowed(ip_address(each), networks)
    ]
    timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
    async with httpx.AsyncClient(verify=tls, trust_env=False, timeout=timeout) as client:
        for address in addresses:
            request = client.stream(
                "POST",
                url.copy_with(host=address),
                content=body,
                headers={**headers, "Host": url.netloc.decode()},
                extensions={"sni_hostname": host},
            )
            try:
                async with request as response:  # Its body is never read.
                    return _judged(response)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                failure = PostResult("CONNECTION_FAILED")
    return failure


def _judged(response: httpx.Response) -> PostResult:
    status, headers = response.status_code, response.headers
    if not response.is_success:
        return PostResult(f"HTTP {status}", status, seconds_in(headers.get("retry-after", "")))
    spent = headers.get("x-ratelimit-remaining") == "0"  # As Discord says that the next post would get a 429.
    return PostResult(None, status, seconds_in(headers.get("x-ratelimit-reset-after", "")) if spent else 0)


def seconds_in(retry_after: str) -> float:
    """The header holds seconds or a date. Anything else asks for no wait."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError, TypeError, OverflowError):
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    return 0
