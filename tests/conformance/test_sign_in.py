"""Signing in with a real OpenID Connect provider, and the app of the frontend guide."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.support.accounts import memberships
from tests.support.client import Client, new_campaign
from tests.support.manual import ROOT, blocks, commands, paste, save_scripts
from tests.support.processes.servers import Api, Process, environment
from tests.support.waiting import wait_until

pytestmark = pytest.mark.conformance

EXAMPLE, GUIDE = ROOT / "examples" / "companion", "docs/guides/frontend.md"


class Provider(Process):
    """It keeps its port, and has a new key at each start."""

    issuer = None

    def _command(self):
        return ["node", EXAMPLE / "provider.mjs", httpx.URL(self.issuer).port if self.issuer else 0]

    def _has_started(self):
        self.issuer = (printed := self._printed(r"The issuer is (\S+)\n")) or self.issuer
        return printed

    def identity_of(self, name):
        script = f"import {{ login }} from './login.mjs'; console.log(await login('{name}'))"
        command, env = ["node", "--input-type=module", "-e", script], environment(oidc_issuer=self.issuer)
        return subprocess.check_output(command, cwd=EXAMPLE, env=env, text=True, timeout=60)


@pytest.fixture
def provider():
    with Provider() as process:
        yield process


@pytest.fixture
def server(redis_server, provider):
    with Api(redis_server.url, oidc_issuer=provider.issuer, oidc_audience="companion") as api:
        yield api


@pytest.fixture
def folder(tmp_path):
    """A checkout's example, with the guide's files saved in it."""
    copy = tmp_path / "examples" / "companion"
    shutil.copytree(EXAMPLE, copy, ignore=shutil.ignore_patterns("node_modules"))
    (copy / "node_modules").symlink_to(EXAMPLE / "node_modules")
    save_scripts(GUIDE, copy)
    return copy


def test_sign_in_goes_on_through_a_rotation_of_keys_and_an_outage(provider, server):
    app, with_the_first_key = Client(server.url), provider.identity_of("ana")
    ana = app.sign_in(idToken=with_the_first_key)

    provider.kill()
    provider.start()
    with_the_second = provider.identity_of("ana")
    assert app.sign_in(idToken=with_the_second).account_id == ana.account_id

    provider.kill()
    provider.start()
    with_the_third = provider.identity_of("ana")
    provider.kill()
    assert app.denial("accountSignIn", idToken=with_the_third) == "UNAVAILABLE"
    assert app.sign_in(idToken=with_the_second).account_id == ana.account_id
    assert len(memberships(ana)) == 1

    provider.start()
    body = {"idToken": provider.identity_of("ana")}
    wait_until(lambda: app.http("POST", "/v1/accounts/sign-in", json=body).is_success, interval=0.2)
    withdrawn = (with_the_first_key, with_the_second)
    assert {app.denial("accountSignIn", idToken=each) for each in withdrawn} == {"UNAUTHENTICATED"}


def test_a_provider_that_hangs_delays_no_other_request(provider, server):
    app, gm, known = Client(server.url), new_campaign(server), provider.identity_of("ana")
    app.sign_in(idToken=known)
    provider.kill()
    provider.start()
    unknown = provider.identity_of("ana")
    provider.pause()

    def calls_to_it():
        connections = psutil.Process(server.pid).net_connections("tcp")
        return sum(
            bool(each.raddr) and each.raddr.port == httpx.URL(provider.issuer).port for each in connections
        )

    with ThreadPoolExecutor(5) as pool:
        waiting = [pool.submit(app.sign_in, idToken=unknown) for _ in range(5)]
        wait_until(calls_to_it)
        gm.do("diceRoll", expression="1d6")
        ana = app.sign_in(idToken=known)
        assert (calls_to_it(), any(each.done() for each in waiting)) == (1, False)
        provider.resume()
        assert {each.result().account_id for each in waiting} == {ana.account_id}


def test_the_guides_app_is_short_prints_what_it_shows_and_leaves_no_account(
    provider, server, folder, redis_server
):
    sources = "".join(each.source for each in blocks(GUIDE, "js"))
    assert len(sources.splitlines()) < 60
    with redis_server.client() as redis:
        before = set(redis.keys("tirada:c:shared:index:*"))
        paste(commands(GUIDE), server.url, folder.parents[1], TIRADA_OIDC_ISSUER=provider.issuer)
        assert set(redis.keys("tirada:c:shared:index:*")) == before


def test_the_guides_feed_misses_nothing_when_its_server_dies_and_stops_when_revoked(folder, gm, redis_server):
    def roll():
        return gm.do("diceRoll", expression="1d6 # a: b")["event"]["id"]

    (folder / "print.mjs").write_text("""
        import { follow } from "./tirada.mjs";
        const feed = follow({ token: process.argv[2] }, "0");
        feed.addEventListener("message", ({ data }) => console.log(JSON.parse(data).id));
        feed.addEventListener("error", ({ code }) => code && console.log(code));
        setInterval(() => feed.readyState === feed.CLOSED && process.exit(), 50);
    """)
    watcher, rolled = gm.invite("OBSERVER"), [roll()]
    with (
        Api(redis_server.url) as api,
        Process(["node", folder / "print.mjs", watcher.token], environment(url=api.url)) as client,
    ):
        client.wait_for(lambda: rolled[-1] in client.log)
        api.kill()
        rolled.append(roll())
        api.start()
        rolled.append(roll())
        client.wait_for(lambda: rolled[-1] in client.log)
        gm.do("tokenRevoke", tokenId=watcher.token_id)
        client.wait()
        assert client.log.split() == [*rolled, "401"]
