"""What changed between two versions of a record, and how to take that back later."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from tirada_rules.conditions import Condition
from tirada_service.model.adapters import adapter
from tirada_service.model.events import Difference
from tirada_service.model.records import Record

R = TypeVar("R", bound=Record)

Path = tuple[str, ...]

VERSION_FIELDS = frozenset({"version", "book_versions", "secret_changes"})


class Overwritten(Exception):
    """A field no longer holds what the event wrote."""

    def __init__(self, difference: Difference) -> None:
        self.difference = difference


def differences(before: Record, after: Record) -> list[Difference]:
    return list(_walk(after, (), before, after))


def _walk(record: Record, path: Path, before: Any, after: Any) -> Iterator[Difference]:
    if before is None and hasattr(after, "retired"):
        # Characters may come to refer to a new item or spell, so taking it back only retires it.
        before = replace(after, retired=True)
    # A condition is replaced whole, so it goes back whole.
    if is_dataclass(before) and is_dataclass(after) and not isinstance(after, Condition):
        # Versions only rise, so an undo has nothing to put back in them.
        names = (name for name in after.__dataclass_fields__ if name not in VERSION_FIELDS)
        pairs = [(name, getattr(before, name), getattr(after, name)) for name in names]
    elif isinstance(before, Mapping) and isinstance(after, Mapping):
        pairs = [(str(key), before.get(key), after.get(key)) for key in {**before, **after}]
    else:
        if before != after and record.is_count(path):
            yield Difference(record.record_name, path, amount=(after or 0) - (before or 0))
        elif before != after:
            yield Difference(
                record.record_name, path, before=to_jsonable_python(before), after=to_jsonable_python(after)
            )
        return
    for name, old, new in pairs:
        if old is not new:
            yield from _walk(record, (*path, name), old, new)


def reverse(record: R, changes: Iterable[Difference]) -> R:
    """Counts go back by their amount. Any other field goes back only while it holds what was written.

    The result may break the game's bounds, which are for the caller to settle.
    """
    form = adapter(type(record)).dump_python(record, mode="json")
    for change in changes:
        holder, last = _holder(form, change), change.path[-1]
        if change.amount is not None:
            holder[last] = holder.get(last, 0) - change.amount
        elif holder.get(last) != change.after and not _holds_as_once_written(record, change):
            raise Overwritten(change)
        elif change.before is None:
            del holder[last]
        else:
            holder[last] = change.before
    return adapter(type(record)).validate_python(form, extra="forbid")


def _holder(form: dict[str, Any], change: Difference) -> Any:
    holder: Any = form
    for step in change.path[:-1]:
        if (holder := holder.get(step)) is None:
            raise Overwritten(change)
    return holder


def _holds_as_once_written(record: Record, change: Difference) -> bool:
    """An earlier release wrote the same value without the fields that have been added since."""
    if not isinstance(change.after, dict | list):
        return False
    form = adapter(type(record)).dump_python(record, mode="json")
    _holder(form, change)[change.path[-1]] = change.after
    with suppress(ValidationError):
        return adapter(type(record)).validate_python(form) == record
    return False
