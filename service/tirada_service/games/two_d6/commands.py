"""The commands of the 2d6 game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from tirada_rules import two_d6
from tirada_rules.names import Glossary
from tirada_rules.text import Text, say
from tirada_rules.two_d6 import Spell
from tirada_rules.two_d6.character.stats import LABELS, Attribute, Stat
from tirada_rules.two_d6.checks import DIFFICULTY_NAMES
from tirada_rules.two_d6.combat.natural_weapons import body_weapons
from tirada_rules.two_d6.equipment.catalog import names_of
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.game import Game
from tirada_rules.two_d6.magic.spellbook import spell_names
from tirada_rules.two_d6.odds import AttackOdds, CastOdds, CheckOdds
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.odds import CRITICAL, FUMBLE, SUCCESS, chances, of_a_roll, rounded_mean
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import AT, WITH, target, targets
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import AGAINST, Words, missing, word
from tirada_service.games.two_d6.roster_items import Mark, entries
from tirada_service.games.two_d6.table import game_of
from tirada_service.model.records import GameSystem

_ATTRIBUTES = Names.of(
    {each: [LABELS[Stat(each)]] for each in Attribute}, Text("No existe el atributo", "There is no attribute")
)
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


@_verb(
    Text("prueba", "check"),
    Text("una prueba", "a check"),
    Text("fuerza difícil +1", "strength hard +1"),
    has_odds=True,
)
def check(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, " ", AGAINST, _NUMBER)
    given: dict[str, Any] = {"characterId": scene.actor().id}
    words.take(word("de", "of"))
    given["attribute"] = _ATTRIBUTES.find(words.required(Text("el atributo", "the attribute"), _ATTRIBUTES))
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
    has_odds=True,
)
def cast(scene: Scene, command: Command) -> list[ActionCall]:
    words, spells = Words(command.words, _WILLING), game_of(scene.seat).spells
    given: dict[str, Any] = {"casterId": scene.actor().id}
    known = Names.among(spells[id].name for id in _state(scene).spells if id in spells)
    given["spell"] = known.completed(words.required(Text("el conjuro", "the spell"), known, AT))
    _keep_hidden(scene, given["spell"], lambda game: spell_names(game.spells))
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
    Text("compra", "buy"),
    Text("una compra", "a purchase"),
    Text("escudo, 2 antorchas", "shield, 2 torches"),
    ("comprar",),
)
def buy(scene: Scene, command: Command) -> list[ActionCall]:
    buyer, game = scene.actor(), game_of(scene.seat)
    cart = list(entries(command.words, game))
    if not cart:
        raise missing(Text("qué comprar", "what to buy"))
    unknown = any(game.catalog.names.get(each.item) is None for each in cart)
    on_sale = _items([item for item in game.catalog if not (item.retired or item.hidden)] if unknown else [])
    items = [
        {
            "item": each.item if game.catalog.names.get(each.item) else on_sale.completed(each.item),
            "quantity": each.quantity,
            "stow": each.mark is Mark.STOWED,
        }
        for each in cart
    ]
    if any(item and item.hidden for item in (game.catalog.names.get(each.item) for each in cart)):
        known = _as_players_know_it(scene)
        scene.answer_the_table_apart(
            lambda: [known.catalog.names.find(it.item) for it in entries(command.words, known)]
        )
    return [ActionCall("equipmentBuy", {"characterId": buyer.id, "items": items})]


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
    state = _state(scene)
    carried = [item for item in game_of(scene.seat).catalog.in_order(state.inventory) if item.use]
    names = _items([*carried, *body_weapons(state)])
    typed = words.required(Text("el arma", "the weapon"), names)
    _keep_hidden(scene, typed, lambda game: game.catalog.names)
    return typed if game_of(scene.seat).catalog.names.get(typed) else names.completed(typed)


def _keep_hidden(
    scene: Scene, typed: str, names_in: Callable[[Game], Glossary[Item] | Glossary[Spell]]
) -> None:
    if (named := names_in(game_of(scene.seat)).get(typed)) and named.hidden:
        scene.answer_the_table_apart(lambda: names_in(_as_players_know_it(scene)).find(typed))


def _as_players_know_it(scene: Scene) -> Game:
    return game_of(replace(scene.seat, is_gm=False))


def _items(items: list[Item]) -> Names:
    """The id of a campaign's own item is no word."""
    return Names.of({item.id: [item.name] if item.custom else names_of(item) for item in items})


def _state(scene: Scene) -> two_d6.Character:
    state = scene.actor().two_d6
    assert state, "the campaign plays this game"
    return state
