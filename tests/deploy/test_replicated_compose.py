"""What deploy/compose.replicated.yml survives, with the periods that it gives its sentinels."""

import json

import pytest

from tests.support.processes.compose import Project
from tests.support.waiting import wait_until

pytestmark = pytest.mark.deploy

SERVERS, SENTINELS = ("valkey", "valkey-2", "valkey-3"), ("sentinel-1", "sentinel-2", "sentinel-3")


class Table:
    """A campaign on the replicated project, and every roll that it was told is saved."""

    def __init__(self, project, gm):
        self.project, self.gm, self.rolls = project, gm, [gm.roll()]

    def plays_on_with_nothing_lost(self):
        # Each vote of the sentinels that is tied costs 20 s.
        wait_until(self.gm.is_served, "the API to be ready", interval=0.1, timeout=180)
        self.rolls.append(self.gm.roll())
        assert [event["id"] for event in self.gm.history()] == self.rolls

    def ask(self, node, *command):
        port = "26379" if node in SENTINELS else "6379"
        said = self.project[node].run("valkey-cli", "-e", "--json", "-p", port, *command)
        return None if said.returncode else json.loads(said.stdout)

    def settled(self):
        """The primary, once both replicas follow it and every sentinel knows them all."""

        def primary():
            roles = {name: self.ask(name, "role") or [None] for name in SERVERS}
            leaders = [name for name, role in roles.items() if role[0] == "master"]
            if len(leaders) != 1:
                return None
            address = self.project.services[leaders[0]]["networks"]["storage"]["ipv4_address"]
            following = [role[:4] for role in roles.values()].count(["slave", address, 6379, "connected"])
            wanted = {"ip": address, "flags": "master", "num-slaves": "2", "num-other-sentinels": "2"}
            views = (self.ask(name, "sentinel", "master", "tirada") or {} for name in SENTINELS)
            return following == 2 and all(wanted.items() <= view.items() for view in views) and leaders[0]

        return wait_until(primary, "the servers and sentinels to agree", interval=0.3, timeout=120)


@pytest.fixture
def table(tmp_path, visit):
    with Project(tmp_path, "replicated", WORKERS=0) as project:
        project.up()
        table = Table(project, visit(project.admin_key).new_campaign())
        assert table.settled() == "valkey"
        yield table


@pytest.mark.parametrize("stopped", [False, True], ids=["running", "stopped"])
def test_losing_any_one_volume_loses_nothing(table, stopped):
    def lose(node):
        if stopped:
            table.project.down()
        table.project.kill(node)
        table.project.lose_volume_of(node)
        table.project.up()
        table.plays_on_with_nothing_lost()
        return table.settled()

    promoted = lose("valkey")
    assert promoted != "valkey"
    for node in (*SENTINELS, *(server for server in SERVERS if server != promoted)):
        assert lose(node) == promoted
    assert lose(promoted) != promoted


def test_after_a_power_cut_that_takes_the_primarys_volume_the_replica_with_more_leads(table):
    """Sentinels cannot tell them apart, and then choose by an id that is drawn at each start."""
    project = table.project
    project.kill("valkey-2")
    table.plays_on_with_nothing_lost()
    project.kill(*SENTINELS + SERVERS)
    project.lose_volume_of("valkey")

    project.up(*SERVERS)
    wait_until(
        lambda: table.ask("valkey-3", "config", "get", "replica-priority") == {"replica-priority": "100"}
    )
    project.wait_until_healthy("valkey-2")
    assert table.ask("valkey-2", "config", "get", "replica-priority") == {"replica-priority": "0"}
    project.up()
    table.plays_on_with_nothing_lost()
    assert table.settled() == "valkey-3"


def test_the_last_copy_leads_once_the_operator_accepts_it(table):
    table.project.down()
    for node in ("valkey", "valkey-2"):
        table.project.lose_volume_of(node)
    table.project.up(*SERVERS, *SENTINELS)
    table.project.wait_until_healthy("valkey-2", "valkey-3")
    assert table.ask("valkey-3", "config", "get", "replica-priority") == {"replica-priority": "0"}
    table.ask("valkey-3", "config", "set", "replica-priority", "100")
    table.project.up()
    table.plays_on_with_nothing_lost()


def test_play_outlives_the_first_machine_and_a_promoted_server_restarts_as_the_primary(table):
    table.project.kill("valkey", "sentinel-1")
    table.plays_on_with_nothing_lost()

    [promoted] = [name for name in SERVERS[1:] if table.ask(name, "role")[0] == "master"]
    table.project.kill(*SENTINELS, promoted)
    table.project.up(promoted)
    assert wait_until(lambda: table.ask(promoted, "role"))[0] == "master"


def test_a_single_server_brings_its_data_along_and_then_refuses_to_run_alone(tmp_path, visit):
    with Project(tmp_path, WORKERS=0) as alone:
        alone.up()
        table = Table(alone, visit(alone.admin_key).new_campaign())
    with Project(tmp_path, "replicated", WORKERS=0) as replicated:
        replicated.up()
        table.plays_on_with_nothing_lost()
    with Project(tmp_path, WORKERS=0) as alone:
        alone.up("valkey")
        wait_until(lambda: not alone["valkey"].running or alone.is_healthy("valkey"))
        assert not alone["valkey"].running
        assert "compose.replicated.yml" in alone["valkey"].log
