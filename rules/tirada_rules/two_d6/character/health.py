"""Wounds, healing and death."""

from dataclasses import replace

from tirada_rules.refusals import Refusal
from tirada_rules.two_d6 import faults
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.game import BY_THE_BOOK, Game


def require_alive(character: Character) -> None:
    """The dead neither act nor are attacked, until a GM gives them health."""
    if character.dead:
        raise Refusal(faults.dead(character))


def health_of(character: Character, game: Game) -> int:
    """Health as it counts: a maximum may have fallen since it was last changed."""
    return min(character.health, value_of(Stat.MAX_HEALTH, character, game))


def adjust_health(character: Character, amount: int, game: Game = BY_THE_BOOK) -> Character:
    """Health stays between 0 and its maximum: a change past a bound stops at it."""
    maximum = value_of(Stat.MAX_HEALTH, character, game)
    health = max(0, min(maximum, health_of(character, game) + amount))
    return character if health == character.health else replace(character, health=health)


def heal(character: Character, amount: int, game: Game) -> Character:
    """Healing dice that total less than 0 do no harm."""
    return adjust_health(character, max(0, amount), game)


def within_maximum(character: Character, game: Game) -> Character:
    """A maximum that falls takes health down with it. One that rises heals nothing."""
    return adjust_health(character, 0, game)
