"""Every number on a sheet, as the sum of its terms."""

from tirada_rules.conditions import conditions_of
from tirada_rules.terms import Term, total_of, unless_zero
from tirada_rules.text import Text, verbatim
from tirada_rules.two_d6.character.classes import CLASSES, may_strike_with_dexterity, may_wear
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import GOLD, LABELS, Stat
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.game import Game

COINS_PER_LOAD = 50

Terms = tuple[Term, ...]

_BASE = Term("base", Text("Base", "Base"), 5)
_TWICE_ENDURANCE = Text("Doble de Resistencia", "Twice Endurance")
_FLOORS = {Stat.MAX_HEALTH: 1, Stat.LOAD: 0, Stat.MAX_LOAD: 0, Stat.MOVEMENT: 0, Stat.ABSORPTION: 0}


def is_equipped(character: Character, item: Item) -> bool:
    """In its slot, and fit to be there: the GM may have changed the item since it was put on."""
    in_its_slot = item.slot is not None and character.equipped.get(item.slot) == item.id
    return in_its_slot and may_wear(character.character_class, item)


def value_of(stat: Stat, character: Character, game: Game) -> int:
    return total_of(terms_of(stat, character, game))


def terms_of(stat: Stat, character: Character, game: Game) -> Terms:
    """The book's formula, then the class, the items, the GM's modifiers and the conditions."""
    if stat in character.fixed:
        terms: Terms = (Term("fixed", Text("Fijado por el DJ", "Set by the GM"), character.fixed[stat]),)
    else:
        terms = (
            _formula(stat, character, game)
            + _class_terms(stat, character)
            + _item_terms(stat, character, game)
        )
    if character.modifiers:
        terms += _modifier_terms(stat, character)
    if character.conditions:
        terms += _condition_terms(stat, character)
    if stat in _FLOORS and (shortfall := _FLOORS[stat] - total_of(terms)) > 0:
        terms += (Term("minimum", Text("Hasta el mínimo", "Up to the minimum"), shortfall),)
    return terms


def what_gear_adds(character: Character, game: Game) -> tuple[int, ...]:
    """All that the numbers of a sheet take from its items and its gold."""
    effects = (total_of(_item_terms(stat, character, game)) for stat in Stat)
    return (total_of(_load_terms(character, game)), *effects)


def _formula(stat: Stat, character: Character, game: Game) -> Terms:
    def of(part: Stat) -> Terms:
        return terms_of(part, character, game)

    def whole(part: Stat, sign: int) -> Term:
        return Term(part.lower(), LABELS[part], sign * total_of(of(part)))

    match stat:
        case Stat.LOAD:
            return _load_terms(character, game)
        case Stat.MAX_LOAD:
            return (Term("endurance", _TWICE_ENDURANCE, 2 * total_of(of(Stat.ENDURANCE))),)
        case Stat.MAX_HEALTH:
            return of(Stat.STRENGTH) + of(Stat.ENDURANCE)
        case Stat.MOVEMENT:
            return (_BASE, whole(Stat.MAX_LOAD, +1), whole(Stat.LOAD, -1))
        case Stat.DEFENSE:
            return (_BASE, *of(Stat.DEXTERITY), *of(Stat.PERCEPTION))
        case Stat.ABSORPTION:
            return ()
        case Stat.POWER:
            return (_BASE, *of(Stat.CHARISMA), *of(Stat.INTELLIGENCE))
        case Stat.MELEE if may_strike_with_dexterity(character.character_class):
            return max(of(Stat.STRENGTH), of(Stat.DEXTERITY), key=total_of)
        case Stat.MELEE:
            return of(Stat.STRENGTH)
        case Stat.SHOOTING:
            return of(Stat.DEXTERITY)
        case Stat.CASTING:
            return of(Stat.INTELLIGENCE)
        case attribute:
            return (Term(attribute.lower(), LABELS[attribute], character.attributes[attribute]),)


def _load_terms(character: Character, game: Game) -> Terms:
    """An opened pack weighs as a whole one, and only a full 50 coins weigh anything."""
    carried = tuple(
        Term(item.id, item.name, -(-character.inventory[item.id] // item.pack_size) * item.load)
        for item in game.catalog.in_order(character.inventory)
        if item.load
    )
    return carried + unless_zero("gold", GOLD, character.gold // COINS_PER_LOAD)


def _class_terms(stat: Stat, character: Character) -> Terms:
    if character.character_class is None:
        return ()
    rules, key = CLASSES[character.character_class], character.character_class.lower()
    return tuple([Term(key, rules.name, bonus.value) for bonus in rules.bonuses if bonus.stat is stat])


def _item_terms(stat: Stat, character: Character, game: Game) -> Terms:
    """What has a slot counts while it is in it, and the rest while carried. The largest comes first."""
    terms = [
        Term(item.id, item.name, effect.value)
        for item in game.catalog.affecting(stat)
        if item.id in character.inventory and (item.slot is None or is_equipped(character, item))
        for effect in item.effects
        if effect.stat is stat
    ]
    return tuple(sorted(terms, key=lambda term: term.value)[::-1])


def _modifier_terms(stat: Stat, character: Character) -> Terms:
    return tuple(
        Term(f"modifier:{modifier.name}", verbatim(modifier.name), modifier.value)
        for _, modifier in sorted(character.modifiers.items())
        if modifier.stat is stat
    )


def _condition_terms(stat: Stat, character: Character) -> Terms:
    return tuple(
        Term(f"condition:{condition.name}", verbatim(condition.name), effect.value)
        for condition in conditions_of(character)
        for effect in condition.effects
        if effect.stat is stat
    )
