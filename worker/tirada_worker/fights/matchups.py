"""The rules' plans for every attack that a lineup can make, laid out as tables for numpy.

Nothing here knows what an item or a house rule does. Each plan is shown every total of 2d6, as for its odds.
"""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from tirada_rules.dice import DiceSource, Roll
from tirada_rules.terms import total_of
from tirada_rules.two_d6 import Character, Game, Stat, Turns
from tirada_rules.two_d6.character.health import health_of
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.checks import Check
from tirada_rules.two_d6.combat.attacks import AttackPlan
from tirada_rules.two_d6.combat.tactics import Stance, Tactic, harm_of, stances
from tirada_rules.two_d6.generation.starting_builds import Scores, told_apart, values_of
from tirada_rules.two_d6.magic.casting import CastPlan, Participant
from tirada_service.games.two_d6.lineups import Fighter, Lineup
from tirada_worker.bulk.keystream import Integers
from tirada_worker.bulk.rolling import narrowest

Table = NDArray[np.int64]

_MULTIPLIER_BITS = 2
"""A multiplier goes from -1 to 2. It shares an integer with the absorption, since a look-up is dearer than a shift."""
_THROWS = range(2, 13)
_ROLLS = [Roll("", (), total, DiceSource.SERVER) for total in _THROWS]
_ONE_POINT = Roll("", (), 1, DiceSource.SERVER)


class Matchups:
    """Fighters are numbered as the lineup lists them, copies aside, and their stances one after another.

    Given `builds`, the first fighter takes the scores of each, at full health. Builds whose tables come out the same
    fight alike, and make one form. Without them there is a single form: the lineup as it is.

    Each table has the narrowest integers that will do, which makes the fights several times quicker.
    """

    def __init__(self, lineup: Lineup, rounds: int, game: Game, builds: Sequence[Scores] = ()) -> None:
        self._game, self._builds = game, builds
        self.stances: list[Stance] = []
        first, second = ([self._add(each, rounds) for each in side.fighters] for side in lineup.sides)
        self.stance_after = np.array(first + second)
        """By fighter, and by how many attacks it has made."""
        self._rebuilt = range(first[0][-1] + 1 if builds else 0)
        """The stances that differ from one build to the next."""

        harms, attack, guard = self._judged(split=second[0][0])
        max_health = self._by_build(map(self._max_health, range(len(self.stances))))
        health = self._by_build([health_of(each.character, game)] for each in lineup.fighters)
        if builds:
            health[0] = max_health[0]
        forms, self.form_of = _distinct(np.vstack([attack, guard, max_health]).T)
        """By build."""

        self.overkill = int(max_health.max() + harms[..., 1].max())
        """More damage than this makes no difference to anyone."""
        points, cases = (
            narrowest(self.overkill * max(1, int(harms[..., 0].max()))),
            narrowest(harms.size // 2),
        )
        packed = harms[..., 1] << _MULTIPLIER_BITS | harms[..., 0] + 1
        self._harms = packed.astype(narrowest(int(packed.max()))).ravel()
        self.attack = (attack[:, forms] * harms.shape[1] * len(_THROWS) - _THROWS.start).astype(cases)
        """By the attacker's stance, and by form."""
        self.guard = (guard[:, forms] * len(_THROWS)).astype(cases)
        """By the target's stance, and by form."""
        self.max_health = max_health[:, forms].astype(points)
        """By stance and form."""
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

    def _add(self, fighter: Fighter, rounds: int) -> list[int]:
        """Its stance before each round, and after the last."""
        numbers = []
        for stance in stances(fighter.character, fighter.tactic, rounds + 1, self._game):
            numbers += [len(self.stances)] * stance.attacks
            self.stances.append(stance)
        return numbers

    def _judged(self, split: int) -> tuple[Table, Table, Table]:
        """The harms, by attack, guard and throw. Then the attack and the guard of each stance, by build.

        The stances from `split` on are the second side's. Targets with the same numbers share a plan.
        """
        sides = range(split), range(split, len(self.stances))
        attacks: list[tuple[int, Tactic, Character]] = []
        targets: dict[tuple[int, ...], tuple[int, Character]] = {}
        attack, guard = [], []
        for side, (ours, theirs) in enumerate(zip(sides, sides[::-1], strict=True)):
            tested = sorted({stat for number in theirs for stat in self.stances[number].tactic.against})
            for number in ours:
                stance = self.stances[number]
                sheets, alike = self._sheets(number, [stance.tactic.stat])
                attack.append(np.add(alike, len(attacks)))
                attacks += [(side, stance.tactic, each) for each in sheets]
                sheets, alike = self._sheets(number, tested)
                keys = [(side, *(value_of(stat, each, self._game) for stat in tested)) for each in sheets]
                for key, sheet in zip(keys, sheets, strict=True):
                    targets.setdefault(key, (len(targets), sheet))
                guard.append(np.take([targets[key][0] for key in keys], alike))

        harms = np.zeros((len(attacks), len(targets), len(_THROWS), 2), np.int64)
        for (row, (side, tactic, attacker)), key in product(enumerate(attacks), targets):
            if key[0] != side:
                column, target = targets[key]
                plan = tactic.plan(attacker, target, self._game)
                harms[row, column] = [_harm(plan, plan.check.judge(roll)) for roll in _ROLLS]
        # Numbers that differ may still do the same: two bonuses, say, that both hit with any throw.
        (rows, row_of), (columns, column_of) = _distinct(harms), _distinct(harms.swapaxes(0, 1))
        return harms[rows][:, columns], row_of[self._by_build(attack)], column_of[self._by_build(guard)]

    def _sheets(self, stance: int, stats: Sequence[Stat]) -> tuple[list[Character], list[int]]:
        """Those of a stance that differ in these numbers, and the place among them of each build."""
        sheet = self.stances[stance].fighter
        return (
            told_apart(sheet, self._builds, stats, self._game) if stance in self._rebuilt else ([sheet], [0])
        )

    def _max_health(self, stance: int) -> list[int]:
        sheet = self.stances[stance].fighter
        if stance in self._rebuilt:
            return values_of(Stat.MAX_HEALTH, sheet, self._builds, self._game)
        return [value_of(Stat.MAX_HEALTH, sheet, self._game)]

    def _by_build(self, rows: Iterable[Sequence[int] | Table]) -> Table:
        """A row of one value holds it for every build."""
        return np.array([np.broadcast_to(row, len(self._builds) or 1) for row in rows])


def _distinct(rows: Table) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each different row first comes, and which of those every row is."""
    seen: dict[bytes, int] = {}
    alike = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in rows])
    return np.unique(alike, return_index=True)[1], alike


def _harm(plan: AttackPlan | CastPlan, check: Check) -> Sequence[int]:
    """The multiplier and the absorption."""
    victim, damage = harm_of(plan, check)
    if not damage:
        return 0, 0
    multiplier = damage.judge(_ONE_POINT, critical=check.critical and check.success).total
    return multiplier if victim is Participant.TARGET else -multiplier, damage.absorption
