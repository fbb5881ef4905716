"""Reading the options of a batch as people type them, into the fields of its order."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from tirada_cli.failures import Failure
from tirada_cli.files import lines_of

if TYPE_CHECKING:
    from tirada_rules.two_d6 import Spell

_NAME_AND_NUMBER = re.compile(r"(?P<name>[^=:]+?)\s*[=:]\s*(?P<number>[0-9]{1,9})")


def mix_of(typed: Sequence[str]) -> list[dict[str, object]]:
    pairs = _pairs(typed, "--mix", "knight=40,hunter=20")
    return [{"characterClass": name, "count": count} for name, count in pairs]


def bounds_of(typed: Sequence[str], option: str) -> dict[str, int]:
    """An attribute may be named in either language."""
    from tirada_rules.names import Glossary
    from tirada_rules.refusals import Refusal
    from tirada_rules.text import verbatim
    from tirada_rules.two_d6.character.stats import LABELS, Attribute, Stat

    attributes = Glossary(
        verbatim("There is no attribute"), Attribute, lambda each: [LABELS[Stat(each)]], lists_choices=True
    )
    bounds: dict[str, int] = {}
    for name, score in _pairs(typed, option, "endurance=4"):
        try:
            field = attributes.find(name).lower()
        except Refusal as refusal:
            raise typer.BadParameter(str(refusal), param_hint=option) from None
        if bounds.setdefault(field, score) != score:
            raise typer.BadParameter(f"It has two values for {field}.", param_hint=option)
    return bounds


def rolled_of(typed: Sequence[str], option: str) -> list[dict[str, str]]:
    """Names and dice may have commas, so one ends an entry only between its dice and another `NAME=`."""
    parts: list[str] = []
    for name, equals, rest in (each.partition("=") for each in typed):
        if not equals:
            raise typer.BadParameter('Write it as "Fuerza=1d4+1".', param_hint=option)
        parts += [name, *re.split(r"[,;] *([^\W\d][\w ]*)=", rest)]
    return [{"name": name, "roll": roll.strip()} for name, roll in zip(parts[::2], parts[1::2], strict=True)]


def spells_of(typed: Sequence[str] | None, count: int | None, *, local: bool) -> list["Spell"]:
    """Written as in a roster."""
    from tirada_rules.limits import DEFAULT_LIMITS
    from tirada_rules.refusals import Refusal
    from tirada_service.games.two_d6.roster_spells import is_only_a_name, spells_in

    try:
        spells = [spell for each in typed or () for spell in spells_in(each, DEFAULT_LIMITS)]
    except Refusal as refusal:
        raise typer.BadParameter(str(refusal), param_hint="--spells") from None
    if not spells:
        raise typer.BadParameter(
            "Name the spells with --spells.", param_hint="--spell-count" if count else None
        )
    defined = {each for each in spells if not is_only_a_name(each)}
    if len({each.id for each in defined}) < len(defined):
        raise typer.BadParameter("A spell is given twice, with other figures.", param_hint="--spells")
    if not local and defined:
        message = "Figures need --local. On a server, name the spells as the campaign defines them."
        raise typer.BadParameter(message, param_hint="--spells")
    return spells


def names_in(file: Path) -> list[str]:
    if not (names := [line for line in lines_of(file) if line.strip()]):
        raise Failure(f"{file} lists no names.")
    return names


def _pairs(typed: Sequence[str], option: str, example: str) -> Iterator[tuple[str, int]]:
    for entry in filter(None, map(str.strip, re.split("[,;]", ",".join(typed)))):
        if not (found := _NAME_AND_NUMBER.fullmatch(entry)):
            raise typer.BadParameter(f'Cannot read "{entry}". Write it as "{example}".', param_hint=option)
        yield found["name"], int(found["number"])
