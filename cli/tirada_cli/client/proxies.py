"""The way to a server: direct, or through the proxy that the environment names.

httpx would send a token meant for this machine to the proxy, and fails on entries that do not concern the request.
"""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies

import httpx

from tirada_cli.failures import Failure


def transport_to(url: httpx.URL) -> httpx.HTTPTransport:
    """No refusal repeats the proxy's address, which may hold a password."""
    otherwise = f"or add {url.host} to no_proxy."
    try:
        return httpx.HTTPTransport(proxy=proxy_for(url))
    except ImportError:
        raise Failure(f"Your proxy speaks SOCKS. Run `pip install socksio`, {otherwise}") from None
    except (ValueError, httpx.InvalidURL):
        raise Failure(
            f"The proxy in {url.scheme}_proxy or all_proxy cannot be used. Write http://HOST:PORT, {otherwise}"
        ) from None
    except OSError as error:
        raise Failure(
            f"The certificates that SSL_CERT_FILE names cannot be read: {error.strerror}."
        ) from None


def proxy_for(url: httpx.URL) -> str | None:
    named = getproxies()
    proxy = named.get(url.scheme) or named.get("all")
    host, port = url.host.rstrip("."), url.port or (443 if url.scheme == "https" else 80)
    direct = ["localhost", "127.0.0.0/8", "0.0.0.0", "::1", "::", *named.get("no", "").lower().split(",")]
    if not proxy or any(_covers(entry.strip(), host, port) for entry in direct):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _covers(entry: str, host: str, port: int) -> bool:
    """An entry is `*`, a network, or an address or a domain with or without a port."""
    if entry == "*":
        return True
    address = _address(host)
    with suppress(ValueError):
        network = ip_network(entry, strict=False)
        return address is not None and address in network
    with suppress(ValueError):
        named = urlsplit(entry if "://" in entry else f"//{entry}")
        if (name := (named.hostname or "").strip("*.")) and named.port in (None, port):
            return address == ip_address(name) if address else f".{host}".endswith(f".{name}")
    return False


def _address(host: str) -> IPv4Address | IPv6Address | None:
    """As the system reads it, to which 127.1 is one too."""
    with suppress(OSError):
        return IPv4Address(socket.inet_aton(host))
    with suppress(ValueError):
        return IPv6Address(host).ipv4_mapped or IPv6Address(host)
    return None
