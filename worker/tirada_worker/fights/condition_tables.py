"""The conditions that the fighters of a lineup may bear, laid out as tables for numpy."""

from collections.abc import Iterable, Sequence

import numpy as np

from tirada_rules.conditions import Condition
from tirada_rules.dice import Expression, parse
from tirada_rules.two_d6 import Character, Game
from tirada_rules.two_d6.character.withheld import causes_of, of_condition, still_withheld
from tirada_rules.two_d6.combat.exposure import Exposure
from tirada_service.games.two_d6.lineups import Fighter, Lineup

_NEVER = -1
"""The rounds of what does not run out."""


def healing_of(fighter: Fighter) -> str | None:
    return fighter.tactic.spell.healing if fighter.tactic.spell else None


class ConditionTables:
    """A fighter has a slot for each name of condition that it may bear, and a throw for each of their dice.

    Conditions are numbered through the lineup, and throws within each fighter. For both, 0 is none.
    `stances` has the fighter and the sheet of each.
    """

    def __init__(
        self,
        lineup: Lineup,
        exposures: Sequence[Exposure],
        stances: Iterable[tuple[int, Character]],
        game: Game,
    ) -> None:
        self._limits, fighters = game.limits, lineup.fighters
        self.slots = max(len(each.namesakes) for each in exposures)
        self.throws: list[list[Expression]] = [[] for _ in fighters]
        """By fighter, from throw 1 on."""
        self.at_start = np.zeros((self.slots, len(fighters)), np.int16)
        """The condition, by slot and fighter."""
        self.withheld = np.zeros((self.slots + 1, len(fighters)), np.int64)
        """Likewise. The last slot stands for the conditions and modifiers that stay all through the fight."""
        self.set_by = np.zeros((len(fighters), len(fighters)), np.int16)
        """The condition, by whom a spell falls on and by its caster."""
        self.spell_healing = np.array([self._throw(n, healing_of(each)) for n, each in enumerate(fighters)])
        """The throw, by caster."""

        cast = [each.tactic.spell.condition if each.tactic.spell else None for each in fighters]
        slots_of = [{of_condition(key): n for n, key in enumerate(each.namesakes)} for each in exposures]
        rows = [(0, 0, _NEVER, 0, 0)]
        for number, (fighter, exposure) in enumerate(zip(fighters, exposures, strict=True)):
            numbers: dict[Condition | None, int] = {}
            steps = exposure.steps()
            for slot, (key, namesakes) in enumerate(exposure.namesakes.items()):
                for each in namesakes:
                    numbers[each] = len(rows)
                    rounds = _NEVER if each.rounds is None else each.rounds
                    throws = self._throw(number, each.damage), self._throw(number, each.healing)
                    rows.append((slot, steps.get(each, 0), rounds, *throws))
                self.at_start[slot, number] = numbers.get(fighter.character.conditions.get(key), 0)
            self.set_by[number] = [numbers.get(each, 0) for each in cast]
            for cause, health in still_withheld(fighter.character).withheld.items():
                self.withheld[slots_of[number].get(cause, self.slots), number] += health
        self.slot, self.step, self.rounds, self.damage, self.healing = np.array(rows, np.intp).T.copy()
        """By condition. Its step is what it adds to the number of a stance, and the last two are throws."""
        self.taker = np.array([self._takers(sheet, slots_of[number]) for number, sheet in stances])
        """By stance, and by the slot whose change led to it: the slot that withholds what health does not fit."""

    @property
    def most_throws(self) -> int:
        return 1 + max(map(len, self.throws))

    def _throw(self, fighter: int, notation: str | None) -> int:
        if not notation:
            return 0
        self.throws[fighter].append(parse(notation, self._limits))
        return len(self.throws[fighter])

    def _takers(self, sheet: Character, slots: dict[str, int]) -> list[int]:
        causes = [slots.get(cause, self.slots) for cause in causes_of(sheet)] or [self.slots]
        return [slot if slot in causes else causes[0] for slot in range(self.slots)]
