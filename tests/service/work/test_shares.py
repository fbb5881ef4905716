"""Whose work waits, and for how long. The times are given, so nothing here depends on the machine."""

import asyncio
import threading

import pytest

from tirada_rules.dice import odds_of, parse
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.request_errors import as_request_error
from tirada_service.engine.service import Service
from tirada_service.settings import Settings
from tirada_service.work import Share, Shares, Work


def test_a_share_waits_only_past_10_ms_of_work_on_end():
    share = Shares().of("a campaign")
    for second in range(1, 100):
        share.charge(0.01, second)
        assert not share.must_wait()
    share.charge(0.001, 99.001)
    assert share.must_wait()


def test_debtors_divide_half_of_the_time_while_a_table_is_served_and_all_of_it_otherwise():
    shares = Shares()
    first, second, table = map(shares.of, "abc")
    assert shares.end_of_rest(first, debt=1, since=10, now=11) == 11
    table.charge(0.001, 12)
    assert shares.end_of_rest(first, debt=1, since=11, now=12) == 13
    assert shares.end_of_rest(second, debt=1, since=11, now=12) == 15
    assert shares.end_of_rest(first, debt=1, since=13, now=14) == 15


def test_a_share_with_a_larger_part_rests_less():
    shares = Shares()
    shares.of("a table").charge(0.001, 14)
    assert shares.end_of_rest(Share(shares, part=0.8), debt=4, since=10, now=14) == 15


def test_a_debtors_oldest_work_goes_first_and_another_share_goes_before_any():
    async def scenario():
        shares, served = Shares(), []

        async def serve(name):
            await work.pace()
            served.append(name)

        oldest, newest, other = Work(shares.of("a")), Work(shares.of("a")), Work(shares.of("b"))
        oldest.charge(0.02, oldest.began)

        async def request(its_work, name):
            await its_work.do(serve(name))

        await asyncio.gather(request(newest, "newest"), request(oldest, "oldest"), request(other, "other"))
        return served

    assert asyncio.run(scenario()) == ["other", "oldest", "newest"]


def test_a_share_makes_one_search_at_a_time_beside_those_of_other_shares():
    async def scenario():
        shares, under_way, together = Shares(), [], []

        async def request(name):
            async def search():
                under_way.append(name)
                await asyncio.sleep(0)
                together.append(sorted(under_way))
                under_way.remove(name)

            await Work(shares.of(name)).do(work.search(search))

        await asyncio.gather(*map(request, "aaab"))
        return together

    assert asyncio.run(scenario()) == [["a", "b"], ["b"], ["a"], ["a"]]


def test_a_request_goes_on_at_its_limit_and_not_past_it():
    async def scenario():
        its_work = Work(Shares().of("a"), Settings().max_work_seconds)

        async def request():
            work.charge(2.0)
            work.require_some_left()
            work.charge(0.001)
            with pytest.raises(work.OutOfWork) as raised:
                work.require_some_left()
            return as_request_error(raised.value)

        return await its_work.do(request())

    failure = asyncio.run(scenario())
    assert (failure.code, "TIRADA_MAX_WORK_SECONDS" in failure.message.en) == ("LIMIT_EXCEEDED", True)


@pytest.mark.parametrize(("notation", "on_the_loop"), [("2d6", True), ("100d20", False)])
def test_long_odds_are_worked_out_off_the_event_loop(notation, on_the_loop):
    def thread_of_odds(caller):
        odds_of(parse(notation), caller.budget)
        return threading.current_thread()

    async def scenario():
        caller = Caller(Service(Settings(redis_url="unix:///unused")))
        return await Work(Shares().of("a")).do(work.run(thread_of_odds, caller))

    assert (asyncio.run(scenario()) is threading.current_thread()) is on_the_loop
