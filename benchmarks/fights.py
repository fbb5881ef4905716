"""Simulated fights on a real worker, timed from submitting to done, beside a plain Python loop.

A ranking of every build against 2 goblins is timed beside as many fights of one knight against them. Few builds
end a fight sooner than that knight, so few would make the ranking look worse.
"""

import sys
from collections.abc import Iterator
from random import randint

from benchmarks.jobs import LIMITS, MOST_MEGABYTES, peak_of, site
from benchmarks.measure import Contender, exit_code, race, slow_down, speed_up
from tests.support.jobs import current

FIGHTS, LOOPED, ROUNDS = 1_000_000, 20_000, 3
START, RANK = "fightSimulationStart", "buildRankingStart"
BUILDS, FIGHTS_A_BUILD = 6_435, 1_000

# Health, melee, defense, absorption and the sides of the damage die.
KNIGHT, GOBLIN = (17, 8, 9, 3, 8), (4, 2, 10, 0, 4)


def plain_fight() -> bool:
    """Whether 2 knights beat 6 goblins."""
    knights, goblins = [list(KNIGHT) for _ in range(2)], [list(GOBLIN) for _ in range(6)]
    while True:
        for ours, theirs in ((knights, goblins), (goblins, knights)):
            for _, melee, _, _, sides in ours:
                target = theirs[0]
                if randint(1, 6) + randint(1, 6) + melee < target[2]:
                    continue
                damage = face = randint(1, sides)
                while face == sides:
                    damage += (face := randint(1, sides))
                target[0] -= max(0, damage - target[3])
                if target[0] <= 0:
                    del theirs[0]
                    if not theirs:
                        return ours is knights


def sides(*each: tuple[dict[str, str], int]) -> list[object]:
    return [{"fighters": [{"characterId": character["id"], "count": count}]} for character, count in each]


def verdicts() -> Iterator[bool]:
    with site(1) as one:
        knight, goblin, wall = one.gm.knight(), one.gm.goblin(), one.gm.goblin(defense=100)
        brawl = sides((knight, 2), (goblin, 6))
        won: list[bool] = []
        ours, loop = race(
            one.contender("one worker", FIGHTS, START, sides=brawl, count=FIGHTS),
            Contender("a plain loop", lambda: won.extend(plain_fight() for _ in range(LOOPED)), LOOPED),
            rounds=ROUNDS,
        )
        yield speed_up(f"{FIGHTS:,} fights of 2 knights against 6 goblins", ours, loop, 40)
        [summary] = current(one.gm, {"id": one.run(START, sides=brawl)})["fightSummaries"]
        rate, looped_rate = summary["sides"][0]["winRate"], sum(won) / len(won)
        print(f"The knights win {rate:.2%} on the worker, and {looped_rate:.2%} in the loop")
        yield abs(rate - looped_rate) < 0.002

        pair = [one.contender(f"{n:,}", 1, START, sides=brawl, count=n) for n in (10 * FIGHTS, FIGHTS)]
        yield slow_down("Ten times the fights", *race(*pair, rounds=ROUNDS, warm_up=0), 12)

        foes, ranked = [{"characterId": goblin["id"], "count": 2, "attack": "BEST"}], BUILDS * FIGHTS_A_BUILD
        ranking, single = race(
            one.contender("every build", 1, RANK, foes=foes, count=FIGHTS_A_BUILD),
            one.contender("one knight", 1, START, sides=sides((knight, 1), (goblin, 2)), count=ranked),
            rounds=ROUNDS,
        )
        yield slow_down(f"A ranking of {ranked:,} fights against 2 goblins", ranking, single, 2)

        walls = [{"characterId": wall["id"], "count": 49}]
        largest = {
            "the most fights": (START, {"sides": brawl, "count": LIMITS.max_simulated_fights}),
            "100 fighters who only draw": (
                START,
                {"sides": sides((wall, 50), (wall, 50)), "count": 20_000, "maxRounds": 5, "order": "ROLLED"},
            ),
            "the largest ranking": (RANK, {"foes": foes, "count": LIMITS.max_simulated_fights // BUILDS}),
            "a ranking among 98 who only draw": (
                RANK,
                {"foes": walls, "allies": walls, "characterClass": "HUNTER", "count": 100, "maxRounds": 5},
            ),
        }
        for title, (operation, given) in largest.items():
            with peak_of(one.workers[0]) as peak:
                one.run(operation, **given)
            met = peak[0] <= MOST_MEGABYTES * 10**6
            verdict = "met" if met else "MISSED"
            print(f"Peak memory for {title}: {peak[0] / 10**6:.0f} MB; at most {MOST_MEGABYTES}: {verdict}")
            yield met


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    sys.exit(exit_code(verdicts()))
