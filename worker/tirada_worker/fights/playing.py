"""Playing many fights between the same two sides at once, a turn at a time. Every die is drawn.

Each array has a row for each fighter, copies included, and a column for each fight that is still going. A turn
works on whole rows, and masks out the fights where it does nothing: that is quicker than picking the others out.
Marks are viewed as bytes to multiply by them, which spares numpy a conversion.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tirada_rules.encounters import TurnOrder
from tirada_rules.two_d6.checks import TWO_D6
from tirada_service.games.two_d6.lineups import Lineup
from tirada_worker.bulk.keystream import Integers, Keystream
from tirada_worker.bulk.rolling import roll_many
from tirada_worker.fights.aiming import AIM, Marks, ranks_of
from tirada_worker.fights.bearers import Bearers, Places, numbers_a_fight
from tirada_worker.fights.matchups import Matchups

Cells = slice | Places
"""One fighter of each fight, as an index into a flattened array."""

# These decide which dice go to which fight, and so what a seed gives.
_FIGHTS_AT_ONCE = 2**16
_CELLS_AT_ONCE = 2**20
"""Fights times fighters, which bounds memory."""
_NUMBERS_AT_ONCE = 2**23
"""Fights times what each keeps for its conditions, likewise."""
_CROWD = 32
"""With each so many fighters to aim at, a turn costs as much again."""


def turns_a_fight(lineup: Lineup, max_rounds: int) -> int:
    """The work of a fight in which nobody dies."""
    return lineup.turns_a_round * max_rounds * (1 + lineup.size // _CROWD)


def fights_at_once(lineup: Lineup) -> int:
    return min(_FIGHTS_AT_ONCE, _CELLS_AT_ONCE // lineup.size)


@dataclass(frozen=True, slots=True)
class Ended:
    """The fights that ended in one round, with a column for each."""

    rounds: int
    forms: Integers
    health: Integers
    """By fighter, copies included."""
    won: Marks
    """By side."""


def play(
    lineup: Lineup, matchups: Matchups, order: TurnOrder, max_rounds: int, dice: Keystream, forms: Integers
) -> Iterator[Ended]:
    """`forms` has the form of the matchups that each fight is played in."""
    kind, at_once = _Fights, forms.size
    if matchups.conditions:
        kind, at_once = (
            _FightsWithConditions,
            _NUMBERS_AT_ONCE // numbers_a_fight(lineup, matchups.conditions),
        )
    for first in range(0, forms.size, at_once):
        fights = kind(lineup, matchups, order, dice, forms[first : first + at_once])
        for number in range(max_rounds):
            fights.play_round(number)
            if ended := fights.end(number + 1, those_undecided_too=number + 1 == max_rounds):
                yield ended
            if not fights.going:
                break


class _Fights:
    def __init__(
        self, lineup: Lineup, matchups: Matchups, order: TurnOrder, dice: Keystream, forms: Integers
    ) -> None:
        self._tables, self._dice, self._forms = matchups, dice, forms
        copies = [fighter.count for fighter in lineup.fighters]
        split = sum(fighter.count for fighter in lineup.sides[0].fighters)
        self._sides = slice(0, split), slice(split, lineup.size)
        self._aims = [AIM[side.targeting] for side in lineup.sides]
        self._stance_after = matchups.stance_after.repeat(copies, axis=0)
        self._health = self._by_fight(matchups.health.repeat(copies, axis=0))
        self._turns: Integers = np.arange(lineup.size)[:, np.newaxis]
        """The row of whoever has each turn. One column serves all the fights, unless the order is rolled."""
        if order is TurnOrder.ROLLED:
            throws = roll_many(matchups.initiative_dice, dice, self._health.size).reshape(-1, self.going)
            scores = throws + matchups.initiative.repeat(copies)[:, np.newaxis]
            self._turns = np.argsort(-scores, axis=0, kind="stable").astype(np.int8)

    @property
    def going(self) -> int:
        return self._forms.size

    def play_round(self, number: int) -> None:
        tables, before, after = self._tables, self._stance_after[:, number], self._stance_after[:, number + 1]
        attack, guard = self._by_fight(tables.attack[before]).ravel(), self._by_fight(tables.guard[before])
        health, damage = self._health.reshape(-1), self._roll_damage(before).ravel()
        if shifts := (before != after).any():
            next_guard, most = (
                self._by_fight(each[after]).ravel() for each in (tables.guard, tables.max_health)
            )
        for rows in self._turns:
            own = self._cells(rows)
            if not (living := health[own] > 0).any():
                continue
            acting, _ = self._attack(own, self._aim(rows, living), attack[own], guard, damage[own])
            if shifts:
                guard.reshape(-1)[own] += acting * (next_guard[own] - guard.reshape(-1)[own])
                # A maximum of health that falls, as when a shield is stowed, takes health down with it.
                health[own] -= acting * (health[own] - np.minimum(health[own], most[own]))

    def end(self, rounds: int, *, those_undecided_too: bool) -> Ended | None:
        """Drop the fights that are over, if there are any."""
        won = np.array([self._health[side].max(axis=0) == 0 for side in self._sides[::-1]])
        over = won[0] | won[1] | those_undecided_too
        if not over.any():
            return None
        done, kept = over.nonzero()[0], (~over).nonzero()[0]
        ended = Ended(rounds, self._forms.take(done), self._health.take(done, axis=1), won.take(done, axis=1))
        self._keep(kept)
        return ended

    def _keep(self, fights: Places) -> None:
        self._forms, self._health = self._forms.take(fights), self._health.take(fights, axis=1)
        if self._turns.shape[1] > 1:
            self._turns = self._turns.take(fights, axis=1)

    def _by_fight(self, by_form: Integers) -> Integers:
        if by_form.shape[1] > 1:
            return by_form.take(self._forms, axis=1)
        return np.broadcast_to(by_form, (len(by_form), self.going)).copy()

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
            most = totals.dtype.type(min(self._tables.overkill, np.iinfo(totals.dtype).max))
            damage[rows] = totals.clip(totals.dtype.type(0), most, out=totals)
        return damage

    def _aim(self, rows: Integers, living: Marks) -> list[tuple[slice, Integers]]:
        """Each side that is attacked in some fight, with the rank of its target in each, or 0."""
        split = self._sides[1].start
        if rows.size == 1:
            attackers = {int(rows[0] >= split): living}
        else:
            sides = enumerate((rows < split, rows >= split))
            attackers = {side: living & ours for side, ours in sides if ours.any()}
        aims = []
        for side, ours in attackers.items():
            theirs = self._sides[1 - side]
            aims.append((theirs, self._aims[side](self._health[theirs], self._dice) * ours.view(np.int8)))
        return aims

    def _attack(
        self,
        own: Cells,
        aims: list[tuple[slice, Integers]],
        attack: Integers,
        guard: Integers,
        damage: Integers,
    ) -> tuple[Marks, Integers]:
        """Gives the fights in which there was an attack, and what its damage was multiplied by."""
        acting, cases = np.zeros(self.going, np.bool_), attack + roll_many(TWO_D6, self._dice, self.going)
        marked = []
        for side, ranks in aims:
            targets = (ranks == ranks_of(side.stop - side.start)).view(np.int8)
            marked.append((side, targets))
            acting |= ranks > 0
            cases += (guard[side] * targets).max(axis=0)
        multiplier, absorption = self._tables.harms(cases)
        multiplier *= acting.view(np.int8)
        wounds = damage * np.abs(multiplier)
        wounds -= np.minimum(wounds, absorption)
        dealt = wounds * (multiplier > 0).view(np.int8)
        for side, targets in marked:
            self._health[side] -= targets * np.minimum(dealt, self._health[side])
        if (backfired := multiplier < 0).any():
            health = self._health.reshape(-1)
            health[own] -= np.minimum(health[own], wounds * backfired.view(np.int8))
        return acting, multiplier


class _FightsWithConditions(_Fights):
    """Each turn begins and ends as in an encounter, so a fighter's stance differs from one fight to the next."""

    def __init__(
        self, lineup: Lineup, matchups: Matchups, order: TurnOrder, dice: Keystream, forms: Integers
    ) -> None:
        super().__init__(lineup, matchups, order, dice, forms)
        assert matchups.conditions
        self._bearers = Bearers(lineup, matchups, matchups.conditions, self._health, forms)

    def play_round(self, number: int) -> None:
        bearers, before = self._bearers, self._stance_after[:, number]
        shifts = self._stance_after[:, number + 1] - before
        health, damage = self._health.reshape(-1), self._roll_damage(before).ravel()
        guard = bearers.guard.reshape(self._health.shape)
        bearers.throw_ahead(self._dice)
        for rows in self._turns:
            own = self._cells(rows)
            if not (living := health[own] > 0).any():
                continue
            aims = self._aim(rows, living)
            # With no enemy left the fight is over, and no more turns begin.
            [fights] = np.any([ranks > 0 for _, ranks in aims], axis=0).nonzero()
            cells = (rows.take(fights) if rows.size > 1 else rows).astype(np.intp) * self.going + fights
            if number == 0:
                bearers.end_turn(cells)  # A sheet may come in the middle of a condition's last turn.
            bearers.begin_turn(cells)
            aims = [(side, ranks * (health[own] > 0).view(np.int8)) for side, ranks in aims]
            _, multiplier = self._attack(own, aims, bearers.attack[own], guard, damage[own])
            if (casting := bearers.casts_more.take(rows)).any():
                self._strike(rows, aims, multiplier * casting)
            if shifts.take(rows).any():
                bearers.shift(cells, shifts.take(cells // self.going))
            bearers.end_turn(cells)

    def _strike(self, rows: Integers, aims: list[tuple[slice, Integers]], multiplier: Integers) -> None:
        [fights] = multiplier.nonzero()
        casters = np.broadcast_to(rows, self.going).take(fights).astype(np.intp)
        targets = sum((side.stop - ranks) * (ranks > 0) for side, ranks in aims)
        victims = np.where(multiplier.take(fights) < 0, casters, np.take(targets, fights))
        self._bearers.strike(victims * self.going + fights, casters * self.going + fights)

    def _keep(self, fights: Places) -> None:
        super()._keep(fights)
        self._bearers.keep(fights, self._health)
