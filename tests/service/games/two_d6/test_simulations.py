import csv
import io
from math import sqrt

import pytest

from tests.support.jobs import current, files, finished, run, start, under_way
from tests.support.play import lines

pytestmark = pytest.mark.usefixtures("worker")

START = "fightSimulationStart"


def one(character, **more):
    return {"characterId": character["id"], **more}


def sides(*each):
    return [{"fighters": own if isinstance(own, list) else [own]} for own in each]


def test_a_simulation_tells_each_sides_chance_and_changes_nothing(gm):
    knight, goblin = gm.knight(), gm.goblin(name="=Trasgo")
    asked = sides(one(knight, count=2), one(goblin, count=6))
    asked[0]["name"] = "Compañía"
    cursor = gm.campaign("cursor")
    job = run(gm, START, sides=asked, count=70_000, seed="s")
    [summary] = job["fightSummaries"]
    ours, theirs = summary["sides"]

    assert (job["kind"], job["progress"]) == ("FIGHT_SIMULATION", {"done": 70_000, "total": 70_000})
    assert (ours["wins"] + theirs["wins"], summary["draws"], summary["count"]) == (70_000, 0, 70_000)
    assert (ours["name"], theirs["name"], ours["winRate"]) == ("Compañía", None, ours["wins"] / 70_000)
    assert ours["margin"] == pytest.approx(
        1.96 * sqrt(ours["winRate"] * theirs["winRate"] / 70_000), rel=0.01
    )
    assert theirs["winRate"] < ours["fighters"][0]["deathRate"] < ours["winRate"]
    assert ours["winRate"] < theirs["fighters"][0]["deathRate"] < 1
    rows = list(csv.DictReader(io.StringIO(files(job)["fights.csv"].decode("utf-8-sig"))))
    assert [(row["name"], row["count"], int(row["wins"]), float(row["mean_health"])) for row in rows] == [
        ("Brunilda", "2", ours["wins"], ours["fighters"][0]["meanHealth"]),
        ("'=Trasgo", "6", theirs["wins"], theirs["fighters"][0]["meanHealth"]),
    ]
    assert gm.campaign("cursor") == cursor


def test_up_to_gives_what_a_job_for_each_number_would_with_that_seed(gm):
    knight, goblin = gm.knight(), gm.goblin()

    def summaries(seed, **copies):
        asked = sides(one(knight), one(goblin, **copies))
        return run(gm, START, sides=asked, count=500, order="ROLLED", seed=seed)["fightSummaries"]

    rising = summaries("s", count=2, upTo=5)
    assert [each["sides"][1]["fighters"][0]["count"] for each in rising] == [2, 3, 4, 5]
    assert [rising[2]] == summaries("s", count=4) != summaries("t", count=4)


def test_two_sides_that_cannot_hurt_each_other_draw(gm):
    wall = gm.goblin(defense=100)
    [summary] = run(gm, START, sides=sides(one(wall), one(wall)), count=1_000)["fightSummaries"]
    assert (summary["draws"], summary["meanRounds"]) == (1_000, 100)
    assert (
        summary["sides"][0]["fighters"][0] | {"deathRate": 0, "meanHealth": 4}
        == summary["sides"][1]["fighters"][0]
    )
    assert 0 < summary["sides"][0]["margin"] < 0.002


def test_it_can_be_cancelled_under_way(gm):
    wall = one(gm.goblin(defense=100))
    job = start(gm, START, sides=sides(wall, wall), count=10_000_000, maxRounds=10)
    under_way(gm, job)
    gm.do("jobCancel", jobId=job["id"])
    assert (finished(gm, job)["status"], current(gm, job)["fightSummaries"]) == ("CANCELLED", [])


def test_a_player_uses_only_sheets_that_it_sees(gm):
    knight, goblin, ana = gm.knight(), gm.goblin(), gm.invite()
    asked = sides(one(knight), one(goblin))
    assert ana.refusal(START, sides=asked)["code"] == "NOT_FOUND"
    gm.do("npcReveal", characterIds=[goblin["id"]], visibility="ON_STAGE")
    assert ana.denial(START, sides=asked) == "FORBIDDEN"
    gm.do("npcReveal", characterIds=[goblin["id"]])
    gm.do("characterArchive", characterId=goblin["id"])
    assert run(ana, START, sides=asked, count=1)["fightSummaries"][0]["count"] == 1


