"""What an erasure leaves of each event and record. Dice and numbers stay, and words go.

Nothing is searched for and replaced. An event that is concerned loses the fields that say they hold words, and gets
a plain summary.
"""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, Self

from tirada_rules.dice import DiceSource
from tirada_rules.narration import annotated
from tirada_rules.text import Text
from tirada_service.model.events import VOID_KIND, Difference, EventContent, EventRecord
from tirada_service.model.field_values import replaced
from tirada_service.model.plain_summaries import plain_summary
from tirada_service.model.records import (
    CharacterRecord,
    ChatPreferences,
    EncounterRecord,
    Erasure,
    EventStatus,
    ExternalIdRecord,
    MemberRecord,
    Record,
    RunningEncounters,
    Subject,
)
from tirada_service.model.results import EventResult
from tirada_service.model.words import ALL_WORDS, GONE, NAMES, is_text, without

FORMER_MEMBER = Text("un antiguo miembro", "a former member")
"""It is stored in English."""

_REDACTED = Text("texto borrado", "redacted")
_NAMING = {
    Subject.MEMBER: ("memberEdit", "memberRemove", "characterAssign"),
    Subject.CHARACTER: ("characterCopy", VOID_KIND),
}
"""Earlier releases kept no `mentioned_ids`, and their events of these kinds may name one whose id they lack."""
_NOT_NAMING = re.compile(rb'{"format":\d+,"kind":"(?!%b)' % "|".join(chain(*_NAMING.values())).encode())
"""How the JSON of any other kind of event starts."""
_QUOTED_COPY = "Undone: The GM copies "
"""Their undo quoted its event, and so names the original too."""


@dataclass(frozen=True)
class Erased:
    """Any number of erasures, as one."""

    events: Mapping[str, Erasure]
    member_ids: frozenset[str]
    character_ids: frozenset[str]

    @classmethod
    def of(cls, erasures: Iterable[Erasure]) -> Self:
        found: dict[Subject, dict[str, Erasure]] = {subject: {} for subject in Subject}
        for each in erasures:
            found[each.subject][each.id] = each
        return cls(
            found[Subject.EVENT], frozenset(found[Subject.MEMBER]), frozenset(found[Subject.CHARACTER])
        )

    def may_concern(self, id: str, json: bytes) -> bool:
        """Most events can be passed over without being parsed."""
        for clue in self._clues:
            if json.find(clue) >= 0:  # Quicker than `in`.
                return True
        return id in self.events or not _NOT_NAMING.match(json)

    @cached_property
    def _clues(self) -> list[bytes]:
        clues = [*self.member_ids, *self.character_ids]
        clues += [EventStatus.named(""), "cited_event_id"] if self.member_ids else []
        clues += [_QUOTED_COPY] if self.character_ids else []
        return [each.encode() for each in clues]

    @cached_property
    def _nameless_encounters(self) -> set[str | None]:
        return {each.encounter_id for each in self.events.values()}

    def event(self, id: str, event: EventRecord, answers_them: bool = False) -> EventRecord:
        """`answers_them` says that it cites an event of one of the members, and so may repeat it."""
        theirs = event.member_id in self.member_ids
        whole = theirs or answers_them or id in self.events
        deleted = not whole and _refers(event, Subject.CHARACTER, self.character_ids)
        member_named = not whole and _refers(event, Subject.MEMBER, self.member_ids)
        if not (whole or deleted or member_named):
            return event

        def of_another(part: Any) -> bool:
            return not whole and getattr(part, "character_id", None) not in (None, *self.character_ids)

        def of_the_deleted(change: Difference) -> bool:
            return change.record.partition(":")[2] in self.character_ids

        lost = [each for each in event.differences if whole and not of_the_deleted(each) and is_text(each)]
        differences = tuple(
            each
            for each in event.differences
            if each not in lost and not (of_the_deleted(each) and is_text(each, counts_too=True))
        )
        words = ALL_WORDS if whole else NAMES if deleted else frozenset()
        typed_actor = id in self.events and self.events[id].actor_too and event.actor != FORMER_MEMBER.en
        left = without(
            words,
            event,
            of_another,
            actor=FORMER_MEMBER.en if theirs else GONE if typed_actor else event.actor,
            idempotency_key=None if theirs else event.idempotency_key,
            differences=differences,
            warnings=(),
            lost_changes=event.lost_changes or bool(lost),
        )
        public = event.public and left.public and _plain(left, left.public.result, event.public.marked_source)
        if deleted and not member_named and _kept_from_players(event, self.character_ids):
            public = event.public or event.content  # Or they would learn that it had been there.
        content = _plain(left, left.content.result, event.content.marked_source)
        return replaced(left, {"content": content, "public": public})

    def record(self, record: Record) -> Record | None:
        """None for one that goes whole."""
        gone = self.character_ids
        if isinstance(record, EncounterRecord) and record.id in self._nameless_encounters:
            record = replace(record, name=None)
        match record:
            case MemberRecord() if record.id in self.member_ids:
                nameless = replace(without(ALL_WORDS, record), label=FORMER_MEMBER.en)
                return replace(nameless, removed=True, tokens=(), account=None, invitation_id=None)
            case ChatPreferences(id=member_id) | ExternalIdRecord(member_id=member_id) if (
                member_id in self.member_ids
            ):
                return None
            case CharacterRecord() if record.id in gone:
                return replace(
                    without(NAMES, record.blank(GONE)), archived=True, controllers=(), deleted=True
                )
            # The rest happens only to a backup that was made while the character was fighting.
            case RunningEncounters() if gone:
                left = {
                    id: tuple(each for each in ids if each not in gone)
                    for id, ids in record.combatants.items()
                }
                return replace(record, combatants=left)
            case EncounterRecord(state=state) if gone and not state.ended:
                places = tuple(each for each in state.places if each.character_id not in gone)
                current_id = None if state.current_id in gone else state.current_id
                return replace(record, state=replace(state, places=places, current_id=current_id))
        return record


