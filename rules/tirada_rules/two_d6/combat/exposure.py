"""The conditions that may come and go on a simulated fighter, and the sheets that they can leave it with."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from math import prod

from tirada_rules.conditions import MOST_CONDITIONS, Condition, condition_key, conditions_of
from tirada_rules.names import spelling
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.two_d6.character.state import Character

_Choice = Sequence[tuple[Condition, ...]]
"""Sets of conditions with effects. A fighter is always under just one of them."""


@dataclass(frozen=True, slots=True)
class Exposure:
    """A state is a set of conditions with effects that may be borne at once. Its number is the sum of their steps."""

    namesakes: Mapping[str, Sequence[Condition]]
    """By `condition_key`, in the order in which they run. Without those that never change anything in the fight."""
    choices: Sequence[_Choice]

    @property
    def conditions(self) -> list[Condition]:
        return list(chain(*self.namesakes.values()))

    @property
    def states(self) -> int:
        return prod(map(len, self.choices))

    def steps(self) -> dict[Condition, int]:
        """Of those with effects."""
        steps: dict[Condition, int] = {}
        stride = 1
        for choice in self.choices:
            for number, (newest, *others) in enumerate(choice[1:], 1):
                steps[newest] = number * stride - sum(steps[each] for each in others)
            stride *= len(choice)
        return steps

    def sheets(self, fighter: Character) -> Iterator[Character]:
        """In each state, by number. Only their values count: health is left as it is."""
        varying = {condition_key(each.name) for each in self.steps()}
        lasting = {key: each for key, each in fighter.conditions.items() if key not in varying}
        for chosen in product(*reversed(self.choices)):
            borne = {condition_key(each.name): each for each in chain(*chosen)}
            yield replace(fighter, conditions=lasting | borne)


def exposure_of(fighter: Character, cast: Iterable[Condition]) -> Exposure:
    """`cast` has the conditions of the spells that may fall on it."""
    by_spells = defaultdict(list)
    for condition in cast:
        by_spells[condition_key(condition.name)].append(condition)
    keys = sorted({*fighter.conditions, *by_spells}, key=spelling)
    if len(keys) > MOST_CONDITIONS:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"Con las de los conjuros, {fighter.name} podría tener {len(keys)} condiciones, y el límite es "
            f"{MOST_CONDITIONS}. Quítale alguna, o usa menos conjuros.",
            f"With those of the spells, {fighter.name} could have {len(keys)} conditions, and the limit is "
            f"{MOST_CONDITIONS}. Lift one, or use fewer spells.",
        )
    # Those that no spell replaces end in a known order, so they make one state each and not every combination.
    own = (each for each in conditions_of(fighter) if condition_key(each.name) not in by_spells)
    ending = sorted((c for c in own if c.effects and c.rounds is not None), key=lambda c: c.rounds or 0)
    choices: list[_Choice] = [[tuple(ending[gone:]) for gone in range(len(ending), -1, -1)]]
    namesakes = {}
    for key in keys:
        alike = list(dict.fromkeys(filter(None, (fighter.conditions.get(key), *by_spells.get(key, ())))))
        if key in by_spells:
            choices.append([(), *((each,) for each in alike if each.effects)])
        if any(c.damage or c.healing or c in ending or (c.effects and key in by_spells) for c in alike):
            namesakes[key] = alike
    return Exposure(namesakes, choices)
