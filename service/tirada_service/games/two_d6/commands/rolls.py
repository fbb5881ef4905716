"""Checks, attacks and castings, and their odds."""

from functools import partial
from typing import Any

from tirada_rules.text import Text, say
from tirada_rules.two_d6.checks import DIFFICULTY_NAMES
from tirada_rules.two_d6.combat.natural_weapons import body_weapons
from tirada_rules.two_d6.magic.spellbook import spell_names
from tirada_rules.two_d6.odds import AttackOdds, CastOdds, CheckOdds, OpposedOdds
from tirada_service.features.chat.commands.conditions import ATTRIBUTES
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.odds import CRITICAL, FUMBLE, SUCCESS, chances, of_a_roll, rounded_mean
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import AND, AT, FIRST, WITH, after, everyone, target, targets
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import AGAINST, Words, missing, word
from tirada_service.games.two_d6.commands.belongings import item_names, items_of, keep_hidden, state_of
from tirada_service.games.two_d6.table import game_of
from tirada_service.model.records import GameSystem

_DIFFICULTIES = Names.of(
    {str(number): [name] for number, name in DIFFICULTY_NAMES.items()},
    Text("No existe la dificultad", "There is no difficulty"),
)
_NUMBER = r"[0-9]{1,9}\b"

_METRES = r"(?P<metres>[0-9]{1,9}(?:[.,][0-9]{1,9})?)"
_UNIT = r" ?(?:m|mts?|metros?|meters?|metres?)\b"
_AT_A_DISTANCE = rf"{word('a', 'at', 'desde', 'from')} {_METRES}(?:{_UNIT}|\b)"
_DISTANCE = rf"\b{_METRES}{_UNIT}"
_CIRCUMSTANCES: dict[str, dict[str, Any]] = {
    word("(?:a )?cubierto", "(?:in )?cover"): {"cover": True},
    word("en movimiento", "moving"): {"moving": True},
    word("peque[ñn][oa]", "small"): {"size": "SMALL"},
    word("grande", "large"): {"size": "LARGE"},
}
_WILLING = word("voluntari[oa]s?", "willing")
_verb = partial(Verb, Topic.GAME, basic=True, system=GameSystem.TWO_D6)


def _attributes(_: Scene) -> Names:
    return ATTRIBUTES


def _weapons(scene: Scene) -> Names:
    attacker = scene.actor()
    return item_names(
        [*(it for it in items_of(scene, attacker) if it.use), *body_weapons(state_of(attacker))]
    )


def _known_spells(scene: Scene) -> Names:
    spells = game_of(scene.seat).spells
    return Names.among(spells[id].name for id in state_of(scene.actor()).spells if id in spells)


@_verb(
    Text("prueba", "check"),
    Text("una prueba", "a check"),
    Text("fuerza difícil +1", "strength hard +1"),
    offers={FIRST: _attributes, " ": lambda _: _DIFFICULTIES},
    has_odds=True,
)
def check(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, " ", AGAINST, _NUMBER)
    given: dict[str, Any] = {"characterId": scene.actor().id}
    given["attribute"] = _attribute(words)
    while words.remain():
        if "difficulty" in given:
            raise words.not_understood()
        words.take(AGAINST)
        number = words.take(_NUMBER)
        named = (
            number[0] if number else words.required(Text("la dificultad", "the difficulty"), _DIFFICULTIES)
        )
        given["difficulty"] = int(named if number else _DIFFICULTIES.find(named))
    return [ActionCall("checkRoll", given | {"modifier": words.added})]


@_verb(
    Text("pega", "strike"),
    Text("un golpe", "a blow"),
    Text("trasgo 2 con hacha", "goblin 2 with axe"),
    ("pegar", "ataca", "attack"),
    offers={FIRST: everyone, after(WITH): _weapons},
    has_odds=True,
)
def strike(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, WITH)
    given = _aimed(scene, words)
    while words.remain():
        given["weapon"] = _weapon(scene, words)
    return [ActionCall("meleeRoll", given | {"modifier": words.added})]


@_verb(
    Text("dispara", "shoot"),
    Text("un disparo", "a shot"),
    Text("trasgo 2 a 20 m", "goblin 2 at 20 m"),
    ("disparar",),
    offers={FIRST: everyone, after(WITH): _weapons},
    has_odds=True,
)
def shoot(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, WITH, _AT_A_DISTANCE, _DISTANCE, *_CIRCUMSTANCES)
    given = _aimed(scene, words)
    while words.remain():
        if found := words.take(_AT_A_DISTANCE) or words.take(_DISTANCE):
            given["distance"] = float(found["metres"].replace(",", "."))
        elif circumstance := next(filter(words.take, _CIRCUMSTANCES), None):
            given |= _CIRCUMSTANCES[circumstance]
        else:
            given["weapon"] = _weapon(scene, words)
    if "distance" not in given:
        raise missing(Text("la distancia, en metros", "the distance, in metres"))
    return [ActionCall("shotRoll", given | {"modifier": words.added})]


