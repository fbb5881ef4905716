"""Checking the events of a file: what they show must be fit to show, and what they changed, safe to undo."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import orjson
from pydantic import ValidationError

from tirada_rules.limits import LARGEST_INT, fitting
from tirada_rules.refusals import Refusal, in_field
from tirada_rules.text import Text
from tirada_service.engine.fields import LONGEST_KEY
from tirada_service.features.archives import bounds
from tirada_service.features.archives.faults import damaged, misshapen
from tirada_service.features.archives.format import EVENT_ID
from tirada_service.features.archives.game_archive import GameArchive
from tirada_service.features.archives.record_checks import (
    check_campaign,
    check_character_fields,
    check_record,
)
from tirada_service.model.adapters import adapter
from tirada_service.model.events import Difference, EventRecord
from tirada_service.model.records import CampaignRecord, CharacterRecord, EventStatus, Record
from tirada_service.model.records.base import record_type

T = TypeVar("T")

_KIND, _EVENT_ID = re.compile(r"[a-z][A-Za-z0-9]{0,63}"), re.compile(EVENT_ID)
_SUSPECT = re.compile(rb"\\[ub]|\x7f|\xc2[\x80-\x9f]|:-?\d{10}")
"""In an event's JSON: what may be a control character, or a number past an `Int`. Few events have any."""
_MOST_REMEMBERED = 10_000

_EDITABLE = {
    "items": {"name", "description", "price", "load", "pack_size", "damage", "effects", "retired", "hidden"},
    "spells": {"name", "description", "power", "damage", "healing", "condition", "retired", "hidden"},
}


@dataclass(slots=True)
class EventChecker:
    archive: GameArchive[Any]
    """Of the campaign, with the id that it has in the file."""
    character_ids: Container[str]
    others: Mapping[str, Record]
    """The file's other records, by name."""
    _found_safe: set[bytes] = field(default_factory=set)

    def check(self, event: EventRecord) -> None:
        if not _KIND.fullmatch(event.kind):
            raise damaged("No es el nombre de una mutación.", "It is not the name of a mutation.", "kind")
        bounds.require_id(event.member_id, "member_id")
        for name in ("secret_for", "through"):
            if (id := getattr(event, name)) is not None:
                bounds.require_id(id, name)
        bounds.require_name(event.actor, self.archive.limits, "actor")
        if event.reason is not None:
            bounds.require_name(event.reason, self.archive.limits, "reason")
        if event.idempotency_key is not None:
            bounds.require_between(len(event.idempotency_key), 1, LONGEST_KEY, "idempotency_key")
        for name in ("character_ids", "hidden_ids", "offstage_ids"):
            for id in getattr(event, name):
                if id not in self.character_ids:
                    raise bounds.unknown(Text("el personaje", "character"), id, name)
        _require_showable(event)
        taking_part = set(event.character_ids)
        if len(taking_part) < len(event.character_ids):
            raise damaged("Repite un id.", "It repeats an id.", "character_ids")
        for index, difference in enumerate(event.differences):
            with in_field("differences", index):
                self._check_difference(difference, taking_part)

    def _check_difference(self, change: Difference, taking_part: set[str]) -> None:
        kind, _, id = change.record.partition(":")
        if not (
            (kind == CharacterRecord.KIND and id in taking_part)
            or (kind == EventStatus.KIND and _EVENT_ID.fullmatch(id))
            or change.record == self.archive.campaign.record_name
            or change.record in self.others
        ):
            raise damaged("No toma parte en el evento.", "It takes no part in the event.", "record")
        bounds.require_between(change.amount, -LARGEST_INT, LARGEST_INT, "amount")
        if change.amount is None and change.before == change.after:
            raise damaged("No cambia nada.", "It changes nothing.")
        try:
            orjson.dumps(change.after)
            trial = orjson.dumps((kind, change.path, change.amount is None, change.before))
        except orjson.JSONEncodeError:
            raise damaged("Tiene un valor desmedido.", "It holds a value beyond all bounds.") from None
        if trial not in self._found_safe:
            self._try_undoing(kind, change)
            if len(self._found_safe) < _MOST_REMEMBERED and len(trial) < 1_000:
                self._found_safe.add(trial)

    def _try_undoing(self, kind: str, change: Difference) -> None:
        """Put what an undo would write into a record that is sound, and see that it still is."""
        path, value = change.path, change.before
        if change.amount is not None:
            if not record_type(kind).is_count(path):
                raise damaged("Eso no se cuenta.", "That is not counted.", "path")
            value = 1
        limits = self.archive.limits
        match kind, path:
            case EventStatus.KIND, ("undone" | "applied" | "discarded",):
                _with(EventStatus("0"), path, value)
            case CampaignRecord.KIND, ("name" | "gm_notes",) | ("house_rules" | "prices" | "metadata", _):
                bare = replace(self.archive.campaign, items={}, spells={}, metadata={})
                check_campaign(_with(bare, path, value), limits)
            case CampaignRecord.KIND, ("items" | "spells" as shelf, id, name, *_) if name in _EDITABLE[shelf]:
                if (definition := getattr(self.archive.campaign, shelf).get(id)) is None:
                    raise bounds.unknown(Text("la definición", "definition"), id, "path")
                self.archive.check_definition(_with(definition, path[2:], value))
            case CharacterRecord.KIND, ("archived" | "visibility" | "controllers" | "gm_notes",) | (
                "metadata",
                _,
            ) | ("two_d6" | "d12", _, *_):
                path = (path[0], *self.archive.trial_path(path[1:]))
                check_character_fields(_with(_blank_for(self.archive, path), path, value), self.archive)
            case _, (name, *_) if name != "id" and (other := self.others.get(change.record)):
                check_record(_with(other, path, value), self.character_ids, limits)
            case _:
                raise _no_such_field()


def _blank_for(archive: GameArchive[Any], path: tuple[str, ...]) -> CharacterRecord:
    """A character with nothing but the entry that the path leads into."""
    blank, entry = CharacterRecord.of("0" * 24, archive.blank), archive.blank_entry(path[1:])
    return blank if entry is None else _with(blank, path[:3], entry)


def _with(sound: T, path: tuple[str, ...], value: object) -> T:
    """A copy with that value at that path. None takes the field away, as it does in an undo."""
    form = holder = adapter(type(sound)).dump_python(sound, mode="json")
    for step in path[:-1]:
        holder = holder.get(step)
        if not isinstance(holder, dict):
            raise _no_such_field()
    holder[path[-1]] = value
    if value is None:
        del holder[path[-1]]
    try:
        return adapter(type(sound)).validate_json(orjson.dumps(form), strict=True, extra="forbid")
    except ValidationError as error:
        raise misshapen(error) from None


def _no_such_field() -> Refusal:
    return damaged("Ningún evento cambia ese campo.", "No event changes that field.", "path")


def _require_showable(event: EventRecord) -> None:
    for name, content in (("account", event.content), ("public", event.public)):
        if content and (check := content.result.check):
            with in_field(name, "result", "check"):
                fitting(check.margin or 0)
    shown = adapter(EventRecord).dump_json(
        event, exclude_defaults=True, exclude={"idempotency_key", "microsecond"}
    )
    if _SUSPECT.search(shown):
        form = adapter(EventRecord).dump_python(
            event, mode="json", by_alias=True, exclude={"idempotency_key", "microsecond"}
        )
        # The rest of a difference is shown as JSON.
        form["differences"] = [{"path": each.path} for each in event.differences]
        bounds.require_showable(form)
