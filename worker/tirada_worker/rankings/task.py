"""The task of a ranking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from tirada_rules.dice import Budget
from tirada_rules.encounters import TurnOrder
from tirada_rules.refusals import Notice
from tirada_rules.two_d6.generation.starting_builds import KITS
from tirada_service.games.two_d6.rankings import BuildGroup, BuildRankingOrder
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.jobs.summaries import BestBuilds
from tirada_service.store.jobs.pieces import FileBuffer
from tirada_worker.bulk.keystream import Keystream
from tirada_worker.fights.matchups import Matchups
from tirada_worker.fights.playing import fights_at_once, play, turns_a_fight
from tirada_worker.rankings.standings import Standing, as_csv, best_of_each_class, ranked
from tirada_worker.task import Task, cut

_CHUNK_TURNS = 2**28
"""The work of a chunk in which nobody dies and no two builds fight alike: a second or two."""
_GROUPS_A_KIT = 2**16
"""More than a kit has builds."""


@dataclass(frozen=True, slots=True)
class _Share:
    """Some of the fights of each build of one group."""

    group: int
    fights: range


class BuildRankingTask(Task[BuildRankingOrder]):
    """Builds that fight alike share their fights, so a chunk plays fewer than it counts towards the progress."""

    @property
    def chunks(self) -> list[range]:
        return list(self._shares)

    async def run(self, places: range, files: FileBuffer) -> Sequence[Notice]:
        order, share = self.order, self._shares[places]
        group, each = self._groups[share.group], len(share.fights)
        matchups = self._matchups(share.group)
        # By its kit, so that a class gives alone what it gives among the others.
        dice = Keystream(order.seed, KITS.index(group.kit) * _GROUPS_A_KIT + group.number, share.fights.start)
        sums = np.zeros((3, count := matchups.health.shape[1]), np.int64)
        for some in cut(count * each, fights_at_once(group.lineup)):
            forms = np.arange(some.start, some.stop) // each
            for ended in play(group.lineup, matchups, TurnOrder.AS_GIVEN, order.max_rounds, dice, forms):
                figures = ended.won[0], ended.health[0] == 0, ended.health[0]
                sums += np.array([np.bincount(ended.forms, figure, count) for figure in figures], np.int64)
        files.add(_sums_name(share.group), sums[:, matchups.form_of].T.astype("<i8").tobytes())
        return ()

    async def close(self, parts: Sequence[FilePart], files: FileBuffer) -> BestBuilds:
        order, standings = self.order, list[Standing]()
        for number, group in enumerate(self._groups):
            packed = [await self.storage.read(part) for part in parts if part.name == _sums_name(number)]
            sums = np.sum([np.frombuffer(each, "<i8") for each in packed], axis=0).reshape(-1, 3).tolist()
            standings += [
                Standing(group, scores, *own) for scores, own in zip(group.builds, sums, strict=True)
            ]
        standings = ranked(standings)
        files.add("builds.csv", as_csv(standings, order))
        return best_of_each_class(standings, order)

    @cached_property
    def _groups(self) -> list[BuildGroup]:
        return self.order.groups(Budget(self.order.rules.limits))

    @cached_property
    def _shares(self) -> dict[range, _Share]:
        """Each is sized as if no two builds fought alike, which takes a group's matchups to know."""
        shares, done = {}, 0
        for number, group in enumerate(self._groups):
            builds = len(group.builds)
            turns = builds * turns_a_fight(group.lineup, self.order.max_rounds)
            for fights in cut(self.order.count, max(1, _CHUNK_TURNS // turns)):
                shares[range(done, done := done + builds * len(fights))] = _Share(number, fights)
        return shares

    @cached_property
    def _matchups(self) -> Callable[[int], Matchups]:
        """Of a group. The chunks of one come in a row, so only the last is kept."""

        @lru_cache(maxsize=1)
        def of(number: int) -> Matchups:
            group = self._groups[number]
            return Matchups(group.lineup, self.order.max_rounds, self.order.rules.game, group.builds)

        return of


def _sums_name(group: int) -> str:
    return f".sums-{group}"
