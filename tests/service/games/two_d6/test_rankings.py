import csv
import io

import pytest

from tests.support.client import new_campaign
from tests.support.jobs import files, run
from tests.support.processes.servers import Api, RedisServer, Worker

pytestmark = pytest.mark.usefixtures("worker")

START = "buildRankingStart"
SCORES = ("dexterity", "strength", "endurance", "perception", "charisma", "intelligence")


def one(character, **more):
    return {"characterId": character["id"], **more}


def rows_of(job):
    return list(csv.DictReader(io.StringIO(files(job)["builds.csv"].decode("utf-8-sig"))))


def test_a_ranking_has_a_row_for_every_build_and_tells_the_best_of_each_class(gm):
    foes, cursor = [one(gm.goblin(), count=4)], gm.campaign("cursor")
    job = run(gm, START, foes=foes, count=50, seed="s", language="ES")
    rows, best = rows_of(job), job["bestBuilds"]
    assert (job["kind"], job["progress"]["done"], len(rows)) == ("BUILD_RANKING", 50 * 6_435, 6_435)
    assert list(rows[0]) == ["class", *SCORES, "weapon", "win_rate", "margin", "death_rate"]
    assert {(row["class"], row["weapon"]) for row in rows} == {
        *(("Caballero", weapon) for weapon in ("Espada", "Hacha", "Espadón")),
        *(("Cazador", ""), ("Conjurador", "")),
    }
    assert [each["characterClass"] for each in best] == ["KNIGHT"] * 5 + ["HUNTER"] * 5 + ["CONJURER"] * 5
    hunter = next(row for row in rows if row["class"] == "Cazador")
    assert best[5]["attributes"] == {name: int(hunter[name]) for name in SCORES}
    assert (best[5]["winRate"], best[5]["attackName"]) == (float(hunter["win_rate"]), "Bow at 10 m")
    assert (job["warnings"], gm.campaign("cursor")) == ([], cursor)


def test_a_build_that_is_created_and_simulated_fares_as_its_row_says(gm):
    ally, foes = one(gm.goblin(), attack="BEST"), [one(gm.goblin(defense=12), count=3, attack="BEST")]
    row = rows_of(run(gm, START, foes=foes, allies=[ally], characterClass="CONJURER", seed="s"))[600]
    attributes = {name: int(row[name]) for name in SCORES}
    made = gm.do("characterCreate", name="Roi", characterClass="CONJURER", attributes=attributes)["character"]
    sides = [{"fighters": [one(made, attack="BEST"), ally]}, {"fighters": foes}]
    [summary] = run(gm, "fightSimulationStart", sides=sides, count=20_000, seed="t")["fightSummaries"]
    ours = summary["sides"][0]
    assert 0.05 < ours["winRate"] < 0.95
    assert float(row["win_rate"]) == pytest.approx(ours["winRate"], abs=2 * float(row["margin"]))
    assert float(row["death_rate"]) == pytest.approx(ours["fighters"][0]["deathRate"], abs=0.06)


def test_a_seed_repeats_on_any_number_of_workers(gm):
    def ranking(client, seed):
        return files(run(client, START, foes=[one(client.goblin(), count=2)], count=200, seed=seed))

    with RedisServer() as redis, Api(redis.url) as api, Worker(redis.url) as a, Worker(redis.url) as b:
        a.wait_for(lambda: "has started" in a.log and "has started" in b.log)
        assert ranking(new_campaign(api), "s") == ranking(gm, "s") != ranking(gm, "t")


def test_classes_that_cannot_make_the_attack_strike_and_a_foes_poor_blow_is_told_once(gm):
    job = run(gm, START, foes=[one(gm.conjurer())], attack="SHOT", distance=4, count=1)
    unable, blow = job["warnings"]
    assert unable["message"].endswith("SHOT: Knight and Conjurer. They strike instead.")
    assert (blow["code"], blow["message"][:14]) == ("BETTER_ATTACK", "Maruxa strikes")
    assert {each["attackName"] for each in job["bestBuilds"]} >= {"Bow at 4 m", "Staff"}


@pytest.mark.parametrize(
    ("foe", "more", "code", "field"),
    [
        ({}, {"count": 1_555}, "LIMIT_EXCEEDED", ["count"]),
        ({}, {"count": 7_771, "characterClass": "HUNTER"}, "LIMIT_EXCEEDED", ["count"]),
        ({"count": 15}, {}, "LIMIT_EXCEEDED", ["count"]),
        ({"count": 100}, {"count": 1}, "LIMIT_EXCEEDED", ["foes"]),
        ({}, {"count": 1, "maxRounds": 5_001}, "LIMIT_EXCEEDED", ["maxRounds"]),
        ({"upTo": 3}, {}, "INVALID_INPUT", ["foes", "0", "upTo"]),
        ({"characterId": "nadie"}, {}, "NOT_FOUND", ["foes", "0", "characterId"]),
        ({"attack": "SHOT", "distance": 3}, {}, "NO_WEAPON", ["foes", "0", "weapon"]),
        ({}, {"allies": [{"characterId": "nadie"}]}, "NOT_FOUND", ["allies", "0", "characterId"]),
        ({}, {"attack": "STAFF", "characterClass": "KNIGHT"}, "INVALID_INPUT", ["attack"]),
        ({}, {"attack": "MELEE", "distance": 3}, "INVALID_INPUT", ["distance"]),
        ({}, {"foes": []}, "INVALID_INPUT", ["foes"]),
        ({}, {"count": 0}, "INVALID_INPUT", ["count"]),
    ],
)
def test_bad_input_and_too_large_an_order_are_refused_before_a_job_starts(gm, foe, more, code, field):
    [fault] = gm.call(START, **{"foes": [one(gm.goblin(), **foe)]} | more)["userErrors"]
    assert (fault["code"], fault["field"], gm.campaign("jobs")["totalCount"]) == (code, field, 0)


def test_the_kinds_of_fighter_and_the_attacks_to_compare_are_bounded(gm):
    assert "21 entries" in gm.refusal(START, foes=[one(gm.goblin())] * 21, count=1)["message"]
    gm.do("spellDefine", name="Diluvio", damage="2000d6", power=0)
    gm.do("spellLearn", characterId=(conjurer := gm.conjurer())["id"], spell="Diluvio")
    assert "attacks of Maruxa" in gm.refusal(START, foes=[one(conjurer, attack="BEST")])["message"]


def test_a_player_ranks_only_against_sheets_that_it_sees(gm):
    goblin, ana = gm.goblin(), gm.invite()
    assert ana.refusal(START, foes=[one(goblin)])["code"] == "NOT_FOUND"
    gm.do("npcReveal", characterIds=[goblin["id"]], visibility="ON_STAGE")
    assert ana.denial(START, foes=[one(gm.knight())], allies=[one(goblin)]) == "FORBIDDEN"
