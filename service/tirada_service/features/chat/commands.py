"""From a typed line to a command: its verb, its words and its reason, with any macro written out."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from tirada_rules.names import fold, normalized
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text
from tirada_service.engine.fields import require_text
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.verbs import Command, all_verbs

LONGEST_LINE = 2_000

_NO_COMMAND = Text("No hay ninguna orden", "There is no command")
_MACRO = "/"
"""Starts the key of a macro among the verbs."""

_AS_MEANT = str.maketrans("／！＃；＠＋＝＞−", "/!#;@+=>-") | dict.fromkeys(
    [0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
)
DICE = r"(?:[^\w#;]|\d|@\w++|(?:max|min|floor|ceil|round|abs)\b)*+d(?:[\d%]|f(?![^\W\d_]))"
"""The beginning of notation, as far as its first die."""
REPEAT = rf"(?P<times>[0-9]+) ?#(?={DICE})"
LABEL = r"\[[^\]]*\]"
_NOTATION = re.compile(rf"{REPEAT}|{DICE}", re.IGNORECASE)
_REASON = re.compile(rf"(?:^|;) ?{REPEAT}|{LABEL}|#(?P<reason>.*)", re.IGNORECASE)
# In a group, Telegram puts the bot's name after the command.
_FIRST_WORD = re.compile(r"(?P<word>[^ @#:]*)(?:@\w+bot\b)?:? ?(?P<rest>.*)", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]+")


def cleaned(typed: str) -> str:
    if len(typed) > LONGEST_LINE:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"La orden tiene {len(typed)} caracteres, y el límite es {LONGEST_LINE}.",
            f"The command has {len(typed)} characters, and the limit is {LONGEST_LINE}.",
        )
    return " ".join(normalized("NFC", require_text(typed)).translate(_AS_MEANT).split())


def is_taken(name: str) -> bool:
    """Whether a macro of that name could never be called."""
    return name in _built_in() or bool(_NOTATION.match(name))


def read(line: str, macros: Mapping[str, str]) -> Command:
    """`line` has been cleaned."""
    names = _with_macros(macros)
    wrappers: set[str] = set()
    key, rest = _first_word(line, names)
    while key in ("secret", "odds") and key not in wrappers and rest:
        wrappers.add(key)
        key, rest = _first_word(rest, names)
    words, reason = (rest, None) if key == "macro" else _apart(rest)
    if key.startswith(_MACRO):
        saved = read_macro(macros[key.removeprefix(_MACRO)], macros)
        command = replace(saved, words=f"{saved.words} {words}".strip(), reason=reason or saved.reason)
    else:
        command = Command(key, words, reason)
    return replace(
        command, secret=command.secret or "secret" in wrappers, odds=command.odds or "odds" in wrappers
    )


def read_macro(line: str, macros: Mapping[str, str]) -> Command:
    try:
        command = read(line, {})
    except Refusal:
        if not {fold(word).lstrip("/!") for word in line.split()[:3]} & set(map(fold, macros)):
            raise
        command = Command("macro")
    if command.verb == "macro":
        raise refused(
            ErrorCode.INVALID_INPUT,
            "Una macro no llama a otra, ni la define. Escribe la orden entera.",
            "A macro does not call a macro, or define one. Write the command out.",
        )
    return replace(command, from_macro=True)


@cache
def _built_in() -> Names:
    return Names.of(_verb_labels(), _NO_COMMAND)


def _verb_labels() -> dict[str, list[Text | str]]:
    return {verb.word.en: [verb.word, *verb.other_words] for verb in all_verbs()}


def _with_macros(macros: Mapping[str, str]) -> Names:
    if not macros:
        return _built_in()
    labels = _verb_labels() | {_MACRO + name: [name] for name in macros if not is_taken(name)}
    return replace(Names.of(labels, _NO_COMMAND), is_public=lambda key: not key.startswith(_MACRO))


def _first_word(line: str, names: Names) -> tuple[str, str]:
    """The key of the verb or the macro, and what follows. Notation needs no verb, and no space after one."""
    line = line[1:].lstrip() if line.startswith(("/", "!")) else line
    if not line:
        return "help", ""
    if _NOTATION.match(line):
        return "roll", line
    found = _FIRST_WORD.fullmatch(line)
    assert found, "every part of it is optional"
    if not names.fitting(found["word"]) and (letters := _LETTERS.match(line)) and letters[0] in names:
        return names.find(letters[0]), line[letters.end() :]
    return names.find(found["word"]), found["rest"]


def _apart(rest: str) -> tuple[str, str | None]:
    for found in _REASON.finditer(rest):
        if found["reason"] is not None:
            return rest[: found.start()].strip(), found["reason"].strip() or None
    return rest, None
