"""Commands that change sheets and house rules, each in one event that `/deshaz` takes back."""

import pytest

from tests.support.chat import done, refused, typed
from tests.support.client import new_campaign


@pytest.mark.parametrize(
    ("system", "wounded", "healed"),
    [
        ("TWO_D6", "Ana: health −7 (17 → 10).", "Ana: health +2 (10 → 12)."),
        ("D12", "Ana: Vida −7 (20 → 13).", "Ana: Vida +2 (13 → 15)."),
    ],
)
def test_wounding_or_healing_by_dice_is_one_event(api, system, wounded, healed):
    gm = new_campaign(api, system)
    (gm.mage if system == "D12" else gm.knight)(name="Ana")
    whole = done(gm, "/grupo")["reply"]
    assert done(gm, "/hiere a Ana con 2d4", 3, 4)["reply"] == f"2d4: [3, 4] = 7. {wounded} (entered dice)"
    answer = done(gm, "/cura @Ana 1d6 puntos de vida", 2)
    assert (len(answer["events"]), answer["reply"]) == (1, f"1d6: [2] = 2. {healed} (entered dice)")
    done(gm, "/deshaz\n/deshaz")
    done(gm, "/hiere Ana 1d4-9")
    assert done(gm, "/grupo")["reply"] == whole


@pytest.mark.parametrize(("system", "health"), [("TWO_D6", "health"), ("D12", "Vida")])
def test_each_of_a_group_is_wounded_or_healed_by_dice_of_its_own(api, system, health):
    gm = new_campaign(api, system)
    ana, _ = ((gm.mage if system == "D12" else gm.knight)(name=name) for name in ("Ana", "Roi"))
    done(gm, "/hiere 9 al grupo")
    lines = done(gm, "/cura grupo 1d6\n/tira 1d6", 2, 5, 3)["reply"].splitlines()
    assert [line.partition(" (")[0] for line in lines] == [
        f"1d6: [2] = 2. Ana: {health} +2",
        f"1d6: [5] = 5. Roi: {health} +5",
        "1d6: [3] = 3",
    ]
    gm.do("campaignEdit", houseRules={"playersKeepSheets": True})
    refused(gm.invite(characters=[ana]), "/cura grupo 1", "FORBIDDEN")


def test_healing_a_group_raises_none_of_its_dead(gm):
    gm.knight(), gm.knight(name="Roi")
    done(gm, "/hiere Roi 99")
    assert ["Roi" in each["summary"] for each in done(gm, "/heal party 3")["events"]] == [False]


@pytest.mark.parametrize("given", [{}, {"amount": 1, "damage": "1d4"}, {"damage": "1", "healing": "1"}])
def test_an_adjustment_takes_one_amount(gm, given):
    assert gm.refusal("healthAdjust", characterId=gm.knight()["id"], **given)["code"] == "INVALID_INPUT"


def test_a_refusal_says_which_house_rule_to_type_and_then_the_command_works(gm):
    ana = gm.invite(characters=[gm.conjurer()])
    for text, advice in (("/usa hierbas", "/house herbs 1d4"), ("/descansa", "/house rest 1d4")):
        assert advice in refused(ana, text, "INVALID_INPUT")["reply"]
        refused(ana, advice, "FORBIDDEN")
        done(gm, advice)
        assert "1d4" in done(ana, text)["reply"]


def test_house_rules_of_every_type_are_set_as_people_type_them(gm):
    done(gm, "/casa FICHAS = si.\n/casa municion no\n/house sale 40%\n/casa magia base 10\n/casa descanso 2")
    done(gm, "/house herbHealing 1d4\n/casa hierbas no")
    expected = {
        "playersKeepSheets": True,
        "trackAmmunition": False,
        "sellPercent": 40,
        "magicRule": "BASE_TEN",
        "restHealing": "2",
        "herbHealing": None,
    }
    assert gm.campaign("houseRules", select=" ".join(expected)) == expected
    assert "herbs or sheets" in refused(gm, "/casa", "INVALID_INPUT")["privateReply"]
    assert "yes or no" in refused(gm, "/casa fichas quizá", "INVALID_INPUT")["privateReply"]


def test_in_the_d12_game_what_is_given_is_neither_made_nor_lost(d12_gm):
    ana = d12_gm.invite()
    done(ana, "/crea Uxía: ; ; Monedas 9, Fe 1")
    done(d12_gm, "/crea Roi: ; ; Monedas 1/7\n/concede 2 velas a Uxía")
    before = done(ana, "/grupo")["reply"]
    assert done(ana, "/da 5 monedas a Roi")["reply"] == "Uxía gives Monedas ×5 to Roi."
    refused(ana, "/da 5 monedas a Roi", "NOT_CARRIED")
    refused(ana, "/da 2 monedas a Roi", "LIMIT_EXCEEDED")
    refused(ana, "/da 1 fe a Roi", "NOT_FOUND")
    refused(ana, "/da 3 velas a Roi", "NOT_CARRIED")
    refused(ana, "/da una vela a mí", "INVALID_INPUT")
    assert done(ana, "/grupo")["reply"] == "• Uxía — Monedas 4 · Fe 1\n• Roi — Monedas 6/7"
    d12_gm.do("eventUndo", eventId=d12_gm.history(kind="d12ItemTransfer")[0]["id"])
    assert done(ana, "/grupo")["reply"] == before
    done(ana, "/da 2 velas a Roi")
    assert ["velas" in done(ana, f"/ficha {name}")["reply"] for name in ("Uxía", "Roi")] == [False, True]


def test_articles_quotes_and_mentions_are_no_part_of_a_name(gm):
    gm.knight()
    assert done(gm, "/create Roi the hunter with a bow")["reply"].startswith("Roi the hunter arrives")
    assert done(gm, "/Brunilda: da a @Roi una moneda")["reply"] == "Brunilda gives 1 gold to Roi."
    assert done(gm, "/estado Roi “muy cansado” 2 asaltos")["reply"].startswith("muy cansado (")


def test_prose_about_buying_is_not_answered_and_a_looter_is_told_what_to_ask(gm):
    ana = gm.invite(characters=[gm.knight()])
    assert not typed(ana, "compra pan")["recognized"]
    gm.goblin()
    done(gm, "/presenta trasgo\n/hiere trasgo 99")
    assert "/reveal Trasgo" in refused(ana, "/saquea trasgo", "FORBIDDEN")["reply"]
