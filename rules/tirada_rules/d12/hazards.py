"""A trap, a fall or a fire, which the book leaves to the GM. Nobody rolls to escape it."""

from collections.abc import Mapping
from dataclasses import dataclass

from tirada_rules.conditions import Condition
from tirada_rules.d12.character import Character
from tirada_rules.d12.conditions import set_condition
from tirada_rules.d12.counters import CounterChange, adjust_counter
from tirada_rules.d12.damage import D12Damage, plan_damage
from tirada_rules.d12.health import counter_meant
from tirada_rules.dice import Dice
from tirada_rules.limits import Limits
from tirada_rules.refusals import Notice, in_field


@dataclass(frozen=True, slots=True)
class Hazard:
    """What came of one. Both mappings are by id."""

    characters: dict[str, Character]
    changes: dict[str, CounterChange]
    damage: D12Damage | None = None
    warnings: tuple[Notice, ...] = ()


def spring_hazard(
    characters: Mapping[str, Character],
    damage: str | None,
    counter: str | None,
    condition: Condition | None,
    dice: Dice,
    limits: Limits,
) -> Hazard:
    """One roll of damage falls in full on each, and so does the condition. Any refusal comes before the dice."""
    with in_field("condition"):
        after = {
            id: set_condition(each, condition, limits) if condition else each
            for id, each in characters.items()
        }
    if damage is None:
        return Hazard(after, {})
    with in_field("damage"):
        plan = plan_damage(damage, limits=limits)
    counters = {id: counter_meant(each, counter) for id, each in after.items()}
    rolled, changes = plan.roll(dice), {}
    for id, name in counters.items():
        after[id], changes[id] = adjust_counter(after[id], name, -rolled.total, limits)
    return Hazard(after, changes, rolled, plan.warnings)
