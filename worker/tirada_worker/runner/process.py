"""The worker process: RQ's, with Tirada's leases and sweep, in a loop that outlives an outage of Redis."""

import asyncio
import gc
import logging
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import rq
from redis import Redis, RedisError
from rq import worker_registration
from rq.exceptions import DequeueTimeout
from rq.executions import Execution
from rq.job import Job
from rq.serializers import JSONSerializer

from tirada_service import logs
from tirada_service.model.adapters import adapter
from tirada_service.model.events import EventRecord
from tirada_service.model.jobs.orders import ORDER_TYPES
from tirada_service.model.records import CampaignRecord, CharacterRecord
from tirada_service.settings import Settings
from tirada_service.store.campaigns.store import Store
from tirada_service.store.jobs.assignments import Assignment
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.records import Delivery, JobHead
from tirada_service.store.jobs.state import SWEEP_SECONDS, sweep
from tirada_service.store.jobs.tickets import QUEUE_NAME
from tirada_service.store.redis.clients import blocking_client
from tirada_service.store.redis.outages import is_outage
from tirada_service.store.upgrade import CannotUpgrade, upgrade
from tirada_worker.runner import ticket as tickets
from tirada_worker.runner.sender_process import SenderProcess

logger = logging.getLogger(__name__)

_BEAT_SECONDS = 1
"""How often a busy worker renews its lease, and an idle one looks up from the queue."""
_REGISTERED_SECONDS = 20
"""How long a silent worker counts as alive, for the health check."""
_TIDY_SECONDS = 60


class ForkingWorker(rq.Worker):
    """RQ dequeues, runs each ticket in a child process and watches it. The loop around that is ours.

    RQ's own gives up when Redis stalls, needs Redis to handle a signal, and keeps a thread for commands that
    makes forking unsafe and can hang a stop.
    """

    settings: Settings
    _swept_at = float("-inf")

    @property
    def connection_timeout(self) -> int:
        """The least that RQ waits for Redis. Its own is minutes, which a silent primary would cost a worker."""
        return 0

    def step(self) -> None:
        """Sweep if it is time to, and run a ticket if one comes soon."""
        if time.monotonic() - self._swept_at >= SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            try:
                self._with_store(sweep)  # First, since it frees memory, and a full Redis refuses the rest.
            finally:
                self._stay_registered()
        if self.should_run_maintenance_tasks:
            self.clean_registries()  # type: ignore[no-untyped-call]
        try:
            taken = self.queue_class.dequeue_any(
                self.queues, _BEAT_SECONDS, connection=self.connection, serializer=self.serializer
            )
        except DequeueTimeout:
            return
        if taken:
            self.execute_job(*taken)

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        super().heartbeat(_REGISTERED_SECONDS, pipeline)

    def maintain_heartbeats(self, job: Job, execution: Execution) -> None:
        """While a ticket runs. Its lease is renewed from here, since the run can be deep in numpy or Typst."""
        campaign_id, job_id, ticket = job.args
        try:
            self._with_store(lambda store: Assignment(store, JobKey(campaign_id, job_id), ticket).renew())
            super().maintain_heartbeats(job, execution)
        except Exception as error:  # Whatever it is, the child must still be waited for.
            logger.warning("Could not renew a lease: %s", error, extra={"job": job_id})

    def _stay_registered(self) -> None:
        """A registration lapses in a long outage or pause."""
        if not self.connection.hexists(self.key, "hostname"):
            self.connection.delete(self.key)
            self.register_birth()  # type: ignore[no-untyped-call]
        worker_registration.register(self)
        self.heartbeat()

    def _with_store(self, use: Callable[[Store], Awaitable[None]]) -> None:
        async def run() -> None:
            async with tickets.open_store(self.settings) as store:
                await use(store)

        asyncio.run(run())


class SpawningWorker(ForkingWorker, rq.SpawnWorker):
    """For systems where forking is unsafe. Each run starts a new interpreter, with this one's environment."""

    def fork_work_horse(self, job: Job, queue: rq.Queue) -> None:
        """RQ's own puts the password of Redis on the child's command line, for any user to read."""
        assert self.execution
        command = [sys.executable, "-P", "-m", __name__, self.key, job.id, self.execution.id]
        self._horse_pid = os.posix_spawn(sys.executable, command, os.environ, setpgroup=0)


def work(settings: Settings, *, spawn: bool) -> None:
    """Run tickets until SIGTERM or SIGINT, and then finish the one in hand. Redis may be down at any time."""
    stop: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _: stop.append(received))
    _preload(settings)
    logger.info("The worker has started")
    worker, waiting, sender = None, False, SenderProcess()
    while not stop:
        try:
            if not worker:
                asyncio.run(upgrade(settings))
                worker = _new_worker(settings, spawn=spawn)
            sender.keep_running(worker.connection)
            worker.step()
        except CannotUpgrade:
            raise
        except Exception as error:
            if not is_outage(error):
                logger.exception("The worker met an error, and carries on")
            elif not waiting:
                logger.warning("Waiting for storage: %s", error)
            waiting = True
            if worker:  # Its server may be the primary no longer.
                worker.connection.connection_pool.disconnect()
            time.sleep(_BEAT_SECONDS)
        else:
            if waiting:
                logger.info("The worker is working again")
            waiting = False
    sender.stop()
    if worker:
        with suppress(RedisError):
            worker.register_death()  # type: ignore[no-untyped-call]
    logger.info("The worker has stopped")


def _preload(settings: Settings) -> None:
    """What is made before the fork, no run has to make."""
    tickets.configure(settings)
    for order_type in ORDER_TYPES.values():
        adapter(order_type)
        if order_type.SUMMARY:
            adapter(order_type.SUMMARY)
    for stored_type in (JobHead, Delivery, CampaignRecord, CharacterRecord, EventRecord):
        adapter(stored_type)
    gc.freeze()
    gc.enable()


def _new_worker(settings: Settings, *, spawn: bool) -> ForkingWorker:
    worker = (SpawningWorker if spawn else ForkingWorker)(
        [QUEUE_NAME],
        connection=_connection(settings),
        serializer=JSONSerializer,
        job_monitoring_interval=_BEAT_SECONDS,
        maintenance_interval=_TIDY_SECONDS,
    )
    worker.settings = settings
    return worker


def _connection(settings: Settings) -> Redis:
    assert settings.redis_url, "the command line makes sure of it"
    return blocking_client(settings.redis_url, _BEAT_SECONDS + settings.redis_timeout)


def _run_spawned(worker_key: str, ticket: str, execution_id: str) -> None:
    settings = Settings()
    logs.configure(settings)
    tickets.configure(settings)
    connection = _connection(settings)
    if worker := SpawningWorker.find_by_key(worker_key, connection, serializer=JSONSerializer):
        job = Job.fetch(ticket, connection, JSONSerializer)
        worker.execution = Execution.fetch(execution_id, ticket, connection)
        worker.main_work_horse(job, worker.queues[0])


if __name__ == "__main__":
    _run_spawned(*sys.argv[1:])
