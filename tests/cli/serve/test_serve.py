import shlex
import signal
import socket
from ipaddress import ip_address

import httpx
import pytest
from redis import Redis

from tests.support.processes.servers import Serve, is_alive, run_tirada, status_of
from tests.support.waiting import wait_until
from tirada_cli.admin.storage import storage
from tirada_cli.serve.addresses import Address
from tirada_cli.serve.standalone import welcome
from tirada_service.settings import Settings

PARTS = ("storage", "api", "worker")
CREATE_CAMPAIGN = {"query": 'mutation { campaignCreate(input: {name: "Mesa"}) { token } }'}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("serve") / "la mesa de Íñigo, 100%"


@pytest.fixture(scope="module")
def serve(folder):
    with Serve(folder) as process:
        yield process


def put(folder, key):
    with storage(Settings(), folder) as url, Redis.from_url(url) as redis:
        redis.set(key, 1)


def has(folder, key):
    with storage(Settings(), folder) as url, Redis.from_url(url) as redis:
        return redis.exists(key)


def test_the_request_that_it_prints_works(serve):
    line = next(line for line in serve.log.splitlines() if line.strip().startswith("curl"))
    _, url, _, header, _, body = shlex.split(line)

    answer = httpx.post(url, headers=dict([header.split(": ")]), content=body)

    assert answer.is_success, answer.text


def test_on_loopback_anyone_may_create_a_campaign(serve):
    answer = httpx.post(f"{serve.url}/graphql", json=CREATE_CAMPAIGN).json()

    assert answer["data"]["campaignCreate"]["token"]


def test_its_storage_opens_no_port(serve):
    (server,) = serve.children("storage")

    assert server.net_connections("inet") == []


def test_a_second_serve_on_the_folder_is_refused_and_harms_nothing(serve, folder):
    children = [serve.children(part) for part in PARTS]

    second = run_tirada("serve", "--port", 0, data_dir=folder)

    assert second.returncode == 1
    assert second.stderr.splitlines() == [
        f"tirada: Another Tirada is using the data folder {folder}. "
        "Stop it, or choose another with --data-dir."
    ]
    assert [serve.children(part) for part in PARTS] == children


@pytest.mark.parametrize("part", PARTS)
def test_a_child_that_dies_is_started_again(serve, folder, part):
    put(folder, part)
    (child,) = serve.children(part)

    child.kill()

    serve.wait_for(lambda: serve.children(part) not in ([], [child]))
    serve.wait_for(lambda: status_of(f"{serve.url}/readyz") == 200)
    assert has(folder, part)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda number: number.name)
def test_a_signal_stops_every_child_and_a_request_in_flight_is_answered(tmp_path, number):
    body = b'{"query": "{ __typename }"}'
    with Serve(tmp_path, workers=0) as serve, socket.socket() as caller:
        assert serve.children("worker") == []
        children = serve.descendants()
        (api,), (server,) = serve.children("api"), serve.children("storage")
        caller.settimeout(60)
        caller.connect(("127.0.0.1", serve.port))
        caller.sendall(
            b"POST /graphql HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body)
        )
        assert caller.recv(1024).startswith(b"HTTP/1.1 100")

        serve.send(number)
        wait_until(lambda: all(link.status != "LISTEN" for link in api.net_connections("tcp")))
        assert is_alive(server)
        caller.sendall(body)

        assert caller.recv(1024).startswith(b"HTTP/1.1 200")
        assert serve.wait() == 0
        assert not any(map(is_alive, children))
        assert "Traceback" not in serve.log


def test_after_kill_9_of_serve_alone_or_of_all_the_next_start_has_the_port_and_the_data(tmp_path):
    with Serve(tmp_path) as serve:
        put(tmp_path, "first")
        orphans = serve.descendants()
        serve.kill(alone=True)
        serve.start()
        wait_until(lambda: not any(map(is_alive, orphans)), "the orphans to end")

        put(tmp_path, "second")
        serve.kill()
        serve.start()

        assert has(tmp_path, "first")
        assert has(tmp_path, "second")


def test_with_an_outside_redis_it_runs_no_storage_and_leaves_the_folder_alone(tmp_path, redis_server):
    with Serve(tmp_path / "data", workers=2, redis_url=redis_server.url) as serve:
        assert [len(serve.children(part)) for part in PARTS] == [0, 1, 2]
        assert not (tmp_path / "data").exists()


def test_the_welcome_gives_addresses_that_a_browser_can_open(monkeypatch):
    monkeypatch.setattr("tirada_cli.serve.addresses._lan_ips", lambda: [ip_address("192.0.2.7")])

    everywhere = welcome(Address(ip_address("0.0.0.0"), 8000), "here")
    loopback = welcome(Address(ip_address("::1"), 8000), "here")

    assert "http://127.0.0.1:8000/graphql" in everywhere
    assert "http://127.0.0.1:8000/docs" in everywhere
    assert "http://192.0.2.7:8000/" in everywhere
    assert "0.0.0.0" not in everywhere
    assert "http://[::1]:8000/graphql" in loopback
    assert "192.0.2.7" not in loopback
