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


def taking(character: Character, cause: str, game: Game) -> Character:
    """For a sheet that was within its maximum, and has just gained the cause, or had it replaced."""
    withheld = dict(character.withheld)
    whole = character.health + (0 if character.dead else withheld.pop(cause, 0))
    return withholding(still_withheld(replace(character, health=whole, withheld=withheld)), game, cause)


def giving_back(character: Character, cause: str, game: Game) -> Character:
    """For a sheet that has just lost the cause. The dead get nothing, and what does not fit waits for another."""
    withheld = dict(character.withheld)
    due = withheld.pop(cause, 0)
    whole = character.health + (0 if character.dead else due)
    return withholding(replace(character, health=whole, withheld=withheld), game)


def withholding(character: Character, game: Game, cause: str | None = None) -> Character:
    """Within its maximum. What it could have kept but for its causes is withheld, by this one if it is among them."""
    after = within_maximum(character, game)
    if character.health <= after.health or not (causes := _causes(after)):
        return after
    room = value_of(Stat.MAX_HEALTH, _unburdened(after), game) - after.health - sum(after.withheld.values())
    if (taken := min(character.health - after.health, room)) <= 0:
        return after
    cause = cause if cause in causes else causes[0]
    return replace(after, withheld={**after.withheld, cause: after.withheld.get(cause, 0) + taken})


def reconciled(character: Character, game: Game) -> Character:
    """For a sheet from an undo or a file, which may have lost a cause, or have health that one leaves no room for."""
    kept = still_withheld(character)
    due = 0 if character.dead else sum(character.withheld.values()) - sum(kept.withheld.values())
    return withholding(replace(kept, health=kept.health + due), game)


def still_withheld(character: Character) -> Character:
    """Without what was taken by a cause that is no longer there."""
    causes = _causes(character) if character.withheld else ()
    return replace(character, withheld={key: n for key, n in character.withheld.items() if key in causes})


def health_moved_by(name: str, before: Character, after: Character) -> int | None:
    """What setting that condition added to health, apart from the wounds that came with it. None for nothing."""
    cause = of_condition(name)
    return None if after.dead else before.withheld.get(cause, 0) - after.withheld.get(cause, 0) or None


def _causes(character: Character) -> list[str]:
    causes = {of_modifier(key) for key, each in character.modifiers.items() if _lowers(each)}
    conditions = (each for each in character.conditions.values() if any(map(_lowers, each.effects)))
    return sorted(causes | {of_condition(each.name) for each in conditions})


def _unburdened(character: Character) -> Character:
    modifiers = {key: each for key, each in character.modifiers.items() if not _lowers(each)}
    conditions = {
        key: replace(each, effects=tuple(effect for effect in each.effects if not _lowers(effect)))
        for key, each in character.conditions.items()
    }
    return replace(character, modifiers=modifiers, conditions=conditions)


def _lowers(change: Modifier | Effect) -> bool:
    return change.stat in _OF_HEALTH and change.value < 0
