"""Bites, claws and horns: blows that are always at hand, and are never carried."""

from collections.abc import Sequence
from dataclasses import replace

from tirada_rules.dice import canonical
from tirada_rules.limits import Limits
from tirada_rules.names import spelling
from tirada_rules.refusals import ErrorCode, Fault, fault, gathering, refuse_if, refused
from tirada_rules.text import Text, verbatim
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.equipment.catalog import FISTS
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.weapon import Weapon

MOST_NATURAL_WEAPONS = 20
NATURAL_WEAPONS = Text("Armas naturales", "Natural weapons")


def checked_natural_weapons(weapons: Sequence[Weapon], limits: Limits) -> tuple[Weapon, ...]:
    """The weapons with their dice in canonical spelling. All faults are reported together."""
    if len(weapons) > MOST_NATURAL_WEAPONS:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"Son {len(weapons)} armas naturales, y el límite es {MOST_NATURAL_WEAPONS}.",
            f"That is {len(weapons)} natural weapons, and the limit is {MOST_NATURAL_WEAPONS}.",
        )
    found: list[Fault] = []
    names, checked = [spelling(weapon.name) for weapon in weapons], []
    for index, weapon in enumerate(weapons):
        if names[index] in names[:index]:
            es, en = f"«{weapon.name}» está dos veces en la lista.", f'"{weapon.name}" is in the list twice.'
            found.append(fault(ErrorCode.INVALID_INPUT, es, en).at(index, "name"))
        with gathering(found, index, "damage"):
            checked.append(replace(weapon, damage=canonical(weapon.damage, limits)))
    refuse_if(found)
    return tuple(checked)


def body_weapons(character: Character | None) -> list[Item]:
    """What it strikes with when it holds nothing: its natural weapons, else fists."""
    natural = character.natural_weapons if character else ()
    return [
        replace(FISTS, id=f"natural-{place}", name=verbatim(weapon.name), damage=weapon.damage, custom=True)
        for place, weapon in enumerate(natural, 1)
    ] or [FISTS]
