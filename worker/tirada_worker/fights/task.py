"""The task of a fight simulation."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tirada_rules.refusals import Notice
from tirada_service.games.two_d6.lineups import FightSimulationOrder, Lineup
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.jobs.summaries import FightSummaries
from tirada_service.store.jobs.pieces import FileBuffer
from tirada_worker.bulk.keystream import Keystream
from tirada_worker.fights.matchups import Matchups
from tirada_worker.fights.playing import fights_at_once, play, turns_a_fight
from tirada_worker.fights.summing import Tally, as_csv, summary
from tirada_worker.task import Task, cut

_CHUNK_TURNS = 2**25
"""The work of a chunk in which nobody dies. A chunk has one keystream, so this decides what a seed gives."""


class FightSimulationTask(Task[FightSimulationOrder]):
    """The places of the job are the fights of its first variant, then those of the next."""

    @cached_property
    def chunks(self) -> list[range]:
        count = self.order.count
        return [
            range(number * count + fights.start, number * count + fights.stop)
            for number, lineup in enumerate(self._variants)
            for fights in cut(count, self._fights_a_chunk(lineup))
        ]

    async def run(self, places: range, files: FileBuffer) -> Sequence[Notice]:
        order = self.order
        number, first = divmod(places.start, order.count)
        lineup = self._variants[number]
        # By its size and not its number, so that a variant gives what a job of its own would.
        dice, forms = Keystream(order.seed, lineup.size, first), np.zeros(len(places), np.int8)
        fights = play(lineup, self._matchups, order.turn_order, order.max_rounds, dice, forms)
        files.add(_tally_name(number), Tally.of(fights, lineup.size).packed())
        return ()

    async def close(self, parts: Sequence[FilePart], files: FileBuffer) -> FightSummaries:
        summaries = []
        for number, lineup in enumerate(self._variants):
            packed = [await self.storage.read(part) for part in parts if part.name == _tally_name(number)]
            summaries.append(summary(lineup, self.order.count, Tally.sum_of(packed), self.order.rules.game))
        files.add("fights.csv", as_csv(summaries))
        return FightSummaries(tuple(summaries))

    @cached_property
    def _variants(self) -> list[Lineup]:
        return self.order.lineup.variants()

    @cached_property
    def _matchups(self) -> Matchups:
        return Matchups(self.order.lineup, self.order.max_rounds, self.order.rules.game)

    def _fights_a_chunk(self, lineup: Lineup) -> int:
        return min(fights_at_once(lineup), _CHUNK_TURNS // turns_a_fight(lineup, self.order.max_rounds))


def _tally_name(variant: int) -> str:
    return f".tally-{variant}"
