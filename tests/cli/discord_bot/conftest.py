import pytest

from tests.support.client import Client
from tests.support.discord.bot import Bot
from tests.support.discord.stand_in import Discord


@pytest.fixture(scope="module")
def account(api):
    return Client(api.url, Client(api.url).do("accountSignIn", label="Discord")["token"])


@pytest.fixture(scope="module")
def discord(account):
    """With one bot for all the tests of a module. Each test takes channels of its own."""
    with Discord() as stand_in, Bot(stand_in, account.url, account.token):
        yield stand_in
