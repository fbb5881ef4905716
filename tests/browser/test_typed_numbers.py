"""Numbers are read as the language writes them, or refused with the reason."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

IN_BOTH = {
    "1000": 1000,
    "1 000": 1000,
    "1\u202f000": 1000,
    "1'000": 1000,
    "１２": 12,
    " +3 ": 3,
    "− 3": -3,
    "1.000.000": 1e6,
    "1,000,000": 1e6,
    "1,234.5": 1234.5,
    "1.234,5": 1234.5,
    "1.5": 1.5,
    "1,5": 1.5,
    "0.125": 0.125,
    "0,125": 0.125,
    ",5": 0.5,
    **dict.fromkeys(["", "1 2", "1,2,3", "1.000,000.5", "12,34,567", "1e3", "six"]),
}


@pytest.mark.parametrize(
    ("locale", "own"),
    [
        ("en-GB", {"1,000": 1000, "-1,200": -1200, "1.000": None, "1.250": None}),
        ("es-ES", {"1.000": 1000, "-1.200": -1200, "1,000": None, "1,250": None}),
    ],
)
def test_what_is_typed_is_read_and_what_is_printed_is_read_back(visit, locale, own):
    printed = [1217, 12_345_678, -1200, 0.5]
    read, figures, fields = visit(locale=locale).page.evaluate(
        """async ([typed, values]) => {
            const { parseNumber, typedAs } = await import("/table/ui/typed-numbers.js");
            const { figure } = await import("/table/language.js");
            const read = (text) => (Number.isNaN(parseNumber(text)) ? null : parseNumber(text));
            return [typed.map(read), values.map(figure).map(read), [...values, 1.125].map(typedAs).map(read)];
        }""",
        [[*IN_BOTH, *own], printed],
    )
    assert dict(zip([*IN_BOTH, *own], read, strict=True)) == IN_BOTH | own
    assert (figures, fields) == (printed, [*printed, 1.125])


def test_a_thousand_coins_are_never_one(visit, gm):
    knight, dj = gm.knight(), visit(gm)
    dj.tab("Sheet")
    dj.press("Grant loot")
    dj.fill({"Gold": "1.000"})
    dj.press("More: Gold", "Grant loot")
    expect(dj.field("Gold")).to_have_accessible_description(
        '"1.000" could be thousands or decimals. For thousands, type 1000.'
    )
    dj.fill({"Gold": "1,200"})
    dj.submit("Grant loot")
    assert gm.sheet(knight)["gold"] == 1221
