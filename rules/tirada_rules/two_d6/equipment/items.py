"""What an item is."""

from dataclasses import dataclass
from enum import StrEnum

from tirada_rules.text import Coded, Named, Text
from tirada_rules.two_d6.character.stats import Effect


class ItemCategory(StrEnum):
    """The column of the sheet where an item is listed."""

    WEAPONS = "WEAPONS"
    ARMOR = "ARMOR"
    OBJECTS = "OBJECTS"
    OTHER = "OTHER"


CATEGORY_LABELS = {
    ItemCategory.WEAPONS: Text("Armas", "Weapons"),
    ItemCategory.ARMOR: Text("Armaduras", "Armour"),
    ItemCategory.OBJECTS: Text("Objetos", "Objects"),
    ItemCategory.OTHER: Text("Otros", "Other"),
}


class Slot(StrEnum):
    """Where an item is held or worn. A slot takes one item."""

    WEAPON = "WEAPON"
    SHIELD = "SHIELD"
    HEAD = "HEAD"
    TORSO = "TORSO"
    ROBE = "ROBE"


class ArmorWeight(StrEnum):
    """How heavy a piece of armour is, which decides the classes that may wear it."""

    LIGHT = "LIGHT"
    HEAVY = "HEAVY"


class WeaponUse(StrEnum):
    """How a weapon attacks: only hand to hand, only by shooting, or hand to hand and thrown."""

    MELEE = "MELEE"
    SHOOTING = "SHOOTING"
    THROWABLE = "THROWABLE"


@dataclass(frozen=True, slots=True)
class Item:
    """A kind of thing that a character can buy, carry or use."""

    id: str
    """The same in every language. Wherever an item is named, its id and both of its names match."""
    name: Named[Text]
    """Its name."""
    category: ItemCategory
    """The column of the sheet where it is listed."""
    price: int | None = None
    """The gold that one pack costs. Null for what is not sold, or not until the GM prices it."""
    load: int = 0
    """What one pack weighs, opened or whole."""
    pack_size: int = 1
    """The units in a pack. The shop sells whole packs."""
    slot: Slot | None = None
    """Where it is equipped. Null for what is only carried."""
    damage: Named[str | None] = None
    """A weapon's damage dice."""
    use: WeaponUse | None = None
    """How a weapon attacks."""
    two_handed: bool = False
    """Whether it takes both hands, which rules out a shield."""
    ammunition: Coded[str | None] = None
    """The id of the item of which each shot spends one."""
    armor: ArmorWeight | None = None
    """Its weight class, if it is armour."""
    effects: tuple[Effect, ...] = ()
    """What it adds while equipped or, if it has no slot, while carried, once for each kind."""
    consumable: bool = False
    """Whether using a unit spends it."""
    heals: bool = False
    """Whether using it restores health."""
    intangible: bool = False
    """Whether it never enters an inventory, as with fists and a night at the inn."""
    custom: bool = False
    """Whether the campaign defined it, rather than the book."""
    retired: bool = False
    """Whether the GM has withdrawn it. Whoever carries it keeps it, but it is neither sold nor granted."""
    description: Named[str | None] = None
    """What it is or does, in the GM's words. Null for the book's items."""
    version: int = 1
    """Rises whenever the campaign changes it or its price. Send it as `ifVersion`."""
    hidden: bool = False
    """Whether only GMs know of it. It is revealed once it reaches a sheet that players see."""


@dataclass(frozen=True, slots=True)
class Line:
    """An item as someone asks for it: by any of its names, in units. No quantity means one pack."""

    item: str
    quantity: int | None = None
    stow: bool = False


@dataclass(frozen=True, slots=True)
class Lot:
    """Units of one item that changed hands."""

    item_id: str
    """The item's id."""
    name: Named[Text]
    """The item's name at the time."""
    quantity: int
    """How many units."""
    gold: int | None = None
    """What was paid for them. Null where they were not bought or sold."""


@dataclass(frozen=True, slots=True)
class Goods:
    """What was bought, sold, given, taken, dropped or used."""

    items: tuple[Lot, ...] = ()
    """The items."""
    gold: int = 0
    """The gold that was paid, earned, given or taken."""
