"""Tirada as deploy/systemd runs it, behind real nginx and real Caddy."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from websockets import InvalidStatus

from tests.support.jobs import ROSTER
from tests.support.processes.compose import DOMAIN
from tests.support.processes.namespaces import ROOT, Container, Machine, program
from tests.support.processes.servers import Process, RedisServer, environment
from tests.support.waiting import wait_until

pytestmark = pytest.mark.deploy

KEY = "k" * 32
EXAMPLE = (ROOT / "deploy/nginx.conf").read_text().replace("tirada.example.org", DOMAIN)


def nginx(machine, folder, site):
    certificates = f"/etc/letsencrypt/live/{DOMAIN}"
    subprocess.run(
        [
            *(program("openssl"), "req", "-x509", "-newkey", "ed25519", "-noenc", "-subj", f"/CN={DOMAIN}"),
            *("-addext", f"subjectAltName=DNS:{DOMAIN}", "-keyout", "privkey.pem", "-out", "fullchain.pem"),
        ],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    (folder / "nginx.conf").write_text(f"daemon off; user root; pid /tmp/pid; events {{}} http {{ {site} }}")
    mounts = dict.fromkeys((certificates, "/etc/nginx", "/var/lib/nginx", "/var/log/nginx"), folder)
    return Container(machine, [program("nginx")], {}, mounts=mounts), {"authority": folder / "fullchain.pem"}


def caddy(machine, folder):
    command = [program("caddy"), "run", "--config", ROOT / "deploy/Caddyfile"]
    env = {"DOMAIN": DOMAIN, "XDG_DATA_HOME": "/data"}
    return Container(machine, command, env, mounts={"/data": folder}), {"caddy": folder}


PROXIES = {
    "caddy": caddy,
    "nginx": lambda machine, folder: nginx(machine, folder, EXAMPLE),
    "nginx that rewrites Host": lambda machine, folder: nginx(
        machine, folder, EXAMPLE.replace("Host $http_host", "Host $proxy_host")
    ),
}


@pytest.fixture(scope="module")
def machine():
    """With the API at the address that the examples expect."""
    with Machine() as machine, machine.entered(), RedisServer() as redis:
        settings = {"admin_key": KEY, "public_url": f"https://{DOMAIN}", "trusted_proxies": "127.0.0.1"}
        command = [Path(sys.executable).with_name("tirada"), "api", "--port", "8000"]
        with Process(command, environment(redis_url=redis.url, **settings)):
            yield machine


@pytest.fixture(params=PROXIES)
def admin(request, machine, tmp_path, visit):
    proxy, trust = PROXIES[request.param](machine, tmp_path)
    with proxy:
        yield visit(KEY, **trust)
        print(proxy.log)


def test_the_pages_socket_opens_and_a_foreign_pages_does_not(admin):
    with admin.socket() as socket:
        socket.send(type="ping")
        assert socket.receive() == {"type": "pong"}
    with pytest.raises(InvalidStatus, match="403"), admin.socket(origin="https://elsewhere.example"):
        pass


def test_a_server_sent_event_is_passed_on_at_once(admin):
    gm = admin.new_campaign()
    with gm.connection() as client, client.stream("GET", f"/v1/events/stream?after={gm.roll()}") as stream:
        rolled = gm.roll()
        assert any(rolled in line for line in stream.iter_lines())


def test_the_limit_on_a_roster_is_tiradas_own(admin):
    gm = admin.new_campaign()
    header, row, _ = ROSTER.splitlines()
    roster = "\n".join([f"{header},Descripción", *[f"{row},{'a' * 16_000}"] * 130])
    assert len(roster) > 2_000_000
    checked = gm.http("POST", "/v1/rosters?dryRun=true", content=roster)
    assert (checked.status_code, checked.json()["count"]) == (200, 130)

    refused = gm.http("POST", "/v1/rosters?dryRun=true", content=roster * 6)
    assert (refused.status_code, refused.json()["code"]) == (413, "LIMIT_EXCEEDED")


def test_metrics_take_the_admin_key(admin):
    assert admin.holding(None).http("GET", "/metrics").status_code == 401
    assert "tirada_campaigns" in admin.http("GET", "/metrics").text


@pytest.mark.parametrize("name", ["caddy", "nginx"])
def test_a_request_that_fails_is_logged_without_its_path(name, tmp_path, visit):
    with Machine() as with_no_api, with_no_api.entered():
        proxy, trust = PROXIES[name](with_no_api, tmp_path)
        with proxy:
            visitor = visit(None, ready=False, **trust)

            def logged():
                return proxy.log + "".join(file.read_text() for file in tmp_path.glob("*.log"))

            assert wait_until(lambda: visitor.status_of("/a-secret-link")) == 502
            wait_until(lambda: re.search(r'"status":502|GET 502', logged()))
            assert "a-secret-link" not in logged()
