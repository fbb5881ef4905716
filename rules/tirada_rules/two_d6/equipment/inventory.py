"""Gaining and losing items and gold, and what they weigh."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tirada_rules.refusals import Fault, Notice, Refusal, gathering, in_field, refuse_if
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.equipment import item_faults
from tirada_rules.two_d6.equipment.items import Goods, Item, Line, Lot
from tirada_rules.two_d6.equipment.wearing import equip_if_free, stow
from tirada_rules.two_d6.game import Game


def add(character: Character, item: Item, quantity: int, game: Game) -> Character:
    if item.intangible:
        raise Refusal(item_faults.intangible(item))
    units = character.inventory.get(item.id, 0) + quantity
    if units > game.limits.item_units:
        raise Refusal(item_faults.too_many_units(item, units, game.limits))
    return replace(character, inventory={**character.inventory, item.id: units})


def remove(character: Character, item: Item, quantity: int) -> Character:
    """Spares go first: the one in its slot stays there until it is the last."""
    left = character.inventory.get(item.id, 0) - quantity
    if left < 0:
        raise Refusal(item_faults.not_carried(character, item, quantity))
    if left:
        return replace(character, inventory={**character.inventory, item.id: left})
    kept = {id: units for id, units in character.inventory.items() if id != item.id}
    return replace(stow(character, item), inventory=kept)


def add_gold(character: Character, gold: int, game: Game) -> Character:
    if gold < 0:
        raise Refusal(item_faults.negative_gold(gold))
    if character.gold + gold > game.limits.gold:
        raise Refusal(item_faults.too_much_gold(character.gold + gold, game.limits))
    return replace(character, gold=character.gold + gold)


def obtainable(line: Line, game: Game) -> tuple[Item, int]:
    """The item and the units that a line asks for, unless the GM has retired it."""
    with in_field("item"):
        item = game.catalog.names.find(line.item)
        if item.retired:
            raise Refusal(item_faults.retired(item))
    return item, units_of(line, item.pack_size)


def units_of(line: Line, default: int) -> int:
    if line.quantity is not None and line.quantity < 1:
        raise Refusal(item_faults.no_units(line.quantity).at("quantity"))
    return line.quantity or default


def grant(
    character: Character, lines: Sequence[Line], gold: int, game: Game, *, wear: bool = False
) -> tuple[Character, Goods]:
    """Items and gold from nowhere, never refused for load. Stowed, unless `wear` fills free slots."""
    found: list[Fault] = []
    lots = []
    for index, line in enumerate(lines):
        with gathering(found, "items", index):
            item, quantity = obtainable(line, game)
            character = add(character, item, quantity, game)
            character = equip_if_free(character, item, game) if wear else character
            lots.append(Lot(item.id, item.name, quantity))
    with gathering(found, "gold"):
        character = add_gold(character, gold, game)
    refuse_if(found)
    return character, Goods(tuple(lots), gold)


def take(character: Character, lines: Sequence[Line], gold: int, game: Game) -> tuple[Character, Goods]:
    """Items and gold that leave a character. No quantity means one pack, or what is left of the last."""
    found: list[Fault] = []
    lots = []
    for index, line in enumerate(lines):
        with gathering(found, "items", index):
            with in_field("item"):
                item = game.catalog.names.find(line.item)
            quantity = units_of(line, min(item.pack_size, character.inventory.get(item.id, 1)))
            character = remove(character, item, quantity)
            lots.append(Lot(item.id, item.name, quantity))
    if gold < 0:
        found.append(item_faults.negative_gold(gold).at("gold"))
    if gold > character.gold:
        found.append(item_faults.lacks_gold(character, gold).at("gold"))
    refuse_if(found)
    return replace(character, gold=character.gold - gold), Goods(tuple(lots), gold)


def part_with(character: Character, lines: Sequence[Line], gold: int, game: Game) -> tuple[Character, Goods]:
    """What a character drops, sells or hands over of its own accord."""
    require_alive(character)
    return take(character, lines, gold, game)


def receive(character: Character, goods: Goods, game: Game) -> Character:
    """Accept what another hands over. It arrives stowed, and may be refused for load."""
    require_alive(character)
    after = add_gold(character, goods.gold, game)
    for lot in goods.items:
        after = add(after, game.catalog[lot.item_id], lot.quantity, game)
    refuse_if(load_faults(character, after, game))
    return after


def load_faults(before: Character, after: Character, game: Game) -> Iterator[Fault]:
    """A trade may not raise the load and leave it above the maximum."""
    if game.house_rules.allow_overload:
        return
    load, maximum = value_of(Stat.LOAD, after, game), value_of(Stat.MAX_LOAD, after, game)
    if load > maximum and load > value_of(Stat.LOAD, before, game):
        yield item_faults.overloaded(after, load, maximum)


def load_warnings(character: Character, game: Game) -> tuple[Notice, ...]:
    load, maximum = value_of(Stat.LOAD, character, game), value_of(Stat.MAX_LOAD, character, game)
    if load <= maximum:
        return ()
    return (item_faults.overload_notice(load, maximum, value_of(Stat.MOVEMENT, character, game)),)
