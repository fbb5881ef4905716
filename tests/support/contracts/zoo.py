"""Actions for a schema with two interfaces, whose results now and then raise or do not fit their types."""

import asyncio
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from random import Random
from typing import Protocol

from tirada_rules.text import Text
from tirada_service.engine.declaration import ACTIONS as PUBLISHED
from tirada_service.engine.declaration import Operation
from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode
from tirada_service.engine.inputs import Input
from tirada_service.model.records import Role
from tirada_service.shapes import implements

INTS = [0, 7, 2**31 - 1, -(2**31)] * 3 + [2**31, -(2**31) - 1]


class Animal(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def legs(self) -> int: ...

    @property
    def friend(self) -> "Animal | None": ...


class Pet(Protocol):
    @property
    def name(self) -> Text: ...


def pick(seed, choices):
    """Mostly one of the choices. The same seed gives the same, or fails in the same way."""
    random = Random(seed)
    if (luck := random.random()) < 0.04:
        raise RequestError(RequestErrorCode.FORBIDDEN, "No.", "No.")
    return None if luck < 0.1 else random.choice(choices)


def animal(seed):
    return pick(seed, [Dog(seed), Crow(seed)] * 8 + [_Beast(seed)])


def herd(seed):
    return pick(seed, [[], [Dog(seed), Crow(seed + "1")], [Crow(seed), Dog(seed + "1")], [Dog(seed), None]])


@dataclass(frozen=True, slots=True)
class _Beast:
    """It implements nothing by itself, so it is no answer for an interface."""

    id: str

    def identity(self):
        return self.id

    @property
    def legs(self) -> int:
        return pick(self.id + "legs", INTS)

    @property
    def friend(self) -> Animal | None:
        return animal(self.id + "friend")


@implements(Animal)
@implements(Pet)
@dataclass(frozen=True, slots=True)
class Dog(_Beast):
    @property
    def name(self) -> Text:
        return pick(self.id + "name", [Text("Canelo", "Rusty")])

    @property
    def weight(self) -> float | None:
        return pick(self.id + "weight", [0.5, 3, 2**40, float("inf"), float("nan")])

    @property
    def pups(self) -> "list[Dog] | None":
        return pick(self.id + "pups", [[], [Dog(self.id + "1"), Dog(self.id + "2")], [self, None]])

    @property
    def born(self) -> datetime:
        return pick(self.id + "born", [datetime(2020, 1, 2, 3, 4, 5, 6000, UTC)])


@implements(Animal)
@dataclass(frozen=True, slots=True)
class Crow(_Beast):
    """No field names it: it is reached through the interface alone."""

    @property
    def eggs(self) -> list[int] | None:
        return [pick(f"{self.id}{n}", INTS) for n in range(2)]

    @property
    def roles(self) -> list[Role]:
        return pick(self.id + "roles", [list(Role)])

    @property
    def age(self) -> int | None:
        return pick(self.id + "age", INTS)

    @property
    def flock(self) -> list[Animal]:
        return herd(self.id + "flock")


class Seeded(Input):
    seed: str


def action(name, result, make, operation=Operation.QUERY, parent=None):
    async def run(caller, input):
        await asyncio.sleep(0)
        return make(input.seed + name)

    async def stream(caller, input):
        for n in range(3):
            yield make(f"{input.seed}{n}")

    return replace(
        next(each for each in PUBLISHED if each.name == "diceOdds"),
        name=name,
        operation=operation,
        input=Seeded,
        result=result,
        run=stream if operation is Operation.SUBSCRIPTION else run,
        admits=True,
        parent=parent,
        parent_id=parent and "seed",
    )


ACTIONS = [
    action("animal", Animal | None, animal),
    action("mascot", Animal, animal),
    action("herd", list[Animal] | None, herd),
    action("pet", Pet | None, Dog),
    action("count", int | None, lambda seed: pick(seed, INTS)),
    action("rival", Animal, animal, parent=Dog),
    action("pack", list[Animal] | None, herd, parent=Dog),
    action("prey", Animal | None, animal, parent=Crow),
    action("adopt", Animal, animal, Operation.MUTATION),
    action("arrivals", Animal, lambda seed: Random(seed).choice([Dog, Crow])(seed), Operation.SUBSCRIPTION),
]
