"""Making characters and NPCs, and editing them."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tirada_rules.dice import DiceSource
from tirada_rules.refusals import Fault, Notice, gathering, refuse_if
from tirada_rules.two_d6 import Sheet, Weapon, faults, summaries
from tirada_rules.two_d6.character import creation
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.equipment.inventory import load_warnings
from tirada_service.engine.declaration import ANYONE, GM, PLAYER, Payload, Route
from tirada_service.engine.fields import (
    HIGHEST_SCORE,
    Count,
    Lines,
    Name,
    OptionalName,
    Prose,
    Score,
    clean_name,
    clean_prose,
)
from tirada_service.engine.inputs import DicedInput, EditInput, Input, OfCharacter, VersionedInput
from tirada_service.engine.reports import Report
from tirada_service.engine.transaction import event_mutation, table_query
from tirada_service.features.characters.actions import Described, edited, require_npc
from tirada_service.features.characters.npcs import NpcsInput, WeaponInput, add_npcs
from tirada_service.games.two_d6.actions.inputs import (
    AnyClass,
    AttributesInput,
    CharacterPayload,
    CharactersPayload,
    ItemQuantityInput,
    lines_of,
)
from tirada_service.games.two_d6.table import TwoD6Table
from tirada_service.model.results import EventResult


class CharacterPreviewInput(Input):
    """A draft of a player character."""

    character_class: AnyClass
    """Its class."""
    attributes: AttributesInput
    """Exactly 20 points in all, with each attribute from 2 to 10."""
    weapon: OptionalName = None
    """A knight must choose sword, axe or greatsword. The others choose nothing."""


@dataclass(frozen=True, slots=True)
class CharacterPreviewPayload(Payload):
    """The answer of `characterPreview`."""

    sheet: Sheet
    """The sheet, with 0 gold."""
    warnings: tuple[Notice, ...]
    """OVERLOADED, if its kit is too heavy for it."""


DRAFT_EXAMPLE = {
    "characterClass": "KNIGHT",
    "weapon": "hacha",
    "attributes": {
        "dexterity": 2,
        "strength": 6,
        "endurance": 6,
        "perception": 2,
        "charisma": 2,
        "intelligence": 2,
    },
}


@table_query(ANYONE, Route("POST /v1/character-previews", DRAFT_EXAMPLE))
def character_preview(table: TwoD6Table, input: CharacterPreviewInput) -> CharacterPreviewPayload:
    """The sheet that a draft would give, with 0 gold. Stores and rolls nothing; no token needed."""
    draft = creation.draft(input.character_class, input.attributes.scores(), input.weapon, table.game)
    return CharacterPreviewPayload(Sheet(draft, table.game), load_warnings(draft, table.game))


class CharacterCreateInput(CharacterPreviewInput, DicedInput):
    """A new player character. The dice are the 6d6 of its gold."""

    name: str
    """Its name."""
    description: str | None = None
    """Its looks and its story."""


@event_mutation(
    CharacterPayload,
    PLAYER,
    Route(
        "POST /v1/characters",
        {"name": "Brunilda", **DRAFT_EXAMPLE},
        status=201,
        location="/v1/characters/{0.character.id}",
    ),
)
def character_create(table: TwoD6Table, input: CharacterCreateInput) -> Report:
    """Make a player character, with its class's kit and 6d6 gold. All faults of a draft are reported together."""
    found: list[Fault] = []
    name = description = ""
    with gathering(found, "name"):
        name = clean_name(input.name, table.limits)
    with gathering(found, "description"):
        description = clean_prose(input.description or "", table.limits)
    dice = table.dice(input.dice)
    if dice.source is DiceSource.SERVER:  # Once it has drawn a die, a refusal would be a void roll.
        with gathering(found):
            creation.draft(input.character_class, input.attributes.scores(), input.weapon, table.game)
        refuse_if(found)
    with gathering(found):
        character, gold = creation.create(
            name,
            input.character_class,
            input.attributes.scores(),
            input.weapon,
            description=description,
            dice=dice,
            game=table.game,
        )
    refuse_if(found)
    table.add(character)
    return Report(
        summaries.created(character, gold), EventResult(roll=gold), load_warnings(character, table.game)
    )


