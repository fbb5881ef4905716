from collections import Counter
from dataclasses import replace
from itertools import product
from statistics import mean

import pytest

from tirada_rules import invented_names, two_d6
from tirada_rules.dice import EnteredDice
from tirada_rules.house_rules import HouseRules
from tirada_rules.names import fold
from tirada_rules.refusals import Refusal
from tirada_rules.two_d6 import BY_THE_BOOK, Attribute, CharacterClass, Game, Line, Sheet, buy
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.creation import draft
from tirada_rules.two_d6.equipment.catalog import Catalog
from tirada_rules.two_d6.equipment.items import Slot
from tirada_rules.two_d6.generation.builds import Bounds, Builds, BuildTable


def generate(seed, start, stop, **options):
    return two_d6.generate(stop, seed, **options)[start:]


OWN_PRICES = Game(Catalog(prices={"gems": 7, "shield": 30}), house_rules=HouseRules(allow_overload=True))


def chosen_weapon(character):
    return character.equipped[Slot.WEAPON] if character.character_class is CharacterClass.KNIGHT else None


def test_a_batch_is_the_same_however_it_is_cut():
    cuts = [(400, 600), (1, 400), (0, 1)]
    pieces = {start: list(generate("feria", start, stop, shopping=True)) for start, stop in cuts}
    assert pieces[0] + pieces[1] + pieces[400] == list(generate("feria", 0, 600, shopping=True))


def test_another_seed_gives_other_characters():
    one, other = (list(generate(seed, 0, 20, character_class=CharacterClass.HUNTER)) for seed in "ab")
    assert {c.name for c in one}.isdisjoint(c.name for c in other)
    assert [c.attributes for c in one] != [c.attributes for c in other]


@pytest.mark.parametrize("builds", Builds)
def test_every_character_is_legal_and_carries_its_kit(builds):
    characters = list(generate("legal", 0, 900, builds=builds))
    for character in characters:
        legal = draft(character.character_class, character.attributes, chosen_weapon(character))
        assert replace(character, name="", gold=0) == legal
        assert 6 <= character.gold <= 36
        assert Sheet(character).load <= Sheet(character).max_load
    counts = Counter(character.character_class for character in characters)
    assert all(250 < counts[each] < 350 for each in CharacterClass)
    assert mean(character.gold for character in characters) == pytest.approx(21, abs=0.5)


# Kits weigh 9 or 10, 7 and 6. The least endurance that bears them leaves 5 points to share out for a
# knight (252 ways, with each of three weapons), 6 for a hunter and 7 for a conjurer.
@pytest.mark.parametrize(("character_class", "choices"), [*zip(CharacterClass, (756, 462, 792), strict=True)])
def test_an_even_table_has_one_face_for_each_bearable_choice(character_class, choices):
    table = BuildTable(character_class, Builds.EVEN, Bounds.of({}, {}), BY_THE_BOOK)
    rolled = [table.roll(EnteredDice([face])) for face in range(1, choices + 1)]
    assert len({(character.attributes, chosen_weapon(character)) for character in rolled}) == choices
    with pytest.raises(Refusal):
        table.roll(EnteredDice([choices + 1]))


@pytest.mark.parametrize("character_class", CharacterClass)
def test_builds_lean_towards_the_two_attributes_of_the_class(character_class):
    characters = list(generate("lean", 0, 300, character_class=character_class))
    means = {attribute: mean(c.attributes[attribute] for c in characters) for attribute in Attribute}
    assert set(sorted(means, key=means.get)[-2:]) == set(CLASSES[character_class].favoured)
    assert len({character.attributes for character in characters}) > 50


@pytest.mark.parametrize("game", [BY_THE_BOOK, OWN_PRICES])
def test_shopping_is_what_the_shop_would_sell_and_never_overloads(game):
    before, after = (list(generate("shop", 0, 600, shopping=each, game=game)) for each in (False, True))
    for buyer, shopper in zip(before, after, strict=True):
        gained = Counter(shopper.inventory) - Counter(buyer.inventory)
        assert buy(buyer, [Line(id, units) for id, units in gained.items()], game)[0] == shopper
        assert Sheet(shopper, game).load <= Sheet(shopper, game).max_load
        assert ("shield" in gained) == (Slot.SHIELD in shopper.equipped)
    assert sum(buyer != shopper for buyer, shopper in zip(before, after, strict=True)) > 550
    assert any("gems" in shopper.inventory for shopper in after) == (game is OWN_PRICES)


def test_the_names_of_the_largest_batch_are_distinct():
    assert len({invented_names.name_at("nombres", index) for index in range(100_000)}) == 100_000


def test_no_two_parts_of_names_fold_alike():
    assert [len(set(map(fold, parts))) for parts in invented_names._PARTS] == list(
        map(len, invented_names._PARTS)
    )


def test_every_name_is_used_before_any_returns_numbered(monkeypatch):
    parts = (["A", "B", "C", "D"], ["e", "f"], ["g", "h", "i", "j", "k", "l"])
    monkeypatch.setattr(invented_names, "_PARTS", parts)
    names = [invented_names.name_at("pocos", index) for index in range(96)]
    assert sorted(names[:48]) == [" ".join(each) for each in product(*parts)]
    assert names[48:] == [f"{name} 2" for name in names[:48]]
