"""The rules' plans for every attack that a lineup can make, laid out as tables for numpy.

Nothing here knows what an item or a house rule does. Each plan is shown every total of 2d6, as for its odds.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tirada_rules.dice import DiceSource, Roll
from tirada_rules.terms import total_of
from tirada_rules.two_d6 import Character, Game, Stat, Turns
from tirada_rules.two_d6.character.health import health_of
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.character.withheld import unburdened
from tirada_rules.two_d6.checks import Check
from tirada_rules.two_d6.combat.attacks import AttackPlan
from tirada_rules.two_d6.combat.exposure import Exposure
from tirada_rules.two_d6.combat.tactics import Stance, Tactic, harm_of, stances
from tirada_rules.two_d6.generation.starting_builds import Scores, told_apart, values_of
from tirada_rules.two_d6.magic.casting import CastPlan, Participant
from tirada_service.games.two_d6.lineups import Fighter, Lineup
from tirada_worker.bulk.keystream import Integers
from tirada_worker.bulk.rolling import narrowest
from tirada_worker.fights.condition_tables import ConditionTables, healing_of

Table = NDArray[np.int64]
K = TypeVar("K")

_MULTIPLIER_BITS = 2
"""A multiplier goes from -1 to 2. It shares an integer with the absorption, since a look-up is dearer than a shift."""
_THROWS = range(2, 13)
_ROLLS = [Roll("", (), total, DiceSource.SERVER) for total in _THROWS]
_ONE_POINT = Roll("", (), 1, DiceSource.SERVER)


class Matchups:
    """Fighters are numbered as the lineup lists them, copies aside, and their stances one after another. Each
    stance comes once for each state of the fighter's conditions.

    Given `builds`, the first fighter takes the scores of each, at full health. Builds whose tables come out the same
    fight alike, and make one form. Without them there is a single form: the lineup as it is.

    Each table has the narrowest integers that will do, which makes the fights several times quicker.
    """

    def __init__(self, lineup: Lineup, rounds: int, game: Game, builds: Sequence[Scores] = ()) -> None:
        self._game, self._builds = game, builds
        self.stances: list[Stance] = []
        exposures = lineup.exposures()
        added = [self._add(*each, rounds) for each in zip(lineup.fighters, exposures, strict=True)]
        self.stance_after = np.array(added)
        """By fighter, and by how many attacks it has made. The number of its state is to be added."""
        self._rebuilt = range(added[1][0] if builds else 0)
        """The stances that differ from one build to the next."""

        harms, outcomes, attack, guard = self._judged(split=added[len(lineup.sides[0].fighters)][0])
        sheets = [each.fighter for each in self.stances]
        max_health = unburdened_health = self._max_health(sheets)
        self.conditions = None
        """None where every turn is an attack and no more."""
        if any(each.namesakes for each in exposures) or any(map(healing_of, lineup.fighters)):
            owners = self.stance_after[:, 0].searchsorted(range(len(sheets)), "right") - 1
            self.conditions = ConditionTables(lineup, exposures, zip(owners, sheets, strict=True), game)
            unburdened_health = self._max_health(map(unburdened, sheets))
        health = self._by_build([health_of(each.character, game)] for each in lineup.fighters)
        if builds:
            health[0] = max_health[0]
        forms, self.form_of = _distinct(np.vstack([attack, guard, max_health, unburdened_health]).T)
        """By build."""

        self.overkill = int(max_health.max() + outcomes[..., 1].max())
        """More damage than this makes no difference to anyone."""
        points, cases = (
            narrowest(self.overkill * max(1, int(outcomes[..., 0].max()))),
            narrowest(harms.size * len(_THROWS)),
        )
        packed = outcomes[..., 1] << _MULTIPLIER_BITS | outcomes[..., 0] + 1
        self._harms = packed.astype(narrowest(int(packed.max())))[harms].ravel()
        self.attack = (attack[:, forms] * harms.shape[1] * len(_THROWS) - _THROWS.start).astype(cases)
        """By the attacker's stance, and by form."""
        self.guard = (guard[:, forms] * len(_THROWS)).astype(cases)
        """By the target's stance, and by form."""
        self.max_health = max_health[:, forms].astype(points)
        """By stance and form."""
        self.unburdened_health = unburdened_health[:, forms]
        """Likewise: the maximum if no condition or modifier lowered it."""
        self.health = health[:, forms].astype(points)
        """By fighter and form."""
        turns = Turns(game)
        self.initiative_dice = turns.initiative_dice
        self.initiative = np.array([total_of(turns.initiative_terms(f.character)) for f in lineup.fighters])
        """By fighter: what it adds to those dice. Builds do not roll them."""

    def harms(self, cases: Integers) -> tuple[Integers, Integers]:
        """A case is `attack` plus `guard` plus the throw. Gives what the damage rolled is multiplied by, which is
        negative where it falls on the attacker, and the absorption of whoever it falls on."""
        packed = self._harms.take(cases)
        return (packed & 2**_MULTIPLIER_BITS - 1) - 1, packed >> _MULTIPLIER_BITS

    def _add(self, fighter: Fighter, exposure: Exposure, rounds: int) -> list[int]:
        """Its stance before each round, and after the last."""
        numbers = []
        for stance in stances(fighter.character, fighter.tactic, rounds + 1, self._game):
            numbers += [len(self.stances)] * stance.attacks
            self.stances += [replace(stance, fighter=each) for each in exposure.sheets(stance.fighter)]
        return numbers

    def _judged(self, split: int) -> tuple[Integers, Table, Table, Table]:
        """The outcome by attack and guard, and the harms by outcome and throw. Then the attack and the guard of each
        stance, by build.

        The stances from `split` on are the second side's. Attackers or targets with the same numbers share a plan.
        """
        sides = range(split), range(split, len(self.stances))
        attacks: dict[tuple[int, Tactic, tuple[int, int]], tuple[int, Character]] = {}
        targets: dict[tuple[int, ...], tuple[int, Character]] = {}
        attack, guard = [], []
        for side, (ours, theirs) in enumerate(zip(sides, sides[::-1], strict=True)):
            tested = sorted({stat for number in theirs for stat in self.stances[number].tactic.against})
            for number in ours:
                tactic = self.stances[number].tactic
                sheets, alike = self._sheets(number, [tactic.stat])
                bonuses = [(side, tactic, tactic.brought_by(each, self._game)) for each in sheets]
                attack.append(np.take(_numbered(attacks, bonuses, sheets), alike))
                sheets, alike = self._sheets(number, tested)
                keys = [(side, *(value_of(stat, each, self._game) for stat in tested)) for each in sheets]
                guard.append(np.take(_numbered(targets, keys, sheets), alike))

        harms = np.zeros((len(attacks), len(targets)), np.int32)
        outcomes = {((0, 0),) * len(_THROWS): 0}
        for ((side, tactic, _), (row, attacker)), key in product(attacks.items(), targets):
            if key[0] != side:
                column, target = targets[key]
                plan = tactic.plan(attacker, target, self._game)
                outcome = tuple([_harm(plan, plan.check.judge(roll)) for roll in _ROLLS])
                harms[row, column] = outcomes.setdefault(outcome, len(outcomes))
        # Numbers that differ may still do the same: two bonuses, say, that both hit with any throw.
        (rows, row_of), (columns, column_of) = _distinct(harms), _distinct(harms.swapaxes(0, 1))
        by_build = row_of[self._by_build(attack)], column_of[self._by_build(guard)]
        return harms[rows][:, columns], np.array(list(outcomes)), *by_build

    def _sheets(self, stance: int, stats: Sequence[Stat]) -> tuple[list[Character], list[int]]:
        """Those of a stance that differ in these numbers, and the place among them of each build."""
        sheet = self.stances[stance].fighter
        return (
            told_apart(sheet, self._builds, stats, self._game) if stance in self._rebuilt else ([sheet], [0])
        )

    def _max_health(self, sheets: Iterable[Character]) -> Table:
        """Of a sheet for each stance, by build."""
        return self._by_build(
            values_of(Stat.MAX_HEALTH, sheet, self._builds, self._game)
            if stance in self._rebuilt
            else [value_of(Stat.MAX_HEALTH, sheet, self._game)]
            for stance, sheet in enumerate(sheets)
        )

    def _by_build(self, rows: Iterable[Sequence[int] | Table]) -> Table:
        """A row of one value holds it for every build."""
        return np.array([np.broadcast_to(row, len(self._builds) or 1) for row in rows])


def _numbered(
    seen: dict[K, tuple[int, Character]], keys: Sequence[K], sheets: Sequence[Character]
) -> list[int]:
    """The number of each key. A new one takes the next, and its sheet stands for all that have it."""
    return [seen.setdefault(key, (len(seen), sheet))[0] for key, sheet in zip(keys, sheets, strict=True)]


def _distinct(rows: Integers) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each different row first comes, and which of those every row is."""
    seen: dict[bytes, int] = {}
    alike = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in rows])
    return np.unique(alike, return_index=True)[1], alike


def _harm(plan: AttackPlan | CastPlan, check: Check) -> tuple[int, int]:
    """The multiplier and the absorption."""
    victim, damage = harm_of(plan, check)
    if not damage:
        return 0, 0
    multiplier = damage.judge(_ONE_POINT, critical=check.critical and check.success).total
    return multiplier if victim is Participant.TARGET else -multiplier, damage.absorption
