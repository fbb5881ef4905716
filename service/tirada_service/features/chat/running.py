"""`commandRun`: plan a typed line, make its calls, and word the answer."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tirada_rules.refusals import Fault, Refusal
from tirada_rules.text import Text, join, number, verbatim
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import ANYONE, Operation, Route, action_of, mutation
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.fields import LONGEST_KEY
from tirada_service.engine.inputs import DicedInput, DiceInput, EventInput
from tirada_service.engine.transaction import transact
from tirada_service.engine.views.events import Event
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.chat import odds, replies
from tirada_service.features.chat.planning import plan_of
from tirada_service.features.chat.plans import ActionCall, Plan, ReplyLine
from tirada_service.features.chat.scene import Scene
from tirada_service.features.rolls.dice import DiceOddsPayload, DiceRollPayload
from tirada_service.model.adapters import adapter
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
    commands."""
    dice: DiceInput | None = None
    """For the whole message. Its rolls take the faces in turn."""


@dataclass(frozen=True, slots=True)
class CommandRunPayload:
    """The answer of `commandRun`. A refusal is an answer too."""

    reply: str
    """Fit for everyone at the table, in plain text of at most 2,000 characters. After a refusal it says how to
    mend the command."""
    private_reply: str | None
    """For the sender alone, where there is more to say: a secret roll, a hidden sheet."""
    events: list[Event]
    """What it added to the history, as the sender sees it."""
    user_errors: tuple[Fault, ...]
    """Why it was refused, as the sender may know it. Of several rolls, those in `events` were made before."""


@mutation(ANYONE, Route("POST /v1/commands", {"text": "/tira 2d6+3 >= 10"}))
async def command_run(caller: Caller, input: CommandRunInput) -> CommandRunPayload:
    """Do what a person typed in a chat, and give the reply to post. With no token, plain rolls and odds work."""
    answer, plan = _Answer(), Plan()
    try:
        plan = await _planned(caller, input)
        answer.lines += plan.lines
        answer.faults = plan.faults
        for place, call in enumerate(plan.calls, 1):
            result = await action_of(call.action)(caller, _input_of(call, place, input))
            answer.add(call, result, discreet=plan.discreet)
    except (Refusal, RequestError) as error:
        answer.faults = replies.faults_of(error)
        answer.lines.append(replies.refusal_line(error, discreet=plan.discreet))
    if answer.faults:
        caller.store.metrics.add(REFUSALS, answer.faults[0].code.value)
    lines = answer.whole()
    if len(plan.calls) > 1 and answer.totals and not replies.fits(lines, caller.language):
        lines = answer.whole(instead=answer.totals)
    if plan.stand_in and all(event.secret for event in answer.events):
        lines = [ReplyLine(join("\n", (each.whole for each in lines)), plan.stand_in)]
    reply = replies.public_reply(lines, caller.language)
    private = replies.private_reply(lines, caller.language)
    return CommandRunPayload(reply, private, answer.events, answer.faults)


@dataclass(slots=True)
class _Answer:
    results: list[ReplyLine] = field(default_factory=list)
    totals: list[ReplyLine] = field(default_factory=list)
    """What stands for several rolls that would not fit a message."""
    lines: list[ReplyLine] = field(default_factory=list)
    """The rest, which come after those."""
    events: list[Event] = field(default_factory=list)
    faults: tuple[Fault, ...] = ()

    def add(self, call: ActionCall, result: Any, *, discreet: bool) -> None:
        if isinstance(result, EventMutationPayload):
            event, public = result.event, None if call.given.get("secret") else result.summary
            self.events += [event] if event else []
            self.results.append(ReplyLine(result.summary, event.public_summary if event else public))
            if isinstance(result, DiceRollPayload) and result.roll:
                total = (
                    verbatim(f"{len(self.results)}. {number(result.roll.total)}") + _VERDICTS[result.success]
                )
                self.totals.append(ReplyLine.of(total, private=public is None))
        elif isinstance(result, DiceOddsPayload):
            self.results.append(
                ReplyLine.of(odds.of_dice(result, call.given["difficulty"]), private=discreet)
            )
        else:
            self.results.append(ReplyLine.of(odds.of_a_roll(result.odds), private=discreet))
        for warning in getattr(result, "warnings", ()):
            if (line := replies.warning_line(warning, discreet=discreet)) not in self.lines:
                self.lines.append(line)

    def whole(self, instead: Sequence[ReplyLine] | None = None) -> list[ReplyLine]:
        return [*(instead or self.results), *self.lines]


_VERDICTS = {None: Text("", ""), True: Text(", éxito", ", success"), False: Text(", fallo", ", failure")}


class _NothingToKeep(Exception):
    """Leaves a transaction without a write. The store still confirms what was read, and looks for a receipt."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan


async def _planned(caller: Caller, input: CommandRunInput) -> Plan:
    """The plan that this message got when it first came, or else a new one."""
    if caller.token is None:
        return plan_of(input.text, Scene(caller, None, ReadSet({}), input.dice))
    key = input.idempotency_key

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        plan = plan_of(input.text, scene := Scene(caller, seat, reads, input.dice))
        acts = any(action_of(call.action).operation is Operation.MUTATION for call in plan.calls)
        if not scene.kept and not (acts and key):
            raise _NothingToKeep(plan)
        kept = adapter(Plan).dump_json(plan)
        outcome = (compressed(kept) if len(kept) > _LONGEST_PLAIN else kept).decode()
        return Commit([scene.kept] if scene.kept else [], outcome=outcome, will_grow=acts)

    try:
        keyed = input.model_copy(update={"idempotency_key": key and _numbered(key, 0)})
        committed = await transact(caller, "commandRun", keyed, [], decide)
    except _NothingToKeep as unkept:
        return unkept.plan
    plan: Plan = adapter(Plan).validate_json(inflated(committed.outcome.encode()))
    return plan


def _input_of(call: ActionCall, place: int, message: CommandRunInput) -> dict[str, Any]:
    action, given = action_of(call.action), dict(call.given)
    if action.operation is Operation.MUTATION:
        key, dice = message.idempotency_key, message.dice
        given |= {"actorLabel": message.actor_label, "idempotencyKey": key and _numbered(key, place)}
        if dice and issubclass(action.input, DicedInput):
            seed = None if dice.seed is None else _numbered(dice.seed, place)
            given["dice"] = {"seed": seed, "faces": dice.faces and dice.faces[slice(*call.faces)]}
    return given


def _numbered(stem: str, place: int) -> str:
    """The key or the seed of one part of a message. The first call has the message's own, and the plan is 0."""
    if place == 1:
        return stem
    numbered = f"{stem}#{place}"
    return numbered if len(numbered) <= LONGEST_KEY else hashlib.sha256(numbered.encode()).hexdigest()
