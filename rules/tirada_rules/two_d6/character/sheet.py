"""A character as its sheet shows it."""

from dataclasses import dataclass, field

from tirada_rules.conditions import Condition, conditions_of
from tirada_rules.names import fold
from tirada_rules.terms import Term, spelled, total_of
from tirada_rules.text import Text, number
from tirada_rules.two_d6.character.classes import CLASSES, CharacterClass
from tirada_rules.two_d6.character.state import Character, Modifier
from tirada_rules.two_d6.character.stats import LABELS, Attribute, Attributes, Stat
from tirada_rules.two_d6.character.values import is_equipped, terms_of, value_of
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.equipment.wearing import in_the_way
from tirada_rules.two_d6.game import BY_THE_BOOK, Game
from tirada_rules.two_d6.magic.spellbook import Spell
from tirada_rules.weapon import Weapon

_ATTRIBUTES = tuple(map(Stat, Attribute))


@dataclass(frozen=True, slots=True)
class InventoryLine:
    """All the units of one item that a character carries."""

    item: Item
    """The item."""
    quantity: int
    """How many units."""
    equipped: bool
    """Whether one of them is in its slot."""
    displaces: tuple[str, ...] = ()
    """The ids of the items that equipping it would stow."""


@dataclass(frozen=True, slots=True)
class KnownSpell:
    """A spell that a character has learned."""

    spell: Spell
    """The spell."""
    source: str | None
    """The master or grimoire that taught it."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """Where one number of a sheet comes from."""

    stat: Stat
    """Which number."""
    terms: tuple[Term, ...]
    """Its parts, which add up to it."""

    @property
    def label(self) -> Text:
        """Its name."""
        return LABELS[self.stat]

    @property
    def value(self) -> int:
        """The number."""
        return total_of(self.terms)

    @property
    def text(self) -> Text:
        """All of it on one line: Absorción 4 = Coraza 2 + Yelmo 1 + Escudo 1."""
        return self.label + f" {number(self.value)} = " + spelled(self.terms)


@dataclass(frozen=True, slots=True)
class Sheet:
    """Every number of a character of the 2d6 game, and what it carries and knows."""

    _character: Character
    _game: Game = BY_THE_BOOK
    _values: dict[Stat, int] = field(default_factory=dict, compare=False, repr=False)
    """Those worked out so far."""

    def value(self, stat: Stat) -> int:
        if (value := self._values.get(stat)) is None:
            value = self._values[stat] = value_of(stat, self._character, self._game)
        return value

    def explain(self, stat: Stat) -> Explanation:
        return Explanation(stat, terms_of(stat, self._character, self._game))

    @property
    def character_class(self) -> CharacterClass | None:
        """Null for an NPC without a class."""
        return self._character.character_class

    @property
    def class_name(self) -> Text | None:
        """The name of its class."""
        return CLASSES[self.character_class].name if self.character_class else None

    @property
    def attributes(self) -> Attributes:
        """The attributes as they count now, with items, modifiers and conditions."""
        return Attributes(*map(self.value, _ATTRIBUTES))

    @property
    def base_attributes(self) -> Attributes:
        """The attributes without items, modifiers and conditions."""
        return self._character.attributes

    @property
    def health(self) -> int:
        """Salud: the wounds that it can still take. At 0 it is dead."""
        return min(self._character.health, self.max_health)

    @property
    def max_health(self) -> int:
        """Its health when unhurt."""
        return self.value(Stat.MAX_HEALTH)

    @property
    def load(self) -> int:
        """Carga: what its items and gold weigh."""
        return self.value(Stat.LOAD)

    @property
    def max_load(self) -> int:
        """The most that it can take on."""
        return self.value(Stat.MAX_LOAD)

    @property
    def movement(self) -> int:
        """Movimiento: metres in a round, and kilometres in a day."""
        return self.value(Stat.MOVEMENT)

    @property
    def defense(self) -> int:
        """Defensa: what a blow must reach to hit it."""
        return self.value(Stat.DEFENSE)

    @property
    def absorption(self) -> int:
        """Absorción: the damage that its armour stops from each hit."""
        return self.value(Stat.ABSORPTION)

    @property
    def power(self) -> int:
        """Poder: what a spell must reach to affect it against its will."""
        return self.value(Stat.POWER)

    @property
    def melee(self) -> int:
        """Pegar: its bonus to strike."""
        return self.value(Stat.MELEE)

    @property
    def shooting(self) -> int:
        """Disparar: its bonus to shoot or throw."""
        return self.value(Stat.SHOOTING)

    @property
    def casting(self) -> int:
        """Conjurar: its bonus to cast."""
        return self.value(Stat.CASTING)

    @property
    def gold(self) -> int:
        """Its coins."""
        return self._character.gold

    @property
    def inventory(self) -> tuple[InventoryLine, ...]:
        """One line for each kind of item, in the catalog's order."""
        return tuple(map(self._line, self._game.catalog.in_order(self._character.inventory)))

    def _line(self, item: Item) -> InventoryLine:
        who = self._character
        equipped = is_equipped(who, item)
        slots = in_the_way(who, item, self._game) if item.slot and not equipped else ()
        displaced = tuple([who.equipped[slot] for slot in sorted(slots)])
        return InventoryLine(item, who.inventory[item.id], equipped, displaced)

    @property
    def natural_weapons(self) -> tuple[Weapon, ...]:
        """The blows that it always has at hand, in place of fists."""
        return self._character.natural_weapons

    @property
    def spells(self) -> tuple[KnownSpell, ...]:
        """The spells that it knows, by name."""
        known = (
            KnownSpell(self._game.spells[id], lesson.source) for id, lesson in self._character.spells.items()
        )
        return tuple(sorted(known, key=lambda each: fold(each.spell.name)))

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """The GM's named modifiers."""
        return tuple(modifier for _, modifier in sorted(self._character.modifiers.items()))

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The conditions that it is under, by name."""
        return conditions_of(self._character)

    @property
    def explanations(self) -> tuple[Explanation, ...]:
        """The terms of every attribute and derived value."""
        return tuple(self.explain(stat) for stat in Stat)
