"""Rolls as people type them in a chat: several at once, with a difficulty, a reason, quotes and emoji."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from tirada_rules.dice import Expression, parse
from tirada_rules.limits import Limits
from tirada_rules.refusals import Refusal
from tirada_rules.text import say
from tirada_service.features.chat.prose import QUOTED, trimmed, unquoted, without_emoji
from tirada_service.features.chat.words import AGAINST, Misworded

DICE = r"(?>[^\w#;]|\d|@\w++|(?:max|min|floor|ceil|round|abs)\b)*+d(?:[\d%]|f(?![^\W\d_]))"
"""The beginning of notation, as far as its first die."""
REPEAT = rf"(?P<times>[0-9]{{1,9}}) ?#(?={DICE})"
LABEL = r"\[[^\]]*\]"
NOTATION = re.compile(rf"{REPEAT}|{DICE}", re.IGNORECASE)

_INLINE = re.compile(r"\[\[((?>[^\[\]]|\[[^\[\]]*+\])++)\]\]")
_TIMES = re.compile(rf" ?{REPEAT}", re.IGNORECASE)
_PIECE = re.compile(rf"{LABEL}|(?P<quoted>{QUOTED})|[^#;]")
_REASON = re.compile(rf"#(?P<reason>.*?)(?=; ?(?:[0-9]+ ?#)?{DICE}|;? ?$)", re.IGNORECASE)
_DIFFICULTY = re.compile(
    rf"{LABEL}|(?P<against>{AGAINST}):? ?(?:(?:un|an?|de|of) |{AGAINST} ?)?"
    r"\(?(?P<number>-?[0-9]{1,9})(?![\w%])\)?",
    re.IGNORECASE,
)
_PART_OF_A_ROLL = re.compile(rf"(?:{AGAINST} ?)?[0-9]+", re.IGNORECASE)
_COMMA_BEFORE_WORDS = re.compile(r"(?<=[0-9\])]), ?(?=[^\W\d]{2}|[>≥])")
_SOME_FOES = re.compile(r"(?:contra|against|vs\.?) (?:@\w|1 [^\W\d]|[234] [^\W\d]+s\b)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class TypedRoll:
    """What stands between two semicolons."""

    text: str
    times: int = 1
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class ReadRoll:
    notation: str
    expression: Expression
    difficulty: int | None = None

    @property
    def foes(self) -> str | None:
        """Words such as "contra 2 orcos", which were taken for a comment and not for a difficulty."""
        comment = self.expression.comment or ""
        found = _SOME_FOES.search(comment) if self.difficulty is None else None
        return comment[found.start() :] if found else None


def inline_rolls(line: str) -> str:
    """Those in double brackets, as the words of one `/roll`."""
    return "; ".join(each for each in _INLINE.findall(line) if NOTATION.match(each))


def typed_rolls(words: str) -> list[TypedRoll]:
    """A reason after "#" is also that of the rolls before it that have none."""
    rolls: list[TypedRoll] = []
    place = 0
    while place <= len(words):
        text, quotes, reason = "", [], None
        if times := _TIMES.match(words, place):
            place = times.end()
        while piece := _PIECE.match(words, place):
            place, inside = piece.end(), piece["quoted"] and unquoted(piece["quoted"])
            if inside is None:
                text += piece[0]
            elif _PART_OF_A_ROLL.fullmatch(inside) or not any(map(str.isalnum, text)):
                text += inside
            else:
                quotes.append(inside)
        if found := _REASON.match(words, place):
            place, reason = found.end(), found["reason"].strip() or None
            rolls = [replace(each, reason=each.reason or reason) for each in rolls]
        own = " ".join(filter(None, [*quotes, reason])) or None
        rolls.append(TypedRoll(" ".join(text.split()), int(times["times"]) if times else 1, own))
        place += 1
    return rolls


def read_roll(text: str, limits: Limits) -> ReadRoll:
    """A `>= N` is a difficulty only where the notation has no use for it, as `5d10cs>=8` has."""
    try:
        notation, whole = _parsed(text, limits)
    except Refusal:
        if not (found := _last_difficulty(text)):
            raise
        return _judged(text[: found.start()], found, limits)
    if found := _last_difficulty(whole.comment or ""):
        return _judged(f"{whole.formula} {found.string[: found.start()]}", found, limits)
    return ReadRoll(notation, whole)


def read_extended(saved: str, added: str, limits: Limits) -> ReadRoll:
    """A macro's roll with what was typed after its name. That goes with its dice, and not with its comment."""
    try:
        first = read_roll(saved, limits)
    except Refusal:  # Alone, the macro may be only the start of a roll.
        return read_roll(f"{saved} {added}".strip(), limits)
    if not trimmed(added):
        return first
    both = read_roll(f"{first.expression.formula} {added}", limits)
    if both.expression.comment is None:
        expression = replace(both.expression, comment=first.expression.comment)
        both = replace(both, notation=str(expression), expression=expression)
    return replace(both, difficulty=first.difficulty) if both.difficulty is None else both


def _parsed(text: str, limits: Limits) -> tuple[str, Expression]:
    """As it was typed if it can be, since "!" explodes a die and some emoji are operators."""
    plain = _COMMA_BEFORE_WORDS.sub(" ", without_emoji(text), count=1)
    for notation in dict.fromkeys([text, plain.rstrip(" .,?…"), trimmed(plain)]):
        with suppress(Refusal):
            return notation, parse(notation, limits)
    return text, parse(text, limits)


def _last_difficulty(text: str) -> re.Match[str] | None:
    found = [
        each
        for each in _DIFFICULTY.finditer(text)
        if each["against"] and not _SOME_FOES.match(text, each.start())
    ]
    return found[-1] if found else None


def _judged(before: str, found: re.Match[str], limits: Limits) -> ReadRoll:
    after = trimmed(found.string[found.end() :])
    if after and not re.match(r"\(?[^\W\d]", after):
        raise Misworded(
            say(
                "Tras la dificultad solo van palabras, y no «{it}». Lo que se suma va con los dados.",
                'Only words may follow the difficulty, and not "{it}". What is added goes with the dice.',
                it=after,
            )
        )
    _, dice = _parsed(before.strip(" ,("), limits)
    comment = " ".join(filter(None, [trimmed(dice.comment or "").strip("("), after]))
    if dice.warnings and dice.comment:  # They are about a comment with no "#", so it keeps that form.
        notation = f"{dice.formula} {comment}"
    else:
        notation = f"{dice.formula} # {comment}" if comment else dice.formula
    return ReadRoll(notation, parse(notation, limits), int(found["number"]))
