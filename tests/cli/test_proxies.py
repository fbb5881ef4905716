"""The command line beside the variables that name a proxy. Only servers of the test's own are connected to."""

import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from typer.testing import CliRunner

from tests.support.processes.replicated import spare_port
from tirada_cli.client import proxies
from tirada_cli.main import app


class Proxy(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_error(502)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def _without_the_developers_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def proxy():
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        server.asked, server.address = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def export(gm, tmp_path):
    words = ["export", str(tmp_path / "file"), "--token", gm.token, "--url"]
    return lambda url, **env: CliRunner().invoke(app, [*words, url], env=env, catch_exceptions=False)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("http_proxy", "http://{}"),
        ("all_proxy", "socks5://{}"),
        ("HTTPS_PROXY", "socks://{}"),
        ("no_proxy", "[::1]"),
    ],
)
def test_a_server_on_this_machine_is_reached_directly(export, gm, proxy, name, value):
    assert export(gm.url, **{name: value.format(proxy.address)}).exit_code == 0
    assert proxy.asked == []


def test_another_server_is_reached_through_the_proxy(export, proxy):
    export("http://tirada.invalid", http_proxy=proxy.address, no_proxy="[::1],::1/128")

    (asked,) = proxy.asked
    assert asked.startswith("http://tirada.invalid/v1/")


def test_a_proxy_that_is_down_is_named_as_a_cause(export):
    assert (
        "through the proxy" in export("http://tirada.invalid", http_proxy=f"127.0.0.1:{spare_port()}").stderr
    )


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("all_proxy", "socks5://me:hush@{}", "pip install socksio"),
        ("all_proxy", "socks4://me:hush@{}", "http://HOST:PORT"),
        ("http_proxy", "http://me:hush@{}x", "http://HOST:PORT"),
        ("SSL_CERT_FILE", "/missing/{}", "SSL_CERT_FILE"),
    ],
)
def test_a_proxy_or_certificates_that_cannot_be_used_are_told_in_a_line(
    export, proxy, monkeypatch, name, value, cause
):
    monkeypatch.setitem(sys.modules, "socksio", None)

    done = export("http://tirada.invalid", **{"all_proxy": proxy.address, name: value.format(proxy.address)})

    (line,) = done.stderr.splitlines()
    assert done.exit_code == 1
    assert cause in line
    assert "hush" not in line


@pytest.mark.parametrize(
    ("url", "no_proxy", "direct"),
    [
        *((f"http://{host}", "", True) for host in ("localhost", "mesa.localhost.", "127.9.9.9", "0.0.0.0")),
        *((f"http://{host}", "", True) for host in ("[::1]", "[::ffff:127.0.0.1]", "127.1")),
        ("http://localhost.example", "", False),
        ("https://a.mesa.example", "[::1], .MESA.example", True),
        ("https://a.mesa.example", "*.mesa.example", True),
        ("https://mesa.example", "https://mesa.example", True),
        ("https://mesa.example", "mesa.example:443", True),
        ("https://mesa.example", "mesa.example:80,esa.example,,[", False),
        ("https://mesa.example", "other.example,*", True),
        ("http://192.0.2.7", "192.0.2.0/24", True),
        ("http://192.0.2.7", "2.7,::/0", False),
        ("http://[2001:db8::1]:81", "[2001:db8::1]:81", True),
        ("http://[2001:db8::1]", "2001:db8::1", True),
    ],
)
def test_this_machine_and_what_no_proxy_names_have_no_proxy(monkeypatch, url, no_proxy, direct):
    monkeypatch.setenv("all_proxy", "127.0.0.1:1")
    monkeypatch.setenv("no_proxy", no_proxy)

    assert proxies.proxy_for(httpx.URL(url)) == (None if direct else "http://127.0.0.1:1")
