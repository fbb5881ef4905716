"""What the API would never have let into a record must not come in from a file."""

import re
from collections.abc import Container, Mapping
from dataclasses import fields, replace

from tirada_rules import d12, two_d6
from tirada_rules.conditions import MOST_CONDITIONS, Condition, condition_key
from tirada_rules.d12 import Counter
from tirada_rules.d12 import conditions as d12_conditions
from tirada_rules.d12.sheet import Possession
from tirada_rules.dice import parse
from tirada_rules.house_rules import HEALING_RULES
from tirada_rules.limits import LARGEST_INT, Limits
from tirada_rules.refusals import Refusal, in_field
from tirada_rules.text import Text
from tirada_rules.two_d6 import Game, Spell
from tirada_rules.two_d6.character import conditions as two_d6_conditions
from tirada_rules.two_d6.character import integrity
from tirada_rules.two_d6.character.modifiers import MOST_MODIFIERS, key_of
from tirada_rules.two_d6.character.stats import Effect, Stat
from tirada_rules.two_d6.combat.natural_weapons import checked_natural_weapons
from tirada_rules.two_d6.definitions import HEAVIEST_PACK, LARGEST_EFFECT, LARGEST_PACK, MOST_DEFINITIONS
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG
from tirada_rules.two_d6.equipment.items import Item, Slot, WeaponUse
from tirada_service.engine.fields import HIGHEST_SCORE, LARGEST_ADDEND, clean_name, clean_prose, require_text
from tirada_service.features.archives.faults import NOT_AN_ID, damaged, too_many
from tirada_service.features.archives.format import RECORD_ID
from tirada_service.model.adapters import adapter
from tirada_service.model.records import (
    MOST_MEMBERS,
    CampaignRecord,
    CharacterRecord,
    EncounterRecord,
    GameSystem,
    Record,
)
from tirada_service.model.records.metadata import LONGEST_METADATA_KEY, require_room_for_metadata

_RECORD_ID = re.compile(RECORD_ID)
_HIGHEST_VERSION = LARGEST_INT // 2
"""It must have room left to rise."""


def require_id(id: str, *path: str | int) -> None:
    if not _RECORD_ID.fullmatch(id):
        raise damaged(NOT_AN_ID.es, NOT_AN_ID.en, *path)


def require_between(value: int | None, least: int, most: int, *path: str | int) -> None:
    if value is not None and not least <= value <= most:
        es = f"Vale {value}, y va de {least} a {most}."
        en = f"It is {value}, and goes from {least} to {most}."
        raise damaged(es, en, *path)


def require_name(name: str, limits: Limits, *path: str | int) -> None:
    with in_field(*path):
        if (clean := clean_name(name, limits)) != name:
            raise damaged(f"Escríbelo como «{clean}».", f'Write it as "{clean}".')


def tidy_name(name: str, limits: Limits, *path: str | int) -> str:
    """For the names that people change in a file, and that nothing else in it is keyed by."""
    with in_field(*path):
        return clean_name(name, limits)


def tidy_character(character: CharacterRecord, limits: Limits) -> CharacterRecord:
    for field in ("two_d6", "d12"):
        state = getattr(character, field)
        if state and (name := tidy_name(state.name, limits, field, "name")) != state.name:
            character = replace(character, **{field: replace(state, name=name)})
    return character


def unknown(what: Text, id: str, *path: str | int) -> Refusal:
    es, en = f"El archivo no tiene {what.es} «{id[:60]}».", f'The file has no {what.en} "{id[:60]}".'
    return damaged(es, en, *path)


def check_campaign(campaign: CampaignRecord, limits: Limits) -> None:
    require_id(campaign.id, "id")
    require_name(campaign.name, limits, "name")
    if campaign.created_at.tzinfo is None or not 1970 <= campaign.created_at.year < 9999:
        es = "Debe ser posterior a 1969, con su zona horaria."
        en = "It must be after 1969, with its time zone."
        raise damaged(es, en, "created_at")
    require_between(campaign.house_rules.sell_percent, 0, 100, "house_rules", "sell_percent")
    with in_field("house_rules"):
        for rule in HEALING_RULES:
            _require_dice(getattr(campaign.house_rules, rule), limits, rule)
    for id, price in campaign.prices.items():
        _require_of_the_book(id, "prices")
        require_between(price, 0, limits.gold, "prices", id)
    for id, version in campaign.book_versions.items():
        _require_of_the_book(id, "book_versions")
        require_between(version, 1, _HIGHEST_VERSION, "book_versions", id)
    _check_common_fields(campaign, limits)
    check_definitions(campaign.items, campaign.spells, limits)


