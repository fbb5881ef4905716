"""Matching a name as people type it: any case, accents, normal form or stray spaces."""

import heapq
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Generic, Literal, TypeVar

from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import OR, Text, say, series, verbatim

T = TypeVar("T")

# Accents, and the invisible marks that come along with pasted text. The combining marks of other
# scripts tell letters apart, so they stay.
_IGNORED = dict.fromkeys([*range(0x300, 0x370), 0xAD, *range(0x200B, 0x2010), 0x2060, 0xFE0F, 0xFEFF])
# Phones and word processors curl quotes and lengthen hyphens unasked.
_PLAIN = {**_IGNORED, **str.maketrans("‘’ʼ“”‐–—−", "'''\"\"----")}
_TILDE = "\u0303"
_WITH_TILDE = {code: plain for code, plain in _PLAIN.items() if code != ord(_TILDE)}

_MAY_BE_A_LONG_RUN = re.compile(r"[^\x00-\u02ff]{128}")

_COMPARED_LETTERS, _SHORTLIST = 32, 5
_PAIR_BITS = 509
_NEAR_ENOUGH, _SHORTEST_PART = 2 / 3, 3
_MOST_CHOICES = 12
_LONGEST_CACHED = 200
_MOST_COMPOSED = 4
"""Characters that NFC can make into one."""


def normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """What `unicodedata.normalize` gives. That takes quadratic time to order a long run of accents."""
    if _MAY_BE_A_LONG_RUN.search(text):
        apart: Literal["NFD", "NFKD"] = "NFD" if form == "NFC" else form
        letters = "".join([unicodedata.normalize(apart, letter) for letter in text])
        runs = groupby(letters, key=lambda letter: unicodedata.combining(letter) > 0)
        text = "".join([letter for _, run in runs for letter in sorted(run, key=unicodedata.combining)])
    return unicodedata.normalize(form, text)


def cannot_fit(text: str, limit: int) -> bool:
    """Whether it is sure to be longer than that in NFC. Finding out costs little, however long it is."""
    if len(text) <= limit or len(text) > _MOST_COMPOSED * limit:
        return len(text) > limit
    letters = list(map(unicodedata.combining, text)).count(0)
    return len(text) - (_MOST_COMPOSED - 1) * letters > limit


