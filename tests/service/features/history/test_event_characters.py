"""An event brings the characters that it touched, and says when it may have changed others."""

import pytest

from tests.support.campaigns.tables import laid_table
from tests.support.client import faces, scores

BROUGHT = "characterIds characters { id version mine sheet { gold } } d12Characters { id version }"


def grant(gm, character, gold=1):
    return gm.do("lootGrant", characterId=character, gold=gold, select="event { id }")["event"]["id"]


def test_an_old_event_brings_its_characters_as_they_are_now_wherever_it_is_read(gm):
    knight = gm.knight()["id"]
    first = gm.do("lootGrant", characterId=knight, gold=4, select=f"event {{ id {BROUGHT} }}")["event"]
    assert [each["sheet"]["gold"] for each in first["characters"]] == [25]
    start = gm.history()[0]["id"]
    grant(gm, knight, 5)
    now = gm.call("character", "id version mine sheet { gold }", id=knight)
    expected = {"characterIds": [knight], "characters": [now], "d12Characters": []}
    assert gm.call("event", BROUGHT, id=first["id"]) == expected
    assert gm.call("node", f"... on Event {{ {BROUGHT} }}", id=first["id"]) == expected
    assert gm.campaign("events", f"nodes {{ {BROUGHT} }}")["nodes"] == [expected] * 3
    with gm.subscribed("events", f"node {{ {BROUGHT} }}", after=start) as feed:
        assert next(feed)["node"] == expected


def test_in_the_other_game_they_are_its_d12_characters(d12_gm):
    mage = d12_gm.mage()
    (event,) = d12_gm.campaign("events", f"nodes {{ {BROUGHT} }}")["nodes"]
    assert (event["characters"], event["d12Characters"]) == ([], [{"id": mage["id"], "version": 1}])


def test_the_characters_of_a_page_keep_the_order_of_each_event_however_many_there_are(gm):
    for name in ("Lobo", "Trasgo"):
        gm.do("npcCreate", name=name, attributes=scores(1, 1, 1, 1, 1, 1), count=70, select="summary")
    events = gm.campaign("events", "nodes { characterIds characters { id } }")["nodes"]
    assert [[each["id"] for each in event["characters"]] for event in events] == [
        event["characterIds"] for event in events
    ]
    assert [len(event["characters"]) for event in events] == [70, 70]


def test_players_get_no_hidden_sheet_and_nothing_of_an_npc_that_is_off_stage_again(api):
    table = laid_table(api)
    blow = {"attackerId": table.hero, "targetId": table.foe, "dice": faces(1, 2)}
    event = table.gm.do("meleeRoll", **blow)["event"]["id"]

    def sheets_for(member):
        brought = member.call("event", "characters { id sheet { gold } }", id=event)["characters"]
        return {each["id"]: bool(each["sheet"]) for each in brought}

    assert sheets_for(table.player) == sheets_for(table.observer) == {table.hero: True, table.foe: False}
    table.gm.do("npcReveal", characterIds=[table.foe], visibility="OFFSTAGE")
    assert sheets_for(table.player) == sheets_for(table.observer) == {table.hero: True}
    assert sheets_for(table.gm) == {table.hero: True, table.foe: True}


def test_the_feed_works_sheets_out_from_the_catalog_as_it_is_now(gm):
    knight = gm.knight()["id"]
    select = "node { changesOtherSheets characters { sheet { load } } }"
    with gm.subscribed("events", select, after="0") as feed:
        next(feed)
        gm.do("itemDefine", name="Yunque", load=1)
        gm.do("lootGrant", characterId=knight, items=[{"item": "Yunque"}])
        light = [next(feed), next(feed)][1]["node"]["characters"][0]["sheet"]["load"]
        gm.do("itemEdit", item="Yunque", load=3)
        assert next(feed)["node"] == {"changesOtherSheets": True, "characters": []}
        grant(gm, knight)
        assert next(feed)["node"]["characters"] == [{"sheet": {"load": light + 2}}]


@pytest.mark.parametrize(
    ("operation", "given", "changes"),
    [
        ("itemEdit", {"item": "Honda", "load": 2}, True),
        ("spellEdit", {"spell": "Luz", "name": "Lumbre"}, True),
        ("priceSet", {"item": "gems", "price": 9}, True),
        ("campaignEdit", {"houseRules": {"allowOverload": True}}, True),
        ("campaignEdit", {"name": "Otra"}, False),
        ("itemEdit", {"item": "Honda"}, False),
        ("diceRoll", {"expression": "1d6"}, False),
    ],
)
def test_what_sheets_are_worked_out_from_changes_other_sheets_and_so_does_its_undo(
    gm, operation, given, changes
):
    select = "event { id changesOtherSheets }"
    defined = [
        gm.do("itemDefine", select=select, name="Honda"),
        gm.do("spellDefine", select=select, name="Luz"),
    ]
    assert [each["event"]["changesOtherSheets"] for each in defined] == [False, False]
    event = gm.do(operation, select=select, **given)["event"]
    undo = gm.do("eventUndo", select=select, eventId=event["id"])["event"]
    assert (event["changesOtherSheets"], undo["changesOtherSheets"]) == (changes, changes)


def test_an_empty_page_of_history_gives_a_cursor_to_poll_from(gm):
    def poll(**query):
        page = gm.http("GET", "/v1/events", params=query).json()
        return [event["id"] for event in page["nodes"]], page["pageInfo"]["endCursor"]

    _, cursor = poll()
    for _ in range(2):
        assert poll(after=cursor) == ([], cursor)
        rolled = gm.do("diceRoll", expression="1d6")["event"]["id"]
        events, cursor = poll(after=cursor)
        assert events == [rolled]


def test_each_subscriber_bounds_the_characters_that_an_event_brings_it(gm):
    select, start = "node { characterIds characters { id } }", gm.campaign("cursor")
    with (
        gm.invite().subscribed("events", select, after=start, mostCharacters=2) as few,
        gm.invite().subscribed("events", select, after=start, mostCharacters=9) as many,
    ):
        gm.do("npcCreate", name="Lobo", attributes=scores(1, 1, 1, 1, 1, 1), count=5, hidden=False)
        some, every = next(few)["node"], next(many)["node"]
    assert [each["id"] for each in every["characters"]] == every["characterIds"] == some["characterIds"]
    assert (some["characters"], len(every["characters"])) == (every["characters"][:2], 5)
