import pytest

from tests.support.printouts import mage, pages_of, squeezed, text_of
from tirada_rules.d12 import Character, Gift, Rating, Trait, Weapon
from tirada_rules.d12.character import Gauge
from tirada_rules.printing import Paper
from tirada_rules.text import Language
from tirada_worker.sheets.d12 import d12_printout


def circles_on(pdf):
    """How many are filled and how many empty, counting the curved paths that the page paints."""
    filled = empty = 0
    curved = False
    for _, operator in pages_of(pdf)[0].get_contents().operations:
        filled += curved and operator in (b"B", b"f")
        empty += curved and operator == b"S"
        curved = operator == b"c" or (curved and operator == b"h")
    return filled, empty


@pytest.mark.parametrize(("circles", "empty"), [(0, 5), (3, 2), (5, 0), (7, 3), (20, 0)])
def test_a_rating_is_filled_circles_and_empty_ones_up_to_a_group_of_five(renderer, circles, empty):
    def printed(*skills):
        return circles_on(renderer.pdf([d12_printout(Character("Ana", skills=skills), Language.ES)]))

    on_other_lines = printed()[1] - 5
    assert printed(Rating("Pelea", circles)) == (circles, on_other_lines + empty)


@pytest.mark.parametrize(
    ("language", "traits", "heals"),
    [(Language.ES, "Rasgos mágicos", "cura"), (Language.EN, "Magic traits", "heals")],
)
def test_a_sheet_shows_everything_that_the_character_has(renderer, language, traits, heals):
    text = text_of(renderer.pdf([d12_printout(mage(), language)]))
    for words in (
        "Destreza Voluntad",
        "Pelea Saber arcano",
        "Monedas 30 Vida 9 / 12",
        f"{traits} Camino del Fuego Llamas · Humo",
        f"Manos tibias 1d12 ≥ 7 · {heals} 1d4 Cierra heridas leves.",
        "Daga 1d4+1",
        "Velas ×3",
    ):
        assert squeezed(words) in text


def test_every_list_keeps_a_spare_line():
    full_rows = mage(attributes=tuple(Rating(f"A{n}", 1) for n in range(6)))
    assert [section.entries[-1].name for section in d12_printout(full_rows, Language.ES).sections] == [""] * 7


def veteran(skills):
    return mage(
        description="Vino del norte con una deuda, un perro y poca paciencia. " * 3,
        attributes=tuple(Rating(f"Atributo {n}", 3) for n in range(6)),
        skills=tuple(Rating(f"Habilidad {n}", 2) for n in range(skills)),
        gifts=tuple(Gift(f"Don {n}", "Cierra heridas leves.", "1d12", 7, healing="1d4") for n in range(3)),
        weapons=tuple(Weapon(f"Arma {n}", "1d6") for n in range(3)),
        items={f"Objeto {n}": 1 for n in range(9)},
        counters={"Vida": Gauge(20, 20), "Maná": Gauge(5, 10), "Monedas": Gauge(30)},
    )


@pytest.mark.parametrize("paper", Paper)
def test_a_full_sheet_gives_up_its_spare_lines_and_some_size_to_stay_on_one_page(renderer, paper):
    counts = (3, 15, 27)
    pages = pages_of(renderer.pdf([d12_printout(veteran(n), Language.ES) for n in counts], paper))
    for skills, page in zip(counts, pages, strict=True):
        text = squeezed(page.extract_text())
        assert (text.count("Habilidad") - 1, text.count("Objeto") - 1, text.count("paciencia")) == (
            skills,
            9,
            3,
        )


def test_entries_taller_than_a_page_flow_on_to_the_next(renderer):
    trait = Trait("Todo", tuple(f"etiqueta{n:03} " + "larga " * 20 for n in range(100)))
    gift = Gift("Letanía", "\n".join(f"verso{n:03}" for n in range(200)))
    pages = pages_of(renderer.pdf([d12_printout(mage(traits=(trait,), gifts=(gift,)), Language.ES)]))
    texts = [page.extract_text() for page in pages]
    for word, count in (("etiqueta0", 100), ("verso", 200)):
        on_each_page = [text.count(word) for text in texts]
        assert max(on_each_page) < sum(on_each_page) == count
