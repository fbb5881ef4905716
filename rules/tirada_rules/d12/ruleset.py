"""What an encounter asks of the d12 game."""

from dataclasses import dataclass

from tirada_rules.conditions import Condition
from tirada_rules.d12.character import Character
from tirada_rules.d12.conditions import lift_condition, set_condition
from tirada_rules.d12.counters import adjust_counter
from tirada_rules.d12.skills import D12
from tirada_rules.dice import Expression
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.names import namesake
from tirada_rules.terms import Term


@dataclass(frozen=True, slots=True)
class Turns:
    """Initiative is 1d12, and conditions move a counter. The game has no death, so a GM marks the fallen out."""

    limits: Limits = DEFAULT_LIMITS

    @property
    def initiative_dice(self) -> Expression:
        return D12

    def initiative_terms(self, character: Character) -> tuple[Term, ...]:
        return ()

    def is_dead(self, character: Character) -> bool:
        return False

    def set_condition(self, character: Character, condition: Condition) -> Character:
        return set_condition(character, condition, self.limits)

    def lift_condition(self, character: Character, name: str) -> Character:
        return lift_condition(character, name)

    def adjust(self, character: Character, condition: Condition, amount: int) -> tuple[Character, int]:
        """A turn is never refused: a counter stops at the server's limit, and one that is gone is left alone."""
        if (name := namesake(condition.counter or "", character.counters)) is None:
            return character, 0
        before = character.counters[name].value
        after, _ = adjust_counter(character, name, min(amount, self.limits.gold - before), self.limits)
        return after, after.counters[name].value - before
