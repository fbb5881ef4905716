"""Buying, selling, wearing, handing over and looting."""

from functools import partial
from typing import Any

from tirada_rules.text import Text, say, signed, verbatim
from tirada_rules.two_d6.character.stats import LABELS
from tirada_rules.two_d6.equipment.items import Item
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.pages import bullet, page, page_asked
from tirada_service.features.chat.plans import ActionCall, ReplyLine
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import (
    AND,
    FIRST,
    SEVERAL,
    TO,
    after,
    cast_of,
    everyone,
    thing_and_target,
)
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Misworded, Words, missing
from tirada_service.games.two_d6.commands.belongings import (
    carried,
    goods,
    in_the_catalog,
    item_names,
    items_of,
    keep_hidden,
    on_sale,
    one_item,
)
from tirada_service.games.two_d6.roster_items import Mark, entries
from tirada_service.games.two_d6.table import game_of
from tirada_service.model.records import GameSystem

_verb = partial(Verb, Topic.EQUIPMENT, system=GameSystem.TWO_D6)
_tool = partial(Verb, Topic.TOOLS, system=GameSystem.TWO_D6)
_AN_ITEM = after(AND) + "(?:[0-9]+ )?|" + FIRST
_WHAT = Text("qué", "what")
_SHOP = Text("tienda", "shop")


@_verb(_SHOP, Text("lo que se vende, con sus precios", "what is on sale, with its prices"), only_replies=True)
def shop(scene: Scene, command: Command) -> list[ReplyLine]:
    return [ReplyLine.of(page(list(map(_listed, on_sale(scene))), page_asked(command.words), _SHOP))]


def _listed(item: Item) -> Text:
    details = [
        say("{n} oro", "{n} gold", n=item.price),
        verbatim(item.damage) if item.damage else None,
        Text("dos manos", "two hands") if item.two_handed else None,
        *(LABELS[each.stat] + f" {signed(each.value)}" for each in item.effects),
        say("carga {n}", "load {n}", n=item.load) if item.load else None,
    ]
    return bullet(item.name + (f" ×{item.pack_size}" if item.pack_size > 1 else ""), details)


@_verb(
    Text("compra", "buy"),
    Text("una compra", "a purchase"),
    Text("escudo, 2 antorchas", "shield, 2 torches"),
    ("comprar",),
    offers={_AN_ITEM: lambda scene: item_names(on_sale(scene))},
    basic=True,
)
def buy(scene: Scene, command: Command) -> list[ActionCall]:
    buyer, game = scene.actor(), game_of(scene.seat)
    cart = list(entries(command.words, game))
    if not cart:
        raise missing(Text("qué comprar", "what to buy"))
    unknown = any(game.catalog.names.get(each.item) is None for each in cart)
    known = item_names(
        [item for item in game.catalog if not (item.retired or item.hidden)] if unknown else []
    )
    items = [
        {
            "item": each.item if game.catalog.names.get(each.item) else known.completed(each.item),
            "quantity": each.quantity,
            "stow": each.mark is Mark.STOWED,
        }
        for each in cart
    ]
    for name in (str(each["item"]) for each in items):
        keep_hidden(scene, game.catalog.names.get(name))
        if not command.marked:  # "compra pan" is prose.
            game.catalog.names.find(name)
    return [ActionCall("equipmentBuy", {"characterId": buyer.id, "items": items})]


@_verb(
    Text("vende", "sell"),
    Text("una venta", "a sale"),
    Text("cuchillo, 2 antorchas", "knife, 2 torches"),
    ("vender",),
    offers={_AN_ITEM: carried},
)
def sell(scene: Scene, command: Command) -> list[ActionCall]:
    sold = goods(scene, command.words, carried)
    if sold.pop("gold"):
        raise Misworded(Text("El oro no se vende.", "Gold is not sold."))
    return [ActionCall("equipmentSell", sold | {"characterId": scene.actor().id})]


def _wearable(scene: Scene) -> Names:
    return carried(scene, lambda item: item.slot)


def _worn(scene: Scene, command: Command) -> dict[str, Any]:
    return {"characterId": scene.actor().id, "item": one_item(scene, command.words, _wearable)["item"]}


