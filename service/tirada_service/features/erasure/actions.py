"""Redacting an event, erasing a member and deleting a character. `model/erasing.py` says what each leaves."""

import secrets
from dataclasses import replace
from functools import partial

from tirada_rules.text import Text
from tirada_service.engine.declaration import MANAGER, Route
from tirada_service.engine.errors.refusals import invalid, not_found
from tirada_service.engine.fields import Id
from tirada_service.engine.inputs import CitingInput, EventInput, OfCharacter
from tirada_service.engine.reports import Report, same_for_everyone, with_veiled_version
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.model.audience import Staging
from tirada_service.model.erasing import Erased
from tirada_service.model.events import StoredEvent, character_events, citing_events, offstage_events
from tirada_service.model.records import (
    BANS,
    RUNNING,
    AccountLink,
    Bans,
    CharacterRecord,
    ChatPreferences,
    EncounterRecord,
    Erasure,
    EventStatus,
    MemberRecord,
    Numbering,
    RunningEncounters,
    Subject,
)
from tirada_service.model.results import EventResult
from tirada_service.store.campaigns.history import read_all, read_events
from tirada_service.store.campaigns.pages import EventFilter

_ALL_MAY_HAVE_CHANGED = EventResult(reread_all=True)
_NOBODY = "-"
"""A reader who has no secrets."""


class EventRedactInput(CitingInput):
    """An event to take the words out of."""


@event_mutation(EventPayload, MANAGER, Route("POST /v1/events/{eventId}/redact"))
def event_redact(table: AnyTable, input: EventRedactInput) -> Report:
    """Take out what people typed in an event, and in those that cite it, for good.

    It keeps its id, its kind, its dice and its changes to numbers, and loses its proof. It can still be undone,
    unless it changed text. So undo an edit first, and redact it afterwards.
    """
    target, _ = table.cited(input.event_id)
    entries = _with_those_citing(table, target)
    for entry in entries:
        _redact(table, entry)
    most_open = next((each.event for each in entries if not each.event.secret_for), target.event)

    def report(veiled: bool) -> Report:
        seen = [
            each for each in entries if not veiled or each.event.secret_for in (None, most_open.secret_for)
        ]
        return Report(
            Text("Se borra el texto de un evento.", "The words of an event are erased."),
            EventResult(reread=tuple(each.id for each in seen)),
            follows=most_open,
            staging=Staging.KEEPS_OFF,
            # Or a full campaign could go on growing, by redacting its redactions.
            urgent=not target.event.erases and table.reads.get(Erasure, target.id) is None,
        )

    return with_veiled_version(report)


def _redact(table: AnyTable, entry: StoredEvent) -> None:
    event = entry.event
    author = table.reads.get(MemberRecord, event.member_id)
    started = event.content.result.encounter if event.kind == "encounterStart" else None
    encounter = table.reads.get(EncounterRecord, started.encounter_id) if started else None
    actor_too = not author or author.label != event.actor
    erasure = Erasure(entry.id, Subject.EVENT, actor_too, encounter_id=encounter.id if encounter else None)
    table.put(erasure)
    if encounter and (left := Erased.of([erasure]).record(encounter)):
        table.put(left)


def _with_those_citing(table: AnyTable, entry: StoredEvent) -> list[StoredEvent]:
    """Whatever cites an event writes its status, so the commit holds only if none has been missed.

    One with no status may still be cited: by an earlier release's event, or by an imported one.
    """
    found = [entry]
    for each in found:  # It grows.
        table.reads.need([status := EventStatus.named(each.id)])
        citing = EventFilter(indexes=[[citing_events(each.id)]])
        read = partial(read_all, table.caller.store, table.seat.campaign.id, citing)
        found += table.reads.looked_up(table.reads.stored[status].stamp + each.id, read)
    return found


class MemberEraseInput(EventInput):
    """A member to erase."""

    member_id: Id
    """The member, who may have been removed already. A GM cannot erase itself."""


