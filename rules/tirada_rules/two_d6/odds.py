"""The exact odds of each roll, from the very plan that would resolve it."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from tirada_rules.chances import Chance, Outcome, Weighted, chance, judged, judged_totals, outcomes, share
from tirada_rules.dice import Budget, Odds, odds_of
from tirada_rules.two_d6.checks import TWO_D6, Check, CheckPlan, require_rivals, winner_of
from tirada_rules.two_d6.combat.attacks import AttackPlan
from tirada_rules.two_d6.combat.damage import DamagePlan
from tirada_rules.two_d6.combat.hazards import HazardPlan
from tirada_rules.two_d6.magic.casting import CastOutcome, CastPlan, Participant
from tirada_rules.two_d6.magic.group_casting import GroupCastPlan


@dataclass(frozen=True, slots=True)
class CheckOdds:
    """The odds of a check."""

    success: Chance
    """Of reaching the difficulty."""
    critical: Chance
    """Of a total of 20 or more."""
    fumble: Chance
    """Of a total below 5."""


@dataclass(frozen=True, slots=True)
class OpposedOdds:
    """The odds of an opposed roll."""

    sides: tuple[Chance, ...]
    """Of each side winning, in the order given."""
    tie: Chance
    """Of a shared highest total."""


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """The odds of an attack."""

    hit: Chance
    """Of hitting."""
    critical: Chance
    """Of a total of 20 or more."""
    fumble: Chance
    """Of a total below 5."""
    kill: Chance | None
    """Of killing the target, or null where its health is not known. It is exact for dice that are added
    up, unless only the remainder kills, and never off by more than the remainder."""
    wounds: tuple[Outcome, ...]
    """Of each number of wounds, rising. A miss counts as 0."""
    mean_wounds: float
    """The mean of `wounds`."""
    remainder: float
    """The probability that `wounds` leaves out, since damage dice explode: below 1e-9."""


@dataclass(frozen=True, slots=True)
class HitOdds:
    """The odds of one target of a spell or a hazard."""

    character_id: str
    """The target."""
    hit: Chance
    """Of its falling on this target, with its damage, its healing and its condition."""
    kill: Chance
    """Of killing it, as exact as that of an attack."""
    mean_wounds: float
    """The wounds that it can expect. Avoiding it counts as 0."""


@dataclass(frozen=True, slots=True)
class HazardOdds:
    """The odds of a hazard."""

    targets: tuple[HitOdds, ...]
    """Of each character, in the order given."""


@dataclass(frozen=True, slots=True)
class CastOdds:
    """The odds of a casting."""

    success: Chance
    """Of the spell taking hold."""
    resisted: Chance
    """Of the target shrugging it off, or all of them."""
    backfire: Chance
    """Of the spell falling on the caster."""
    targets: tuple[HitOdds, ...] = ()
    """Of each of `targetIds`, in the order given."""


def check_odds(plan: CheckPlan, budget: Budget | None = None) -> CheckOdds:
    checks = judged(TWO_D6, plan.judge, budget or Budget())
    return CheckOdds(
        success=chance(checks, lambda check: check.success),
        critical=chance(checks, lambda check: check.critical),
        fumble=chance(checks, lambda check: check.fumble),
    )


def opposed_odds(sides: Sequence[CheckPlan], budget: Budget | None = None) -> OpposedOdds:
    """A side wins when it beats each of the others, and their dice are independent."""
    require_rivals(sides)
    budget = budget or Budget()
    totals = [[(check.total, p) for check, p in judged(TWO_D6, side.judge, budget)] for side in sides]
    budget.spend_odds(sum(map(len, totals)) ** 2 * 5)

    @cache
    def beats(total: int, rival: int) -> Fraction:
        return share(totals[rival], lambda theirs: winner_of([total, theirs]) == 0)

    def wins(side: int) -> Fraction:
        rivals = [rival for rival in range(len(sides)) if rival != side]
        return sum((p * math.prod(beats(total, r) for r in rivals) for total, p in totals[side]), Fraction(0))

    winning = [wins(side) for side in range(len(sides))]
    return OpposedOdds(tuple(map(Chance, winning)), Chance(Fraction(1) - sum(winning)))


def attack_odds(plan: AttackPlan, budget: Budget | None = None) -> AttackOdds:
    budget = budget or Budget()
    checks = judged(TWO_D6, plan.check.judge, budget)
    hits = _by_critical(checks, lambda check: check.success)
    damage_odds = odds_of(plan.damage.expression, budget)
    wounds, kill = _wounds_and_kill(plan.damage, damage_odds, hits, budget)
    return AttackOdds(
        hit=Chance(hits[False] + hits[True]),
        critical=chance(checks, lambda check: check.critical),
        fumble=chance(checks, lambda check: check.fumble),
        kill=None if plan.damage.health is None else Chance(kill),
        wounds=outcomes(wounds),
        mean_wounds=_mean(wounds),
        remainder=float((hits[False] + hits[True]) * damage_odds.remainder),
    )


def cast_odds(plan: CastPlan | GroupCastPlan, budget: Budget | None = None) -> CastOdds:
    budget = budget or Budget()
    whole = plan.whole if isinstance(plan, GroupCastPlan) else plan
    checks = judged(TWO_D6, whole.check.judge, budget)
    targets: tuple[HitOdds, ...] = ()
    if isinstance(plan, GroupCastPlan):
        hits = {id: _by_critical(checks, partial(plan.falls_on, id)) for id in plan.targets}
        harms = {id: each.damage[Participant.TARGET] for id, each in plan.targets.items() if each.damage}
        targets = _hit_odds(hits, harms, budget)
    return CastOdds(
        success=chance(checks, lambda check: whole.outcome(check) is CastOutcome.SUCCESS),
        resisted=chance(checks, lambda check: whole.outcome(check) is CastOutcome.RESISTED),
        backfire=chance(checks, lambda check: whole.outcome(check) is CastOutcome.BACKFIRE),
        targets=targets,
    )


def hazard_odds(plan: HazardPlan, budget: Budget | None = None) -> HazardOdds:
    budget = budget or Budget()
    caught = dict.fromkeys(plan.characters, Fraction(1))
    for id, escape in plan.escapes.items():
        caught[id] = share(judged(TWO_D6, escape.judge, budget), lambda check: not check.success)
    return HazardOdds(_hit_odds({id: {False: p} for id, p in caught.items()}, plan.damage, budget))


_Hits = Mapping[bool, Fraction]
"""The chance of a hit, by whether it is a critical."""


def _by_critical(checks: Weighted[Check], hits: Callable[[Check], bool]) -> _Hits:
    landed = [(check, p) for check, p in checks if hits(check)]
    return {
        False: share(landed, lambda check: not check.critical),
        True: share(landed, lambda check: check.critical),
    }


def _hit_odds(
    hits: Mapping[str, _Hits], harms: Mapping[str, DamagePlan], budget: Budget
) -> tuple[HitOdds, ...]:
    """Both come by id. All the harms have the same dice."""
    dice_odds = cache(partial(odds_of, budget=budget))

    def of(id: str) -> HitOdds:
        wounds, kill = {0: Fraction(1)}, Fraction(0)
        if harm := harms.get(id):
            wounds, kill = _wounds_and_kill(harm, dice_odds(harm.expression), hits[id], budget)
        return HitOdds(id, Chance(sum(hits[id].values(), Fraction(0))), Chance(kill), _mean(wounds))

    return tuple(map(of, hits))


def _wounds_and_kill(
    harm: DamagePlan, damage_odds: Odds, hits: _Hits, budget: Budget
) -> tuple[dict[int, Fraction], Fraction]:
    """The chance of each number of wounds, with a miss as 0, and that of killing."""
    wounds: dict[int, Fraction] = defaultdict(Fraction, {0: 1 - sum(hits.values(), Fraction(0))})
    kill = Fraction(0)
    for critical, hit in hits.items():
        if not hit:
            continue
        results = judged_totals(damage_odds, partial(harm.judge, critical=critical), budget)
        for damage, p in results:
            wounds[damage.wounds or 0] += hit * p
        # Whatever passes a lethal total kills too, even where explosions take it past those listed.
        for total, (damage, _) in zip(damage_odds.probabilities, results, strict=True):
            if harm.kills(damage):
                kill += hit * damage_odds.at_least(total)
                break
    return {count: p for count, p in wounds.items() if p}, kill


def _mean(wounds: Mapping[int, Fraction]) -> float:
    return math.fsum(count * float(p) for count, p in wounds.items())