def check_definitions(items: Mapping[str, Item], spells: Mapping[str, Spell], limits: Limits) -> None:
    shelves: dict[str, Mapping[str, Item | Spell]] = {"items": items, "spells": spells}
    for field, defined in shelves.items():
        if len(defined) > MOST_DEFINITIONS:
            raise too_many(MOST_DEFINITIONS, Text("por campaña", "to a campaign"), field)
        for id, definition in defined.items():
            with in_field(field, id):
                require_id(id)
                if definition.id != id:
                    raise damaged("No coincide con su clave.", "It differs from its key.", "id")
                check_definition(definition, limits)
    for id, item in items.items():
        if (spent := item.ammunition) is not None and spent not in items and not BOOK_CATALOG.knows(spent):
            raise unknown(Text("el objeto", "item"), spent, "items", id, "ammunition")


def check_definition(definition: Item | Spell, limits: Limits) -> None:
    require_between(definition.version, 1, _HIGHEST_VERSION, "version")
    _require_dice(definition.damage, limits, "damage")
    _require_prose(definition.description, limits, "description")
    if isinstance(definition, Item):
        _check_item(definition, limits)
        return
    require_name(definition.name, limits, "name")
    _require_dice(definition.healing, limits, "healing")
    require_between(definition.power, -HIGHEST_SCORE, HIGHEST_SCORE, "power")
    if definition.condition:
        with in_field("condition"):
            _check_condition(definition.condition, GameSystem.TWO_D6, limits)


def check_character(character: CharacterRecord, system: GameSystem, game: Game) -> None:
    require_id(character.id, "id")
    _check_common_fields(character, game.limits)
    require_between(len(character.controllers), 0, MOST_MEMBERS, "controllers")
    for index, id in enumerate(character.controllers):
        require_id(id, "controllers", index)
    field = system.lower()
    state = getattr(character, field)
    if state is None or (character.two_d6 and character.d12):
        raise damaged(
            f"Debe tener la ficha {field}, y solo esa.",
            f"It must have the {field} sheet, and no other.",
        )
    with in_field(field):
        require_name(state.name, game.limits, "name")
        _require_prose(state.description, game.limits, "description")
        if isinstance(state, two_d6.Character):
            _check_two_d6(state, game)
        else:
            _check_d12(state, game.limits)
        require_between(len(state.conditions), 0, MOST_CONDITIONS, "conditions")
        for key, condition in state.conditions.items():
            with in_field("conditions", key):
                # It is at 0 rounds during its last turn.
                _check_condition(
                    replace(condition, rounds=1) if condition.rounds == 0 else condition, system, game.limits
                )
                if key != (due := condition_key(condition.name)):
                    raise damaged(f"Su clave debe ser «{due}».", f'Its key must be "{due}".')


def check_record(record: Record, character_ids: Container[str], limits: Limits) -> None:
    """Of any kind that is exported as a line."""
    require_id(record.id, "id")
    require_showable(adapter(type(record)).dump_python(record, mode="json"))
    for id in record.referenced_characters():
        if id not in character_ids:
            raise unknown(Text("el personaje", "character"), id)
    if isinstance(record, EncounterRecord) and record.name is not None:
        require_name(record.name, limits, "name")
    record.require_sound((each.name,) for each in fields(record))


def require_showable(form: object) -> None:
    """Of anything as JSON: its text is text, and its numbers fit an `Int`."""
    if isinstance(form, str):
        require_text(form)
    elif isinstance(form, int):
        require_between(form, -LARGEST_INT, LARGEST_INT)
    elif isinstance(form, dict | list | tuple):
        for key, value in form.items() if isinstance(form, dict) else enumerate(form):
            require_showable(key)
            with in_field(key):
                require_showable(value)


def check_standing(character: CharacterRecord, game: Game) -> None:
    """What ties the fields of a character to each other, and so says nothing of one of them alone."""
    if character.hidden and (character.controllers or not character.npc):
        es, en = "Solo se oculta un PNJ que nadie lleve.", "Only an NPC that nobody plays can be hidden."
        raise damaged(es, en, "visibility")
    if state := character.two_d6:
        with in_field("two_d6", "equipped"):
            for slot, id in state.equipped.items():
                if id not in state.inventory:
                    raise damaged("No está en su inventario.", "It is not in its inventory.", slot)
            integrity.settle(state, game)


def _check_common_fields(record: CampaignRecord | CharacterRecord, limits: Limits) -> None:
    require_between(record.version, 1, _HIGHEST_VERSION, "version")
    _require_prose(record.gm_notes, limits, "gm_notes")
    require_room_for_metadata(record.metadata)
    with in_field("metadata"):
        for key, value in record.metadata.items():
            require_between(len(require_text(key)), 1, LONGEST_METADATA_KEY)
            with in_field(key):
                require_text(value)


def _require_of_the_book(id: str, field: str) -> None:
    if not BOOK_CATALOG.knows(id):
        raise damaged("El libro no tiene ese objeto.", "The book has no such item.", field, id)