@_verb(
    Text("conjura", "cast"),
    Text("magia", "magic"),
    Text("rayo a trasgo 2", "bolt at goblin 2"),
    ("conjurar",),
    offers={FIRST: _known_spells, after(AT, AND): everyone},
    has_odds=True,
)
def cast(scene: Scene, command: Command) -> list[ActionCall]:
    words, known = Words(command.words, _WILLING), _known_spells(scene)
    given: dict[str, Any] = {"casterId": scene.actor().id}
    given["spell"] = known.completed(words.required(Text("el conjuro", "the spell"), known, AT))
    keep_hidden(scene, spell_names(game_of(scene.seat).spells).get(given["spell"]))
    ids: list[str] = []
    while words.remain():
        if words.take(_WILLING):
            given["willing"] = True
        elif not ids and words.take(AT):
            ids = [each.id for each in targets(scene, words)]
        else:
            raise words.not_understood()
    given |= {"targetIds": ids} if ids[1:] else {"targetId": ids[0]} if ids else {}
    return [ActionCall("castRoll", given | {"modifier": words.added})]


@_verb(
    Text("bastón", "staff"),
    Text("un ataque mágico con el bastón", "a magic attack through a staff"),
    Text("trasgo 2", "goblin 2"),
    offers={FIRST: everyone},
    has_odds=True,
    basic=False,
)
def staff(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words)
    given = _aimed(scene, words)
    if words.remain():
        raise words.not_understood()
    return [ActionCall("staffRoll", given | {"modifier": words.added})]


@_verb(
    Text("enfrenta", "opposed"),
    Text(
        "una tirada enfrentada; el rival puede ir con otro atributo",
        "an opposed roll; the rival may go with another attribute",
    ),
    Text("fuerza contra Roi", "strength vs Roi"),
    ("enfrentada", "enfrentar"),
    offers={FIRST: _attributes, after(WITH): _attributes, after(AGAINST): everyone},
    has_odds=True,
    basic=False,
)
def opposed(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, AGAINST, WITH)
    own = {"characterId": scene.actor().id, "attribute": _attribute(words)}
    if not (words.remain() and words.take(rf"{AGAINST}|{AT}")):
        raise missing(Text("contra quién", "the rival"))
    bonus, rival = words.added, own | {"characterId": target(scene, words).id}
    if words.remain() and words.take(WITH):
        rival["attribute"] = _attribute(words)
    if words.remain():
        raise words.not_understood()
    sides = [{**own, "modifier": bonus}, {**rival, "modifier": words.added - bonus}]
    return [ActionCall("opposedRoll", {"sides": sides})]


@of_a_roll.register
def _opposed_odds(odds: OpposedOdds) -> Text:
    wins, loses = odds.sides
    return chances(
        (Text("Gana", "Win"), wins), (Text("empata", "tie"), odds.tie), (Text("pierde", "lose"), loses)
    )


@of_a_roll.register
def _check_odds(odds: CheckOdds) -> Text:
    return chances((SUCCESS, odds.success), (CRITICAL, odds.critical), (FUMBLE, odds.fumble))


@of_a_roll.register
def _attack_odds(odds: AttackOdds) -> Text:
    hit, kill = Text("Acierta", "Hit"), Text("mata", "kill")
    wounds = say(" Heridas de media: {n}.", " Mean wounds: {n}.", n=rounded_mean(odds.mean_wounds))
    return (
        chances((hit, odds.hit), (kill, odds.kill), (CRITICAL, odds.critical), (FUMBLE, odds.fumble)) + wounds
    )


@of_a_roll.register
def _cast_odds(odds: CastOdds) -> Text:
    resisted, backfire = Text("resistido", "resisted"), Text("se vuelve en contra", "backfire")
    return chances((SUCCESS, odds.success), (resisted, odds.resisted), (backfire, odds.backfire))


def _aimed(scene: Scene, words: Words) -> dict[str, Any]:
    return {"attackerId": scene.actor().id, "targetId": target(scene, words).id}


def _weapon(scene: Scene, words: Words) -> str:
    if not words.take(WITH):
        raise words.not_understood()
    names = _weapons(scene)
    typed = words.required(Text("el arma", "the weapon"), names)
    if (item := game_of(scene.seat).catalog.names.get(typed)) or not names.fitting(typed):
        keep_hidden(scene, item)
    return typed if item else names.completed(typed)


def _attribute(words: Words) -> str:
    words.take(word("de", "of"))
    return ATTRIBUTES.find(words.required(Text("el atributo", "the attribute"), ATTRIBUTES))
