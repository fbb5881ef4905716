"""What a client needs to draw its forms without knowing a rule."""

from dataclasses import dataclass

from tirada_rules.refusals import ErrorCode, Refusal, in_field, refuse_if
from tirada_rules.text import Text
from tirada_rules.two_d6 import Attribute, Attributes, CharacterClass, Game, Line, Sheet
from tirada_rules.two_d6.character import creation
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.sheet import InventoryLine
from tirada_rules.two_d6.character.stats import LABELS, Effect, Stat
from tirada_rules.two_d6.checks import DIFFICULTY_NAMES, NORMAL
from tirada_rules.two_d6.equipment.inventory import load_warnings
from tirada_rules.two_d6.equipment.items import ArmorWeight, Item
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ANYONE, MEMBER, Payload, Route, query
from tirada_service.engine.fields import Id
from tirada_service.engine.inputs import Input
from tirada_service.engine.transaction import table_query
from tirada_service.games.two_d6.actions.catalog import game_for
from tirada_service.games.two_d6.actions.creation import (
    DRAFT_EXAMPLE,
    CharacterPreviewInput,
    CharacterPreviewPayload,
)
from tirada_service.games.two_d6.attack_choices import AttackChoice, attacks_of
from tirada_service.games.two_d6.table import TwoD6Table


@dataclass(frozen=True, slots=True)
class StatInfo:
    """A number on a sheet of the 2d6 game."""

    stat: Stat
    """Which one."""
    label: Text
    """Its name."""
    attribute: Attribute | None
    """The attribute that it is. Null for a derived value."""


@query(ANYONE, Route("GET /v1/stats"))
async def stats(caller: Caller, _: Input) -> list[StatInfo]:
    """The numbers on a sheet of the 2d6 game, in the sheet's order. No token needed."""
    return [StatInfo(stat, LABELS[stat], Attribute.__members__.get(stat)) for stat in Stat]


@dataclass(frozen=True, slots=True)
class DifficultyInfo:
    """A difficulty that the 2d6 game has a name for."""

    label: Text
    """Its name."""
    value: int
    """The total to reach."""
    usual: bool
    """Whether a check that gives none has this one."""


@query(ANYONE, Route("GET /v1/difficulties"))
async def difficulties(caller: Caller, _: Input) -> list[DifficultyInfo]:
    """The named difficulties of a check, easiest first. No token needed."""
    return [DifficultyInfo(label, value, value == NORMAL) for value, label in DIFFICULTY_NAMES.items()]


@table_query(ANYONE, Route("POST /v1/character-sketches", DRAFT_EXAMPLE))
def character_sketch(table: TwoD6Table, input: CharacterPreviewInput) -> CharacterPreviewPayload:
    """Like `characterPreview`, for an unfinished draft: its points need not add up, nor its weapon be chosen."""
    rules, scores, game = CLASSES[input.character_class], input.attributes.scores(), table.game
    try:
        creation.draft(input.character_class, scores, input.weapon, game)
    except Refusal as refusal:
        refuse_if([fault for fault in refusal.faults if fault.code is ErrorCode.ATTRIBUTE_OUT_OF_RANGE])
    with in_field("weapon"):
        weapon = game.catalog.names.find(input.weapon).id if input.weapon else None
    kit = (Line(weapon), *rules.kit) if weapon and weapon in rules.weapon_choices else rules.kit
    sketch = creation.create_npc("", scores, character_class=input.character_class, items=kit, game=game)
    return CharacterPreviewPayload(Sheet(sketch, game), load_warnings(sketch, game))


@dataclass(frozen=True, slots=True)
class AttackChoicesPayload(Payload):
    """The answer of `attackChoices`."""

    choices: list[AttackChoice]
    """Those with an equipped weapon first, and natural weapons or fists last. Empty for the dead."""


class AttackChoicesInput(Input):
    """Whose attacks to list."""

    character_id: Id
    """The attacker."""


@table_query(MEMBER, Route("GET /v1/characters/{characterId}/attack-choices"))
def attack_choices(table: TwoD6Table, input: AttackChoicesInput) -> AttackChoicesPayload:
    """Every attack that a character could make now, with what it carries."""
    character = table.own(input.character_id).state
    return AttackChoicesPayload(attacks_of(character, table.game))


@dataclass(frozen=True, slots=True)
class AttributeInfo:
    """An attribute, for a creation form."""

    attribute: Attribute
    """Which one."""
    label: Text
    """Its name."""
    favoured: bool
    """Whether the book advises it for the class."""


@dataclass(frozen=True, slots=True)
class ClassInfo:
    """A class, with all that a creation form needs."""

    character_class: CharacterClass
    """Which one."""
    name: Text
    """Its name."""
    attributes: list[AttributeInfo]
    """The six attributes."""
    bonuses: tuple[Effect, ...]
    """What it adds to the sheet."""
    strikes_with_dexterity: bool
    """Whether its melee takes the better of strength and dexterity."""
    casts: bool
    """Whether it can learn and cast spells."""
    wears: tuple[ArmorWeight, ...]
    """The armour that it may wear."""
    kit: list[InventoryLine]
    """What it starts with, besides a chosen weapon."""
    weapon_choices: list[Item]
    """The weapons of which it must choose one. Empty if it chooses none."""
    points: int = creation.POINTS
    """What the attributes must add up to."""
    lowest: int = creation.LOWEST
    """The least in one attribute."""
    highest: int = creation.HIGHEST
    """The most in one attribute."""
    starting_gold: str = str(creation.STARTING_GOLD)
    """The dice that give its gold."""


@query(ANYONE, Route("GET /v1/classes"))
async def classes(caller: Caller, _: Input) -> list[ClassInfo]:
    """The classes of the 2d6 game. No token needed. Empty in a campaign of the other game."""
    game = await game_for(caller)
    return [_class_info(each, game) for each in CharacterClass] if game else []


def _class_info(character_class: CharacterClass, game: Game) -> ClassInfo:
    rules = CLASSES[character_class]
    scores = Attributes(*[creation.LOWEST] * len(Attribute))
    model = creation.create_npc("", scores, character_class=character_class, items=rules.kit, game=game)
    return ClassInfo(
        character_class=character_class,
        name=rules.name,
        attributes=[AttributeInfo(each, LABELS[Stat(each)], each in rules.favoured) for each in Attribute],
        bonuses=rules.bonuses,
        strikes_with_dexterity=rules.strikes_with_dexterity,
        casts=rules.casts,
        wears=rules.wears,
        kit=list(Sheet(model, game).inventory),
        weapon_choices=[game.catalog[id] for id in rules.weapon_choices],
    )
