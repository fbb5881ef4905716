"""Wording in Spanish and English. Everything that a person reads is a `Text`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Annotated, TypeVar

T = TypeVar("T")


class Language(StrEnum):
    """A language for labels, summaries, messages and sheets."""

    ES = "ES"
    EN = "EN"


@dataclass(frozen=True, slots=True)
class Text:
    """The same words in both languages."""

    es: str
    en: str

    def __getitem__(self, language: Language) -> str:
        return self.es if language == Language.ES else self.en

    def __add__(self, other: "Text | str") -> "Text":
        if isinstance(other, str):
            return Text(self.es + other, self.en + other)
        return Text(self.es + other.es, self.en + other.en)


class Words(Enum):
    """Whose words a stored field holds, so that they can be erased. An id's name says that it holds none."""

    TYPED = auto()
    """Typed for one occasion, as a comment is."""
    NAMED = auto()
    """What someone has called or described a thing, such as a character or its skill."""
    LABELLED = auto()
    """Dice notation, whose labels were typed."""
    SUFFIXED = auto()
    """A key of ours. What follows a colon in it is a name."""
    CODED = auto()
    """Nobody's: a key, a digest, or ids."""


Typed = Annotated[T, Words.TYPED]
Named = Annotated[T, Words.NAMED]
Labelled = Annotated[T, Words.LABELLED]
Suffixed = Annotated[T, Words.SUFFIXED]
Coded = Annotated[T, Words.CODED]


def verbatim(words: str) -> Text:
    """Words that are not translated, such as a name that a user typed."""
    return Text(words, words)


def say(es: str, en: str, /, **values: object) -> Text:
    """Fill two templates. A value that is a `Text` goes into each in its own language."""
    return Text(
        es.format_map({name: v.es if type(v) is Text else v for name, v in values.items()}),
        en.format_map({name: v.en if type(v) is Text else v for name, v in values.items()}),
    )


def join(separator: str, parts: Iterable[Text]) -> Text:
    texts = list(parts)
    return Text(separator.join([t.es for t in texts]), separator.join([t.en for t in texts]))


AND = Text(" y ", " and ")
OR = Text(" o ", " or ")

# Spanish changes a conjunction before its own sound: "Brunilda e Íñigo", but "cuerda y hierbas".
_BEFORE_ITS_OWN_SOUND = {
    AND: (re.compile("h?(í|i(?![aeouáéóú]))", re.IGNORECASE), Text(" e ", AND.en)),
    OR: (re.compile("h?[oó]", re.IGNORECASE), Text(" u ", OR.en)),
}


def series(parts: Iterable[Text], conjunction: Text = AND) -> Text:
    """A list as a sentence has it: "a, b and c"."""
    texts = list(parts)
    if len(texts) < 2:
        return join("", texts)
    if conjunction in _BEFORE_ITS_OWN_SOUND:
        sound, changed = _BEFORE_ITS_OWN_SOUND[conjunction]
        conjunction = changed if sound.match(texts[-1].es) else conjunction
    return join(", ", texts[:-1]) + conjunction + texts[-1]


def first_few(names: Sequence[str], most: int) -> Text:
    """Like "Ana, Roi, Uxía and 9 more"."""
    rest = [say("{n} más", "{n} more", n=len(names) - most)] if len(names) > most else []
    return series([*map(verbatim, names[:most]), *rest])


def sentences(parts: Iterable[Text | None]) -> Text:
    """Those that say something, on one line."""
    return join(" ", (part for part in parts if part and part.es))


def number(value: int) -> str:
    """An integer with a true minus sign."""
    return str(value) if value >= 0 else f"−{-value}"


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else number(value)


def decimal(value: float) -> Text:
    digits = f"{value:z.10g}"
    return Text(digits.replace(".", ","), digits)


def counted(count: int, one: Text, many: Text) -> Text:
    """A number with its noun: "1 herida", "3 heridas"."""
    noun = one if count == 1 else many
    return Text(f"{count} {noun.es}", f"{count} {noun.en}")
