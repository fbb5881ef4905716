"""Checks, magic, damage and gifts, and their odds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tirada_rules import d12
from tirada_rules.d12.odds import D12MagicOdds, D12SkillOdds
from tirada_rules.names import namesake
from tirada_rules.text import Text, first_few, number, say
from tirada_service.features.chat.amounts import AMOUNT
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.odds import CRITICAL, SUCCESS, chances, of_a_roll
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import AND, AT, FIRST, WITH, after, everyone, targets
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Words, missing, word
from tirada_service.model.records import CharacterRecord, GameSystem, Visibility

_JOINED = rf"\+(?! ?[0-9])|{AND}|{WITH}"
_DAMAGE = r"\b[0-9]*d[0-9][^ ,]*"
"""It has no spaces, which tells its `+3` from a difficulty."""
COUNTER = word("en", "in", "from")
_verb = partial(Verb, Topic.GAME, basic=True, system=GameSystem.D12)
_ON = rf"{AT}|{word('to')}"


def state_of(character: CharacterRecord) -> d12.Character:
    assert character.d12, "the campaign plays this game"
    return character.d12


def _own(field: str) -> Callable[[Scene], Names]:
    """The names in one list of the sheet."""
    return lambda scene: Names.among(each.name for each in getattr(state_of(scene.actor()), field))


@_verb(
    Text("prueba", "check"),
    Text("una prueba", "a check"),
    Text("destreza pelea +2", "dexterity brawl +2"),
    offers={FIRST: _own("attributes"), " ": _own("skills")},
    has_odds=True,
)
def check(scene: Scene, command: Command) -> list[ActionCall]:
    words, attributes, skills = Words(command.words), _own("attributes")(scene), _own("skills")(scene)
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
    offers={FIRST: _own("traits"), after(AT, AND): everyone},
    has_odds=True,
)
def cast(scene: Scene, command: Command) -> list[ActionCall]:
    words, state = Words(command.words, AT, WITH, _DAMAGE, COUNTER), state_of(scene.actor())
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
        elif victims and words.take(COUNTER):
            counter = _counter(scene, words, victims[0])
        else:
            raise words.not_understood()
    if victims and "damage" in given:
        given |= {"targetIds": [each.id for each in victims], "counter": counter}
    elif seen := [each.name for each in victims if each.visibility is not Visibility.OFFSTAGE]:
        aim = say("sobre {who}", "at {who}", who=first_few(seen, 3))[scene.caller.language]
        given["reason"] = command.reason or aim[: scene.caller.budget.limits.name_length]
    return [ActionCall("d12MagicRoll", given | {"difficulty": words.added})]


@_verb(
    Text("daño", "damage"),
    Text("el daño de un arma, o de unos dados", "the damage of a weapon, or of some dice"),
    Text("espada a lobo", "sword at wolf"),
    offers={FIRST: _own("weapons"), after(_ON, AND): everyone},
    basic=False,
)
def damage(scene: Scene, command: Command) -> list[ActionCall]:
    """With one weapon on the sheet, it need not be named."""
    words, weapons = Words(command.words, _ON, COUNTER), state_of(scene.actor()).weapons
    words.take(rf"{WITH}|{word('de', 'of')}")
    if dice := words.take(AMOUNT):
        source = {"damage": dice[0]}
    elif typed := words.name(names := _own("weapons")(scene)):
        source = {"weapon": names.completed(typed)}
    elif len(weapons) == 1:
        source = {"weapon": weapons[0].name}
    else:
        raise missing(Text("el arma, o los dados", "the weapon, or the dice"))
    return [ActionCall("d12DamageRoll", source | _dealt(scene, words))]


@_verb(
    Text("don", "gift"),
    Text("usa un don", "uses a gift"),
    Text("sanar a Uxía", "mend on Uxía"),
    offers={FIRST: _own("gifts"), after(_ON, AND): everyone},
    basic=False,
)
def gift(scene: Scene, command: Command) -> list[ActionCall]:
    words, gifts = Words(command.words, _ON, COUNTER), _own("gifts")(scene)
    name = gifts.completed(words.required(Text("el don", "the gift"), gifts))
    return [ActionCall("d12GiftRoll", {"gift": name} | _dealt(scene, words))]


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
    return bool(words.take(AND) or words.take(rf"(?!{AT}|{COUNTER})"))


def _counter(scene: Scene, words: Words, victim: CharacterRecord) -> str:
    counters = Names.among(state_of(victim).counters if scene.seat.sees_sheet(victim) else ())
    return counters.completed(words.required(Text("el contador", "the counter"), counters))


def _dealt(scene: Scene, words: Words) -> dict[str, Any]:
    """Who rolls, and on whom it falls."""
    given: dict[str, Any] = {"characterId": scene.actor().id}
    if words.more() and words.take(_ON):
        victims = targets(scene, words)
        given["targetIds"] = [each.id for each in victims]
        if words.take(COUNTER):
            given["counter"] = _counter(scene, words, victims[0])
    words.require_end()
    return given
