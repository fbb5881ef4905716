import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.rosters import (
    D12,
    D12_RULES,
    read_roster,
)
from tirada_rules import d12
from tirada_rules.d12.health import choose_health
from tirada_rules.d12.sheet import sheet_of
from tirada_rules.names import fold, normalized
from tirada_rules.text import Language
from tirada_service.features.rosters.reading import examine_roster
from tirada_service.features.rosters.writing import csv_header
from tirada_service.games.d12.roster import csv_rows

HEADER = "Nombre|Atributos|Habilidades|Rasgos|Dones|Armas|Objetos|Contadores"
CLEAN = (
    f"{HEADER}\nUxía|Fuerza 3, Maña 2|Trepar 4|Fuego (llama, calor)|Sanar (tirada: 1d12, objetivo: 7)"
    "|Espada (1d8)|Cuerda (10 m), Antorcha x3|Vida 8/10, Monedas 30\n"
)
UXIA, _ = d12.fill_in(
    d12.Character("Uxía"),
    attributes=[d12.Rating("Fuerza", 3), d12.Rating("Maña", 2)],
    skills=[d12.Rating("Trepar", 4)],
    traits=[d12.Trait("Fuego", ("llama", "calor"))],
    gifts=[d12.Gift("Sanar", roll="1d12", target=7)],
    weapons=[d12.Weapon("Espada", "1d8")],
    items=[d12.Possession("Cuerda (10 m)", 1), d12.Possession("Antorcha", 3)],
    counters=[d12.Counter("Vida", 8, 10), d12.Counter("Monedas", 30)],
)
SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace("|", ";"),
    "title": "La compañía\n\n" + CLEAN.replace(HEADER, HEADER.upper() + "\n|||"),
    "colons": CLEAN.replace("Fuerza 3", "Fuerza: 3").replace(" (1d8)", ": 1D8").replace("a x3", "a: 3"),
    "brackets": CLEAN.replace("Fuerza 3,", "Fuerza (3);")
    .replace("a x3", "a (3)")
    .replace("8/10", "(8 / 10)"),
    "dashes": CLEAN.replace("Fuerza 3, Maña 2", "- Fuerza - 3; • Maña – 2").replace("Cuerda", "- Cuerda"),
    "loose": CLEAN.replace("Trepar 4", "Trepar = 4.")
    .replace("Antorcha x3", "3 Antorcha,")
    .replace("tirada", "ROLL"),
}


def characters(file):
    return [draft.character for draft in read_roster(file, D12_RULES, 9).drafts]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_type_and_save_it_gives_the_clean_ones_sheet(way, encoding):
    assert characters(SAVED[way].encode(encoding)) == [UXIA]


def test_a_row_with_only_a_name_is_warned_of():
    (notice,) = read_roster(f"{CLEAN}Total".encode(), D12_RULES, 9).warnings
    assert notice.message.en.endswith("blank sheet: Total.")


def test_every_fault_is_reported_with_its_row_and_column():
    file = f"{HEADER}\n|Fuerza 21|Trepar|Fuego (a|Don (color: rojo)|Espada|Sal x0|Vida 11/10\nB|Maña 1|maña 2"
    problems = examine_roster(file.encode(), D12_RULES, 9).refusal.problems
    assert [(each.row, each.column) for each in problems] == [
        *((2, heading) for heading in HEADER.split("|")),
        (3, "Habilidades"),
    ]
    assert problems[2].message.en.endswith("written like this: Climbing 4, Stealth 1.")


def with_cell(heading, cell):
    return f"{HEADER}\nA{'|' * HEADER.split('|').index(heading)}{cell}".encode()