def _check_item(item: Item, limits: Limits) -> None:
    require_name(item.name.es, limits, "name", "es")
    require_name(item.name.en, limits, "name", "en")
    require_between(item.price, 0, limits.gold, "price")
    require_between(item.load, 0, HEAVIEST_PACK, "load")
    require_between(item.pack_size, 1, LARGEST_PACK, "pack_size")
    _require_effects(item.effects)
    if not item.custom or item.intangible:
        raise damaged(
            "Un objeto propio es custom, y no intangible.",
            "An own item is custom, and not intangible.",
        )
    if len({item.damage is None, item.use is None, item.slot is not Slot.WEAPON}) > 1:
        raise damaged(
            "Un arma tiene damage, use y el slot WEAPON, y lo demás ninguno de los tres.",
            "A weapon has damage, use and the slot WEAPON, and anything else has none of the three.",
        )
    if (item.two_handed and item.use is None) or (item.ammunition and item.use is not WeaponUse.SHOOTING):
        raise damaged(
            "Solo un arma ocupa las dos manos, y solo una de SHOOTING gasta munición.",
            "Only a weapon takes both hands, and only a SHOOTING one spends ammunition.",
        )


def _check_condition(condition: Condition, system: GameSystem, limits: Limits) -> None:
    require_name(condition.name, limits, "name")
    if condition.counter is not None:
        require_name(condition.counter, limits, "counter")
    _require_effects(condition.effects)
    _require_dice(condition.damage, limits, "damage")
    _require_dice(condition.healing, limits, "healing")
    game = two_d6_conditions if system is GameSystem.TWO_D6 else d12_conditions
    game.checked_condition(condition, limits)


def _require_effects(effects: tuple[Effect, ...]) -> None:
    require_between(len(effects), 0, len(Stat), "effects")
    for index, effect in enumerate(effects):
        require_between(effect.value, -LARGEST_EFFECT, LARGEST_EFFECT, "effects", index, "value")


def _check_two_d6(state: two_d6.Character, game: Game) -> None:
    limits, catalog = game.limits, game.catalog
    for score in fields(state.attributes):
        require_between(getattr(state.attributes, score.name), 0, HIGHEST_SCORE, "attributes", score.name)
    require_between(state.health, 0, LARGEST_INT, "health")
    require_between(state.gold, 0, limits.gold, "gold")
    for id, units in state.inventory.items():
        if not catalog.knows(id) or catalog[id].intangible:
            raise unknown(Text("el objeto", "item"), id, "inventory")
        require_between(units, 1, limits.item_units, "inventory", id)
    for slot, id in state.equipped.items():
        if not catalog.knows(id) or catalog[id].slot != slot:
            raise damaged("Ese objeto no va ahí.", "That item does not go there.", "equipped", slot)
    require_between(len(state.modifiers), 0, MOST_MODIFIERS, "modifiers")
    for key, modifier in state.modifiers.items():
        require_name(modifier.name, limits, "modifiers", key, "name")
        require_between(modifier.value, -HIGHEST_SCORE, HIGHEST_SCORE, "modifiers", key, "value")
        if key != (due := key_of(modifier)):
            raise damaged(f"Su clave debe ser «{due}».", f'Its key must be "{due}".', "modifiers", key)
    for id, lesson in state.spells.items():
        if id not in game.spells:
            raise unknown(Text("el conjuro", "spell"), id, "spells")
        if lesson.source is not None:
            require_name(lesson.source, limits, "spells", id, "source")
    for stat, value in state.fixed.items():
        require_between(value, 0, HIGHEST_SCORE, "fixed", stat)
    with in_field("natural_weapons"):
        checked_natural_weapons(state.natural_weapons, limits)
        for index, weapon in enumerate(state.natural_weapons):
            require_name(weapon.name, limits, index, "name")


def _check_d12(state: d12.Character, limits: Limits) -> None:
    items = [Possession(name, units) for name, units in state.items.items()]
    counters = [Counter(name, gauge.value, gauge.maximum) for name, gauge in state.counters.items()]
    lists = {name: getattr(state, name) for name in ("attributes", "skills", "traits", "gifts", "weapons")}
    lists |= {"items": items, "counters": counters}
    # An undo can leave a skill with the name of an attribute, so each list is judged by itself.
    for field, entries in lists.items():
        d12.fill_in(d12.Character(state.name), **{field: entries}, limits=limits)
        for index, entry in enumerate(entries):
            require_name(entry.name, limits, field, index, "name")
    for index, trait in enumerate(state.traits):
        for place, tag in enumerate(trait.tags):
            require_name(tag, limits, "traits", index, "tags", place)
    for index, gift in enumerate(state.gifts):
        _require_prose(gift.description, limits, "gifts", index, "description")
        require_between(gift.target, -LARGEST_ADDEND, LARGEST_ADDEND, "gifts", index, "target")


def _require_prose(prose: str | None, limits: Limits, *path: str | int) -> None:
    if prose:
        with in_field(*path):
            require_between(len(prose), 0, limits.description_length)
            clean_prose(prose, limits)


def _require_dice(notation: str | None, limits: Limits, field: str) -> None:
    if notation is not None:
        with in_field(field):
            parse(notation, limits)
