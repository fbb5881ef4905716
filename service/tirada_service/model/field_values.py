"""Reading and replacing the fields of a dataclass, for the walks that every answer and every erased event makes."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def values_in(value: Any) -> tuple[Any, ...]:
    return _layout(value.__class__)[0](value)


def replaced(value: T, changes: Mapping[str, Any]) -> T:
    """As `dataclasses.replace`, in under half the time."""
    cls: Any = value.__class__
    read, places = _layout(cls)
    values = list(read(value))
    for name, new in changes.items():
        values[places[name]] = new
    copy: T = cls(*values)
    return copy


@cache
def _layout(cls: type) -> tuple[Callable[[Any], tuple[Any, ...]], dict[str, int]]:
    names = [each.name for each in fields(cls)]
    read = attrgetter(*names) if names[1:] else lambda value: tuple(getattr(value, name) for name in names)
    return read, {name: place for place, name in enumerate(names)}
