import pytest

from tests.support.processes.replicated import ReplicaSet, spare_port
from tests.support.processes.servers import TIRADA, Process, RedisServer, environment, run_tirada
from tirada_cli.failures import Failure
from tirada_cli.serve.outside_redis import check_usable, inspected_redis
from tirada_service.settings import Settings


def inspect(url, **settings):
    with inspected_redis(url, Settings(redis_url=url, redis_timeout=30, **settings)):
        pass


@pytest.fixture
def own_redis():
    with RedisServer() as server, server.client() as client:
        yield server.url, client


def test_a_durable_server_draws_no_warning(redis_server, caplog):
    inspect(redis_server.url)

    assert caplog.messages == []


@pytest.mark.parametrize(
    ("name", "value", "right"),
    [
        ("appendonly", "no", "yes"),
        ("appendfsync", "everysec", "always"),
        ("no-appendfsync-on-rewrite", "yes", "no"),
        ("maxmemory-policy", "allkeys-lru", "noeviction"),
    ],
)
def test_a_setting_that_can_lose_data_is_refused_unless_that_is_accepted(
    own_redis, caplog, name, value, right
):
    url, client = own_redis
    client.config_set(name, value)

    with pytest.raises(Failure, match=f"{name} is {value}.*Set it to {right}.*TIRADA_ACCEPT_DATA_LOSS=true"):
        inspect(url)
    inspect(url, accept_data_loss=True)

    (warning,) = caplog.messages
    assert f"can lose data: {name} is {value}" in warning


@pytest.mark.parametrize("command", ["serve --port 0", "api --port 0", "worker"])
def test_no_part_starts_on_a_server_that_can_lose_data_and_each_names_every_cause(command):
    with RedisServer(appendonly="no", maxmemory_policy="volatile-lru") as server:
        done = run_tirada(*command.split(), redis_url=server.url, open_signup=True)

    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "appendonly is no" in line
    assert "maxmemory-policy is volatile-lru" in line


@pytest.mark.parametrize(
    ("command", "waiting"),
    [("serve --port 0", "for storage"), ("api --port 0", "is listening"), ("worker", "for storage")],
)
def test_a_server_that_comes_up_later_is_refused_then(command, waiting):
    server = RedisServer(appendonly="no")
    with Process([*TIRADA, *command.split()], environment(redis_url=server.url, open_signup=True)) as part:
        part.wait_for(lambda: waiting in part.log)
        with server:
            assert part.wait() == 1
        assert "appendonly is no" in part.log.splitlines()[-1]


def test_a_server_that_forbids_config_is_judged_on_the_rest(own_redis, caplog):
    url, client = own_redis
    client.execute_command("ACL", "SETUSER", "hosted", "on", "nopass", "~*", "&*", "+@all", "-config")
    url = url.replace("://", "://hosted:any@")

    inspect(url)
    (warning,) = caplog.messages
    assert "hides its settings" in warning

    client.config_set("appendonly", "no")
    with pytest.raises(Failure, match="appendonly is no"):
        inspect(url)


@pytest.mark.parametrize("credentials", ["", ":wrong@"])
def test_a_missing_or_wrong_password_is_refused(own_redis, credentials):
    url, client = own_redis
    client.config_set("requirepass", "right")

    with pytest.raises(Failure, match="password"):
        inspect(url.replace("://", f"://{credentials}"))


def test_an_unknown_option_in_the_url_is_refused(redis_server):
    with pytest.raises(Failure, match="colour"):
        inspect(f"{redis_server.url}?colour=red")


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
    inspect(watched.url, redis_replicas=replicas)

    assert all(warning in message for warning, message in zip(warnings, caplog.messages, strict=True))


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [("/tirada", "/mesa", 'no primary called "mesa"'), (":right@", ":wrong@", "refuses the password")],
)
def test_sentinels_that_cannot_lead_to_the_primary_are_refused(watched, right, wrong, cause):
    with pytest.raises(Failure, match=cause):
        inspect(watched.url.replace(right, wrong))


def test_a_server_named_as_a_sentinel_is_refused(watched):
    with pytest.raises(Failure, match="is no sentinel"):
        inspect(f"redis+sentinel://:right@127.0.0.1:{watched.servers[0].port}/tirada")


def test_sentinels_that_are_down_are_waited_for(caplog):
    inspect(f"redis+sentinel://127.0.0.1:{spare_port()}/tirada")

    assert 'No sentinel names a live primary called "tirada"' in caplog.messages[-1]


@pytest.mark.parametrize(
    ("url", "said", "required"),
    [
        ("redis+sentinel://127.0.0.1/tirada", "", 1),
        ("REDISS+SENTINEL://127.0.0.1/tirada", "", 1),
        ("redis+sentinel://127.0.0.1/tirada", "0", 0),
        ("redis://:+sentinel@127.0.0.1", "", 0),
        ("", "", 0),
    ],
)
def test_with_sentinels_one_replica_is_required_unless_the_operator_says(monkeypatch, url, said, required):
    monkeypatch.setenv("TIRADA_REDIS_URL", url)
    monkeypatch.setenv("TIRADA_REDIS_REPLICAS", said)

    assert Settings().redis_replicas == required
