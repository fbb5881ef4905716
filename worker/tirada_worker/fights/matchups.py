"""The rules' plans for every attack that a lineup can make, laid out as tables for numpy.

Nothing here knows what an item or a house rule does. Each plan is shown every total of 2d6, as for its odds.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from tirada_rules.dice import DiceSource, Roll
from tirada_rules.terms import total_of
from tirada_rules.two_d6 import Game, Stat, Turns
from tirada_rules.two_d6.character.health import health_of
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.checks import Check
from tirada_rules.two_d6.combat.attacks import AttackPlan
from tirada_rules.two_d6.combat.tactics import Stance, harm_of, stances
from tirada_rules.two_d6.magic.casting import CastPlan, Participant
from tirada_service.games.two_d6.lineups import Fighter, Lineup

THROWS = range(2, 13)

_FIGHTING_STATS = [stat for stat in Stat if stat not in (Stat.LOAD, Stat.MOVEMENT)]
_ROLLS = [Roll("", (), total, DiceSource.SERVER) for total in THROWS]
_ONE_POINT = Roll("", (), 1, DiceSource.SERVER)


class Matchups:
    """Fighters are numbered as the lineup lists them, copies aside, and their stances one after another.

    Each table has the narrowest integers that will do, which makes the fights several times quicker.
    """

    def __init__(self, lineup: Lineup, rounds: int, game: Game) -> None:
        self.stances: list[Stance] = []
        first, second = ([self._add(each, rounds, game) for each in side.fighters] for side in lineup.sides)
        harms = self._judged(second[0][0], game)
        health = [health_of(each.character, game) for each in lineup.fighters]
        max_health = [value_of(Stat.MAX_HEALTH, each.fighter, game) for each in self.stances]

        self.overkill = max(max_health) + int(harms[..., 1].max())
        """More damage than this makes no difference to anyone."""
        points = np.min_scalar_type(-1 - self.overkill * max(1, int(harms[..., 0].max())))
        self.multiplier = harms[..., 0].astype(np.int8)
        """By the stances of attacker and target, and by throw: what the damage rolled is multiplied by.
        It is 0 where there is none, and negative where it falls on the attacker."""
        self.absorption = harms[..., 1].astype(points)
        """Likewise: that of whoever it falls on."""
        self.max_health = np.array(max_health, points)
        """By stance."""
        self.health = np.array(health, points)
        """By fighter."""
        self.stance_after = np.array(first + second, np.min_scalar_type(self.multiplier.size))
        """By fighter, and by how many attacks it has made."""
        turns = Turns(game)
        self.initiative_dice = turns.initiative_dice
        self.initiative = np.array([total_of(turns.initiative_terms(f.character)) for f in lineup.fighters])
        """By fighter: what it adds to those dice."""

    def _add(self, fighter: Fighter, rounds: int, game: Game) -> list[int]:
        """Its stance before each round, and after the last."""
        numbers = []
        for stance in stances(fighter.character, fighter.tactic, rounds + 1, game):
            numbers += [len(self.stances)] * stance.attacks
            self.stances.append(stance)
        return numbers

    def _judged(self, split: int, game: Game) -> NDArray[np.int64]:
        """The stances from `split` on are the second side's. Targets with the same numbers share a plan."""
        count = len(self.stances)
        harms = np.zeros((count, count, len(THROWS), 2), np.int64)
        for ours, theirs in permutations((range(split), range(split, count))):
            alike = defaultdict(list)
            for target in theirs:
                fighter = self.stances[target].fighter
                alike[tuple(value_of(stat, fighter, game) for stat in _FIGHTING_STATS)].append(target)
            for attacker, targets in product(ours, alike.values()):
                stance = self.stances[attacker]
                plan = stance.tactic.plan(stance.fighter, self.stances[targets[0]].fighter, game)
                harms[attacker, targets] = [_harm(plan, plan.check.judge(roll)) for roll in _ROLLS]
        return harms


def _harm(plan: AttackPlan | CastPlan, check: Check) -> Sequence[int]:
    """The multiplier and the absorption."""
    victim, damage = harm_of(plan, check)
    if not damage:
        return 0, 0
    multiplier = damage.judge(_ONE_POINT, critical=check.critical and check.success).total
    return multiplier if victim is Participant.TARGET else -multiplier, damage.absorption
