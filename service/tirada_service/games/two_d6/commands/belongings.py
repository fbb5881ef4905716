"""The items and the spells that a command of the 2d6 game names."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from tirada_rules import two_d6
from tirada_rules.text import Text
from tirada_rules.two_d6 import Spell
from tirada_rules.two_d6.equipment.catalog import names_of
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.game import Game
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.prose import trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.words import missing
from tirada_service.games.two_d6.roster_items import entries
from tirada_service.games.two_d6.table import game_of
from tirada_service.model.records import CharacterRecord

_GOLD = re.compile(
    r"(?:^|[,;] ?| (?:y|e|and) )(?:(?P<gold>[0-9]{1,9}) ?|(?:una?|a|one) )"
    r"(?:(?:monedas? )?(?:de )?oros?|monedas?|gold(?: coins?| pieces?)?|coins?|mo|po|gp)(?=$|[,;]| (?:y|e|and) )",
    re.IGNORECASE,
)


def state_of(character: CharacterRecord) -> two_d6.Character:
    assert character.two_d6, "the campaign plays this game"
    return character.two_d6


def item_names(items: Iterable[Item]) -> Names:
    """The id of a campaign's own item is no word."""
    return Names.of({item.id: [item.name] if item.custom else names_of(item) for item in items})


def items_of(scene: Scene, character: CharacterRecord) -> list[Item]:
    return game_of(scene.seat).catalog.in_order(state_of(character).inventory)


def carried(scene: Scene, kept: Callable[[Item], object] = bool) -> Names:
    return item_names(filter(kept, items_of(scene, scene.actor())))


def in_the_catalog(scene: Scene) -> Names:
    return item_names(item for item in game_of(scene.seat).catalog if not (item.retired or item.intangible))


def on_sale(scene: Scene) -> list[Item]:
    return [item for item in as_players_know_it(scene).catalog if item.price is not None and not item.retired]


def goods(scene: Scene, typed: str, among: Callable[[Scene], Names]) -> dict[str, Any]:
    """Like "5 oro, 2 antorchas y una cuerda". The start of a name is looked for `among` some items."""
    game, typed = game_of(scene.seat), trimmed(typed)
    gold = sum(int(found["gold"] or 1) for found in _GOLD.finditer(typed))
    items = [
        {
            "item": each.item if game.catalog.names.get(each.item) else among(scene).completed(each.item),
            "quantity": each.quantity,
        }
        for each in entries(_GOLD.sub("", typed).strip(), game)
    ]
    if not gold and not items:
        raise missing(Text("decir qué", "what"))
    return {"items": items, "gold": gold}


def one_item(scene: Scene, typed: str, among: Callable[[Scene], Names]) -> dict[str, Any]:
    """As an entry of `goods`."""
    asked = goods(scene, typed, among)
    if asked["gold"] or len(asked["items"]) != 1:
        raise missing(Text("un objeto, y solo uno", "one item, and only one"))
    return dict(asked["items"][0])


def keep_hidden(scene: Scene, found: Item | Spell | None) -> None:
    """A name that is unknown is refused in private too, or the table could tell the two apart."""
    if found is None or found.hidden:
        scene.keep_private()


def as_players_know_it(scene: Scene) -> Game:
    return game_of(replace(scene.seat, is_gm=False))
