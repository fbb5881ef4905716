"""Conditions in the d12 game, where they change a counter."""

from dataclasses import replace

from tirada_rules.conditions import Condition, find_condition, well_formed, with_condition, without_condition
from tirada_rules.d12.character import Character
from tirada_rules.d12.health import counter_meant
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.refusals import ErrorCode, refused


def checked_condition(condition: Condition, limits: Limits) -> Condition:
    """The condition as a sheet keeps it, unless this game has no use for it."""
    if condition.effects:
        es = "En el juego de d12 una condición no cambia números de la ficha. Quita effects."
        en = "In the d12 game a condition changes no numbers of a sheet. Leave effects out."
        raise refused(ErrorCode.INVALID_INPUT, es, en, "effects")
    if condition.counter is not None and not (condition.damage or condition.healing):
        es = "El contador de una condición es para su daño o su cura. Indica los dados, o quita counter."
        en = "A condition's counter is for its damage or healing. Give the dice, or leave counter out."
        raise refused(ErrorCode.INVALID_INPUT, es, en, "counter")
    return well_formed(condition, limits)


def set_condition(character: Character, condition: Condition, limits: Limits = DEFAULT_LIMITS) -> Character:
    """It replaces one of the same name. The character must have its counter, or with none named, any."""
    condition = checked_condition(condition, limits)
    if condition.damage or condition.healing:
        counter = counter_meant(character, condition.counter)
        condition = replace(condition, counter=condition.counter and counter)
    return with_condition(character, condition)


def lift_condition(character: Character, name: str) -> Character:
    """The character must have it."""
    return without_condition(character, find_condition(name, character).name)
