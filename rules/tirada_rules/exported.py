"""Reading the file of one exported character, with nothing but the standard library."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from tirada_rules.refusals import ErrorCode, Fault, Refusal, refused
from tirada_rules.text import Text

T = TypeVar("T")

_hints = cache(get_type_hints)


def character_file(content: str | bytes, game: str) -> dict[str, Any]:
    """The file's object, once it is known to hold a sheet under `character` and the game's key."""
    try:
        file = json.loads(content.removeprefix("\ufeff") if isinstance(content, str) else content)
    except (ValueError, RecursionError):
        file = None
    match file:
        case {"type": "character_file", "format": 1, "character": {**character}} if character.get(game):
            return dict(file)
        case {"type": "character_file", "format": 1, "character": {**character}} if character:
            raise refused(
                ErrorCode.WRONG_SYSTEM,
                "No es un personaje de este juego.",
                "It is not a character of this game.",
            )
    raise refused(
        ErrorCode.INVALID_INPUT,
        "No es el contenido del archivo de un personaje exportado, en el formato 1.",
        "It is not the content of an exported character's file, in format 1.",
    )


def rebuilt(kind: type[T], value: object, *path: str) -> T:
    """A value of that type from its JSON. Fields that only a later release knows are passed over."""
    result: T = _rebuilt(kind, value, path)
    return result


def damaged(*path: str) -> Refusal:
    place = ".".join(path)
    message = Text(f"{place}: falta o no es válido.", f"{place}: it is missing or not valid.")
    return Refusal(Fault(ErrorCode.INVALID_INPUT, message, path))


def _rebuilt(kind: Any, value: Any, path: tuple[str, ...]) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if value is None and NoneType in inner else _rebuilt(inner[0], value, path)
    if origin is tuple and isinstance(value, list):
        return tuple(_rebuilt(inner[0], each, (*path, str(place))) for place, each in enumerate(value))
    if origin is Mapping and isinstance(value, dict):
        return {
            _rebuilt(inner[0], key, (*path, key)): _rebuilt(inner[1], each, (*path, key))
            for key, each in value.items()
        }
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        names = (f.name for f in fields(kind) if f.name in value or f.default is f.default_factory is MISSING)
        return kind(**{name: _rebuilt(_hints(kind)[name], value.get(name), (*path, name)) for name in names})
    if isinstance(kind, type) and issubclass(kind, Enum) and value in list(kind):
        return kind(value)
    if type(value) is kind:
        return value
    raise damaged(*path)