@_verb(
    Text("equipa", "equip"),
    Text("empuña o se pone algo", "holds or wears something"),
    Text("cuchillo", "knife"),
    ("equipar",),
    offers={FIRST: _wearable},
)
def equip(scene: Scene, command: Command) -> list[ActionCall]:
    return [ActionCall("equipmentEquip", _worn(scene, command))]


@_verb(
    Text("guarda", "stow"),
    Text("deja de usarlo, pero lo lleva", "stops using it, and still carries it"),
    Text("cuchillo", "knife"),
    ("guardar",),
    offers={FIRST: _wearable},
)
def stow(scene: Scene, command: Command) -> list[ActionCall]:
    return [ActionCall("equipmentStow", _worn(scene, command))]


@_verb(
    Text("suelta", "drop"),
    Text("deja atrás objetos u oro", "leaves items or gold behind"),
    Text("2 raciones", "2 rations"),
    ("soltar",),
    offers={_AN_ITEM: carried},
)
def drop(scene: Scene, command: Command) -> list[ActionCall]:
    return [
        ActionCall("equipmentDrop", goods(scene, command.words, carried) | {"characterId": scene.actor().id})
    ]


@_verb(
    Text("da", "give"),
    Text("entrega objetos u oro", "hands over items or gold"),
    Text("5 oro a Roi", "5 gold to Roi"),
    ("dar",),
    offers={_AN_ITEM: carried, after(TO): everyone},
)
def give(scene: Scene, command: Command) -> list[ActionCall]:
    giver = scene.actor()
    what, receiver = thing_and_target(scene, command.words, _WHAT)
    given = goods(scene, what, carried) | {"characterId": giver.id, "targetId": receiver.id}
    return [ActionCall("equipmentTransfer", given)]


@_verb(
    Text("saquea", "loot"),
    Text(
        "coge todo lo de unos muertos, o lo que va tras «:»",
        'takes all that the dead have, or what follows ":"',
    ),
    Text("trasgo 1", "goblin 1"),
    ("saquear",),
    offers=SEVERAL,
)
def loot(scene: Scene, command: Command) -> list[ActionCall]:
    looter, words = scene.actor(), Words(command.words, ":")
    bodies = cast_of(scene, words, lambda each: not scene.is_alive(each))
    if unseen := [each.name for each in bodies if not scene.seat.sees_sheet(each)]:
        raise forbidden(
            f"La ficha de {unseen[0]} está oculta. Pide al DJ que escriba /revela {unseen[0]}.",
            f"The sheet of {unseen[0]} is hidden. Ask the GM to type /reveal {unseen[0]}.",
        )
    given: dict[str, Any] = {"characterId": looter.id, "sourceIds": [each.id for each in bodies]}
    if words.take(":"):
        theirs = [item for each in bodies for item in items_of(scene, each)]
        given |= goods(scene, words.rest, lambda _: item_names(theirs))
    else:
        words.require_end()
    return [ActionCall("lootCollect", given)]


@_tool(
    Text("concede", "grant"),
    Text("da objetos u oro de la nada", "gives items or gold out of nowhere"),
    Text("10 oro a Roi", "10 gold to Roi"),
    ("conceder",),
    offers={_AN_ITEM: in_the_catalog, after(TO): everyone},
)
def grant(scene: Scene, command: Command) -> list[ActionCall]:
    what, receiver = thing_and_target(scene, command.words, _WHAT)
    return [ActionCall("lootGrant", goods(scene, what, in_the_catalog) | {"characterId": receiver.id})]


@_tool(
    Text("quita", "take"),
    Text("retira objetos u oro", "takes items or gold away"),
    Text("2 oro a Roi", "2 gold from Roi"),
    ("quitar",),
    offers={_AN_ITEM: in_the_catalog, after(TO): everyone},
)
def take(scene: Scene, command: Command) -> list[ActionCall]:
    what, loser = thing_and_target(scene, command.words, _WHAT)
    return [ActionCall("lootTake", goods(scene, what, in_the_catalog) | {"characterId": loser.id})]