@event_mutation(EventPayload, MANAGER, Route("POST /v1/members/{memberId}/erase"))
def member_erase(table: AnyTable, input: MemberEraseInput) -> Report:
    """Remove a member as `memberRemove` does, and redact all its events, for good.

    Its label, external id, token labels, macros and jobs go too. Its characters stay, with the GM, and so does what
    others typed about it. A delegate token cannot bring it back, and its account needs a newer invitation.
    """
    if (member := table.reads.get(MemberRecord, input.member_id)) is None:
        raise not_found(Text("ningún miembro", "member"), input.member_id, "memberId")
    if member.id == table.seat.member_id:
        raise invalid(
            "memberId", "Un DJ no puede borrarse. Que lo haga otro.", "A GM cannot erase itself. Another may."
        )
    return erase_member(table, member, banned=True)


def erase_member(table: AnyTable, member: MemberRecord, *, banned: bool) -> Report:
    tie = member.account
    link = table.reads.get(AccountLink, AccountLink.id_for(tie.campaign_id, tie.account_id)) if tie else None
    if link and link.member_id == member.id and not (banned or link.barred_at):
        table.deletions.append(link)
    erasure = Erasure(member.id, Subject.MEMBER, link_id=link.id if link else None)
    names = [member.record_name, ChatPreferences.named(member.id)]
    if banned and member.external_id is not None:
        bans = table.reads.get(Bans, BANS) or Bans(BANS, secrets.token_hex(16))
        table.put(replace(bans, member_ids={**bans.member_ids, bans.digest(member.external_id): member.id}))
    table.reads.need([*names, erasure.record_name])
    for record in filter(None, map(table.reads.named, names)):
        if left := Erased.of([erasure]).record(record):
            table.put(left)
        else:
            table.deletions.append(record)
    first_time = table.reads.named(table.put(erasure).record_name) is None
    return Report(
        Text("Se borra a un miembro.", "A member is erased."), _ALL_MAY_HAVE_CHANGED, urgent=first_time
    )


class CharacterDeleteInput(OfCharacter):
    """A character of either game to delete."""


@event_mutation(EventPayload, MANAGER, Route("DELETE /v1/characters/{id}", id_field="characterId"))
def character_delete(table: AnyTable, input: CharacterDeleteInput) -> Report:
    """Delete a character for good, with its name, description, notes and metadata in every event.

    The jobs whose files have it are deleted too. To keep it out of the way and lose nothing, archive it instead.
    """
    participant = table.anyone(input.character_id, archived_too=True)
    running, name = table.reads.get(RunningEncounters, RUNNING), participant.record.name
    if running and running.encounter_of(participant.record.id):
        raise invalid(
            "characterId",
            f"{name} está en un encuentro en curso. Sácalo, o termina el encuentro.",
            f"{name} is in a running encounter. Remove it, or end the encounter.",
        )
    seen = table.reads.looked_up("seen", partial(_players_have_seen, table, participant.record.id))
    if numbering := table.reads.get(Numbering, Numbering.id_for(name)):
        table.deletions.append(numbering)  # Its id would confirm a guess at the name.
    left = Erased.of([table.put(Erasure(participant.record.id, Subject.CHARACTER))]).record(
        participant.record
    )
    assert isinstance(left, CharacterRecord)
    participant.record, participant.state = left, left.state
    summary = Text("Se borra un personaje.", "A character is deleted.")
    staging = Staging.KEEPS_OFF_OPENLY if seen else Staging.KEEPS_OFF
    return same_for_everyone(Report(summary, _ALL_MAY_HAVE_CHANGED, staging=staging, urgent=True))


async def _players_have_seen(table: AnyTable, character_id: str) -> bool:
    """Then events that they keep are about to change, even if it is off stage now."""
    open_events = EventFilter(
        reader=_NOBODY, indexes=[[character_events(character_id)]], outside=offstage_events(character_id)
    )
    return bool(await read_events(table.caller.store, table.seat.campaign.id, 1, open_events))
