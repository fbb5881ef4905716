"""Hazards: traps, falls and fires. Each game says in its own `hazards.py` how one falls."""

from collections.abc import Callable
from typing import Any

from tirada_service.engine.declaration import GM, Route
from tirada_service.engine.fields import Addend, Id, Name, OptionalName, OptionalNotation, SomeLines
from tirada_service.engine.inputs import DicedInput
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable, Table
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.encounters.effects import AnyAttribute, ConditionInput
from tirada_service.model.records import GameSystem
from tirada_service.model.results import HazardDamage, HazardHit

PIT = {"name": "Foso", "characterIds": ["CHARACTER_ID"], "damage": "1d6", "attribute": "DEXTERITY"}


class HazardRollInput(DicedInput):
    """A danger that falls on some characters at once."""

    name: Name
    """What it is, such as Foso."""
    character_ids: SomeLines[Id]
    """Those that it threatens, in the order that they roll."""
    damage: OptionalNotation = None
    """Its damage dice, which explode in the 2d6 game. They are rolled once for all."""
    absorbed: bool = True
    """In the 2d6 game: whether armour helps."""
    attribute: AnyAttribute | None = None
    """In the 2d6 game: with one, each character rolls it against `difficulty` to escape."""
    difficulty: Addend = 10
    """The number that escapes it."""
    condition: ConditionInput | None = None
    """What it sets on those that it falls on."""
    counter: OptionalName = None
    """In the d12 game: the counter that the damage changes. By default, each one's own `healthCounter`."""


class HazardPayload(EventMutationPayload):
    """The answer of `hazardRoll`."""

    damage: HazardDamage | None
    """The one roll of damage, if any was rolled. Each hit has its own wounds."""

    @property
    def hits(self) -> tuple[HazardHit, ...]:
        """What each character got."""
        return self._result.hits or ()


HAZARDS: dict[GameSystem, Callable[[Table[Any], HazardRollInput], Report]] = {}


@event_mutation(HazardPayload, GM, Route("POST /v1/rolls/hazard", PIT))
def hazard_roll(table: AnyTable, input: HazardRollInput) -> Report:
    """One roll of damage falls on some characters, who in the 2d6 game may roll to escape. It reveals nobody."""
    return HAZARDS[table.campaign.system](table, input)
