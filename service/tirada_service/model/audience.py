"""Who may see what. `audience_of` decides it as an event is written, and a `Viewpoint` applies it to every read."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Protocol, Self, TypeVar

from tirada_rules.limits import Limits
from tirada_rules.ruleset import Ruleset
from tirada_rules.text import Language
from tirada_service.model.events import Difference, EventContent, EventRecord
from tirada_service.model.records import (
    CampaignRecord,
    CharacterRecord,
    EventStatus,
    Visibility,
    character_index,
)
from tirada_service.model.results import NO_RESULT, EventResult

VisibilityOf = Callable[[str], Visibility]
"""How much someone may know of each character, by its id."""
GMS_ONLY = "0" * 24
"""In `secret_for`: no member's id. Preparation is for whoever is a GM when it is read, and not for its author."""


class Staging(Enum):
    """What an event does about the off-stage NPCs that take part in it."""

    PREPARES = auto()
    """It is secret while only hidden sheets take part. With any other, it brings them on stage."""
    BRINGS_ON = auto()
    """It brings them on stage, as a roll before the table does."""
    KEEPS_OFF = auto()
    """Players are told of it without them, or not at all if nobody else took part."""
    KEEPS_OFF_OPENLY = auto()
    """Players are told of it without them in any case, as of a new round."""
    TAKES_OFF = auto()
    """It has just put them there. Players must hear of that, or they would stay on their screens."""

    @property
    def keeps_off(self) -> bool:
        return self in (Staging.KEEPS_OFF, Staging.KEEPS_OFF_OPENLY)


class Detail(Enum):
    """How much of an event those who are no GMs are told."""

    WHOLE = auto()
    VEILED = auto()
    """What its action has taken the secrets out of or, if it has not, only who took part."""
    NAMES = auto()
    """Only who took part."""


@dataclass(slots=True)
class Audience:
    """Who learns of an event, and how much. The next three after `detail` are kept in its `EventRecord`."""

    detail: Detail
    secret_for: str | None
    hidden_ids: tuple[str, ...]
    offstage_ids: tuple[str, ...] = ()
    entering_ids: tuple[str, ...] = ()
    """Those that it brings on stage."""


def audience_of(
    author_id: str,
    characters: Sequence[CharacterRecord],
    staging: Staging,
    changes: Sequence[Difference] = (),
    result: EventResult = NO_RESULT,
    *,
    secret: bool = False,
) -> Audience:
    """`characters` are as the event leaves them. It is secret if asked to be, or if players could notice none of it."""
    hidden, offstage = _hidden_and_offstage(characters)
    of_a_hidden_definition = any(each and each.hidden for each in (result.item, result.spell))
    unseen = {Staging.PREPARES: hidden, Staging.KEEPS_OFF: offstage}.get(staging, ())
    backstage = offstage and len(unseen) == len(characters)
    unnoticed = (changes or of_a_hidden_definition) and all(map(_for_gms, changes)) and not hidden
    secret_for = (
        GMS_ONLY if backstage or unnoticed or (secret and offstage) else author_id if secret else None
    )
    detail = Detail.VEILED if hidden or of_a_hidden_definition or staging.keeps_off else Detail.WHOLE
    if staging.keeps_off:
        return Audience(detail, secret_for, hidden, offstage)
    brings_on = secret_for is None and staging is not Staging.TAKES_OFF
    return Audience(detail, secret_for, hidden, entering_ids=offstage if brings_on else ())


def audience_after(
    earlier: EventRecord,
    author_id: str,
    characters: Sequence[CharacterRecord],
    staging: Staging,
    changes: Sequence[Difference],
    *,
    secret: bool,
) -> Audience:
    """Of an event about an earlier one, as an undo is. It is as secret as that, unless players would notice it."""
    hidden, offstage = _hidden_and_offstage(characters)
    hidden = tuple(each.id for each in characters if each.id in hidden or each.id in earlier.hidden_ids)
    changes = [each for each in changes if not each.record.startswith(EventStatus.named(""))]
    noticed = {each.record.partition(":")[0] for each in changes if not _for_gms(each)}
    if earlier.secret_for and (
        CampaignRecord.KIND in noticed or (noticed and len(offstage) < len(characters))
    ):
        return Audience(Detail.NAMES, None, hidden, offstage)
    if earlier.secret_for:
        # Whoever made a secret roll or note hears what becomes of it.
        return Audience(
            Detail.VEILED,
            GMS_ONLY if changes or offstage else author_id if secret else earlier.secret_for,
            hidden,
        )
    offstage = () if staging is Staging.TAKES_OFF else offstage
    gone_since = not set(offstage) <= set(earlier.offstage_ids)
    veiled = hidden or earlier.public or staging.keeps_off
    detail = Detail.NAMES if gone_since else Detail.VEILED if veiled else Detail.WHOLE
    return Audience(detail, author_id if secret else None, hidden, offstage)


