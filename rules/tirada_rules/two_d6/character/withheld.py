"""The health that a condition or a modifier takes by lowering its maximum, and gives back when it ends."""

from dataclasses import replace

from tirada_rules.conditions import condition_key
from tirada_rules.two_d6.character.health import adjust_health, within_maximum
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.game import Game

_OF_HEALTH = (Stat.STRENGTH, Stat.ENDURANCE, Stat.MAX_HEALTH)


def of_condition(name: str) -> str:
    """A condition as a cause, which is its key in `withheld`."""
    return f"condition:{condition_key(name)}"


def of_modifier(key: str) -> str:
    return f"modifier:{key}"


def taking(character: Character, cause: str, game: Game) -> Character:
    """For a sheet that was within its maximum, and has just gained the cause, or had it replaced."""
    withheld = dict(character.withheld)
    whole = character.health + (0 if character.dead else withheld.pop(cause, 0))
    after = within_maximum(replace(character, health=whole), game)
    taken = {cause: whole - after.health} if whole > after.health else {}
    return still_withheld(replace(after, withheld=withheld | taken))


def giving_back(character: Character, cause: str, game: Game) -> Character:
    """For a sheet that has just lost the cause. The dead get nothing, and what does not fit waits for another."""
    withheld = dict(character.withheld)
    due = withheld.pop(cause, 0)
    before = within_maximum(replace(character, withheld=withheld), game)
    if before.dead:
        return before
    after = adjust_health(before, due, game)
    if (left := due - (after.health - before.health)) and (others := _causes(after)):
        return replace(after, withheld=withheld | {others[0]: withheld.get(others[0], 0) + left})
    return after


def still_withheld(character: Character) -> Character:
    """Without what was taken by a cause that is no longer there."""
    causes = _causes(character) if character.withheld else ()
    return replace(character, withheld={key: n for key, n in character.withheld.items() if key in causes})


def health_moved_by(name: str, before: Character, after: Character) -> int | None:
    """What setting that condition added to health, apart from the wounds that came with it. None for nothing."""
    cause = of_condition(name)
    return None if after.dead else before.withheld.get(cause, 0) - after.withheld.get(cause, 0) or None


def _causes(character: Character) -> list[str]:
    changes = [(of_modifier(key), each.stat, each.value) for key, each in character.modifiers.items()]
    for condition in character.conditions.values():
        changes += [(of_condition(condition.name), each.stat, each.value) for each in condition.effects]
    return sorted({cause for cause, stat, value in changes if stat in _OF_HEALTH and value < 0})
