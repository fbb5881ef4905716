import pytest

from tests.support.client import Denied, new_campaign
from tests.support.play import lines, numbers

PAGE = "nodes { id } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }"


@pytest.fixture(scope="module")
def scene(api):
    """Ana, her knight's id, and each event that she may read, among secret ones that she may not."""
    gm = new_campaign(api)
    knight, hunter = gm.knight(), gm.hunter()
    ana = gm.invite(characters=[knight])
    events = gm.history()
    for n in range(4):
        gm.do("checkRoll", characterId=knight["id"], attribute="PERCEPTION", secret=True)
        answers = [
            ana.do(
                "checkRoll",
                characterId=knight["id"],
                attribute="STRENGTH",
                secret=n == 2,
                idempotencyKey=f"k{n}",
            ),
            gm.do("checkRoll", characterId=hunter["id"], attribute="STRENGTH", idempotencyKey=f"k{n}"),
            gm.do("equipmentTransfer", characterId=hunter["id"], targetId=knight["id"], gold=1),
        ]
        events += [answer["event"] for answer in answers]
    gm.do("diceRoll", expression="1d6", secret=True)
    return ana, knight["id"], events


def paged(member, size, *, backward, **filters):
    ids, cursor = [], None
    while True:
        where = {"last": size, "before": cursor} if backward else {"first": size, "after": cursor}
        page = member.campaign("events", select=PAGE, **where, **filters)
        found, info = [node["id"] for node in page["nodes"]], page["pageInfo"]
        assert 0 < len(found) <= size
        ids = found + ids if backward else ids + found
        if not info["hasPreviousPage" if backward else "hasNextPage"]:
            return ids
        cursor = info["startCursor" if backward else "endCursor"]


@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("size", [1, 4, 14])
def test_pages_give_each_event_once_in_either_direction_under_each_filter(scene, size, backward):
    ana, knight, events = scene
    everything = [event["id"] for event in events]
    of_knight = [event["id"] for event in events if knight in event["characterIds"]]
    checks = [event["id"] for event in events if event["kind"] == "checkRoll"]
    for filters, expected in [
        ({}, everything),
        ({"characterId": knight}, of_knight),
        ({"kind": "checkRoll"}, checks),
        ({"characterId": knight, "kind": "checkRoll"}, [id for id in checks if id in of_knight]),
        ({"idempotencyKey": "k1"}, [everything[6]]),
    ]:
        assert paged(ana, size, backward=backward, **filters) == expected


def test_two_cursors_bound_a_page(scene):
    ana, _, events = scene
    ids = [{"id": event["id"]} for event in events]
    between = {"after": ids[2]["id"], "before": ids[7]["id"], "select": PAGE}
    assert ana.campaign("events", **between)["nodes"] == ids[3:7]
    assert ana.campaign("events", last=2, **between)["nodes"] == ids[5:7]


def test_the_end_of_the_history_is_the_last_event_that_one_may_read(scene):
    ana, _, events = scene
    assert ana.campaign("cursor") == events[-1]["id"]
    assert ana.campaign("events", after=events[-1]["id"])["pageInfo"]["endCursor"] == events[-1]["id"]


@pytest.mark.parametrize(
    "filters", [{"kind": "diceRoll"}, {"characterId": "nobody"}, {"idempotencyKey": "lost"}]
)
def test_a_filter_that_matches_nothing_readable_gives_an_empty_page(scene, filters):
    assert scene[0].history(**filters) == []


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"after": "17"}, "INVALID_CURSOR"),
        ({"before": "ayer"}, "INVALID_CURSOR"),
        ({"last": 101}, "LIMIT_EXCEEDED"),
        ({"first": -1}, "INVALID_INPUT"),
        ({"first": 1, "last": 1}, "INVALID_INPUT"),
    ],
)
def test_a_page_that_cannot_be_is_an_error_of_the_request(scene, arguments, code):
    with pytest.raises(Denied) as denied:
        scene[0].campaign("events", select=PAGE, **arguments)
    assert denied.value.code == code


def test_an_event_says_who_acted_and_shows_its_key_to_its_author_alone(gm):
    bot = gm.invite(label="Bot")
    events = [
        bot.do("diceRoll", expression="1d6", actorLabel=label, idempotencyKey=label)["event"]
        for label in "A "
    ]
    assert [numbers(each, "actor memberId idempotencyKey") for each in events] == [
        ("A", bot.member_id, "A"),
        ("Bot", bot.member_id, " "),
    ]
    assert gm.history() == [event | {"idempotencyKey": None} for event in events]


def test_an_event_keeps_its_result_and_changes_and_is_read_in_either_language(gm):
    bought = gm.do("equipmentBuy", characterId=gm.knight()["id"], items=lines("shield"))
    event = gm.call("event", id=bought["event"]["id"])
    assert event["result"]["goods"] == bought["goods"]
    assert [(".".join(change["path"]), change["amount"], change["after"]) for change in event["changes"]] == [
        ("two_d6.gold", -4, None),
        ("two_d6.inventory.shield", 1, None),
        ("two_d6.equipped.SHIELD", None, '"shield"'),
    ]
    spanish = gm.speaking("es").call("event", id=event["id"])
    assert spanish["summary"] == "Brunilda compra Escudo por 4 de oro y se queda con 17."


def test_an_event_keeps_the_house_rules_that_bore_on_it_when_they_change(gm):
    sale = {"characterId": gm.hunter()["id"], "items": lines(arrows=4)}
    gm.do("equipmentSell", **sale)
    edited = gm.do("campaignEdit", name="Otra", houseRules={"sellPercent": 100, "allowOverload": True})
    gm.do("equipmentSell", **sale)
    assert (
        edited["summary"]
        == 'The GM changes the campaign: "Otra", overloading allowed (yes), percentage that the shop pays (100).'
    )
    assert [
        (each["result"]["goods"]["gold"], each["houseRules"]) for each in gm.history(kind="equipmentSell")
    ] == [
        (0, [{"name": "sellPercent", "value": "50"}]),
        (1, [{"name": "sellPercent", "value": "100"}]),
    ]
