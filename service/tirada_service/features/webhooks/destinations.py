"""Where a webhook may post: to public addresses, and to the networks that the operator allows."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network

Address = IPv4Address | IPv6Address

_GLOBAL_IPV6, _NAT64 = IPv6Network("2000::/3"), IPv6Network("64:ff9b::/96")
_PROTOCOL_ASSIGNMENTS = IPv4Network("192.0.0.0/24")
"""Older Pythons call most of it global."""


def is_allowed(address: Address, networks: Iterable[IPv4Network | IPv6Network]) -> bool:
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in networks) or _is_public(address)


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
    if address in _NAT64:  # These and the next lead to the IPv4 address that they hold.
        return _is_public(IPv4Address(address.packed[-4:]))
    if address.sixtofour:
        return _is_public(address.sixtofour)
    return address in _GLOBAL_IPV6 and address.is_global
