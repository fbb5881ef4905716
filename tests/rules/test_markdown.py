import re
import sys
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.cast import BRUNILDA, MAGE
from tests.support.rules import given_to, with_items
from tirada_rules import Language, d12
from tirada_rules.d12.markdown import markdown as d12_markdown
from tirada_rules.markdown import Section, message
from tirada_rules.text import verbatim
from tirada_rules.two_d6.character.markdown import markdown
from tirada_rules.two_d6.equipment.items import Item, ItemCategory

PARSER = MarkdownIt("commonmark").enable(["strikethrough", "table"])
MARKUP = st.lists(
    st.sampled_from(
        [*"\\`*_~|[]()<>#&!-+=.:@1a \n", "&amp;", "<b>", "http://x.y", "```", "1.", "---", "    ", "🐉"]
    )
).map("".join)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def worst_sheet(filler):
    names = [f"{n:03}" + filler * 197 for n in range(100)]
    return d12.Character(
        filler * 200,
        filler * 20_000,
        attributes=tuple(d12.Rating(name, 20) for name in names),
        skills=tuple(d12.Rating(name, 5) for name in names),
        traits=tuple(d12.Trait(name, tuple(names)) for name in names),
        gifts=tuple(d12.Gift(name, filler * 20_000, "1d12", 7, "1d6") for name in names),
        weapons=tuple(d12.Weapon(name, "1d6") for name in names),
        items=dict.fromkeys(names, 10_000),
        counters=dict.fromkeys(names, MAGE.counters["Vida"]),
    )


def test_a_2d6_sheet_shows_every_number():
    assert markdown(replace(BRUNILDA, description="De\nLugo."), Language.ES) == (
        "**Brunilda** · Caballero\n"
        "- **Estado:** Salud 17/17 · Carga 10/12 · Movimiento 7 · Oro 21\n"
        "- **Atributos:** Destreza 2 · Fuerza 6 · Resistencia 6 · Agudeza 2 · Carisma 2 · Inteligencia 2\n"
        "- **Combate:** Pegar 8 · Disparar 2 · Conjurar 2 · Defensa 9 · Absorción 3 · Poder 9\n"
        "- **Armas:** Hacha 1d8 (en uso)\n"
        "- **Armaduras:** Yelmo (en uso) · Coraza (en uso)\n"
        "- **Otros:** Equipo de aventurero · Raciones ×5\n\n"
        "De Lugo."
    )


def test_a_d12_sheet_shows_circles_tags_and_gifts():
    mage, _ = d12.fill_in(
        MAGE,
        skills=[d12.Rating("Pelea", 0), d12.Rating("Saber", 6)],
        gifts=[d12.Gift("Aliento", "Quema.", "1d12", 7, "1d8")],
    )
    assert d12_markdown(mage, Language.EN) == (
        "**Maga**\n"
        "- **Counters:** Vida 10/12 · Monedas 5\n"
        "- **Attributes:** Destreza ●●●\n"
        "- **Skills:** Pelea ○ · Saber ●×6\n"
        "- **Magic traits:** Camino del Fuego (Calor, Crear fuego, Moldear fuego, Bola de Fuego)\n"
        "- **Gifts:** Aliento (1d12 ≥ 7, damage 1d8): Quema.\n"
        "- **Weapons:** Daga 1d4+1"
    )


@given(MARKUP, MARKUP, MARKUP)
@example("*", "[a](b)", "1) a")
@example("a\\", "<b>", "- - -")
@example("_a_", "`a`", "[a]: b")
def test_users_text_stays_text(name, entry, prose):
    name, entry, prose = (" ".join(each.split()) or "x" for each in (name, entry, prose))
    text = message(name, "", [Section(verbatim("T"), [entry])], prose, Language.EN)
    blocks = PARSER.parse(text)
    assert {block.tag for block in blocks} == {"p", "ul", "li", ""}
    inlines = [block.children for block in blocks if block.type == "inline"]
    assert [[token.tag for token in inline if token.type != "text"] for inline in inlines] == [
        ["strong"] * 2
    ] * 2 + [[]]
    read = ["".join(token.content for token in inline).replace("\u200b", "") for inline in inlines]
    assert read == [name, f"T: {entry}", prose]
    assert not re.search("@(?!\u200b)|://", text)


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("filler", ["a", "*", "@", "🐉"])
def test_the_worst_d12_sheet_fits_and_accounts_for_all_that_is_left_out(filler, language):
    text = d12_markdown(worst_sheet(filler), language)
    assert units(text) <= 2000
    _, *lines, _, prose = text.split("\n")
    assert len(lines) == 7
    for line in lines:
        *shown, note = line.split(" · ")
        assert len(shown) + int(re.search(r"(\d+) (más|more)$", note)[1]) == 100
    shown, _, note = prose.partition("… (")
    assert shown.count(filler) + int(note.split()[0]) == 20_000


def test_the_worst_sheet_takes_little_work():
    """Counted in calls, which unlike time is the same on every machine."""
    sheet, calls = worst_sheet("*"), []
    sys.setprofile(lambda *_: calls.append(1))
    try:
        d12_markdown(sheet, Language.ES)
    finally:
        sys.setprofile(None)
    assert len(calls) < 200_000


def test_a_crowded_2d6_sheet_keeps_its_numbers_and_what_is_in_use():
    items = [Item(f"i{n}", verbatim("🐉" * 200), list(ItemCategory)[n % 4]) for n in range(400)]
    game = with_items(*items)
    hoarder = given_to(BRUNILDA, *(item.id for item in items), game=game)
    text = markdown(replace(hoarder, name="🐉" * 200, description="🐉" * 20_000), Language.EN, game)
    assert units(text) <= 2000
    for kept in ("Health 17/17", "Intelligence 2", "Power 9", "Axe 1d8 (equipped)", " more characters)"):
        assert kept in text


def test_a_trait_with_a_hundred_tags_shows_some_and_counts_the_rest():
    mage, _ = d12.fill_in(
        MAGE, traits=[d12.Trait("Todo", tuple(f"Etiqueta número {n:02}" for n in range(100)))]
    )
    assert "Etiqueta número 24, … y 75 más)" in d12_markdown(mage, Language.ES)


def test_one_huge_entry_crowds_out_neither_the_others_nor_the_prose():
    text = message("N", "", [Section(verbatim("T"), ["x" * 3000, "small"])], "p" * 900, Language.EN)
    assert text == "**N**\n- **T:** small · … and 1 more\n\n" + "p" * 900


@given(st.integers(0, 2100), st.lists(st.lists(st.integers(1, 300), min_size=1, max_size=9), max_size=7))
def test_a_sheet_always_fits_and_is_cut_only_when_it_must_be(prose, lists):
    sections = [Section(verbatim("T"), ["e" * size for size in sizes]) for sizes in lists]
    whole = "**N**" + "".join("\n- **T:** " + " · ".join(each.entries) for each in sections)
    whole += "\n\n" + "p" * prose if prose else ""
    text = message("N", "", sections, "p" * prose, Language.EN)
    assert units(text) <= 2000
    assert text == whole if len(whole) <= 2000 else " more" in text
