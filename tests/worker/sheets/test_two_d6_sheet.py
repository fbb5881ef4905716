import pytest

from tests.support.printouts import hoarder, knight, pages_of, squeezed, text_of
from tirada_rules.text import Language
from tirada_rules.two_d6 import BY_THE_BOOK, Attributes, Weapon, create_npc
from tirada_rules.two_d6.character.stats import Stat
from tirada_worker.sheets.two_d6 import blank_two_d6_printout, two_d6_printout


def spanish(character, game=BY_THE_BOOK):
    return two_d6_printout(character, game, Language.ES)


def test_the_grid_is_the_books_row_by_row():
    assert [f"{figure.label} {figure.value}" for figure in spanish(knight(health=7)).figures] == [
        *("Destreza 3", "Agudeza 2", "Pegar 8", "Defensa 10", "Salud (16) 7"),
        *("Fuerza 6", "Carisma 2", "Disparar 3", "Absorción 3", "Carga (10) 9"),
        *("Resistencia 5", "Inteligencia 2", "Conjurar 2", "Poder 9", "Movimiento 6"),
    ]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (Language.ES, ["Caballero", "Coraza 2 + Yelmo 1", "Oro 21", "Armas Armaduras Objetos Otros", "×5"]),
        (Language.EN, ["Knight", "Cuirass 2 + Helmet 1", "Gold 21", "Weapons Armour Objects Other", "×5"]),
    ],
)
def test_a_new_character_takes_one_page_in_the_language_asked_for(renderer, language, expected):
    pdf = renderer.pdf([two_d6_printout(knight(), BY_THE_BOOK, language)])
    text = text_of(pdf)
    assert len(pages_of(pdf)) == 1
    assert sorted(expected, key=lambda words: text.index(squeezed(words))) == expected


def test_each_item_is_in_its_column_and_what_is_equipped_is_marked_and_first():
    carrying = knight(inventory={**knight().inventory, "staff": 1, "rope": 1})
    entries = spanish(carrying).sections[1].entries
    columns = [[(e.name, e.equipped) for e in entries[column::4] if e.name] for column in range(4)]
    assert columns == [
        [("Espada", True), ("Bastón", False)],
        [("Yelmo", True), ("Coraza", True)],
        [("Cuerda (10 m)", None)],
        [("Equipo de aventurero", None), ("Raciones", None)],
    ]


def test_there_is_a_box_for_each_point_of_health_and_wounds_are_crossed_out():
    health = spanish(knight(health=11)).sections[0].entries[0]
    assert (health.amount, health.boxes, health.crossed) == ("11 / 16", 16, 5)


def test_a_monster_with_no_class_and_great_health_gets_a_number_and_no_boxes(renderer):
    printout = spanish(create_npc("Dragón", Attributes(9, 9, 9, 9, 9, 9), fixed={Stat.MAX_HEALTH: 5000}))
    assert (printout.caption, printout.sections[0].entries[0].boxes) == ("", 0)
    assert "5000/5000" in text_of(renderer.pdf([printout]))


def test_the_dead_are_marked():
    assert spanish(knight(health=0)).caption == "Caballero · † Ha muerto"


def test_sixty_kinds_of_item_are_all_listed_with_the_whole_sum_of_their_load(renderer):
    text = text_of(renderer.pdf([spanish(*hoarder())]))
    for n in range(1, 60):
        assert f"Reliquia{n:02}delpáramo×{n + 1}" in text
        assert f"+Reliquia{n:02}delpáramo{n + 1}" in text


def test_spells_and_modifiers_are_shown_and_a_changed_attribute_is_explained(renderer):
    text = text_of(renderer.pdf([spanish(*hoarder())]))
    assert squeezed("Chispa Poder 12 · daño 1d6 · origen: Grimorio gris Salta de la mano") in text
    assert squeezed("Veneno −2 Fuerza") in text
    assert squeezed("Fuerza 4 Fuerza 6 − Veneno 2") in text


def test_a_blank_sheet_has_labels_and_no_numbers(renderer):
    text = text_of(renderer.pdf([blank_two_d6_printout(Language.ES)]))
    assert "DestrezaAgudezaPegarDefensaSalud()" in text
    assert not any(map(str.isdigit, text.partition("Cómosejuega")[0]))


def test_natural_weapons_are_printed_with_their_dice(renderer):
    wolf = create_npc("Lobo", Attributes(4, 5, 3, 4, 1, 1), natural_weapons=[Weapon("Mordisco", "1d6+1")])
    assert squeezed("Armas naturales Mordisco 1d6+1") in text_of(renderer.pdf([spanish(wolf)]))
