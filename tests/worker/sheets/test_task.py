import zlib
from io import BytesIO
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from tests.support.jobs import files, json_lines, pages, run
from tirada_service.features.jobs.sheets import _FONTS_BYTES, _SHEET_BYTES

pytestmark = pytest.mark.usefixtures("worker")


def printed(client, **given):
    return pages(files(run(client, "sheetsStart", **given))["sheets.pdf"])


def test_sheets_come_in_the_order_asked_and_in_the_requests_language(gm):
    knight, hunter = gm.knight(), gm.hunter()
    first, second = printed(gm, characterIds=[hunter["id"], knight["id"]])
    assert ("Íñigo" in first, "Brunilda" in second, "Knight" in second) == (True, True, True)
    assert "Caballero" in printed(gm, characterIds=[knight["id"]], language="ES")[0]


def test_both_games_print_on_either_paper_and_blank(gm, d12_gm):
    d12_gm.mage()
    assert "Camino del Fuego" in printed(d12_gm)[0]
    assert printed(gm, blank=1) != printed(d12_gm, blank=1)
    letter = PdfReader(BytesIO(files(run(gm, "sheetsStart", blank=2, paper="LETTER"))["sheets.pdf"]))
    assert [(page.mediabox.width, page.mediabox.height) for page in letter.pages] == [(612, 792)] * 2


@pytest.mark.parametrize("format", _SHEET_BYTES)
def test_ordinary_sheets_fit_the_room_that_their_job_reserves(gm, format):
    batch = run(gm, "characterBatchStart", count=4, shopping=True, seed="feria")
    made = files(run(gm, "sheetsStart", jobId=batch["id"], format=format, language="ES"))
    assert sum(len(zlib.compress(each)) for each in made.values()) <= _FONTS_BYTES + 4 * _SHEET_BYTES[format]


def test_a_player_prints_no_hidden_sheet(gm):
    player, goblin = gm.invite(), gm.goblin()
    gm.do("npcReveal", characterIds=[goblin["id"]], visibility="ON_STAGE")
    assert player.refusal("sheetsStart")["code"] == "INVALID_INPUT"
    gm.knight()
    assert ["Brunilda" in page for page in printed(player)] == [True]
    assert player.denial("sheetsStart", characterIds=[goblin["id"]]) == "FORBIDDEN"
    assert ["Trasgo" in page for page in printed(gm)] == [True, False]


def test_a_png_is_named_after_its_character_but_never_as_a_path(gm):
    gm.knight(name='../"Łucja"\\Ω')
    job = run(gm, "sheetsStart", format="PNG")
    answer = gm.http("GET", job["files"][0]["url"])
    assert (job["files"][0]["name"], answer.content[:4]) == ("1-Łucja-Ω.png", b"\x89PNG")
    assert answer.headers["content-disposition"] == (
        "inline; filename=\"1-_ucja-_.png\"; filename*=UTF-8''1-%C5%81ucja-%CE%A9.png"
    )


def test_a_batch_that_was_not_saved_prints_as_one_zip_across_chunks(gm):
    batch = run(gm, "characterBatchStart", count=102, seed="s")
    names = [line["name"] for line in json_lines(files(batch)["characters.jsonl"])]
    with ZipFile(
        BytesIO(files(run(gm, "sheetsStart", jobId=batch["id"], format="ZIP"))["sheets.zip"])
    ) as archive:
        assert archive.testzip() is None
        assert [name[:3] for name in archive.namelist()] == [f"{n:03}" for n in range(1, 103)]
        for place in (0, 101):
            assert names[place] in pages(archive.read(archive.namelist()[place]))[0]


def test_a_pdf_has_up_to_200_sheets(gm):
    made = files(run(gm, "sheetsStart", blank=201))
    counts = {name: len(PdfReader(BytesIO(pdf)).pages) for name, pdf in made.items()}
    assert counts == {"sheets-1.pdf": 200, "sheets-2.pdf": 1}


def test_a_saved_batch_prints_its_characters_as_they_are_now(gm):
    batch = run(gm, "characterBatchStart", count=1, save=True)
    gm.do("characterEdit", characterId=gm.campaign("characters")["nodes"][0]["id"], name="Urraca")
    assert "Urraca" in printed(gm, jobId=batch["id"])[0]


def test_a_character_that_no_font_has_gives_a_warning(gm):
    gm.knight(name="Runa \U0010fffd")
    assert [warning["code"] for warning in run(gm, "sheetsStart")["warnings"]] == ["MISSING_GLYPH"]


def test_what_cannot_be_printed_is_refused(gm, d12_gm):
    rolls = run(gm, "bulkRollStart", expression="1d6")
    assert gm.refusal("sheetsStart", jobId=rolls["id"])["code"] == "INVALID_INPUT"
    assert gm.refusal("sheetsStart", jobId=rolls["id"], blank=1)["code"] == "INVALID_INPUT"
    assert d12_gm.refusal("sheetsStart", jobId=rolls["id"])["code"] == "NOT_FOUND"
    assert gm.refusal("sheetsStart", characterIds=[d12_gm.mage()["id"]])["code"] == "NOT_FOUND"
