"""Reading the sides of a fight as people type them: "Brunilda, Íñigo at 20 m" and "3-8 Trasgo"."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import typer

from tirada_cli.failures import Failure

_COMMA = re.compile(r"(?<!\d),|,(?!\d+\s*m?\s*(?:,|$))")  # Not that of "at 2,5 m".
_COPIES = re.compile(r"(?P<count>\d{1,9})(?:\s*[-–—−]\s*(?P<upTo>\d{1,9}))?(?:\s*[x×])?\s+(?P<rest>.+)", re.I)
_CASTING = re.compile(r"(?P<name>.+)\s+(?:casts|conjura)(?:\s+(?P<spell>.+))?", re.I)
_METRES = r"(?P<metres>\d{1,9}(?:[.,]\d+)?)\s*m?"
_SHOOTING = re.compile(rf"(?P<rest>.+)\s+(?:at|a)\s+{_METRES}", re.I)
_WIELDING = re.compile(r"\s+(?:with|con)\s+", re.I)
_LINES = re.compile(
    r"(?P<path>.+\.jsonl)(?:\s*:\s*(?:(?P<first>\d{1,9})(?:\s*[-–—−]\s*(?P<last>\d{1,9}))?|(?P<name>.+)))?",
    re.I,
)

Fighter = dict[str, Any]
"""The fields of a `FighterInput`."""


class BatchLines(NamedTuple):
    path: str
    numbers: range | None
    name: str | None


def entries(side: str) -> list[str]:
    if not (found := [entry.strip() for entry in _COMMA.split(side) if entry.strip()]):
        raise Failure('A side needs a fighter. Write it as "Brunilda, Íñigo" or "6 Trasgo".')
    return found


def readings(entry: str) -> Iterator[tuple[str, Fighter]]:
    """Each way to read an entry as a name and the rest. Longer names come first: one may be "Juan con Suerte"."""
    yield from _attacks(entry)
    if copies := _COPIES.fullmatch(entry):
        counts = {field: int(copies[field]) for field in ("count", "upTo") if copies[field]}
        yield from ((name, counts | attack) for name, attack in _attacks(copies["rest"]))


def metres(typed: str) -> float:
    if not (found := re.fullmatch(_METRES, typed.strip(), re.I)):
        raise typer.BadParameter("Write a number of metres, as in 20 or 12.5.")
    return float(found["metres"].replace(",", "."))


def _is_file_name(name: str) -> bool:
    return name.lower().endswith(".json") or bool(_LINES.fullmatch(name))


def batch_lines(name: str) -> BatchLines | None:
    """Of a name like characters.jsonl, with :3, :1-4 or :Brunilda after it or with nothing."""
    if not (found := _LINES.fullmatch(name)):
        return None
    if not found["first"]:
        return BatchLines(found["path"], None, found["name"])
    first, last = int(found["first"]), int(found["last"] or found["first"])
    if not 0 < first <= last:
        raise Failure(f"{name}: lines count from 1, and upwards.")
    return BatchLines(found["path"], range(first, last + 1), None)


def names_a_file(entry: str) -> bool:
    return any(_is_file_name(name) for name, _ in readings(entry))


def fighter_from_file(entry: str) -> Fighter:
    """By the first reading of the entry that names a file. If none exists, the last is the one to report.

    After a batch's file, "with" and the like start an attack, and are no part of a character's name.
    """
    likely = [(name, rest) for name, rest in readings(entry) if _is_file_name(name)]
    paths = {name: lines.path if (lines := batch_lines(name)) else name for name, _ in likely}
    found = [(name, rest) for name, rest in likely if Path(paths[name]).expanduser().exists()] or likely[-1:]
    name, rest = min(
        (each for each in found if paths[each[0]] == paths[found[0][0]]), key=lambda each: len(each[0])
    )
    return {"characterId": name, **rest}


def _attacks(text: str) -> Iterator[tuple[str, Fighter]]:
    yield text, {"attack": "BEST"}
    if casting := _CASTING.fullmatch(text):
        yield casting["name"], {"spell": casting["spell"]} if casting["spell"] else {"attack": "STAFF"}
    shot: Fighter = {}
    if shooting := _SHOOTING.fullmatch(text):
        text, shot = (
            shooting["rest"],
            {"attack": "SHOT", "distance": metres(shooting["metres"])},
        )
        yield text, shot
    for word in reversed(list(_WIELDING.finditer(text))):
        yield text[: word.start()], shot | {"weapon": text[word.end() :]}
