"""What is held and worn."""

from dataclasses import replace

from tirada_rules.refusals import Refusal
from tirada_rules.two_d6.character.classes import may_wear
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.equipment import item_faults
from tirada_rules.two_d6.equipment.catalog import FISTS
from tirada_rules.two_d6.equipment.items import Item, Slot
from tirada_rules.two_d6.game import Game


def in_the_way(character: Character, item: Item, game: Game) -> set[Slot]:
    """The slots to empty for an item: its own, and a shield and a two-handed weapon exclude each other."""
    slots = {item.slot}
    held = character.equipped.get(Slot.WEAPON)
    if item.two_handed:
        slots.add(Slot.SHIELD)
    if item.slot is Slot.SHIELD and held and game.catalog[held].two_handed:
        slots.add(Slot.WEAPON)
    return {slot for slot in character.equipped if slot in slots}


def equip(character: Character, item: Item, game: Game) -> Character:
    """Put a carried item in its slot, and stow whatever was in the way. Equipping fists empties the hand."""
    if item.id == FISTS.id:
        return _emptied(character, {Slot.WEAPON})
    if item.id not in character.inventory:
        raise Refusal(item_faults.not_carried(character, item, 1))
    if item.slot is None:
        raise Refusal(item_faults.not_wearable(item))
    if not may_wear(character.character_class, item):
        raise Refusal(item_faults.class_forbids_wearing(character, item))
    freed = _emptied(stow(character, item), in_the_way(character, item, game))
    return replace(freed, equipped={**freed.equipped, item.slot: item.id})


def equip_if_free(character: Character, item: Item, game: Game) -> Character:
    """What has just been acquired is put on only if that disturbs nothing."""
    if item.slot and may_wear(character.character_class, item) and not in_the_way(character, item, game):
        return equip(character, item, game)
    return character


def stow(character: Character, item: Item) -> Character:
    """Take an item out of its slot. It succeeds on what is already stowed."""
    if item.id not in character.inventory:
        raise Refusal(item_faults.not_carried(character, item, 1))
    return _emptied(character, {slot for slot, id in character.equipped.items() if id == item.id})


def _emptied(character: Character, slots: set[Slot]) -> Character:
    if not slots:
        return character
    return replace(character, equipped={s: id for s, id in character.equipped.items() if s not in slots})
