"""The lines of a batch's characters.jsonl. Each shows a sheet, and is read back as far as a fight needs it."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic.alias_generators import to_snake

from tirada_cli.failures import Failure
from tirada_rules.limits import Limits
from tirada_rules.names import fold
from tirada_rules.two_d6 import Game, Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.equipment.catalog import Catalog
from tirada_service.features.archives.character_files import read_character_file
from tirada_service.features.archives.format import FORMAT, CharacterFile
from tirada_service.games.two_d6.actions.fighters import MOST_FIGHTERS

_DERIVED = (
    Stat.MAX_HEALTH,
    Stat.DEFENSE,
    Stat.ABSORPTION,
    Stat.POWER,
    Stat.MELEE,
    Stat.SHOOTING,
    Stat.CASTING,
)


def chosen_lines(lines: Iterable[str], numbers: range | None, name: str | None) -> list[tuple[int, str]]:
    """Those with these numbers, the one with this name, or else all. Each comes with its number, from 1."""
    chosen, last = [], 0
    for last, line in enumerate(lines, 1):
        if not line.strip() or (numbers and last not in numbers) or (name and fold(name) != _name_in(line)):
            continue
        chosen.append((last, line))
        if len(chosen) > MOST_FIGHTERS:
            raise Failure(
                f"that is more than {MOST_FIGHTERS} characters. Choose lines, as in FILE:3 or FILE:1-4."
            )
        if numbers and last == numbers[-1]:
            break
    if numbers and last < numbers[-1]:
        raise Failure(f"the file ends at line {last}.")
    if not chosen:
        raise Failure("no line has that name." if name else "there is no character in it.")
    if name and len(chosen) > 1:
        raise Failure(f"lines {chosen[0][0]} and {chosen[1][0]} have that name. Give a number instead.")
    return chosen


def shown_in(text: str) -> dict[str, Any] | None:
    """The fields of a character as a batch shows it, if that is what this is. Their names are the export's."""
    try:
        shown = json.loads(text, object_hook=lambda fields: {to_snake(name): fields[name] for name in fields})
    except (ValueError, RecursionError):
        return None
    return shown if isinstance(shown, dict) and "sheet" in shown else None


def as_exported(shown: dict[str, Any], limits: Limits) -> CharacterFile:
    """It is checked as an exported file is. A number that its formula does not give was fixed by the GM."""
    try:
        file = read_character_file(json.dumps(_export_of(shown)), limits)
        character = file.character.two_d6
        assert character
        game = Game(Catalog(file.items), limits=limits)
        values = {stat: int(shown["sheet"][stat.lower()]) for stat in _DERIVED}
        fixed = {stat: value for stat, value in values.items() if value != value_of(stat, character, game)}
        return read_character_file(
            json.dumps(_export_of(shown, fixed=fixed, health=shown["sheet"]["health"])), limits
        )
    except (KeyError, TypeError, ValueError, OverflowError):
        raise Failure("this is not a character of the 2d6 game as a batch writes one.") from None


def _export_of(shown: dict[str, Any], **state: object) -> dict[str, Any]:
    sheet = shown["sheet"]
    lines, spells = sheet["inventory"], [each["spell"] for each in sheet["spells"]]
    state = {
        "name": shown["name"],
        "character_class": sheet["character_class"],
        "attributes": sheet["base_attributes"],
        "health": 1,
        "inventory": {line["item"]["id"]: line["quantity"] for line in lines},
        "equipped": {line["item"]["slot"]: line["item"]["id"] for line in lines if line["equipped"]},
        "spells": {spell["id"]: {} for spell in spells},
        "natural_weapons": sheet["natural_weapons"],
    } | state
    items = [line["item"] for line in lines if line["item"]["custom"]]
    return {
        "type": "character_file",
        "format": FORMAT,
        "character": {"id": shown["id"], "npc": True, "two_d6": state},
        "items": [item | {"name": {"es": item["name"], "en": item["name"]}} for item in items],
        "spells": spells,
    }


def _name_in(line: str) -> str | None:
    try:
        return fold(json.loads(line)["name"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
