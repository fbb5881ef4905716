"""From what an action left on its table to the commit that records it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_service.engine.inputs import EventInput, RollInput
from tirada_service.engine.reports import Report, something_happens
from tirada_service.engine.table import Table, TableCharacter
from tirada_service.model.audience import (
    Audience,
    Detail,
    Staging,
    after_showing,
    audience_after,
    audience_of,
    declared_open,
    marked,
)
from tirada_service.model.differences import differences
from tirada_service.model.erasing import Erased
from tirada_service.model.events import Difference, EventContent, EventRecord
from tirada_service.model.records import CampaignRecord, CharacterRecord, Record, Visibility, character_index
from tirada_service.model.results import NO_RESULT, EventResult
from tirada_service.store import keys
from tirada_service.store.campaigns.commits import Commit, Quota

R = TypeVar("R", bound=Record)


def to_commit(table: Table[Any], kind: str, input: EventInput, report: Report) -> Commit:
    """The event, and the records that changed."""
    characters = [_bounded(table, each) for each in table.participants.values()]
    changes = tuple([d for each in (*characters, *table.others.values()) for d in _differences(table, each)])
    audience = _audience(table, input, report, characters, changes)
    # Having been seen cannot be undone, so neither this nor coming on stage is among the differences.
    campaign = after_showing(table.campaign, characters, report.reveals)
    if reveals := campaign is not table.campaign:
        table.put(campaign)
    event = EventRecord(
        kind=kind,
        member_id=table.seat.member_id,
        actor=input.actor_label or table.seat.member.label,
        through=table.seat.through,
        content=EventContent(report.summary, report.result),
        public=_public(report, characters, audience),
        secret_for=audience.secret_for,
        character_ids=tuple(table.participants),
        hidden_ids=audience.hidden_ids,
        offstage_ids=audience.offstage_ids,
        idempotency_key=input.idempotency_key,
        warnings=report.warnings,
        house_rules=_house_rules(table, report),
        differences=changes,
        reveals=reveals,
        reason=input.reason,
        dice_source=table.dice_source,
        mentioned_ids=table.mentioned_in(kind, report.summary, table.participants),
    )
    records = [*table.others.values(), *_written(table, characters, audience)]
    commit = Commit(records, table.deletions, event, _quotas(table, characters), urgent=report.urgent)
    if table.others and (erasures := commit.erasures):
        commit.event = Erased.of(erasures).event("", replace(event, differences=()))
        commit.put(campaign)  # For its new stamp: see `Store.transact`.
    return commit


def _bounded(table: Table[Any], participant: TableCharacter[Any]) -> CharacterRecord:
    if participant.state is not participant.record.state or _before(table, participant.record) is None:
        participant.state = table.ruleset.within_bounds(participant.state)
    return participant.current()


def _audience(
    table: Table[Any],
    input: EventInput,
    report: Report,
    characters: list[CharacterRecord],
    changes: Sequence[Difference],
) -> Audience:
    author = table.seat.member_id
    staging = report.staging or (Staging.BRINGS_ON if isinstance(input, RollInput) else Staging.PREPARES)
    if any(each.path == ("visibility",) and each.after == Visibility.OFFSTAGE for each in changes):
        staging = Staging.TAKES_OFF
    if report.follows:
        return audience_after(report.follows, author, characters, staging, changes, secret=input.is_secret)
    return audience_of(author, characters, staging, changes, report.result, secret=input.is_secret)


def _public(report: Report, characters: list[CharacterRecord], audience: Audience) -> EventContent | None:
    """None where it would be the same as what GMs are told."""
    if audience.detail is Detail.WHOLE:
        return None
    veiled = report.public() if report.public else None
    if veiled is None or audience.detail is Detail.NAMES:
        names = [each.name for each in characters if each.id not in audience.offstage_ids]
        seen = veiled.result if veiled else NO_RESULT
        cited = seen.cited_event_id if report.follows and not report.follows.secret_for else None
        return EventContent(
            something_happens(names), EventResult(encounter=seen.encounter, cited_event_id=cited)
        )
    public = EventContent(veiled.summary, declared_open(veiled.result))
    return None if public == EventContent(report.summary, report.result) else public


def _house_rules(table: Table[Any], report: Report) -> dict[str, bool | int | str]:
    names = report.house_rules + (("players_enter_dice",) if table.player_entered_dice else ())
    return {name: value for name in names if (value := getattr(table.house_rules, name)) is not None}


def _differences(table: Table[Any], record: Record) -> list[Difference]:
    if not record.UNDONE or (before := _before(table, record) or record.before_creation()) is record:
        return []
    if isinstance(record, CampaignRecord):
        hidden_ids = record.hidden_definitions | table.seat.campaign.hidden_definitions
        return [marked(each, hidden_ids) for each in differences(before, record)]
    return differences(before, record)


def _written(table: Table[Any], characters: list[CharacterRecord], audience: Audience) -> Iterator[Record]:
    """Those that are new or have changed, with their versions raised."""
    for character in characters:
        if character.id in audience.entering_ids:
            character = replace(character, visibility=Visibility.ON_STAGE)
        # A hidden character's version rises either way, or it would tell whether a hit had wounded.
        untold = audience.secret_for is not None or character.id in audience.offstage_ids
        veiled = character.hidden and not untold
        if (before := _before(table, character)) is None:
            yield character
        elif veiled or (character is not before and character != before):
            yield replace(
                character, version=before.version + 1, secret_changes=before.secret_changes + untold
            )


def _quotas(table: Table[Any], characters: list[CharacterRecord]) -> list[Quota]:
    arrivals = sum(
        (_before(table, each) or each.before_creation()).archived - each.archived for each in characters
    )
    return (
        [room_for(table.seat.campaign.id, arrivals, table.caller.settings.max_characters)]
        if arrivals > 0
        else []
    )


def _before(table: Table[Any], record: R) -> R | None:
    stored = table.reads.stored.get(record.record_name)
    return cast("R | None", stored and stored.record)


def room_for(campaign_id: str, characters: int, limit: int) -> Quota:
    """Room that a running job has reserved counts as taken."""

    def refusal(taken: int) -> Refusal:
        return refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"La campaña tiene {taken} personajes y no caben {characters} más: el límite es {limit}. "
            "Archiva algunos.",
            f"The campaign has {taken} characters and no room for {characters} more: the limit is {limit}. "
            "Archive some.",
        )

    active = keys.index(campaign_id, character_index(archived=False, offstage_too=True))
    return Quota((active, keys.reserved(campaign_id)), characters, limit, refusal)
