"""docker-compose.yml with no Docker: its commands, settings and health checks as processes on loopback."""

from contextlib import ExitStack

import httpx
import pytest
import yaml
from redis import AuthenticationError, Redis

from tests.support.processes.compose import SECRETS, Container, interpolated, replaced
from tests.support.processes.replicated import spare_port
from tests.support.waiting import wait_until

CREATE_CAMPAIGN = {"query": 'mutation { campaignCreate(input: {name: "Mesa"}) { token } }'}


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(missing):
    with pytest.raises(KeyError, match=missing):
        interpolated(
            "docker-compose.yml", {name: value for name, value in SECRETS.items() if name != missing}
        )


def test_its_services_run_together_and_keep_what_was_written():
    api_port, valkey_port = spare_port(), spare_port()
    on_loopback = {"8000": api_port, "6379": valkey_port, "0.0.0.0": "127.0.0.1", "@valkey": "@127.0.0.1"}
    text = replaced(interpolated("docker-compose.yml", SECRETS), on_loopback)
    services = yaml.safe_load(text)["services"]
    graphql = f"http://127.0.0.1:{api_port}/graphql"

    with ExitStack() as stack:
        valkey = stack.enter_context(Container(services["valkey"], "--bind", "127.0.0.1"))
        valkey.wait_for(valkey.is_healthy)
        api = stack.enter_context(Container(services["api"]))
        replicas = services["worker"]["deploy"]["replicas"]
        workers = [stack.enter_context(Container(services["worker"])) for _ in range(replicas)]
        redis = stack.enter_context(Redis.from_url(api.env["TIRADA_REDIS_URL"]))
        wait_until(lambda: redis.scard("rq:workers") == replicas, "every worker to report")
        api.wait_for(api.is_healthy)
        assert workers[0].is_healthy()

        admin = {"Authorization": f"Bearer {SECRETS['TIRADA_ADMIN_KEY']}"}
        assert "UNAUTHENTICATED" in httpx.post(graphql, json=CREATE_CAMPAIGN).text
        created = httpx.post(graphql, json=CREATE_CAMPAIGN, headers=admin).json()
        assert created["data"]["campaignCreate"]["token"]
        with Redis("127.0.0.1", valkey_port) as stranger, pytest.raises(AuthenticationError):
            stranger.ping()

        assert [worker.stop() for worker in workers] == [0] * replicas
        assert not workers[0].is_healthy()
        assert "can lose data" not in api.log

        redis.set("gold", 21)
        valkey.kill()
        assert not valkey.is_healthy()
        valkey.start().wait_for(valkey.is_healthy)
        with Redis.from_url(api.env["TIRADA_REDIS_URL"]) as restarted:
            assert restarted.get("gold") == b"21"
