from dataclasses import astuple, replace
from itertools import product

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO, MARUXA
from tests.support.rules import codes, faces, given_to, refusal, with_items
from tirada_rules.text import verbatim
from tirada_rules.two_d6 import BY_THE_BOOK, Attributes, CharacterClass, Line, Sheet, Stat, create, create_npc
from tirada_rules.two_d6.character.creation import draft
from tirada_rules.two_d6.character.modifiers import MOST_MODIFIERS, lift_modifier, set_modifier
from tirada_rules.two_d6.character.state import Modifier
from tirada_rules.two_d6.character.stats import Effect
from tirada_rules.two_d6.equipment.inventory import load_warnings
from tirada_rules.two_d6.equipment.items import Item, ItemCategory

KNIGHT, HUNTER, CONJURER = CharacterClass
BUILDS = [Attributes(*five, 20 - sum(five)) for five in product(range(2, 11), repeat=5) if sum(five) <= 18]


def numbers(character):
    s = Sheet(character)
    return (s.health, s.load, s.max_load, s.movement, s.defense, s.absorption, s.power), (
        s.melee,
        s.shooting,
        s.casting,
    )


@pytest.mark.parametrize(
    ("character", "values", "attacks", "gold"),
    [
        (BRUNILDA, (17, 10, 12, 7, 9, 3, 9), (8, 2, 2), 21),
        (INIGO, (6, 7, 8, 6, 15, 1, 9), (7, 9, 2), 18),
        (MARUXA, (5, 6, 6, 5, 9, 0, 18), (2, 2, 12), 21),
        (GOBLIN, (4, 0, 4, 9, 10, 0, 7), (2, 3, 1), 0),
    ],
)
def test_the_worked_characters_have_their_numbers(character, values, attacks, gold):
    assert numbers(character) == (values, attacks)
    assert character.gold == gold


@pytest.mark.parametrize(
    ("character", "equipped", "stowed"),
    [
        (BRUNILDA, {"axe", "helmet", "cuirass"}, {}),
        (INIGO, {"bow", "leather-armor"}, {"arrows": 12, "knife": 1}),
        (MARUXA, {"staff", "robe"}, {"grimoire": 1, "healing-herbs": 2}),
    ],
)
def test_the_kit_comes_equipped(character, equipped, stowed):
    assert set(character.equipped.values()) == equipped
    assert character.inventory == {**dict.fromkeys(equipped, 1), **stowed, "adventurer-kit": 1, "rations": 5}


@pytest.mark.parametrize(
    ("character_class", "weapon", "load"),
    [
        (KNIGHT, "sword", 9),
        (KNIGHT, "axe", 10),
        (KNIGHT, "greatsword", 10),
        (HUNTER, None, 7),
        (CONJURER, None, 6),
    ],
)
def test_every_legal_build_follows_the_books_formulas(character_class, weapon, load):
    assert len(BUILDS) == 1287
    knight, hunter, conjurer = (character_class is each for each in CharacterClass)
    for build in BUILDS:
        des, fue, res, agu, car, inte = astuple(build)
        assert numbers(draft(character_class, build, weapon)) == (
            (
                fue + res + 5 * knight,
                load,
                2 * res,
                max(0, 5 + 2 * res - load),
                5 + des + agu,
                3 * knight + hunter,
                5 + car + inte + 2 * conjurer,
            ),
            (max(fue, des * hunter) + 2 * knight, des + 2 * hunter, inte + 4 * conjurer),
        )


def test_an_overloaded_knight_is_created_with_a_warning():
    knight, _ = create("K", KNIGHT, Attributes(2, 10, 2, 2, 2, 2), " ESPADON ", dice=faces(*[1] * 6))
    sheet = Sheet(knight)
    assert (sheet.load, sheet.max_load, sheet.movement, sheet.gold) == (10, 4, 0, 6)
    assert [notice.code for notice in load_warnings(knight, BY_THE_BOOK)] == ["OVERLOADED"]
    assert load_warnings(MARUXA, BY_THE_BOOK) == ()


def test_all_faults_of_a_draft_are_reported_together():
    faults = refusal(draft, KNIGHT, Attributes(1, 11, 2, 2, 2, 3), None).faults
    assert [(fault.code, fault.field) for fault in faults] == [
        ("ATTRIBUTE_OUT_OF_RANGE", ("attributes", "dexterity")),
        ("ATTRIBUTE_OUT_OF_RANGE", ("attributes", "strength")),
        ("WRONG_POINT_TOTAL", ("attributes",)),
        ("INVALID_INPUT", ("weapon",)),
    ]
    assert faults[2].message.es == "Los atributos suman 21 y deben sumar 20: quita 1."


