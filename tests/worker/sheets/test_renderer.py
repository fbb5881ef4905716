import struct
import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import pytest
import typst
from pypdf import PdfReader, mult

from tests.support.printouts import MARKUP, hoarder, mage, pages_of, saying_everywhere, squeezed, text_of
from tirada_rules.d12 import Character
from tirada_rules.printing import Paper
from tirada_rules.text import Language
from tirada_worker.sheets.d12 import blank_d12_printout, d12_printout
from tirada_worker.sheets.renderer import TEMPLATE, join_pdfs, template_inputs
from tirada_worker.sheets.two_d6 import blank_two_d6_printout, two_d6_printout


def sheet(name="Maeve", **changes):
    return d12_printout(mage(name, **changes), Language.ES)


@pytest.mark.parametrize("blank", [blank_two_d6_printout, blank_d12_printout])
@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize(("paper", "points"), [(Paper.A4, (595, 842)), (Paper.LETTER, (612, 792))])
def test_a_blank_sheet_is_one_page_of_the_paper_asked_for(renderer, blank, language, paper, points):
    (page,) = pages_of(renderer.pdf([blank(language)], paper))
    assert (round(page.mediabox.width), round(page.mediabox.height)) == points


def test_each_sheet_starts_a_page_and_its_later_pages_say_whose_they_are(renderer):
    crowded = two_d6_printout(*hoarder("Żaneta Ἀριάδνη"), Language.ES)
    pages = pages_of(renderer.pdf([sheet("Ana"), crowded, sheet("Eva")]))
    first, second, continued, last = (squeezed(page.extract_text()) for page in pages)
    assert (first[:3], second[:13], last[:3]) == ("Ana", "ŻanetaἈριάδνη", "Eva")
    assert continued.endswith(squeezed("Żaneta Ἀριάδνη Ficha de personaje · 2d6 · 2"))
    assert last.endswith("d12")


def test_more_sheets_than_are_laid_out_at_once_keep_their_order_and_bookmarks(renderer):
    names = [f"Guardia {n}" for n in range(85)]
    reader = PdfReader(BytesIO(renderer.pdf([sheet(name) for name in names])))
    assert len(reader.pages) == len(names)
    bookmarks = [(each.title, reader.get_destination_page_number(each)) for each in reader.outline]
    assert bookmarks == [(name, page) for page, name in enumerate(names)]


def test_pdfs_are_joined_in_order(renderer):
    joined = join_pdfs([renderer.pdf([sheet("Ana"), sheet("Eva")]), renderer.pdf([sheet("Ida")])])
    assert [page.extract_text()[:3] for page in pages_of(joined)] == ["Ana", "Eva", "Ida"]


def test_a_pdf_of_nothing_is_refused(renderer):
    with pytest.raises(ValueError, match="at least one sheet"):
        renderer.pdf([])


def test_there_is_an_image_for_each_page(renderer):
    (image,) = renderer.pngs(sheet(), Paper.LETTER)
    assert (image[1:4], struct.unpack(">2I", image[16:24])) == (b"PNG", (1224, 1584))
    assert len(renderer.pngs(two_d6_printout(*hoarder(), Language.EN))) == 2


def test_bare_typst_on_the_template_gives_the_same_bytes(renderer):
    inputs = template_inputs([sheet()], Paper.A4)
    bare = typst.compile(TEMPLATE, sys_inputs=inputs, ignore_system_fonts=True, pdf_tags=False)
    assert renderer.pdf([sheet()]) == bare


def test_markup_is_printed_as_it_was_typed(renderer):
    first, game, second = saying_everywhere(MARKUP)
    assert text_of(renderer.pdf([two_d6_printout(first, game, Language.ES)])).count(squeezed(MARKUP)) >= 9
    assert text_of(renderer.pdf([d12_printout(second, Language.ES)])).count(squeezed(MARKUP)) >= 10


def test_an_unbroken_word_wraps_wherever_it_is_typed(renderer):
    first, game, second = saying_everywhere("W" * 200)
    pdf = renderer.pdf([two_d6_printout(first, game, Language.ES), d12_printout(second, Language.ES)])
    lines = [line for page in pages_of(pdf) for line in page.extract_text().splitlines()]
    assert text_of(pdf).count("W" * 200) >= 19
    # The widest line of the smallest type holds fewer than this.
    assert max(line.count("W") for line in lines) < 70


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("words", ["W" * 200, "ancha " * 33])
def test_no_line_starts_off_the_paper(renderer, paper, words):
    first, game, second = saying_everywhere(words)
    starts = []

    def note(text, matrix, text_matrix, *_):
        if text.strip():
            starts.append(mult(text_matrix, matrix)[4:])

    pdf = renderer.pdf([two_d6_printout(first, game, Language.ES), d12_printout(second, Language.ES)], paper)
    for page in pages_of(pdf):
        page.extract_text(visitor_text=note)
    assert len(starts) > 100
    assert all(10 < x < page.mediabox.width - 10 and 10 < y < page.mediabox.height - 10 for x, y in starts)


@pytest.mark.parametrize("mark", "!.(¿/-")
def test_a_long_row_of_spaced_punctuation_wraps(renderer, mark):
    printout = d12_printout(Character("Ana", f"{mark} " * 400), Language.ES)
    (page,) = pages_of(renderer.pdf([replace(printout, reminders=())]))
    on_each_line = [line.count(mark) for line in page.extract_text().splitlines()]
    assert sum(on_each_line) == 400
    assert max(on_each_line) < 150


def test_the_longest_description_is_printed_to_its_last_word(renderer):
    words = [f"p{n:08}" for n in range(2_000)]
    pages = pages_of(renderer.pdf([sheet(description=" ".join(words))]))
    assert len(pages) > 3
    assert [word for page in pages for word in page.extract_text().split() if word[:2] == "p0"] == words


def test_text_as_people_paste_it_prints_like_clean_text():
    pasted = sheet(" I\u0301n\u0303igo\t el\nRojo\x00", description="\r\nUno\r\ndos \r\n \r\n\r\nTres\u2028")
    assert pasted == sheet("Íñigo el Rojo", description="Uno\ndos\n\nTres")
    assert pasted.description == ("Uno\ndos", "Tres")


def test_a_child_forked_after_importing_can_print():
    script = """
import os, signal
from tirada_rules.text import Language
from tirada_worker.sheets.d12 import blank_d12_printout
from tirada_worker.sheets.renderer import Renderer
if os.fork():
    os.wait()
else:
    signal.alarm(60)
    os.write(1, Renderer(system_fonts=False).pdf([blank_d12_printout(Language.ES)] * 2))
    os._exit(0)
"""
    pdf = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert len(pages_of(pdf)) == 2
