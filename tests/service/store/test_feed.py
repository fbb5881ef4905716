"""The live feed, over real WebSockets and across replicas."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from datetime import datetime, timedelta
from itertools import islice

import pytest

from tests.support.client import Client, Denied, document, new_campaign
from tests.support.processes.servers import Api
from tests.support.waiting import wait_until
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.service import Service
from tirada_service.features.history.reading import SubscriptionArguments, events
from tirada_service.model.records import token as token_module
from tirada_service.settings import Settings
from tirada_service.store.campaigns import feed as feed_module
from tirada_service.store.campaigns.feed import FellBehind


@pytest.fixture(scope="module")
def replica(redis_server):
    with Api(
        redis_server.url, max_feed_backlog=20, max_token_subscriptions=3, max_subscriptions=5
    ) as process:
        yield process


def roll(member, expression="1d6", **more):
    return member.do("diceRoll", expression=expression, select="event { id }", **more)["event"]["id"]


def cursors(feed, count):
    return [edge["cursor"] for edge in islice(feed, count)]


def test_a_phone_that_keeps_reconnecting_to_any_replica_sees_each_event_once(gm, api, replica):
    start, heard = gm.campaign("cursor"), []
    with ThreadPoolExecutor(4) as table:
        rolling = [table.submit(roll, gm.at((api, replica)[n % 2])) for n in range(300)]
        while len(heard) < 300:
            phone = gm.at((api, replica)[len(heard) % 2])
            with phone.subscribed("events", "cursor", after=heard[-1] if heard else start) as feed:
                heard += cursors(feed, min(17, 300 - len(heard)))
    assert heard == sorted(each.result() for each in rolling)


def test_a_long_past_is_caught_up_with_even_past_the_limit_of_the_backlog(gm, replica):
    past = [roll(gm) for _ in range(230)]
    with gm.at(replica).subscribed("events", "cursor", after="0") as feed:
        assert cursors(feed, 230) == past
        live = roll(gm)
        assert cursors(feed, 1) == [live]


def test_with_no_cursor_the_feed_starts_from_now(gm):
    old = roll(gm)
    with gm.subscribed("events", "cursor") as feed, ThreadPoolExecutor(1) as listener:
        first = listener.submit(cursors, feed, 1)
        wait_until(lambda: roll(gm) and first.done())
    assert first.result()[0] > old


def test_a_players_cursor_does_not_tell_of_a_secret_roll(gm):
    player = gm.invite()
    seen = roll(gm)
    secret = roll(gm, secret=True)
    assert (player.campaign("cursor"), gm.campaign("cursor")) == (seen, secret)
    with player.subscribed("events", "cursor", after=seen) as feed:
        following = roll(gm)
        assert cursors(feed, 1) == [following]


@pytest.mark.parametrize(
    "cursor", ["", "nonsense", "1", "9999999999999999", "-1", "1-0", "99999999999999999999999"]
)
def test_an_unknown_cursor_is_invalid(gm, cursor):
    roll(gm)
    with gm.subscribed("events", "cursor", after=cursor) as feed, pytest.raises(Denied) as denied:
        next(feed)
    assert denied.value.code == "INVALID_CURSOR"


def test_revoking_a_token_ends_its_subscription_on_another_replica_before_any_later_event(gm, replica):
    player = gm.invite()
    with player.at(replica).subscribed("events", "cursor", after="0") as feed:
        before = roll(gm)
        assert cursors(feed, 1) == [before]
        gm.do("tokenRevoke", tokenId=player.token_id)
        roll(gm)
        with pytest.raises(Denied) as denied:
            next(feed)
    assert denied.value.code == "UNAUTHENTICATED"
    assert player.at(replica).denial("diceRoll", expression="1d6") == "UNAUTHENTICATED"


def test_a_slow_reader_is_told_to_resume_and_holds_nobody_up(gm, replica):
    member, heavy = gm.at(replica), "cursor node { result { roll { dice { sides face kept label } } } }"
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", replica.port))
    with (
        member.socket(sock=narrow, max_queue=1) as slow,
        member.subscribed("events", "cursor", after="0") as quick,
    ):
        slow.start(document("events", heavy)[0], {"after": "0"})
        stalled = (data["events"]["cursor"] for data in slow.answers())
        rolled = [roll(gm)]
        heard = [next(stalled)]
        assert cursors(quick, 1) == rolled
        for _ in range(80):  # Enough to fill the sockets' buffers, and then the backlog.
            rolled.append(roll(gm, f"1000d6[{'x' * 150}]"))
            assert cursors(quick, 1) == rolled[-1:]
        with pytest.raises(Denied) as denied:
            heard.extend(stalled)
    assert denied.value.code == "RESUME_REQUIRED"
    with member.subscribed("events", "cursor", after=heard[-1]) as feed:
        assert heard + cursors(feed, len(rolled) - len(heard)) == rolled


def test_what_waits_for_a_slow_reader_loses_what_is_redacted_meanwhile(gm, api):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", api.port))
    with gm.socket(sock=narrow, max_queue=1) as slow, gm.subscribed("events", "cursor", after="0") as quick:
        slow.start(document("events", "node { id reason dice { label } }")[0], {"after": "0"})
        stalled = (data["events"]["node"] for data in slow.answers())
        rolled = [roll(gm)]
        heard = [next(stalled)]
        rolled += [roll(gm, f"1000d6[{'x' * 150}]") for _ in range(60)]  # They fill the sockets' buffers.
        rolled.append(gm.do("noteAdd", text="x", reason="mastuerzo")["event"]["id"])
        assert cursors(quick, len(rolled)) == rolled
        rolled.append(gm.do("eventRedact", eventId=rolled[-1])["event"]["id"])
        assert cursors(quick, 1) == rolled[-1:]
        heard += islice(stalled, len(rolled) - 1)
    assert [(each["id"], each["reason"]) for each in heard] == [(id, None) for id in rolled]


def test_subscriptions_are_limited_for_a_token_and_for_a_process_and_a_closed_one_frees_its_place(replica):
    gm, other_gm = new_campaign(replica), new_campaign(replica)
    roll(gm)
    roll(other_gm)
    query = document("events", "cursor")[0]

    def opens(socket, id):
        socket.start(query, {"after": "0"}, id)
        message = socket.receive()
        return True if message["type"] == "next" else message["payload"][0]["message"]

    with gm.socket() as first, gm.invite().socket() as player, other_gm.socket() as second:
        assert [opens(first, id) for id in "abc"] == [True] * 3
        assert "TIRADA_MAX_TOKEN_SUBSCRIPTIONS" in opens(first, "d")
        assert "more than it leaves free" in opens(player, "a")
        wait_until(lambda: opens(second, "a") is True)
        wait_until(lambda: opens(second, "b") is True)
        assert "TIRADA_MAX_SUBSCRIPTIONS" in opens(second, "c")
        first.send(type="complete", id="a")
        wait_until(lambda: opens(second, "c") is True)


@pytest.mark.parametrize("token", [None, "wrong"])
def test_the_feed_needs_a_good_token(api, token):
    with Client(api.url, token).subscribed("events") as feed, pytest.raises(Denied) as denied:
        next(feed)
    assert denied.value.code == "UNAUTHENTICATED"


def test_a_large_event_takes_several_places_of_the_backlog(gm, redis_server):
    campaign, member = gm.campaign("id"), gm.invite().member_id
    start = gm.campaign("cursor")

    async def scenario():
        service = Service(Settings(redis_url=redis_server.url, max_feed_backlog=20))
        slow, quick = (
            service.feed.follow(campaign, start, [f"member:{member}"], lambda _: None) for _ in range(2)
        )
        async with aclosing(slow), aclosing(quick):
            first = [asyncio.ensure_future(anext(feed)) for feed in (slow, quick)]
            audience = await asyncio.to_thread(wait_until, lambda: service.feed._audiences.get(campaign))
            await asyncio.to_thread(wait_until, lambda: len(audience.followers) == 2)
            await asyncio.to_thread(roll, gm)
            await asyncio.gather(*first)
            for _ in range(4):
                assert await asyncio.to_thread(roll, gm, "10000d6") == (await anext(quick)).id
            with pytest.raises(FellBehind):
                await anext(slow)
        await service.store.close()

    asyncio.run(scenario())


def test_a_member_removed_just_before_a_read_gets_none_of_its_events(gm, redis_server, monkeypatch):
    campaign, player = gm.campaign("id"), gm.invite()
    name = f"member:{player.member_id}"
    start, read = gm.campaign("cursor"), feed_module.read_acknowledged

    def guard(reads):
        if reads.named(name).removed:
            raise PermissionError

    async def read_late(*arguments, **options):
        await asyncio.to_thread(gm.do, "memberRemove", memberId=player.member_id)
        await asyncio.to_thread(roll, gm)
        return await read(*arguments, **options)

    async def scenario():
        service = Service(Settings(redis_url=redis_server.url))
        async with aclosing(service.feed.follow(campaign, start, [name], guard)) as feed:
            with pytest.raises(PermissionError):
                await anext(feed)
        await service.store.close()

    monkeypatch.setattr(feed_module, "read_acknowledged", read_late)
    asyncio.run(scenario())


async def live(feed, gm):
    """Take events until the campaign's reader has checked the follower, and has found it unchanged since."""
    for _ in range(4):
        await asyncio.gather(anext(feed), asyncio.to_thread(roll, gm))


