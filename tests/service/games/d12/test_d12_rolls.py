import pytest

from tests.support.client import faces, new_campaign
from tests.support.play import codes, counters, numbers, refused_unchanged


@pytest.fixture
def gm(d12_gm):
    return d12_gm


def at(*characters):
    return {"targetIds": [each["id"] for each in characters], "counter": "Vida"}


@pytest.mark.parametrize(("face", "success"), [(8, True), (7, False)])
def test_the_books_skill_roll(gm, face, success):
    skill = {"characterId": gm.mage()["id"], "attribute": "Destreza", "skill": "Pelea", "difficulty": 2}
    rolled = gm.speaking("es").do("d12SkillRoll", **skill, dice=faces(face))
    assert numbers(rolled["check"], "target success") == (8, success)
    assert "(12 − Destreza 3 − Pelea 3 + Dificultad 2)" in rolled["summary"]
    assert gm.do("d12SkillOdds", **skill)["odds"]["success"]["fraction"] == "5/12"


def test_bare_circles_need_no_token_and_a_target_is_not_clamped(stranger):
    rolled = stranger.do("d12SkillRoll", circles=2, difficulty=4, dice=faces(12))
    assert (numbers(rolled["check"], "target success impossible"), rolled["warnings"]) == (
        (14, False, True),
        [],
    )
    assert codes(stranger.do("d12SkillRoll", circles=2, difficulty=5)["warnings"]) == ["UNUSUAL_VALUE"]
    assert stranger.refusal("d12SkillRoll")["field"] == ["circles"]


@pytest.mark.parametrize(
    ("given", "shown", "expected"),
    [
        ({"difficulty": -2}, [13], (13, "FULL", None)),
        ({"difficulty": -2}, [12], (13, "REDUCED", None)),
        ({"difficulty": 3, "rule": "BASE_TEN"}, [12], (13, "REDUCED", None)),
        ({"damage": "1d6+3"}, [20, 6], (15, "CRITICAL", 18)),
        ({"damage": "1d4-2"}, [20, 1], (15, "CRITICAL", 0)),
        ({"tags": ["calor", "CALOR"]}, [1], (18, "MISHAP", None)),
    ],
)
def test_the_worked_magic_rolls(gm, given, shown, expected):
    magic = gm.do("d12MagicRoll", characterId=gm.mage()["id"], **given, dice=faces(*shown))["magic"]
    assert (magic["target"], magic["outcome"], magic["damage"] and magic["damage"]["total"]) == expected


def test_the_campaign_chooses_the_procedure_unless_the_roll_does(api):
    gm = new_campaign(api, "D12", magicRule="BASE_TEN")
    rolls = [gm.do("d12MagicRoll", trait="Fuego", rule=rule) for rule in (None, "TAGS")]
    assert [numbers(each["magic"], "rule target") for each in rolls] == [("BASE_TEN", 10), ("TAGS", 19)]
    assert [each["event"]["houseRules"] for each in rolls] == [
        [{"name": "magicRule", "value": "BASE_TEN"}],
        [],
    ]
    odds = gm.do("d12MagicOdds")["odds"]
    assert [odds[name]["fraction"] for name in ("critical", "full", "reduced", "mishap")] == [
        "1/20",
        "1/2",
        "2/5",
        "1/20",
    ]


def test_a_critical_doubles_damage_rolled_afterwards_which_is_dealt_once(gm):
    gm.do("campaignEdit", houseRules={"playersEnterDice": True})
    ana = gm.invite()
    mage, one, other = ana.mage(), gm.mage(), gm.mage(counters=[{"name": "VIDA", "value": 5}])
    spell = ana.do("d12MagicRoll", characterId=mage["id"], dice=faces(20))["event"]["id"]
    damage = {"eventId": spell, "damage": "1d6", "dice": faces(4)} | at(one, other)
    assert gm.invite().denial("d12DamageRoll", **damage) == "FORBIDDEN"
    dealt = ana.do("d12DamageRoll", **damage)
    assert numbers(dealt["damage"], "total doubled") == (8, True)
    assert [numbers(each, "amount value") for each in dealt["counterChanges"]] == [(-8, 12), (-5, 0)]
    assert ana.refusal("d12DamageRoll", **damage)["code"] == "ALREADY_APPLIED"


