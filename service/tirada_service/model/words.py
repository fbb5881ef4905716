"""Finding and taking out the words of a stored value, by what each of its fields says that it holds."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, partial
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

from tirada_rules.text import Text, Words, verbatim
from tirada_service.model.events import Difference
from tirada_service.model.field_values import replaced
from tirada_service.model.records import record_type
from tirada_service.shapes import is_id

T = TypeVar("T")

GONE = "[…]"
"""What stands for words that a field cannot be without."""
ALL_WORDS = frozenset(Words) - {Words.CODED}
NAMES = frozenset({Words.NAMED, Words.SUFFIXED})

_GONE_TEXT = verbatim(GONE)
_INSIDE = {Words.LABELLED: re.compile(r" ?\[[^]]*\]| ?#.*"), Words.SUFFIXED: re.compile(":.*")}


class StoredField(NamedTuple):
    declared: Words | None
    has_text: bool
    """Whether it holds text itself, in its keys or its values, and not only in other dataclasses."""
    classes: tuple[type, ...]
    """Those dataclasses."""
    optional: bool
    keyed: bool

    @property
    def words(self) -> Words:
        """Text that says nothing is erased as a name is."""
        return self.declared or (Words.NAMED if self.has_text else Words.CODED)


@cache
def stored_fields(cls: type) -> dict[str, StoredField]:
    hints, found = get_type_hints(cls, include_extras=True), {}
    for each in fields(cls):
        parts = list(_parts_of(hints[each.name]))
        found[each.name] = StoredField(
            next(
                (part for part in parts if isinstance(part, Words)), Words.CODED if is_id(each.name) else None
            ),
            has_text=any(part in (str, Text, Any) for part in parts),
            classes=tuple(
                part for part in parts if part is not Text and isinstance(part, type) and is_dataclass(part)
            ),
            optional=type(None) in parts,
            keyed=Mapping in parts,
        )
    return found


def _parts_of(hint: Any) -> Iterator[Any]:
    yield get_origin(hint) or hint
    for each in get_args(hint):
        yield from [each] if get_origin(hint) is Annotated and isinstance(each, Words) else _parts_of(each)


def without(
    words: frozenset[Words], value: T, spared: Callable[[Any], bool] = lambda _: False, /, **instead: Any
) -> T:
    """A copy of a dataclass, or of a tuple of them, that lacks those words but in the parts that are `spared`.

    The fields in `instead` are set as `replace` would set them.
    """
    held: Any = value
    if isinstance(held, tuple):
        return tuple([without(words, each, spared) for each in held])  # type: ignore[return-value]
    if (holders := _holders(cast(type, type(held)), words)) and not spared(held):
        for name, blank in holders:
            if (old := getattr(held, name)) and name not in instead:
                instead[name] = blank(old) if blank else without(words, old, spared)
    return replaced(value, instead) if instead else value


@cache
def _holders(cls: type, words: frozenset[Words]) -> list[tuple[str, Callable[[Any], Any] | None]]:
    """The fields that may hold those words, each with what blanks it, or None if they lie deeper."""
    return [
        (name, _blanker(field) if field.words in words else None)
        for name, field in (stored_fields(cls).items() if is_dataclass(cls) else ())
        if field.words in words or any(_holders(each, words) for each in field.classes)
    ]


def _blanker(field: StoredField) -> Callable[[Any], Any]:
    if inside := _INSIDE.get(field.words):
        return partial(_cut, inside)
    return (lambda _: None) if field.optional else _blank


def _cut(inside: re.Pattern[str], old: Any) -> Any:
    if isinstance(old, str):
        return inside.sub("", old)
    return {key: _cut(inside, each) for key, each in old.items()} if isinstance(old, Mapping) else old


def _blank(old: Any) -> Any:
    return _GONE_TEXT if isinstance(old, Text) else GONE if isinstance(old, str) else type(old)()


def is_text(change: Difference, *, counts_too: bool = False) -> bool:
    """Whether its old or new value, or a key in its path, may hold words.

    A counter is found by its name, so the change to its number is text only with `counts_too`.
    """
    classes: tuple[type, ...] = (record_type(change.record),)
    steps = list(change.path)
    while steps:
        field = stored_fields(classes[0]).get(steps.pop(0)) if classes else None
        if field is None:
            return True
        if field.keyed and steps:
            steps.pop(0)
        if field.words is not Words.CODED and (counts_too or not steps or change.amount is None):
            return True
        classes = field.classes
    return any(_holders(each, ALL_WORDS) for each in classes)
