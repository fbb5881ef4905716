"""What a player or an observer may take away: no more than the API shows them."""

from collections.abc import Mapping
from dataclasses import replace

from tirada_rules import d12, two_d6
from tirada_service.engine.access.seats import Viewpoint
from tirada_service.model.events import EventRecord
from tirada_service.model.records import CampaignRecord, CharacterRecord, EventStatus, Visibility

_NO_SCORES = two_d6.Attributes(0, 0, 0, 0, 0, 0)


def character_as_seen(character: CharacterRecord, viewpoint: Viewpoint) -> CharacterRecord | None:
    """A hidden sheet leaves a blank one, which has its name and says whether it lives."""
    if character.visibility is Visibility.OFFSTAGE:
        return None
    character = replace(
        character,
        controllers=tuple(id for id in character.controllers if id == viewpoint.member_id),
        gm_notes=None,
    )
    if viewpoint.sees_sheet(character):
        return character
    character = replace(character, metadata={})
    if state := character.two_d6:
        return replace(character, two_d6=two_d6.Character(state.name, None, _NO_SCORES, int(not state.dead)))
    return replace(character, d12=d12.Character(character.name))


def event_as_seen(event: EventRecord, viewpoint: Viewpoint, shown: Mapping[str, bool]) -> EventRecord | None:
    """`shown` has each character that is in the file, and says whether its sheet is."""
    if not viewpoint.sees_event(event):
        return None
    content, own = viewpoint.content_of(event), event.member_id == viewpoint.member_id
    if content.result.held_for_id not in (None, *filter(shown.__contains__, event.character_ids)):
        content = replace(content, result=replace(content.result, held_for_id=None))
    # What a hidden sheet shows was settled when the event was written. Only who is off stage may have changed.
    known = content.result.as_seen(lambda id: Visibility.SHOWN if id in shown else Visibility.OFFSTAGE)
    content, taking_part = replace(content, result=known), viewpoint.character_ids_of(event)

    def is_open(record: str) -> bool:
        kind, _, id = record.partition(":")
        if kind == EventStatus.KIND:  # Those of an event that it does not cite would tell of a secret one.
            return id == content.result.cited_event_id
        return kind == CampaignRecord.KIND or (shown.get(id, False) and id not in event.hidden_ids)

    return replace(
        event,
        content=content,
        public=None,
        character_ids=tuple(id for id in taking_part if id in shown),
        hidden_ids=tuple(id for id in event.hidden_ids if id in shown and id in taking_part),
        offstage_ids=(),
        idempotency_key=event.idempotency_key if own else None,
        warnings=event.warnings if own else (),
        differences=tuple(
            each for each in filter(viewpoint.sees_change, event.differences) if is_open(each.record)
        ),
    )
