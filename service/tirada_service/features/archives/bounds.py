"""The bounds of the values in a file, as the API keeps them."""

import re
from typing import Any

from tirada_rules.conditions import Condition
from tirada_rules.dice import parse
from tirada_rules.effects import LARGEST_EFFECT, Effect, Stat
from tirada_rules.limits import LARGEST_INT, Limits
from tirada_rules.refusals import Refusal, in_field
from tirada_rules.ruleset import Ruleset
from tirada_rules.text import Text
from tirada_service.engine.fields import clean_name, clean_prose, require_text
from tirada_service.features.archives.faults import NOT_AN_ID, damaged
from tirada_service.features.archives.format import RECORD_ID

_RECORD_ID = re.compile(RECORD_ID)
HIGHEST_VERSION = LARGEST_INT // 2
"""It must have room left to rise."""


def require_id(id: str, *path: str | int) -> None:
    if not _RECORD_ID.fullmatch(id):
        raise damaged(NOT_AN_ID.es, NOT_AN_ID.en, *path)


def require_between(value: int | None, least: int, most: int, *path: str | int) -> None:
    if value is not None and not least <= value <= most:
        es = f"Vale {value}, y va de {least} a {most}."
        en = f"It is {value}, and goes from {least} to {most}."
        raise damaged(es, en, *path)


def require_name(name: str, limits: Limits, *path: str | int) -> None:
    with in_field(*path):
        if (clean := clean_name(name, limits)) != name:
            raise damaged(f"Escríbelo como «{clean}».", f'Write it as "{clean}".')


def tidy_name(name: str, limits: Limits, *path: str | int) -> str:
    """For the names that people change in a file, and that nothing else in it is keyed by."""
    with in_field(*path):
        return clean_name(name, limits)


def unknown(what: Text, id: str, *path: str | int) -> Refusal:
    es, en = f"El archivo no tiene {what.es} «{id[:60]}».", f'The file has no {what.en} "{id[:60]}".'
    return damaged(es, en, *path)


def require_showable(form: object) -> None:
    """Of anything as JSON: its text is text, and its numbers fit an `Int`."""
    if isinstance(form, str):
        require_text(form)
    elif isinstance(form, int):
        require_between(form, -LARGEST_INT, LARGEST_INT)
    elif isinstance(form, dict | list | tuple):
        for key, value in form.items() if isinstance(form, dict) else enumerate(form):
            require_showable(key)
            with in_field(key):
                require_showable(value)


def check_condition(condition: Condition, ruleset: Ruleset[Any]) -> None:
    limits = ruleset.limits
    require_name(condition.name, limits, "name")
    if condition.counter is not None:
        require_name(condition.counter, limits, "counter")
    require_effects(condition.effects)
    require_dice(condition.damage, limits, "damage")
    require_dice(condition.healing, limits, "healing")
    ruleset.checked_condition(condition)


def require_effects(effects: tuple[Effect, ...]) -> None:
    require_between(len(effects), 0, len(Stat), "effects")
    for index, effect in enumerate(effects):
        require_between(effect.value, -LARGEST_EFFECT, LARGEST_EFFECT, "effects", index, "value")


def require_prose(prose: str | None, limits: Limits, *path: str | int) -> None:
    if prose:
        with in_field(*path):
            require_between(len(prose), 0, limits.description_length)
            clean_prose(prose, limits)


def require_dice(notation: str | None, limits: Limits, field: str) -> None:
    if notation is not None:
        with in_field(field):
            parse(notation, limits)