def test_having_no_ammunition_is_warned_of_once(gm):
    hunter = gm.hunter()
    gm.do("lootTake", characterId=hunter["id"], items=lines("arrows"))
    archer = one(hunter, attack="SHOT", distance=10)
    [warning] = run(gm, START, sides=sides(archer, archer), count=1)["warnings"]
    assert "no ammunition" in warning["message"]


def test_conditions_are_played_with_no_warning(gm):
    wall, conjurer = gm.goblin(defense=100), gm.conjurer()
    poison = {"name": "Veneno", "damage": "1", "rounds": 1, "effects": [{"stat": "MELEE", "value": -99}]}
    gm.do("conditionSet", characterIds=[wall["id"]], condition=poison)
    gm.do("spellDefine", name="Ira", damage="0", power=99, condition={"name": "Llamas", "damage": "99"})
    gm.do("spellLearn", characterId=conjurer["id"], spell="Ira")
    job = run(gm, START, sides=sides(one(conjurer, spell="Ira"), one(wall, count=1, upTo=2)), count=9)
    assert job["warnings"] == []
    for summary in job["fightSummaries"]:
        walls = summary["sides"][1]
        assert (summary["meanRounds"], walls["wins"], walls["fighters"][0]["meanHealth"]) == (2, 9, 3)


def casters(gm, count, **condition):
    conjurer = gm.conjurer()
    for number in range(count):
        gm.do(
            "spellDefine", name=f"Mal {number}", damage="1", condition={"name": f"Mal {number}", **condition}
        )
        gm.do("spellLearn", characterId=conjurer["id"], spell=f"Mal {number}")
    return [one(conjurer, spell=f"Mal {number}") for number in range(count)]


def test_spells_that_combine_in_too_many_ways_are_refused(gm):
    foes = casters(gm, 10, effects=[{"stat": "MELEE", "value": -1}])
    refusal = gm.refusal(START, sides=sides(one(gm.goblin()), foes))
    assert (refusal["code"], "1044 states" in refusal["message"]) == ("LIMIT_EXCEEDED", True)
    refusal = gm.refusal("buildRankingStart", foes=foes[:7], count=1)
    assert (refusal["code"], "fewer different spells" in refusal["message"]) == ("LIMIT_EXCEEDED", True)


def test_spells_that_could_set_more_conditions_than_a_sheet_takes_are_refused(gm):
    refusal = gm.refusal(START, sides=sides(one(gm.goblin()), casters(gm, 21)))
    assert (refusal["code"], "could have 21 conditions" in refusal["message"]) == ("LIMIT_EXCEEDED", True)


def test_many_dice_each_turn_count_as_turns_and_a_few_do_not(gm):
    goblin = gm.goblin()
    crowd = sides(one(goblin, count=50), one(goblin, count=50))
    gm.do("conditionSet", characterIds=[goblin["id"]], condition={"name": "Veneno", "damage": "2d6"})
    assert run(gm, START, sides=crowd, count=1)["status"] == "SUCCEEDED"
    gm.do("conditionSet", characterIds=[goblin["id"]], condition={"name": "Veneno", "damage": "50d6"})
    assert "40000 turns" in gm.refusal(START, sides=crowd, count=1)["message"]


def test_best_gives_what_naming_that_attack_would_and_the_default_warns(gm):
    conjurer, hunter, ogre = gm.conjurer(), gm.hunter(), gm.goblin(name="Ogro", defense=14)

    def job(conjures, hunts):
        party = [one(conjurer, **conjures), one(hunter, **hunts)]
        return run(gm, START, sides=sides(party, one(ogre)), count=200, seed="s")

    best = job({"attack": "BEST"}, {"attack": "BEST", "distance": 6})
    named = job({"attack": "STAFF"}, {"attack": "SHOT", "distance": 6})
    party = best["fightSummaries"][0]["sides"][0]["fighters"]
    assert [each["attackName"] for each in party] == ["Staff magic", "Bow at 6 m"]
    assert (best["fightSummaries"], best["warnings"]) == (named["fightSummaries"], [])
    [warning] = job({}, {"weapon": "knife"})["warnings"]
    assert warning["code"] == "BETTER_ATTACK"
    assert 'Maruxa strikes, and gives Ogro 0.09 wounds a round on average. With "Staff' in warning["message"]


