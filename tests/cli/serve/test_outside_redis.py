import pytest

from tests.support.processes.replicated import ReplicaSet, spare_port
from tests.support.processes.servers import RedisServer
from tirada_cli.failures import Failure
from tirada_cli.serve.outside_redis import check_usable, inspect_redis

TIMEOUT = 30


@pytest.fixture
def own_redis():
    with RedisServer() as server, server.client() as client:
        yield server.url, client


def test_a_durable_server_draws_no_warning(redis_server, caplog):
    inspect_redis(redis_server.url, TIMEOUT)

    assert caplog.messages == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("appendonly", "no"),
        ("appendfsync", "everysec"),
        ("no-appendfsync-on-rewrite", "yes"),
        ("maxmemory-policy", "allkeys-lru"),
    ],
)
def test_a_setting_that_can_lose_data_is_named(own_redis, caplog, name, value):
    url, client = own_redis
    client.config_set(name, value)

    inspect_redis(url, TIMEOUT)

    (warning,) = caplog.messages
    assert f"can lose data: {name} is {value}" in warning


def test_a_server_that_forbids_config_is_judged_on_the_rest(own_redis, caplog):
    url, client = own_redis
    client.config_set("appendonly", "no")
    client.execute_command("ACL", "SETUSER", "default", "-config")

    inspect_redis(url, TIMEOUT)

    first, second = caplog.messages
    assert "appendonly is no" in first
    assert "hides its settings" in second


@pytest.mark.parametrize("credentials", ["", ":wrong@"])
def test_a_missing_or_wrong_password_is_refused(own_redis, credentials):
    url, client = own_redis
    client.config_set("requirepass", "right")

    with pytest.raises(Failure, match="password"):
        inspect_redis(url.replace("://", f"://{credentials}"), TIMEOUT)


def test_an_unknown_option_in_the_url_is_refused(redis_server):
    with pytest.raises(Failure, match="colour"):
        inspect_redis(f"{redis_server.url}?colour=red", TIMEOUT)


@pytest.mark.parametrize(
    ("info", "cause"),
    [
        ({"redis_version": "6.2.14"}, "Redis 6.2.14"),
        ({"redis_version": "10.0.0", "cluster_enabled": 1}, "Cluster"),
    ],
)
def test_an_old_server_or_a_cluster_is_refused(info, cause):
    with pytest.raises(Failure, match=cause):
        check_usable(info)


@pytest.fixture(scope="module")
def watched():
    with ReplicaSet(servers=2, sentinels=1, password="right", sentinel_password="right") as servers:
        yield servers


@pytest.mark.parametrize(
    ("replicas", "warnings"),
    [(1, []), (0, ["TIRADA_REDIS_REPLICAS is 0"]), (2, ["TIRADA_REDIS_REPLICAS is 2 and the primary has 1"])],
)
def test_too_few_or_too_many_required_replicas_are_warned_of(watched, caplog, replicas, warnings):
    inspect_redis(watched.url, TIMEOUT, replicas)

    assert all(warning in message for warning, message in zip(warnings, caplog.messages, strict=True))


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [("/tirada", "/mesa", 'no primary called "mesa"'), (":right@", ":wrong@", "refuses the password")],
)
def test_sentinels_that_cannot_lead_to_the_primary_are_refused(watched, right, wrong, cause):
    with pytest.raises(Failure, match=cause):
        inspect_redis(watched.url.replace(right, wrong), TIMEOUT)


def test_a_server_named_as_a_sentinel_is_refused(watched):
    with pytest.raises(Failure, match="is no sentinel"):
        inspect_redis(f"redis+sentinel://:right@127.0.0.1:{watched.servers[0].port}/tirada", TIMEOUT)


def test_sentinels_that_are_down_are_waited_for(caplog):
    inspect_redis(f"redis+sentinel://127.0.0.1:{spare_port()}/tirada", TIMEOUT)

    assert 'No sentinel names a live primary called "tirada"' in caplog.messages[-1]
