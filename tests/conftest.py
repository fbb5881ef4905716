"""What every test shares. Each pytest-xdist process gets servers of its own.

A test that kills, pauses or reconfigures a server starts its own, from `tests.support.servers`.
"""

import gc
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

import tirada_service.app  # noqa: F401 (declares the actions, for tests that call them in this process)
from tests.support.client import Client, new_campaign
from tests.support.processes.servers import Api, RedisServer, Worker

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

# A shell starts background commands with Ctrl-C ignored, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests start hundreds of processes, and each would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all the modules and all the tests.


@pytest.fixture(scope="session", autouse=True)
def _without_the_developers_settings():
    """No test may reach the data that a `TIRADA_*` variable of the shell points to."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("TIRADA_")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def api(redis_server):
    """An API process with open signup, no rate limit, and no limit that a slow machine would reach first."""
    with Api(redis_server.url, max_work_seconds=1000) as process:
        yield process


@pytest.fixture(scope="session")
def worker(redis_server):
    with Worker(redis_server.url) as process:
        yield process


@pytest.fixture
def gm(api):
    """The GM of a new campaign of the 2d6 game."""
    return new_campaign(api)


@pytest.fixture
def d12_gm(api):
    return new_campaign(api, "D12")


@pytest.fixture
def stranger(api):
    """A caller with no token."""
    return Client(api.url)
