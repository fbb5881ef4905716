from dataclasses import replace

import pytest

from tests.support.cast import BRUNILDA, MAGE
from tirada_rules import d12, two_d6
from tirada_rules.conditions import Condition
from tirada_rules.numbering import highest_number, numbered_on

GOBLINS = ["Trasgo 1", "Trasgo 2", "Trasgo 3"]


@pytest.mark.parametrize(
    ("taken", "name", "names"),
    [
        (GOBLINS, "Trasgo", ["Trasgo 4", "Trasgo 5"]),
        (["Lobo"], "Lobo", ["Lobo 2"]),
        (GOBLINS, "Trasgo 2", ["Trasgo 4"]),
        (GOBLINS, "Trasgo 7", ["Trasgo 7", "Trasgo 8"]),
        (GOBLINS, "Lobo", ["Lobo"]),
        (GOBLINS, "Lobo", ["Lobo 1", "Lobo 2"]),
        (["ÁGUILA 9", "aguila 10"], "Águila", ["Águila 11"]),
        (["Trasgo jefe 8", "Gran Trasgo 9", "Trasgo (7", "Trasgo 1 2"], "Trasgo", ["Trasgo"]),
        (["Guardia 01"], "Guardia 01", ["Guardia 02"]),
        (["Guardia 00"], "Guardia 00", ["Guardia 01"]),
        (["Guardia 98"], "Guardia 01", ["Guardia 99", "Guardia 100"]),
        (["Rata #2"], "Rata #2", ["Rata #3"]),
        (["Lobo (2)"], "Lobo (2)", ["Lobo (3)"]),
        (["Lobo (2)", "Lobo 007"], "Lobo", ["Lobo 8"]),
        (["13"], "13", ["13 2"]),
    ],
)
def test_names_are_numbered_on_from_the_highest_of_their_namesakes(taken, name, names):
    assert numbered_on(name, len(names), highest_number(name, taken)) == names


def test_a_copy_of_the_dead_is_at_full_health_with_no_conditions():
    frail = two_d6.set_condition(
        BRUNILDA, Condition("Fiebre", effects=(two_d6.Effect(two_d6.Stat.MAX_HEALTH, -5),))
    )
    assert two_d6.copy_of(replace(frail, health=0)) == BRUNILDA


def test_a_copy_of_the_d12_game_has_each_counter_that_has_a_maximum_filled():
    copy = d12.copy_of(d12.set_condition(MAGE, Condition("Fiebre")))
    assert (copy.counters["Vida"].value, copy.counters["Monedas"].value, copy.conditions) == (12, 5, {})
