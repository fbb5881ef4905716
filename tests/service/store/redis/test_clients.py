"""Every part follows the primary, with no restart."""

import asyncio
import subprocess

import pytest
from redis import ConnectionError as RedisConnectionError

from tests.support.client import new_campaign
from tests.support.processes.replicated import ReplicaSet, Server
from tests.support.processes.servers import Api, Worker, run_tirada, status_of
from tests.support.waiting import wait_until
from tirada_service.store.redis.clients import blocking_client, client


@pytest.fixture
def certificate(tmp_path):
    files = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", files[0], "-keyout", files[1]]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    return files


def finish_a_job(gm):
    job = gm.do("characterBatchStart", count=1, select="job { id } userErrors { message }")["job"]
    with gm.subscribed("jobProgress", "status", id=job["id"]) as progress:
        assert list(progress)[-1] == {"status": "SUCCEEDED"}


def point(address, server):
    """As a name or a floating address is moved: connections that are open stay where they are."""
    address.unlink(missing_ok=True)
    address.symlink_to(server.folder / "socket")


def test_one_address_is_followed_when_its_server_is_swapped_and_keeps_its_connections_open():
    with Server(unixsocket="socket") as old, Server(old, unixsocket="socket") as new:
        address = old.folder / "address"
        point(address, old)
        with (
            Worker(f"unix://{address}", redis_replicas=1) as worker,
            Api(f"unix://{address}", redis_replicas=1) as api,
        ):
            wait_until(lambda: old.leads([new]) and old.ask("SCARD", "rq:workers"))
            gm = new_campaign(api)
            with gm.subscribed("events", "cursor", after="0") as feed:
                assert gm.do("diceRoll", expression="1")["event"]["id"] == next(feed)["cursor"]

                old.ask("REPLICAOF", "127.0.0.1", new.port)
                new.ask("REPLICAOF", "NO", "ONE")
                point(address, new)
                wait_until(lambda: new.leads([old]))

                assert gm.do("diceRoll", expression="2")["event"]["id"] == next(feed)["cursor"]
            finish_a_job(gm)
            assert (status_of(f"{api.url}/readyz"), status_of(f"{api.url}/metrics")) == (200, 200)
            assert [record for record in api.records + worker.records if record["level"] == "ERROR"] == []


def test_sentinels_are_followed_with_tls_and_passwords_of_their_own(certificate):
    secured = {"tls": certificate, "password": "for-servers", "sentinel_password": "for-sentinels"}
    with ReplicaSet(servers=2, sentinels=1, down_after=1, min_replicas_to_write=0, **secured) as servers:
        url = f"{servers.url}&sentinel_password=for-sentinels"
        with Worker(url, redis_replicas=0) as worker, Api(url, redis_replicas=0) as api:
            gm = new_campaign(api)
            with gm.subscribed("events", "cursor", after="0") as feed:
                assert gm.do("diceRoll", expression="1")["event"]["id"] == next(feed)["cursor"]

                (old := servers.settle()).kill()
                servers.settle(without=[old])
                wait_until(lambda: status_of(f"{api.url}/readyz") == 200)

                assert gm.do("diceRoll", expression="2")["event"]["id"] == next(feed)["cursor"]
            finish_a_job(gm)
            assert "La Marca" in run_tirada("campaigns", "list", redis_url=url).stdout
            assert "for-se" not in api.log + worker.log


def test_a_silent_sentinel_is_passed_over_and_one_with_no_password_takes_any():
    async def ask(url):
        async with client(url, 30) as redis:
            return await asyncio.gather(*(redis.ping() for _ in range(8)))

    with ReplicaSet(servers=1, sentinels=2, password="for-servers") as servers:
        servers.sentinels[0].pause()
        assert all(asyncio.run(ask(servers.url)))


def test_a_replica_that_a_sentinel_still_takes_for_the_primary_is_not_read():
    async def ask(url):
        async with client(url, 30) as redis:
            return await redis.get("key")

    with ReplicaSet(servers=1, sentinels=1, down_after=600) as servers, Server() as other:
        assert asyncio.run(ask(servers.url)) is None
        servers.servers[0].ask("REPLICAOF", "127.0.0.1", other.port)
        with pytest.raises(RedisConnectionError, match="is a replica"):
            asyncio.run(ask(servers.url))
        with (
            blocking_client(servers.url, 30) as redis,
            pytest.raises(RedisConnectionError, match="is a replica"),
        ):
            redis.get("key")
