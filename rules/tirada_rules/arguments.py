"""Turning a call with a wrong argument into a refusal that names it.

Arguments are looked at only once a call has failed. So a right call pays nothing, and whatever can stand in for
a type, such as "HUNTER" for a class, goes on working.
"""

import reprlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import wraps
from inspect import isfunction, signature
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import OR, say, series, verbatim

_WIDER: dict[type, Any] = {float: float | int, tuple: tuple | list}


def refuse_wrong_arguments(package: dict[str, Any]) -> None:
    """For every function that a package, given by its `globals()`, lists in `__all__`."""
    for name in package["__all__"]:
        if isfunction(function := package.get(name)):
            package[name] = _explaining(function)
            # Where pickle looks for it.
            package[name].__module__, package[name].__qualname__ = package["__name__"], name


def wrong_argument(value: object, expected: Any, *path: str) -> Fault:
    message = say(
        "{name} debe ser {expected}, y es {value} ({kind}).",
        "{name} must be {expected}, and is {value} ({kind}).",
        name=".".join(path),
        expected=series(map(verbatim, _spelled(expected)), OR),
        value=reprlib.repr(value),
        kind=_name(type(value)),
    )
    return Fault(ErrorCode.INVALID_INPUT, message, path)


def _explaining(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def explaining(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except (AttributeError, LookupError, TypeError, ValueError):
            given, hints = signature(function).bind(*args, **kwargs).arguments, get_type_hints(function)
            if found := [
                fault for name, value in given.items() for fault in _faults(value, hints[name], name)
            ]:
                raise Refusal(*found) from None
            raise

    return explaining


def _faults(value: Any, hint: Any, *path: str) -> Iterator[Fault]:
    fitting = [option for option in _options(hint) if _fits(value, get_origin(option) or option)]
    if not fitting:
        yield wrong_argument(value, hint, *path)
        return
    inner = get_args(fitting[0])
    if isinstance(value, Mapping) and len(inner) == 2:
        for key, each in value.items():
            yield from _faults(key, inner[0], *path, str(key))
            yield from _faults(each, inner[1], *path, str(key))
    elif isinstance(value, list | tuple) and (len(inner) == 1 or ... in inner):
        for index, each in enumerate(value):
            yield from _faults(each, inner[0], *path, str(index))
    elif is_dataclass(value):
        hints = get_type_hints(type(value))
        for field in fields(value):
            yield from _faults(getattr(value, field.name), hints[field.name], *path, field.name)


def _fits(value: object, kind: Any) -> bool:
    """What cannot be checked, such as a protocol or a type variable, fits."""
    if not isinstance(kind, type) or kind is Any or getattr(kind, "_is_protocol", False):
        return True
    if issubclass(kind, Enum):
        return value in list(kind)
    return isinstance(value, _WIDER.get(kind, kind))


def _options(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _spelled(hint: Any) -> Iterator[str]:
    for option in _options(hint):
        kind = get_origin(option) or option
        if issubclass(kind, Enum):
            yield from (f"{kind.__name__}.{member.name}" for member in kind)
        else:
            yield _name(kind)


def _name(kind: type) -> str:
    """With its game, since both have a `Character`."""
    games = {"two_d6", "d12"}.intersection(kind.__module__.split("."))
    return "None" if kind is NoneType else ".".join([*games, kind.__name__])
