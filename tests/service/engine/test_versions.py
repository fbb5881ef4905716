"""No update is lost: a change made from a stale copy is refused, and versions only rise."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.campaigns.sagas import imported
from tests.support.contracts.routes import ACTION_ENDPOINTS, call_route
from tests.support.exports import file_of, lines_of
from tirada_service.engine.inputs import VersionedInput


def of_hero(gm, d12=False):
    id = (gm.mage() if d12 else gm.knight())["id"]
    return {"characterId": id}, lambda: gm.call("d12Character" if d12 else "character", "version", id=id)


def of_npc(gm):
    id = gm.goblin()["id"]
    return {"characterId": id}, lambda: gm.call("character", "version", id=id)


def of_item(gm, name):
    if name == "Honda":
        gm.do("itemDefine", name=name)
    listed = lambda: gm.call("catalog", "name version", retired=True)  # noqa: E731
    return {"item": name}, lambda: next(item for item in listed() if item["name"] == name)


def of_spell(gm):
    gm.do("spellDefine", name="Luz")
    return {"spell": "Luz"}, lambda: gm.campaign("spells", "version")[0]


# Each has what it is about, with a way to read that, and a change.
EDITS = [
    ("campaignEdit", lambda gm: ({}, lambda: gm.call("campaign", "version")), {"name": "Ultramar"}),
    ("characterEdit", of_hero, {"name": "Sabela"}),
    ("characterAssign", of_hero, {"memberIds": []}),
    ("attributesSet", of_hero, {"strength": 9}),
    ("modifierSet", of_hero, {"name": "Fe", "stat": "POWER", "value": 1}),
    ("npcEdit", of_npc, {"defense": 9}),
    ("d12CharacterEdit", lambda gm: of_hero(gm, d12=True), {"name": "Sabela"}),
    ("itemEdit", lambda gm: of_item(gm, "Honda"), {"load": 2}),
    ("priceSet", lambda gm: of_item(gm, "Honda"), {"price": 2}),
    ("priceSet", lambda gm: of_item(gm, "Shield"), {"price": 2}),
    ("spellEdit", of_spell, {"power": 9}),
]


def test_every_input_with_a_version_is_tried():
    versioned = {
        name for name, each in ACTION_ENDPOINTS.items() if issubclass(each.action.input, VersionedInput)
    }
    assert versioned == {name for name, *_ in EDITS}


@pytest.mark.parametrize(("name", "subject", "change"), EDITS)
def test_a_stale_version_is_refused_and_an_undo_raises_it_too(request, name, subject, change):
    gm = request.getfixturevalue("d12_gm" if name.startswith("d12") else "gm")
    about, read = subject(gm)
    given = about | change | {"ifVersion": 1}
    assert read()["version"] == 1
    event = gm.do(name, **given, idempotencyKey="first")["event"]
    assert read()["version"] == 2

    fault, response = gm.refusal(name, **given), call_route(gm, name, given)
    assert (fault["code"], fault["field"]) == ("VERSION_CONFLICT", ["ifVersion"])
    assert "version 2, not 1" in fault["message"]
    assert (response.status_code, response.json()["code"]) == (409, "VERSION_CONFLICT")
    assert gm.do(name, **given, idempotencyKey="first")["event"]["id"] == event["id"]
    assert gm.campaign("cursor") == event["id"]

    gm.do("eventUndo", eventId=event["id"])
    assert read()["version"] == 3
    assert gm.refusal(name, **given)["code"] == "VERSION_CONFLICT"
    gm.do(name, **given | {"ifVersion": 3})


def test_of_many_who_edit_one_version_at_once_one_succeeds(gm):
    id = gm.knight()["id"]

    def rename(number):
        return call_route(gm, "characterEdit", {"characterId": id, "name": f"N{number}", "ifVersion": 1})

    with ThreadPoolExecutor(8) as pool:
        statuses = [response.status_code for response in pool.map(rename, range(8))]
    assert sorted(statuses) == [200] + [409] * 7
    assert gm.call("character", "name", id=id)["name"] == f"N{statuses.index(200)}"


def test_each_thing_counts_only_its_own_changes(gm):
    for name in ("Honda", "Daga"):
        gm.do("itemDefine", name=name)
    assert gm.do("itemEdit", item="Honda", load=1)["item"]["version"] == 2
    assert gm.do("itemEdit", item="Honda", load=1)["item"]["version"] == 2
    assert gm.do("itemEdit", item="Daga", load=1, ifVersion=1)["item"]["version"] == 2
    gm.do("campaignEdit", name="Ultramar", ifVersion=1)


def test_if_match_is_refused_and_never_ignored(gm):
    response = gm.http("PATCH", "/v1/campaign", json={"name": "Otra"}, headers={"If-Match": '"stale"'})
    assert (response.status_code, gm.call("campaign", "name")["name"]) == (400, "La Marca")
    assert "ifVersion" in response.json()["detail"]


def edit_everything(gm):
    gm.do("campaignEdit", name="Ultramar")
    gm.do("itemDefine", name="Honda")
    gm.do("itemEdit", item="Honda", load=1)
    gm.do("priceSet", item="shield", price=9)
    gm.do("spellDefine", name="Luz")
    gm.do("spellEdit", spell="Luz", power=9)


def test_versions_are_exported_and_checked_on_import(api, gm):
    edit_everything(gm)
    file = gm.http("GET", "/v1/export").content
    versions = "{ campaign { version spells { version } } catalog { version } }"
    assert imported(api, file).graphql(versions) == gm.graphql(versions)
    for spoiled in ({"version": 0}, {"book_versions": {"shield": 2**31}}, {"book_versions": {"laser": 2}}):
        lines = lines_of(file)
        lines[0]["campaign"] |= spoiled
        assert gm.http("POST", "/v1/campaigns/import", content=file_of(lines)).status_code == 422