def test_a_blow_is_not_refused_for_attacks_too_dear_to_compare(gm):
    gm.do("spellDefine", name="Diluvio", damage="2000d6", power=0)
    gm.do("spellLearn", characterId=(conjurer := gm.conjurer())["id"], spell="Diluvio")
    assert run(gm, START, sides=sides(one(conjurer), one(gm.goblin())), count=1)["warnings"] == []


def test_every_faulty_fighter_is_named_at_once(gm):
    knight, conjurer, dead = gm.knight(), gm.conjurer(), gm.goblin()
    gm.do("healthAdjust", characterId=dead["id"], amount=-9)
    gm.do("spellDefine", name="Luz")
    gm.do("spellDefine", name="Rayo", damage="1d6")
    faulty = [
        ({"characterId": "nadie"}, "NOT_FOUND", ["characterId"]),
        (one(dead), "CHARACTER_DEAD", []),
        (one(dead, attack="BEST"), "CHARACTER_DEAD", []),
        (one(knight, attack="BEST", weapon="hacha"), "INVALID_INPUT", ["weapon"]),
        (one(knight, attack="SHOT"), "INVALID_INPUT", ["distance"]),
        (one(knight, distance=3), "INVALID_INPUT", ["distance"]),
        (one(knight, attack="SHOT", distance=3), "NO_WEAPON", ["weapon"]),
        (one(knight, weapon="espadón"), "NOT_CARRIED", ["weapon"]),
        (one(knight, attack="STAFF"), "CLASS_FORBIDS", []),
        (one(conjurer, attack="STAFF", weapon="hacha"), "INVALID_INPUT", ["weapon"]),
        (one(conjurer, spell="luz"), "INVALID_INPUT", ["spell"]),
        (one(conjurer, spell="rayo"), "SPELL_NOT_KNOWN", ["spell"]),
        (one(conjurer, spell="rayo", attack="STAFF"), "INVALID_INPUT", ["attack"]),
    ]
    faults = gm.call(START, sides=sides(one(knight), [each for each, *_ in faulty]))["userErrors"]
    assert [(fault["code"], fault["field"]) for fault in faults] == [
        (code, ["sides", "1", "fighters", str(place), *field])
        for place, (_, code, field) in enumerate(faulty)
    ]


@pytest.mark.parametrize(
    ("ours", "theirs", "more", "code", "field"),
    [
        ({"upTo": 2}, {"upTo": 2}, {}, "INVALID_INPUT", "upTo"),
        ({}, {"count": 3, "upTo": 2}, {}, "INVALID_INPUT", "upTo"),
        ({}, {"upTo": 100}, {}, "LIMIT_EXCEEDED", "sides"),
        ({}, {"upTo": 2}, {"count": 5_000_001}, "LIMIT_EXCEEDED", "count"),
        ({}, {"count": 10}, {"count": 10_000_000}, "LIMIT_EXCEEDED", "count"),
        ({}, {}, {"count": 1, "maxRounds": 2**31 - 1}, "LIMIT_EXCEEDED", "maxRounds"),
        ({}, {"weapon": "Alud"}, {"count": 1}, "LIMIT_EXCEEDED", "maxRounds"),
    ],
)
def test_the_work_of_a_job_is_bounded(gm, ours, theirs, more, code, field):
    troll = gm.goblin(naturalWeapons=[{"name": "Alud", "damage": "2000d6"}])
    [fault] = gm.call(START, sides=sides(one(troll, **ours), one(troll, **theirs)), **more)["userErrors"]
    assert (fault["code"], fault["field"][-1]) == (code, field)


def test_the_d12_game_has_no_simulation(d12_gm):
    mage = one(d12_gm.mage())
    assert d12_gm.call(START, sides=sides(mage, mage))["userErrors"][0]["code"] == "WRONG_SYSTEM"
