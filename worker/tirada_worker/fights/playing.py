"""Playing many fights between the same two sides at once, a turn at a time. Every die is drawn.

Each array has a row for each fighter, copies included, and a column for each fight that is still going. A turn
works on whole rows, and masks out the fights where it does nothing: that is quicker than picking the others out.
Marks are viewed as bytes to multiply by them, which spares numpy a conversion.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from tirada_rules.encounters import TurnOrder
from tirada_rules.two_d6.checks import TWO_D6
from tirada_service.games.two_d6.lineups import Lineup
from tirada_worker.bulk.keystream import Integers, Keystream
from tirada_worker.bulk.rolling import roll_many
from tirada_worker.fights.aiming import AIM, Marks
from tirada_worker.fights.matchups import THROWS, Matchups
from tirada_worker.fights.summing import Tally

Cells = slice | NDArray[np.intp]
"""One fighter of each fight, as an index into a flattened array."""


def play(
    lineup: Lineup, matchups: Matchups, order: TurnOrder, max_rounds: int, dice: Keystream, count: int
) -> Tally:
    fights = _Fights(lineup, matchups, order, dice, count)
    for number in range(max_rounds):
        fights.play_round(number)
        fights.end(those_undecided_too=number + 1 == max_rounds)
        if not fights.going:
            break
    return fights.tally


class _Fights:
    def __init__(
        self, lineup: Lineup, matchups: Matchups, order: TurnOrder, dice: Keystream, count: int
    ) -> None:
        self._tables, self._dice = matchups, dice
        copies = [fighter.count for fighter in lineup.fighters]
        split = sum(fighter.count for fighter in lineup.sides[0].fighters)
        self._sides = slice(0, split), slice(split, lineup.size)
        self._aims = [AIM[side.targeting] for side in lineup.sides]
        self._stance_after = matchups.stance_after.repeat(copies, axis=0)
        self._health = matchups.health.repeat(copies)[:, np.newaxis].repeat(count, axis=1)
        self._turns: Integers = np.arange(lineup.size)[:, np.newaxis]
        """The row of whoever has each turn. One column serves all the fights, unless the order is rolled."""
        if order is TurnOrder.ROLLED:
            throws = roll_many(matchups.initiative_dice, dice, self._health.size).reshape(-1, count)
            throws += matchups.initiative.repeat(copies)[:, np.newaxis]
            self._turns = np.argsort(-throws, axis=0, kind="stable").astype(np.int8)
        self.tally = Tally(0, np.zeros(2, np.int64), *np.zeros((2, lineup.size), np.int64))

    @property
    def going(self) -> int:
        return int(self._health.shape[1])

    def play_round(self, number: int) -> None:
        before, after = self._stance_after[:, number], self._stance_after[:, number + 1]
        stance, shifts = before[:, np.newaxis].repeat(self.going, axis=1), (before != after).any()
        health, damage = self._health.reshape(-1), self._roll_damage(before).reshape(-1)
        for rows in self._turns:
            own = self._cells(rows)
            if not (living := health[own] > 0).any():
                continue
            acting = self._attack(own, self._aim(rows, living), stance, damage[own])
            if shifts:
                # A maximum of health that falls, as when a shield is stowed, takes health down with it.
                taken = np.where(acting, after[rows], before[rows])
                stance.reshape(-1)[own] = taken
                health[own] = np.minimum(health[own], self._tables.max_health.take(taken))
        self.tally.rounds += self.going

    def end(self, *, those_undecided_too: bool) -> None:
        """Count the fights that are over, and drop them."""
        first, second = (self._health[side].max(axis=0) > 0 for side in self._sides)
        self.tally.wins += np.count_nonzero(~second), np.count_nonzero(~first)
        goes_on = np.zeros_like(first) if those_undecided_too else first & second
        if goes_on.all():
            return
        ended, kept = self._health.take(np.flatnonzero(~goes_on), axis=1), np.flatnonzero(goes_on)
        self.tally.deaths += np.count_nonzero(ended == 0, axis=1)
        self.tally.health += ended.sum(axis=1)
        self._health = self._health.take(kept, axis=1)
        if self._turns.shape[1] > 1:
            self._turns = self._turns.take(kept, axis=1)

    def _cells(self, rows: Integers) -> Cells:
        if rows.size == 1:
            return slice(int(rows[0]) * self.going, (int(rows[0]) + 1) * self.going)
        return rows.astype(np.intp) * self.going + np.arange(self.going)

    def _roll_damage(self, stances: Integers) -> Integers:
        """What each would deal with a hit. It is thrown ahead, so that like dice take one call in any order."""
        rows_of = defaultdict(list)
        for row, stance in enumerate(stances):
            rows_of[self._tables.stances[stance].damage].append(row)
        damage = np.empty_like(self._health)
        for expression, rows in rows_of.items():
            totals = roll_many(expression, self._dice, len(rows) * self.going).reshape(len(rows), -1)
            damage[rows] = totals.clip(0, self._tables.overkill, out=totals)
        return damage

    def _aim(self, rows: Integers, living: Marks) -> list[tuple[slice, Marks]]:
        """Each side that is attacked in some fight, with its targets marked."""
        return [
            (
                theirs,
                aim(self._health[theirs], self._dice) & (living if rows.size == 1 else living & on_our_side),
            )
            for ours, theirs, aim in zip(self._sides, self._sides[::-1], self._aims, strict=True)
            if (on_our_side := (ours.start <= rows) & (rows < ours.stop)).any()
        ]

    def _attack(
        self, own: Cells, aims: list[tuple[slice, Marks]], stance: Integers, damage: Integers
    ) -> Marks:
        """Gives the fights in which there was an attack."""
        tables = self._tables
        acting, pairs = np.zeros(self.going, np.bool_), stance.reshape(-1)[own] * len(tables.stances)
        for side, targets in aims:
            acting |= targets.any(axis=0)
            pairs += (stance[side] * targets.view(np.uint8)).max(axis=0)
        cases = roll_many(TWO_D6, self._dice, self.going)
        cases += pairs * len(THROWS)
        cases -= THROWS.start
        multiplier = tables.multiplier.take(cases) * acting.view(np.int8)
        wounds = damage * np.abs(multiplier)
        wounds -= np.minimum(wounds, tables.absorption.take(cases))
        for side, targets in aims:
            self._health[side] -= targets.view(np.int8) * np.minimum(
                wounds * (multiplier > 0), self._health[side]
            )
        if (backfired := multiplier < 0).any():
            health = self._health.reshape(-1)
            health[own] = np.maximum(health[own] - wounds * backfired, 0)
        return acting
