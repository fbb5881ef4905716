"""Choosing a server. That only reads `--version`, so scripts stand for the programs."""

import pytest

from tirada_cli.failures import Failure
from tirada_cli.serve import valkey
from tirada_cli.serve.server_programs import find_server, identify

REDIS_6 = "Redis server v=6.2.14 sha=00000000:0"
REDIS_7 = "Redis server v=7.0.15 sha=00000000:0"
VALKEY_8 = "Valkey server v=8.1.3 sha=00000000:0"
VALKEY_9 = "Valkey server v=9.1.0 sha=00000000:0"
DOWNLOAD = valkey._download


def program(path, version_line):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho '{version_line}'\n")
    path.chmod(0o755)
    return path


@pytest.fixture(autouse=True)
def on_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(valkey, "user_cache_path", lambda name: tmp_path / "cache" / name)
    return tmp_path / "bin"


@pytest.fixture(autouse=True)
def downloads(monkeypatch):
    prefixes = []

    async def download(staged, *, final, cache):
        program(staged / "bin" / "valkey-server", VALKEY_9)
        prefixes.append(final)

    monkeypatch.setattr(valkey, "_download", download)
    return prefixes


@pytest.mark.parametrize(
    ("line", "expected"),
    [(REDIS_7, "Redis 7.0.15"), ("Server v=7.2.5 sha=0", "Valkey 7.2.5"), ("usage: x", "None")],
)
def test_a_program_is_known_by_its_answer_and_not_by_its_name(on_path, line, expected):
    assert str(identify(program(on_path / "redis-server", line))) == expected


def test_the_recorded_server_comes_first_then_valkey_then_redis(on_path, tmp_path, downloads):
    program(on_path / "redis-server", REDIS_7)
    assert str(find_server()) == "Redis 7.0.15"

    program(on_path / "valkey-server", VALKEY_9)
    assert str(find_server()) == "Valkey 9.1.0"

    recorded = identify(program(tmp_path / "elsewhere" / "valkey-server", VALKEY_8))
    assert find_server(recorded) == recorded
    assert downloads == []


def test_a_redis_before_7_is_passed_over_and_valkey_is_installed_once(on_path, downloads):
    program(on_path / "redis-server", REDIS_6)

    first, second = find_server(), find_server()

    assert (str(first), second) == ("Valkey 9.1.0", first)
    assert len(downloads) == 1


def test_an_emptied_cache_is_filled_again(downloads):
    recorded = find_server()
    recorded.path.unlink()

    assert find_server(recorded) == recorded
    assert len(downloads) == 2


def test_valkey_is_not_installed_for_a_folder_of_redis(on_path, downloads):
    recorded = identify(program(on_path / "redis-server", REDIS_7))
    recorded.path.unlink()

    with pytest.raises(Failure, match=r"Put Redis 7\.0\.15 or a later Redis on PATH"):
        find_server(recorded)
    assert downloads == []


def test_a_failed_install_names_the_ways_out_and_leaves_nothing(tmp_path, monkeypatch):
    async def download(staged, *, final, cache):
        program(staged / "bin" / "valkey-server", VALKEY_9)
        raise ConnectionError("no route")

    monkeypatch.setattr(valkey, "_download", download)

    with pytest.raises(Failure, match=r"no route.*on PATH, or set TIRADA_REDIS_URL"):
        find_server()
    assert list((tmp_path / "cache" / "tirada").iterdir()) == []


def test_the_pinned_valkey_is_not_installed_for_a_folder_of_a_later_one(on_path, downloads):
    recorded = identify(program(on_path / "valkey-server", "Valkey server v=9.99.0 sha=0"))
    recorded.path.unlink()

    with pytest.raises(Failure, match=r"Put Valkey 9\.99\.0 or a later Valkey on PATH"):
        find_server(recorded)
    assert downloads == []


def test_one_exact_version_of_valkey_is_asked_for(monkeypatch):
    async def solve(channels, specs, **_):
        raise LookupError(*specs)

    monkeypatch.setattr(valkey, "_download", DOWNLOAD)
    monkeypatch.setattr("rattler.solve", solve)

    with pytest.raises(Failure, match=r"\(valkey-server ==\d+\.\d+\.\d+\)"):
        find_server()
