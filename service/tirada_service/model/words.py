"""Finding and taking out the words of a stored value, by what each of its fields says that it holds."""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

from tirada_rules.text import Text, Words, verbatim
from tirada_service.model.events import Difference
from tirada_service.model.records import record_type
from tirada_service.shapes import is_id

T = TypeVar("T")

GONE = "[…]"
"""What stands for words that a field cannot be without."""
ALL_WORDS = frozenset(Words) - {Words.CODED}
NAMES = frozenset({Words.NAMED, Words.SUFFIXED})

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


def without(words: Set[Words], value: T, spared: Callable[[Any], bool] = lambda _: False) -> T:
    """A copy of a dataclass, or of a tuple of them, that lacks those words but in the parts that are `spared`."""
    held: Any = value
    if isinstance(held, tuple):
        return tuple([without(words, each, spared) for each in held])  # type: ignore[return-value]
    if not is_dataclass(held) or spared(held):
        return value
    changes = {}
    for name, field in stored_fields(cast(type, type(held))).items():
        if old := getattr(held, name):
            if field.words in words:
                changes[name] = _blank(old, field)
            elif field.classes:
                changes[name] = without(words, old, spared)
    return replace(held, **changes) if changes else value  # type: ignore[return-value, type-var]


def _blank(old: Any, field: StoredField) -> Any:
    if inside := _INSIDE.get(field.words):
        if isinstance(old, Mapping):
            return {key: _blank(each, field) for key, each in old.items()}
        return inside.sub("", old) if isinstance(old, str) else old
    if field.optional:
        return None
    return verbatim(GONE) if isinstance(old, Text) else GONE if isinstance(old, str) else type(old)()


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
    return any(map(_has_words, classes))


@cache
def _has_words(cls: type) -> bool:
    return any(
        each.words is not Words.CODED or any(map(_has_words, each.classes))
        for each in stored_fields(cls).values()
    )
