"""The pieces of input and the payloads that this game's actions share."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tirada_rules.text import Text
from tirada_rules.two_d6 import Attributes, CharacterClass, Line
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.combat.distances import FARTHEST
from tirada_rules.two_d6.equipment.items import Goods
from tirada_service.engine.fields import Int, Name, by_any_name
from tirada_service.engine.inputs import Input
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.games.two_d6.views import TwoD6Character

Distance = Annotated[float, Field(ge=0, le=FARTHEST)]
AnyClass = Annotated[
    CharacterClass,
    by_any_name(
        Text("No existe la clase", "There is no class"),
        {c: [rules.name, rules.feminine] for c, rules in CLASSES.items()},
    ),
]


class AttributesInput(Input):
    """A score in each of the six attributes."""

    dexterity: Int
    """Destreza."""
    strength: Int
    """Fuerza."""
    endurance: Int
    """Resistencia."""
    perception: Int
    """Agudeza."""
    charisma: Int
    """Carisma."""
    intelligence: Int
    """Inteligencia."""

    def scores(self) -> Attributes:
        return Attributes(**self.__dict__)


class ItemQuantityInput(Input):
    """Some units of an item."""

    item: Name
    """Its id, or its name in either language."""
    quantity: Int | None = None
    """How many single units. With no quantity, one pack."""


def lines_of(items: Sequence[ItemQuantityInput] | None) -> list[Line]:
    return [Line(**item.__dict__) for item in items or ()]


class CharacterPayload(EventMutationPayload):
    """The answer of a mutation of one character."""

    goods: Goods | None
    """The items and gold that came or went, if any did."""

    @property
    def character(self) -> TwoD6Character:
        """The character as it now is."""
        return self._all(TwoD6Character)[0]


class CharactersPayload(EventMutationPayload):
    """The answer of a mutation of several characters."""

    @property
    def characters(self) -> list[TwoD6Character]:
        """The characters as they now are."""
        return self._all(TwoD6Character)
