"""Which of a fighter's attacks wounds an enemy most, by the exact odds of each."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain

from tirada_rules.chances import judged_totals
from tirada_rules.dice import Budget, odds_of
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.checks import TWO_D6
from tirada_rules.two_d6.combat.attacks import AttackPlan
from tirada_rules.two_d6.combat.damage import NOBODY, DamagePlan, Target
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic, harm_of
from tirada_rules.two_d6.game import Game
from tirada_rules.two_d6.magic.casting import CastPlan, Participant

USUAL_METRES = 10
"""The distance of a shot, where none is given."""


def tactics_of(fighter: Character, distance: float, game: Game) -> Iterator[Tactic]:
    """Its blow, its shot, its staff and its spells that do damage, as far as the rules will plan them."""
    yield Tactic()
    spells = (Tactic(spell=game.spells[id]) for id in sorted(fighter.spells) if game.spells[id].damage)
    for tactic in (Tactic(AttackKind.SHOT, distance=distance), Tactic(AttackKind.STAFF), *spells):
        with suppress(Refusal):
            tactic.plan(fighter, NOBODY, game)
            yield tactic


class AttackJudge:
    """Compares attacks within one budget, and works out the odds of each kind of damage only once."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self._game, self._budget = game, budget
        self._odds = cache(partial(odds_of, budget=budget))
        self._mean_of_a_hit = cache(self._work_out_a_hit)

    def resolved(self, fighter: Character, tactic: Tactic, enemy: Target) -> Tactic:
        """What BEST stands for against this enemy: the first among equals. Any other tactic is itself."""
        if tactic.attack is not AttackKind.BEST:
            return tactic
        # One at a time, so that a long list of spells is planned only as far as the budget goes.
        tactics = tactics_of(fighter, tactic.distance, self._game)
        blow, other = next(tactics), next(tactics, None)
        if other is None:
            return blow
        return max(chain((blow, other), tactics), key=lambda each: self.mean_wounds(fighter, each, enemy))

    def mean_wounds(self, fighter: Character, tactic: Tactic, enemy: Target) -> float:
        """Of one attack. A miss or a backfire counts as 0."""
        try:
            return self._mean_of(tactic.plan(fighter, enemy, self._game))
        except Refusal as refusal:
            if refusal.code is not ErrorCode.LIMIT_EXCEEDED:
                raise
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"Comparar los ataques de {fighter.name} necesita más pasos de cálculo de los que le quedan a "
                "esta petición (límite odds_work). Indica su arma o su conjuro.",
                f"Comparing the attacks of {fighter.name} needs more steps of arithmetic than this request "
                "has left (limit odds_work). Name its weapon or its spell.",
                "attack",
            ) from None

    def _mean_of(self, plan: AttackPlan | CastPlan) -> float:
        wounds = []
        for check, chance in judged_totals(self._odds(TWO_D6), plan.check.judge, self._budget):
            victim, damage = harm_of(plan, check)
            if damage and victim is Participant.TARGET:
                doubled = check.critical and damage.critical_doubles
                wounds.append(float(chance) * self._mean_of_a_hit(replace(damage, health=None), doubled))
        return math.fsum(wounds)

    def _work_out_a_hit(self, damage: DamagePlan, critical: bool) -> float:
        hits = judged_totals(
            self._odds(damage.expression), partial(damage.judge, critical=critical), self._budget
        )
        return math.fsum((hit.wounds or 0) * float(chance) for hit, chance in hits)
