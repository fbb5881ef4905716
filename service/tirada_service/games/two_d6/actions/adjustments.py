"""The GM's hand on a sheet, or its own player's: loot, health, attributes and modifiers."""

from dataclasses import replace

from tirada_rules.refusals import in_field
from tirada_rules.two_d6 import Attribute, adjust_health, summaries
from tirada_rules.two_d6.character import modifiers
from tirada_rules.two_d6.character.health import within_maximum
from tirada_rules.two_d6.character.state import Modifier
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.equipment import inventory
from tirada_service.engine.declaration import SHEET_KEEPER, Route
from tirada_service.engine.fields import Bonus, Name, Score
from tirada_service.engine.inputs import EditInput, OfCharacter, VersionedInput
from tirada_service.engine.reports import Report, with_veiled_version
from tirada_service.engine.transaction import event_mutation
from tirada_service.features.characters.adjusting import AdjustmentInput, after_its_roll
from tirada_service.games.two_d6.actions.equipment import GoodsInput
from tirada_service.games.two_d6.actions.inputs import CharacterPayload, lines_of
from tirada_service.games.two_d6.table import TwoD6Table
from tirada_service.model.results import EventResult


class LootGrantInput(GoodsInput):
    """Things that a character finds or is given."""


@event_mutation(
    CharacterPayload, SHEET_KEEPER, Route("POST /v1/characters/{characterId}/grants", {"gold": 30})
)
def loot_grant(table: TwoD6Table, input: LootGrantInput) -> Report:
    """Give a character gold and items. They arrive stowed, and are never refused for load."""
    participant = table.own(input.character_id)
    input.require_something()
    participant.state, goods = inventory.grant(
        participant.state, lines_of(input.items), input.gold, table.game
    )
    warnings = inventory.load_warnings(participant.state, table.game)
    return Report(summaries.granted(participant.state, goods), EventResult(goods=goods), warnings)


class LootTakeInput(GoodsInput):
    """Things that a character loses."""


@event_mutation(
    CharacterPayload, SHEET_KEEPER, Route("POST /v1/characters/{characterId}/confiscations", {"gold": 5})
)
def loot_take(table: TwoD6Table, input: LootTakeInput) -> Report:
    """Take gold and items away from a character, living or dead."""
    participant = table.own(input.character_id)
    input.require_something()
    participant.state, goods = inventory.take(
        participant.state, lines_of(input.items), input.gold, table.game
    )
    return Report(summaries.taken(participant.state, goods), EventResult(goods=goods))


class HealthAdjustInput(AdjustmentInput):
    """A change of health. Armour absorbs none of it."""


@event_mutation(
    CharacterPayload,
    SHEET_KEEPER,
    Route("POST /v1/characters/{characterId}/health-adjustments", {"amount": -2}),
)
def health_adjust(table: TwoD6Table, input: HealthAdjustInput) -> Report:
    """Wound or heal a character, within 0 and its maximum. Health brings the dead back."""
    participant = table.own(input.character_id)
    before = within_maximum(participant.state, table.game)
    amount, roll = input.settled(table)
    participant.state = adjust_health(before, amount, table.game)
    return with_veiled_version(
        lambda veiled: after_its_roll(
            Report(summaries.health_adjusted(before, participant.state, veiled=veiled)),
            None if veiled else roll,
        )
    )


class AttributesSetInput(OfCharacter, EditInput, VersionedInput):
    """New scores, free of the limits of creation. Those left out stay as they are."""

    dexterity: Score | None = None
    """Destreza."""
    strength: Score | None = None
    """Fuerza."""
    endurance: Score | None = None
    """Resistencia."""
    perception: Score | None = None
    """Agudeza."""
    charisma: Score | None = None
    """Carisma."""
    intelligence: Score | None = None
    """Inteligencia."""


@event_mutation(
    CharacterPayload, SHEET_KEEPER, Route("PATCH /v1/characters/{characterId}/attributes", {"strength": 4})
)
def attributes_set(table: TwoD6Table, input: AttributesSetInput) -> Report:
    """Change attributes. What derives from them follows, but a higher maximum heals nothing."""
    participant = table.own(input.character_id)
    input.require_version(participant.record.version, participant.record.name)
    before = participant.state
    scores = replace(before.attributes, **input.given(*(each.lower() for each in Attribute)))
    participant.state = replace(before, attributes=scores)
    return Report(
        summaries.attributes_set(before, participant.state),
        warnings=inventory.load_warnings(participant.state, table.game),
    )


class ModifierSetInput(OfCharacter, VersionedInput):
    """A named change to one number of a sheet."""

    name: Name
    """Its name, such as Veneno. One name may touch several numbers; on the same one it replaces itself."""
    stat: Stat
    """The number. What derives from it follows."""
    value: Bonus
    """What it adds."""


@event_mutation(
    CharacterPayload,
    SHEET_KEEPER,
    Route("POST /v1/characters/{characterId}/modifiers", {"name": "Fe", "stat": "POWER", "value": 1}),
)
def modifier_set(table: TwoD6Table, input: ModifierSetInput) -> Report:
    """Put a modifier on any attribute or value. It shows among the terms until it is lifted."""
    participant = table.own(input.character_id)
    input.require_version(participant.record.version, participant.record.name)
    modifier = Modifier(input.name, input.stat, input.value)
    before = within_maximum(participant.state, table.game)
    participant.state = modifiers.set_modifier(before, modifier, table.game)
    return Report(
        summaries.modifier_set(participant.state, modifier, participant.state.health - before.health)
    )


class ModifierLiftInput(OfCharacter):
    """A modifier to lift."""

    name: Name
    """Its name."""
    stat: Stat | None = None
    """The number to lift it from. With none, all that it touches."""


@event_mutation(
    CharacterPayload, SHEET_KEEPER, Route("DELETE /v1/characters/{characterId}/modifiers", {"name": "Fe"})
)
def modifier_lift(table: TwoD6Table, input: ModifierLiftInput) -> Report:
    """Take a modifier off a sheet. It gives back the health that it took by lowering the maximum."""
    participant = table.own(input.character_id)
    before = within_maximum(participant.state, table.game)
    with in_field("name"):
        participant.state, name = modifiers.lift_modifier(before, input.name, input.stat, table.game)
    return Report(
        summaries.modifier_lifted(participant.state, name, participant.state.health - before.health)
    )