@pytest.mark.parametrize(
    ("character_class", "weapon", "code"),
    [(KNIGHT, "bow", "INVALID_INPUT"), (KNIGHT, "maza", "UNKNOWN_ITEM"), (HUNTER, "bow", "INVALID_INPUT")],
)
def test_only_a_knight_chooses_a_weapon_and_only_among_three(character_class, weapon, code):
    assert codes(draft, character_class, BUILDS[0], weapon) == [code]


def test_a_value_spells_out_its_terms():
    shielded = replace(given_to(BRUNILDA, "shield"), equipped={**BRUNILDA.equipped, "SHIELD": "shield"})
    sheet = Sheet(shielded)
    assert sheet.explain(Stat.ABSORPTION).text.es == "Absorción 4 = Coraza 2 + Yelmo 1 + Escudo 1"
    assert sheet.explain(Stat.MOVEMENT).text.en == "Movement 6 = Base 5 + Maximum load 12 − Load 11"
    assert Sheet(GOBLIN).explain(Stat.ABSORPTION).text.es == "Absorción 0 = 0"


def test_what_derives_from_an_attribute_follows_it():
    ring = Item("ring", verbatim("Anillo"), ItemCategory.OBJECTS, effects=(Effect(Stat.ENDURANCE, 1),))
    game = with_items(ring)
    poisoned = set_modifier(
        given_to(INIGO, "ring", "ring", game=game), Modifier("Veneno", Stat.DEXTERITY, -6)
    )
    sheet = Sheet(poisoned, game)
    assert (sheet.max_health, sheet.health, sheet.max_load, sheet.movement) == (7, 6, 10, 8)
    assert (sheet.defense, sheet.shooting, sheet.melee) == (9, 3, 2)
    assert (sheet.attributes.dexterity, sheet.base_attributes.dexterity) == (1, 7)
    assert "− Veneno 6" in sheet.explain(Stat.DEFENSE).text.es


@pytest.mark.parametrize("stat", Stat)
def test_a_floor_is_a_term_so_that_terms_always_add_up(stat):
    floors = {Stat.MAX_HEALTH: 1, Stat.LOAD: 0, Stat.MAX_LOAD: 0, Stat.MOVEMENT: 0, Stat.ABSORPTION: 0}
    sheet = Sheet(set_modifier(BRUNILDA, Modifier("Maldición", stat, -100)))
    expected = floors.get(stat, Sheet(BRUNILDA).value(stat) - 100)
    assert sum(term.value for term in sheet.explain(stat).terms) == sheet.value(stat) == expected


def test_a_modifier_replaces_its_namesake_on_one_number_and_is_lifted_by_name():
    cursed = BRUNILDA
    for name, stat, value in [
        ("Maldición", Stat.MELEE, -1),
        ("MALDICION", Stat.MELEE, -3),
        ("Maldición", Stat.POWER, -2),
    ]:
        cursed = set_modifier(cursed, Modifier(name, stat, value))
    assert (Sheet(cursed).melee, Sheet(cursed).power) == (5, 7)
    assert [m.stat for m in Sheet(lift_modifier(cursed, "maldicion", Stat.MELEE)[0]).modifiers] == [
        Stat.POWER
    ]
    assert lift_modifier(cursed, "maldicion")[0] == BRUNILDA
    assert codes(lift_modifier, cursed, "veneno") == ["NOT_FOUND"]


def test_modifiers_are_limited_in_number():
    full = BRUNILDA
    for n in range(MOST_MODIFIERS):
        full = set_modifier(full, Modifier(str(n), Stat.MELEE, 1))
    assert codes(set_modifier, full, Modifier("otro", Stat.MELEE, 1)) == ["LIMIT_EXCEEDED"]


def test_an_npcs_fixed_value_ignores_items_and_heeds_modifiers():
    ogre = create_npc(
        "Ogro",
        Attributes(0, 30, 30, 0, 0, 0),
        items=[Line("greatsword"), Line("shield"), Line("cuirass")],
        fixed={Stat.MAX_HEALTH: 40, Stat.ABSORPTION: 5},
    )
    assert set(ogre.equipped.values()) == {"greatsword", "cuirass"}
    assert (ogre.health, Sheet(ogre).absorption, Sheet(ogre).melee) == (40, 5, 30)
    assert Sheet(set_modifier(ogre, Modifier("Ácido", Stat.ABSORPTION, -2))).absorption == 3


@pytest.mark.parametrize(("arrows", "gold", "load"), [(1, 0, 1), (12, 49, 1), (13, 50, 3), (24, 149, 4)])
def test_an_opened_pack_weighs_whole_and_gold_by_the_full_fifty(arrows, gold, load):
    assert Sheet(replace(GOBLIN, inventory={"arrows": arrows}, gold=gold)).load == load


def test_gems_and_grimoire_count_once_while_carried_and_armour_only_while_worn():
    sheet = Sheet(given_to(GOBLIN, "gems", "gems", "grimoire", "grimoire", "robe", "helmet"))
    assert (sheet.casting, sheet.power, sheet.absorption, sheet.load) == (4, 8, 0, 5)
