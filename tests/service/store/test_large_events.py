"""Rolls of 10,000 dice take about a third of a megabyte each as JSON, and are stored compressed."""

import json
from itertools import islice

import pytest

from tests.support.client import Client, Denied, new_campaign
from tirada_service.store.campaigns.entries import opened
from tirada_service.store.codec import compressed, inflated


def stored(redis_server, gm, id):
    with redis_server.client() as redis:
        return redis.zrangebyscore(f"tirada:c:{gm.campaign('id')}:history", id, id)[0]


@pytest.fixture(scope="module")
def table(api):
    """A GM, a player, and the ids of the events that the player may see."""
    gm = new_campaign(api)
    player = gm.invite()
    ids = [event["id"] for event in player.history()]
    for n in range(14):
        made = gm.do("diceRoll", expression="10000d6", secret=3 <= n < 9, select="event { id secret }")[
            "event"
        ]
        ids += [] if made["secret"] else [made["id"]]
    return gm, player, ids


@pytest.mark.parametrize("kind", [None, "diceRoll"])
@pytest.mark.parametrize(
    ("size", "cursor", "more", "edge"),
    [("first", "after", "hasNextPage", "endCursor"), ("last", "before", "hasPreviousPage", "startCursor")],
)
def test_a_page_of_large_events_ends_early_and_paging_misses_none(table, kind, size, cursor, more, edge):
    _, player, ids = table
    pages, info = [], {more: True, edge: None}
    while info[more]:
        select = f"nodes {{ id }} pageInfo {{ {more} {edge} }}"
        page = player.campaign("events", select, kind=kind, **{size: 100, cursor: info[edge]})
        pages.append([node["id"] for node in page["nodes"]])
        info = page["pageInfo"]
    assert [id for page in pages[:: 1 if size == "first" else -1] for id in page] == (
        ids[-8:] if kind else ids
    )
    assert len(pages) > 1
    assert all(pages)


def test_thousands_of_dice_take_two_bytes_each(table, redis_server):
    gm, _, ids = table
    assert len(stored(redis_server, gm, ids[-1])) < 20_000


def test_a_compressed_roll_is_replayed_exported_and_imported_with_every_die(gm):
    roll = {"expression": "300d6!kh9[fuego] + 4dF", "idempotencyKey": "k"}
    first = gm.do("diceRoll", **roll)
    assert gm.do("diceRoll", **roll) == first
    file = gm.http("GET", "/v1/export").content
    exported = json.loads(file.splitlines()[-2])["event"]["account"]["result"]["roll"]["dice"]
    assert [{"label": None} | die for die in exported] == first["roll"]["dice"]
    copy = Client(gm.url, Client(gm.url).http("POST", "/v1/campaigns/import", content=file).json()["token"])
    assert copy.history() == gm.history()


def test_a_field_added_to_a_compressed_event_is_kept():
    assert inflated(compressed(b'{"format":3,"a":1}')[:-1] + b',"b":2}') == b'{"format":3,"a":1,"b":2}'


def test_every_die_of_such_a_page_fits_in_an_answer(table):
    gm, _, _ = table
    page = gm.campaign("events", "nodes { result { roll { dice { sides face kept label } } } }", last=100)
    assert {len(node["result"]["roll"]["dice"]) for node in page["nodes"]} == {10_000}


def test_the_feed_catches_up_through_large_events(table):
    _, player, ids = table
    with player.subscribed("events", "cursor", after="0") as feed:
        assert [edge["cursor"] for edge in islice(feed, len(ids))] == ids


def test_a_request_reads_at_most_20_megabytes_of_events_over_all_its_aliases(table, redis_server):
    gm, _, ids = table
    fit = 20_000_000 // len(opened(stored(redis_server, gm, ids[-1]))[1])

    def read(count):
        return gm.graphql(
            "{ " + " ".join(f'a{n}: event(id: "{ids[-1]}") {{ id }}' for n in range(count)) + " }"
        )

    assert len(read(fit)) == fit
    with pytest.raises(Denied, match=r"bytes of events read.*TIRADA_MAX_GRAPHQL_NODES"):
        read(fit + 1)
