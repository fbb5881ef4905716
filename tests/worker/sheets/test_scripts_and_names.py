from io import BytesIO

import pytest
from pypdf import PdfReader, mult

from tests.support.jobs import run
from tirada_rules.d12 import Character
from tirada_rules.text import Language
from tirada_worker.sheets.d12 import d12_printout


def test_each_line_runs_the_way_of_its_first_letter(renderer):
    description = "111 שלום\n222 hola שלום\n\n333 مرحبا"
    pdf = renderer.pdf([d12_printout(Character("Roi", description), Language.ES)])
    page, starts = PdfReader(BytesIO(pdf)).pages[0], {}

    def note(text, user, matrix, *_):
        starts.update({mark: mult(matrix, user)[4] for mark in ("111", "222", "333") if mark in text})

    page.extract_text(visitor_text=note)
    on_the_right = {mark: x > page.mediabox.width / 2 for mark, x in starts.items()}
    assert on_the_right == {"111": True, "222": False, "333": True}


@pytest.mark.usefixtures("worker")
def test_one_characters_pdf_is_downloaded_under_its_name(gm):
    def saved_as(**given):
        [file] = run(gm, "sheetsStart", **given)["files"]
        assert file["name"] == "sheets.pdf"
        return gm.http("GET", file["url"]).headers["content-disposition"].rpartition("''")[2]

    hunter, _ = gm.hunter(), gm.knight()
    batch = run(gm, "characterBatchStart", count=1, names=['Gil "el Mudo"/..'])
    assert saved_as(characterIds=[hunter["id"]]) == "%C3%8D%C3%B1igo.pdf"
    assert saved_as(jobId=batch["id"]) == "Gil-el-Mudo.pdf"
    assert saved_as() == saved_as(blank=1) == "sheets.pdf"
