"""Characters as a roster that reads back to the same characters, and the template."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence
from enum import StrEnum

from tirada_rules import d12
from tirada_rules.text import Language, Text
from tirada_rules.two_d6 import Attribute, Character, CharacterClass, Game
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.creation import HIGHEST, LOWEST, draft
from tirada_rules.two_d6.character.stats import GOLD
from tirada_rules.two_d6.equipment.items import Slot
from tirada_rules.two_d6.generation.lookalikes import Lookalikes, Outfit, outfit_of
from tirada_service.features.rosters.columns import (
    ATTRIBUTES,
    CLASS,
    D12,
    DERIVED,
    DESCRIPTION,
    EXAMPLE_NAME,
    ITEMS,
    NAME,
    TWO_D6,
    WEAPON,
    Layout,
)
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.grid import letters
from tirada_service.games.d12.roster_lists import EXAMPLES, list_cells
from tirada_service.games.two_d6.roster_items import listed

_TEMPLATE_ROWS = 1_000
_EXAMPLE: dict[Text, Text | int] = {
    NAME: EXAMPLE_NAME,
    CLASS: CLASSES[CharacterClass.KNIGHT].name,
    **dict(zip(ATTRIBUTES.values(), (2, 6, 6, 2, 2, 2), strict=True)),
    WEAPON: Text("Hacha", "Axe"),
    DESCRIPTION: Text("Escribe debajo un personaje por fila.", "Write one character to a row, below."),
    GOLD: 21,
    ITEMS: Text("Escudo, 2 cuerdas", "Shield, 2 ropes"),
}


class RosterFormat(StrEnum):
    """A kind of spreadsheet file."""

    CSV = "CSV"
    XLSX = "XLSX"

    @property
    def media_type(self) -> str:
        if self is RosterFormat.CSV:
            return "text/csv; charset=utf-8"
        return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def csv_header(language: Language) -> bytes:
    """The start of a file, which any number of `csv_rows` may follow."""
    return _header((*TWO_D6.columns, *DERIVED.values()), language)


def csv_rows(
    characters: Iterable[Character], language: Language, game: Game, lookalikes: Lookalikes | None = None
) -> bytes:
    """A line for each new player character. A row only adds to a kit: ValueError if part of one is gone."""
    lookalikes = lookalikes or Lookalikes(game)
    gear: dict[Outfit, tuple[str, str]] = {}
    lines = []
    for character in characters:
        if (character_class := character.character_class) is None:
            raise ValueError(f"a roster cannot describe {character.name!r}, who has no class")
        if (outfit := outfit_of(character)) not in gear:
            gear[outfit] = _gear_cells(character, character_class, language, game)
        weapon, items = gear[outfit]
        lines.append(
            [
                guarded(character.name),
                CLASSES[character_class].name[language],
                *(character.attributes[attribute] for attribute in Attribute),
                weapon,
                guarded(character.description),
                character.gold,
                items,
                *map(lookalikes.sheet_of(character).value, DERIVED),
            ]
        )
    return _csv(lines)


def d12_csv_header(language: Language) -> bytes:
    """The start of a file, which any number of `d12_csv_rows` may follow."""
    return _header(D12.columns, language)


def d12_csv_rows(characters: Iterable[d12.Character], language: Language) -> bytes:
    """A line for each character, with all of its sheet but its conditions."""
    return _csv(
        [guarded(each.name), guarded(each.description), *list_cells(each, language)] for each in characters
    )


def template(format: RosterFormat, language: Language, layout: Layout = TWO_D6) -> bytes:
    """A roster with its header and an example, which is passed over when it is read."""
    cells = {**_EXAMPLE, **EXAMPLES} if layout is D12 else _EXAMPLE
    example = [
        cell[language] if isinstance(cell := cells[column], Text) else cell for column in layout.columns
    ]
    if format is RosterFormat.CSV:
        return _header(layout.columns, language) + _csv([example])
    return _workbook(layout, example, language)


def _gear_cells(
    character: Character, character_class: CharacterClass, language: Language, game: Game
) -> tuple[str, str]:
    """Its weapon, and what it carries besides its kit."""
    weapon = _chosen_weapon(character, character_class)
    items = listed(character, draft(character_class, character.attributes, weapon, game), language, game)
    return game.catalog[weapon].name[language] if weapon else "", guarded(items)


def _chosen_weapon(character: Character, character_class: CharacterClass) -> str | None:
    choices = CLASSES[character_class].weapon_choices
    candidates = (character.equipped.get(Slot.WEAPON), *character.inventory)
    return next((id for id in candidates if id in choices), next(iter(choices), None))


def _header(columns: Iterable[Text], language: Language) -> bytes:
    # Without the mark, Excel takes the file for Windows-1252.
    return codecs.BOM_UTF8 + _csv([[column[language] for column in columns]])


def _csv(lines: Iterable[Sequence[object]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(lines)
    return file.getvalue().encode()


def _workbook(layout: Layout, example: Sequence[str | int], language: Language) -> bytes:
    # Only this needs openpyxl, which is slow to import.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = Text("Personajes", "Characters")[language]
    sheet.freeze_panes = "B2"
    classes = ",".join(rules.name[language] for rules in CLASSES.values())
    for place, column in enumerate(layout.columns):
        letter = letters(place)
        sheet.cell(1, place + 1, column[language]).font = Font(bold=True)
        sheet.cell(2, place + 1, example[place]).font = Font(italic=True, color="666666")
        sheet.column_dimensions[letter].width = 36 if column in (NAME, DESCRIPTION, *layout.lists) else 14
        if column == CLASS:
            check = DataValidation("list", f'"{classes}"')
        elif column in ATTRIBUTES.values():
            check = DataValidation("whole", str(LOWEST), str(HIGHEST), showErrorMessage=True)
            check.error = Text(f"De {LOWEST} a {HIGHEST}.", f"From {LOWEST} to {HIGHEST}.")[language]
        else:
            continue
        check.add(f"{letter}2:{letter}{_TEMPLATE_ROWS}")
        sheet.add_data_validation(check)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
