"""The store by itself, against a real server. Two `Store`s stand for two processes."""

import asyncio
from dataclasses import replace

import pytest

from tirada_rules.text import verbatim
from tirada_service.model.events import EventContent, EventRecord
from tirada_service.model.ids import new_id
from tirada_service.model.records import MEMBERS, MemberRecord, Role
from tirada_service.settings import Settings
from tirada_service.store import keys
from tirada_service.store.campaigns.commits import Commit, Quota, Receipt
from tirada_service.store.campaigns.history import read_events
from tirada_service.store.campaigns.pages import EventFilter
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import UnknownFormat
from tirada_service.store.redis.outages import Unavailable

NAME = MemberRecord.named("m")


@pytest.fixture
def run(redis_server):
    """Run a scenario with two stores and a campaign in which member "m" has an empty label."""

    async def play(scenario, settings):
        stores = [Store(Settings(redis_url=redis_server.url, **settings)) for _ in range(2)]
        campaign = new_id()
        try:
            await stores[0].transact(campaign, [], lambda _: Commit([MemberRecord("m", Role.GM, "")]))
            await scenario(*stores, campaign)
        finally:
            for store in stores:
                await store.close()

    return lambda scenario, **settings: asyncio.run(play(scenario, settings))


def appending(letter, secret_for=None):
    def decide(snapshot):
        member = snapshot.get(MemberRecord, "m")
        event = EventRecord("append", "m", "m", EventContent(verbatim(letter)), secret_for=secret_for)
        return Commit([replace(member, label=member.label + letter)], event=event)

    return decide


async def label(store, campaign):
    return (await store.load(campaign, [NAME])).get(MemberRecord, "m").label


def test_simultaneous_changes_to_one_record_in_one_process_are_each_decided_once(run):
    async def scenario(store, _, campaign):
        decisions = []

        def decide(snapshot):
            decisions.append(None)
            return appending("x")(snapshot)

        await asyncio.gather(*(store.transact(campaign, [NAME], decide) for _ in range(200)))
        assert (await label(store, campaign), len(decisions)) == ("x" * 200, 200)

    run(scenario)


def test_two_processes_that_change_one_record_lose_nothing_and_history_has_the_same_order(run):
    async def scenario(one, other, campaign):
        async def write(store, letter):
            for _ in range(20):
                await store.transact(campaign, [NAME], appending(letter))

        await asyncio.gather(*(write(*each) for each in [(one, "a"), (other, "b")] * 8))
        told = "".join(entry.event.content.summary.en for entry in await read_events(one, campaign, 1000))
        assert sorted(told) == ["a"] * 160 + ["b"] * 160
        assert await label(one, campaign) == await label(other, campaign) == told

    run(scenario)


def test_a_refusal_judged_on_a_stale_copy_is_judged_again(run):
    async def scenario(one, other, campaign):
        await other.transact(campaign, [NAME], appending("a"))

        def needs_an_a(snapshot):
            if snapshot.get(MemberRecord, "m").label != "a":
                raise LookupError
            return appending("b")(snapshot)

        await one.transact(campaign, [NAME], needs_an_a)
        with pytest.raises(LookupError):
            await other.transact(campaign, [NAME], needs_an_a)
        assert await label(other, campaign) == "ab"

    run(scenario)


def test_what_built_on_a_commit_that_was_turned_away_is_decided_again_without_it(run):
    async def scenario(store, _, campaign):
        def past_a_ceiling(snapshot):
            commit = appending("!")(snapshot)
            commit.quotas.append(Quota((keys.index(campaign, MEMBERS),), 1, 1, OverflowError))
            return commit

        turned_away, *_ = await asyncio.gather(
            store.transact(campaign, [NAME], past_a_ceiling),
            store.transact(campaign, [NAME], appending("a")),
            store.transact(campaign, [NAME], appending("a")),
            return_exceptions=True,
        )
        assert repr(turned_away) == "OverflowError(1)"
        assert await label(store, campaign) == "aa"

    run(scenario)


def test_a_receipt_makes_an_operation_happen_once_in_any_process(run):
    async def scenario(one, other, campaign):
        receipt = Receipt("key", "input")
        tries = await asyncio.gather(
            *(s.transact(campaign, [NAME], appending("x"), receipt) for s in [one, other] * 5)
        )
        assert [each.replayed for each in tries].count(False) == 1
        assert len({each.outcome for each in tries}) == 1
        assert await label(one, campaign) == await label(other, campaign) == "x"
        assert 86_000 < await one.redis.ttl(f"{keys.prefix(campaign)}receipt:key") <= 86_400

    run(scenario)


def test_a_commit_that_a_lost_connection_sends_twice_is_made_once(run):
    async def scenario(store, _, campaign):
        call = store.connection.call

        def twice(script, **fields):
            call(script, **fields)
            return call(script, **fields)

        store.connection.call = twice
        assert not (await store.transact(campaign, [NAME], appending("x"))).replayed
        assert await label(store, campaign) == "x"
        assert len(await read_events(store, campaign, 10)) == 1

    run(scenario)


def test_a_clash_that_never_ends_is_unavailable(run, redis_server):
    async def scenario(store, _, campaign):
        def overtaken(snapshot):
            with redis_server.client() as rival:
                rival.hset(f"{keys.prefix(campaign)}stamps", NAME, new_id())
            return appending("x")(snapshot)

        with pytest.raises(Unavailable, match="kept changing"):
            await store.transact(campaign, [NAME], overtaken)
        assert await label(store, campaign) == ""

    run(scenario, commit_timeout=0.2)


def test_scripts_that_the_server_forgot_are_loaded_again(run):
    async def scenario(store, _, campaign):
        await store.redis.script_flush()
        await store.transact(campaign, [NAME], appending("x"))
        assert await label(store, campaign) == "x"

    run(scenario)


def test_a_record_of_a_later_format_is_not_misread(run):
    async def scenario(_, store, campaign):
        await store.redis.hset(
            f"{keys.prefix(campaign)}records", NAME, '{"format":4,"id":"m","role":"GM","label":""}'
        )
        with pytest.raises(UnknownFormat):
            await label(store, campaign)

    run(scenario)


def test_a_reader_passes_over_thousands_of_secrets_in_either_direction(run):
    async def scenario(store, _, campaign):
        def told(letter, secret_for=None):
            event = EventRecord("tell", "m", "m", EventContent(verbatim(letter)), secret_for=secret_for)
            return store.transact(campaign, [], lambda _: Commit(event=event))

        await asyncio.gather(told("a"), *(told("?", "gm") for _ in range(2500)), told("b", "me"), told("c"))
        for indexes in ([], ["kind:tell"]):
            for backward, expected in ((False, "abc"), (True, "cba")):
                entries = await read_events(
                    store,
                    campaign,
                    5,
                    EventFilter(reader="me", indexes=[[each] for each in indexes]),
                    backward=backward,
                )
                assert "".join(entry.event.content.summary.en for entry in entries) == expected

    run(scenario)
