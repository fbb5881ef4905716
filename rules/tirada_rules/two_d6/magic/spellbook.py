"""The book lists no spells, so each campaign writes its own."""

from collections.abc import Mapping
from dataclasses import dataclass

from tirada_rules.conditions import Condition
from tirada_rules.names import Glossary
from tirada_rules.text import Named, Text


@dataclass(frozen=True, slots=True)
class Spell:
    """A spell that the GM has defined."""

    id: str
    """Its id. Wherever a spell is named, its id and its name both match."""
    name: Named[str]
    """Its name."""
    description: Named[str | None] = None
    """What it does, in the GM's words."""
    power: int | None = None
    """The number that casting it must reach."""
    damage: Named[str | None] = None
    """Its damage dice, which explode."""
    healing: Named[str | None] = None
    """Its healing dice, which do not."""
    retired: bool = False
    """Whether the GM has withdrawn it. Whoever knows it can still cast it, but nobody can learn it."""
    condition: Condition | None = None
    """What it sets on whoever it falls on, which on a backfire is its caster."""
    version: int = 1
    """Rises with every change to it. Send it as `ifVersion`."""
    hidden: bool = False
    """Whether only GMs know of it. It is revealed once it reaches a sheet that players see."""


def spell_names(spells: Mapping[str, Spell]) -> Glossary[Spell]:
    what = Text("No hay ningún conjuro llamado", "There is no spell called")
    return Glossary(
        what, spells.values(), lambda spell: (spell.name, spell.id), secret=lambda spell: spell.hidden
    )


def only_heals(spell: Spell) -> bool:
    """At once, or turn by turn. Any other condition, even a bare name such as Sleep, may do harm."""
    if lasting := spell.condition:
        return bool(lasting.healing) and not (spell.damage or lasting.damage or lasting.effects)
    return bool(spell.healing)
