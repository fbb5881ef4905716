import pytest

from tests.support.rosters import TWO_D6, TWO_D6_RULES
from tirada_rules.text import Language
from tirada_rules.two_d6 import Attributes, CharacterClass, Line, Weapon, generate
from tirada_rules.two_d6.character.creation import create_npc
from tirada_rules.two_d6.character.stats import Stat
from tirada_service.features.rosters.layouts import layout_of
from tirada_service.features.rosters.reading import examine_roster
from tirada_service.features.rosters.writing import RosterFormat, csv_header, template
from tirada_service.games.two_d6 import roster, roster_npcs
from tirada_service.model.records import GameSystem

BESTIARY = layout_of(GameSystem.TWO_D6, npc=True)
CLEAN = (
    "Nombre;Clase;DES;FUE;RES;AGU;CAR;INT;Salud;Defensa;Absorción;Poder;Armas naturales;Arma;Oro;Objetos\n"
    "Ogro;;1;14;12;2;0;0;40;;0;;Mordisco (1d6), Garras (2d4+1);;;\n"
    "Bandida;Cazadora;5;3;4;3;2;2;;12;;7;;Espada;5;escudo, arco\n"
)
OGRE = create_npc(
    "Ogro",
    Attributes(1, 14, 12, 2, 0, 0),
    fixed={Stat.MAX_HEALTH: 40, Stat.ABSORPTION: 0},
    natural_weapons=[Weapon("Mordisco", "1d6"), Weapon("Garras", "2d4+1")],
)
BANDIT = create_npc(
    "Bandida",
    Attributes(5, 3, 4, 3, 2, 2),
    character_class=CharacterClass.HUNTER,
    items=[Line("sword"), Line("shield"), Line("bow")],
    gold=5,
    fixed={Stat.DEFENSE: 12, Stat.POWER: 7},
)


def examined(file, npc=True):
    return examine_roster(file.encode() if isinstance(file, str) else file, TWO_D6_RULES, 99, npc=npc)


def npcs(file):
    return [each.character for each in examined(file).accepted().drafts]


@pytest.mark.parametrize(
    "file",
    [
        CLEAN,
        CLEAN.replace("Salud", "Max. health").replace("Armas naturales", "natural_weapons"),
        CLEAN.replace(" (1d6)", ": 1D6").replace(" (2d4+1)", " 2d4 + 1."),
        CLEAN.replace(";40;;", ";40,0;-;").replace("Ogro;;", "Ogro;—;"),
    ],
)
def test_a_row_is_the_npc_that_the_same_values_create(file):
    assert npcs(file) == [OGRE, BANDIT]


@pytest.mark.parametrize(
    ("clean", "typed", "column"),
    [
        ("Ogro", "TOTAL:", "Nombre"),
        (";40;", ";0;", "Salud"),
        (";40;", ";1.000;", "Salud"),
        (";40;", ";30/40;", "Salud"),
        (";14;", ";-1;", "FUE"),
        (";14;", ";;", "FUE"),
        ("Mordisco (1d6)", "Mordisco", "Armas naturales"),
        ("Mordisco (1d6)", "Mordisco (fuerte)", "Armas naturales"),
        ("Mordisco (1d6)", "garras (1d6)", "Armas naturales"),
        ("Mordisco (1d6), Garras (2d4+1)", "Mordisco 1d6 y Garras 2d4", "Armas naturales"),
        ("Mordisco (1d6), Garras (2d4+1)", "Mordisco: 1d6 y Garras: 2d4", "Armas naturales"),
    ],
)
def test_a_cell_that_is_no_value_of_an_npc_is_a_fault(clean, typed, column):
    assert [(each.row, each.column) for each in examined(CLEAN.replace(clean, typed)).refusal.problems] == [
        (2, column)
    ]


@pytest.mark.parametrize("file", [CLEAN, CLEAN.replace("Clase", "Tipo")])
def test_a_bestiary_that_is_sent_as_player_characters_is_told_so_first(file):
    assert (
        examined(file, npc=False).refusal.problems[0].message.en.endswith("If they are NPCs, use ?npc=true.")
    )


@pytest.mark.parametrize("language", Language)
def test_a_bestiary_and_its_template_read_back(language):
    file = csv_header(BESTIARY, language) + roster_npcs.csv_rows([OGRE, BANDIT], language, TWO_D6_RULES)
    assert npcs(file) == [OGRE, BANDIT]
    (example,) = npcs(template(RosterFormat.CSV, language, BESTIARY).replace(b"\nE", b"\nX"))
    assert (example.health, len(example.natural_weapons)) == (8, 2)
    assert "no characters" in str(examined(template(RosterFormat.XLSX, language, BESTIARY)).refusal)


def test_the_characters_of_a_batch_keep_their_kits_as_npcs():
    made = list(generate(60, "s", shopping=True))
    file = csv_header(TWO_D6, Language.ES) + roster.csv_rows(made, Language.ES, TWO_D6_RULES)
    assert (npcs(file), examined(file).warnings) == (made, ())
