"""One character goes to another campaign, with the items and spells that it needs."""

import json

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import new_campaign
from tests.support.exports import FOLDER, export_of

WITCH = (FOLDER / "2d6.character.json").read_text(encoding="utf-8")


def send(gm, file, **options):
    return gm.http("POST", "/v1/characters/import", content=file, **options)


def own_items(gm):
    return sorted(item["name"] for item in gm.call("catalog") if item["custom"])


def test_a_character_brings_its_items_their_ammunition_and_its_spells_in_one_event(api, gm):
    response = send(gm, WITCH.encode())
    assert response.status_code == 201
    character = gm.http("GET", response.headers["location"]).json()
    assert (character["name"], character["archived"]) == ("Maruxa", False)
    assert character["id"] != json.loads(WITCH)["character"]["id"]
    assert own_items(gm) == ["Honda", "Stone", "Talismán"]
    assert [spell["name"] for spell in gm.campaign("spells")] == ["Rayo"]
    (event,) = gm.history()
    assert own_items(imported(api, exported(gm))) == own_items(gm)

    gm.do("eventUndo", eventId=event["id"])
    assert (own_items(gm), gm.campaign("characters")["totalCount"]) == ([], 0)


def test_a_character_of_the_d12_game_comes_back_as_it_left(api, d12_gm):
    mage, other = d12_gm.mage(), new_campaign(api, "D12")
    response = send(other, d12_gm.http("GET", f"/v1/characters/{mage['id']}/export").content)
    assert other.call("d12Character", id=response.json()["characterId"])["sheet"] == mage["sheet"]
    assert other.http("GET", response.headers["location"]).status_code == 200


def test_the_campaigns_own_item_of_the_same_name_is_used_with_a_warning(gm):
    stone = gm.do("itemDefine", name="piedra", load=3)["item"]
    first, second = (gm.do("characterImport", file=WITCH) for _ in range(2))
    assert [warning["code"] for warning in first["warnings"]] == ["UNUSUAL_VALUE"]
    assert second["character"]["sheet"] == first["character"]["sheet"]
    assert own_items(gm) == ["Honda", "Talismán", "piedra"]
    assert next(item for item in gm.call("catalog") if item["name"] == "Honda")["ammunition"] == stone["id"]


def test_an_import_that_is_sent_again_with_its_key_happens_once(gm):
    first, second = (send(gm, WITCH.encode(), headers={"Idempotency-Key": "once"}).json() for _ in range(2))
    assert first == second
    assert gm.campaign("characters")["totalCount"] == 1


@pytest.mark.parametrize(
    "file",
    [
        WITCH.replace("\n", "\r\n").encode("utf-16"),
        ("\n\n" + WITCH).encode("utf-8-sig"),
        json.dumps(json.loads(WITCH), sort_keys=True).encode(),
    ],
    ids=["UTF-16 and CRLF", "BOM and blank lines", "one line with sorted keys"],
)
def test_a_file_that_an_editor_saved_again_gives_the_same_sheet(gm, file):
    saved, clean = (gm.http("GET", send(gm, each).headers["location"]) for each in (file, WITCH.encode()))
    assert saved.json()["sheet"] == clean.json()["sheet"]


def test_a_wrong_file_is_refused_with_its_cause(gm, d12_gm):
    assert send(d12_gm, WITCH.encode()).json()["code"] == "WRONG_SYSTEM"
    assert "Import it as a campaign" in send(gm, export_of("2d6")).json()["detail"]
    assert (
        send(gm, WITCH.replace('"format": 1,', '"format": 1').encode()).json()["detail"].startswith("Line 4:")
    )
    assert "has no spell" in send(gm, json.dumps(json.loads(WITCH) | {"spells": []})).json()["detail"]
    assert gm.history() == []


def test_only_a_gm_imports_or_exports_a_hidden_sheet(api, gm):
    ana, goblin, knight = gm.invite(), gm.goblin(), gm.knight()
    assert send(ana, WITCH.encode()).status_code == 403
    for visibility, status in (("ON_STAGE", 403), ("OFFSTAGE", 404)):
        gm.do("npcReveal", characterIds=[goblin["id"]], visibility=visibility)
        assert ana.http("GET", f"/v1/characters/{goblin['id']}/export").status_code == status
    assert ana.http("GET", f"/v1/characters/{knight['id']}/export").json()["character"]["controllers"] == []
    assert new_campaign(api).http("GET", f"/v1/characters/{knight['id']}/export").status_code == 404
    twin = gm.do("characterImport", file=gm.call("characterExport", id=goblin["id"]))
    assert twin["character"]["visibility"] == "OFFSTAGE"
    assert twin["event"]["secret"]


def test_a_page_can_import_too(gm):
    assert send(gm, WITCH.encode(), headers={"Origin": "http://localhost:5173"}).status_code == 201