@pytest.mark.parametrize(
    ("heading", "cell", "said"),
    [
        ("Atributos", "Fuerza 3 y Maña 2", "more than one number"),
        ("Atributos", "Fuerza: 3 Maña: 2", "more than one number"),
        ("Habilidades", "Trepar (4) Sigilo (1)", "more than one number"),
        ("Contadores", "Vida 8 de 10", "more than one number"),
        ("Contadores", "Vida 8/10 Monedas 30", "more than one number"),
        ("Contadores", "Monedas 1\u00a0250", "one number or two"),
        ("Objetos", "1,250 monedas", "one number or two"),
        ("Objetos", "Monedas x1.250", "one number or two"),
        ("Objetos", "Cuerda de 1,5 m", "one number or two"),
        ("Armas", "Espada: 1d8 y Daga: 1d4", "cannot be read"),
    ],
)
def test_entries_that_run_together_and_numbers_that_come_apart_are_refused(heading, cell, said):
    (problem,) = examine_roster(with_cell(heading, cell), D12_RULES, 9).refusal.problems
    assert (problem.column, said in problem.message.en) == (heading, True)


def test_a_number_that_can_only_belong_to_a_name_stays_in_it():
    (mage,) = characters(with_cell("Contadores", 'Nivel 1: 3, Nivel 2 (1/2), D6 4, "Nivel 3 o 4" 1'))
    assert set(mage.counters) == {"Nivel 1", "Nivel 2", "D6", "Nivel 3 o 4"}
    (porter,) = characters(with_cell("Objetos", 'Cuerda (1,5 m), "Vara de 1,5 m" x2, 250 clavos'))
    assert porter.items == {"Cuerda (1,5 m)": 1, "Vara de 1,5 m": 2, "clavos": 250}


texts = (
    st.text("añ 3x,;:()\"“”=/-'.", min_size=1, max_size=8)
    .map(lambda text: " ".join(text.split()))
    .filter(fold)
)
dice = st.sampled_from(["1d6", "2d6+1", "(1d6+1)*2", "max(1d4,2)", "1d8[fuego, sal]"])


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(texts, min_size=2, max_size=2, unique_by=fold), texts, dice, st.sampled_from(Language))
def test_whatever_a_sheet_holds_reads_back_the_same(names, words, roll, language):
    one, other = (normalized("NFC", name) for name in names)
    character, _ = d12.fill_in(
        d12.Character(one, f"{words}\n{other}"),
        attributes=[d12.Rating(one, 0)],
        skills=[d12.Rating(other, 20)],
        traits=[d12.Trait(one, (one, other)), d12.Trait(other)],
        gifts=[d12.Gift(one, f"{words}\n{words}", roll, -1, healing=roll), d12.Gift(other, damage=roll)],
        weapons=[d12.Weapon(one, roll)],
        items=[d12.Possession(one, 1), d12.Possession(other, 7)],
        counters=[d12.Counter(one, 0, 0), d12.Counter(other, 5)],
    )
    both = [choose_health(character, other), d12.Character(other)]
    assert characters(csv_header(D12, language) + csv_rows(both, language)) == both


def test_a_rows_counters_keep_their_order_and_the_first_is_health():
    (draft,) = read_roster(
        f"{HEADER}\nRoi|Fuerza 3||||||PV 8/10, Monedas 30, Maná 2\n".encode(), D12_RULES, 9
    ).drafts
    sheet = sheet_of(draft.character)
    assert ([each.name for each in sheet.counters], sheet.health_counter) == (["PV", "Monedas", "Maná"], "PV")


def test_a_column_chooses_the_counter_that_is_health():
    def examined(counters, chosen):
        file = f"{HEADER}|Contador de salud\nRoi|Fuerza 3||||||{counters}|{chosen}\n"
        return examine_roster(file.encode(), D12_RULES, 9)

    assert (
        sheet_of(examined("Vida 3, Aguante 8/10", "AGUANTE").drafts[0].character).health_counter == "Aguante"
    )
    assert 'Contador de salud: Roi has no counter called "PV".' in str(examined("Vida 3", "PV").refusal)
    assert [each.column for each in examined("Vida tres", "Vida").refusal.problems] == ["Contadores"]
