import pytest

from tests.support.rosters import (
    BRUNILDA,
    knight,
    read,
    rules_of,
)
from tirada_rules.text import Text
from tirada_rules.two_d6 import Sheet
from tirada_rules.two_d6.equipment.items import Item, ItemCategory


def test_items_add_to_the_kit_and_are_put_on_where_there_is_room():
    character = read(knight(items="escudo")).drafts[0].character
    assert character.inventory == {**BRUNILDA.inventory, "shield": 1}
    assert (Sheet(character).absorption, character.gold) == (4, 21)


@pytest.mark.parametrize(
    "typed",
    [
        "Escudo, 24 Flechas, cuerda x2",
        "un escudo; flechas (24) y 2 cuerdas.",
        "- Shield\n- 24x arrows\n- Rope (10 m) × 2",
        "shield, arrows, arrows, and rope: 2,",
    ],
)
def test_items_are_read_as_people_type_them(typed):
    inventory = read(knight(items=typed)).drafts[0].character.inventory
    assert inventory == {**BRUNILDA.inventory, "shield": 1, "arrows": 24, "rope": 2}


def test_a_mark_says_what_is_equipped():
    character = read(knight(items="escudo (guardado), espada (equipada)")).drafts[0].character
    assert set(character.equipped.values()) == {"sword", "helmet", "cuirass"}


@pytest.mark.parametrize("name", ["Pan, queso y vino", "3 en raya", "Elixir x2"])
def test_the_name_of_an_item_of_the_campaign_is_never_taken_apart(name):
    rules = rules_of(items={"own": Item("own", Text(name, name), ItemCategory.OTHER)})
    inventory = read(knight(items=f"{name}, mapa, 2 {name}"), rules).drafts[0].character.inventory
    assert inventory == {**BRUNILDA.inventory, "own": 3, "map": 1}
