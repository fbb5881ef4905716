import csv
import io
from dataclasses import replace

import openpyxl
import pytest

from tests.support.rosters import (
    TWO_D6,
    TWO_D6_RULES,
    read_roster,
    rules_of,
)
from tirada_rules import EnteredDice
from tirada_rules.dice import SeededDice
from tirada_rules.house_rules import HouseRules
from tirada_rules.text import Language
from tirada_rules.two_d6 import BY_THE_BOOK, Attributes, CharacterClass, Line, create, generate
from tirada_rules.two_d6.equipment.inventory import grant
from tirada_rules.two_d6.equipment.wearing import equip
from tirada_service.features.rosters.writing import RosterFormat, csv_header, template
from tirada_service.games.two_d6.roster import csv_rows

INIGO, _ = create("Íñigo", CharacterClass.HUNTER, Attributes(7, 2, 4, 3, 2, 2), dice=SeededDice("oro"))


def written(character, language=Language.ES):
    return csv_header(TWO_D6, language) + csv_rows([character], language, TWO_D6_RULES)


def cells(file):
    (row,) = csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline=""))
    return row


def read_back(file):
    (draft,) = read_roster(file, TWO_D6_RULES, 1).drafts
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
    text = template(RosterFormat.CSV, language, TWO_D6)
    assert text.decode().startswith(f"\ufeff{first},")
    assert read_back(text + ",".join(str(cell or "") for cell in row).encode()) == INIGO
    book = openpyxl.load_workbook(io.BytesIO(template(RosterFormat.XLSX, language, TWO_D6)))
    assert book.active["A1"].value == first
    book.active.append(row)
    book.save(file := io.BytesIO())
    assert read_back(file.getvalue()) == INIGO


@pytest.mark.parametrize("language", Language)
def test_the_csv_of_a_batch_is_a_roster_of_the_same_characters(language):
    rules = rules_of(house_rules=HouseRules(allow_overload=True), prices={"gems": 7, "shield": 30})
    characters = list(generate(400, "csv", shopping=True, game=rules.game))
    chunks = [csv_rows(chunk, language, rules) for chunk in (characters[:150], characters[150:])]
    roster = read_roster(csv_header(TWO_D6, language) + b"".join(chunks), rules, 400)
    assert [each.finished(EnteredDice([]), rules) for each in roster.drafts] == characters
    assert roster.warnings == ()
