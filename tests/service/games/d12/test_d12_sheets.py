from functools import partial

import pytest

from tests.support.client import MAGE
from tests.support.play import BRIEF, at_once, codes, counters, refused_unchanged


def test_all_faults_of_a_sheet_are_reported_together(d12_gm):
    faults = d12_gm.refusals(
        "d12CharacterCreate",
        name="Roi",
        attributes=[{"name": "Fuerza", "circles": 21}],
        skills=[{"name": "Música", "circles": 1}, {"name": "MUSICA", "circles": 2}],
        weapons=[{"name": "Daga", "damage": "1d4!"}],
        counters=[{"name": "Vida", "value": 5, "maximum": 4}],
    )
    assert [".".join(fault["field"]) for fault in faults] == [
        "attributes.0.circles",
        "skills.1.name",
        "weapons.0.damage",
        "counters.0.value",
    ]


def test_an_unusual_weapon_goes_ahead_with_a_warning(d12_gm):
    made = d12_gm.do("d12CharacterCreate", name="Roi", weapons=[{"name": "Cañón", "damage": "1d20"}])
    assert codes(made["warnings"]) == ["UNUSUAL_VALUE"]


def test_an_edit_replaces_the_lists_that_it_gives_and_no_others(d12_gm):
    mage, skills = d12_gm.mage(), [{"name": "Sigilo", "circles": 1}]
    edited = d12_gm.do("d12CharacterEdit", characterId=mage["id"], skills=skills, gifts=[])["character"]
    assert edited["sheet"] == mage["sheet"] | {"skills": skills, "gifts": []}
    assert "Sigilo" in edited["markdown"]


def test_a_counter_stops_at_its_bounds(d12_gm):
    adjust = partial(d12_gm.do, "d12CounterAdjust", characterId=d12_gm.mage()["id"], counter=" VIDA")
    assert [adjust(amount=amount)["summary"] for amount in (-25, 99)] == [
        "Aldara: Vida −20 (20 → 0).",
        "Aldara: Vida +20 (0 → 20).",
    ]


def test_simultaneous_purchases_never_overdraw_a_counter(d12_gm):
    mage = d12_gm.mage()
    rope = {"characterId": mage["id"], "item": "Cuerda", "price": 3, "counter": "monedas"}
    answers = at_once([partial(d12_gm.call, "d12ItemBuy", select=BRIEF, **rope)] * 10)
    assert [code for answer in answers for code in codes(answer["userErrors"])] == ["NOT_ENOUGH_GOLD"] * 7
    assert d12_gm.call("d12Character", id=mage["id"])["sheet"]["items"] == [{"name": "Cuerda", "quantity": 3}]
    assert counters(d12_gm, mage)["Monedas"] == 1


def test_nobody_loses_more_than_it_has(d12_gm):
    id = d12_gm.mage(items=[{"name": "Vela", "quantity": 2}])["id"]
    assert (
        refused_unchanged(d12_gm, "d12ItemAdjust", characterId=id, item="vela", amount=-3)["code"]
        == "NOT_CARRIED"
    )
    assert (
        d12_gm.do("d12ItemAdjust", characterId=id, item="vela", amount=-2)["character"]["sheet"]["items"]
        == []
    )


@pytest.mark.parametrize(
    ("operation", "given", "nearest"),
    [
        ("d12SkillRoll", {"attribute": "Destresa"}, "Destreza"),
        ("d12SkillRoll", {"attribute": "Destreza", "skill": "Pelota"}, "Pelea"),
        ("d12MagicRoll", {"trait": "Fuego"}, MAGE["traits"][0]["name"]),
        ("d12MagicRoll", {"tags": ["Color"]}, "Calor"),
        ("d12GiftRoll", {"gift": "Manos"}, "Manos cálidas"),
        ("d12DamageRoll", {"weapon": "Dage"}, "Daga"),
        ("d12CounterAdjust", {"counter": "Vidas", "amount": 1}, "Vida"),
    ],
)
def test_what_is_not_on_the_sheet_is_refused_with_the_nearest_match(d12_gm, operation, given, nearest):
    fault = d12_gm.refusal(operation, characterId=d12_gm.mage()["id"], **given)
    assert (fault["code"], fault["message"].endswith(f'"{nearest}".')) == ("NOT_FOUND", True)


def test_dice_on_a_sheet_are_kept_in_canonical_spelling(d12_gm):
    typed = " D6 ＋\n1"
    mage = d12_gm.mage(weapons=[{"name": "Maza", "damage": typed}], gifts=[{"name": "Fe", "healing": typed}])
    assert (mage["sheet"]["weapons"][0]["damage"], mage["sheet"]["gifts"][0]["healing"]) == ("1d6+1", "1d6+1")
