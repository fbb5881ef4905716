"""From a chat message to its lines that may be commands. The rest is prose, and never acts."""

import re
from dataclasses import dataclass, replace

from tirada_rules.names import normalized
from tirada_rules.refusals import ErrorCode, refused
from tirada_service.engine.fields import require_text
from tirada_service.features.chat.notation import NOTATION, inline_rolls
from tirada_service.features.chat.prose import EMOJI
from tirada_service.features.chat.words import AGAINST

LONGEST_MESSAGE = 2_000
MOST_COMMANDS = 10
MARKS = ("/", "!")

_AS_MEANT = str.maketrans("／！＃；＠＋＝＞−", "/!#;@+=>-") | dict.fromkeys(
    [0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
)
# Before an operator, as in "@fuerza + 2d6", an @ is a number of the sheet.
_OPENING = re.compile(rf"(?>(?:{EMOJI})[,:]? ?|@[\w.]+[,:]? (?![-+*>≥#]|/ ?[0-9]))*+")
_WRAPPED = re.compile(
    r"""(?:`+|\*\*|\|\||["“«'‘])(?P<inside>[/!].*?)(?:`+|\*\*|\|\||["”»'’])\.?|¡(?P<cry>[/!].*?)!*"""
)
_STARTS_A_COMMAND = re.compile(r"(?:[^:#]{1,200}: ?)?[/!][\w(@]")
_GOES_ON = re.compile(
    rf">=|[≥#;]|(?:\+ ?|[-*])(?:[0-9@(]|d[0-9])|{AGAINST} ?[0-9]|(?:con|with) ", re.IGNORECASE
)
_NEEDS_MORE = re.compile(r"[/!]?(?:secret[oa]?|prob|odds)", re.IGNORECASE)
_SECRET = re.compile(r"secret[oa]? ", re.IGNORECASE)
# A slash command of Discord's has no line breaks. What a macro is to hold stays whole.
_NEXT_COMMAND = re.compile(r"; ?(?=[/!][^\W\d])|(?<![:=]) (?=[/!]secret[oa]? )", re.IGNORECASE)
_DEFINES = re.compile(r"\S+ \S+ ?=")


@dataclass(frozen=True, slots=True)
class TypedLine:
    text: str
    prose: tuple[str, ...] = ()
    """The lines below it, as far as the next command."""


def lines_of(message: str) -> list[TypedLine]:
    """The first line, and each later one that starts with a mark or has a roll in double brackets."""
    lines: list[TypedLine] = []
    for typed in filter(None, map(on_one_line, _checked(message).splitlines())):
        line = without_opening(typed)
        if lines and not lines[-1].prose and _goes_on(lines[-1].text, typed):
            lines[-1] = TypedLine(f"{lines[-1].text} {typed}")
        elif not lines or _STARTS_A_COMMAND.match(line) or inline_rolls(line):
            lines += map(TypedLine, _commands_in(line))
        else:
            lines[-1] = replace(lines[-1], prose=(*lines[-1].prose, typed))
    if len(lines) > MOST_COMMANDS:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"Un mensaje tiene hasta {MOST_COMMANDS} órdenes. No se ha hecho ninguna.",
            f"A message has up to {MOST_COMMANDS} commands. None was run.",
        )
    return lines or [TypedLine("")]


def on_one_line(typed: str) -> str:
    return " ".join(normalized("NFC", typed).translate(_AS_MEANT).split())


def without_opening(line: str) -> str:
    """Without the mentions and the emoji before it, or the quotes around it."""
    line = _OPENING.sub("", line, count=1)
    return (found["inside"] or found["cry"]).strip() if (found := _WRAPPED.fullmatch(line)) else line


def _checked(message: str) -> str:
    if len(message) > LONGEST_MESSAGE:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"El mensaje tiene {len(message)} caracteres, y el límite es {LONGEST_MESSAGE}.",
            f"The message has {len(message)} characters, and the limit is {LONGEST_MESSAGE}.",
        )
    return require_text(message)


def _goes_on(line: str, below: str) -> bool:
    """Whether a line break has cut one command in two."""
    if _NEEDS_MORE.fullmatch(line):
        return True
    if _STARTS_A_COMMAND.match(without_opening(below)) or _SECRET.match(below):
        return False
    is_unfinished = line.endswith((",", ";", ":", "=", "+")) or (" " not in line and NOTATION.match(below))
    return bool(is_unfinished or _GOES_ON.match(below)) and not inline_rolls(below)


def _commands_in(line: str) -> list[str]:
    if not (_STARTS_A_COMMAND.match(line) or re.search(r"d[0-9]", line, re.I)) or _DEFINES.match(line):
        return [line]
    return [each.strip() for each in _NEXT_COMMAND.split(line)]