def is_blank(text: str) -> bool:
    """Whether nothing is left of it once folded."""
    return not any(map(fold, dict.fromkeys(text)))


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal. It is stored in keys, and must not change."""
    return _fold(name) if len(name) <= _LONGEST_CACHED else _fold.__wrapped__(name)


@lru_cache(maxsize=4096)
def _fold(name: str) -> str:
    return _plain(name, _PLAIN)


def spelling(name: str) -> str:
    """As `fold`, but ñ stays a letter of its own, which tells Caña from Cana."""
    return fold(name) if name.isascii() else _plain(name, _WITH_TILDE)


def _plain(name: str, changes: Mapping[int, int | None]) -> str:
    plain = normalized("NFKD", normalized("NFKD", name).casefold())
    return " ".join(plain.translate(changes).split())


def namesake(typed: str, names: Iterable[str]) -> str | None:
    """The name that an edit means: the one spelled so, or else one with ñ for n.

    Some keyboards have no ñ, but nobody types one by mistake: Caña never means Cana.
    """
    folded, spelled = fold(typed), spelling(typed)
    alike = [name for name in names if fold(name) == folded]
    alike.sort(key=lambda name: spelling(name) != spelled)
    return next((name for name in alike if spelling(name).count(_TILDE) >= spelled.count(_TILDE)), None)


def namesakes(typed: Sequence[str], names: Iterable[str]) -> list[str]:
    """The `namesake` of each, or itself where it has none. No two share one, and exact matches choose first."""
    free = {spelling(name): name for name in names}
    exact = [free.pop(spelling(each), None) for each in typed]
    meant = []
    for each, name in zip(typed, exact, strict=True):
        if name is None:
            name = namesake(each, free.values()) or each
            free.pop(spelling(name), None)
        meant.append(name)
    return meant


class Glossary(Generic[T]):
    """Things that can be looked up by any of their names.

    One with the same `spelling` wins. Otherwise the first to claim a name keeps it.
    """

    def __init__(
        self,
        what: Text,
        things: Iterable[T],
        names: Callable[[T], Iterable[Text | str]],
        code: ErrorCode = ErrorCode.NOT_FOUND,
        secret: Callable[[T], bool] = lambda _: False,
        *,
        lists_choices: bool = False,
    ) -> None:
        """`what` starts the refusal ("There is no item"), and a thing's first name is the one suggested.

        A `secret` thing is found by its name, and never suggested: a refusal may be read out to the table.
        With `lists_choices`, a name that is near to none is answered with them all, if they are few.
        """
        self._what, self._lists_choices = what, lists_choices
        self._code, self._secret = code, secret
        self._entries: dict[str, tuple[T, Text]] = {}
        self._exact: dict[str, T] = {}
        for thing in things:
            texts = [verbatim(name) if isinstance(name, str) else name for name in names(thing)]
            for name in dict.fromkeys(name for text in texts for name in (text.es, text.en)):
                self._entries.setdefault(fold(name), (thing, texts[0]))
                self._exact.setdefault(spelling(name), thing)

    def get(self, typed: str) -> T | None:
        entry = self._entries.get(fold(typed))
        return self._exact.get(spelling(typed), entry[0]) if entry else None

    def spelled(self, name: str) -> T | None:
        """As `get`, for a name that nobody has just typed: here Cana is not Caña."""
        return self._exact.get(spelling(name))

    def find(self, typed: str) -> T:
        """The thing so named, or a refusal that offers the nearest match, if any is near."""
        if (thing := self.get(typed)) is not None:
            return thing
        message = say("{what} «{typed}».", '{what} "{typed}".', what=self._what, typed=typed.strip())
        if nearest := self.nearest(typed):
            name = self._entries[nearest][1]
            message += say(" Lo más parecido es «{name}».", ' The nearest is "{name}".', name=name)
        elif self._lists_choices:
            choices = dict.fromkeys(self._entries[name][1] for name in self._pairs)
            if 0 < len(choices) <= _MOST_CHOICES:
                message += say(" Elige {one}.", " Choose {one}.", one=series(choices, OR))
        raise Refusal(Fault(self._code, message))

    @cached_property
    def _pairs(self) -> dict[str, int]:
        """Of the names that may be suggested."""
        names = (name for name, (thing, _) in self._entries.items() if not self._secret(thing))
        return {name: _letter_pairs(name[:_COMPARED_LETTERS]) for name in names}

    def nearest(self, typed: str) -> str | None:
        """The folded name that was most likely meant, or None if none `is_near`.

        Comparing all of every name would take seconds, so only the likeliest are compared.
        """
        typed = fold(typed)[:_COMPARED_LETTERS]
        wanted, names = _letter_pairs(typed), list(self._pairs)
        size = wanted.bit_count()
        overlaps = [
            (wanted & pairs).bit_count() / (size + pairs.bit_count()) for pairs in self._pairs.values()
        ]
        likeliest = [names[n] for n in heapq.nlargest(_SHORTLIST, range(len(names)), overlaps.__getitem__)]
        near = [name for name in likeliest if is_near(name, typed)]
        return max(near, key=lambda name: _likeness(name[:_COMPARED_LETTERS], typed), default=None)


def is_near(name: str, typed: str) -> bool:
    """Whether someone who typed the one may have meant the other. Both are folded.

    They share two thirds of their letters, in order, or a word of the longer starts with all of the shorter.
    """
    shorter, longer = sorted((name[:_COMPARED_LETTERS], typed[:_COMPARED_LETTERS]), key=len)
    if len(shorter) >= _SHORTEST_PART and f" {shorter}" in f" {longer}":
        return True
    return _likeness(shorter, longer) >= _NEAR_ENOUGH


@lru_cache(maxsize=4096)
def _letter_pairs(name: str) -> int:
    """A bit for each pair of neighbouring letters."""
    return sum({1 << (131 * ord(a) + ord(b)) % _PAIR_BITS for a, b in pairwise(f" {name} ")})


def _likeness(name: str, typed: str) -> float:
    """How much of both is their longest common subsequence, found with a bit for each letter of the name."""
    places: dict[str, int] = {}
    for place, letter in enumerate(name):
        places[letter] = places.get(letter, 0) | 1 << place
    unmatched = every = (1 << len(name)) - 1
    for letter in typed:
        matched = unmatched & places.get(letter, 0)
        unmatched = ((unmatched + matched) | (unmatched - matched)) & every
    return 2 * (len(name) - unmatched.bit_count()) / (len(name) + len(typed) or 1)
