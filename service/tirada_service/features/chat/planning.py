"""From a typed line to its plan. It reads the campaign, and changes nothing."""

import re
from collections.abc import Callable
from dataclasses import replace

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text, join, say, verbatim
from tirada_service.engine.declaration import action_of
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.inputs import DicedInput, SecretRollInput
from tirada_service.features.characters.views import Character, D12Character
from tirada_service.features.chat import preferences, rolls, turns
from tirada_service.features.chat.commands import Command, cleaned, read
from tirada_service.features.chat.plans import ActionCall, Plan, ReplyLine
from tirada_service.features.chat.replies import faults_of, refusal_line
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.verbs import ONLY_TWO_D6, WITHOUT_A_CAMPAIGN, Verb
from tirada_service.features.chat.words import Misworded, missing
from tirada_service.games.d12 import commands as d12
from tirada_service.games.two_d6 import commands as two_d6
from tirada_service.model.records import GameSystem, Role

_MARKDOWN = re.compile(r"\\(.)|\*\*")


def plan_of(text: str, scene: Scene) -> Plan:
    """A refusal is a plan too: one that only says why."""
    command = None
    try:
        command = read(cleaned(text), scene.preferences.macros)
        plan = _plan(scene, command)
    except (Refusal, RequestError) as error:
        faults, advice = faults_of(error), None
        if command is None:
            advice = Text("Las órdenes están en /ayuda.", "/help lists the commands.")
        elif isinstance(error, Misworded):
            advice = Text("Por ejemplo: ", "For example: ") + command.verb.example(scene.system)
        lines = [refusal_line(error, discreet=scene.discreet), *([ReplyLine.of(advice)] if advice else [])]
        plan = Plan(lines=tuple(lines), faults=faults)
    return replace(plan, stand_in=scene.stand_in)


def _plan(scene: Scene, command: Command) -> Plan:
    verb = command.verb
    # What a GM's macro holds is as much the GM's own as a secret roll.
    scene.discreet = command.secret or (command.from_macro and scene.seat.is_gm)
    if verb in (Verb.SECRET, Verb.ODDS):
        raise missing(Text("una tirada o una orden", "a roll or a command"))
    if command.odds and verb not in _WITH_ODDS:
        raise Misworded(say("/{it} no tiene probabilidades.", "/{it} has no odds.", it=verb.value.word))
    if verb not in WITHOUT_A_CAMPAIGN:
        scene.seat.require(None, GameSystem.TWO_D6 if verb in ONLY_TWO_D6 else None)
    if verb in _ANSWERS:
        lines = _ANSWERS[verb](scene, command)
        return Plan(lines=tuple(replace(each, public=None) if command.secret else each for each in lines))
    if command.reason and len(command.reason) > (limit := scene.caller.budget.limits.name_length):
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"El motivo, tras «#», pasa del límite de {limit} caracteres.",
            f'The reason, after "#", is past the limit of {limit} characters.',
        )
    if scene.system and not command.odds:
        scene.seat.require(Role.PLAYER)
    planner = _IN_D12.get(verb, _CALLS[verb]) if scene.system is GameSystem.D12 else _CALLS[verb]
    return Plan(tuple(_as_asked(call, command) for call in planner(scene, command)), discreet=scene.discreet)


def _as_asked(call: ActionCall, command: Command) -> ActionCall:
    """Each roll has a query for its odds, with the same input."""
    if command.odds:
        return replace(call, action=call.action.replace("Roll", "Odds"))
    input, given = action_of(call.action).input, dict(call.given)
    if command.reason and issubclass(input, DicedInput):
        given["reason"] = command.reason
    if command.secret:
        if not issubclass(input, SecretRollInput):
            raise Misworded(
                say(
                    "/{it} ocurre ante todos, y no puede ser secreto.",
                    "/{it} happens before everyone, and cannot be secret.",
                    it=command.verb.value.word,
                )
            )
        given["secret"] = True
    return replace(call, given=given)


def _sheet(scene: Scene, command: Command) -> list[ReplyLine]:
    record = scene.named(command.words) if command.words else scene.actor()
    scene.seat.require_sheet(record)
    markdown = (Character if record.two_d6 else D12Character)(record, scene.seat).markdown
    assert markdown, "the sender sees the sheet"
    return [ReplyLine.of(verbatim(_MARKDOWN.sub(r"\1", markdown)), private=record.hidden)]


def _help(scene: Scene, _: Command) -> list[ReplyLine]:
    verbs = list(Verb) if scene.system else list(WITHOUT_A_CAMPAIGN)
    usable = [verb for verb in verbs if scene.system is GameSystem.TWO_D6 or verb not in ONLY_TWO_D6]
    return [ReplyLine.of(join(" — ", [verb.example(scene.system), verb.value.does])) for verb in usable]


_ANSWERS: dict[Verb, Callable[[Scene, Command], list[ReplyLine]]] = {
    Verb.AS: preferences.choose,
    Verb.MACRO: preferences.macro,
    Verb.SHEET: _sheet,
    Verb.TURN: turns.turn,
    Verb.HELP: _help,
}
_CALLS: dict[Verb, Callable[[Scene, Command], list[ActionCall]]] = {
    Verb.ROLL: rolls.roll,
    Verb.CHECK: two_d6.check,
    Verb.STRIKE: two_d6.strike,
    Verb.SHOOT: two_d6.shoot,
    Verb.CAST: two_d6.cast,
    Verb.BUY: two_d6.buy,
    Verb.NEXT: turns.next_turn,
}
_IN_D12: dict[Verb, Callable[[Scene, Command], list[ActionCall]]] = {
    Verb.CHECK: d12.check,
    Verb.CAST: d12.cast,
}
_WITH_ODDS = (Verb.ROLL, Verb.CHECK, Verb.STRIKE, Verb.SHOOT, Verb.CAST)
