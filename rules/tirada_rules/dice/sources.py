"""Where faces come from: the operating system, a seed, or dice thrown on a real table."""

import hashlib
import os
import struct
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar

from tirada_rules.arguments import wrong_argument
from tirada_rules.dice.budget import Budget
from tirada_rules.refusals import ErrorCode, Fault, Notice, Refusal, WarningCode
from tirada_rules.text import Text, number

_WORDS = 2**32


class DiceSource(StrEnum):
    """Where the faces of a roll came from."""

    SERVER = "SERVER"
    """The operating system's secure generator."""
    SEEDED = "SEEDED"
    """A seed, which always gives the same faces."""
    ENTERED = "ENTERED"
    """Faces that the caller gave, such as those of physical dice."""


class Dice(ABC):
    """A supply of faces. Each one is paid for from the request's budget, if it is given one.

    Without a budget it never runs out, and each roll is bounded by itself.
    """

    __slots__ = ("_budget",)
    source: ClassVar[DiceSource]

    def __init__(self, budget: Budget | None = None) -> None:
        self._budget = budget

    def face(self, sides: int, lowest: int = 1) -> int:
        """Throw one die, whose faces count up from `lowest`: a Fate die has three, from −1."""
        if (budget := self._budget) is not None:
            if budget.dice <= 0:
                raise budget.out_of_dice()
            budget.dice -= 1
        return self._draw(sides, lowest)

    def warnings(self) -> tuple[Notice, ...]:
        """What the caller should know once all the rolling is done."""
        return ()

    @abstractmethod
    def _draw(self, sides: int, lowest: int) -> int: ...


class _BoundedDice(Dice):
    """The faces of other dice, within a budget of its own."""

    __slots__ = ("_dice",)

    def __init__(self, dice: Dice) -> None:
        super().__init__(Budget())
        self._dice = dice

    def _draw(self, sides: int, lowest: int) -> int:
        return self._dice.face(sides, lowest)


class _RandomDice(Dice):
    """Fair dice from random 32-bit words."""

    __slots__ = ()
    _words: list[int]
    """Words not yet used, the next one last."""

    def _draw(self, sides: int, lowest: int) -> int:
        # The words past the last whole round of faces would favour the low ones.
        fair = _WORDS - _WORDS % sides
        while True:
            try:
                word = self._words.pop()
            except IndexError:
                self._refill()
            else:
                if word < fair:
                    return word % sides + lowest

    @abstractmethod
    def _refill(self) -> None: ...


class ServerDice(_RandomDice):
    """Dice that nobody can predict, from the operating system's secure generator."""

    __slots__ = ()
    source = DiceSource.SERVER
    # One buffer serves the process. `pop` and `extend` are atomic, so no two threads get the same word.
    _words = []  # noqa: RUF012

    def _refill(self) -> None:
        self._words.extend(struct.unpack("256I", os.urandom(1024)))


DrawnFaces = dict[int, list[int]]
"""By number of sides, counted from 0."""
Thrown = list[tuple[int, int]]
"""The sides and the face of each die, in order."""


class RetriedDice(ServerDice):
    """The server's dice for one attempt at an action. A later attempt gets the same faces.

    Whether an action is tried again may depend on its faces, so throwing new ones would favour some.
    """

    __slots__ = ("_drawn", "_used", "thrown")

    def __init__(self, drawn: DrawnFaces, budget: Budget) -> None:
        super().__init__(budget)
        self._drawn = drawn
        self._used: dict[int, int] = {}
        self.thrown: Thrown = []

    def _draw(self, sides: int, lowest: int) -> int:
        faces, place = self._drawn.setdefault(sides, []), self._used.get(sides, 0)
        if place == len(faces):
            faces.append(super()._draw(sides, 0))
        self._used[sides] = place + 1
        self.thrown.append((sides, face := faces[place] + lowest))
        return face


# A forked child would otherwise throw the same dice as its parent. Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=ServerDice._words.clear)


def seed_bytes(seed: str) -> bytes:
    """A seed in UTF-8, composed (NFC), so that "ñ" is one seed however a keyboard spells it."""
    try:
        return unicodedata.normalize("NFC", seed).encode()
    except TypeError:
        raise Refusal(wrong_argument(seed, str, "seed")) from None
    except UnicodeEncodeError:
        message = Text("La semilla no es texto Unicode válido.", "The seed is not valid Unicode text.")
        raise Refusal(Fault(ErrorCode.INVALID_INPUT, message)) from None


class SeededDice(_RandomDice):
    """Dice that a seed repeats, on every machine and in every release.

    Block n, from 0, is the SHA-256 of the seed followed by n in eight big-endian bytes. Each block is
    read as eight big-endian words, in order.
    """

    __slots__ = ("_blocks", "_hashed_seed", "_words")
    source = DiceSource.SEEDED

    def __init__(self, seed: str, budget: Budget | None = None) -> None:
        super().__init__(budget)
        self._hashed_seed = hashlib.sha256(seed_bytes(seed))
        self._blocks = 0
        self._words = []

    def _refill(self) -> None:
        block = self._hashed_seed.copy()
        block.update(self._blocks.to_bytes(8, "big"))
        self._blocks += 1
        self._words.extend(reversed(struct.unpack(">8I", block.digest())))


class EnteredDice(Dice):
    """The faces of dice already thrown, used in the order that the roll needs them."""

    __slots__ = ("_faces", "_used")
    source = DiceSource.ENTERED

    def __init__(self, faces: Iterable[int], budget: Budget | None = None) -> None:
        super().__init__(budget)
        self._faces = tuple(faces)
        self._used = 0

    def _draw(self, sides: int, lowest: int) -> int:
        nth, name, highest = self._used + 1, sides if lowest == 1 else "F", lowest + sides - 1
        if self._used == len(self._faces):
            es = f"Falta la cara del dado n.º {nth}, un d{name}. Añádela a las anteriores."
            en = f"The face of die no. {nth}, a d{name}, is missing. Add it after the others."
        elif type(face := self._faces[self._used]) is int and lowest <= face <= highest:
            self._used += 1
            return face
        else:
            low = number(lowest)
            es = f"El dado n.º {nth} es un d{name}: sus caras van de {low} a {highest}, y no tiene {face!r}."
            en = f"Die no. {nth} is a d{name}: its faces go from {low} to {highest}, and it has no {face!r}."
        raise Refusal(Fault(ErrorCode.INVALID_DICE, Text(es, en), ("dice", "faces"), next_die=sides))

    def warnings(self) -> tuple[Notice, ...]:
        if self._used == len(self._faces):
            return ()
        message = Text(
            f"Caras usadas: {self._used} de {len(self._faces)}. El resto no hizo falta.",
            f"Faces used: {self._used} of {len(self._faces)}. The rest were not needed.",
        )
        return (Notice(WarningCode.UNUSED_DICE, message),)


def for_one_roll(dice: Dice) -> Dice:
    return _BoundedDice(dice) if dice._budget is None else dice
