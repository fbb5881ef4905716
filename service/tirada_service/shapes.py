"""The public shape of a result, read from its class. GraphQL types, JSON and OpenAPI all derive from it.

A class shows its public annotated fields and properties, under their docstrings. Those that it lists in
`ON_REQUEST` are left out of JSON, where nobody can ask for them by name. So is an `async` property, which
reads storage.

An interface is a `Protocol` of properties, and each class that has them says so with `@implements`.
"""

import ast
import inspect
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

import orjson
from pydantic.alias_generators import to_camel

from tirada_rules.refusals import Fault, Notice
from tirada_rules.text import Language, Text

_PUBLIC_NAMES: dict[type, str] = {Notice: "Warning", Fault: "UserError"}
_IMPLEMENTATIONS: dict[type, list[type]] = {}

C = TypeVar("C", bound=type)


@dataclass(frozen=True, slots=True)
class FieldType:
    """A type as the API sees it: a scalar, an enum or a class, or a list of one, and perhaps null."""

    base: Any
    many: bool = False
    nullable: bool = False


@dataclass(frozen=True, slots=True)
class ResultField:
    attribute: str
    name: str
    type: FieldType
    description: str
    waits: bool = False
    """Whether its value must be awaited."""


def implements(interface: type) -> Callable[[C], C]:
    """Let a result class stand where an action or a field returns `interface`. It goes above `@dataclass`."""

    def register(cls: C) -> C:
        _IMPLEMENTATIONS.setdefault(interface, []).append(cls)
        return cls

    return register


def published_as(name: str) -> Callable[[C], C]:
    """For a class whose name in the API would be ambiguous in the code."""

    def register(cls: C) -> C:
        _PUBLIC_NAMES[cls] = name
        return cls

    return register


def field_of(cls: type, name: str | None = None) -> Callable[[Callable[[Any], Any]], None]:
    """Add a property to a result class of a lower layer, as each game adds its characters to an event."""
    return lambda getter: setattr(cls, name or getter.__name__, property(getter))


def implementations_of(cls: type) -> Sequence[type]:
    """Empty, unless it is an interface. By name, so that no contract depends on the order of imports."""
    return sorted(_IMPLEMENTATIONS.get(cls, ()), key=public_name)


def interfaces_of(cls: type) -> list[type]:
    return [interface for interface, classes in _IMPLEMENTATIONS.items() if cls in classes]


def public_name(cls: type) -> str:
    return _PUBLIC_NAMES.get(cls, cls.__name__)


def description_of(thing: object) -> str:
    """A docstring, with the lines of each paragraph joined."""
    paragraphs = inspect.cleandoc(thing if isinstance(thing, str) else thing.__doc__ or "").split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def is_id(attribute: str) -> bool:
    """Told by its name. An external id is another system's, and so is only text."""
    return attribute == "id" or (
        attribute.endswith(("_id", "_ids")) and not attribute.endswith("external_id")
    )


def field_type(annotation: Any) -> FieldType:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return field_type(arguments[0])
    if origin in (Union, UnionType):
        (inner,) = (field_type(each) for each in arguments if each is not NoneType)
        return FieldType(inner.base, inner.many, nullable=True)
    if origin in (list, tuple, Sequence):
        return FieldType(field_type(arguments[0]).base, many=True)
    return FieldType(_specialised(origin, *arguments) if origin else annotation)


@cache
def _specialised(generic: type, argument: type) -> type:
    """`Connection[Member]` is published as `MemberConnection`."""
    namespace = {"__doc__": generic.__doc__, "__module__": generic.__module__, "_ARGUMENT": argument}
    return type(public_name(argument) + public_name(generic), (generic,), namespace)


@cache
def fields_of(cls: type) -> tuple[ResultField, ...]:
    """A class's own fields come first, then those that it inherits."""
    fields: dict[str, ResultField] = {}
    hints = get_type_hints(cls)
    for owner in cls.__mro__[:-1]:
        documented = _attribute_docstrings(owner.__module__).get(owner.__name__, {})
        found = {
            name: (hints[name], documented.get(name, ""), False)
            for name in inspect.get_annotations(owner)
            if not name.isupper()
        }
        for name, member in vars(owner).items():
            if isinstance(member, property | cached_property) and name not in found:
                getter = member.fget if isinstance(member, property) else member.func
                waits = inspect.iscoroutinefunction(getter)
                found[name] = get_type_hints(getter)["return"], getter.__doc__ or "", waits
        for name, (annotation, doc, waits) in found.items():
            if not name.startswith("_"):
                if argument := getattr(cls, "_ARGUMENT", None):
                    annotation = _substituted(annotation, argument)
                fields.setdefault(
                    name,
                    ResultField(name, to_camel(name), field_type(annotation), description_of(doc), waits),
                )
    return tuple(fields.values())


def _substituted(annotation: Any, argument: type) -> Any:
    if isinstance(annotation, TypeVar):
        return argument
    return annotation[argument] if getattr(annotation, "__parameters__", ()) else annotation


@cache
def json_fields_of(cls: type) -> tuple[ResultField, ...]:
    on_request = getattr(cls, "ON_REQUEST", ())
    return tuple(field for field in fields_of(cls) if field.attribute not in on_request and not field.waits)


def value_descriptions(enum: type[Enum]) -> dict[str, str]:
    documented = _attribute_docstrings(enum.__module__).get(enum.__name__, {})
    return {name: description_of(doc) for name, doc in documented.items()}


def to_json(value: object, language: Language, omit: Collection[str] = ()) -> bytes:
    """A result as JSON, without the fields whose attributes are in `omit`, at any depth."""
    options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_UTC_Z
    return orjson.dumps(value, default=_unfolder(language, frozenset(omit)), option=options)


@cache
def _unfolder(language: Language, omit: frozenset[str]) -> Callable[[Any], object]:
    names: dict[type, list[tuple[str, str]]] = {}

    def unfold(value: Any) -> object:
        cls: type = type(value)
        if cls is Text:
            return value[language]
        if cls not in names:
            names[cls] = [
                (field.name, field.attribute) for field in json_fields_of(cls) if field.attribute not in omit
            ]
        return {name: getattr(value, attribute) for name, attribute in names[cls]}

    return unfold


@cache
def _attribute_docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class, then by attribute. Python drops these strings, so they are read from the source."""
    found: dict[str, dict[str, str]] = {}
    for cls in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(cls, ast.ClassDef):
            for pair in pairwise(cls.body):
                match pair:
                    case (
                        ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]),
                        ast.Expr(value=ast.Constant(value=str(doc))),
                    ):
                        found.setdefault(cls.name, {})[name] = doc
    return found
