"""Conditions and hazards."""

from typing import Any

from tirada_rules.effects import LABELS, Attribute, Stat
from tirada_rules.text import Text
from tirada_service.features.chat.amounts import AMOUNT
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.prose import as_a_name, trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import AND, AT, SEVERAL, WITH, after, cast_of, everyone, targets
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import AGAINST, SIGNED, Words, missing, signed_in, word

ATTRIBUTES = Names.of(
    {each: [LABELS[Stat(each)]] for each in Attribute}, Text("No existe el atributo", "There is no attribute")
)
DAMAGE = rf"{word('da[ñn]o', 'damage')}:? ?(?P<dice>{AMOUNT})"
HEALING = rf"{word('cura', 'curaci[oó]n', 'heals?', 'healing')}:? ?(?P<dice>{AMOUNT})"
_STATS = Names.of({each: [LABELS[each]] for each in Stat}, Text("No existe el valor", "There is no value"))
_ROUNDS = (
    rf"(?:{word('durante', 'por', 'for')} )?\b(?P<rounds>[0-9]{{1,9}})"
    rf"(?: ?{word('asaltos?', 'rondas?', 'turnos?', 'rounds?', 'turns?')}|(?=,|\.?$))"
)
_EFFECT = rf"\b(?P<stat>(?:maximum )?[^\W\d]+(?: m[aá]xima)?) ?{SIGNED}"
_COUNTER = word("en", "in")
_CONDITION = Text("la condición", "the condition")


@Verb(
    Topic.TOOLS,
    Text("estado", "condition"),
    Text(
        "pone una condición; también con cura 2, o pegar -2",
        "sets a condition; also with healing 2, or melee -2",
    ),
    Text("Roi veneno 2 asaltos daño 1d4", "Roi poison 2 rounds damage 1d4"),
    ("condición",),
    offers=SEVERAL,
)
def set_condition(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, _ROUNDS, DAMAGE, HEALING, _EFFECT, ",", r"\b[0-9]")
    words.take(AT)
    bearers = targets(scene, words, " ")
    condition: dict[str, Any] = {"name": as_a_name(trimmed(words.required(_CONDITION, Names.among(()))))}
    while words.more():
        if found := words.take(_ROUNDS):
            condition["rounds"] = int(found["rounds"])
        elif found := words.take(DAMAGE):
            condition["damage"] = found["dice"]
        elif found := words.take(HEALING):
            condition["healing"] = found["dice"]
        elif found := words.take(_EFFECT):
            effect = {"stat": _STATS.find(found["stat"]), "value": signed_in(found)}
            condition["effects"] = [*condition.get("effects", ()), effect]
        elif words.take(_COUNTER):
            condition["counter"] = trimmed(words.name(Names.among(())))
        else:
            raise words.not_understood()
    return [
        ActionCall("conditionSet", {"characterIds": [each.id for each in bearers], "condition": condition})
    ]


@Verb(
    Topic.TOOLS,
    Text("levanta", "lift"),
    Text("quita una condición", "lifts a condition"),
    Text("Roi veneno", "Roi poison"),
    ("levantar",),
    offers=SEVERAL,
)
def lift_condition(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words)
    words.take(AT)
    bearers = targets(scene, words, " ")
    if not (typed := trimmed(words.rest)):
        raise missing(_CONDITION)
    seen = (each.state.conditions.values() for each in bearers if scene.seat.sees_sheet(each))
    name = Names.among(condition.name for its in seen for condition in its).completed(typed)
    return [ActionCall("conditionLift", {"characterIds": [each.id for each in bearers], "name": name})]


@Verb(
    Topic.GM,
    Text("peligro", "hazard"),
    Text(
        "daña a varios; en 2d6, con destreza 12 se esquiva",
        "harms several; in 2d6, with dexterity 12 avoids it",
    ),
    Text("foso 1d6 a Brunilda y Roi", "pit 1d6 at Brunilda and Roi"),
    offers={after(AT, AND): everyone, after(WITH): lambda _: ATTRIBUTES},
)
def hazard(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, WITH)
    name = (
        as_a_name(trimmed(words.name(Names.among(()), AMOUNT)))
        or Text("Peligro", "Hazard")[scene.caller.language]
    )
    if not (damage := words.take(AMOUNT)):
        raise missing(Text("el daño", "the damage"))
    words.take(AT)
    victims = [each.id for each in cast_of(scene, words, scene.is_alive)]
    given: dict[str, Any] = {"name": name, "damage": damage[0], "characterIds": victims}
    if words.take(WITH):
        given["attribute"] = ATTRIBUTES.find(words.name(ATTRIBUTES, AGAINST, AMOUNT))
        if difficulty := words.take(rf"(?:{AGAINST} ?)?([0-9]{{1,9}})\b"):
            given["difficulty"] = int(difficulty[1])
    words.require_end()
    return [ActionCall("hazardRoll", given)]