def test_a_token_that_expires_ends_its_subscription_though_no_record_changes(gm, redis_server, monkeypatch):
    bot = Client(gm.url, gm.do("tokenCreate", role="PLAYER", delegate=True)["token"])
    token, start = bot.on_behalf_of("chat:ana").do("tokenCreate")["token"], gm.campaign("cursor")

    class Tomorrow:
        def now(zone):
            return datetime.now(zone) + timedelta(days=1)

    async def scenario():
        service = Service(Settings(redis_url=redis_server.url))
        async with aclosing(events(Caller(service, token), SubscriptionArguments(after=start))) as feed:
            await live(feed, gm)
            for module in (feed_module, token_module):
                monkeypatch.setattr(module, "datetime", Tomorrow)
            await asyncio.to_thread(roll, gm)
            with pytest.raises(RequestError) as ended:
                await anext(feed)
        await service.store.close()
        assert "expired" in ended.value.message.en

    asyncio.run(scenario())


@pytest.mark.parametrize("others", [0, 12], ids=["most of the records", "few of the records"])
def test_a_follower_is_checked_again_only_once_its_records_change(gm, redis_server, others):
    player, *_ = [gm.invite() for _ in range(1 + others)]
    campaign, start, checks = gm.campaign("id"), gm.campaign("cursor"), []
    names = [f"member:{player.member_id}", f"campaign:{campaign}", "member:nobody"]

    def guard(reads):
        checks.append(reads)
        if not reads.named(names[0]).tokens:
            raise PermissionError

    async def scenario():
        service = Service(Settings(redis_url=redis_server.url))
        async with aclosing(service.feed.follow(campaign, start, names, guard)) as feed:
            await live(feed, gm)
            checks.clear()
            await live(feed, gm)
            assert not checks
            await asyncio.to_thread(gm.do, "tokenRevoke", tokenId=player.token_id)
            await asyncio.to_thread(roll, gm)
            with pytest.raises(PermissionError):
                await anext(feed)
        await service.store.close()

    asyncio.run(scenario())
