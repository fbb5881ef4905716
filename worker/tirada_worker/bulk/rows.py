"""Rolls as the rows of a CSV or a JSON Lines file. One seed gives these same bytes in every release."""

import codecs
import csv
import io
from collections.abc import Iterator, Mapping, Sequence

import orjson

from tirada_service.features.rosters.formulas import guarded
from tirada_service.model.jobs.orders import RollLine
from tirada_worker.bulk.keystream import Integers

_ROWS_AT_ONCE = 4_096


class Rows:
    """A list has a `label` column, and a job with any difficulty has `success`. `roll` counts within a line."""

    def __init__(self, lines: Sequence[RollLine]) -> None:
        self._labelled = lines[0].label is not None
        self._judged = any(line.difficulty is not None for line in lines)

    def csv_header(self) -> bytes:
        # Without the mark, Excel takes labels for Windows-1252. Digits need none, and are easier read so.
        start = codecs.BOM_UTF8 + b"label," if self._labelled else b""
        return start + b"roll,total" + b",success" * self._judged + b"\r\n"

    def csv(self, line: RollLine, before: int, totals: Integers) -> Iterator[bytes]:
        """`before` is how many of the line's rolls come before these."""
        start = "" if line.label is None else _cell(line.label) + ","
        ends = {True: ",true\r\n", False: ",false\r\n", None: "," * self._judged + "\r\n"}
        return _rows(start, ",", ends, line, before, totals)

    def json_lines(self, line: RollLine, before: int, totals: Integers) -> Iterator[bytes]:
        label = "" if line.label is None else f'"label":{orjson.dumps(line.label).decode()},'
        unjudged = ',"success":null' * self._judged + "}\n"
        ends = {True: ',"success":true}\n', False: ',"success":false}\n', None: unjudged}
        return _rows(f'{{{label}"roll":', ',"total":', ends, line, before, totals)


def _rows(
    start: str, middle: str, ends: Mapping[bool | None, str], line: RollLine, before: int, totals: Integers
) -> Iterator[bytes]:
    for first in range(0, totals.size, _ROWS_AT_ONCE):
        some = totals[first : first + _ROWS_AT_ONCE].tolist()
        rest = {
            total: f"{middle}{total}{ends[None if line.difficulty is None else total >= line.difficulty]}"
            for total in set(some)
        }
        yield "".join(
            [f"{start}{n}{rest[total]}" for n, total in enumerate(some, before + first + 1)]
        ).encode()


def _cell(text: str) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="").writerow([guarded(text)])
    return file.getvalue()
