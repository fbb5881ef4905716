"""Each route with a handler of its own lets in those whom its description names, and nobody else."""

import re

import httpx
import pytest

from tests.support.campaigns.tables import laid_table
from tests.support.client import Client
from tirada_service.transports.rest.declaration import FileEndpoint
from tirada_service.transports.rest.routes import ENDPOINTS

FILES = {each.name: each for each in ENDPOINTS if isinstance(each, FileEndpoint)}


@pytest.fixture(scope="module")
def table(api):
    return laid_table(api)


@pytest.mark.parametrize("name", FILES)
def test_each_caller_is_let_in_or_turned_away_as_declared(api, table, name):
    route, access = FILES[name].route, FILES[name].access
    url = api.url + re.sub(r"{\w+}", table.hero, route.path)

    def turned_away(client):
        with httpx.stream(route.method, url, headers=client.headers, trust_env=False) as response:
            assert response.status_code < 500
            return response.status_code if response.status_code in (401, 403) else None

    assert turned_away(table.gm) is None
    assert turned_away(table.player) == (403 if access.role == "GM" else None)
    assert turned_away(table.observer) == (403 if access.role in ("GM", "PLAYER") else None)
    assert turned_away(Client(api.url)) == (None if access.tokenless else 401)
    if not access.tokenless:
        assert turned_away(Client(api.url, table.gm.token[:-8] + "00000000")) == 401
