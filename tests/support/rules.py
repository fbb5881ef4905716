"""What the tests of both games' rules share."""

from fractions import Fraction

import pytest

from tirada_rules import EnteredDice, Refusal
from tirada_rules.two_d6 import BY_THE_BOOK, Game, HouseRules, Line
from tirada_rules.two_d6.equipment.catalog import Catalog
from tirada_rules.two_d6.equipment.inventory import grant


def faces(*shown):
    return EnteredDice(shown)


def refusal(rule, *args, **kwargs):
    """What the rule refuses with. Every fault is worded in both languages."""
    with pytest.raises(Refusal) as raised:
        rule(*args, **kwargs)
    assert all(fault.message.es != fault.message.en for fault in raised.value.faults)
    return raised.value


def codes(rule, *args, **kwargs):
    return [fault.code for fault in refusal(rule, *args, **kwargs).faults]


def house(**rules):
    return Game(house_rules=HouseRules(**rules))


def with_items(*items, **rules):
    return Game(Catalog(items), house_rules=HouseRules(**rules))


def given_to(character, *items, gold=0, game=BY_THE_BOOK):
    return grant(character, [Line(item) for item in items], gold, game)[0]


def every_way(roll, most_dice):
    """The real roll's result and chance for every sequence of faces, up to `most_dice` long."""
    results, pending = [], [((), Fraction(1))]
    while pending:
        shown, chance = pending.pop()
        try:
            results.append((roll(EnteredDice(shown)), chance))
        except Refusal as missing:
            sides = missing.faults[0].next_die
            if len(shown) < most_dice:
                pending.extend(((*shown, face), chance / sides) for face in range(1, sides + 1))
    return results


def share(results, holds):
    return sum(chance for result, chance in results if holds(result))


def exact(chance):
    return Fraction(chance.fraction)
