"""Rolls and odds in the terminal. They need no server."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from fractions import Fraction
from typing import Annotated

import typer

import tirada_rules
from tirada_cli.terminal import bar, percent, print_lines
from tirada_rules import Odds, Refusal, SeededDice
from tirada_rules.dice import describe, parse

commands = typer.Typer()

Words = Annotated[
    list[str],
    typer.Argument(metavar="EXPRESSION", help='Dice notation, such as "2d6+3" or "4d6kh3".'),
]
Difficulty = Annotated[int | None, typer.Option(help="A total to reach.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

# An expression may start with a minus sign.
_ANY_WORDS = {"ignore_unknown_options": True}
_MOST_ROWS = 60
_WIDEST_BAR = 50


@commands.command(context_settings=_ANY_WORDS)
def roll(
    words: Words,
    seed: Annotated[str | None, typer.Option(help="The same seed always gives the same dice.")] = None,
    difficulty: Difficulty = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice."""
    with _refusals_told(as_json):
        rolled = tirada_rules.roll(_expression(words), None if seed is None else SeededDice(seed))
    fields, lines = asdict(rolled), [describe(rolled)]
    if difficulty is not None:
        success = rolled.total >= difficulty
        fields |= {"difficulty": difficulty, "success": success}
        lines.append(f"{'Success' if success else 'Failure'} against difficulty {difficulty}")
    print_lines([json.dumps(fields)] if as_json else lines)


@commands.command(context_settings=_ANY_WORDS)
def odds(words: Words, difficulty: Difficulty = None, as_json: AsJson = False) -> None:
    """Show the exact odds of a roll."""
    with _refusals_told(as_json):
        text = _expression(words)
        formula, found = parse(text).formula, tirada_rules.odds(text)
    fields = {"expression": formula, **_odds_fields(found)}
    lines = [f"{formula}: mean {found.mean:,.2f}, standard deviation {found.standard_deviation:,.2f}"]
    lines += _chart(found)
    if difficulty is not None:
        chance = found.at_least(difficulty)
        fields |= {"difficulty": difficulty, "success": _chance_fields(chance)}
        exactly = f" ({chance})" if 1 < chance.denominator < 10**9 else ""
        lines.append(f"Chance of {difficulty} or more: {percent(chance)}{exactly}")
    print_lines([json.dumps(fields)] if as_json else lines)


def _expression(words: list[str]) -> str:
    for word in words:
        if word.startswith("--") and word[2:4].isalpha() and word[2:4].lower() != "df":
            raise typer.BadParameter(f"there is no option {word!r}.")
    text = " ".join(words)
    for warning in parse(text).warnings:
        typer.echo(f"Warning: {warning.message.en}", err=True)
    return text


@contextmanager
def _refusals_told(as_json: bool) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if as_json:
            errors = [{"code": fault.code, "message": fault.message.en} for fault in refusal.faults]
            print_lines([json.dumps({"userErrors": errors})])
        raise


def _chance_fields(chance: Fraction) -> dict[str, object]:
    return {"probability": float(chance), "fraction": f"{chance.numerator}/{chance.denominator}"}


def _odds_fields(found: Odds) -> dict[str, object]:
    return {
        "outcomes": [{"total": total, **_chance_fields(p)} for total, p in found.probabilities.items()],
        "mean": found.mean,
        "standardDeviation": found.standard_deviation,
        "minimum": found.minimum,
        "maximum": found.maximum,
        "remainder": float(found.remainder),
    }


def _rows(found: Odds) -> list[tuple[str, Fraction]]:
    """A row for each total. Where there are too many, the faint ends are folded and the rest grouped."""
    totals = list(found.probabilities)
    if len(totals) <= _MOST_ROWS and not found.remainder:
        return [(str(total), chance) for total, chance in found.probabilities.items()]
    visible = max(found.probabilities.values()) / (8 * _WIDEST_BAR)
    first, *_, last = [total for total, chance in found.probabilities.items() if chance >= visible] * 2
    width = (last - first) // _MOST_ROWS + 1
    groups: dict[int, Fraction] = {}
    for total, chance in found.probabilities.items():
        if first <= total <= last:
            start = total - (total - first) % width
            groups[start] = groups.get(start, 0) + chance
    rows = [
        (str(start) if start == (end := min(start + width - 1, last)) else f"{start} to {end}", chance)
        for start, chance in groups.items()
    ]
    below = [(f"under {first}", 1 - found.at_least(first))] if totals[0] < first else []
    above = [(f"over {last}", found.at_least(last + 1))] if totals[-1] > last else []
    return below + rows + above


def _chart(found: Odds) -> list[str]:
    rows = _rows(found)
    margin = max(len(name) for name, _ in rows)
    room = max(min(shutil.get_terminal_size().columns - margin - 10, _WIDEST_BAR), 10)
    tallest = max(chance for _, chance in rows)
    return [
        f"{name:>{margin}} {percent(chance):>7} {bar(chance / tallest, room)}".rstrip()
        for name, chance in rows
    ]
