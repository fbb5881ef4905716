"""The classes. All that sets one apart is here."""

from dataclasses import dataclass
from enum import StrEnum

from tirada_rules.text import Text
from tirada_rules.two_d6.character.stats import Attribute, Effect, Stat
from tirada_rules.two_d6.equipment.items import ArmorWeight, Item, Line


class CharacterClass(StrEnum):
    """A character's trade: Caballero, Cazador or Conjurador."""

    KNIGHT = "KNIGHT"
    HUNTER = "HUNTER"
    CONJURER = "CONJURER"


@dataclass(frozen=True, slots=True)
class ClassRules:
    name: Text
    feminine: str
    """Its Spanish name for a woman, which a roster may give."""
    favoured: tuple[Attribute, Attribute]
    """Advice, not a rule."""
    bonuses: tuple[Effect, ...]
    wears: tuple[ArmorWeight, ...]
    kit: tuple[Line, ...]
    wish_lists: tuple[tuple[str, ...], ...]
    """A generated character shops from one: most wanted first, a pack at a time, passing over what has no price."""
    weapon_choices: tuple[str, ...] = ()
    strikes_with_dexterity: bool = False
    casts: bool = False


_PROVISIONS = (Line("adventurer-kit"), Line("rations"))

CLASSES = {
    CharacterClass.KNIGHT: ClassRules(
        name=Text("Caballero", "Knight"),
        feminine="caballera",
        favoured=(Attribute.STRENGTH, Attribute.ENDURANCE),
        bonuses=(Effect(Stat.MAX_HEALTH, 5), Effect(Stat.MELEE, 2)),
        wears=(ArmorWeight.LIGHT, ArmorWeight.HEAVY),
        kit=(Line("helmet"), Line("cuirass"), *_PROVISIONS),
        wish_lists=(
            ("shield", "healing-herbs", "knife", "healing-herbs", "torch"),
            ("shield", "rope", "torch", "healing-herbs", "rations"),
            ("shield", "map", "rations", "knife", "healing-herbs"),
            ("shield", "knife", "torch", "torch", "healing-herbs"),
        ),
        weapon_choices=("sword", "axe", "greatsword"),
    ),
    CharacterClass.HUNTER: ClassRules(
        name=Text("Cazador", "Hunter"),
        feminine="cazadora",
        favoured=(Attribute.DEXTERITY, Attribute.PERCEPTION),
        bonuses=(Effect(Stat.SHOOTING, 2),),
        wears=(ArmorWeight.LIGHT,),
        kit=(Line("bow"), Line("arrows"), Line("knife"), Line("leather-armor"), *_PROVISIONS),
        wish_lists=(
            ("arrows", "healing-herbs", "knife", "arrows", "torch"),
            ("arrows", "rope", "healing-herbs", "rations", "torch"),
            ("map", "arrows", "rations", "healing-herbs"),
            ("sword", "arrows", "healing-herbs", "healing-herbs"),
        ),
        strikes_with_dexterity=True,
    ),
    CharacterClass.CONJURER: ClassRules(
        name=Text("Conjurador", "Conjurer"),
        feminine="conjuradora",
        favoured=(Attribute.CHARISMA, Attribute.INTELLIGENCE),
        bonuses=(Effect(Stat.CASTING, 2),),
        wears=(),
        kit=(Line("staff"), Line("robe"), Line("grimoire"), Line("healing-herbs", 2), *_PROVISIONS),
        wish_lists=(
            ("gems", "healing-herbs", "knife", "healing-herbs", "torch"),
            ("gems", "map", "torch", "healing-herbs", "rations"),
            ("gems", "knife", "rope", "torch", "healing-herbs"),
            ("gems", "healing-herbs", "rations", "torch", "torch"),
        ),
        casts=True,
    ),
}


def may_wear(character_class: CharacterClass | None, item: Item) -> bool:
    """An NPC without a class wears anything."""
    return item.armor is None or character_class is None or item.armor in CLASSES[character_class].wears


def may_cast(character_class: CharacterClass | None) -> bool:
    """An NPC without a class casts too."""
    return character_class is None or CLASSES[character_class].casts


def may_strike_with_dexterity(character_class: CharacterClass | None) -> bool:
    """An NPC without a class strikes with strength."""
    return character_class is not None and CLASSES[character_class].strikes_with_dexterity
