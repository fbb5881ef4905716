"""What must hold of any character, however it came to be: by an undo, or from a file."""

from dataclasses import replace

from tirada_rules.conditions import require_few_conditions
from tirada_rules.refusals import Refusal
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.values import is_equipped
from tirada_rules.two_d6.character.withheld import rebalanced
from tirada_rules.two_d6.equipment import item_faults
from tirada_rules.two_d6.equipment.items import Slot
from tirada_rules.two_d6.game import Game

COUNTS = (("gold",), ("inventory", "*"), ("health",))
"""The paths of what is counted, and so is undone by its amount."""


def settle(character: Character, game: Game) -> Character:
    """Bring health within its bounds and drop what has run out. Refuse what no rule could have led to."""
    require_few_conditions(character)
    if character.gold < 0:
        raise Refusal(item_faults.would_owe_gold(character))
    if character.gold > game.limits.gold:
        raise Refusal(item_faults.too_much_gold(character.gold, game.limits))
    for id, units in character.inventory.items():
        if not game.catalog.knows(id):
            raise Refusal(item_faults.unknown_item_carried(character, id))
        if units < 0:
            raise Refusal(item_faults.would_owe_units(character, game.catalog[id], -units))
        if units > game.limits.item_units:
            raise Refusal(item_faults.too_many_units(game.catalog[id], units, game.limits))
    inventory = {id: units for id, units in character.inventory.items() if units}
    equipped = {
        slot: id
        for slot, id in character.equipped.items()
        if id in inventory and game.catalog[id].slot == slot and is_equipped(character, game.catalog[id])
    }
    if Slot.SHIELD in equipped and Slot.WEAPON in equipped and game.catalog[equipped[Slot.WEAPON]].two_handed:
        raise Refusal(item_faults.hands_full(character))
    return rebalanced(replace(character, inventory=inventory, equipped=equipped), game)