_FIXED = ("max_health", "defense", "absorption", "power")


class NpcCreateInput(NpcsInput):
    """New NPCs. Values left out follow from the attributes and the items."""

    name: Name
    """Their name."""
    description: Prose | None = None
    """Their looks and their story."""
    character_class: AnyClass | None = None
    """A class, for its bonuses and limits but not its kit. With none, they may wear anything and cast."""
    attributes: AttributesInput
    """Any scores from 0 up."""
    items: Lines[ItemQuantityInput] | None = None
    """What each carries, equipped in order where a slot is free."""
    gold: Count = 0
    """The gold of each."""
    max_health: Annotated[Score, Field(ge=1)] | None = None
    """Their health, in place of the formula."""
    defense: Score | None = None
    """Their defense, in place of the formula."""
    absorption: Score | None = None
    """Their absorption, in place of what they wear."""
    power: Score | None = None
    """Their power, in place of the formula."""
    natural_weapons: Lines[WeaponInput] | None = None
    """Up to 20 bites, claws or other blows that are always at hand, in place of fists."""


@event_mutation(
    CharactersPayload,
    GM,
    Route(
        "POST /v1/npcs",
        {"name": "Bandido", "count": 3, "attributes": DRAFT_EXAMPLE["attributes"]},
        status=201,
    ),
)
def npc_create(table: TwoD6Table, input: NpcCreateInput) -> Report:
    """Make NPCs, free of the limits on points, and hidden unless said otherwise."""
    refuse_if(
        faults.attribute_out_of_range(Stat(name.upper()), score, 0, HIGHEST_SCORE).at("attributes", name)
        for name, score in input.attributes
        if not 0 <= score <= HIGHEST_SCORE
    )
    model = creation.create_npc(
        input.name,
        input.attributes.scores(),
        character_class=input.character_class,
        description=input.description or "",
        items=lines_of(input.items),
        gold=input.gold,
        fixed={Stat(name.upper()): value for name, value in input.given(*_FIXED).items()},
        natural_weapons=[Weapon(each.name, each.damage) for each in input.natural_weapons or ()],
        game=table.game,
    )
    return Report(add_npcs(table, model, input), warnings=load_warnings(model, table.game))


class NpcEditInput(OfCharacter, EditInput, VersionedInput):
    """Changes to what only an NPC has. What is left out stays. Null frees a fixed value."""

    natural_weapons: Lines[WeaponInput] | None = None
    """Up to 20, in place of those that it has. An empty list leaves it its fists."""
    max_health: Annotated[Score, Field(ge=1)] | None = None
    """Its maximum health, in place of the formula. A higher one heals nothing."""
    defense: Score | None = None
    """Its defense, in place of the formula."""
    absorption: Score | None = None
    """Its absorption, in place of what it wears."""
    power: Score | None = None
    """Its power, in place of the formula."""


@event_mutation(
    CharacterPayload, GM, Route("PATCH /v1/npcs/{characterId}", {"characterId": "NPC_ID", "defense": 12})
)
def npc_edit(table: TwoD6Table, input: NpcEditInput) -> Report:
    """Change an NPC's natural weapons, or fix or free some of its values."""
    participant = table.anyone(input.character_id)
    require_npc(participant, "characterId")
    input.require_version(participant.record.version, participant.record.name)
    weapons = input.natural_weapons
    participant.state = creation.edit_npc(
        participant.state,
        {Stat(name.upper()): value for name, value in input.given_or_cleared(*_FIXED).items()},
        None if weapons is None else [Weapon(each.name, each.damage) for each in weapons],
        table.game,
    )
    return Report(edited(participant.record.name, participant))


class CharacterEditInput(Described):
    """A new name, description, metadata or notes. What is left out stays as it is."""


@event_mutation(
    CharacterPayload, PLAYER, Route("PATCH /v1/characters/{id}", {"name": "Sabela"}, id_field="characterId")
)
def character_edit(table: TwoD6Table, input: CharacterEditInput) -> Report:
    """Rename a character, describe it anew, or change its metadata or its notes."""
    participant = input.applied(table)
    return Report(edited(participant.record.name, participant))
