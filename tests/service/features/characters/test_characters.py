import pytest

from tests.support.client import Denied, new_campaign
from tests.support.play import lines

NAMES = "nodes { name } totalCount pageInfo { hasNextPage endCursor }"


@pytest.fixture(scope="module")
def members(api):
    gm = new_campaign(api)
    gm.knight()
    ana = gm.invite(characters=[gm.hunter()])
    gm.do("characterArchive", characterId=gm.conjurer()["id"])
    gm.goblin(count=2)
    gm.goblin(name="Trasgo Íñigo", hidden=False)
    return {"gm": gm, "ana": ana}


@pytest.mark.parametrize(
    ("who", "filters", "names"),
    [
        ("gm", {}, ["Brunilda", "Íñigo", "Trasgo 1", "Trasgo 2", "Trasgo Íñigo"]),
        ("ana", {"name": "", "search": " "}, ["Brunilda", "Íñigo", "Trasgo Íñigo"]),
        ("ana", {"name": " I\u0301N\u0303IGO"}, ["Íñigo"]),
        ("ana", {"search": "inig"}, ["Íñigo", "Trasgo Íñigo"]),
        ("ana", {"search": "trasgo"}, ["Trasgo Íñigo"]),
        ("ana", {"search": "."}, []),
        ("ana", {"mine": True}, ["Íñigo"]),
        ("gm", {"npc": False}, ["Brunilda", "Íñigo"]),
        ("gm", {"npc": True, "search": "o 2"}, ["Trasgo 2"]),
        ("ana", {"archived": True}, ["Maruxa"]),
    ],
)
def test_a_list_is_filtered_and_paged_oldest_first(members, who, filters, names):
    found, after, more = [], None, True
    while more:
        page = members[who].campaign("characters", select=NAMES, first=2, after=after, **filters)
        assert page["totalCount"] == len(names)
        found += [node["name"] for node in page["nodes"]]
        more, after = page["pageInfo"]["hasNextPage"], page["pageInfo"]["endCursor"]
    assert found == names


def test_a_list_refuses_what_is_no_cursor(members):
    with pytest.raises(Denied) as denied:
        members["gm"].campaign("characters", after="Brunilda")
    assert denied.value.code == "INVALID_CURSOR"


def test_a_list_follows_a_new_name(gm):
    gm.do("characterEdit", characterId=gm.knight()["id"], name="Hilda")
    assert [gm.campaign("characters", name=name)["totalCount"] for name in ("Brunilda", "Hilda")] == [0, 1]


def test_the_other_games_lists_are_empty_and_its_characters_null(gm, d12_gm):
    knight, mage = gm.knight(), d12_gm.mage()
    assert (gm.campaign("d12Characters")["nodes"], d12_gm.campaign("characters")["nodes"]) == ([], [])
    assert (gm.call("d12Character", id=knight["id"]), d12_gm.call("character", id=mage["id"])) == (None, None)
    assert (d12_gm.call("catalog"), d12_gm.call("classes"), d12_gm.campaign("spells")) == ([], [], [])
    assert d12_gm.campaign("d12Characters", search="ALD")["nodes"] == [mage]


def test_an_archived_character_takes_part_in_nothing_and_comes_back_whole(gm):
    knight = gm.knight()
    ana = gm.invite(characters=[knight])
    ana.do("characterArchive", characterId=knight["id"])
    assert ana.call("viewer")["characterIds"] == []
    assert (
        ana.refusal("equipmentBuy", characterId=knight["id"], items=lines("knife"))["code"]
        == "CHARACTER_ARCHIVED"
    )
    assert gm.refusal("meleeRoll", targetId=knight["id"])["field"] == ["targetId"]
    ana.do("characterRestore", characterId=knight["id"])
    assert gm.campaign("characters")["nodes"] == [knight | {"version": 4}]


def test_a_players_character_cannot_be_hidden(gm):
    assert gm.refusal("npcReveal", characterIds=[gm.knight()["id"]], visibility="ON_STAGE")["field"] == [
        "characterIds"
    ]
