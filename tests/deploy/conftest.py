"""Reaching a deployment as its users do."""

import socket
import ssl
from contextlib import suppress
from itertools import count

import httpx
import pytest

from tests.support.client import PATIENCE, Client, Denied
from tests.support.processes.compose import DOMAIN
from tests.support.waiting import wait_until

_KEYS = count()


class Visitor(Client):
    """At the public name over TLS, if it has an authority to trust. No connection outlives its namespace."""

    def __init__(self, authority=None, token=None):
        super().__init__(f"https://{DOMAIN}" if authority else "http://127.0.0.1:8000", token)
        self.authority = authority
        self.trust = ssl.create_default_context(cafile=authority) if authority else False

    def holding(self, token):
        return Visitor(self.authority, token)

    def new_campaign(self):
        return self.holding(self.do("campaignCreate", name="Mesa")["token"])

    def connection(self):
        return httpx.Client(
            base_url=self.url, headers=self.headers, verify=self.trust, timeout=PATIENCE, trust_env=False
        )

    def http(self, method, path, **options):
        with self.connection() as connection:
            return connection.request(method, path, **options)

    def graphql(self, query, **variables):
        """Asks again while the storage is away."""

        def answer():
            try:
                return Client.graphql(self, query, **variables)
            except Denied as denied:
                if denied.code != "UNAVAILABLE":
                    raise

        return wait_until(answer, "the storage to answer", interval=0.1)

    def roll(self):
        """The id of its event."""
        return self.do("diceRoll", expression="2d6", idempotencyKey=str(next(_KEYS)))["event"]["id"]

    def socket(self, **options):
        """As the page opens it."""
        return super().socket(**{"origin": self.url, "ssl": self.trust or None} | options)

    def status_of(self, path):
        with suppress(httpx.TransportError):
            return self.http("GET", path).status_code

    def is_served(self):
        return self.status_of("/readyz") == 200


@pytest.fixture
def visit(monkeypatch):
    """A caller, once the deployment is ready. Give it the folder of Caddy's data, or another authority's file."""
    look_up = socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *more: look_up("127.0.0.1" if host == DOMAIN else host, *more)
    )

    def visitor(token, *, caddy=None, authority=None, ready=True):
        if caddy:
            wait_until(lambda: any(caddy.glob(f"caddy/certificates/**/{DOMAIN}.crt")), "Caddy's certificate")
            authority = caddy / "caddy/pki/authorities/local/root.crt"
        caller = Visitor(authority, token)
        if ready:
            wait_until(caller.is_served, "the deployment to be ready", interval=0.1)
        return caller

    return visitor
