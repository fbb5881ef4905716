"""One post to one receiver, at an address that is allowed."""

import asyncio
import socket
import ssl
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address

import httpx

from tirada_service.features.webhooks.destinations import is_allowed
from tirada_service.model.records import WebhookFormat, WebhookRecord
from tirada_worker.webhooks.answers import Fate, Verdict, judge
from tirada_worker.webhooks.messages import headers_for, url_for

TIMEOUT_SECONDS = 15
"""For the whole of a post, so that a receiver cannot stretch it by answering a byte at a time."""
_CONNECT_SECONDS = 4
_BODY_BYTES, _BODY_SECONDS = 4096, 2


async def post(
    webhook: WebhookRecord,
    event_id: str,
    body: bytes,
    networks: Sequence[IPv4Network | IPv6Network],
    tls: ssl.SSLContext,
) -> Verdict:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await _post(webhook, event_id, body, networks, tls)
    except (TimeoutError, httpx.TimeoutException):
        return Verdict(Fate.RETRIED, "TIMEOUT")
    except (socket.gaierror, UnicodeError, httpx.InvalidURL):
        return Verdict(Fate.RETRIED, "UNKNOWN_HOST")
    except (httpx.HTTPError, OSError):
        return Verdict(Fate.RETRIED, "CONNECTION_FAILED")


async def _post(
    webhook: WebhookRecord,
    event_id: str,
    body: bytes,
    networks: Sequence[IPv4Network | IPv6Network],
    tls: ssl.SSLContext,
) -> Verdict:
    """It connects to the very address that was judged, so a name cannot be made to lead elsewhere in between."""
    url, headers = httpx.URL(url_for(webhook)), headers_for(webhook, event_id, body)
    host, failure = url.raw_host.decode(), "ADDRESS_NOT_ALLOWED"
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
                headers={**headers, "Host": url.netloc.decode(), "Accept-Encoding": "identity"},
                extensions={"sni_hostname": host},
            )
            try:
                async with request as response:
                    explains = webhook.form is WebhookFormat.DISCORD and response.is_client_error
                    said = await _start_of(response) if explains else b""
                    return judge(webhook.form, response.status_code, response.headers, said)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                failure = "CONNECTION_FAILED"
    return Verdict(Fate.RETRIED, failure)


async def _start_of(response: httpx.Response) -> bytes:
    """As it came, since a little that is compressed can unpack to a lot. The status stands without it."""
    with suppress(TimeoutError, httpx.HTTPError):
        async with asyncio.timeout(_BODY_SECONDS):
            return await anext(response.aiter_raw(_BODY_BYTES), b"")
    return b""
