"""Health and the road: wounding, healing, herbs, rest, the inn and travel."""

from functools import partial
from typing import Any

from tirada_rules.text import Text, say
from tirada_service.engine.fields import MOST_LINES
from tirada_service.features.chat.amounts import AMOUNT, adjusting, count_in, targets_and_amount
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import AT, FIRST, SEVERAL, after, cast_of, everyone, target
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Misworded, Words, missing, word
from tirada_service.games.two_d6.commands.belongings import carried, one_item
from tirada_service.games.two_d6.table import game_of
from tirada_service.model.records import GameSystem

_verb = partial(Verb, system=GameSystem.TWO_D6)
_ON = rf"(?:{AT}|{word('en', 'con', 'para', 'for')})"
_HEALING = rf"(?:{word('cura', 'curando', 'heals?', 'healing', 'por', 'for')} )?(?P<dice>{AMOUNT})"
_NIGHTS = rf"\b(?P<nights>[0-9]{{1,9}}) ?{word('noches?', 'nights?')}"
_KILOMETRES = r"\b(?P<km>[0-9]{1,9}(?:[.,][0-9]{1,2})?) ?(?:km|kil[oó]metr[oe]s?|kilometers?)\b"


def _adjusted(scene: Scene, command: Command, sign: int) -> list[ActionCall]:
    words = Words(command.words)
    records, amount = targets_and_amount(scene, words)
    words.take(word("(?:de |of )?(?:vida|salud|health|life)"))
    words.require_end()
    return [adjusting("healthAdjust", each, amount, sign) for each in records]


@_verb(
    Topic.TOOLS,
    Text("hiere", "wound"),
    Text("quita salud, sin contar la armadura", "takes health, whatever the armour"),
    Text("Roi 3", "Roi 3"),
    ("herir",),
    offers={FIRST: everyone},
)
def wound(scene: Scene, command: Command) -> list[ActionCall]:
    return _adjusted(scene, command, -1)


@_verb(
    Topic.TOOLS,
    Text("cura", "heal"),
    Text("devuelve salud, también a un muerto", "gives health back, to the dead too"),
    Text("Roi 1d6", "Roi 1d6"),
    ("curar",),
    offers={FIRST: everyone},
)
def heal(scene: Scene, command: Command) -> list[ActionCall]:
    return _adjusted(scene, command, +1)


def _consumables(scene: Scene) -> Names:
    return carried(scene, lambda item: item.consumable)


@_verb(
    Topic.EQUIPMENT,
    Text("usa", "use"),
    Text(
        "gasta algo; las hierbas, con lo que curan y a quién",
        "uses something up; herbs, with how much and whom",
    ),
    Text("hierbas 1d4 en Roi", "herbs 1d4 on Roi"),
    ("usar",),
    offers={FIRST: _consumables, after(_ON): everyone},
)
def use(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, _HEALING)
    given: dict[str, Any] = {"characterId": scene.actor().id, "quantity": count_in(words)}
    words.take(word("an?"))
    typed = words.required(Text("qué usar", "what to use"), _consumables(scene), _ON)
    given |= {key: it for key, it in one_item(scene, typed, _consumables).items() if it is not None}
    while words.more():
        if "healing" not in given and (found := words.take(_HEALING)):
            given["healing"] = found["dice"]
        elif "targetId" not in given and words.take(_ON):
            given["targetId"] = target(scene, words).id
        else:
            raise words.not_understood()
    if (item := game_of(scene.seat).catalog.names.get(given["item"])) and item.heals:
        _require_healing(given, game_of(scene.seat).house_rules.herb_healing, Text("hierbas", "herbs"))
    return [ActionCall("equipmentUse", given)]


def _require_healing(given: dict[str, Any], rule: str | None, rule_name: Text) -> None:
    if rule is None and "healing" not in given:
        raise Misworded(
            say(
                "Indica cuánto cura, con un número o unos dados, o que el DJ lo fije con /casa {it} 1d4.",
                "Say how much it heals, as a number or dice, or have the GM fix it with /house {it} 1d4.",
                it=rule_name,
            )
        )


def _of_a_party(scene: Scene, command: Command, **clauses: str) -> dict[str, Any]:
    """Each clause fills the field of its name. With no names, it is the sender's character or, for a GM, the party."""
    words, given = Words(command.words, *clauses.values()), dict[str, Any]()
    while words.more():
        for field, clause in clauses.items():
            if field not in given and (found := words.take(clause)):
                given[field] = found[1]
                break
        else:
            if "characterIds" in given:
                raise words.not_understood()
            given["characterIds"] = [each.id for each in cast_of(scene, words, scene.is_alive)]
    if "characterIds" not in given:
        whole = scene.records(scene.party(MOST_LINES + 1)) if scene.seat.is_gm and not command.actor else []
        given["characterIds"] = [each.id for each in filter(scene.is_alive, whole)] or [scene.actor().id]
    return given


@_verb(
    Topic.GAME,
    Text("descansa", "rest"),
    Text("un descanso, con lo que cura", "a rest, with how much it heals"),
    Text("1d6", "1d6"),
    ("descansar", "descanso"),
    offers=SEVERAL,
)
def rest(scene: Scene, command: Command) -> list[ActionCall]:
    given = _of_a_party(scene, command, healing=_HEALING)
    _require_healing(given, game_of(scene.seat).house_rules.rest_healing, Text("descanso", "rest"))
    return [ActionCall("partyRest", given)]


@_verb(
    Topic.GAME,
    Text("posada", "inn"),
    Text("paga cama y comida, con lo que cura", "pays for bed and board, with how much it heals"),
    Text("1 noche 1d6", "1 night 1d6"),
    offers=SEVERAL,
)
def inn(scene: Scene, command: Command) -> list[ActionCall]:
    given = _of_a_party(scene, command, nights=_NIGHTS, healing=_HEALING)
    return [ActionCall("innStay", given | {"nights": int(given.get("nights", 1))})]


@_verb(
    Topic.GM,
    Text("viaja", "travel"),
    Text("el grupo camina, y come sus raciones", "the party walks, and eats its rations"),
    Text("20 km", "20 km"),
    ("viajar", "viaje"),
    offers=SEVERAL,
)
def travel(scene: Scene, command: Command) -> list[ActionCall]:
    given = _of_a_party(scene, command, distance=_KILOMETRES)
    if "distance" not in given:
        raise missing(Text("la distancia, en km", "the distance, in km"))
    return [ActionCall("partyTravel", given | {"distance": float(given["distance"].replace(",", "."))})]
