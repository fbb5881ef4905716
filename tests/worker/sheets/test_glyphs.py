import pytest
import typst

from tests.support.fonts import font_with
from tests.support.printouts import knight, mage
from tirada_rules.d12 import Gift, Trait
from tirada_rules.printing import Paper
from tirada_rules.refusals import WarningCode
from tirada_rules.text import Language
from tirada_rules.two_d6 import BY_THE_BOOK
from tirada_worker.sheets.d12 import d12_printout
from tirada_worker.sheets.glyphs import ALWAYS_DRAWN
from tirada_worker.sheets.renderer import Renderer, template_inputs
from tirada_worker.sheets.two_d6 import two_d6_printout


def printed(*characters):
    return [d12_printout(character, Language.ES) for character in characters]


def archivable(printouts):
    """Typst's own verdict: it refuses to write PDF/A with a glyph missing."""
    source = b'#set text(font: "Libertinus Serif")\n#sys.inputs.sheets'
    inputs = template_inputs(printouts, Paper.A4)
    try:
        typst.compile(source, sys_inputs=inputs, ignore_system_fonts=True, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        if "could not be displayed" not in error.message:
            raise
        return False
    return True


def test_the_warning_names_the_sheet_and_what_it_lacks_in_both_languages(renderer):
    (notice,) = renderer.missing_glyphs(printed(mage("Żaneta Ἀριάδνη"), mage("Li 龍"), mage("Ольга")))
    assert notice.code is WarningCode.MISSING_GLYPH
    assert "«Li 龍»" in notice.message.es
    assert '"Li 龍" has boxes in place of what no font has: 龍 (U+9F8D).' in notice.message.en


@pytest.mark.parametrize(
    "changes",
    [
        {"description": "龍"},
        {"traits": (Trait("a", ("龍",)),)},
        {"gifts": (Gift("a", "龍"),)},
        {"items": {"龍": 1}},
    ],
)
def test_every_part_of_a_sheet_is_searched(renderer, changes):
    assert len(renderer.missing_glyphs(printed(mage(**changes)))) == 1


def test_a_long_list_is_counted(renderer):
    (notice,) = renderer.missing_glyphs(
        printed(mage(description="".join(map(chr, range(0x4E00, 0x4E00 + 2_500)))))
    )
    assert "(U+4E09) and 2490 more." in notice.message.en


@pytest.mark.parametrize(
    "words", ["łő", "ᾆ", "龍", "🐉", "⚔", "क", "a\u0e31", "a\u200db", "❤\ufe0f", "a\tb\x07"]
)
def test_it_warns_exactly_when_typst_lacks_a_glyph(renderer, words):
    printouts = printed(mage(words))
    assert bool(renderer.missing_glyphs(printouts)) is not archivable(printouts)


def test_our_own_labels_and_the_characters_taken_for_granted_need_no_other_font():
    character = knight(health=0, description="".join(sorted(ALWAYS_DRAWN)))
    assert archivable([two_d6_printout(character, BY_THE_BOOK, language) for language in Language])


def test_a_font_in_an_extra_folder_supplies_what_was_missing(renderer, tmp_path):
    (tmp_path / "own.ttf").write_bytes(font_with("龍"))
    printouts, supplied = printed(mage("龍")), Renderer([tmp_path], system_fonts=False)
    assert renderer.missing_glyphs(printouts)
    assert not supplied.missing_glyphs(printouts)
    assert b"Triangle" in supplied.pdf(printouts)
