"""Conditions in the 2d6 game, where they change the numbers of a sheet and its health."""

from tirada_rules.conditions import Condition, find_condition, well_formed, with_condition, without_condition
from tirada_rules.limits import Limits
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.two_d6.character.health import within_maximum
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.withheld import of_condition, rebalanced
from tirada_rules.two_d6.game import BY_THE_BOOK, Game


def checked_condition(condition: Condition, limits: Limits) -> Condition:
    """The condition as a sheet keeps it, unless this game has no use for it."""
    if condition.counter is not None:
        es = "En el juego de 2d6 no hay contadores: una condición hiere o cura la salud. Quita counter."
        en = "The 2d6 game has no counters: a condition wounds or heals health. Leave counter out."
        raise refused(ErrorCode.INVALID_INPUT, es, en, "counter")
    return well_formed(condition, limits)


def set_condition(character: Character, condition: Condition, game: Game = BY_THE_BOOK) -> Character:
    """It replaces one of the same name. Its effects count at once, and its dice from the next turn."""
    condition = checked_condition(condition, game.limits)
    bearer = with_condition(within_maximum(character, game), condition)
    return rebalanced(bearer, game, of_condition(condition.name))


def lift_condition(character: Character, name: str, game: Game = BY_THE_BOOK) -> Character:
    """It gives back the health that it took by lowering the maximum, unless the character is dead."""
    name = find_condition(name, character).name
    return rebalanced(without_condition(within_maximum(character, game), name), game)
