"""The commands of the d12 game."""

from functools import partial
from typing import Any

from tirada_rules import d12
from tirada_rules.d12.odds import D12MagicOdds, D12SkillOdds
from tirada_rules.names import namesake
from tirada_rules.text import Text, first_few, number, say
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.odds import CRITICAL, SUCCESS, chances, of_a_roll
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import AND, AT, WITH, targets
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Words, word
from tirada_service.model.records import CharacterRecord, GameSystem, Visibility

_JOINED = rf"\+(?! ?[0-9])|{AND}|{WITH}"
_DAMAGE = r"\b[0-9]*d[0-9][^ ,]*"
"""It has no spaces, which tells its `+3` from a difficulty."""
_COUNTER = word("en", "in", "from")
_verb = partial(Verb, Topic.GAME, basic=True, system=GameSystem.D12)


@_verb(
    Text("prueba", "check"),
    Text("una prueba", "a check"),
    Text("destreza pelea +2", "dexterity brawl +2"),
    has_odds=True,
)
def check(scene: Scene, command: Command) -> list[ActionCall]:
    words, state = Words(command.words), _state(scene)
    attributes, skills = (
        Names.among(each.name for each in them) for them in (state.attributes, state.skills)
    )
    typed = words.required(Text("el atributo", "the attribute"), attributes, " ", _JOINED)
    given: dict[str, Any] = {"characterId": scene.actor().id, "attribute": attributes.completed(typed)}
    if words.remain():
        words.take(_JOINED)
        given["skill"] = skills.completed(words.required(Text("la habilidad", "the skill"), skills))
    if words.remain():
        raise words.not_understood()
    return [ActionCall("d12SkillRoll", given | {"difficulty": words.added})]


@_verb(
    Text("conjura", "cast"),
    Text("magia", "magic"),
    Text("fuego 1d6+3 a trasgo 2", "fire 1d6+3 at goblin 2"),
    ("conjurar",),
    has_odds=True,
)
def cast(scene: Scene, command: Command) -> list[ActionCall]:
    words, state = Words(command.words, AT, WITH, _DAMAGE, _COUNTER), _state(scene)
    given: dict[str, Any] = {"characterId": scene.actor().id}
    # "Camino del Fuego" also answers to its tags, and to "fuego".
    traits = Names.of({it.name: [it.name, *it.tags, *it.name.split()[-1:]] for it in state.traits})
    if typed := words.name(traits):
        given["trait"] = namesake(typed, [each.name for each in state.traits]) or traits.completed(typed)
    victims: list[CharacterRecord] = []
    counter = None
    while words.remain():
        if found := words.take(rf"(?:{WITH} )?({_DAMAGE})"):
            given["damage"] = found[1]
        elif words.take(WITH) or ("tags" in given and not victims and _is_a_tag(words)):
            tags = Names.among(tag for trait in state.traits for tag in trait.tags)
            tag = tags.completed(words.required(Text("la etiqueta", "the tag"), tags, AND))
            given["tags"] = [*given.get("tags", ()), tag]
        elif not victims and words.take(AT):
            victims = targets(scene, words)
        elif victims and words.take(_COUNTER):
            counters = Names.among(_counters(victims[0]) if scene.seat.sees_sheet(victims[0]) else ())
            counter = counters.completed(words.required(Text("el contador", "the counter"), counters))
        else:
            raise words.not_understood()
    if victims and "damage" in given:
        given |= {"targetIds": [each.id for each in victims], "counter": counter}
    elif seen := [each.name for each in victims if each.visibility is not Visibility.OFFSTAGE]:
        aim = say("sobre {who}", "at {who}", who=first_few(seen, 3))[scene.caller.language]
        given["reason"] = command.reason or aim[: scene.caller.budget.limits.name_length]
    return [ActionCall("d12MagicRoll", given | {"difficulty": words.added})]


@of_a_roll.register
def _skill_odds(odds: D12SkillOdds) -> Text:
    return _needs(odds.target) + chances((SUCCESS, odds.success))


@of_a_roll.register
def _magic_odds(odds: D12MagicOdds) -> Text:
    return _needs(odds.target) + chances(
        (Text("Efecto completo", "Full effect"), odds.full),
        (Text("reducido", "reduced"), odds.reduced),
        (CRITICAL, odds.critical),
        (Text("percance", "mishap"), odds.mishap),
    )


def _needs(target: int) -> Text:
    return say("Hace falta un {n}. ", "It takes a roll of {n}. ", n=number(target))


def _is_a_tag(words: Words) -> bool:
    """Whether a list of tags goes on."""
    return bool(words.take(AND) or words.take(rf"(?!{AT}|{_COUNTER})"))


def _counters(character: CharacterRecord) -> list[str]:
    return list(character.d12.counters) if character.d12 else []


def _state(scene: Scene) -> d12.Character:
    state = scene.actor().d12
    assert state, "the campaign plays this game"
    return state
