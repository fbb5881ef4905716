"""Checking the records of a file: what the API would never have let into one must not come in this way."""

from collections.abc import Container
from dataclasses import fields, replace
from typing import Any

from tirada_rules.conditions import MOST_CONDITIONS, condition_key
from tirada_rules.house_rules import HEALING_RULES
from tirada_rules.limits import Limits
from tirada_rules.refusals import in_field
from tirada_rules.text import Text
from tirada_service.engine.fields import require_text
from tirada_service.features.archives.bounds import (
    HIGHEST_VERSION,
    check_condition,
    require_between,
    require_dice,
    require_id,
    require_name,
    require_prose,
    require_showable,
    tidy_name,
    unknown,
)
from tirada_service.features.archives.faults import damaged
from tirada_service.features.archives.game_archive import GameArchive, archive_of
from tirada_service.model.adapters import adapter
from tirada_service.model.records import (
    MOST_MEMBERS,
    CampaignRecord,
    CharacterRecord,
    EncounterRecord,
    Record,
)
from tirada_service.model.records.character import SHEET_FIELDS
from tirada_service.model.records.metadata import LONGEST_METADATA_KEY, require_room_for_metadata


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
            require_dice(getattr(campaign.house_rules, rule), limits, rule)
    _check_common_fields(campaign, limits)
    archive_of(campaign, limits).check_catalog()


def checked_character(character: CharacterRecord, archive: GameArchive[Any]) -> CharacterRecord:
    """With its name tidied."""
    field = _sheet_field(character, archive)
    if (name := tidy_name(character.name, archive.limits, field, "name")) != character.name:
        character = character.with_state(replace(character.state, name=name))
    check_character_fields(character, archive)
    if character.hidden and (character.controllers or not character.npc):
        es, en = "Solo se oculta un PNJ que nadie lleve.", "Only an NPC that nobody plays can be hidden."
        raise damaged(es, en, "visibility")
    with in_field(field):
        archive.check_whole_sheet(character.state)
    return character


def check_character_fields(character: CharacterRecord, archive: GameArchive[Any]) -> None:
    """Each by itself."""
    require_id(character.id, "id")
    _check_common_fields(character, archive.limits)
    require_between(len(character.controllers), 0, MOST_MEMBERS, "controllers")
    for index, id in enumerate(character.controllers):
        require_id(id, "controllers", index)
    with in_field(_sheet_field(character, archive)):
        state = character.state
        require_name(state.name, archive.limits, "name")
        require_prose(state.description, archive.limits, "description")
        archive.check_sheet(state)
        require_between(len(state.conditions), 0, MOST_CONDITIONS, "conditions")
        for key, condition in state.conditions.items():
            with in_field("conditions", key):
                # It is at 0 rounds during its last turn.
                check_condition(
                    replace(condition, rounds=1) if condition.rounds == 0 else condition, archive.ruleset
                )
                if key != (due := condition_key(condition.name)):
                    raise damaged(f"Su clave debe ser «{due}».", f'Its key must be "{due}".')


def _sheet_field(character: CharacterRecord, archive: GameArchive[Any]) -> str:
    field = archive.campaign.system.lower()
    if [each for each in SHEET_FIELDS if getattr(character, each)] != [field]:
        raise damaged(
            f"Debe tener la ficha {field}, y solo esa.", f"It must have the {field} sheet, and no other."
        )
    return field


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


def _check_common_fields(record: CampaignRecord | CharacterRecord, limits: Limits) -> None:
    require_between(record.version, 1, HIGHEST_VERSION, "version")
    require_between(record.secret_changes, 0, record.version - 1, "secret_changes")
    require_prose(record.gm_notes, limits, "gm_notes")
    require_room_for_metadata(record.metadata)
    with in_field("metadata"):
        for key, value in record.metadata.items():
            require_between(len(require_text(key)), 1, LONGEST_METADATA_KEY)
            with in_field(key):
                require_text(value)
