"""What an encounter, and whoever keeps characters, ask of the 2d6 game."""

from collections.abc import Iterator
from dataclasses import dataclass

from tirada_rules.conditions import Condition
from tirada_rules.dice import Expression
from tirada_rules.limits import Limits
from tirada_rules.text import Language, Text
from tirada_rules.two_d6.character.conditions import checked_condition, lift_condition, set_condition
from tirada_rules.two_d6.character.creation import copy_of
from tirada_rules.two_d6.character.health import adjust_health, health_of, within_maximum
from tirada_rules.two_d6.character.integrity import settle
from tirada_rules.two_d6.character.markdown import markdown
from tirada_rules.two_d6.character.sheet import Sheet
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import GOLD, HEALTH, LABELS, Attributes, Stat
from tirada_rules.two_d6.character.values import Terms, terms_of
from tirada_rules.two_d6.checks import TWO_D6
from tirada_rules.two_d6.game import BY_THE_BOOK, Game


@dataclass(frozen=True, slots=True)
class Turns:
    """Initiative is 2d6 plus dexterity, conditions wound or heal health, and the dead take no turn."""

    game: Game = BY_THE_BOOK

    @property
    def limits(self) -> Limits:
        return self.game.limits

    @property
    def initiative_dice(self) -> Expression:
        return TWO_D6

    def initiative_terms(self, character: Character) -> Terms:
        return terms_of(Stat.DEXTERITY, character, self.game)

    def is_dead(self, character: Character) -> bool:
        return character.dead

    def health(self, character: Character) -> int:
        return health_of(character, self.game)

    def set_condition(self, character: Character, condition: Condition) -> Character:
        return set_condition(character, condition, self.game)

    def lift_condition(self, character: Character, name: str) -> Character:
        return lift_condition(character, name, self.game)

    def adjust(self, character: Character, condition: Condition, amount: int) -> tuple[Character, int]:
        after = adjust_health(character, amount, self.game)
        return after, after.health - health_of(character, self.game)


class TwoD6Ruleset(Turns):
    """See `Ruleset`."""

    def within_bounds(self, character: Character) -> Character:
        return within_maximum(character, self.game)

    def settle(self, character: Character) -> Character:
        return settle(character, self.game)

    def copy_of(self, character: Character) -> Character:
        return copy_of(character, self.game)

    def veiled(self, character: Character) -> Character:
        return Character(character.name, None, Attributes(0, 0, 0, 0, 0, 0), int(not character.dead))

    def markdown(self, character: Character, language: Language) -> str:
        return markdown(character, language, self.game)

    def numbers(self, character: Character) -> Iterator[tuple[Text | str, int]]:
        sheet = Sheet(character, self.game)
        yield from ((label, sheet.value(stat)) for stat, label in LABELS.items())
        yield from ((HEALTH, sheet.health), (GOLD, sheet.gold))

    def checked_condition(self, condition: Condition) -> Condition:
        return checked_condition(condition, self.limits)
