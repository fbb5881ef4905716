"""A weapon that is only a name and its dice, as both games have."""

from dataclasses import dataclass

from tirada_rules.text import Named


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon of the d12 game, or a natural weapon of the 2d6 game, such as a bite."""

    name: Named[str]
    """Its name."""
    damage: Named[str]
    """Its damage dice."""
