"""The book's equipment, and a campaign's additions to it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from tirada_rules.names import Glossary
from tirada_rules.refusals import ErrorCode
from tirada_rules.text import Text, verbatim
from tirada_rules.two_d6.character.stats import Effect, Stat
from tirada_rules.two_d6.equipment.items import ArmorWeight, Item, ItemCategory, Slot, WeaponUse

WEAPONS, ARMOR, OBJECTS, OTHER = ItemCategory
LIGHT, HEAVY = ArmorWeight


def _weapon(
    id: str, name: Text, damage: str, price: int | None, load: int, use: WeaponUse = WeaponUse.MELEE
) -> Item:
    return Item(id, name, WEAPONS, price, load, slot=Slot.WEAPON, damage=damage, use=use)


def _two_handed(weapon: Item) -> Item:
    return replace(weapon, two_handed=True)


def _armor(id: str, name: Text, absorbs: int, price: int, load: int, slot: Slot, weight: ArmorWeight) -> Item:
    return Item(
        id, name, ARMOR, price, load, slot=slot, armor=weight, effects=(Effect(Stat.ABSORPTION, absorbs),)
    )


FISTS = replace(_weapon("fists", Text("Puños", "Fists"), "1d3", price=None, load=0), intangible=True)
STAFF = _two_handed(_weapon("staff", Text("Bastón", "Staff"), "1d4", price=2, load=1))
ARROWS = Item("arrows", Text("Flechas", "Arrows"), WEAPONS, price=3, load=1, pack_size=12)
RATIONS = Item("rations", Text("Raciones", "Rations"), OTHER, price=1, load=1, pack_size=5, consumable=True)
INN_NIGHT = Item(
    "inn-night",
    Text("Noche en una posada y comida", "Night at an inn with a meal"),
    OTHER,
    price=3,
    intangible=True,
)

BOOK_ITEMS = (
    FISTS,
    STAFF,
    replace(
        _two_handed(_weapon("bow", Text("Arco", "Bow"), "1d6", price=6, load=1, use=WeaponUse.SHOOTING)),
        ammunition=ARROWS.id,
    ),
    ARROWS,
    _weapon("sword", Text("Espada", "Sword"), "1d6", price=6, load=2),
    _weapon("axe", Text("Hacha", "Axe"), "1d8", price=8, load=3),
    _two_handed(_weapon("greatsword", Text("Espadón", "Greatsword"), "1d10", price=10, load=3)),
    _weapon("knife", Text("Cuchillo", "Knife"), "1d4", price=3, load=0, use=WeaponUse.THROWABLE),
    Item("robe", Text("Túnica", "Robe"), ARMOR, price=4, slot=Slot.ROBE, effects=(Effect(Stat.POWER, 2),)),
    _armor(
        "leather-armor",
        Text("Peto de cuero", "Leather armour"),
        1,
        price=4,
        load=1,
        slot=Slot.TORSO,
        weight=LIGHT,
    ),
    _armor("shield", Text("Escudo", "Shield"), 1, price=4, load=1, slot=Slot.SHIELD, weight=LIGHT),
    _armor("helmet", Text("Yelmo", "Helmet"), 1, price=4, load=1, slot=Slot.HEAD, weight=HEAVY),
    _armor("cuirass", Text("Coraza", "Cuirass"), 2, price=10, load=2, slot=Slot.TORSO, weight=HEAVY),
    Item(
        "gems",
        Text("Gemas", "Gems"),
        OBJECTS,
        load=1,
        effects=(Effect(Stat.POWER, 1), Effect(Stat.CASTING, 1)),
    ),
    Item("grimoire", Text("Grimorio", "Grimoire"), OBJECTS, load=1, effects=(Effect(Stat.CASTING, 2),)),
    Item("rope", Text("Cuerda (10 m)", "Rope (10 m)"), OBJECTS, price=4, load=2),
    Item("torch", Text("Antorcha (30 min)", "Torch (30 min)"), OBJECTS, price=1, load=1, consumable=True),
    Item("map", Text("Mapa/plano", "Map"), OBJECTS, price=10),
    Item(
        "healing-herbs",
        Text("Hierbas curativas", "Healing herbs"),
        OBJECTS,
        price=2,
        consumable=True,
        heals=True,
    ),
    Item("adventurer-kit", Text("Equipo de aventurero", "Adventurer's kit"), OTHER, price=10, load=3),
    RATIONS,
    INN_NIGHT,
)

_OTHER_NAMES = {
    "fists": ("desarmado", "unarmed"),
    "arrows": ("flecha", "arrow"),
    "greatsword": ("great sword",),
    "leather-armor": ("peto", "leather armor"),
    "gems": ("gema", "gem"),
    "rope": ("cuerda", "cuerda (10m)"),
    "torch": ("antorcha", "antorchas", "antorcha (30min)", "torches"),
    "map": ("mapa", "plano"),
    "healing-herbs": ("hierbas", "herbs"),
    "adventurer-kit": ("adventurer kit",),
    "rations": ("ración", "raciones (5 días)", "ration"),
    "inn-night": ("posada", "noche en una posada", "inn", "inn night", "night at an inn"),
}


def names_of(item: Item) -> tuple[Text, ...]:
    """All that it answers to, its proper name first."""
    return (item.name, *map(verbatim, (item.id, *_OTHER_NAMES.get(item.id, ()))))


class Catalog:
    """Every item that a campaign knows, at its prices: the book's first, then its own."""

    def __init__(
        self,
        own: Iterable[Item] = (),
        prices: Mapping[str, int] | None = None,
        versions: Mapping[str, int] | None = None,
        *,
        veiled: bool = False,
    ) -> None:
        """`prices` and `versions` are those of the book's items, where the campaign has changed them.

        A `veiled` one is a player's. It neither lists nor names hidden items, which still count for whoever has them.
        """
        prices, versions = prices or {}, versions or {}
        book = [
            replace(item, price=prices.get(item.id, item.price), version=versions.get(item.id, 1))
            if item.id in prices or item.id in versions
            else item
            for item in BOOK_ITEMS
        ]
        self._items = {item.id: item for item in (*book, *sorted(own, key=lambda item: item.id))}
        self._order = {id: place for place, id in enumerate(self._items)}
        self._affecting = {
            stat: [
                item for item in self._items.values() if any(effect.stat is stat for effect in item.effects)
            ]
            for stat in Stat
        }
        self._listed = [item for item in self._items.values() if not (veiled and item.hidden)]
        self.names = Glossary(
            Text("No hay ningún objeto llamado", "There is no item called"),
            self._listed,
            names_of,
            ErrorCode.UNKNOWN_ITEM,
            secret=lambda item: item.hidden,
        )

    def __getitem__(self, id: str) -> Item:
        return self._items[id]

    def __iter__(self) -> Iterator[Item]:
        return iter(self._listed)

    def knows(self, id: str) -> bool:
        return id in self._items

    def affecting(self, stat: Stat) -> list[Item]:
        return self._affecting[stat]

    def in_order(self, ids: Iterable[str]) -> list[Item]:
        return [self._items[id] for id in sorted(ids, key=self._order.__getitem__)]


BOOK_CATALOG = Catalog()
