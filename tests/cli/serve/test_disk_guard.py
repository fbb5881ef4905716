"""The guard against a real server, with a disk whose free space the test names."""

from types import SimpleNamespace

import pytest

from tests.support.client import new_campaign
from tests.support.processes.servers import Api, RedisServer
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


def test_what_was_erased_leaves_the_files_once_there_is_room_to_rewrite_them(disk):
    def on_disk():
        files = (each for each in server.folder.rglob("*.[ar][od][fb]"))
        return any(b"ana@correo.example" in each.read_bytes() for each in files)

    with RedisServer() as server, Api(server.url) as api, server.client() as redis:
        guard, gm = disk_guard.DiskGuard(server.folder, server.url, 0), new_campaign(api)
        gm.do("memberErase", memberId=gm.invite(label="ana@correo.example").member_id)
        wait_until(lambda: redis.get("tirada:erased"))
        disk.free = 32 * MIB
        guard.check()
        assert (on_disk(), redis.info("persistence")["aof_rewrites"]) == (True, 0)

        disk.free = 100 * MIB
        wait_until(lambda: guard.check() or redis.get("tirada:erased") == b"0")
        assert (on_disk(), redis.info("persistence")["aof_rewrites"]) == (False, 1)
