"""What is true of a character. Whatever follows from it is worked out in `values`, never kept."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tirada_rules.conditions import Condition
from tirada_rules.text import Coded, Named
from tirada_rules.two_d6.character.classes import CharacterClass
from tirada_rules.two_d6.character.stats import Attributes, Stat
from tirada_rules.two_d6.equipment.items import Slot
from tirada_rules.weapon import Weapon


@dataclass(frozen=True, slots=True)
class Modifier:
    """A change that the GM has put on one number of a sheet, such as Veneno −2."""

    name: Named[str]
    """Its name, which shows among the number's terms."""
    stat: Stat
    """The number that it changes."""
    value: int
    """What it adds."""


@dataclass(frozen=True, slots=True)
class Lesson:
    source: Named[str | None] = None
    """The master or grimoire that taught the spell."""


@dataclass(frozen=True, slots=True)
class Character:
    name: Named[str]
    character_class: CharacterClass | None
    attributes: Attributes
    health: int
    description: Named[str] = ""
    gold: int = 0
    inventory: Coded[Mapping[str, int]] = field(default_factory=dict)
    """Units carried, by item id. Never 0."""
    equipped: Coded[Mapping[Slot, str]] = field(default_factory=dict)
    modifiers: Named[Mapping[str, Modifier]] = field(default_factory=dict)
    spells: Coded[Mapping[str, Lesson]] = field(default_factory=dict)
    """By spell id."""
    fixed: Mapping[Stat, int] = field(default_factory=dict)
    """Values that the GM gave an NPC, in place of what attributes and items would give."""
    natural_weapons: tuple[Weapon, ...] = ()
    conditions: Named[Mapping[str, Condition]] = field(default_factory=dict)
    """By `condition_key`."""
    withheld: Named[Mapping[str, int]] = field(default_factory=dict)
    """The health that each condition or modifier took by lowering its maximum, and gives back when it ends."""

    @property
    def dead(self) -> bool:
        return self.health == 0
