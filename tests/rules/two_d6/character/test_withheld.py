"""What lowers maximum health gives back what it took."""

import random

import pytest

from tests.support.cast import BRUNILDA
from tirada_rules.conditions import Condition
from tirada_rules.two_d6 import Effect, Sheet, Stat, adjust_health, lift_condition, set_condition
from tirada_rules.two_d6.character.modifiers import lift_modifier, set_modifier
from tirada_rules.two_d6.character.state import Modifier


@pytest.mark.parametrize("by_condition", [True, False])
@pytest.mark.parametrize(
    ("steps", "health"),
    [
        pytest.param([("A", -4), -3, "A"], [(13, 13), (10, 13), (14, 17)], id="wounds stay"),
        pytest.param([-2, ("A", -4), "A"], [(15, 17), (13, 13), (15, 17)], id="only what it took"),
        pytest.param([("A", -4), -13, "A"], [(13, 13), (0, 13), (0, 17)], id="not to the dead"),
        pytest.param([("A", -4), ("A", -2), "A"], [(13, 13), (15, 15), (17, 17)], id="replaced"),
        pytest.param(
            [("A", -20), ("B", -4), "A", "B"], [(1, 1), (1, 1), (13, 13), (17, 17)], id="two at once"
        ),
        pytest.param([("A", 4), 4, ("A", 4), "A"], [(17, 21), (21, 21), (21, 21), (17, 17)], id="a rise"),
        pytest.param(
            [("A", 4), ("B", -4), "A", "B"], [(17, 21), (17, 17), (13, 13), (17, 17)], id="a rise ends first"
        ),
        pytest.param(
            [("A", 4), ("B", -4), ("A", 1), "B", "A"],
            [(17, 21), (17, 17), (14, 14), (17, 18), (17, 17)],
            id="a rise is replaced",
        ),
        pytest.param(
            [("A", 4), 4, ("B", -4), "A", -5, "B"],
            [(17, 21), (21, 21), (17, 17), (13, 13), (8, 13), (12, 17)],
            id="not what the rise took with it",
        ),
        pytest.param(
            [("A", 4), 4, ("A", -4), -5, "A"],
            [(17, 21), (21, 21), (13, 13), (8, 13), (12, 17)],
            id="nor when it replaced the rise",
        ),
    ],
)
def test_a_knight_whose_strength_changes_for_a_while(by_condition, steps, health):
    knight, seen = BRUNILDA, []
    for step in steps:
        match step:
            case int():
                knight = adjust_health(knight, step)
            case str():
                knight = lift_condition(knight, step) if by_condition else lift_modifier(knight, step)[0]
            case name, value if by_condition:
                knight = set_condition(knight, Condition(name, effects=(Effect(Stat.STRENGTH, value),)))
            case name, value:
                knight = set_modifier(knight, Modifier(name, Stat.STRENGTH, value))
        seen.append((Sheet(knight).health, Sheet(knight).max_health))
    assert (seen, knight.withheld) == (health, {})


def test_nobody_is_the_worse_for_changes_that_have_all_ended_in_any_order():
    draw = random.Random(1)
    for _ in range(300):
        knight = start = adjust_health(BRUNILDA, -draw.randrange(8))
        for _ in range(8):
            name = draw.choice("ABC")
            if name in (each.name for each in knight.conditions.values()) and draw.random() < 0.4:
                knight = lift_condition(knight, name)
            else:
                stats = draw.sample([Stat.STRENGTH, Stat.ENDURANCE, Stat.MAX_HEALTH], draw.randint(1, 2))
                effects = tuple(Effect(stat, draw.choice([-9, -4, -1, 2, 6])) for stat in stats)
                knight = set_condition(knight, Condition(name, effects=effects))
        for each in draw.sample(list(knight.conditions.values()), len(knight.conditions)):
            knight = lift_condition(knight, each.name)
        assert knight == start
