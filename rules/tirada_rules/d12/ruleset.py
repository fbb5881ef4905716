"""What an encounter, and whoever keeps characters, ask of the d12 game."""

from collections.abc import Iterator
from dataclasses import dataclass

from tirada_rules.conditions import Condition
from tirada_rules.d12.character import Character
from tirada_rules.d12.conditions import checked_condition, lift_condition, set_condition
from tirada_rules.d12.counters import adjust_counter
from tirada_rules.d12.creation import copy_of
from tirada_rules.d12.health import health_counter
from tirada_rules.d12.integrity import settle
from tirada_rules.d12.markdown import markdown
from tirada_rules.d12.skills import D12
from tirada_rules.dice import Expression
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.names import namesake
from tirada_rules.terms import Term
from tirada_rules.text import Language, Text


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

    def health(self, character: Character) -> int:
        name = health_counter(character)
        return 0 if name is None else character.counters[name].value

    def set_condition(self, character: Character, condition: Condition) -> Character:
        return set_condition(character, condition, self.limits)

    def lift_condition(self, character: Character, name: str) -> Character:
        return lift_condition(character, name)

    def adjust(self, character: Character, condition: Condition, amount: int) -> tuple[Character, int]:
        """A turn is never refused: a counter stops at the server's limit, and one that is gone is left alone."""
        named = condition.counter
        if (name := namesake(named, character.counters) if named else health_counter(character)) is None:
            return character, 0
        before = character.counters[name].value
        after, _ = adjust_counter(character, name, min(amount, self.limits.gold - before), self.limits)
        return after, after.counters[name].value - before


class D12Ruleset(Turns):
    """See `Ruleset`."""

    def within_bounds(self, character: Character) -> Character:
        return character  # Each maximum is its counter's own, so nothing else can lower it.

    def settle(self, character: Character) -> Character:
        return settle(character, self.limits)

    def copy_of(self, character: Character) -> Character:
        return copy_of(character)

    def veiled(self, character: Character) -> Character:
        return Character(character.name)

    def markdown(self, character: Character, language: Language) -> str:
        return markdown(character, language)

    def numbers(self, character: Character) -> Iterator[tuple[Text | str, int]]:
        yield from ((each.name, each.circles) for each in (*character.attributes, *character.skills))
        yield from ((name, gauge.value) for name, gauge in character.counters.items())

    def checked_condition(self, condition: Condition) -> Condition:
        return checked_condition(condition, self.limits)
