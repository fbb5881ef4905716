import pytest

from tests.support.client import new_campaign
from tests.support.jobs import files, json_lines, pages, run, saved, start, succeeded

pytestmark = pytest.mark.usefixtures("worker")

STRENGTH = [{"name": "Fuerza", "roll": "1d4+1"}]


def test_an_order_that_nobody_fits_starts_no_job(gm):
    mix = [{"characterClass": "KNIGHT", "count": 1}] * 2
    refusal = gm.refusal("characterBatchStart", count=2, mix=mix, maximums={"endurance": 4})
    assert (refusal["code"], refusal["field"][-2:]) == ("INVALID_INPUT", ["maximums", "endurance"])
    assert gm.campaign("jobs")["totalCount"] == 0


def test_names_that_are_left_over_give_a_warning(gm):
    job = run(gm, "characterBatchStart", count=1, names=[" Ana ", "Roi"], save=True)
    assert saved(gm, job, "name") == [{"name": "Ana"}]
    assert job["warnings"][0]["message"].endswith("Left unused: 1.")


def test_npcs_join_off_stage_and_players_learn_nothing_of_them(gm):
    player = gm.invite()
    before = player.history()
    job = run(gm, "characterBatchStart", count=2, save=True, npc=True)
    assert (
        saved(gm, job, "npc visibility mine") == [{"npc": True, "visibility": "OFFSTAGE", "mine": False}] * 2
    )
    assert (player.history(), player.campaign("characters")["totalCount"]) == (before, 0)
    gm.do("eventUndo", eventId=gm.history()[-1]["id"])
    assert (player.history(), saved(gm, job, "archived")) == (before, [{"archived": True}] * 2)


def test_a_d12_batch_saves_copies_of_its_template_and_its_lines_are_those_characters(d12_gm):
    wolf = d12_gm.do("d12NpcCreate", name="Lobo", skills=[{"name": "Aullar", "circles": 4}])["characters"][0]
    job = run(
        d12_gm, "d12CharacterBatchStart", count=3, templateId=wolf["id"], attributes=STRENGTH, save=True
    )
    lines = json_lines(files(job)["characters.jsonl"])
    for line in lines:
        assert line | {"markdown": None} == d12_gm.call("d12Character", id=line["id"]) | {"markdown": None}
        assert line["sheet"]["skills"] == wolf["sheet"]["skills"]
        assert 2 <= line["sheet"]["attributes"][0]["circles"] <= 5
    listed = d12_gm.call(
        "job", id=job["id"], select="characters { totalCount } d12Characters { nodes { id } }"
    )
    assert listed == {
        "characters": {"totalCount": 0},
        "d12Characters": {"nodes": [{"id": each["id"]} for each in lines]},
    }


def test_a_d12_batch_that_was_not_saved_can_be_printed(d12_gm):
    job = run(d12_gm, "d12CharacterBatchStart", count=1, attributes=STRENGTH, names=["Sabela"])
    [page] = pages(files(run(d12_gm, "sheetsStart", jobId=job["id"]))["sheets.pdf"])
    assert "Sabela" in page
    assert "Fuerza" in page


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ({"templateId": "nobody"}, "NOT_FOUND"),
        ({"skills": [{"name": "Fe", "roll": "5d6"}]}, "INVALID_INPUT"),
        ({"skills": [{"name": "Fe", "roll": "600d6kh1"}]}, "LIMIT_EXCEEDED"),
    ],
)
def test_a_d12_order_is_checked_before_any_job_starts(d12_gm, order, code):
    assert d12_gm.refusal("d12CharacterBatchStart", count=1, **order)["code"] == code
    assert d12_gm.campaign("jobs")["totalCount"] == 0


@pytest.mark.parametrize(
    ("order", "codes"),
    [
        ({}, ["NO_SPELLS"]),
        (
            {"mix": [{"characterClass": "KNIGHT", "count": 199}, {"characterClass": "CONJURER", "count": 1}]},
            ["NO_SPELLS"],
        ),
        ({"characterClass": "HUNTER"}, []),
        ({"spells": ["rayo"]}, []),
        ({"spells": ["rayo"], "characterClass": "KNIGHT"}, ["UNUSUAL_VALUE"]),
    ],
)
def test_a_batch_warns_once_of_conjurers_without_spells(gm, order, codes):
    gm.do("spellDefine", name="Rayo")
    job = start(gm, "characterBatchStart", count=200, **order)
    assert [each["code"] for each in job["warnings"]] == codes


@pytest.mark.parametrize("npc", [True, False])
def test_a_batchs_conjurer_can_cast_and_its_hidden_spell_shows_only_with_its_sheet(gm, npc):
    gm.do("spellDefine", name="Plaga", damage="1d4", hidden=True)
    job = run(
        gm, "characterBatchStart", count=1, characterClass="CONJURER", spells=["plaga"], save=True, npc=npc
    )
    assert [each["name"] for each in gm.invite().campaign("spells")] == ([] if npc else ["Plaga"])
    assert gm.do("castRoll", casterId=saved(gm, job)[0]["id"], spell="Plaga")["outcome"]


def test_a_bestiary_joins_unseen_and_its_own_file_gives_another_campaign_the_same(gm, api):
    def posted(gm, file):
        return succeeded(gm, gm.http("POST", "/v1/rosters?npc=true", content=file).json())

    player, select = gm.invite(), "name npc visibility sheet { health naturalWeapons { damage } }"
    before = player.history()
    job = posted(gm, "name,dex,str,end,per,cha,int,health,natural weapons\nLobo,4,3,3,5,0,1,9,Bite (1d6)\n")
    sheet = {"health": 9, "naturalWeapons": [{"damage": "1d6"}]}
    assert saved(gm, job, select) == [{"name": "Lobo", "npc": True, "visibility": "OFFSTAGE", "sheet": sheet}]
    assert player.history() == before
    other = new_campaign(api)
    assert saved(other, posted(other, files(job)["characters.csv"]), select) == saved(gm, job, select)