def audience_of_a_void(
    author_id: str, characters: Sequence[CharacterRecord], cited: Sequence[EventRecord], *, secret: bool
) -> Audience:
    """A call that is refused reveals nothing, so it is secret if anyone in it is off stage."""
    hidden, offstage = _hidden_and_offstage(characters)
    secret_for = author_id if secret or offstage or any(each.secret_for for each in cited) else None
    detail = Detail.NAMES if hidden or any(each.hidden_ids for each in cited) else Detail.VEILED
    return Audience(detail, secret_for, tuple(id for id in hidden if id not in offstage), offstage)


def _hidden_and_offstage(characters: Sequence[CharacterRecord]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    hidden = [each for each in characters if each.hidden]
    offstage = [each.id for each in hidden if each.visibility is Visibility.OFFSTAGE]
    return tuple([each.id for each in hidden]), tuple(offstage)


def marked(change: Difference, hidden_ids: Container[str]) -> Difference:
    """Of an item or a spell that is hidden before or after an event, players learn only whether it is."""
    match change.path:
        case "items" | "spells", id, field, *_ if id in hidden_ids and field != "hidden":
            return replace(change, secret=True)
    return change


def _for_gms(change: Difference) -> bool:
    return change.secret or change.path == ("gm_notes",)


def after_showing(
    campaign: CampaignRecord, characters: Iterable[CharacterRecord], named: Iterable[str] = ()
) -> CampaignRecord:
    """What reaches a sheet that players see is revealed to all, and so is what an open event has `named`."""
    if not campaign.hidden_definitions:
        return campaign
    return campaign.revealing(
        [*named, *(id for each in characters if not each.hidden for id in each.definition_ids)]
    )


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """How someone sees a campaign. With no member, it is that of an observer who had no part in anything."""

    language: Language
    campaign: CampaignRecord
    limits: Limits
    member_id: str = ""
    is_gm: bool = False

    @property
    def ruleset(self) -> Ruleset[Any]:
        return self.campaign.ruleset(self.limits)

    def knows(self, character: CharacterRecord) -> bool:
        return not character.deleted and (self.is_gm or character.visibility is not Visibility.OFFSTAGE)

    def known_characters(self, *, archived: bool = False) -> str:
        """The index of those that it knows."""
        return character_index(archived=archived, offstage_too=self.is_gm)

    def sees_sheet(self, character: CharacterRecord) -> bool:
        return self.is_gm or not character.hidden

    def controls(self, character: CharacterRecord) -> bool:
        return self.is_gm or self.member_id in character.controllers

    def gm_notes_of(self, record: CampaignRecord | CharacterRecord) -> str | None:
        return record.gm_notes if self.is_gm else None

    def version_of(self, record: CampaignRecord | CharacterRecord) -> int:
        """It counts only the changes that it was told of."""
        return record.version if self.is_gm else record.version - record.secret_changes

    @property
    def known_campaign(self) -> CampaignRecord:
        """For whatever copies the record whole, as an export or a job does."""
        campaign = self.campaign
        if self.is_gm:
            return campaign
        return replace(
            campaign,
            items={id: each for id, each in campaign.items.items() if not each.hidden},
            spells={id: each for id, each in campaign.spells.items() if not each.hidden},
            gm_notes=None,
            version=self.version_of(campaign),
            secret_changes=0,
        )

    @property
    def only_secrets_of(self) -> str | None:
        """The member whose secret events it sees. None if it sees everyone's."""
        return None if self.is_gm else self.member_id

    def sees_event(self, event: EventRecord) -> bool:
        return self.is_gm or event.secret_for in (None, self.member_id)

    def content_of(self, event: EventRecord) -> EventContent:
        return event.content if self.is_gm else event.public or event.content

    def character_ids_of(self, event: EventRecord) -> tuple[str, ...]:
        """Those that took part, as far as it may know."""
        if self.is_gm or not event.offstage_ids:
            return event.character_ids
        return tuple([id for id in event.character_ids if id not in event.offstage_ids])

    def differences_of(self, event: EventRecord) -> Sequence[Difference]:
        """What it changed, but for the GM's notes and what was hidden."""
        if self.is_gm:
            return event.differences
        hidden = set(map(CharacterRecord.named, event.hidden_ids))
        return [each for each in event.differences if each.record not in hidden and not _for_gms(each)]

    def character_as_seen(self, character: CharacterRecord) -> CharacterRecord | None:
        """For an export. A hidden sheet leaves a blank one."""
        if self.is_gm or not self.knows(character):
            return character if self.is_gm else None
        controllers = tuple(id for id in character.controllers if id == self.member_id)
        character = replace(
            character,
            controllers=controllers,
            gm_notes=None,
            version=self.version_of(character),
            secret_changes=0,
        )
        if self.sees_sheet(character):
            return character
        return replace(character, metadata={}).with_state(self.ruleset.veiled(character.state))

    def event_as_seen(self, event: EventRecord, shown: Mapping[str, bool]) -> EventRecord | None:
        """For the export of one who is no GM. `shown` has each character in it, and says whether its sheet is."""
        if not self.sees_event(event):
            return None
        content, own = self.content_of(event), event.member_id == self.member_id
        # What a hidden sheet shows was settled when the event was written. Only who is off stage may have changed.
        result = as_seen(content.result, lambda id: Visibility.SHOWN if id in shown else Visibility.OFFSTAGE)
        if result.held_for_id not in shown.keys() & event.character_ids:
            result = replace(result, held_for_id=None)
        taking_part = [id for id in self.character_ids_of(event) if id in shown]

        def is_open(change: Difference) -> bool:
            kind, _, id = change.record.partition(":")
            if any(
                each in f"{change.path}{change.before}{change.after}"
                for each in self.campaign.hidden_definitions
            ):
                return False  # It has been hidden since, and so is not in the file.
            if kind == EventStatus.KIND:  # That of an event that it does not cite would tell of a secret one.
                return id == result.cited_event_id
            return kind == CampaignRecord.KIND or shown.get(id, False)

        return replace(
            event,
            content=replace(content, result=result),
            public=None,
            character_ids=tuple(taking_part),
            hidden_ids=tuple(id for id in event.hidden_ids if id in taking_part),
            offstage_ids=(),
            mentioned_ids=tuple(id for id in event.mentioned_ids if id in shown or id == self.member_id),
            dice_source=None,  # It would tell that a hidden sheet threw dice.
            idempotency_key=event.idempotency_key if own else None,
            warnings=event.warnings if own else (),
            differences=tuple(each for each in self.differences_of(event) if is_open(each)),
        )


class _AboutACharacter(Protocol):
    @property
    def character_id(self) -> str: ...

    def veiled(self) -> Self | None:
        """What shows of it while that character's sheet is hidden."""


A = TypeVar("A", bound=_AboutACharacter)


def seen_of(entries: Iterable[A], visibility_of: VisibilityOf) -> tuple[A, ...]:
    """Nothing of those off stage, and of a hidden sheet only what shows."""
    known = ((each, visibility_of(each.character_id)) for each in entries)
    seen = (
        each if how is Visibility.SHOWN else each.veiled()
        for each, how in known
        if how is not Visibility.OFFSTAGE
    )
    return tuple([each for each in seen if each is not None])


_OPEN_FIELDS = (
    *("roll", "check", "opposed", "outcome", "damage", "held_for_id", "healing", "goods", "recoveries"),
    *("journey", "d12_check", "d12_magic", "d12_damage", "d12_gift", "counter_changes", "cited_event_id"),
    *("encounter", "initiatives", "condition_changes", "hits", "difficulty", "success"),
    *("reread", "reread_all"),
)


def declared_open(result: EventResult) -> EventResult:
    """Where something hidden takes part, players get only the fields that actions know how to veil."""
    return EventResult(**{name: getattr(result, name) for name in _OPEN_FIELDS})


def as_seen(result: EventResult, visibility_of: VisibilityOf) -> EventResult:
    """The parts of a result that name a character by id, as far as someone may know of that character."""
    if encounter := result.encounter:
        current = seen_of([encounter.current] if encounter.current else [], visibility_of)
        order = encounter.combatants and seen_of(encounter.combatants, visibility_of)
        encounter = replace(encounter, current=current[0] if current else None, combatants=order)
    hits = result.hits and seen_of(result.hits, visibility_of)
    all_avoided, seen_avoided = (all(hit.avoided for hit in each or ()) for each in (result.hits, hits))
    return replace(
        result,
        hits=hits,
        damage=None if seen_avoided and not all_avoided else result.damage,
        encounter=encounter,
        initiatives=seen_of(result.initiatives or (), visibility_of) or None,
        condition_changes=seen_of(result.condition_changes or (), visibility_of) or None,
    )
