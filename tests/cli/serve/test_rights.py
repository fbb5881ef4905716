"""The rights that the manual gives Tirada's user are enough, and a user who lacks one is told at start-up."""

import re

import pytest

from tests.support.client import Client, new_campaign
from tests.support.manual import text_of
from tests.support.processes.replicated import ReplicaSet
from tests.support.processes.servers import Api, RedisServer, Worker, status_of
from tirada_cli.failures import Failure
from tirada_cli.serve.outside_redis import inspected_redis
from tirada_cli.serve.rights import ACL
from tirada_service.settings import Settings


def as_user(url, rules, run):
    run("ACL", "SETUSER", "tirada", "reset", "on", ">secret", *rules.split())
    return url.replace("://", "://tirada:secret@")


@pytest.fixture(scope="module")
def own_redis():
    with RedisServer() as server, server.client() as client:
        yield lambda rules: as_user(server.url, rules, client.execute_command)


def test_the_manual_gives_the_rights_that_a_refusal_asks_for():
    assert f"ACL SETUSER tirada on >PASSWORD {ACL}\n" in text_of("docs/operating.md")


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (f"{ACL} resetchannels", "PUBLISH tirada:bell, SUBSCRIBE tirada:bell"),
        (ACL.replace("~rq:* ", ""), "RPUSH rq:queue:tirada-jobs, BLMOVE rq:queue:tirada-jobs"),
        (f"{ACL} -@stream", "XADD tirada:campaigns"),
        (f"{ACL} -@scripting", "EVAL"),
        (f"{ACL} -wait", "WAIT"),
    ],
)
def test_a_missing_right_is_named(own_redis, rules, named):
    inspection = inspected_redis(own_redis(rules), Settings(redis_timeout=30, redis_replicas=1))
    with pytest.raises(Failure, match=re.escape(f"may not run {named}.")), inspection:
        pass


def test_with_those_rights_redis_refuses_nothing_but_its_settings():
    with ReplicaSet(servers=2, sentinels=0) as servers:
        primary = servers.servers[0]
        settings = {"redis_url": as_user(primary.url, ACL, primary.ask), "redis_replicas": 1}
        with Worker(**settings), Api(**settings) as api:
            gm = new_campaign(api)
            job = gm.do("characterBatchStart", count=1, save=True, select="job { id } userErrors { message }")
            with gm.subscribed("jobProgress", "status", id=job["job"]["id"]) as progress:
                assert list(progress)[-1] == {"status": "SUCCEEDED"}
            export = gm.http("GET", "/v1/export").content
            assert Client(api.url).http("POST", "/v1/campaigns/import", content=export).status_code == 201
            gm.do("campaignDelete", name="La Marca")
            assert status_of(f"{api.url}/metrics") == 200
        assert {entry["object"] for entry in primary.ask("ACL LOG")} == {"config|get"}
