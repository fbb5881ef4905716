import unicodedata

import pytest

from tests.support.rosters import (
    BRUNILDA,
    HEADER,
    TWO_D6_RULES,
    knight,
    read,
    rules_of,
)
from tirada_rules.dice import EnteredDice
from tirada_rules.limits import Limits
from tirada_rules.two_d6 import Attributes, CharacterClass, create
from tirada_service.features.rosters.faults import RosterRefusal
from tirada_service.features.rosters.interfaces import RosterInterface
from tirada_service.features.rosters.reading import examine_roster

CLEAN = f"{HEADER}\nBrunilda;Caballero;2;6;6;2;2;2;Hacha;Alta;21;\nÍñigo;Cazador;7;2;4;3;2;2;;;18;\n"
INIGO, _ = create("Íñigo", CharacterClass.HUNTER, Attributes(7, 2, 4, 3, 2, 2), dice=EnteredDice([3] * 6))


def refused(file, **options):
    with pytest.raises(RosterRefusal) as caught:
        read(file, **options)
    return caught.value


def places(refusal):
    return [(problem.row, problem.column, problem.code) for problem in refusal.problems]


SAVED = {
    "clean": CLEAN,
    "commas": CLEAN.replace(";", ","),
    "tabs": CLEAN.replace(";", "\t"),
    "padded": CLEAN.replace(";", " ; "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "title": "La compañía, año 3\n\n" + CLEAN,
    "two-row header": CLEAN.replace(
        HEADER, "Nombre;Clase;Atributos;;;;;;Arma;Descripción;Oro;Objetos\n;;DES;FUE;RES;AGU;CAR;INT"
    ),
    "empty columns": CLEAN.replace("\n", ";" * 2_000 + "\n"),
    "hint": "sep=;\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n;;;\n\n"),
    "decimals": CLEAN.replace(";7;", ";7,0;").replace(";21;", ";21.00;"),
    "exponents": CLEAN.replace(";7;", ";7E+00;").replace(";21;", ";2,10E+01;"),
    "full stops": CLEAN.replace("Hacha", "Hacha.").replace("Cazador", "Cazador."),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "case": CLEAN.replace(HEADER, HEADER.upper().replace("Ó", "O")).replace("Cazador", "CAZADORA"),
    "header again": CLEAN.replace("\nÍ", f"\n\ufeff{HEADER}\nÍ"),
    "the kit's weapon": CLEAN.replace("2;;;18;", "2;arco;;18;-"),
    "english, reordered": "gold,INT,cha,per,end,str,dex,class,name,weapon,description\n"
    "21,2,2,2,6,6,2,knight,Brunilda,axe,Alta\n18,2,2,3,4,2,7,hunter,Íñigo\n",
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_characters_of_a_clean_one(way):
    roster = read(SAVED[way])
    assert [draft.character for draft in roster.drafts] == [BRUNILDA, INIGO]
    assert [notice.code for notice in roster.warnings] == ["GUESSED_ENCODING"] * (way == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["ليلى بنت", "李小龍", "🐉🔥", "×÷§¤¦¬±" * 6, "aBcDñÑeF李ل" * 9])
def test_odd_names_do_not_change_how_a_file_is_decoded(name, encoding):
    for ending in ("", "\n"):
        assert read((knight(name) + ending).encode(encoding)).drafts[0].character.name == name


def test_a_file_that_is_not_unicode_shows_a_name_as_it_was_read_until_its_encoding_is_named():
    file = knight("Begoña").replace("Descripción", "Descripcion").encode("mac_roman")
    (notice,) = read(file).warnings
    assert '"Bego–a"' in notice.message.en
    assert "mac_roman or cp850, with ?encoding=." in notice.message.en
    named = examine_roster(file, TWO_D6_RULES, 1, encoding="mac_roman")
    assert (named.drafts[0].character.name, named.warnings) == ("Begoña", ())
    for wrong in ("utf-8", "klingon", "rot_13", "hex"):
        assert wrong in str(examine_roster(file, TWO_D6_RULES, 1, encoding=wrong).refusal)


@pytest.mark.parametrize("name", ["Ramón;", "Françoise", "Françoise;"])
def test_a_refusal_of_a_file_that_is_not_unicode_names_the_parameter(name):
    assert "?encoding=" in str(refused(CLEAN.replace("Brunilda", name).encode("mac_roman")))


def test_a_file_in_utf_8_is_not_blamed_for_its_encoding():
    assert "encoding" not in str(refused("Personaje,Vida\nÍñigo,9\n"))


@pytest.mark.parametrize(
    ("interface", "encoding", "npc"),
    [
        ("REST", "?encoding=", "?npc=true"),
        ("COMMAND_LINE", "--encoding", "--npc"),
        ("PAGE", 'the option "CSV encoding"', 'the option "They are NPCs"'),
    ],
)
def test_advice_names_the_option_of_the_interface_in_use(interface, encoding, npc):
    file = CLEAN.replace("Objetos", "Defensa").encode("cp1252")
    first, second = examine_roster(file, TWO_D6_RULES, 9, interface=RosterInterface(interface)).warnings
    assert first.message.en.endswith(f"with {encoding}.")
    assert second.message.en.endswith(f"Defensa. If they are NPCs, use {npc}.")


def test_a_misspelt_heading_that_is_ignored_is_told_the_nearest():
    (notice,) = read(CLEAN.replace("Objetos", "Ojetos")).warnings
    assert notice.message.en == 'Column L, "Ojetos", was ignored. The nearest is "Objetos".'


def test_mixed_encodings_are_warned_of():
    file = CLEAN.replace("Íñ", "In").encode("cp1252") + "Muñoz;Cazador;7;2;4;3;2;2".encode()
    assert '"MuÃ±oz"' in read(file).warnings[0].message.en


def test_rows_that_an_open_quote_swallows_are_warned_of():
    (notice,) = read(CLEAN.replace("Alta;21;", '"Alta').replace(";18;", '1,80"')).warnings
    assert notice.message.en.startswith('Row 2: A cell holds what looks like another row: "Íñigo;')
    assert read(CLEAN.replace("Alta", '"Alta;\nde 30 años; roja"')).warnings == ()


def test_gold_is_rolled_only_where_it_was_left_empty():
    rolled, given = (read(knight(gold=gold)).drafts[0] for gold in ("", "0"))
    assert rolled.finished(EnteredDice([3, 4, 2, 6, 5, 1]), TWO_D6_RULES) == BRUNILDA
    assert given.finished(EnteredDice([]), TWO_D6_RULES).gold == 0


@pytest.mark.parametrize(("typed", "gold"), [("1 250", 1250), ("1.250,00", 1250), ("1,000,000", 10**6)])
def test_thousands_are_read_where_they_cannot_be_decimals(typed, gold):
    assert read(knight(gold=typed)).drafts[0].character.gold == gold


@pytest.mark.parametrize("typed", ["1.000", "1,250", "2,5", "-1", "mucho", "9" * 5000])
def test_gold_that_is_not_plainly_a_count_is_refused(typed):
    assert places(refused(knight(gold=typed))) == [(2, "Oro", "INVALID_INPUT")]


def test_other_columns_are_ignored_with_a_warning():
    roster = read(CLEAN.replace("Objetos", "Jugador;").replace("18;", "18;Ana;nota"))
    assert [(notice.code, notice.message.en) for notice in roster.warnings] == [
        ("IGNORED_COLUMN", 'Column L, "Jugador", was ignored.'),
        ("IGNORED_COLUMN", "Column M has no heading, and was ignored."),
    ]


def test_an_overloaded_character_is_accepted_with_a_warning():
    (notice,) = read(knight(items="2 cuerdas")).warnings
    assert (notice.code, notice.message.en[-12:]) == ("OVERLOADED", "1 (rows: 2).")


def test_every_fault_is_reported_with_its_row_and_column():
    refusal = refused(
        f'Título\n\n{HEADER}\nBien;Cazador;7;2;4;3;2;2;;"dos\nlíneas"\n'
        ";Bardo;11;x;4;3;2;2;;;1000001;escuod, 0 flechas\n\n"
        "Sin arma;Caballero;2;6;6;2;2;3\n"
        "Con yelmo;Cazador;7;2;4;3;2;2;;;;yelmo (equipado)\n"
        "De más;Cazador;7;2;4;3;2;2;;;;escudo;cuerda\n"
    )
    assert places(refusal) == [
        (5, "Nombre", "INVALID_INPUT"),
        (5, "Clase", "NOT_FOUND"),
        (5, "Fuerza", "INVALID_INPUT"),
        (5, "Destreza", "ATTRIBUTE_OUT_OF_RANGE"),
        (5, "Oro", "LIMIT_EXCEEDED"),
        (5, "Objetos", "UNKNOWN_ITEM"),
        (5, "Objetos", "INVALID_INPUT"),
        (7, None, "WRONG_POINT_TOTAL"),
        (7, "Arma", "INVALID_INPUT"),
        (8, "Objetos", "CLASS_FORBIDS"),
        (9, None, "INVALID_INPUT"),
    ]
    assert 'Row 5, Objetos: There is no item called "escuod". The nearest is "Shield".' in str(refusal)


def test_faults_past_a_thousand_are_counted():
    refusal = refused(HEADER + "\nX;Bardo;7;2;4;3;2;2" * 1_030, max_rows=2_000)
    assert (len(refusal.problems), refusal.unlisted) == (1_000, 30)


def test_missing_and_doubled_columns_are_named():
    assert places(refused(CLEAN.replace("Carisma", "Karma"))) == [(1, "Carisma", "INVALID_INPUT")]
    assert places(refused(CLEAN.replace("Objetos", "Gold"))) == [(1, "Gold", "INVALID_INPUT")]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "is empty"),
        (HEADER, "no characters"),
        ("a,b\n1,2", "no header"),
        ('Personaje,Vida\n"Pardo, Roi",9\n', "no header"),
        ('Personaje;Vida\n"Pardo; Roi";9\n', "no header"),
        ('Lista;de 2024\n"Pardo" Roi;9\n' + CLEAN, "Row 2: A quote is not closed"),
        ('{"id":"a","name":"Roi"}\n', "is JSON"),
        ('\ufeff[\n  {"name": "Roi"}]', "is JSON"),
        ("<!DOCTYPE html><table>", "a web page"),
        (CLEAN.replace("Destreza", "Destresa"), 'is missing. The nearest is "Destresa".'),
        (CLEAN.replace("Cazador", "Mago"), 'called "Mago". Choose Knight, Hunter or Conjurer.'),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), ".xls"),
        (b"%PDF-1.7", "a PDF"),
        (bytes(range(256)), "binary"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b'--x\r\nContent-Disposition: form-data; name="f"\r\n\r\n' + CLEAN.encode(), "multipart"),
        (CLEAN.replace("Alta", '"Alta'), "Row 2: A quote is not closed"),
        *((knight(name=f"a{control}b"), "control character") for control in "\0\n\x1b\x85\u202e"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(file, cause):
    assert cause in str(refused(file))


def test_names_and_rows_are_accepted_up_to_their_limits():
    rules = rules_of(limits=Limits(name_length=12))
    assert read(knight(name="ñ" * 12), rules).drafts[0].character.name == "ñ" * 12
    assert places(refused(knight(name="ñ" * 13), rules=rules)) == [(2, "Nombre", "LIMIT_EXCEEDED")]
    assert len(read(CLEAN, max_rows=2).drafts) == 2
    assert places(refused(CLEAN, max_rows=1)) == [(3, None, "LIMIT_EXCEEDED")]


def test_lists_of_items_are_accepted_up_to_their_limits():
    assert read(knight(items=",".join(["mapa"] * 200))).drafts[0].character.inventory["map"] == 200
    assert "limit of 200 items" in str(refused(knight(items=",".join(["mapa"] * 201))))
    assert "limit of 3000 listed items" in str(refused(knight(items="mapa," * 3000)))
