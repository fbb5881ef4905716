"""The inputs for what changes a sheet without being part of it: an effect, and a condition."""

from typing import Annotated

from pydantic import Field

from tirada_rules.conditions import MOST_ROUNDS, Condition
from tirada_rules.effects import LABELS, LARGEST_EFFECT, Attribute, Effect, Stat
from tirada_rules.text import Text
from tirada_service.engine.fields import Name, OptionalName, OptionalNotation, by_any_name
from tirada_service.engine.inputs import Input

AnyAttribute = Annotated[
    Attribute,
    by_any_name(
        Text("No existe el atributo", "There is no attribute"), {a: [LABELS[Stat(a)]] for a in Attribute}
    ),
]


class EffectInput(Input):
    """What an item or a condition adds to one number of a sheet."""

    stat: Stat
    """The number."""
    value: Annotated[int, Field(ge=-LARGEST_EFFECT, le=LARGEST_EFFECT)]
    """What is added to it."""


Effects = Annotated[list[EffectInput], Field(max_length=len(Stat))]


def effects_of(given: Effects | None) -> tuple[Effect, ...]:
    return tuple(Effect(each.stat, each.value) for each in given or ())


class ConditionInput(Input):
    """Something that a character is under for a while, such as Veneno."""

    name: Name
    """Its name. It replaces a condition of the same name."""
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None
    """For how many of its bearer's turns it lasts, from the next that begins. With none, until it is lifted."""
    effects: Effects | None = None
    """In the 2d6 game: what it adds to the numbers of the sheet."""
    damage: OptionalNotation = None
    """Dice or a number that wound its bearer as each turn begins. They do not explode, and armour does not help."""
    healing: OptionalNotation = None
    """Dice or a number that heal its bearer as each turn begins."""
    counter: OptionalName = None
    """In the d12 game: the counter that the damage or the healing changes. By default, its bearer's health."""

    def condition(self) -> Condition:
        effects = effects_of(self.effects)
        return Condition(self.name, self.rounds, effects, self.damage, self.healing, self.counter)
