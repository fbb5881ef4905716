"""Changing counters and possessions."""

import re
from collections.abc import Iterable
from functools import partial

from tirada_rules.d12.health import counter_meant
from tirada_rules.text import Text
from tirada_service.features.chat.amounts import adjusting, count_in, targets_and_amount
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.prose import as_a_name, trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import FIRST, TO, after, everyone, playable, thing_and_target
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Words, missing, word
from tirada_service.games.d12.commands.rolls import COUNTER, state_of
from tirada_service.model.records import CharacterRecord, GameSystem

_verb = partial(Verb, system=GameSystem.D12)
_WHAT = Text("qué", "what")
_TIMES = re.compile(r"(?P<name>\D.*) [x×](?P<count>[0-9]{1,9})\.?", re.I)
_PRICE = re.compile(
    rf"(?P<what>.+) {word('por', 'for')} (?P<price>[0-9]{{1,9}}) (?:de )?(?P<counter>.+)", re.I
)


def _adjusted(scene: Scene, command: Command, sign: int) -> list[ActionCall]:
    words = Words(command.words, COUNTER)
    records, amount = targets_and_amount(scene, words)
    words.take(rf"{COUNTER}|{word('de', 'of')}")
    typed = trimmed(words.rest)

    def counter_of(record: CharacterRecord) -> str:
        state = state_of(record)
        return counter_meant(state, Names.among(state.counters).completed(typed) if typed else None)

    return [adjusting("d12CounterAdjust", each, amount, sign, counter=counter_of(each)) for each in records]


@_verb(
    Topic.CHARACTER,
    Text("hiere", "wound"),
    Text("baja la salud, o el contador que nombres", "lowers health, or the counter that you name"),
    Text("Uxía 3", "Uxía 3"),
    ("herir",),
    offers={FIRST: playable},
)
def wound(scene: Scene, command: Command) -> list[ActionCall]:
    return _adjusted(scene, command, -1)


@_verb(
    Topic.CHARACTER,
    Text("cura", "heal"),
    Text("sube la salud, o el contador que nombres", "raises health, or the counter that you name"),
    Text("Uxía 1d6 Vida", "Uxía 1d6 Life"),
    ("curar",),
    offers={FIRST: playable},
)
def heal(scene: Scene, command: Command) -> list[ActionCall]:
    return _adjusted(scene, command, +1)


def _counted(text: str) -> tuple[int, str]:
    """Of "2 velas", or of "vela x2" as a sheet is typed."""
    words = Words(f"{found['count']} {found['name']}" if (found := _TIMES.fullmatch(text)) else text)
    count = count_in(words)
    words.take(word("de", "of", "una?", "an?") + " ")
    if not (name := as_a_name(words.rest)):
        raise missing(_WHAT)
    return count, name


def _held(typed: str, names: Iterable[str]) -> str | None:
    """The one with that name, in the singular or the plural."""
    held = Names.among(names)
    forms = (typed, typed.removesuffix("s"), typed.removesuffix("es"), f"{typed}s", f"{typed}es")
    return next((held.find(form) for form in forms if form in held), None)


def _counter_or_item(character: CharacterRecord, name: str, *, may_be_new: bool = False) -> dict[str, str]:
    state = state_of(character)
    if counter := _held(name, state.counters):
        return {"counter": counter}
    return {
        "item": _held(name, state.items) or (name if may_be_new else Names.among(state.items).completed(name))
    }


def _gained(scene: Scene, character: CharacterRecord, text: str, sign: int) -> list[ActionCall]:
    scene.table.own(character.id)
    count, name = _counted(text)
    what = _counter_or_item(character, name, may_be_new=sign > 0)
    action = "d12CounterAdjust" if "counter" in what else "d12ItemAdjust"
    return [ActionCall(action, {"characterId": character.id, "amount": sign * count, **what})]


def _belongings(scene: Scene) -> Names:
    state = state_of(scene.actor())
    return Names.among([*state.items, *state.counters])


@_verb(
    Topic.EQUIPMENT,
    Text("concede", "grant"),
    Text("suma a un contador, o da un objeto", "adds to a counter, or gives an item"),
    Text("10 monedas a Uxía", "10 coins to Uxía"),
    ("conceder",),
    offers={after(TO): playable},
)
def grant(scene: Scene, command: Command) -> list[ActionCall]:
    what, receiver = thing_and_target(scene, command.words, _WHAT)
    return _gained(scene, receiver, what, +1)


@_verb(
    Topic.EQUIPMENT,
    Text("quita", "take"),
    Text("resta de un contador, o retira un objeto", "takes from a counter, or takes an item away"),
    Text("2 monedas a Uxía", "2 coins from Uxía"),
    ("quitar",),
    offers={after(TO): playable},
)
def take(scene: Scene, command: Command) -> list[ActionCall]:
    what, loser = thing_and_target(scene, command.words, _WHAT)
    return _gained(scene, loser, what, -1)


@_verb(
    Topic.EQUIPMENT,
    Text("da", "give"),
    Text("entrega un objeto, o algo de un contador", "hands over an item, or some of a counter"),
    Text("5 monedas a Uxía", "5 coins to Uxía"),
    ("dar",),
    offers={FIRST: _belongings, after(TO): everyone},
)
def give(scene: Scene, command: Command) -> list[ActionCall]:
    giver = scene.actor()
    what, receiver = thing_and_target(scene, command.words, _WHAT)
    count, name = _counted(what)
    given = {"characterId": giver.id, "targetId": receiver.id, "quantity": count}
    return [ActionCall("d12ItemTransfer", given | _counter_or_item(giver, name))]


@_verb(
    Topic.EQUIPMENT,
    Text("usa", "use"),
    Text("gasta un objeto, o algo de un contador", "uses up an item, or some of a counter"),
    Text("vela", "candle"),
    ("usar",),
    offers={FIRST: _belongings},
)
@_verb(
    Topic.EQUIPMENT,
    Text("suelta", "drop"),
    Text("deja algo atrás", "leaves something behind"),
    Text("vela", "candle"),
    ("soltar",),
    offers={FIRST: _belongings},
)
def spend(scene: Scene, command: Command) -> list[ActionCall]:
    return _gained(scene, scene.actor(), command.words, -1)


@_verb(
    Topic.EQUIPMENT,
    Text("compra", "buy"),
    Text("una compra, con su precio total", "a purchase, with its whole price"),
    Text("2 velas por 3 monedas", "2 candles for 3 coins"),
    ("comprar",),
    offers={"[0-9] ": lambda scene: Names.among(state_of(scene.actor()).counters)},
)
def buy(scene: Scene, command: Command) -> list[ActionCall]:
    buyer = scene.actor()
    if not (found := _PRICE.fullmatch(command.words)):
        raise missing(
            Text("qué, su precio y el contador que paga", "what, its price and the counter that pays")
        )
    (count, name), state, purse = _counted(found["what"]), state_of(buyer), trimmed(found["counter"])
    counter = _held(purse, state.counters) or Names.among(state.counters).completed(purse)
    given = {"item": _held(name, state.items) or name, "quantity": count, "price": int(found["price"])}
    return [ActionCall("d12ItemBuy", given | {"characterId": buyer.id, "counter": counter})]
