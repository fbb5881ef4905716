"""deploy/compose.replicated.yml over docker-compose.yml, as processes on loopback."""

import json
from contextlib import ExitStack, suppress

import yaml
from redis import Redis, RedisError

from tests.support.client import Client, Denied
from tests.support.processes.compose import SECRETS, Container, interpolated, replaced
from tests.support.processes.replicated import spare_port
from tests.support.waiting import wait_until

SERVERS, SENTINELS = ("valkey", "valkey-2", "valkey-3"), ("sentinel-1", "sentinel-2", "sentinel-3")


def on_loopback():
    """The services, and the port that stands for each one's address."""
    base, added = (
        yaml.safe_load(interpolated(file, SECRETS))["services"]
        for file in ("docker-compose.yml", "deploy/compose.replicated.yml")
    )
    ports = {name: spare_port() for name in added}
    changes = {"0.0.0.0": "127.0.0.1", "milliseconds tirada 5000": "milliseconds tirada 1000"}
    for names, port in ((SERVERS, 6379), (SENTINELS, 26379)):
        for name in names:
            address = added[name]["networks"]["storage"]["ipv4_address"]
            changes |= {f"{address}{gap}{port}": f"127.0.0.1{gap}{ports[name]}" for gap in ": "}
    services = {}
    for name, service in added.items():
        under = base.get(name, {})
        merged = under | service | {"environment": under.get("environment", {}) | service["environment"]}
        own_port = dict.fromkeys(('"8000"', '"6379"', '"26379"'), f'"{ports[name]}"')
        services[name] = json.loads(replaced(json.dumps(merged), changes | own_port))
    return services, ports


def role_at(port):
    with suppress(RedisError), Redis("127.0.0.1", port, password=SECRETS["VALKEY_PASSWORD"]) as server:
        return server.execute_command("ROLE")


def insist(client, operation, **input):
    def answer():
        try:
            return client.do(operation, **input)
        except Denied as denied:
            if denied.code != "UNAVAILABLE":
                raise

    return wait_until(answer, operation, interval=0.1)


def test_play_outlives_the_first_machine_and_a_promoted_server_restarts_as_the_primary():
    services, ports = on_loopback()
    with ExitStack() as stack:

        def up(names):
            return {
                name: stack.enter_context(Container(services[name], "--bind", "127.0.0.1")) for name in names
            }

        nodes = up(SERVERS)
        wait_until(lambda: len((role_at(ports["valkey"]) or [[]])[-1]) == 2, "both replicas to follow")
        nodes |= up(SENTINELS)
        api, worker = (stack.enter_context(Container(services[name])) for name in ("api", "worker"))
        for container in (*nodes.values(), api, worker):
            container.wait_for(container.is_healthy)
        assert "can lose data" not in api.log
        admin = Client(f"http://127.0.0.1:{ports['api']}", SECRETS["TIRADA_ADMIN_KEY"])
        gm = Client(admin.url, insist(admin, "campaignCreate", name="Mesa")["token"])
        rolls = [insist(gm, "diceRoll", expression="2d6", idempotencyKey="before")]

        nodes["valkey"].kill()
        nodes["sentinel-1"].kill()
        rolls.append(insist(gm, "diceRoll", expression="2d6", idempotencyKey="after"))
        assert [event["id"] for event in gm.history()] == [roll["event"]["id"] for roll in rolls]

        [promoted] = [name for name in SERVERS[1:] if role_at(ports[name])[0] == b"master"]
        for name in (*SENTINELS, promoted):
            nodes[name].kill()
        nodes[promoted].start()
        assert wait_until(lambda: role_at(ports[promoted]))[0] == b"master"
