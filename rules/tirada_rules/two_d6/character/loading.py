"""Loading an exported character."""

from tirada_rules.exported import character_file, damaged, rebuilt
from tirada_rules.two_d6.character.integrity import settle
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.equipment.catalog import Catalog
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.game import Game
from tirada_rules.two_d6.magic.spellbook import Spell


def load(content: str | bytes) -> tuple[Character, Game]:
    """The character in an exported file, and the book's game with the items and spells that came with it.

    Raises `Refusal` for any other file, and for one that is damaged.
    """
    file = character_file(content, "two_d6")
    character = rebuilt(Character, file["character"]["two_d6"], "character", "two_d6")
    items = rebuilt(tuple[Item, ...], file.get("items", []), "items")
    spells = {each.id: each for each in rebuilt(tuple[Spell, ...], file.get("spells", []), "spells")}
    game = Game(Catalog(items), spells)
    for place, item in enumerate(items):
        if item.pack_size < 1 or (item.ammunition and not game.catalog.knows(item.ammunition)):
            raise damaged("items", str(place))
    if unknown := character.spells.keys() - spells.keys():
        raise damaged("spells", min(unknown))
    return settle(character, game), game
