"""The manual's Compose recipes, alone and together."""

import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.processes.compose import ELSEWHERE, Project, configured
from tests.support.waiting import wait_until

pytestmark = pytest.mark.deploy


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()


@contextmanager
def receiving(internet):
    with internet.entered():
        server = HTTPServer((ELSEWHERE, 80), Receiver, bind_and_activate=False)
    with server:
        server.posts = []
        server.socket.bind(server.server_address)  # Its own way would look up the address's name.
        server.server_activate()
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server.posts
        finally:
            server.shutdown()


def reaches(machine, address, port):
    with machine.entered(), socket.socket() as connection:
        return connection.connect_ex((address, port)) == 0


@pytest.mark.parametrize("missing", ["TIRADA_ADMIN_KEY", "VALKEY_PASSWORD", "DOMAIN"])
def test_no_secret_has_a_default_and_neither_has_the_name(tmp_path, missing):
    with pytest.raises(ValueError, match=f"{missing} is missing a value: set it in .env"):
        configured(tmp_path, "tls", **{missing: ""})


def test_the_recipes_combine_in_either_order(tmp_path):
    both = configured(tmp_path, "tls", "replicated")
    other_way = configured(tmp_path, "replicated", "tls")
    for config in (both, other_way):
        api = config["services"]["api"]
        assert {"caddy", "valkey-3", "sentinel-3"} <= config["services"].keys()
        assert api["environment"]["TIRADA_REDIS_URL"].startswith("redis+sentinel://")
        assert "ports" not in api
        caddy = config["services"]["caddy"]["networks"]["front"]["ipv4_address"]
        assert api["environment"]["TIRADA_TRUSTED_PROXIES"] == caddy


def test_the_bot_comes_only_with_its_profile_and_holds_no_secret_of_the_servers(tmp_path):
    assert "discord" not in configured(tmp_path)["services"]

    services = configured(tmp_path, "discord", "tls", DISCORD_TOKEN="d", BOT_ACCOUNT_TOKEN="a")["services"]

    bot = services["discord"]
    assert bot["environment"] == {"TIRADA_URL": "http://api:8000", "TIRADA_TOKEN": "a", "DISCORD_TOKEN": "d"}
    assert (bot["build"]["args"], list(bot["networks"])) == ({"EXTRAS": "[discord]"}, ["front"])
    assert "front" in services["api"]["networks"]


@pytest.mark.parametrize(
    "recipes",
    [(), ("tls",), ("replicated",), ("replicated", "tls")],
    ids=lambda each: "+".join(each) or "alone",
)
def test_a_roll_reaches_the_page_and_a_webhook_and_the_storage_reaches_nobody(tmp_path, visit, recipes):
    with (
        Project(tmp_path, *recipes, WORKERS=1, TIRADA_WEBHOOK_NETWORKS=ELSEWHERE) as project,
        receiving(project.internet) as posts,
    ):
        project.up()
        admin = visit(project.admin_key, caddy=project.volume("certificates") if "tls" in recipes else None)
        assert admin.holding(None).denial("campaignCreate", name="Mesa") == "UNAUTHENTICATED"
        gm = admin.new_campaign()
        gm.do("webhookCreate", url=f"http://{ELSEWHERE}/")
        before = gm.roll()
        with gm.subscribed("events", select="node { id }", after=before) as feed:
            rolled = gm.roll()
            assert next(feed) == {"node": {"id": rolled}}
        wait_until(lambda: rolled in json.dumps(posts), "the webhook")

        project.wait_until_healthy(*project.services.keys() - {"caddy"})
        assert not reaches(project["valkey"].machine, ELSEWHERE, 80)
        assert reaches(project.host, "127.0.0.1", 8000) is ("tls" not in recipes)
        assert reaches(project.internet, "198.51.100.1", 443) is ("tls" in recipes)
        assert not reaches(project.internet, "198.51.100.1", 8000)
        assert "can lose data" not in project["api"].log


def test_the_storage_wants_its_password_and_keeps_what_was_written_and_workers_stop_cleanly(tmp_path, visit):
    with Project(tmp_path) as project:
        project.up()
        gm = visit(project.admin_key).new_campaign()
        rolled = gm.roll()
        assert "NOAUTH" in project["valkey"].run("env", "-u", "REDISCLI_AUTH", "valkey-cli", "ping").stdout

        wait_until(lambda: project["valkey"].run("valkey-cli", "scard", "rq:workers").stdout == "2\n")
        assert project.is_healthy("worker")
        assert [worker.stop() for worker in project.containers["worker"]] == [0, 0]
        assert not project.is_healthy("worker")

        project.kill("valkey")
        assert not project.is_healthy("valkey")
        project.up("valkey")
        wait_until(gm.is_served)
        assert [event["id"] for event in gm.history()] == [rolled]
