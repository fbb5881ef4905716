from dataclasses import replace

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO, MARUXA
from tests.support.rules import codes, faces, given_to, refusal
from tirada_rules.dice import parse
from tirada_rules.two_d6 import BY_THE_BOOK, Stat, summaries
from tirada_rules.two_d6.character.modifiers import set_modifier
from tirada_rules.two_d6.character.state import Modifier
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG
from tirada_rules.two_d6.equipment.upkeep import recover, travel, use

HERBS = BOOK_CATALOG["healing-herbs"]


def test_herbs_are_spent_and_need_an_amount():
    assert use(MARUXA, HERBS, 1, healing=True)[0].inventory["healing-herbs"] == 1
    assert codes(use, MARUXA, HERBS, 3, healing=True) == ["NOT_CARRIED"]


@pytest.mark.parametrize(
    ("item", "quantity", "healing"),
    [("healing-herbs", 1, False), ("healing-herbs", -1, True), ("rations", 1, True), ("staff", 1, False)],
)
def test_a_use_that_makes_no_sense_is_refused(item, quantity, healing):
    assert codes(use, MARUXA, BOOK_CATALOG[item], quantity, healing=healing) == ["INVALID_INPUT"]


@pytest.mark.parametrize(("healing", "healed"), [("1d4", 4), ("1d4+20", 7), ("1d4-9", 0), ("2", 2)])
def test_healing_stops_at_the_maximum_and_never_harms(healing, healed):
    after, recovery = recover(replace(BRUNILDA, health=10), parse(healing), faces(4), BY_THE_BOOK)
    assert (after.health, recovery.healed) == (10 + healed, healed)
    assert f"Brunilda recupera {healed} de salud" in summaries.rested([recovery]).es


def test_a_maximum_that_has_fallen_is_not_reported_as_negative_healing():
    withered = set_modifier(BRUNILDA, Modifier("Peste", Stat.MAX_HEALTH, -5))
    assert recover(withered, parse("1"), faces(), BY_THE_BOOK)[1].healed == 0


@pytest.mark.parametrize(("km", "days"), [(0, 0), (6, 1), (6.5, 2), (30, 5)])
def test_a_party_keeps_its_slowest_pace_and_eats_a_ration_a_day(km, days):
    party, journey, notices = travel([BRUNILDA, INIGO], km, BY_THE_BOOK)
    assert (journey.pace, journey.slowest, journey.days, notices) == (6, "Íñigo", days, ())
    assert [member.inventory.get("rations", 0) for member in party] == [5 - days] * 2


def test_a_party_is_warned_of_who_runs_short():
    party, journey, notices = travel([GOBLIN, INIGO], 6.5, BY_THE_BOOK)
    assert [notice.message.en for notice in notices] == [
        "Trasgo runs short of rations, having 0 of the 2 needed."
    ]
    assert summaries.travelled(party, journey).es == (
        "Viaje de Trasgo e Íñigo: 6,5 km en 2 días, al paso de Íñigo (6 km al día). Faltan raciones para Trasgo."
    )


def test_a_member_that_cannot_move_stops_the_party_by_name():
    assert "Maruxa has movement 0" in str(
        refusal(travel, [INIGO, given_to(MARUXA, gold=250)], 1, BY_THE_BOOK)
    )
    assert codes(travel, [replace(INIGO, health=0)], 1, BY_THE_BOOK) == ["CHARACTER_DEAD"]
    assert codes(travel, [INIGO], -1, BY_THE_BOOK) == ["INVALID_INPUT"]
