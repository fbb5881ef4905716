"""`commandRun`: plan each line of a message, make its calls, and word the answer."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from tirada_rules.refusals import ErrorCode, Fault, Refusal, refused
from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.delegation import is_newcomer
from tirada_service.engine.access.joining import join
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import ANYONE, Operation, Route, action_of, mutation
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.fields import LONGEST_KEY
from tirada_service.engine.inputs import DicedInput, DiceInput, EventInput
from tirada_service.engine.transaction import transact
from tirada_service.engine.views.events import Event
from tirada_service.features.chat import replies
from tirada_service.features.chat.answers import LineAnswer
from tirada_service.features.chat.messages import MARKS, TypedLine, lines_of, without_opening
from tirada_service.features.chat.planning import plan_of
from tirada_service.features.chat.plans import MOST_CALLS, ActionCall, Plan
from tirada_service.features.chat.scene import Scene
from tirada_service.model.adapters import adapter
from tirada_service.model.records import Record
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.codec import compressed, inflated
from tirada_service.store.metrics import REFUSALS

_LONGEST_PLAIN = 1_000
"""A longer plan is kept compressed, since one of twenty rolls repeats their notation twenty times."""


class CommandRunInput(EventInput):
    """A chat message."""

    text: str
    """What a person typed, in either language, such as `/tira 2d6+3` or `!strike goblin 2`. `/help` lists the
    commands. It may have ten, a line each, which run in order until one is refused."""
    dice: DiceInput | None = None
    """For the whole message. Its rolls take the faces in turn."""


@dataclass(frozen=True, slots=True)
class CommandRunPayload:
    """The answer of `commandRun`. A refusal is an answer too."""

    reply: str
    """Fit for everyone at the table, in plain text of at most 2,000 characters. It has nothing of a secret line.
    After a refusal it says how to mend the command."""
    private_reply: str | None
    """For the sender alone: the whole answer, where that says more, as of a secret roll or a hidden sheet."""
    events: list[Event]
    """What it added to the history, as the sender sees it."""
    user_errors: tuple[Fault, ...]
    """Why it was refused, as the sender may know it. What is in `events` was done all the same."""
    recognized: bool
    """False for a message that is not for Tirada, such as prose or another bot's command. A bot posts nothing."""


@mutation(replace(ANYONE, joins=False), Route("POST /v1/commands", {"text": "/tira 2d6+3 >= 10"}))
async def command_run(caller: Caller, input: CommandRunInput) -> CommandRunPayload:
    """Do what a person typed in a chat, and give the reply to post. With no token, plain rolls and odds work."""
    try:
        answers = await _Message(caller, input).run(lines_of(input.text))
    except Refusal as refusal:
        answers = [LineAnswer(Plan(recognized=without_opening(input.text[:100].strip()).startswith(MARKS)))]
        answers[0].refuse(refusal)
    faults = tuple(fault for each in answers for fault in each.faults)
    if faults:
        caller.store.metrics.add(REFUSALS, faults[0].code.value)
    lines = [line for each in answers for line in each.lines()]
    if not replies.fits(lines, caller.language):
        lines = [line for each in answers for line in each.lines(brief=True)]
    return CommandRunPayload(
        replies.public_reply(lines, caller.language),
        replies.private_reply(lines, caller.language),
        [event for each in answers for event in each.events],
        faults,
        any(each.recognized for each in answers),
    )


