"""What came of one line of a message, gathered as its calls answer."""

from dataclasses import replace
from typing import Any

from tirada_rules.refusals import Refusal, WarningCode
from tirada_rules.text import Text, join, number, verbatim
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.views.events import Event
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.chat import odds, replies
from tirada_service.features.chat.plans import ActionCall, Plan, ReplyLine
from tirada_service.features.rolls.dice import DiceOddsPayload, DiceRollPayload

_VERDICTS = {None: Text("", ""), True: Text(", éxito", ", success"), False: Text(", fallo", ", failure")}


class LineAnswer:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.faults = plan, plan.faults
        self.events: list[Event] = []
        self.faces_used = 0
        self._results: list[ReplyLine] = []
        self._totals: list[ReplyLine] = []
        self._remarks = list(plan.lines)

    @property
    def recognized(self) -> bool:
        return self.plan.recognized or bool(self.events)

    def add(self, call: ActionCall, result: Any, *, takes_all_faces: bool) -> None:
        discreet = self.plan.discreet
        if isinstance(result, EventMutationPayload):
            self._add_event(call, result)
        elif isinstance(result, DiceOddsPayload):
            self._results.append(
                ReplyLine.of(odds.of_dice(result, call.given["difficulty"]), private=discreet)
            )
        else:
            self._results.append(ReplyLine.of(odds.of_a_roll(result.odds), private=discreet))
        for warning in getattr(result, "warnings", ()):
            line = replies.warning_line(warning, discreet=discreet)
            if line not in self._remarks and (takes_all_faces or warning.code is not WarningCode.UNUSED_DICE):
                self._remarks.append(line)

    def refuse(self, error: Refusal | RequestError) -> None:
        self.faults = replies.faults_of(error)
        self._remarks.append(replies.refusal_line(error, discreet=self.plan.discreet))

    def remark(self, words: Text) -> None:
        self._remarks.append(ReplyLine.of(words, private=self.plan.discreet))

    def lines(self, *, brief: bool = False) -> list[ReplyLine]:
        """In `brief`, several rolls give only their totals."""
        lines = [*(self._totals if brief and self._totals[1:] else self._results), *self._remarks]
        if self.plan.stand_in and all(event.secret for event in self.events):
            return [ReplyLine(join("\n", (each.whole for each in lines)), self.plan.stand_in)]
        return lines

    def as_a_plan(self) -> Plan:
        """Of a line that made no event: one that says the same, and calls nothing."""
        return replace(self.plan, calls=(), lines=(*self._results, *self._remarks), faults=self.faults)

    def _add_event(self, call: ActionCall, result: EventMutationPayload) -> None:
        event = result.event
        public = event.public_summary if event else None if call.given.get("secret") else result.summary
        self.events += [event] if event else []
        self._results.append(ReplyLine(result.summary, public))
        if isinstance(result, DiceRollPayload) and result.roll:
            total = verbatim(f"{len(self._results)}. {number(result.roll.total)}") + _VERDICTS[result.success]
            self._totals.append(ReplyLine.of(total, private=public is None))
            self.faces_used += len(result.roll.dice)
        elif event:
            self.faces_used += len(event.dice)
