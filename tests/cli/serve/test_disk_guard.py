"""The guard against a real server, with a disk whose free space the test names."""

from types import SimpleNamespace

import pytest

from tests.support.processes.servers import RedisServer
from tests.support.waiting import wait_until
from tirada_cli.serve import disk_guard
from tirada_service.settings import MIB


@pytest.fixture
def disk(monkeypatch):
    disk = SimpleNamespace(free=36 * MIB)
    monkeypatch.setattr(disk_guard.shutil, "disk_usage", lambda _: disk)
    return disk


def test_the_log_is_rewritten_only_while_the_disk_has_room_for_the_copy(disk, caplog):
    with RedisServer(auto_aof_rewrite_min_size="4mb") as server, server.client() as redis:
        guard = disk_guard.DiskGuard(server.folder, server.url, 0)
        redis.config_set(*(word for setting in guard.config().items() for word in setting))
        redis.set("history", bytes(8 * MIB))
        guard.check()
        guard.check()

        assert redis.config_get("auto-aof-rewrite-percentage") == {"auto-aof-rewrite-percentage": "0"}
        assert redis.info("persistence")["aof_rewrites"] == 0
        assert redis.set("gold", 21)
        (warning,) = caplog.messages
        assert "no room to rewrite" in warning

        disk.free = 100 * MIB
        guard.check()
        wait_until(lambda: redis.info("persistence")["aof_rewrites"] == 1)
