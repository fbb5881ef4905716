"""What conditions do to the fighters of many fights at once, by the rules of `encounters` and `struck`.

A cell is one fighter of one fight: its row times the number of fights, plus its fight. No call names one twice.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from tirada_service.games.two_d6.lineups import Lineup
from tirada_worker.bulk.keystream import Integers, Keystream
from tirada_worker.bulk.rolling import roll_many
from tirada_worker.fights.condition_tables import ConditionTables
from tirada_worker.fights.matchups import Matchups

Places = NDArray[np.intp]


def numbers_a_fight(lineup: Lineup, conditions: ConditionTables) -> int:
    """How many `Bearers` keeps."""
    return lineup.size * (5 + 3 * conditions.slots + conditions.most_throws)


class Bearers:
    """It changes `health` in place, which has a row for each fighter and a column for each fight."""

    def __init__(
        self,
        lineup: Lineup,
        matchups: Matchups,
        conditions: ConditionTables,
        health: Integers,
        forms: Integers,
    ) -> None:
        self._matchups, self._tables, self._health, self._forms = matchups, conditions, health.ravel(), forms
        copies = [each.count for each in lineup.fighters]
        self._fighter = np.arange(len(copies)).repeat(copies)
        """By row."""
        self.casts_more = (conditions.set_by.any(axis=0) | (conditions.spell_healing > 0))[self._fighter]
        """By row: whether its spell does more than wound."""

        def by_cell(by_fighter: Integers) -> Integers:
            return by_fighter.repeat(np.multiply(copies, forms.size), axis=-1)

        self._borne, self._withheld = by_cell(conditions.at_start), by_cell(conditions.withheld)
        self._rounds = by_cell(conditions.rounds[conditions.at_start].astype(np.int16))
        stances = matchups.stance_after[:, 0] + conditions.step[conditions.at_start].sum(axis=0)
        self._stance = by_cell(stances)
        self.attack, self.guard, self._most = (
            table[stances[self._fighter]].take(forms, axis=1).ravel()
            for table in (matchups.attack, matchups.guard, matchups.max_health)
        )
        """By cell, of its stance."""

    def keep(self, fights: Places, health: Integers) -> None:
        """Drop the other fights."""

        def kept(by_cell: Integers) -> Integers:
            *slots, _ = by_cell.shape
            taken = by_cell.reshape(*slots, self._fighter.size, self._forms.size).take(fights, axis=-1)
            return taken.reshape(*slots, health.size)

        self._borne, self._withheld, self._rounds = map(kept, (self._borne, self._withheld, self._rounds))
        self._stance, self._most = kept(self._stance), kept(self._most)
        self.attack, self.guard = kept(self.attack), kept(self.guard)
        self._health, self._forms = health.ravel(), self._forms.take(fights)

    def throw_ahead(self, dice: Keystream) -> None:
        """All that a round may need, so that like dice take one call in any order."""
        places = defaultdict(list)
        for row, fighter in enumerate(self._fighter):
            for throw, expression in enumerate(self._tables.throws[fighter], 1):
                places[expression].append(throw * self._fighter.size + row)
        thrown = np.zeros(
            (self._tables.most_throws * self._fighter.size, self._forms.size), self._health.dtype
        )
        for expression, rows in places.items():
            totals = roll_many(expression, dice, len(rows) * self._forms.size).reshape(len(rows), -1)
            most = min(self._matchups.overkill, np.iinfo(totals.dtype).max)
            thrown[rows] = totals.clip(totals.dtype.type(0), totals.dtype.type(most))
        self._thrown = thrown.ravel()

    def begin_turn(self, cells: Places) -> None:
        """Each condition counts down, wounds, and heals whoever is still alive."""
        for borne, rounds in zip(self._borne, self._rounds, strict=True):
            if not (bearers := cells[borne.take(cells) > 0]).size:
                continue
            conditions, left = borne.take(bearers), rounds.take(bearers)
            rounds[bearers] = left - (left > 0)
            health = self._health.take(bearers)
            health -= np.minimum(health, self._total(self._tables.damage.take(conditions), bearers))
            self._health[bearers] = health
            if (throws := self._tables.healing.take(conditions)).any():
                self._heal(bearers, self._total(throws, bearers) * (health > 0))

    def end_turn(self, cells: Places) -> None:
        for slot, rounds in enumerate(self._rounds):
            if (bearers := cells[rounds.take(cells) == 0]).size:
                self._replace(bearers, np.full(bearers.size, slot), np.zeros(bearers.size, np.intp))

    def strike(self, victims: Places, casters: Places) -> None:
        """What follows the wounds of a spell: its healing, and then its condition."""
        caster, victim = (self._fighter.take(each // self._forms.size) for each in (casters, victims))
        self._heal(victims, self._total(self._tables.spell_healing.take(caster), casters))
        conditions = self._tables.set_by[victim, caster]
        [taking] = conditions.nonzero()
        self._replace(victims[taking], self._tables.slot.take(conditions[taking]), conditions[taking])

    def shift(self, cells: Places, steps: Integers) -> None:
        """To another stance. A maximum of health that falls takes health down with it."""
        self._stance[cells] += steps
        tables, places = self._matchups, self._places_in_tables(cells)
        self.attack[cells], self.guard[cells] = tables.attack.take(places), tables.guard.take(places)
        self._most[cells] = most = tables.max_health.take(places)
        self._health[cells] = np.minimum(self._health.take(cells), most)

    def _replace(self, cells: Places, slots: Integers, conditions: Integers) -> None:
        """Set these conditions, or with 0 lift what is there. Health goes and comes back as in `rebalanced`."""
        tables, health = self._tables, self._health.take(cells)
        steps = tables.step.take(conditions) - tables.step.take(self._borne[slots, cells])
        self._borne[slots, cells], self._rounds[slots, cells] = conditions, tables.rounds.take(conditions)
        whole = (health + self._withheld[slots, cells]) * (health > 0)
        self._withheld[slots, cells] = 0
        self.shift(cells, steps)
        self._health[cells] = fitting = np.minimum(whole, self._most.take(cells))
        if (over := (whole > fitting).nonzero()[0]).size:
            cells, slots = cells[over], slots[over]
            unburdened = self._matchups.unburdened_health.take(self._places_in_tables(cells))
            room = unburdened - self._withheld.take(cells, axis=1).sum(axis=0)
            takers = tables.taker[self._stance.take(cells), slots]
            self._withheld[takers, cells] += np.maximum(0, np.minimum(whole[over], room) - fitting[over])

    def _heal(self, cells: Places, amounts: Integers) -> None:
        health = self._health.take(cells)
        self._health[cells] = health + np.minimum(amounts, self._most.take(cells) - health)

    def _total(self, throws: Integers, cells: Places) -> Integers:
        return self._thrown.take(throws * self._health.size + cells)

    def _places_in_tables(self, cells: Places) -> Integers:
        """Those by stance and form."""
        forms = self._forms.take(cells % self._forms.size)
        places: Integers = self._stance.take(cells) * self._matchups.attack.shape[1] + forms
        return places
