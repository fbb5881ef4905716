"""The GM's named modifiers."""

from dataclasses import replace

from tirada_rules.names import Glossary, fold
from tirada_rules.refusals import Refusal
from tirada_rules.text import say
from tirada_rules.two_d6 import faults
from tirada_rules.two_d6.character.health import within_maximum
from tirada_rules.two_d6.character.state import Character, Modifier
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.character.withheld import of_modifier, rebalanced
from tirada_rules.two_d6.game import BY_THE_BOOK, Game

MOST_MODIFIERS = 50


def key_of(modifier: Modifier) -> str:
    """What a sheet keeps it under."""
    return f"{fold(modifier.name)}:{modifier.stat}"


def set_modifier(character: Character, modifier: Modifier, game: Game = BY_THE_BOOK) -> Character:
    """One name may touch several numbers. On the same number, it replaces what it was."""
    modifiers = {**character.modifiers, key_of(modifier): modifier}
    if len(modifiers) > MOST_MODIFIERS:
        raise Refusal(faults.too_many_modifiers(character, MOST_MODIFIERS))
    bearer = replace(within_maximum(character, game), modifiers=modifiers)
    return rebalanced(bearer, game, of_modifier(key_of(modifier)))


def lift_modifier(
    character: Character, name: str, stat: Stat | None = None, game: Game = BY_THE_BOOK
) -> tuple[Character, str]:
    """Lift a modifier from one number, or from all. Also gives its name as the sheet spelled it."""
    candidates = {key: each for key, each in character.modifiers.items() if stat in (None, each.stat)}
    what = say("{who} no tiene el modificador", "{who} has no modifier", who=character.name)
    found = Glossary(what, candidates.values(), lambda modifier: (modifier.name,)).find(name)
    lifted = {key for key, each in candidates.items() if fold(each.name) == fold(found.name)}
    kept = {key: each for key, each in character.modifiers.items() if key not in lifted}
    return rebalanced(replace(within_maximum(character, game), modifiers=kept), game), found.name
