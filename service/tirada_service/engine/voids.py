"""A roll that is refused after the server has drawn a die is logged as void, so that no faces can make it vanish."""

from dataclasses import dataclass
from typing import Any

from tirada_rules.dice import Die
from tirada_rules.refusals import ErrorCode, Fault, Refusal, refused
from tirada_rules.text import Text, join, say, series, verbatim
from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode, as_request_error
from tirada_service.engine.inputs import EventInput
from tirada_service.engine.table import Table
from tirada_service.model.audience import Detail, audience_of_a_void
from tirada_service.model.events import VOID_KIND, EventContent, EventRecord
from tirada_service.model.plain_summaries import spelled_dice
from tirada_service.model.results import EventResult
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.codec import decode, encode


@dataclass(frozen=True, slots=True)
class _Told:
    """What the caller was told. The receipt keeps it, before the event's id, so that its key tells it again."""

    faults: tuple[Fault, ...] = ()
    request_error: tuple[RequestErrorCode, Text] | None = None


def void_commit(table: Table[Any], kind: str, input: EventInput, error: Exception) -> Commit:
    """An event and no other change. Only GMs are told why, since a refusal may give the numbers of any sheet."""
    if isinstance(error, Refusal):
        told, reason = _Told(error.faults), error.faults[0].message
    else:
        failure = as_request_error(error)
        told, reason = _Told(request_error=(failure.code, failure.message)), failure.message

    seat = table.seat
    stored = (
        table.reads.stored.get(participant.record.record_name) for participant in table.participants.values()
    )
    involved: list[Any] = [each.record for each in stored if each and each.record]
    cited = [entry.event for entry in table.reads.events.values() if entry]
    # Those that it would have made are not stored.
    prepares = not involved and any(each.hidden for each in table.participants.values())
    audience = audience_of_a_void(seat.member_id, involved, cited, secret=input.is_secret or prepares)
    named = [each for each in involved if each.id not in audience.offstage_ids]

    who = verbatim(", ") + series(verbatim(each.name) for each in named) if named else ""
    bare = say("Tirada nula ({kind}{who})", "Void roll ({kind}{who})", kind=kind, who=who)
    result = EventResult(thrown=tuple([Die(sides, face, kept=True) for sides, face in table.thrown]))
    with_dice = bare + f": {spelled_dice(result.dice())}."
    whole = join(" ", [with_dice, reason])
    event = EventRecord(
        kind=VOID_KIND,
        member_id=seat.member_id,
        actor=input.actor_label or seat.member.label,
        through=seat.through,
        content=EventContent(whole, result),
        public=EventContent(bare + ".")
        if audience.detail is Detail.NAMES
        else EventContent(with_dice, result),
        voided_kind=kind,
        secret_for=audience.secret_for,
        character_ids=tuple(each.id for each in named),
        hidden_ids=audience.hidden_ids,
        idempotency_key=input.idempotency_key,
        reason=input.reason,
        mentioned_ids=table.mentioned_in(VOID_KIND, whole, {each.id for each in named}),
    )
    return Commit(event=event, outcome=f"{encode(told).decode()} ")


def erased_refusal() -> Refusal:
    """For the retry of a void roll, once an erasure has taken what it was told out of its receipt."""
    es, en = (
        "Esa tirada fue nula. Para repetirla, usa otra clave.",
        "That roll was void. To roll again, use another key.",
    )
    return refused(ErrorCode.INVALID_INPUT, es, en)


def error_in(outcome: str) -> Exception | None:
    """The error that a receipt's outcome holds, if it is that of a void roll."""
    if not (stored := outcome.rpartition(" ")[0]):
        return None
    told = decode(_Told, stored.encode())
    if told.request_error is None:
        return Refusal(*told.faults)
    code, message = told.request_error
    return RequestError(code, message.es, message.en)