class _NothingToKeep(Exception):
    """Leaves a transaction without a write. The store still confirms what was read, and looks for a receipt."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan


@dataclass(slots=True)
class _Message:
    """Each line is planned once the one before it is done, and has keys of its own."""

    caller: Caller
    input: CommandRunInput
    answers: list[LineAnswer] = field(default_factory=list)

    async def run(self, lines: list[TypedLine]) -> list[LineAnswer]:
        """It stops at a refusal, since later lines may rest on that one, and a retry must not run it after them."""
        told = []
        for number, line in enumerate(lines, 1):
            answer = await self._run(line, self._for_line(number), is_last=number == len(lines))
            self.answers.append(answer)
            if answer.recognized or line.text.startswith(MARKS):
                told.append(answer)
            if answer.faults and answer.plan.recognized and not answer.plan.backstage and number < len(lines):
                answer.remark(
                    Text("Las líneas siguientes no se han hecho.", "The lines after it were not run.")
                )
                break
        return told or self.answers[:1]

    def _for_line(self, number: int) -> CommandRunInput:
        """The message with that line's key and seed, and the faces that are left."""
        key, dice = self.input.idempotency_key, self.input.dice
        if number == 1:
            return self.input
        if dice:
            seed = None if dice.seed is None else _numbered(dice.seed, f"L{number}")
            used = sum(each.faces_used for each in self.answers)
            dice = dice.model_copy(update={"seed": seed, "faces": dice.faces and dice.faces[used:]})
        return self.input.model_copy(
            update={"idempotency_key": key and _numbered(key, f"L{number}"), "dice": dice}
        )

    async def _run(self, line: TypedLine, input: CommandRunInput, *, is_last: bool) -> LineAnswer:
        answer = LineAnswer(Plan())
        may_be_passed = input.idempotency_key and not is_last and self.caller.token is not None
        try:
            if may_be_passed and (passed := await _passed_over(self.caller, input)).faults:
                return LineAnswer(passed)
            answer = LineAnswer(await _planned(self.caller, line, input))
            if sum(len(each.plan.calls) for each in (*self.answers, answer)) > MOST_CALLS:
                raise refused(
                    ErrorCode.LIMIT_EXCEEDED,
                    f"Un mensaje hace hasta {MOST_CALLS} tiradas o acciones.",
                    f"A message makes up to {MOST_CALLS} rolls or actions.",
                )
            for place, call in enumerate(answer.plan.calls, 1):
                given = _input_of(call, place, input, answer.faces_used)
                result = await action_of(call.action)(self.caller, given)
                answer.add(call, result, takes_all_faces=is_last and place == len(answer.plan.calls))
        except (Refusal, RequestError) as error:
            answer.refuse(error)
        if may_be_passed and answer.plan.backstage and answer.faults and not answer.events:
            await _passed_over(self.caller, input, answer)
        return answer


async def _planned(caller: Caller, line: TypedLine, input: CommandRunInput) -> Plan:
    """The plan that this line got when its message first came, or else a new one."""
    if caller.token is None:
        return plan_of(line, Scene(caller, None, ReadSet({}), input.dice))

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        plan = plan_of(line, scene := Scene(caller, seat, reads, input.dice))
        acts = any(action_of(call.action).operation is Operation.MUTATION for call in plan.calls)
        if is_newcomer(seat.member) or not (scene.kept or (acts and input.idempotency_key)):
            raise _NothingToKeep(plan)
        return _keeping(plan, [scene.kept] if scene.kept else [], will_grow=acts)

    plan = await _kept(caller, input, 0, decide)
    if caller.on_behalf_of is not None and plan.recognized and is_newcomer((await caller.seat()).member):
        await join(caller, input.actor_label)
        return await _kept(caller, input, 0, decide)
    return plan


async def _passed_over(caller: Caller, input: CommandRunInput, answer: LineAnswer | None = None) -> Plan:
    """The refusal of a line that its message went on past, kept so that no retry does that line after the later ones.

    With no `answer` to keep, it only looks for one."""

    def decide(*_: object) -> Commit:
        if answer is None:
            raise _NothingToKeep(Plan())
        return _keeping(answer.as_a_plan(), [])

    return await _kept(caller, input, "refused", decide)


async def _kept(
    caller: Caller, input: CommandRunInput, place: int | str, decide: Callable[[Seat, ReadSet], Commit]
) -> Plan:
    """What is kept at that place of a line's key, or else what `decide` makes of it."""
    key = input.idempotency_key
    try:
        keyed = input.model_copy(update={"idempotency_key": key and _numbered(key, place)})
        committed = await transact(caller, "commandRun", keyed, [], decide)
    except _NothingToKeep as unkept:
        return unkept.plan
    plan: Plan = adapter(Plan).validate_json(inflated(committed.outcome.encode()))
    return plan


def _keeping(plan: Plan, records: list[Record], *, will_grow: bool = False) -> Commit:
    kept = adapter(Plan).dump_json(plan)
    outcome = (compressed(kept) if len(kept) > _LONGEST_PLAIN else kept).decode()
    return Commit(records, outcome=outcome, will_grow=will_grow)


def _input_of(call: ActionCall, place: int, message: CommandRunInput, faces_used: int) -> dict[str, Any]:
    action, given = action_of(call.action), dict(call.given)
    if action.operation is Operation.MUTATION:
        key, dice = message.idempotency_key, message.dice
        given |= {"actorLabel": message.actor_label, "idempotencyKey": key and _numbered(key, place)}
        given["reason"] = given.get("reason") or message.reason
        if dice and issubclass(action.input, DicedInput):
            seed = None if dice.seed is None else _numbered(dice.seed, place)
            start, end = call.faces
            given["dice"] = {"seed": seed, "faces": dice.faces and dice.faces[start or faces_used : end]}
    return given


def _numbered(stem: str, place: int | str) -> str:
    """The key or the seed of one part of a message. The first call has the message's own, and the plan is 0."""
    if place == 1:
        return stem
    numbered = f"{stem}#{place}"
    return numbered if len(numbered) <= LONGEST_KEY else hashlib.sha256(numbered.encode()).hexdigest()
