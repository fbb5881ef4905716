"""Where a request comes from: its address, and the page that sent it."""

import re
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

LOCAL_HOST = r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?"
LOCAL_ORIGIN = rf"https?://{LOCAL_HOST}"

Networks = tuple[IPv4Network | IPv6Network, ...]

_FORWARDING = frozenset(
    {b"forwarded", b"x-forwarded-for", b"x-forwarded-host", b"x-forwarded-proto", b"x-real-ip", b"via"}
)
_LOOPBACK_HOST = re.compile(r"(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?", re.IGNORECASE)


def origin_of(url: str) -> str:
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.partition('/')[0].rpartition('@')[2]}"


def is_public(url: str | None) -> bool:
    """Whether it is an address for other machines."""
    return url is not None and not _LOOPBACK_HOST.fullmatch(origin_of(url).partition("://")[2])


def is_forwarded(headers: dict[bytes, bytes]) -> bool:
    return not _FORWARDING.isdisjoint(headers)


def is_direct(headers: dict[bytes, bytes], allowed_origins: tuple[str, ...]) -> bool:
    """Whether a request to a loopback server is its user's own: not a proxy's, nor a foreign page's."""
    host, origin = headers.get(b"host", b""), headers.get(b"origin", b"")
    return not is_forwarded(headers) and _from_here(host, origin, allowed_origins)


@lru_cache(maxsize=64)
def _from_here(host: bytes, origin: bytes, allowed_origins: tuple[str, ...]) -> bool:
    page = origin.decode("latin-1")
    if page and page not in allowed_origins and not _LOOPBACK_HOST.fullmatch(page.partition("://")[2]):
        return False
    return bool(_LOOPBACK_HOST.fullmatch(host.decode("latin-1")))


@lru_cache(maxsize=1024)
def is_trusted(address: str, proxies: Networks) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in proxies)


def client_address(peer: str, forwarded_for: list[bytes], proxies: Networks) -> str:
    """The last hop that is not a trusted proxy. Whatever comes before it, the client may have made up."""
    hops = [hop.strip() for hop in b",".join(forwarded_for).decode("latin-1").split(",") if hop.strip()]
    while hops and is_trusted(peer, proxies):
        peer = hops.pop()
    return peer


def client_network(address: str) -> str:
    """An IPv6 user has a whole /64 to choose addresses from."""
    if ":" not in address:
        return address
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
