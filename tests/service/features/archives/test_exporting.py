"""A campaign goes out whole and as of one instant, and each member takes only what it may see."""

import pytest
from jsonschema import Draft202012Validator

from tests.support.campaigns.bustle import crowded_campaign, played
from tests.support.campaigns.sagas import KEY, SAGAS, answers, exported, imported, stored, token_for
from tests.support.exports import gold_by_history, gold_on_sheets, lines_of, of_type
from tirada_service.features.archives.format import json_schema


@pytest.fixture(scope="module", params=SAGAS)
def saga(request, api):
    return SAGAS[request.param](api)


def test_a_round_trip_loses_nothing_but_tokens(api, saga):
    gm, ana, _ = saga
    copy = imported(api, exported(gm))
    assert copy.campaign("id") != gm.campaign("id")
    assert answers(copy) == answers(gm)
    told = answers(token_for(copy, ana.member_id))
    assert told == answers(ana)
    assert all(page["nodes"] for page in told["filtered"][1:])
    again = exported(copy).replace(copy.campaign("id").encode(), gm.campaign("id").encode())
    assert lines_of(again)[1:] == lines_of(exported(gm))[1:]


def test_an_import_has_the_keys_that_play_made(api, redis_server, saga):
    gm, *_ = saga
    copy = imported(api, exported(gm))
    with redis_server.client(decode_responses=True, encoding="latin-1") as redis:
        before, after = (stored(redis, each.campaign("id")) for each in (gm, copy))
    lasting = {key for key in before if not key.startswith(("receipt:", "expiring"))}
    assert set(after) == lasting
    indexes = lasting - {"records", "stamps", "history"}
    assert {key: after[key] for key in indexes} == {key: before[key] for key in indexes}


def test_every_event_is_undone_after_an_import_as_it_would_have_been(api, saga):
    gm = SAGAS["2d6" if saga[0].campaign("system") == "TWO_D6" else "d12"](api)[0]
    copy, outcomes = imported(api, exported(gm)), []
    for event in reversed(gm.campaign("events", first=100, select="nodes { id }")["nodes"]):
        undo = {"eventId": event["id"], "select": "summary userErrors { message }"}
        outcomes.append(copy.call("eventUndo", **undo))
        assert outcomes[-1] == gm.call("eventUndo", **undo)
    assert sum(not outcome["userErrors"] for outcome in outcomes) > 15
    assert of_type(lines_of(exported(copy)), "character") == of_type(lines_of(exported(gm)), "character")
    assert imported(api, exported(copy)).campaign("name") == "La Marca"


def test_what_each_member_exports_satisfies_the_json_schema(saga):
    validator = Draft202012Validator(json_schema())
    for member in saga[:2]:
        for line in lines_of(exported(member)):
            validator.validate(line)


@pytest.mark.parametrize("who", [1, 2], ids=["player", "observer"])
def test_others_export_only_what_they_may_see(saga, who):
    gm, member = saga[0], saga[who]
    whole, file = exported(gm).decode(), exported(member).decode()
    lurker = next(each for each in answers(gm)["characters"] if each["name"] == "Acechador")
    secrets = ["Acechador", lurker["id"], "Teme al fuego", "a escondidas", "the GM's own key", '"public"']
    for secret in (*secrets, *([KEY] if who == 2 else [])):
        assert secret in whole
        assert secret not in file
    assert "digest" not in whole + file
    lines = lines_of(file.encode())
    assert [line["id"] for line in of_type(lines, "member")] == [member.member_id]
    ogre = next(line["character"] for line in of_type(lines, "character") if "Ogro" in str(line))
    assert (ogre["two_d6"] or {"gold": 0})["gold"] == 0
    assert (ogre["d12"] or {"counters": {}})["counters"] == {}
    assert f"character:{ogre['id']}" in whole
    assert f"character:{ogre['id']}" not in file


@pytest.mark.parametrize("who", [1, 2], ids=["player", "observer"])
def test_what_others_export_opens_and_shows_its_new_gm_the_history_that_they_saw(api, saga, who):
    member = saga[who]
    copy = imported(api, exported(member))
    assert copy.call("viewer")["role"] == "GM"
    seen = [event | {"idempotencyKey": None, "publicSummary": None} for event in member.history()]
    assert [event | {"publicSummary": None} for event in copy.history()] == seen


def test_an_npc_that_went_back_off_stage_is_left_out_and_the_file_still_opens(api, gm):
    ana, goblin = gm.invite(), gm.goblin(hidden=False, gold=4321)
    gm.do("lootGrant", characterId=goblin["id"], gold=1)
    gm.do("npcReveal", characterIds=[goblin["id"]], visibility="OFFSTAGE")
    file = exported(ana)
    assert goblin["id"].encode() not in file
    assert len(imported(api, file).history()) == len(ana.history())


def test_an_export_is_of_one_instant_while_the_campaign_is_played(api):
    gm, ids = crowded_campaign(api)
    with played((gm, ids)):
        files = [lines_of(exported(gm)) for _ in range(5)]
    for lines in files:
        assert gold_on_sheets(lines) == gold_by_history(lines)
        assert lines[-1] == {"type": "end", "members": 1, "characters": 600, "events": len(lines) - 603}
    assert len(files[0]) < len(files[-1])


def test_an_export_is_a_download_and_needs_a_token(gm, stranger):
    response = gm.http("GET", "/v1/export")
    assert response.headers["content-type"] == "application/x-ndjson"
    assert (
        response.headers["content-disposition"]
        == f'attachment; filename="campaign-{gm.campaign("id")}.jsonl"'
    )
    assert gm.http("HEAD", "/v1/export").status_code == 200
    assert stranger.http("GET", "/v1/export").status_code == 401
