"""The guard on addresses, as pure functions: nothing here connects to anything."""

from ipaddress import ip_address, ip_network

import pytest

from tirada_rules import Refusal
from tirada_service.features.webhooks.actions import checked_url
from tirada_service.features.webhooks.destinations import is_allowed

INSIDE = [
    "127.0.0.1",
    "0.0.0.0",
    "10.0.0.1",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.0.9",
    "100.64.0.1",
    "192.0.0.192",
    "224.0.0.1",
    "255.255.255.255",
    "::",
    "::1",
    "fe80::1",
    "fc00::1",
    "fec0::1",
    "ff0e::1",
    "::ffff:10.0.0.1",
    "::10.0.0.1",
    "64:ff9b::a00:1",
    "2002:a00:1::",
]


@pytest.mark.parametrize("address", INSIDE)
def test_an_address_that_is_not_public_is_not_allowed(address):
    assert not is_allowed(ip_address(address), [])


def test_public_addresses_are_allowed_and_so_are_the_operators_networks():
    assert all(
        is_allowed(ip_address(each), []) for each in ("93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822")
    )
    networks = [ip_network("10.1.0.0/16")]
    assert [
        is_allowed(ip_address(each), networks) for each in ("10.1.2.3", "::ffff:10.1.2.3", "10.2.0.1")
    ] == [True, True, False]


@pytest.mark.parametrize(
    "url",
    [
        "http://127.0.0.1/",
        "http://2130706433/",
        "http://0x7f.1/",
        "https://a@[::1]:8/",
        "http://①⓪.0.0.1",
        "ftp://bot.example",
        "bot.example",
        "",
    ],
)
def test_a_url_with_any_spelling_of_an_inside_address_is_refused(url):
    with pytest.raises(Refusal) as raised:
        checked_url(url, ())
    assert raised.value.code == "INVALID_INPUT"
