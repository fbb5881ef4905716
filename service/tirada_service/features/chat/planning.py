"""From a typed line to its plan. It reads the campaign, and changes nothing."""

from dataclasses import replace

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text, say
from tirada_service.engine.declaration import action_of
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.inputs import DicedInput, SecretRollInput
from tirada_service.features.chat.commands import cleaned, read
from tirada_service.features.chat.plans import ActionCall, Plan, ReplyLine
from tirada_service.features.chat.replies import faults_of, refusal_line
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.verbs import VERBS, Command, Verb, verb_of
from tirada_service.features.chat.words import Misworded
from tirada_service.model.records import Role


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
            advice = Text("Por ejemplo: ", "For example: ") + verb_of(command, scene.system).usage
        lines = [refusal_line(error, discreet=scene.discreet), *([ReplyLine.of(advice)] if advice else [])]
        plan = Plan(lines=tuple(lines), faults=faults)
    return replace(plan, stand_in=scene.stand_in)


def _plan(scene: Scene, command: Command) -> Plan:
    verb = verb_of(command, scene.system)
    # What a GM's macro holds is as much the GM's own as a secret roll.
    scene.discreet = command.secret or (command.from_macro and scene.seat.is_gm)
    if command.odds and not verb.has_odds:
        raise Misworded(say("/{it} no tiene probabilidades.", "/{it} has no odds.", it=verb.word))
    if not verb.tokenless:
        scene.seat.require(None, verb.system)
    if verb.only_replies:
        lines = VERBS[verb](scene, command)
        return Plan(lines=tuple(replace(each, public=None) if command.secret else each for each in lines))
    if command.reason and len(command.reason) > (limit := scene.caller.budget.limits.name_length):
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"El motivo, tras «#», pasa del límite de {limit} caracteres.",
            f'The reason, after "#", is past the limit of {limit} characters.',
        )
    if scene.system and not command.odds:
        scene.seat.require(Role.PLAYER)
    calls = VERBS[verb](scene, command)
    return Plan(tuple(_as_asked(call, verb, command) for call in calls), discreet=scene.discreet)


def _as_asked(call: ActionCall, verb: Verb, command: Command) -> ActionCall:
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
                    it=verb.word,
                )
            )
        given["secret"] = True
    return replace(call, given=given)
