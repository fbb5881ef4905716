"""Subscribers share the reading and the answer of a live event, and each still gets just what is its own."""

from contextlib import ExitStack
from itertools import islice

import pytest

from tests.support.campaigns.tables import laid_table
from tests.support.client import Denied, faces, new_campaign
from tests.support.play import at_once
from tests.support.processes.servers import Api, RedisServer

FIELDS = (
    "id summary idempotencyKey characterIds changes { path } characters { name mine sheet { health gold } }"
)


def following(stack, member, select, gm):
    """Its feed, once it has stopped catching up, which it does on its own."""
    feed = stack.enter_context(
        member.subscribed("events", f"node {{ {select} }}", after=gm.campaign("cursor"))
    )
    return (edge["node"] for edge in feed)


def settle(gm, feeds):
    """The first event may be read while catching up, and the second while joining. The third is live."""
    for _ in range(3):
        gm.do("diceRoll", expression="1d6", select="summary")
        for feed in feeds:
            next(feed)


@pytest.mark.parametrize("onlookers", [0, 30])
def test_each_subscriber_gets_what_it_would_get_by_asking(api, onlookers):
    table = laid_table(api)
    gm, ana, hero = table.gm, table.player, table.hero
    members = [gm, gm.invite("GM"), ana, gm.invite(), gm.invite().speaking("es"), table.observer]
    members += [gm.invite("OBSERVER") for _ in range(onlookers)]
    blow = {"attackerId": hero, "targetId": table.foe, "modifier": 20}
    deeds = [
        (ana, "equipmentBuy", {"characterId": hero, "items": [{"item": "knife"}], "idempotencyKey": "a"}),
        (gm, "lootGrant", {"characterId": hero, "gold": 1, "idempotencyKey": "b"}),
        (gm, "meleeRoll", blow | {"dice": faces(3, 4, 2)}),
        (ana, "checkRoll", {"characterId": hero, "attribute": "STRENGTH", "secret": True}),
        (gm, "characterAssign", {"characterId": hero, "memberIds": [members[3].member_id]}),
        (gm, "npcReveal", {"characterIds": [table.foe], "visibility": "OFFSTAGE"}),
        (gm, "diceRoll", {"expression": "1d6"}),
    ]
    with ExitStack() as stack:
        feeds = [following(stack, member, FIELDS, gm) for member in members]
        settle(gm, feeds)
        for actor, operation, given in deeds:
            id = actor.do(operation, select="event { id }", **given)["event"]["id"]
            asked = [member.call("event", FIELDS, id=id) for member in members]
            assert [expected and next(feed) for expected, feed in zip(asked, feeds, strict=True)] == asked


def test_a_crowd_gets_a_burst_in_order_and_one_who_was_revoked_gets_none_of_it(gm):
    crowd = [gm.invite("OBSERVER") for _ in range(30)]
    with ExitStack() as stack:
        revoked, *feeds = [following(stack, member, "id", gm) for member in crowd]
        settle(gm, [revoked, *feeds])
        start = gm.campaign("cursor")
        gm.do("tokenRevoke", tokenId=crowd[0].token_id)
        at_once([lambda: gm.do("diceRoll", expression="1d6", select="summary")] * 20)
        burst = gm.campaign("events", "nodes { id }", after=start, first=50)["nodes"]
        assert len(burst) == 20
        assert [list(islice(feed, 20)) for feed in feeds] == [burst] * 29
        with pytest.raises(Denied, match="UNAUTHENTICATED"):
            next(revoked)


def test_subscribers_that_ask_for_different_things_get_what_each_asked_for(gm):
    query = """subscription($after: String, $all: Boolean!) {
        events(after: $after) { node { kind actor @include(if: $all) } } }"""
    watcher, start = gm.invite("OBSERVER"), gm.campaign("cursor")
    with ExitStack() as stack:
        sockets = [stack.enter_context(watcher.socket()) for _ in range(3)]
        sockets[0].start(query, {"after": start, "all": True})
        sockets[1].start(query, {"after": start, "all": False})
        sockets[2].start(query.replace("kind ", "kind: secret "), {"after": start, "all": False})
        feeds = [(data["events"]["node"] for data in socket.answers()) for socket in sockets]
        settle(gm, feeds)
        gm.do("diceRoll", expression="1d6", actorLabel="Roi")
        assert list(map(next, feeds)) == [
            {"kind": "diceRoll", "actor": "Roi"},
            {"kind": "diceRoll"},
            {"kind": False},
        ]


@pytest.fixture(scope="module")
def private():
    with RedisServer(appendfsync="no") as redis, Api(redis.url) as api:
        yield redis, api


def test_redis_is_read_as_often_for_many_subscribers_of_all_kinds_as_for_one(private):
    redis, api = private
    gm = new_campaign(api)
    knight, *strangers = (gm.knight() for _ in range(11))
    owner = gm.invite(characters=[knight])
    crowd = [gm, owner, *(gm.invite().speaking(language) for language in ("es", "en") * 10)]

    def reads(members, next_character):
        with ExitStack() as stack, redis.client() as client:
            selects = (FIELDS, "characters { id }", "d12Characters { id } characters { id }")
            feeds = [following(stack, member, selects[n % 3], gm) for n, member in enumerate(members)]
            settle(gm, feeds)
            counts = []
            for _ in range(5):
                character = next_character()
                client.config_resetstat()
                gm.do("lootGrant", characterId=character["id"], gold=1, select="summary")
                assert all(next(feed)["characters"] for feed in feeds)
                counts.append(client.info("commandstats")["cmdstat_evalsha"]["calls"])
            return min(counts)  # The server's chores call it too, now and then.

    # The commit, the event, the members and the characters.
    assert reads(crowd, strangers.pop) == reads([owner], strangers.pop) == 4
    assert reads(crowd, lambda: knight) == reads([owner], lambda: knight) == 4


def test_a_character_who_acts_again_and_again_is_brought_as_each_event_left_it(gm):
    knight = gm.knight()
    with ExitStack() as stack:
        feed = following(stack, gm.invite(), "characters { sheet { gold } }", gm)
        settle(gm, [feed])
        for _ in range(4):
            granted = gm.do(
                "lootGrant", characterId=knight["id"], gold=1, select="character { sheet { gold } }"
            )
            assert next(feed)["characters"] == [granted["character"]]


def test_a_page_of_history_reads_all_its_characters_in_one_trip(private):
    redis, api = private
    gm = new_campaign(api)
    for _ in range(12):
        gm.knight()
    with redis.client() as client:
        client.config_resetstat()
        gm.campaign("events", "nodes { characters { name } d12Characters { name } }")
        assert client.info("commandstats")["cmdstat_evalsha"]["calls"] == 3
