"""Declaring a typed command. One declaration gives its words in both languages, its line of /help and its work."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum, auto
from typing import Any, TypeVar

from tirada_rules.text import Text, say
from tirada_service.features.chat.scene import Scene
from tirada_service.model.records import GameSystem

F = TypeVar("F", bound=Callable[[Scene, "Command"], Any])


class Topic(IntEnum):
    """The parts of /help, in order. Within one, verbs come as they are declared."""

    DICE = auto()
    GAME = auto()
    MANNER = auto()
    CHARACTER = auto()
    TURNS = auto()
    HELP = auto()


@dataclass(frozen=True, slots=True)
class Command:
    """One typed line, once it has been read."""

    verb: str
    """The English word of its verb."""
    words: str = ""
    reason: str | None = None
    secret: bool = False
    odds: bool = False
    from_macro: bool = False


@dataclass(frozen=True, slots=True)
class Verb:
    """Decorates `def name(scene, command) -> list[ActionCall]`, which says what actions to call."""

    topic: Topic
    word: Text
    does: Text
    example: Text | None = None
    other_words: tuple[str, ...] = ()
    _: KW_ONLY
    system: GameSystem | None = None
    """Its game, unless it serves both. Each game may have a verb of the same word."""
    has_odds: bool = False
    """Whether each `...Roll` that it calls has an `...Odds` with the same input."""
    only_replies: bool = False
    """Whether its function gives a `list[ReplyLine]` instead, and calls nothing."""
    tokenless: bool = False

    def __call__(self, function: F) -> F:
        VERBS[self] = function
        return function

    @property
    def usage(self) -> Text:
        return say("/{it}", "/{it}", it=self.word + " " + self.example if self.example else self.word)


VERBS: dict[Verb, Callable[[Scene, Command], Any]] = {}


def all_verbs() -> list[Verb]:
    return sorted(VERBS, key=lambda verb: verb.topic)


def verb_of(command: Command, system: GameSystem | None) -> Verb:
    """That of this game or, if it has none, the other's."""
    return min(
        (each for each in VERBS if each.word.en == command.verb), key=lambda it: it.system is not system
    )
