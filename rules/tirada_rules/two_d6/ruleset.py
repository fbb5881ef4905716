"""What an encounter asks of the 2d6 game."""

from dataclasses import dataclass

from tirada_rules.conditions import Condition
from tirada_rules.dice import Expression
from tirada_rules.limits import Limits
from tirada_rules.two_d6.character.conditions import lift_condition, set_condition
from tirada_rules.two_d6.character.health import adjust_health, health_of
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Stat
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

    def set_condition(self, character: Character, condition: Condition) -> Character:
        return set_condition(character, condition, self.game)

    def lift_condition(self, character: Character, name: str) -> Character:
        return lift_condition(character, name, self.game)

    def adjust(self, character: Character, condition: Condition, amount: int) -> tuple[Character, int]:
        after = adjust_health(character, amount, self.game)
        return after, after.health - health_of(character, self.game)
