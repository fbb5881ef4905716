"""From a typed line to its plan. It reads the campaign, and changes nothing."""

from dataclasses import replace

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text, say
from tirada_service.engine.declaration import action_of
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.features.chat.messages import MARKS, TypedLine
from tirada_service.features.chat.plans import ActionCall, Plan, ReplyLine
from tirada_service.features.chat.prose import ENDS_IN_A_QUOTE, trimmed, unquoted
from tirada_service.features.chat.reading import read
from tirada_service.features.chat.replies import IN_PRIVATE, faults_of, refusal_line
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.verbs import VERBS, Command, Topic, Verb, verb_of
from tirada_service.features.chat.vocabulary import Unrecognized, Vocabulary
from tirada_service.features.chat.words import Misworded
from tirada_service.model.records import Role


def vocabulary_of(scene: Scene) -> Vocabulary:
    bot = (scene.seat.delegate or scene.seat.member).label if scene.system else ""
    return Vocabulary(scene.preferences.macros, scene.system, bot)


def plan_of(line: TypedLine, scene: Scene) -> Plan:
    """A refusal is a plan too: one that only says why."""
    command = None
    try:
        command = replace(
            read(line.text, vocabulary_of(scene)), prose=line.prose, starts_marked=line.text.startswith(MARKS)
        )
        plan = replace(_plan_either_way(scene, command), recognized=line.text not in ("", "!"))
    except (Refusal, RequestError) as error:
        lines = [refusal_line(error, discreet=scene.discreet)]
        if command is None:  # On the same line, since one that starts with a slash would be a command.
            lines = [
                lines[0].followed_by(Text(" Las órdenes están en /ayuda.", " /help lists the commands."))
            ]
        elif isinstance(error, Misworded):
            usage = Text("Por ejemplo: ", "For example: ") + verb_of(command.verb, scene.system).usage
            lines.append(ReplyLine.of(usage, private=scene.discreet))
        meant = line.text.startswith(MARKS) or bool(command and command.actor)
        recognized = meant and not isinstance(error, Unrecognized)
        plan = Plan(lines=tuple(lines), faults=faults_of(error), recognized=recognized)
    stand_in = IN_PRIVATE if scene.only_events else None
    if scene.as_prose:
        plan, stand_in = replace(plan, recognized=False), scene.as_prose
    return replace(plan, discreet=scene.discreet, stand_in=stand_in, backstage=scene.backstage)


def _plan_either_way(scene: Scene, command: Command) -> Plan:
    """Words in quotes are a name where they can be, and else the reason for a roll."""
    try:
        return _plan(scene, command)
    except Refusal:
        verb, found = verb_of(command.verb, scene.system), ENDS_IN_A_QUOTE.fullmatch(trimmed(command.words))
        if not found or verb.raw or not verb.has_odds or command.reason:
            raise
    scene.only_events = scene.backstage = False
    return _plan(scene, replace(command, words=found["words"], reason=unquoted(found["quote"])))


def _plan(scene: Scene, command: Command) -> Plan:
    verb = verb_of(command.verb, scene.system)
    if not (command.marked or command.from_macro or verb.basic):
        raise Unrecognized(say("Escríbelo con barra, /{it}.", "Type it with a slash, /{it}.", it=verb.word))
    # What a GM's macro holds is as much the GM's own as a secret roll.
    scene.discreet = command.secret or (command.from_macro and scene.seat.is_gm)
    if command.actor:
        _choose_actor(scene, command.actor, command, verb)
    if scene.system and scene.seat.is_gm:
        scene.only_events |= command.secret or not (verb.basic or verb.only_replies or verb.names_no_secret)
    _admit(scene, verb, command)
    if verb.only_replies:
        lines = VERBS[verb](scene, command)
        return Plan(lines=tuple(replace(each, public=None) if command.secret else each for each in lines))
    calls = [_as_asked(scene, call, verb, command) for call in VERBS[verb](scene, command)]
    return Plan(tuple(calls), tuple(ReplyLine.of(each, private=scene.discreet) for each in scene.remarks))


def _choose_actor(scene: Scene, typed: str, command: Command, verb: Verb) -> None:
    """Much prose has a colon, so with no mark before it, a name must be at least near to a character's.

    Getting an answer must not tell the table that one off stage exists. So a GM's secret command is answered
    whatever the name. Otherwise one off stage counts only for an open roll, and is prose until that has been made.
    """
    unknown = say(
        "No hay en escena ningún personaje «{it}». Para nombrar a otro, empieza la línea con barra.",
        'No character "{it}" is on stage. To name any other, start the line with a slash.',
        it=typed,
    )
    if scene.system is None:
        raise Unrecognized(unknown)
    is_meant = command.starts_marked or (scene.seat.is_gm and command.secret)
    if not (is_meant or scene.on_stage.fitting(typed) or scene.on_stage.nearest(typed)):
        scene.as_prose = unknown
        if command.odds or not (verb.has_odds and scene.everyone.fitting(typed)):
            raise Unrecognized(unknown)
    scene.act_as(typed)


def _admit(scene: Scene, verb: Verb, command: Command) -> None:
    if command.odds and not verb.has_odds:
        raise Misworded(
            say("La orden /{it} no tiene probabilidades.", "The command /{it} has no odds.", it=verb.word)
        )
    if not verb.tokenless:
        scene.seat.require(None, verb.system)
    if scene.system and not (verb.only_replies or command.odds):
        scene.seat.require(Role.GM if verb.topic is Topic.GM else Role.PLAYER)


def _as_asked(scene: Scene, call: ActionCall, verb: Verb, command: Command) -> ActionCall:
    """Each roll has a query for its odds, with the same input."""
    if command.odds:
        return replace(call, action=call.action.replace("Roll", "Odds"))
    action, given = action_of(call.action), dict(call.given)
    if scene.system:  # Before the first of several calls.
        scene.seat.require(action.access.role_at(scene.seat))
    if command.reason:
        given["reason"] = command.reason
    if len(given.get("reason") or "") > (limit := scene.caller.budget.limits.name_length):
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"El motivo, tras «#», pasa del límite de {limit} caracteres.",
            f'The reason, after "#", is past the limit of {limit} characters.',
        )
    if command.secret:
        if "secret" not in action.input.model_fields:
            raise Misworded(
                say(
                    "La orden /{it} ocurre ante todos, y no puede ser secreta.",
                    "The command /{it} happens before everyone, and cannot be secret.",
                    it=verb.word,
                )
            )
        given["secret"] = True
    return replace(call, given=given)
