"""What a command comes to, once its names have been found."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tirada_rules.refusals import Fault
from tirada_rules.text import Text

MOST_CALLS = 20
"""Of one message."""


@dataclass(frozen=True, slots=True)
class ReplyLine:
    """A line of an answer, as the sender reads it and as the table does, if at all."""

    whole: Text
    public: Text | None

    @classmethod
    def of(cls, words: Text, *, private: bool = False) -> "ReplyLine":
        return cls(words, None if private else words)

    def followed_by(self, words: Text) -> "ReplyLine":
        return ReplyLine(self.whole + words, self.public and self.public + words)


@dataclass(frozen=True, slots=True)
class ActionCall:
    """An action, with its input as a transport would give it."""

    action: str
    given: Mapping[str, Any]
    faces: tuple[int, int | None] = (0, None)
    """The stretch of the message's entered faces that it takes. By default, all that are left."""


@dataclass(frozen=True, slots=True)
class Plan:
    """It is kept under the message's key. So a retry does the same, whatever the names have come to mean."""

    calls: tuple[ActionCall, ...] = ()
    lines: tuple[ReplyLine, ...] = ()
    """What can be said without calling anything."""
    faults: tuple[Fault, ...] = ()
    discreet: bool = False
    """Whether odds, warnings and refusals may tell of something that the table does not know."""
    stand_in: Text | None = None
    """Where a GM may have named a secret: all that the table reads, unless the command makes an event that is open."""
    recognized: bool = True
    """Whether the line is for Tirada even if it makes no event."""
    backstage: bool = False
    """Whether a GM named someone that players do not know of, be it a secret or a slip.

    The lines after it run even if it is refused, or their running would tell the table which of the two it was."""
