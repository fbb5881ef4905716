"""From a typed line to a command: who acts, its verb, its words and its reason, with any macro written out."""

import re
from dataclasses import replace

from tirada_rules.names import fold
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_service.features.chat.messages import MARKS
from tirada_service.features.chat.names import PartlyPrivate
from tirada_service.features.chat.notation import LABEL, NOTATION, inline_rolls
from tirada_service.features.chat.prose import FILLER, trimmed
from tirada_service.features.chat.verbs import Command, verb_of
from tirada_service.features.chat.vocabulary import MACRO, Unrecognized, Vocabulary

MANNERS = ("secret", "odds")
"""The verbs that only change the command after them."""

_ACTOR = re.compile(r"(?P<mark>[/!]?)(?P<name>[^:#;\[]{1,200}): ?(?P<rest>.+)")
_REASON = re.compile(rf"{LABEL}|#(?P<reason>.*)")
_FIRST_WORD = re.compile(r"(?P<word>[^ @#:]*)(?:@(?P<bot>\w+bot)\b)?:? ?(?P<rest>.*)", re.IGNORECASE)
_IN_SECRET = re.compile(
    r"(?:[ei]n )?secret[oa]?(?: (?=[0-9]*#?[0-9]*d[0-9%])|$)"
    rf"|(?P<before>(?:[0-9]+ ?#)?[^#]*?)(?:,? [ei]n |(?<=[0-9]),? )secret[oa]?{FILLER}*+(?=#|$)",
    re.IGNORECASE,
)
"""Of "/tira secreto 1d20" and "/prueba agudeza en secreto", but not of "/tira 1d20 pasadizo secreto"."""
_LETTERS = re.compile(r"[^\W\d_]+")


def read(line: str, vocabulary: Vocabulary) -> Command:
    actor, line = actor_apart(line, vocabulary)
    marked = line.startswith(MARKS)
    manners: set[str] = set()
    key, rest = first_word(line, vocabulary, marked=marked)
    try:
        while key in MANNERS and key not in manners and rest:
            manners.add(key)
            key, rest = first_word(rest, vocabulary, marked=marked)
    except Refusal as refusal:
        fault = refusal.faults[0]  # After a manner, the line is for Tirada whatever follows.
        if "secret" in manners:
            raise PartlyPrivate(fault, None) from None
        raise Refusal(fault) if isinstance(refusal, Unrecognized) else refusal from None
    if (key.startswith(MACRO) or verb_of(key, vocabulary.system).has_odds) and (
        found := _IN_SECRET.match(rest)
    ):
        manners.add("secret")
        rest = f"{found['before'] or ''} {rest[found.end() :]}".strip()
    if key.startswith(MACRO):
        saved = read_macro(vocabulary.macros[key.removeprefix(MACRO)], vocabulary)
        if verb_of(saved.verb, vocabulary.system).raw:
            command = replace(saved, added=rest)
        else:
            words, reason = _reason_apart(rest)
            command = replace(saved, words=f"{saved.words} {words}".strip(), reason=reason or saved.reason)
    else:
        verb = verb_of(key, vocabulary.system)
        words, reason = (rest, None) if verb.raw else _reason_apart(rest)
        command = Command(key, words if verb.example or trimmed(words) else "", reason)
    return replace(
        command,
        secret=command.secret or "secret" in manners,
        odds=command.odds or "odds" in manners,
        marked=marked,
        actor=actor or command.actor,
    )


def read_macro(line: str, vocabulary: Vocabulary) -> Command:
    try:
        command = read(line if line.startswith(MARKS) else f"/{line}", Vocabulary({}, vocabulary.system))
    except Refusal:
        if not {fold(word).lstrip("/!") for word in line.split()[:3]} & set(map(fold, vocabulary.macros)):
            raise
        command = Command("macro")
    if command.verb == "macro":
        raise refused(
            ErrorCode.INVALID_INPUT,
            "Una macro no llama a otra, ni la define. Escribe la orden entera.",
            "A macro does not call a macro, or define one. Write the command out.",
        )
    return replace(command, from_macro=True)


def actor_apart(line: str, vocabulary: Vocabulary) -> tuple[str | None, str]:
    """Of "Trasgo 2: pega Roi". A mark before the name counts for the command."""
    if not (found := _ACTOR.fullmatch(line)) or NOTATION.match(found["name"]):
        return None, line
    name, rest = found["name"].strip(), found["rest"]
    if not name or _word_of(name) in (vocabulary if found["mark"] else vocabulary.basic):
        return None, line
    if rest.startswith(MARKS):
        return name, rest
    if (NOTATION.match(rest) or _word_of(rest) in vocabulary) and not inline_rolls(rest):
        return name, found["mark"] + rest
    return None, line


def first_word(line: str, vocabulary: Vocabulary, *, marked: bool) -> tuple[str, str]:
    """The key of the verb or the macro, and what follows. Notation needs no verb, and no space after one."""
    has_mark, inline = line.startswith(MARKS), inline_rolls(line)
    line = line[1:].lstrip() if has_mark else line
    if not line:
        return "help", ""
    if NOTATION.match(line):
        return "roll", inline or line
    found = _FIRST_WORD.fullmatch(line)
    assert found, "every part of it is optional"
    word, rest = found["word"], found["rest"]
    if found["bot"]:
        vocabulary.require_addressed_here(found["bot"])
    basic = vocabulary.basic
    if not basic.fitting(word) and (letters := _LETTERS.match(line)) and letters[0] in basic:
        word, rest = letters[0], line[letters.end() :]
    if inline and not has_mark and not (word in basic and basic.find(word) in MANNERS):
        return "roll", inline
    try:
        key = vocabulary.find(word, marked=marked)
    except Unrecognized:
        if not inline:
            raise
        key = "roll"
    return key, inline if inline and key == "roll" else rest


def _word_of(line: str) -> str:
    return re.split("[ @#]", line, maxsplit=1)[0]


def _reason_apart(rest: str) -> tuple[str, str | None]:
    for found in _REASON.finditer(rest):
        if found["reason"] is not None:
            return rest[: found.start()].strip(), found["reason"].strip() or None
    return rest, None
