"""Running an action of a game: authorise, load, apply a rule, commit."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, get_type_hints

from tirada_rules.dice.sources import DiceSource, DrawnFaces
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.departures import follow_access
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import Access, Operation, Payload, Route, declare, operation_name
from tirada_service.engine.errors.refusals import gone_since
from tirada_service.engine.errors.request_errors import token_needed
from tirada_service.engine.inputs import DicedInput, EventInput, Input, KeyedInput
from tirada_service.engine.recording import to_commit
from tirada_service.engine.reports import Report
from tirada_service.engine.table import Table
from tirada_service.engine.views.payloads import EventAnswer
from tirada_service.engine.voids import erased_refusal, error_in, void_commit
from tirada_service.model.events import VOID_KIND, EventContent, StoredEvent
from tirada_service.model.ids import new_id
from tirada_service.model.records import CharacterRecord
from tirada_service.store import keys
from tirada_service.store.campaigns import foundings
from tirada_service.store.campaigns.commits import Commit, Receipt
from tirada_service.store.campaigns.quota import event_too_large, is_nearly_full, nearly_full
from tirada_service.store.campaigns.reads import NotLoaded, ReadSet
from tirada_service.store.campaigns.store import Committed

C = TypeVar("C", bound=Callable[[Any, Any], Report])
Q = TypeVar("Q", bound=Callable[[Any, Any], object])

_NO_RECORDS = ReadSet({})
"""What a caller with no token has before it. Nothing is ever loaded into it."""


def event_mutation(
    payload: Callable[[EventAnswer], Payload], access: Access, route: Route
) -> Callable[[C], C]:
    """Declare `def name(table, input) -> Report` as a mutation that makes one event.

    The function runs again after a clash, or once something that it asked for is loaded, so
    it changes nothing but its table. The table's type says the game.
    """

    def register(function: C) -> C:
        table_type, needs = _table_type(function, access)
        kind = operation_name(function)

        def play(table: Table[Any], input: EventInput) -> Report:
            if not isinstance(input, DicedInput):
                return function(table, input).explained(input.reason)
            dice = table.dice(input.dice)  # Whether they may be used does not depend on their being needed.
            dice_left = table.caller.budget.dice
            report = function(table, input)
            own = table.dice_source = dice.source if table.caller.budget.dice < dice_left else None
            if table.reads.events:
                cited = [entry.vouched_source for entry in table.reads.events.values() if entry]
                table.dice_source = _least_trusted([own, *cited] if own else cited)
            report = report.explained(input.reason, own or table.dice_source)
            unused = table.dice_warnings()
            return replace(report, warnings=report.warnings + unused) if unused else report

        async def run(caller: Caller, input: EventInput) -> Payload:
            if caller.token is not None:
                return payload(await _perform(caller, kind, input, needs, table_type, play))
            if not needs.tokenless:
                raise token_needed()
            report = play(table_type(caller, None, _NO_RECORDS), input)
            return payload(EventAnswer(input, EventContent(report.summary, report.result), report.warnings))

        declare(function, Operation.MUTATION, needs, route, result=payload, run=run)
        return function

    return register


def table_query(access: Access, route: Route) -> Callable[[Q], Q]:
    """Declare `def name(table, input) -> Result` as a query that applies a rule and keeps nothing of it."""

    def register(function: Q) -> Q:
        table_type, needs = _table_type(function, access)

        def apply(table: Table[Any], input: Input) -> object:
            budget = table.caller.budget
            left = budget.odds_work
            try:
                return function(table, input)
            except work.LongWork:  # It starts again in a thread, and pays only once.
                budget.odds_work = left
                raise

        async def run(caller: Caller, input: Input) -> object:
            await needs.admit(caller)
            if caller.token is None:
                return await work.run(apply, table_type(caller, None, _NO_RECORDS, read_only=True), input)
            seat = await caller.seat()

            def look(reads: ReadSet) -> object:
                reads.need(_named_records(input))
                return apply(table_type(caller, seat, reads, read_only=True), input)

            return await caller.store.read(seat.campaign.id, look)

        declare(function, Operation.QUERY, needs, route, run=run)
        return function

    return register


async def transact(
    caller: Caller, kind: str, input: Input, names: list[str], decide: Callable[[Seat, ReadSet], Commit]
) -> Committed:
    """Commit as the caller, whose token is checked within the transaction, and once for each idempotency key."""
    credential, receipt = caller.credential(), None
    if isinstance(input, KeyedInput) and input.idempotency_key is not None:
        member_id = credential.holder_id if caller.on_behalf_of is None else (await caller.seat()).member_id
        receipt = receipt_for(f"{member_id}:{input.idempotency_key}", kind, input)

    def decide_in_full(reads: ReadSet) -> Commit:
        commit = decide(seat := caller.seat_in(reads, credential), reads)
        follow_access(commit, seat, reads, caller.store)
        return commit

    names = credential.record_names() + names
    committed = await caller.store.transact(credential.campaign_id, names, decide_in_full, receipt)
    if committed.replayed:
        await caller.seat()  # A receipt is found before anything is checked, the token included.
        require_same_request(committed, receipt)
    return committed


async def found_campaign(
    caller: Caller, kind: str, input: Input, name: str | None, decide: Callable[[str, ReadSet], Commit]
) -> tuple[str, Committed]:
    """Make a campaign, once for each `name` of a caller and its key. `decide` is given its id, as is the caller."""
    receipt = receipt_for(foundings.RECEIPT_START + name, kind, input) if name else None
    id, made = await foundings.campaign_for(caller.store, receipt.name) if receipt else (new_id(), False)

    def decide_in_full(reads: ReadSet) -> Commit:
        if made:  # And its receipt is not found, so it has been deleted.
            raise gone_since()
        commit = decide(id, reads)
        commit.commands.append(("SADD", keys.CAMPAIGNS, id))
        commit.commands += [foundings.marking_made(receipt.name, id)] if receipt else []
        return commit

    committed = await caller.store.transact(id, [], decide_in_full, receipt)
    require_same_request(committed, receipt)
    return id, committed


def receipt_for(name: str, kind: str, input: Input) -> Receipt:
    return Receipt(name, hashlib.sha256(f"{kind} {input.fingerprinted()}".encode()).hexdigest()[:32])


def require_same_request(committed: Committed, receipt: Receipt | None) -> None:
    if receipt and committed.replayed and committed.fingerprint != receipt.fingerprint:
        raise refused(
            ErrorCode.IDEMPOTENCY_KEY_REUSED,
            "Esa clave de idempotencia ya se usó para otra petición. Usa una nueva para cada una.",
            "That idempotency key was used for a different request. Use a new one for each.",
            "idempotencyKey",
        )


async def _perform(
    caller: Caller,
    kind: str,
    input: EventInput,
    access: Access,
    table_type: type[Table[Any]],
    play: Callable[[Table[Any], EventInput], Report],
) -> EventAnswer:
    """Once the server has drawn a die, an event is committed: the action's own, or else a void one.

    Either takes the same single trip, so that neither a second request nor hanging up can choose between them.
    """
    dice_left, drawn = caller.budget.dice, DrawnFaces()
    table: Table[Any] | None = None
    commit, growth, failure = Commit(), 0, None

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        nonlocal table, commit, growth, failure
        # An earlier attempt was never shown, so its dice are not charged.
        caller.budget.dice, failure = dice_left, None
        table = table_type(caller, seat, reads, drawn)
        seat.require(access.role_at(seat), access.system)
        try:
            commit = to_commit(table, kind, input, play(table, input))
            growth = commit.growth(reads.stored, caller.budget.storage_left)
            if growth > caller.budget.storage_left:
                raise event_too_large(caller.settings.max_event_bytes)
        except Exception as error:
            if isinstance(error, NotLoaded) or not table.thrown:
                raise
            commit, failure = void_commit(table, kind, input, error), error
        return commit

    committed = None
    try:
        committed = await transact(caller, kind, input, _named_records(input), decide)
    except Refusal as refusal:
        if not (table and table.thrown and commit.quotas):
            raise
        # Only Redis knows that there was no room, as for one more character.
        void = void_commit(table, kind, input, refusal)
        committed = await transact(caller, kind, input, [], lambda *_: void)
    finally:
        if table and table.thrown and (committed is None or committed.replayed):
            caller.budget.dice = dice_left  # Else what is left would tell of faces that nobody was shown.

    if committed.replayed:
        seat = await caller.seat()
        seat.require(access.role_at(seat))  # It may have been demoted since.
    if error := error_in(committed.outcome):
        raise failure if failure and not committed.replayed else error
    if committed.replayed:
        return await _replayed(caller, input, committed.outcome)
    assert table
    assert commit.event
    if commit.event.erases:
        await caller.service.eraser.follow_up(table.seat.campaign.id)
    characters = {id: participant.record for id, participant in table.participants.items()}
    characters |= {record.id: record for record in commit.records if isinstance(record, CharacterRecord)}
    seat = (
        table.seat if table.campaign is table.seat.campaign else replace(table.seat, campaign=table.campaign)
    )
    answer = EventAnswer.of(input, StoredEvent(committed.outcome, commit.event), seat, characters)
    caller.budget.storage_left -= growth
    size, quota = committed.campaign_bytes, caller.store.quota_of(seat.campaign)
    if table.seat.is_gm and is_nearly_full(size, quota):
        warning = nearly_full(size, quota, home=quota != caller.settings.max_campaign_bytes)
        return replace(answer, warnings=(*answer.warnings, warning))
    return answer


async def _replayed(caller: Caller, input: EventInput, event_id: str) -> EventAnswer:
    """The first event, dice and warnings, with the characters as they are now."""
    seat = await caller.seat()
    entry = await caller.store.load_event(seat.campaign.id, event_id)
    assert entry, "a receipt and its event are written together"
    if entry.event.kind == VOID_KIND:
        raise erased_refusal()
    ids = entry.event.character_ids
    reads = await caller.store.load(seat.campaign.id, map(CharacterRecord.named, ids))
    return EventAnswer.of(input, entry, seat, {id: c for id in ids if (c := reads.get(CharacterRecord, id))})


def _least_trusted(sources: list[DiceSource | None]) -> DiceSource | None:
    """An action may show the faces of any event that it has read, so it is no better than they are."""
    for source in sources:
        if source is not DiceSource.SERVER:
            return source
    return DiceSource.SERVER if sources else None


def _named_records(input: Input) -> list[str]:
    return [CharacterRecord.named(id) for id in input.named_characters()]


def _table_type(function: Callable[..., object], access: Access) -> tuple[type[Table[Any]], Access]:
    table_type = get_type_hints(function)["table"]
    return table_type, replace(access, system=table_type.SYSTEM)
