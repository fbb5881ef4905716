"""Keeping text from being run as a formula by the spreadsheet that opens a CSV file."""

import re

# Apostrophes before the sign count too, so that guarding can always be undone.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def guarded(text: str) -> str:
    """A CSV cell for this text: with an apostrophe before it, if it would pass for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    """The text that `guarded` was given. Any other apostrophe is part of the text."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
