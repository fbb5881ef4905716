"""A new campaign from a file. Nothing reaches Redis until the whole file has been found sound."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TextIO

from tirada_rules.refusals import Refusal, in_field
from tirada_rules.text import Language, Text
from tirada_service.engine.access.tokens import ROLE_LABELS, issue_token
from tirada_service.features.archives import bounds
from tirada_service.features.archives.event_checks import EventChecker
from tirada_service.features.archives.faults import at_line, damaged, empty_file, on_line, too_many
from tirada_service.features.archives.format import (
    AnyObject,
    CampaignLine,
    CharacterFile,
    CharacterLine,
    EndLine,
    EventLine,
    MemberLine,
    RecordLine,
    record_lines,
)
from tirada_service.features.archives.game_archive import archive_of
from tirada_service.features.archives.reading import objects_of
from tirada_service.features.archives.record_checks import check_campaign, check_record, checked_character
from tirada_service.model.ids import new_id
from tirada_service.model.records import (
    MOST_MEMBERS,
    CampaignRecord,
    EventStatus,
    ExternalIdRecord,
    MemberRecord,
    OriginRecord,
    Record,
    Role,
)
from tirada_service.settings import Settings
from tirada_service.store.archives.claims import CampaignExists
from tirada_service.store.archives.pace import paced
from tirada_service.store.archives.staging import StagedCampaign, staging
from tirada_service.store.campaigns.quota import too_large_to_import
from tirada_service.store.campaigns.store import Store

_ORDER = ("campaign", "member", "character", "other", "event", "end")


@dataclass(frozen=True, slots=True)
class ImportedCampaign:
    campaign: CampaignRecord
    gm: MemberRecord
    """As the file has it, with no token."""
    token: str
    token_id: str


async def import_campaign(
    store: Store,
    settings: Settings,
    file: TextIO,
    language: Language,
    *,
    any_size: bool = False,
    campaign_id: str | None = None,
) -> ImportedCampaign:
    """Everything keeps its id but the campaign. `any_size` lifts the limits on how much a file may hold."""
    with staging(campaign_id or new_id()) as staged:
        importer, number = None, 1
        async for number, part in paced(objects_of(file, None if any_size else settings.limits)):
            with at_line(number):
                if part and importer:
                    importer.take(part)
                elif part:
                    importer = _Importer(_first(part), staged, settings, any_size)
            if not any_size and 0 < settings.max_campaign_bytes < staged.size:
                raise too_large_to_import(settings.max_campaign_bytes)
        if importer is None:
            raise on_line(1, empty_file())
        with at_line(number):
            arrival = importer.finish(language)
        with suppress(CampaignExists):  # An earlier attempt with the same idempotency key got this far.
            await staged.publish(store)
        return arrival


def _first(part: AnyObject) -> CampaignLine:
    if isinstance(part, CharacterFile):
        raise damaged(
            "Es un personaje, no una campaña. Impórtalo en una, con el token de su DJ.",
            "This is a character, not a campaign. Import it into one, with its GM's token.",
        )
    if not isinstance(part, CampaignLine):
        raise damaged(
            "Falta la primera línea, de type campaign.",
            "The first line, of type campaign, is missing.",
        )
    return part


class _Importer:
    """Takes the lines after the first, in order, and keeps of each only what later ones are checked against."""

    def __init__(
        self, first: CampaignLine, staged: StagedCampaign, settings: Settings, any_size: bool
    ) -> None:
        with in_field("campaign"):
            campaign = replace(
                first.campaign, name=bounds.tidy_name(first.campaign.name, settings.limits, "name")
            )
            check_campaign(campaign, settings.limits)
        self._campaign, self._exported_by, self._staged = campaign, first.exported_by, staged
        self._most_characters = None if any_size else settings.max_characters
        self._archive = archive_of(campaign, settings.limits)
        self._members: dict[str, MemberRecord] = {}
        self._character_ids: set[str] = set()
        self._external_ids: set[str] = set()
        self._others: dict[str, Record] = {}
        self._derived: dict[str, Record] = {}
        """What follows from those, and is in no file."""
        self._event_checker = EventChecker(self._archive, self._character_ids, self._others)
        self._counts: Counter[str] = Counter()
        self._reached = "campaign"

    def take(self, part: AnyObject) -> None:
        section = "other" if isinstance(part, RecordLine) else part.type
        if self._reached == "end" or section not in _ORDER[max(1, _ORDER.index(self._reached)) :]:
            order = ", ".join(_ORDER).replace("other, ", "".join(f"{kind}, " for kind in record_lines()))
            raise damaged(
                f"Una línea de type {part.type} no puede seguir a una de {self._reached}. El orden es: {order}.",
                f"A line of type {part.type} cannot follow one of {self._reached}. The order is: {order}.",
            )
        self._reached = section
        self._counts[section] += 1
        match part:
            case EventLine():
                self._take_event(part)
            case CharacterLine():
                with in_field("character"):
                    self._take_character(part)
            case MemberLine():
                self._take_member(part)
            case RecordLine():
                with in_field("record"):
                    self._take_record(part.record)
            case EndLine():
                self._take_end(part)

    def finish(self, language: Language) -> ImportedCampaign:
        """The token is for the GM who made the file, or else its first GM, or else a new one."""
        if self._reached != "end":
            raise damaged(
                "El archivo está cortado: le falta la última línea, de type end. Vuelve a exportarlo.",
                "The file is cut short: its last line, of type end, is missing. Export it again.",
            )
        gms = {id: each for id, each in self._members.items() if each.role is Role.GM and not each.removed}
        gm = gms.get(self._exported_by or "") or next(iter(gms.values()), None)
        campaign = replace(self._campaign, id=self._staged.campaign_id, restricted=False)
        gm = gm or MemberRecord(new_id(), Role.GM, ROLE_LABELS[Role.GM][language])
        holder, token = issue_token(campaign.id, gm)
        for record in (holder, campaign, *self._derived.values()):
            self._staged.add_record(record)
        self._staged.add_record(OriginRecord(campaign.id, self._staged.last_event_id))
        return ImportedCampaign(campaign, gm, token, holder.tokens[0].id)

    def _take_member(self, line: MemberLine) -> None:
        label = bounds.tidy_name(line.label, self._archive.limits, "label")
        if line.id in self._members:
            raise _repeated()
        self._counts["seated"] += not line.removed
        if self._counts["seated"] > MOST_MEMBERS:
            raise too_many(MOST_MEMBERS, Text("miembros por campaña", "members to a campaign"))
        self._members[line.id] = MemberRecord(
            line.id, line.role, label, removed=line.removed, external_id=line.external_id
        )
        if line.external_id is not None:
            if not line.removed and line.external_id in self._external_ids:
                raise damaged(
                    "Otro miembro tiene el mismo.", "Another member has the same one.", "external_id"
                )
            self._external_ids.update([] if line.removed else [line.external_id])
            link = ExternalIdRecord(ExternalIdRecord.id_for(line.external_id), line.id)
            self._staged.add_record(link, unless_there=line.removed)
        self._staged.add_record(self._members[line.id])

    def _take_character(self, line: CharacterLine) -> None:
        character = checked_character(line.character, self._archive)
        if character.id in self._character_ids:
            raise _repeated()
        for id in character.controllers:
            if id not in self._members:
                raise bounds.unknown(Text("el miembro", "member"), id, "controllers")
        self._counts["in play"] += not character.archived
        if self._most_characters and self._counts["in play"] > self._most_characters:
            what = Text("personajes por campaña", "characters to a campaign") + " (TIRADA_MAX_CHARACTERS)"
            raise too_many(self._most_characters, what)
        self._character_ids.add(character.id)
        self._staged.add_record(character)

    def _take_record(self, record: Record) -> None:
        check_record(record, self._character_ids, self._archive.limits)
        if record.record_name in self._others:
            raise _repeated()
        self._others[record.record_name] = record
        self._staged.add_record(record)
        self._derived |= {each.record_name: each for each in record.consequences(self._derived.get)}

    def _take_event(self, line: EventLine) -> None:
        staged, event, old_name = self._staged, line.event, self._campaign.record_name
        if int(line.id) <= int(staged.last_event_id):
            raise damaged(
                "Debe ser mayor que el del evento anterior.",
                "It must be above the last event's.",
                "id",
            )
        with in_field("event"):
            self._event_checker.check(event)
        if any(each.record == old_name for each in event.differences):
            name = CampaignRecord.named(staged.campaign_id)
            moved = (
                replace(each, record=name) if each.record == old_name else each for each in event.differences
            )
            event = replace(event, differences=tuple(moved))
        staged.add_event(line.id, event)
        if line.undone or line.applied or line.discarded:
            staged.add_record(EventStatus(line.id, line.undone, line.applied, line.discarded))
        for difference in event.differences:
            kind, _, id = difference.record.partition(":")
            if (
                kind == EventStatus.KIND
            ):  # They may have gone back to blank, and an undo expects to find them.
                staged.add_record(EventStatus(id), unless_there=True)

    def _take_end(self, line: EndLine) -> None:
        for kind in ("member", "character", "other", "event"):
            if (due := getattr(line, f"{kind}s")) != (found := self._counts[kind]):
                raise damaged(
                    f"Debería haber {due} líneas de type {kind}, y hay {found}.",
                    f"There should be {due} lines of type {kind}, and there are {found}.",
                    f"{kind}s",
                )


def _repeated() -> Refusal:
    return damaged("Otra línea tiene el mismo id.", "Another line has the same id.", "id")
