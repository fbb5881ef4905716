import csv
import io
import subprocess
import sys
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tirada_rules.dice import SeededDice
from tirada_rules.text import Language
from tirada_rules.two_d6 import BY_THE_BOOK, Attributes, CharacterClass, Line, create
from tirada_rules.two_d6.equipment.inventory import grant
from tirada_rules.two_d6.equipment.wearing import equip
from tirada_service.features.rosters import RosterFormat, csv_header, csv_rows, guarded, read_roster, template
from tirada_service.features.rosters.formulas import unguarded

INIGO, _ = create("Íñigo", CharacterClass.HUNTER, Attributes(7, 2, 4, 3, 2, 2), dice=SeededDice("oro"))


def written(character, language=Language.ES):
    return csv_header(language) + csv_rows([character], language, BY_THE_BOOK)


def cells(file):
    (row,) = csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline=""))
    return row


def read_back(file):
    (draft,) = read_roster(file, BY_THE_BOOK, 1).drafts
    return draft.character


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("-Nadie-", "'-Nadie-"),
        ("@todos", "'@todos"),
        ("'=1+1", "''=1+1"),
        ("'Tuerto'", "'Tuerto'"),
        ('Gil, "el Mudo"; hijo', 'Gil, "el Mudo"; hijo'),
    ],
)
def test_text_stays_text_in_a_spreadsheet_and_reads_back_the_same(text, cell):
    character = replace(INIGO, name=text, description=f"{text}\nsigue")
    assert cells(written(character))["Nombre"] == cell
    assert read_back(written(character)) == character


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("'=+-@ \t\ra"))
def test_the_guard_leaves_no_formula_and_can_always_be_undone(text):
    assert not guarded(text).lstrip().startswith(tuple("=+-@"))
    assert unguarded(guarded(text)) == text


def test_what_is_equipped_is_marked_only_where_it_would_not_follow():
    lines = [Line("sword"), Line("shield"), Line("robe", 2), Line("arrows", 1)]
    character = equip(grant(INIGO, lines, 0, BY_THE_BOOK)[0], BY_THE_BOOK.catalog["sword"], BY_THE_BOOK)
    file = written(character, Language.EN)
    assert cells(file)["Items"] == "Sword (equipped), 1 Arrows, 2 Robe (stowed), Shield (stowed)"
    assert read_back(file) == character


def test_a_character_without_its_kit_is_not_written_as_if_it_had_one():
    with pytest.raises(ValueError, match="part of the kit"):
        written(replace(INIGO, inventory={}, equipped={}))


@pytest.mark.parametrize(("language", "first"), [(Language.ES, "Nombre"), (Language.EN, "Name")])
def test_a_filled_template_is_a_roster(language, first):
    row = ["Íñigo", "hunter", 7, 2, 4, 3, 2, 2, None, None, INIGO.gold]
    text = template(RosterFormat.CSV, language)
    assert text.decode().startswith(f"\ufeff{first},")
    assert read_back(text + ",".join(str(cell or "") for cell in row).encode()) == INIGO
    book = openpyxl.load_workbook(io.BytesIO(template(RosterFormat.XLSX, language)))
    assert book.active["A1"].value == first
    book.active.append(row)
    book.save(file := io.BytesIO())
    assert read_back(file.getvalue()) == INIGO


def test_importing_rosters_does_not_load_openpyxl():
    check = "import sys, tirada_service.app; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
