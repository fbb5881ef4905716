from dataclasses import replace

import pytest

from tests.support.rosters import TWO_D6, rules_of
from tirada_rules.text import Language
from tirada_rules.two_d6 import Spell
from tirada_service.features.rosters.reading import examine_roster
from tirada_service.features.rosters.writing import csv_header, csv_lines
from tirada_service.games.two_d6.roster import csv_rows

NAMES = ("Rayo", "Luz", "Luz y sombra", "Fuego (mayor)", "Uno, dos", "-Viejo")
CAMPAIGN = rules_of(
    spells={
        f"id{n}": Spell(f"id{n}", name, power=10, retired=name == "-Viejo") for n, name in enumerate(NAMES)
    }
)
ALONE = replace(CAMPAIGN, campaign=replace(CAMPAIGN.campaign, id="", spells={}))


def examined(rules, *cells, character_class="Conjuradora"):
    header = ["Nombre", "Clase", "DES", "FUE", "RES", "AGU", "CAR", "INT", "Oro", "Conjuros"]
    rows = [["Sabela", character_class, 2, 2, 4, 2, 4, 6, 9, cell] for cell in cells]
    return examine_roster(csv_lines([header, *rows]), rules, 9)


def spells(roster):
    return [
        [roster.rules.game.spells[id] for id in each.character.spells] for each in roster.accepted().drafts
    ]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("rayo; LUZ.", ["Rayo", "Luz"]),
        ("- Rayo\n- Luz\n- rayo", ["Rayo", "Luz"]),
        ("Rayo y Luz", ["Rayo", "Luz"]),
        ("Rayo, and Luz", ["Rayo", "Luz"]),
        ("luz y sombra", ["Luz y sombra"]),
        ('Fuego (mayor), "Uno, dos"', ["Fuego (mayor)", "Uno, dos"]),
        ("id1", ["Luz"]),
        ("Rayo (poder: 10)", ["Rayo"]),
        ("Rayo / Luz", ["Rayo", "Luz"]),
        ("–", []),
        ("N/A", []),
    ],
)
def test_a_campaigns_spells_are_named_as_people_list_them(cell, names):
    roster = examined(CAMPAIGN, cell)
    assert ([each.name for each in spells(roster)[0]], roster.warnings) == (names, ())
    file = csv_header(TWO_D6, Language.EN) + csv_rows([roster.drafts[0].character], Language.EN, CAMPAIGN)
    assert examine_roster(file, CAMPAIGN, 9).drafts == roster.drafts


@pytest.mark.parametrize(
    ("rules", "cell", "cause"),
    [
        (CAMPAIGN, "Rallo", 'no spell called "Rallo". The nearest is "Rayo"'),
        (CAMPAIGN, '"-Viejo"', "retired"),
        (ALONE, "Rayo y Luz", "one spell or several"),
        (ALONE, "Rayo|Luz", "one spell or several"),
        (ALONE, "#¡REF!", "cannot be read"),
        (ALONE, "Rayo (1d6)", "power, damage, healing and description"),
        (ALONE, "Rayo (daño: 1d6", "cannot be read"),
        (ALONE, "Rayo (poder: 1.000)", "thousands or decimals"),
        (ALONE, "Rayo (daño: 1d6, curación: 1d4)", "not both"),
    ],
)
def test_a_spell_that_cannot_be_learned_is_a_fault_of_its_cell(rules, cell, cause):
    (problem,) = examined(rules, cell).refusal.problems
    assert (problem.row, problem.column, cause in problem.message.en) == (2, "Conjuros", True), problem


def test_only_a_conjurer_learns_spells():
    (problem,) = examined(CAMPAIGN, "Luz", character_class="Cazador").refusal.problems
    assert (problem.column, problem.code) == ("Conjuros", "CLASS_FORBIDS")


def test_figures_never_change_a_spell_that_is_defined_and_say_so_once():
    roster = examined(CAMPAIGN, "Rayo (poder: 12)", "Rayo (poder: 12)")
    assert [each[0].power for each in spells(roster)] == [10, 10]
    assert [each.message.en[:32] for each in roster.warnings] == ['Row 2: "Rayo" is already defined']


@pytest.mark.parametrize("language", Language)
def test_with_no_campaign_any_row_defines_a_spell_for_all_and_the_written_file_keeps_it(language):
    roster = examined(
        ALONE, "Rayo", 'RAYO (Poder: 9, damage: 1D6, descripción: "Cae, y quema"), "Luz y sombra"'
    )
    (bolt,), (same, light) = spells(roster)
    assert bolt == same == Spell(bolt.id, "Rayo", "Cae, y quema", 9, "1d6")
    assert light == Spell(light.id, "Luz y sombra")
    rows = csv_rows([each.character for each in roster.drafts], language, roster.rules)
    assert spells(examine_roster(csv_header(TWO_D6, language) + rows, ALONE, 9)) == spells(roster)