def mentions_to_keep(kind: str, member_id: str, named: tuple[str, ...]) -> tuple[str, ...]:
    """An event's `mentioned_ids`. With its author among them, it is not taken for an earlier release's."""
    return (*named, member_id) if any(kind in kinds for kinds in _NAMING.values()) else named


def _refers(event: EventRecord, subject: Subject, ids: Set[str]) -> bool:
    """An erasure's own event has the id, and none of the words."""
    if event.erases or not ids:
        return False
    if event.kind in _NAMING[subject] and not event.mentioned_ids and _may_name_anyone(event):
        return True
    if subject is Subject.CHARACTER and event.content.summary.en.startswith(_QUOTED_COPY):
        return True
    if not ids.isdisjoint((*event.character_ids, *event.mentioned_ids, *_ids_in(event.content))):
        return True
    changes = str([(each.path, each.before, each.after) for each in event.differences])
    return any(id in changes for id in ids)


def _kept_from_players(event: EventRecord, ids: Set[str]) -> bool:
    """Whether all of them that it has were off stage."""
    told = {*event.character_ids, *_ids_in(event.public or event.content)}.difference(event.offstage_ids)
    return ids.isdisjoint(told) and not ids.isdisjoint((*event.offstage_ids, *_ids_in(event.content)))


def _ids_in(content: EventContent) -> list[str]:
    return [each.character_id for each in content.result.parts() if hasattr(each, "character_id")]


def _may_name_anyone(event: EventRecord) -> bool:
    if event.kind == VOID_KIND:  # It leaves out only those off stage.
        return event.secret_for is not None
    return event.kind == "characterCopy" or not event.differences


def _plain(event: EventRecord, result: EventResult, source: DiceSource | None) -> EventContent:
    summary = annotated(plain_summary(event, result, _REDACTED), event.reason, source)
    return EventContent(summary, result, redacted=True)
