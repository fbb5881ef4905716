"""Campaigns take turns on the workers. The tests stand in for a worker, to see whose ticket comes next."""

import asyncio

import pytest

from tests.support.client import new_campaign
from tests.support.jobs import start
from tests.support.processes.servers import Api, RedisServer
from tirada_service.settings import Settings
from tirada_service.store.jobs.assignments import Assignment
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.state import forget_jobs
from tirada_service.store.jobs.tickets import QUEUE
from tirada_worker.runner.ticket import open_store


@pytest.fixture(scope="module")
def servers():
    with RedisServer() as redis, Api(redis.url) as api:
        yield redis, api


class Queue:
    """Campaigns are named by letters."""

    def __init__(self, redis, api):
        self._settings, self._api, self._gms, self._letters = Settings(redis_url=redis.url), api, {}, {}

    def start(self, letters):
        for letter in letters:
            if letter not in self._gms:
                self._gms[letter] = new_campaign(self._api)
                self._letters[self._gms[letter].campaign("id")] = letter
            start(self._gms[letter], "bulkRollStart", expression="1d6")

    def serve(self, count, meanwhile=""):
        """Take so many tickets, each for one chunk of an endless job. Gives whose they were, and the jobs.

        The jobs of `meanwhile` start after a ticket has left the queue, and before its chunk is claimed.
        """

        async def turns(store):
            for _ in range(count):
                ticket = (await store.redis.lpop(QUEUE)).decode()
                self.start(meanwhile)
                key = JobKey(*ticket.split("-")[:2])
                assert await Assignment(store, key, ticket).claim(1_000, give_way=False) is not None
                taken.append(key)

        taken = []
        self._run(turns)
        return "".join(self._letters[key.campaign_id] for key in taken), set(taken)

    def clear(self):
        self._run(lambda store: asyncio.gather(*(forget_jobs(store, id) for id in self._letters)))

    def _run(self, work):
        async def with_store():
            async with open_store(self._settings) as store:
                await work(store)

        asyncio.run(with_store())


@pytest.fixture
def queue(servers):
    queue = Queue(*servers)
    yield queue
    queue.clear()


def test_a_campaign_with_many_jobs_gets_no_more_turns_than_one_with_one_and_each_job_advances(queue):
    queue.start("aaaaabbc")
    order, jobs = queue.serve(30)
    assert order.startswith("abc")
    assert all(9 <= order.count(letter) <= 11 for letter in "abc"), order
    assert len(jobs) == 8


def test_a_new_campaign_goes_before_the_one_that_is_being_served(queue):
    queue.start("a" * 19)
    queue.serve(1)
    queue.start("b")
    assert queue.serve(6)[0] == "bababa"


def test_a_job_that_starts_as_a_turn_begins_waits_for_that_turn_alone(queue):
    queue.start("aaa")
    queue.serve(1, meanwhile="b")
    assert queue.serve(1)[0] == "b"
