"""Working out once what many characters have in common."""

from tirada_rules.two_d6.character.sheet import Sheet
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.character.values import COINS_PER_LOAD, what_gear_adds
from tirada_rules.two_d6.game import Game

Outfit = tuple[object, ...]

_MOST_REMEMBERED = 2_048


def outfit_of(character: Character) -> Outfit:
    """Equal for characters of one class who carry and wear the same."""
    return (character.character_class, *character.inventory.items(), *character.equipped.items())


class Lookalikes:
    """Gives sheets that share their numbers, where the same class, attributes and gear lead to them."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._gear: dict[Outfit, tuple[int, ...]] = {}
        self._values: dict[tuple[object, ...], dict[Stat, int]] = {}

    def sheet_of(self, character: Character) -> Sheet:
        if character.modifiers or character.conditions or character.fixed:
            return Sheet(character, self._game)
        if len(self._values) + len(self._gear) >= _MOST_REMEMBERED:
            self._values.clear()
            self._gear.clear()
        carried = (*outfit_of(character), character.gold // COINS_PER_LOAD)
        if (gear := self._gear.get(carried)) is None:
            gear = self._gear[carried] = what_gear_adds(character, self._game)
        values = self._values.setdefault((character.character_class, character.attributes, gear), {})
        return Sheet(character, self._game, values)
