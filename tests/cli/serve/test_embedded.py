"""The embedded server and its folder, through `storage`."""

import json
import shutil
import stat
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from redis import Redis

from tests.support.processes.servers import server_program
from tirada_cli.admin.storage import storage
from tirada_cli.failures import Failure
from tirada_cli.serve.data_folder import DataFolder
from tirada_cli.serve.server_programs import identify
from tirada_service.settings import Settings


@pytest.fixture(autouse=True)
def program(tmp_path, monkeypatch):
    """The server under test is the only one to be found."""
    on_path = tmp_path / "bin" / "valkey-server"
    on_path.parent.mkdir()
    on_path.symlink_to(server_program())
    monkeypatch.setenv("PATH", str(on_path.parent))
    monkeypatch.setattr("tirada_cli.serve.valkey.installed", lambda: on_path)
    return identify(on_path)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@contextmanager
def opened(folder, **settings):
    with storage(Settings(**settings), folder) as url, Redis.from_url(url, decode_responses=True) as redis:
        yield redis


def write_gold(folder):
    with opened(folder) as redis:
        redis.set("gold", 21)


def read_gold(folder):
    with opened(folder) as redis:
        return redis.get("gold")


def edit_record(folder, **changes):
    record = folder / "server.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | changes))


def test_it_is_durable_and_private(folder):
    with opened(folder) as redis:
        config = redis.config_get("append*", "maxmemory-policy", "unixsocket")
        socket = Path(config["unixsocket"])
        modes = [stat.S_IMODE(path.stat().st_mode) for path in (socket, socket.parent, folder / "storage")]

    assert (config["appendonly"], config["appendfsync"]) == ("yes", "always")
    assert config["maxmemory-policy"] == "noeviction"
    assert modes == [0o600, 0o700, 0o700]
    assert not socket.exists()


@pytest.mark.parametrize(
    ("setting", "limit"), [(None, psutil.virtual_memory().total // 2), (50_000_000, 50_000_000), (0, 0)]
)
def test_it_may_fill_half_of_the_memory_or_what_is_set(folder, setting, limit):
    with opened(folder, max_storage_bytes=setting) as redis:
        assert redis.config_get("maxmemory") == {"maxmemory": str(limit)}


@pytest.mark.parametrize("name", ["a" * 200, "ñ \"' #?%41"], ids=["long", "odd"])
def test_any_folder_name_will_do(name, monkeypatch, program):
    folder = program.path.parent / name
    monkeypatch.setenv("LC_ALL", "xx_YY.UTF-8")

    write_gold(folder)

    assert read_gold(folder) == "21"


def test_a_tilde_that_the_shell_left_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))

    assert DataFolder.at(Path("~/mesa")).path == tmp_path / "mesa"


def test_a_second_command_joins_the_running_server_and_leaves_it_running(folder):
    with opened(folder) as first:
        write_gold(folder)

        assert first.get("gold") == "21"


def test_a_copy_of_a_folder_in_use_gets_a_server_of_its_own(folder, tmp_path):
    with opened(folder) as original:
        original.set("gold", 3)
        shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("socket"))

        write_gold(tmp_path / "copy")

        assert original.get("gold") == "3"


def test_a_redis_url_wins_over_the_folder(folder):
    with storage(Settings(redis_url="unix:///elsewhere"), folder) as url:
        assert url == "unix:///elsewhere"
    assert not folder.exists()


def test_a_newer_version_opens_the_folder_and_is_recorded(folder, program):
    write_gold(folder)
    edit_record(folder, version=[6, 9, 9], path="/nonexistent/server")

    assert read_gold(folder) == "21"
    assert DataFolder(folder).last_server() == program


@pytest.mark.parametrize("difference", ["older", "other"])
def test_an_older_or_other_server_is_refused_and_the_data_stays(folder, program, difference):
    write_gold(folder)
    other_name = {"Redis": "Valkey", "Valkey": "Redis"}[program.name]
    changes = {"version": [program.version[0], 99, 0]} if difference == "older" else {"name": other_name}
    edit_record(folder, **changes)
    writer = DataFolder(folder).last_server()

    with pytest.raises(Failure, match=f"written by {writer}, and this machine has {program}"):
        read_gold(folder)

    assert DataFolder(folder).last_server() == writer
    edit_record(folder, name=program.name, version=program.version)
    assert read_gold(folder) == "21"


def test_data_of_an_unknown_server_is_not_opened(folder):
    write_gold(folder)
    (folder / "server.json").unlink()

    with pytest.raises(Failure, match=r"server\.json is missing or damaged"):
        read_gold(folder)


def test_a_server_that_cannot_read_its_files_says_why(folder):
    write_gold(folder)
    (journal,) = folder.glob("storage/appendonlydir/*.incr.aof")
    journal.write_bytes(b"damaged" + journal.read_bytes())

    with pytest.raises(Failure, match=r"ended while starting.*storage\.log ends with: Bad file format"):
        read_gold(folder)
