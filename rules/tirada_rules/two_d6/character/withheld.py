"""The health that a condition or a modifier takes by lowering its maximum, and gives back when it ends."""

from dataclasses import replace

from tirada_rules.conditions import condition_key
from tirada_rules.effects import Effect
from tirada_rules.two_d6.character.health import within_maximum
from tirada_rules.two_d6.character.state import Character, Modifier
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.game import Game

_OF_HEALTH = (Stat.STRENGTH, Stat.ENDURANCE, Stat.MAX_HEALTH)


def of_condition(name: str) -> str:
    """A condition as a cause, which is its key in `withheld`."""
    return f"condition:{condition_key(name)}"


def of_modifier(key: str) -> str:
    return f"modifier:{key}"


def rebalanced(character: Character, game: Game, newest: str | None = None) -> Character:
    """For a sheet whose health, maximum or causes have just changed. `newest` is a cause that was just set.

    A cause that is gone or replaced gives back what it took, unless to the dead. What then does not fit is withheld,
    as far as it would fit with no causes.
    """
    standing = still_withheld(character)
    if character.dead:
        return within_maximum(standing, game)
    kept = {cause: health for cause, health in standing.withheld.items() if cause != newest}
    whole = character.health + sum(character.withheld.values()) - sum(kept.values())
    after = within_maximum(replace(character, health=whole, withheld=kept), game)
    if whole <= after.health or not (causes := causes_of(after)):
        return after
    room = value_of(Stat.MAX_HEALTH, unburdened(after), game) - sum(kept.values())
    if (taken := min(whole, room) - after.health) <= 0:
        return after
    cause = newest if newest in causes else causes[0]
    return replace(after, withheld={**kept, cause: kept.get(cause, 0) + taken})


def still_withheld(character: Character) -> Character:
    """Without what was taken by a cause that is no longer there."""
    causes = causes_of(character) if character.withheld else ()
    return replace(character, withheld={key: n for key, n in character.withheld.items() if key in causes})


def health_moved_by(name: str, before: Character, after: Character) -> int | None:
    """What setting that condition added to health, apart from the wounds that came with it. None for nothing."""
    cause = of_condition(name)
    return None if after.dead else before.withheld.get(cause, 0) - after.withheld.get(cause, 0) or None


def causes_of(character: Character) -> list[str]:
    """What lowers its maximum of health. The first takes what no new one does."""
    causes = {of_modifier(key) for key, each in character.modifiers.items() if _lowers(each)}
    conditions = (each for each in character.conditions.values() if any(map(_lowers, each.effects)))
    return sorted(causes | {of_condition(each.name) for each in conditions})


def unburdened(character: Character) -> Character:
    """With no causes."""
    modifiers = {key: each for key, each in character.modifiers.items() if not _lowers(each)}
    conditions = {
        key: replace(each, effects=tuple(effect for effect in each.effects if not _lowers(effect)))
        for key, each in character.conditions.items()
    }
    return replace(character, modifiers=modifiers, conditions=conditions)


def _lowers(change: Modifier | Effect) -> bool:
    return change.stat in _OF_HEALTH and change.value < 0
