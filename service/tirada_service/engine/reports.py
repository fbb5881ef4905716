"""From what an action did to the commit that records it, with who may see which part."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from tirada_rules import two_d6
from tirada_rules.refusals import ErrorCode, Notice, Refusal, refused
from tirada_rules.text import Text, say, series, verbatim
from tirada_rules.two_d6.character.health import within_maximum
from tirada_service.engine.inputs import DicedInput, EventInput, RollInput, SecretRollInput
from tirada_service.engine.table import Table
from tirada_service.model.differences import differences
from tirada_service.model.events import NO_RESULT, Difference, EventContent, EventRecord, EventResult
from tirada_service.model.records import CharacterRecord, Record, Visibility, character_index
from tirada_service.store import keys
from tirada_service.store.campaigns.commits import Commit, Quota


@dataclass(slots=True)
class Report:
    """What an action says happened. What it changed is on its table."""

    summary: Text
    result: EventResult = NO_RESULT
    warnings: tuple[Notice, ...] = ()
    public: Callable[[], "Report"] | None = None
    """What all but GMs are told, asked only if a hidden sheet took part. Without it they learn only who did."""
    house_rules: tuple[str, ...] = ()
    """The names of those that bore on it. One that is unset is left out."""
    urgent: bool = False
    """As in `Commit`."""
    follows: EventRecord | None = None
    """An earlier event that this one is about, and so is just as secret as."""
    keeps_offstage: bool = False
    """Whether NPCs that take part stay off stage. `offstage.keeping_offstage` makes such a report."""
    concerns_everyone: bool = False
    """Whether players are told of it even if all who took part stay off stage."""
    secret: bool = False
    """Whether only GMs and its author are to know of it, whoever took part."""

    def reworded(self, reword: Callable[[Text], Text]) -> "Report":
        """This report with another summary, in the version for GMs and in that for the rest."""
        public = self.public
        return replace(
            self, summary=reword(self.summary), public=public and (lambda: public().reworded(reword))
        )


def with_veiled_version(report: Callable[[bool], Report]) -> Report:
    """GMs are told `report(False)`. If a hidden sheet took part, the rest get the veiled one, `report(True)`."""
    full = report(False)
    full.public = lambda: report(True)
    return full


def same_for_everyone(report: Report) -> Report:
    """What tells nothing of a hidden sheet, and so is the same for all who may know that it happened."""
    return replace(report, public=lambda: report)


def to_commit(table: Table[Any], kind: str, input: EventInput, report: Report) -> Commit:
    seat = table.seat
    for participant in table.participants.values():
        if (
            isinstance(participant.state, two_d6.Character)
            and participant.state is not participant.record.two_d6
        ):
            participant.state = within_maximum(participant.state, table.game)
    characters = [participant.current() for participant in table.participants.values()]
    changed = [d for record in (*characters, *table.others.values()) for d in _differences(table, record)]

    # Players must hear that an NPC leaves the stage, or it would stay on their screens.
    leaving = any(_leaves_the_stage(table, each) for each in characters)
    secret_for = _secret_for(seat.member_id, input, report, [] if leaving else characters)
    if secret_for is None and report.follows is None and not leaving and not report.keeps_offstage:
        # Having been seen cannot be undone, so this is not among the differences.
        characters = [
            replace(each, visibility=Visibility.ON_STAGE) if each.visibility is Visibility.OFFSTAGE else each
            for each in characters
        ]
    was_hidden = report.follows.hidden_ids if report.follows else ()
    hidden = [each for each in characters if each.hidden or each.id in was_hidden]
    rules = seat.campaign.house_rules
    house_rules = report.house_rules + (("players_enter_dice",) if table.player_entered_dice else ())

    event = EventRecord(
        kind=kind,
        member_id=seat.member_id,
        actor=input.actor_label or seat.member.label,
        through=seat.through,
        content=EventContent(report.summary, report.result),
        public=_public(report, characters) if hidden or report.keeps_offstage else None,
        secret_for=secret_for,
        character_ids=tuple(table.participants),
        hidden_ids=tuple([each.id for each in hidden]),
        offstage_ids=_offstage_ids(report, characters),
        idempotency_key=input.idempotency_key,
        warnings=report.warnings,
        house_rules={name: value for name in house_rules if (value := getattr(rules, name)) is not None},
        differences=tuple(changed),
        reason=input.reason if isinstance(input, DicedInput) else None,
    )
    commit = Commit(list(table.others.values()), event=event, urgent=report.urgent)
    arrivals = 0
    for character in characters:
        before = _before(table, character)
        if isinstance(before, CharacterRecord):
            arrivals += before.archived - character.archived
            # A hidden character's version rises either way, or it would tell whether a hit had wounded.
            if (character.hidden and secret_for is None) or (character is not before and character != before):
                commit.records.append(replace(character, version=before.version + 1))
        else:
            arrivals += 1
            commit.records.append(character)
    if arrivals > 0:
        commit.quotas.append(room_for(seat.campaign.id, arrivals, table.caller.settings.max_characters))
    return commit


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


def _secret_for(
    member_id: str, input: EventInput, report: Report, characters: list[CharacterRecord]
) -> str | None:
    if report.secret or (isinstance(input, SecretRollInput) and input.secret):
        return member_id
    if report.follows:
        return report.follows.secret_for
    if report.keeps_offstage:
        unseen = characters and len(_offstage_ids(report, characters)) == len(characters)
        return member_id if unseen and not report.concerns_everyone else None
    offstage = any(each.visibility is Visibility.OFFSTAGE for each in characters)
    backstage = offstage and all(each.hidden for each in characters)
    return member_id if backstage and not isinstance(input, RollInput) else None


def _leaves_the_stage(table: Table[Any], character: CharacterRecord) -> bool:
    if character.visibility is not Visibility.OFFSTAGE:
        return False
    before = _before(table, character)
    return isinstance(before, CharacterRecord) and before.visibility is not Visibility.OFFSTAGE


def _offstage_ids(report: Report, characters: list[CharacterRecord]) -> tuple[str, ...]:
    if report.follows:
        return report.follows.offstage_ids
    offstage = (each.id for each in characters if each.visibility is Visibility.OFFSTAGE)
    return tuple(offstage) if report.keeps_offstage else ()


def _before(table: Table[Any], record: Record) -> Record | None:
    stored = table.reads.stored.get(record.record_name)
    return stored.record if stored else None


def _differences(table: Table[Any], record: Record) -> list[Difference]:
    if not record.UNDONE:
        return []
    before = _before(table, record) or record.before_creation()
    return [] if before is record else differences(before, record)


def _public(report: Report, characters: list[CharacterRecord]) -> EventContent | None:
    """None where it would be the same as what GMs are told."""
    if report.public is None:
        return EventContent(something_happens(each.name for each in characters))
    veiled = report.public()
    if (veiled.summary, veiled.result) == (report.summary, report.result):
        return None
    return EventContent(veiled.summary, veiled.result)


def something_happens(names: Iterable[str]) -> Text:
    return say("Algo ocurre con {who}.", "Something happens with {who}.", who=series(map(verbatim, names)))
