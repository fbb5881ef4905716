"""What commands show: percentages, bars and progress, in whatever encoding the terminal has."""

import sys
from fractions import Fraction
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.progress import Progress

_FAINT = Fraction(1, 20_000)
_PLAIN_SIGNS = str.maketrans({"−": "-", "±": "+-", "…": "...", "█": "#", **dict.fromkeys("▏▎▍▌▋▊▉")})


def percent(chance: Fraction | float) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if 0 < chance < _FAINT:
        return "<0.01%"
    return ">99.99%" if 0 < 1 - chance < _FAINT else f"{float(chance):.2%}"


def margin(result: dict[str, Any]) -> str:
    """Of a side's or a build's rate of wins, in points."""
    return f"±{100 * result['margin']:.2f}"


def bar(share: Fraction | float, room: int) -> str:
    whole, eighths = divmod(round(8 * room * share), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths]).rstrip()


def print_lines(lines: list[str]) -> None:
    text, encoding = "\n".join(lines), sys.stdout.encoding
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_PLAIN_SIGNS).encode(encoding, "backslashreplace").decode(encoding)
    sys.stdout.write(text + "\n")


def progress_bar() -> "Progress":
    """It shows on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, disable=not console.is_terminal)
