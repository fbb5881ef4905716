"""What `serve`, `api` and `worker` refuse, and what each part loads."""

import socket
import subprocess
import sys

import pytest

from tests.support.processes.servers import Api, RedisServer, run_tirada, status_of

NOWHERE = "unix:///nonexistent/socket"


def refusal(*arguments, **settings):
    result = run_tirada(*arguments, **settings)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        line = refusal("serve", "--port", port, data_dir=tmp_path)

    assert line == f"tirada: Port {port} is in use on 127.0.0.1. Choose another with --port."


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()

    line = refusal("serve", "--port", 0, "--data-dir", tmp_path / "file" / "data")

    assert f"{tmp_path}/file/data cannot be written (Not a directory)" in line


def test_every_bad_setting_is_named_in_one_line(tmp_path):
    line = refusal("serve", "--port", 0, data_dir=tmp_path, rate_limit="many", trusted_proxies="::1, caddy")

    assert "TIRADA_RATE_LIMIT is not valid" in line
    assert "TIRADA_TRUSTED_PROXIES is not valid" in line


@pytest.mark.parametrize("url", ["https://mesa.example:https", "https://:443", "https://[::1"])
def test_a_public_url_that_is_no_origin_is_refused(tmp_path, url):
    assert "TIRADA_PUBLIC_URL is not valid" in refusal(
        "serve", "--port", 0, data_dir=tmp_path, public_url=url
    )


def test_a_bad_redis_url_is_refused_without_showing_its_password():
    line = refusal("worker", redis_url="redis://:hunter2/x@localhost")

    assert "TIRADA_REDIS_URL is not valid" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("part", ["api", "worker"])
def test_one_part_needs_a_redis_url(part):
    assert "TIRADA_REDIS_URL is not set" in refusal(part, open_signup=True)


@pytest.mark.parametrize("command", [["api"], ["serve", "--host", "0.0.0.0"]], ids=" ".join)
def test_a_server_that_others_can_reach_needs_an_admin_key_or_open_signup(command):
    line = refusal(*command, "--port", 0, redis_url=NOWHERE)

    assert "TIRADA_ADMIN_KEY" in line
    assert "TIRADA_OPEN_SIGNUP" in line


def test_the_api_starts_before_its_storage_and_warns_of_a_misspelt_setting():
    with RedisServer() as redis:
        redis.stop()
        with Api(redis.url, rate_limt=5) as api:
            assert status_of(f"{api.url}/readyz") == 503
            assert run_tirada("health", "api", "--port", api.port).returncode == 1

            redis.start()

            api.wait_for(lambda: status_of(f"{api.url}/readyz") == 200)
            assert api.stop() == 0
            assert any("Did you mean TIRADA_RATE_LIMIT?" in record["message"] for record in api.records)
            assert len(api.records) == len(api.log.splitlines())


@pytest.mark.parametrize(
    ("module", "foreign"),
    [
        ("tirada_cli.serve.api_server", {"tirada_worker", "numpy", "typst", "discord", "mcp"}),
        ("tirada_worker.runner.process", {"starlette", "strawberry", "uvicorn"}),
        ("tirada_cli.serve.standalone", {"tirada_worker", "numpy", "starlette", "strawberry", "rattler"}),
    ],
    ids=["api", "worker", "supervisor"],
)
def test_no_part_loads_another(module, foreign):
    script = f"import sys, tirada_cli.main, {module}; print(*sys.modules)"

    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)

    assert foreign.isdisjoint(loaded.stdout.split())
