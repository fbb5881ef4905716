"""The types of an input's fields: their bounds, and text cleaned as people type it."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo
from pydantic_core import PydanticCustomError

from tirada_rules.limits import LARGEST_INT, Limits
from tirada_rules.names import Glossary, cannot_fit, is_blank, normalized
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text
from tirada_service.model.records import EXTERNAL_ID

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

HIGHEST_SCORE = 100_000
"""Of any one number on a sheet, so that no sum of them can outgrow an `Int`."""
MOST_LINES = 100
"""In any list of an input."""
LARGEST_ADDEND = 10**9
"""Two of these, and some dice, still fit an `Int`."""
LONGEST_KEY = 255

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")


def clean_name(typed: str, limits: Limits) -> str:
    """A name on one line, without stray spaces, in one normal form."""
    name = _composed(" ".join(require_text(typed).split()), limits.name_length)
    if is_blank(name):
        raise refused(ErrorCode.INVALID_INPUT, "No puede estar en blanco.", "It cannot be blank.")
    return name


def clean_prose(typed: str, limits: Limits) -> str:
    prose = require_text(typed).replace("\r\n", "\n").replace("\r", "\n").strip()
    return _composed(prose, limits.description_length)


def require_text(typed: str) -> str:
    if found := _CONTROL.search(typed):
        point = f"U+{ord(found[0]):04X}"
        raise refused(
            ErrorCode.INVALID_INPUT,
            f"El carácter {found.start() + 1} es {point}, que no es texto. Quítalo.",
            f"Character {found.start() + 1} is {point}, which is not text. Take it out.",
        )
    return typed


def _composed(text: str, limit: int) -> str:
    """The length comes first, since normalising is dear."""
    if cannot_fit(text, limit) or len(text := normalized("NFC", text)) > limit:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"Tiene {len(text)} caracteres, y el límite es {limit}.",
            f"It has {len(text)} characters, and the limit is {limit}.",
        )
    return text


def _refusing(check: Callable[[Any, Limits], T]) -> Callable[[Any, ValidationInfo], T]:
    """Carry a refusal through pydantic, which then says where it lies, and goes on to find the rest."""

    def validate(value: Any, info: ValidationInfo) -> T:
        assert isinstance(info.context, Limits)
        try:
            return check(value, info.context)
        except Refusal as refusal:
            raise PydanticCustomError("refused", "refused", {"fault": refusal.faults[0]}) from None

    return validate


def by_any_name(what: Text, names: Mapping[E, Sequence[Text | str]]) -> BeforeValidator:
    """Lets REST name a value of an enum as people do. GraphQL has checked it already."""
    glossary = Glossary(what, names, lambda member: (*names[member], member.value), lists_choices=True)
    return BeforeValidator(
        _refusing(
            lambda value, limits: (
                glossary.find(clean_name(value, limits)) if isinstance(value, str) else value
            )
        )
    )


def _unless_blank(typed: str, limits: Limits) -> str | None:
    return None if is_blank(typed) else clean_name(typed, limits)


def _notation_unless_blank(typed: str) -> str | None:
    return None if is_blank(typed) else typed.strip()


def _external_id(given: str, _: Limits) -> str:
    if not re.fullmatch(EXTERNAL_ID, given):
        raise refused(
            ErrorCode.INVALID_INPUT,
            "Lleva de 1 a 200 caracteres ASCII visibles, sin espacios, como discord:1234.",
            "It takes 1 to 200 visible ASCII characters, with no spaces, such as discord:1234.",
        )
    return given


def _with_its_plus(given: object) -> object:
    """A URL has a space for the + of an offset."""
    return re.sub(r"(?<=T)(\S+) (\d\d:?\d\d)$", r"\1+\2", given) if isinstance(given, str) else given


def _with_a_zone(moment: datetime, _: Limits) -> datetime:
    if moment.tzinfo is None:
        es, en = "Falta la hora o su zona, como en {it}.", "It lacks the time or its zone, as in {it}."
        example = f"{moment.isoformat()}Z"
        raise refused(ErrorCode.INVALID_INPUT, es.format(it=example), en.format(it=example))
    return moment


Name = Annotated[str, AfterValidator(_refusing(clean_name))]
OptionalName = Annotated[str, AfterValidator(_refusing(_unless_blank))] | None
"""A form sends a blank for what was left out."""
OptionalNotation = Annotated[str, AfterValidator(_notation_unless_blank)] | None
Prose = Annotated[str, AfterValidator(_refusing(clean_prose))]
AS_GIVEN = AfterValidator(_refusing(lambda typed, _: require_text(typed)))
"""For what programs write, and expect back unchanged."""
Id = Name
ExternalId = Annotated[str, Field(max_length=200), AfterValidator(_refusing(_external_id))]
Key = Annotated[str, Field(min_length=1, max_length=LONGEST_KEY)]
Seed = Annotated[str, Field(max_length=1_000)]
Moment = Annotated[datetime, BeforeValidator(_with_its_plus), AfterValidator(_refusing(_with_a_zone))]
Cursor = Annotated[str, Field(max_length=1_000)]

Int = Annotated[int, Field(ge=-LARGEST_INT, le=LARGEST_INT)]
Count = Annotated[int, Field(ge=0, le=LARGEST_INT)]
Addend = Annotated[int, Field(ge=-LARGEST_ADDEND, le=LARGEST_ADDEND)]
Score = Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]
Bonus = Annotated[int, Field(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)]
Lines = Annotated[list[T], Field(max_length=MOST_LINES)]
SomeLines = Annotated[list[T], Field(min_length=1, max_length=MOST_LINES)]
