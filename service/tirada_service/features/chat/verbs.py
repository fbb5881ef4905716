"""Declaring a typed command. One declaration gives its words, its help, its suggestions and its work."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from typing import Any, TypeVar

from tirada_rules.text import Text, say
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.scene import Scene
from tirada_service.model.records import GameSystem

F = TypeVar("F", bound=Callable[[Scene, "Command"], Any])


class Topic(Enum):
    """The parts of /help, in order."""

    DICE = Text("Dados", "Dice")
    CHARACTER = Text("Personajes", "Characters")
    GAME = Text("Acciones", "Actions")
    MANNER = Text("Maneras de tirar", "Ways to roll")
    EQUIPMENT = Text("Equipo", "Equipment")
    TURNS = Text("Turnos", "Turns")
    TABLE = Text("Mesa", "Table")
    TOOLS = Text("Cambiar fichas", "Changing sheets")
    """For a GM, and for players where they keep their own sheets."""
    GM = Text("Solo el DJ", "GM only")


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
    added: str = ""
    """For a `raw` verb: what was typed after the name of the macro. For any other, it ends `words`."""
    marked: bool = True
    """Whether it was typed with "/" or "!"."""
    starts_marked: bool = False
    """Whether its line starts with that mark, as "/Trasgo 2: pega Roi" does and "Trasgo 2: /pega Roi" does not."""
    actor: str | None = None
    """The name before a colon, as in "Trasgo 2: pega Roi"."""
    prose: tuple[str, ...] = ()
    """The lines below it that are no commands."""


@dataclass(frozen=True, slots=True, eq=False)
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
    offers: Mapping[str, Callable[[Scene], Names]] = field(default_factory=dict)
    """The names to suggest after each of these patterns, in its words."""
    has_odds: bool = False
    """Whether each `...Roll` that it calls has an `...Odds` with the same input."""
    only_replies: bool = False
    """Whether its function gives a `list[ReplyLine]` instead, and calls nothing."""
    raw: bool = False
    """Whether "#" is for its function to read, and not the start of a reason."""
    tokenless: bool = False
    names_no_secret: bool = False
    """Whether the table may read why a GM's was refused, although it is not `basic`."""
    basic: bool = False
    """Whether it works with no "/" or "!", wins an abbreviation, and bars its word to macros.

    People rely on which verbs do, so no new one is basic."""

    def __call__(self, function: F) -> F:
        VERBS[self] = function
        return function

    @property
    def usage(self) -> Text:
        return say("/{it}", "/{it}", it=self.word + " " + self.example if self.example else self.word)

    def serves(self, scene: Scene) -> bool:
        """Whether to tell the sender of it."""
        if scene.system is None:
            return self.tokenless
        seat = scene.seat
        is_shut = self.topic is Topic.GM or (
            self.topic is Topic.TOOLS and not seat.campaign.house_rules.players_keep_sheets
        )
        return self.system in (None, scene.system) and (seat.is_gm or not is_shut)


VERBS: dict[Verb, Callable[[Scene, Command], Any]] = {}


def all_verbs() -> list[Verb]:
    """By topic, and within one the basic verbs first."""
    return sorted(VERBS, key=lambda verb: (list(Topic).index(verb.topic), not verb.basic))


def verb_of(word: str, system: GameSystem | None) -> Verb:
    """That of this game or, if it has none, the other's."""
    return min((each for each in VERBS if each.word.en == word), key=lambda it: it.system is not system)
