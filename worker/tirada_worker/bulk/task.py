"""The task of a bulk roll."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

import numpy as np

from tirada_rules.dice import Expression, expected_dice, parse
from tirada_rules.refusals import ErrorCode, Notice, refused
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.jobs.orders import MOST_BINS, BulkRollOrder
from tirada_service.model.jobs.summaries import RollSummaries
from tirada_service.store.jobs.pieces import FileBuffer
from tirada_worker.bulk.counting import Histogram, histogram, merged
from tirada_worker.bulk.rolling import BLOCK, roll_block
from tirada_worker.bulk.rows import Rows
from tirada_worker.bulk.summing import summaries
from tirada_worker.task import Task

# Work is reckoned in dice. A chunk is a tenth of a second or so, unless a single block is more.
_CHUNK_WORK = 2**25
_ROW_WORK = 200
_COUNTS = ".counts"


@dataclass(frozen=True, slots=True)
class _Block:
    line: int
    number: int
    rolls: int
    first: int
    """The place of its first roll in the whole job."""


class BulkRollTask(Task[BulkRollOrder]):
    @cached_property
    def chunks(self) -> list[range]:
        dice = cache(expected_dice)
        per_roll = [
            1 + dice(expression) + len(expression.formula) / 8 + _ROW_WORK * self.order.keeps_rows
            for expression in self._expressions
        ]
        chunks, first, work = [], 0, 0.0
        for block in self._blocks:
            work += block.rolls * per_roll[block.line]
            if work >= _CHUNK_WORK or block is self._blocks[-1]:
                chunks.append(range(first, block.first + block.rolls))
                first, work = chunks[-1].stop, 0.0
        return chunks

    async def run(self, places: range, files: FileBuffer) -> Sequence[Notice]:
        running, kept = _RunningCounts(), []
        for block in self._blocks:
            if block.first in places:
                expression = self._expressions[block.line]
                totals = roll_block(expression, self.order.seed, block.number, block.rolls, block.line)
                running.add(block.line, histogram(totals))
                if self.order.keeps_rows:
                    kept.append((self.order.lines[block.line], block.number * BLOCK, totals))
        files.add(_COUNTS, running.packed())
        if kept:
            rows = Rows(self.order.lines)
            header = [rows.csv_header()] if places.start == 0 else []
            files.add("rolls.csv", chain(header, *(rows.csv(*each) for each in kept)))
            files.add("rolls.jsonl", chain(*(rows.json_lines(*each) for each in kept)))
        return ()

    async def close(self, parts: Sequence[FilePart], files: FileBuffer) -> RollSummaries:
        running = _RunningCounts()
        for part in parts:
            if part.name == _COUNTS:
                for line, counts in _RunningCounts.unpacked(await self.storage.read(part)):
                    running.add(line, counts)
        return summaries(
            self.order.lines, self._expressions, list(running.settled().values()), self.order.limits
        )

    @cached_property
    def _expressions(self) -> list[Expression]:
        parsed = {
            text: parse(text, self.order.limits) for text in {line.expression for line in self.order.lines}
        }
        return [parsed[line.expression] for line in self.order.lines]

    @cached_property
    def _blocks(self) -> list[_Block]:
        blocks, before = [], 0
        for place, line in enumerate(self.order.lines):
            for number, first in enumerate(range(0, line.count, BLOCK)):
                blocks.append(_Block(place, number, min(BLOCK, line.count - first), before + first))
            before += line.count
        return blocks


class _RunningCounts:
    """The histogram of each line. It refuses to grow past `MOST_BINS` between them."""

    def __init__(self) -> None:
        self._lines: defaultdict[int, list[Histogram]] = defaultdict(list)
        self._unmerged = 0

    def add(self, line: int, counts: Histogram) -> None:
        self._lines[line].append(counts)
        self._unmerged += counts.totals.size
        if self._unmerged > MOST_BINS:
            self.settled()

    def settled(self) -> dict[int, Histogram]:
        whole = {line: merged(parts) for line, parts in sorted(self._lines.items())}
        if sum(counts.totals.size for counts in whole.values()) > MOST_BINS:
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"Salen más de {MOST_BINS} totales distintos, el límite de los histogramas de un trabajo. "
                "Haz menos tiradas, o divide el total para agruparlos: (…)/100.",
                f"More than {MOST_BINS} different totals come up, the limit for the histograms of one job. "
                "Make fewer rolls, or divide the total to group them: (…)/100.",
            )
        self._lines.update({line: [counts] for line, counts in whole.items()})
        self._unmerged = 0
        return whole

    def packed(self) -> bytes:
        """Three rows of integers: lines, totals and counts."""
        tables = [(np.full_like(h.totals, line), h.totals, h.counts) for line, h in self.settled().items()]
        return np.concatenate(tables, axis=1).astype("<i8").tobytes()

    @staticmethod
    def unpacked(packed: bytes) -> Iterator[tuple[int, Histogram]]:
        lines, totals, counts = np.frombuffer(packed, dtype="<i8").reshape(3, -1)
        for line in dict.fromkeys(lines.tolist()):
            yield line, Histogram(totals[lines == line], counts[lines == line])
