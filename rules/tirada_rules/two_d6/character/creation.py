"""Making a character."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tirada_rules.dice import Dice, Roll, ServerDice, parse, purposes, throw
from tirada_rules.refusals import Fault, Refusal, gathering, in_field, refuse_if
from tirada_rules.two_d6 import faults
from tirada_rules.two_d6.character.classes import CLASSES, CharacterClass
from tirada_rules.two_d6.character.health import within_maximum
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Attribute, Attributes, Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.character.withheld import rebalanced, still_withheld
from tirada_rules.two_d6.combat.natural_weapons import checked_natural_weapons
from tirada_rules.two_d6.equipment.inventory import add_gold, grant
from tirada_rules.two_d6.equipment.items import Line
from tirada_rules.two_d6.game import BY_THE_BOOK, Game
from tirada_rules.weapon import Weapon

POINTS = 20
LOWEST, HIGHEST = 2, 10
STARTING_GOLD = parse("6d6")


def create(
    name: str,
    character_class: CharacterClass,
    attributes: Attributes,
    weapon: str | None = None,
    *,
    description: str = "",
    dice: Dice | None = None,
    game: Game = BY_THE_BOOK,
) -> tuple[Character, Roll]:
    """A player character with its kit, and the roll that gave its gold."""
    character = draft(character_class, attributes, weapon, game)
    gold = throw(STARTING_GOLD, dice or ServerDice(), purposes.GOLD)
    return add_gold(replace(character, name=name, description=description), gold.total, game), gold


def draft(
    character_class: CharacterClass, attributes: Attributes, weapon: str | None, game: Game = BY_THE_BOOK
) -> Character:
    """A player character before it has a name or gold. All its faults are reported together."""
    found = list(_attribute_faults(attributes))
    chosen: tuple[Line, ...] = ()
    with gathering(found, "weapon"):
        chosen = _chosen_weapon(character_class, weapon, game)
    refuse_if(found)
    bare = Character("", character_class, attributes, health=1)
    return _outfitted(bare, chosen + CLASSES[character_class].kit, 0, game)


def create_npc(
    name: str,
    attributes: Attributes,
    *,
    character_class: CharacterClass | None = None,
    description: str = "",
    items: Sequence[Line] = (),
    gold: int = 0,
    fixed: Mapping[Stat, int] | None = None,
    natural_weapons: Sequence[Weapon] = (),
    game: Game = BY_THE_BOOK,
) -> Character:
    """An NPC is free of the limits on points, and has no kit but the items given."""
    bare = Character(name, character_class, attributes, health=1, description=description, fixed=fixed or {})
    with in_field("naturalWeapons"):
        bare = replace(bare, natural_weapons=checked_natural_weapons(natural_weapons, game.limits))
    return _outfitted(bare, items, gold, game)


def edit_npc(
    npc: Character, fixed: Mapping[Stat, int | None], natural_weapons: Sequence[Weapon] | None, game: Game
) -> Character:
    """A value of None is freed, to follow its formula again. With None for weapons, they stay."""
    if natural_weapons is not None:
        with in_field("naturalWeapons"):
            npc = replace(npc, natural_weapons=checked_natural_weapons(natural_weapons, game.limits))
    values = {stat: value for stat, value in {**npc.fixed, **fixed}.items() if value is not None}
    return rebalanced(replace(within_maximum(npc, game), fixed=values), game)


def copy_of(character: Character, game: Game = BY_THE_BOOK) -> Character:
    """The same sheet, with no conditions and at full health."""
    return _outfitted(still_withheld(replace(character, conditions={})), (), 0, game)


def _outfitted(character: Character, items: Sequence[Line], gold: int, game: Game) -> Character:
    character, _ = grant(character, items, gold, game, wear=True)
    return replace(character, health=value_of(Stat.MAX_HEALTH, character, game))


def _attribute_faults(attributes: Attributes) -> Iterator[Fault]:
    for attribute in Attribute:
        if not LOWEST <= attributes[attribute] <= HIGHEST:
            fault = faults.attribute_out_of_range(Stat(attribute), attributes[attribute], LOWEST, HIGHEST)
            yield fault.at("attributes", attribute.lower())
    if (spent := sum(attributes[attribute] for attribute in Attribute)) != POINTS:
        yield faults.wrong_point_total(spent, POINTS).at("attributes")


def _chosen_weapon(character_class: CharacterClass, weapon: str | None, game: Game) -> tuple[Line, ...]:
    """A knight must choose a weapon, and the other classes choose nothing."""
    rules = CLASSES[character_class]
    chosen = game.catalog.names.find(weapon).id if weapon and weapon.strip() else None
    if chosen in rules.weapon_choices:
        return (Line(chosen),)
    if chosen or rules.weapon_choices:
        raise Refusal(faults.weapon_choice(rules, [game.catalog[id] for id in rules.weapon_choices]))
    return ()
