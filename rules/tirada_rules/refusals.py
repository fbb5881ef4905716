"""How a rule says no, and how it goes ahead with a warning."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from tirada_rules.text import Named, Text


class ErrorCode(StrEnum):
    """Why something was refused. Later releases may add codes."""

    INVALID_INPUT = "INVALID_INPUT"
    NOT_FOUND = "NOT_FOUND"
    LIMIT_EXCEEDED = "LIMIT_EXCEEDED"
    WRONG_SYSTEM = "WRONG_SYSTEM"
    IDEMPOTENCY_KEY_REUSED = "IDEMPOTENCY_KEY_REUSED"
    INVALID_NOTATION = "INVALID_NOTATION"
    INVALID_DICE = "INVALID_DICE"
    ATTRIBUTE_OUT_OF_RANGE = "ATTRIBUTE_OUT_OF_RANGE"
    WRONG_POINT_TOTAL = "WRONG_POINT_TOTAL"
    UNKNOWN_ITEM = "UNKNOWN_ITEM"
    NOT_ENOUGH_GOLD = "NOT_ENOUGH_GOLD"
    PRICE_NOT_SET = "PRICE_NOT_SET"
    OVERLOADED = "OVERLOADED"
    CLASS_FORBIDS = "CLASS_FORBIDS"
    NOT_CARRIED = "NOT_CARRIED"
    NO_WEAPON = "NO_WEAPON"
    NO_AMMUNITION = "NO_AMMUNITION"
    SPELL_NOT_KNOWN = "SPELL_NOT_KNOWN"
    CHARACTER_DEAD = "CHARACTER_DEAD"
    CHARACTER_ARCHIVED = "CHARACTER_ARCHIVED"
    ALREADY_APPLIED = "ALREADY_APPLIED"
    CANNOT_UNDO = "CANNOT_UNDO"
    VERSION_CONFLICT = "VERSION_CONFLICT"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    FORBIDDEN = "FORBIDDEN"
    """Only from `commandRun`, which replies to whatever is typed. Elsewhere it is an error of the request."""


class WarningCode(StrEnum):
    """What deserves a look although the operation went ahead. Later releases may add codes."""

    OVERLOADED = "OVERLOADED"
    UNUSED_DICE = "UNUSED_DICE"
    AMBIGUOUS_NOTATION = "AMBIGUOUS_NOTATION"
    UNUSUAL_VALUE = "UNUSUAL_VALUE"
    MISSING_GLYPH = "MISSING_GLYPH"
    SHORT_OF_RATIONS = "SHORT_OF_RATIONS"
    IGNORED_COLUMN = "IGNORED_COLUMN"
    IGNORED_SHEET = "IGNORED_SHEET"
    GUESSED_ENCODING = "GUESSED_ENCODING"
    NAME_IN_USE = "NAME_IN_USE"
    NO_SPELLS = "NO_SPELLS"
    PARTLY_SAVED = "PARTLY_SAVED"
    NOT_SIMULATED = "NOT_SIMULATED"
    """Only on jobs from earlier releases, whose simulated fights left conditions out. Nothing gives it now."""
    BETTER_ATTACK = "BETTER_ATTACK"
    CAMPAIGN_NEARLY_FULL = "CAMPAIGN_NEARLY_FULL"


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning about an operation that went ahead."""

    code: WarningCode
    """The kind of warning, for programs."""
    message: Named[Text]
    """The warning, for people."""


@dataclass(frozen=True, slots=True)
class Fault:
    """One reason for a refusal."""

    code: ErrorCode
    """The kind of fault, for programs."""
    message: Text
    """What is wrong, with the numbers, and how to mend it."""
    field: tuple[str, ...] | None = None
    """The path to the faulty value within the input, such as `["items", "0", "quantity"]`."""
    next_die: int | None = None
    """With INVALID_DICE: the sides of the die that needs a face next."""

    def at(self, *path: str | int) -> "Fault":
        """This fault, placed inside the given field."""
        return replace(self, field=(*map(str, path), *(self.field or ())))


def fault(code: ErrorCode, es: str, en: str) -> Fault:
    return Fault(code, Text(es, en))


class Refusal(Exception):
    """A rule said no, and nothing has changed. It holds every fault that was found."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return " ".join(fault.message.en for fault in self.faults)

    @property
    def code(self) -> ErrorCode:
        """The code of the first fault."""
        return self.faults[0].code


def refused(code: ErrorCode, es: str, en: str, *path: str | int) -> Refusal:
    """A refusal with one fault, in the given field if there is one."""
    found = fault(code, es, en)
    return Refusal(found.at(*path) if path else found)


def refuse_if(faults: Iterable[Fault]) -> None:
    """Refuse with all of these faults together, if there are any."""
    if found := tuple(faults):
        raise Refusal(*found)


# These two are classes because every roll passes through them, and a generator costs several times as much.


class in_field:
    """Place whatever the block refuses inside the given field."""

    __slots__ = ("_path",)

    def __init__(self, *path: str | int) -> None:
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refusal):
            raise Refusal(*(fault.at(*self._path) for fault in error.faults)) from None


class gathering:
    """Add whatever the block refuses to `faults` and carry on, so that all are reported at once."""

    __slots__ = ("_faults", "_path")

    def __init__(self, faults: list[Fault], *path: str | int) -> None:
        self._faults, self._path = faults, path

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Refusal):
            self._faults.extend(fault.at(*self._path) if self._path else fault for fault in error.faults)
        return isinstance(error, Refusal)