def test_a_fireball_falls_on_all_of_a_group_or_on_none(gm):
    mage, ghost = gm.mage(), gm.mage(counters=[])
    fault = refused_unchanged(gm, "d12MagicRoll", characterId=mage["id"], damage="1d6", **at(mage, ghost))
    assert (fault["field"], counters(gm, mage)["Vida"]) == (["counter"], 20)


def test_a_player_harms_others_only_through_a_character_of_its_own(gm):
    ana, victim = gm.invite(), gm.mage()
    bare = ana.do("d12MagicRoll", damage="1d6")["event"]["id"]
    assert ana.denial("d12DamageRoll", damage="1d6", **at(victim)) == "FORBIDDEN"
    assert ana.denial("d12MagicRoll", damage="1d6", **at(victim)) == "FORBIDDEN"
    assert ana.denial("d12DamageRoll", eventId=bare, **at(victim)) == "FORBIDDEN"
    stab = ana.do("d12DamageRoll", characterId=ana.mage()["id"], weapon="daga", **at(victim))
    assert counters(gm, victim)["Vida"] == 20 - stab["damage"]["total"] < 20


def test_a_gift_heals_only_on_reaching_its_target_and_may_be_text_alone(gm):
    mage = gm.mage(counters=[{"name": "Vida", "value": 1}])
    gift = {"characterId": mage["id"], "gift": "Manos cálidas"} | at(mage)
    uses = [gm.do("d12GiftRoll", **gift, dice=faces(*shown)) for shown in ((5,), (6, 4))]
    assert [
        (each["gift"]["success"], each["targets"][0]["sheet"]["counters"][0]["value"]) for each in uses
    ] == [
        (False, 1),
        (True, 5),
    ]
    seer = gm.mage(gifts=[{"name": "Ojo", "description": "Ve de noche.", "roll": " ", "damage": ""}])
    assert gm.do("d12GiftRoll", characterId=seer["id"], gift="ojo")["summary"] == "Aldara uses Ojo."


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({}, "damage"),
        ({"damage": "1d6!"}, "damage"),
        ({"weapon": "Daga"}, "characterId"),
        ({"weapon": "Daga", "damage": "1d6"}, "damage"),
        ({"damage": "1d6", "counter": "Vida"}, "targetIds"),
        ({"damage": "1d6", "eventId": "17"}, "eventId"),
        ({"damage": "1d6", "secret": True, "targetIds": ["x"], "counter": "Vida"}, "secret"),
    ],
)
def test_faulty_damage_is_refused(gm, given, field):
    assert gm.refusal("d12DamageRoll", **given)["field"] == [field]


def test_a_trait_counts_all_of_its_tags_unless_some_or_none_are_asked_for(gm):
    spell = {"characterId": gm.mage()["id"]}
    asked = [{}, {"tags": []}, {"tags": ["Calor"]}, {"withoutTags": True}]
    assert [gm.do("d12MagicRoll", **spell | each)["magic"]["target"] for each in asked] == [15, 15, 18, 19]
    assert gm.refusal("d12MagicRoll", **spell, tags=["Calor"], withoutTags=True)["field"] == ["tags"]


def test_a_skill_is_rolled_with_no_attribute(gm):
    rolled = gm.do("d12SkillRoll", characterId=gm.mage(attributes=[])["id"], skill="pelea", dice=faces(9))
    assert rolled["summary"].startswith("Aldara rolls 1d12: [9] against 9 (12 − Pelea 3), success.")
