from dataclasses import replace

import pytest

from tirada_rules.two_d6 import BY_THE_BOOK, Attributes, Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.generation.starting_builds import KITS, legal_scores, told_apart, values_of


def test_the_book_has_6435_builds():
    assert len(KITS) * len(set(legal_scores())) == 6_435


@pytest.mark.parametrize("kit", KITS, ids=lambda kit: kit.weapon or kit.character_class)
def test_values_that_are_shared_are_those_that_each_build_has_by_itself(kit):
    character, builds = kit.character(BY_THE_BOOK), legal_scores()[::3]
    sheets = [replace(character, attributes=Attributes(*scores)) for scores in builds]
    for stat in Stat:
        expected = [value_of(stat, each, BY_THE_BOOK) for each in sheets]
        assert values_of(stat, character, builds, BY_THE_BOOK) == expected, stat


def test_one_character_stands_for_each_set_of_values():
    character, stats = KITS[0].character(BY_THE_BOOK), (Stat.DEFENSE, Stat.POWER)
    sheets, alike = told_apart(character, legal_scores(), stats, BY_THE_BOOK)
    values = [tuple(value_of(stat, each, BY_THE_BOOK) for stat in stats) for each in sheets]
    assert len(set(values)) == len(values) == 45
    assert [values[place] for place in alike] == [
        (5 + dexterity + perception, 5 + charisma + intelligence)
        for dexterity, _, _, perception, charisma, intelligence in legal_scores()
    ]
