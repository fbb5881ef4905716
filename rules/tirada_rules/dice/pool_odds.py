"""The distribution of one pool: re-rolls, then explosions and bounds, then keeping, then adding or counting."""

from itertools import groupby
from math import comb, log

from tirada_rules.dice.budget import Budget
from tirada_rules.dice.distribution import (
    Distribution,
    Ways,
    mapped,
    power_bits,
    product_steps,
    summed,
    summed_places,
)
from tirada_rules.dice.reach import span
from tirada_rules.dice.traits import face_ways
from tirada_rules.dice.tree import MOST_EXPLOSIONS, Pool

_NEGLIGIBLE = 1e-15
"""The most probability that an exploding pool leaves out. Every total that it gives is exact."""


def pool_distribution(pool: Pool, budget: Budget) -> Distribution:
    kept = pool.kept
    if not kept:
        return Distribution({0: 1}, 1)
    budget.spend_odds(pool.sides * (8 if pool.reroll or pool.explode or pool.success else 2))
    ways = face_ways(pool)
    throw = die = Distribution(ways, sum(ways.values()))
    again = {face: ways[face] for face in ways if pool.explode.matches(face)} if pool.explode else {}
    ceiling = len(kept) if pool.success else _ceiling(pool, throw, again)
    if again:
        # All chains past a count's target are alike, and any past the ceiling takes a sum past it.
        reach = ceiling if pool.maximum is None else pool.maximum
        die = _chain(throw, again, pool.success.target if pool.success else reach, budget)
    if pool.bounded:
        die = mapped(die, pool.within_bounds, budget)
    scores = _scores(pool, die, budget)
    if len(kept) < pool.count:
        return Distribution(summed_places(scores, pool.count, kept, ceiling, budget), die.out_of**pool.count)
    if pool.success:
        successes = sum([score * ways for score, ways in scores])
        counts = {0: die.out_of - successes, 1: successes}
        die = Distribution({score: ways for score, ways in counts.items() if ways}, die.out_of)
    if pool.count == 1:
        return Distribution({value: ways for value, ways in die.ways.items() if value <= ceiling}, die.out_of)
    base, exponent = die.out_of, pool.count
    if again and not pool.success and pool.maximum is None:
        # A sum within the ceiling has had few explosions in all, which keeps the numbers short.
        base, exponent = throw.out_of, pool.count + min(ceiling // min(again), pool.count * MOST_EXPLOSIONS)
    power_bits(base, exponent)
    return Distribution(summed(die, pool.count, ceiling, base**exponent, budget), base**exponent)


def _scores(pool: Pool, die: Distribution, budget: Budget) -> list[tuple[int, int]]:
    """What a die is worth and in how many ways, from its lowest value to its highest."""
    if not (success := pool.success):
        return list(die.ways.items())
    budget.spend_odds(4 * len(die.ways))
    runs = groupby(die.ways.items(), key=lambda item: success.matches(item[0]))
    return [(int(matched), sum([ways for _, ways in run])) for matched, run in runs]


def _ceiling(pool: Pool, throw: Distribution, again: Ways) -> int:
    """A sum that the kept dice pass with negligible probability, or never."""
    dice = len(pool.kept)
    highest = pool.within_bounds(max(throw.ways))
    if not again:
        return dice * highest
    if pool.maximum is not None:
        return dice * pool.maximum
    chance = sum(again.values()) / throw.out_of
    # Any choice of dice might be the kept ones.
    needed = log(comb(pool.count, dice)) - log(_NEGLIGIBLE)
    explosions = int(dice * chance / (1 - chance)) + 1
    while explosions < dice * MOST_EXPLOSIONS:
        # Chernoff's bound on getting this many explosions before every die has stopped.
        throws = explosions + dice
        if explosions * log(explosions / throws / chance) + dice * log(dice / throws / (1 - chance)) > needed:
            return dice * highest + explosions * int(max(again))
        explosions += 1 + explosions // 32
    return int(span(pool)[1])


def _chain(throw: Distribution, again: Ways, ceiling: int, budget: Budget) -> Distribution:
    """One exploding die, exact up to `ceiling`. All that goes higher is counted as one more than that.

    With E for the faces that explode and S for those that stop, a chain is the series
    (S + E¹⁰¹·(1 − E − S)) / (1 − E), where the second part is the cap on explosions.
    """
    longest = MOST_EXPLOSIONS + 1
    ceiling = max(min(ceiling, max(again) * MOST_EXPLOSIONS + max(throw.ways)), 0)
    throws = min(ceiling // min(again) + 1, longest)
    steps = product_steps(power_bits(throw.out_of, throws), throw.out_of.bit_length())
    budget.spend_odds(ceiling * (len(again) + 6) * steps)
    out_of = throw.out_of**throws
    numerator = [0] * (ceiling + 1 + max(throw.ways))
    for face, ways in throw.ways.items():
        numerator[face] = 0 if face in again else ways * out_of
    if longest * min(again) <= ceiling:
        capped = summed(Distribution(again, throw.out_of), longest, ceiling, out_of, budget)
        budget.spend_odds(len(capped) * len(throw.ways) * steps)
        for value, capped_ways in capped.items():
            numerator[value] += capped_ways * throw.out_of
            for face, ways in throw.ways.items():
                numerator[value + face] -= capped_ways * ways
    chain: Ways = {}
    for value in range(1, ceiling + 1):
        carried = sum([ways * chain.get(value - face, 0) for face, ways in again.items()])
        if found := (numerator[value] + carried) // throw.out_of:
            chain[value] = found
    if higher := out_of - sum(chain.values()):
        chain[ceiling + 1] = higher
    return Distribution(chain, out_of)
