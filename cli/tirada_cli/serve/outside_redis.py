"""A look, at start-up, at a Redis that someone else runs."""

import logging
import os
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from redis import AuthenticationError, Redis, RedisError, ResponseError, Sentinel

from tirada_cli.failures import Failure
from tirada_cli.serve.rights import ACL, missing_rights
from tirada_cli.serve.server_programs import OLDEST_VERSION
from tirada_service.settings import Settings
from tirada_service.store.redis.clients import blocking_client, for_asking
from tirada_service.store.redis.url import Sentinels, read_url

log = logging.getLogger(__name__)

_RETRY_SECONDS = 0.1


@contextmanager
def inspected_redis(url: str, settings: Settings) -> Iterator[None]:
    """Refuse a server that Tirada cannot use, or whose settings can lose data.

    One that does not answer may be starting too, so the block runs. If that server then comes up and is refused, this
    process is told to stop.
    """
    refusals: list[Failure] = []
    ended = threading.Event()

    def inspect_once_it_answers() -> None:
        while not ended.wait(_RETRY_SECONDS):
            try:
                _inspect(url, settings)
            except RedisError:
                continue
            except Failure as refusal:
                refusals.append(refusal)
                log.error("Stopping: %s", refusal)
                os.kill(os.getpid(), signal.SIGTERM)
            return

    try:
        if sentinels := read_url(url).sentinels:
            _check_sentinels(sentinels, settings.redis_timeout)
        _inspect(url, settings)
    except TypeError as error:  # redis-py hands the URL's query to a constructor.
        raise Failure(f"TIRADA_REDIS_URL has an option that is not known ({error}).") from None
    except RedisError as error:
        log.warning("Redis could not be asked for its version and settings yet: %s", error)
        threading.Thread(target=inspect_once_it_answers, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
    if refusals:
        raise refusals[0]


def _inspect(url: str, settings: Settings) -> None:
    replicas = settings.redis_replicas
    try:
        with blocking_client(url, settings.redis_timeout, text=True) as redis:
            if missing := missing_rights(redis, waits=replicas > 0):
                raise Failure(
                    f"The user in TIRADA_REDIS_URL may not run {', '.join(missing)}. "
                    f"Give it these rights in Redis: {ACL}"
                )
            info = redis.info()
            config = _sync_config(redis)
    except AuthenticationError:
        raise Failure("Redis refuses the user name or password in TIRADA_REDIS_URL, or wants one.") from None
    check_usable(info)
    risks = list(_risks(info, config))
    if risks and not settings.accept_data_loss:
        raise Failure(
            f"Redis can lose data: {'. '.join(risks)}. "
            "To run on it as it is, set TIRADA_ACCEPT_DATA_LOSS=true."
        )
    for risk in (*risks, *_failover_risks(info, config, replicas)):
        log.warning("Redis can lose data: %s", risk)
    if (attached := info.get("connected_slaves", replicas)) < replicas:
        log.warning(
            "TIRADA_REDIS_REPLICAS is %d and the primary has %d. Changes get UNAVAILABLE until it has enough",
            replicas,
            attached,
        )
    if not config:
        log.warning(
            "Redis hides its settings. Unless appendonly is yes and appendfsync is always, a crash can lose data"
        )


def check_usable(info: Mapping[str, Any]) -> None:
    """Judge a server by its `INFO`."""
    version = str(info.get("redis_version", "0"))
    if int(version.partition(".")[0]) < OLDEST_VERSION[0]:
        raise Failure(f"TIRADA_REDIS_URL leads to Redis {version}; Tirada needs Valkey or Redis 7 or later.")
    if info.get("cluster_enabled"):
        raise Failure("TIRADA_REDIS_URL leads to a Redis Cluster; Tirada needs a single server.")


def _check_sentinels(sentinels: Sentinels, timeout: float) -> None:
    """Refuse them if some answer and none is of use. Each of the rest that is of none is warned of."""
    faults, known = [], False
    with closing(Sentinel(**for_asking(sentinels, timeout))) as asking:
        for sentinel in asking.sentinels:
            which = "The sentinel at {host}:{port}".format_map(sentinel.get_connection_kwargs())
            try:
                if sentinels.name in sentinel.sentinel_masters():
                    known = True
                else:
                    faults.append(f'{which} watches no primary called "{sentinels.name}"')
            except AuthenticationError:
                faults.append(f"{which} refuses the password. Give its own in ?sentinel_password=")
            except ResponseError as error:
                faults.append(f"{which} is no sentinel, or refuses to be asked: {error}")
            except RedisError as error:
                log.warning("%s does not answer: %s", which, error)
    if faults and not known:
        raise Failure(f"TIRADA_REDIS_URL leads to no primary. {faults[0]}")
    for fault in faults:
        log.warning("%s", fault)


def _sync_config(redis: Redis) -> Mapping[Any, Any]:
    try:
        return redis.config_get("appendfsync", "no-appendfsync-on-rewrite", "min-replicas-to-write")
    except ResponseError:  # Hosted servers often forbid CONFIG.
        return {}


def _risks(info: Mapping[str, Any], config: Mapping[str, Any]) -> Iterator[str]:
    if info.get("aof_enabled") == 0:
        yield "appendonly is no, so a crash loses all since the last snapshot. Set it to yes"
    if (sync := config.get("appendfsync", "always")) != "always":
        yield f"appendfsync is {sync}, so a crash can lose the last writes. Set it to always"
    if config.get("no-appendfsync-on-rewrite") == "yes":
        yield "no-appendfsync-on-rewrite is yes, so writes are not synced during a rewrite. Set it to no"
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        yield f"maxmemory-policy is {policy}, so keys are dropped when memory is full. Set it to noeviction"


def _failover_risks(info: Mapping[str, Any], config: Mapping[str, Any], replicas: int) -> Iterator[str]:
    if not replicas and info.get("connected_slaves"):
        yield "TIRADA_REDIS_REPLICAS is 0, so a failover can lose acknowledged changes. Set it to 1"
    if replicas and config.get("min-replicas-to-write") == "0":
        yield "min-replicas-to-write is 0, so queries can show changes that no replica will get. Set it to 1"
