"""Fights whose dice cannot matter, played both on the engine and through the rules."""

from tests.support.fights import Fight
from tests.support.rules import with_items
from tirada_rules.text import verbatim
from tirada_rules.two_d6 import Attributes, Stat, Weapon, create_npc
from tirada_rules.two_d6.character.stats import Effect
from tirada_rules.two_d6.equipment.items import Item, ItemCategory, Slot, WeaponUse

SLING = Item(
    "sling",
    verbatim("Honda"),
    ItemCategory.WEAPONS,
    slot=Slot.WEAPON,
    damage="5",
    use=WeaponUse.SHOOTING,
    two_handed=True,
    ammunition="arrows",
)
PAVISE = Item(
    "pavise",
    verbatim("Pavés"),
    ItemCategory.ARMOR,
    slot=Slot.SHIELD,
    effects=(Effect(Stat.ABSORPTION, 2), Effect(Stat.MAX_HEALTH, 10)),
)
GAME = with_items(SLING, PAVISE)


def sure(health, damage, *items, dexterity=2, **fixed):
    """It hits with any throw, for a fixed damage."""
    numbers = {Stat.MELEE: 50, Stat.SHOOTING: 50} | {Stat(name.upper()): n for name, n in fixed.items()}
    return create_npc(
        "Autómata",
        Attributes(dexterity, health, 0, 2, 2, 2),
        items=items,
        fixed=numbers,
        natural_weapons=[Weapon("Golpe", str(damage))],
        game=GAME,
    )


def outcome(first, second, **terms):
    fight = Fight(first, second, game=GAME, **terms)
    means = fight.on_the_engine(50)
    assert means == fight.by_the_rules(0)[0]
    health = [value for name, value in means.items() if name.startswith("health")]
    return means["rounds"], (means["wins 0"], means["wins 1"]), health
