"""Taking what the dead carry."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tirada_rules.refusals import ErrorCode, Fault, Refusal, fault, gathering, in_field, refuse_if
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.equipment import item_faults
from tirada_rules.two_d6.equipment.inventory import receive, units_of
from tirada_rules.two_d6.equipment.items import Goods, Item, Line, Lot
from tirada_rules.two_d6.game import BY_THE_BOOK, Game

_NOTHING_LEFT = fault(
    ErrorCode.NOT_CARRIED, "No queda nada que llevarse: ni objetos ni oro.", "There is nothing left to take."
)
_NOTHING_NAMED = fault(
    ErrorCode.INVALID_INPUT,
    "Indica objetos u oro, o ninguna de las dos cosas para llevártelo todo.",
    "Give items or gold, or leave both out to take everything.",
)


def collect_loot(
    looter: Character,
    bodies: Sequence[Character],
    items: Sequence[Line] | None = None,
    gold: int | None = None,
    game: Game = BY_THE_BOOK,
) -> tuple[Character, list[Character], Goods]:
    """The looter and the bodies afterwards, and what was taken. With neither items nor gold, everything.

    It is all or nothing. The bodies are searched in the order given. The loot arrives stowed, and may be
    refused for load.
    """
    require_alive(looter)
    refuse_if(_alive(body).at("sourceIds") for body in bodies if not body.dead)
    units: Counter[str] = Counter()
    for body in bodies:
        units.update(body.inventory)
    coins = sum(body.gold for body in bodies)
    if items is None and gold is None:
        if not units and not coins:
            raise Refusal(_NOTHING_LEFT.at("sourceIds"))
    else:
        units, coins = _chosen(items or (), gold or 0, units, coins, game)
    goods = Goods(
        tuple(Lot(item.id, item.name, units[item.id]) for item in game.catalog.in_order(units)), coins
    )
    return receive(looter, goods, game), _stripped(bodies, units, coins), goods


def _chosen(
    lines: Sequence[Line], gold: int, there: Counter[str], coins: int, game: Game
) -> tuple[Counter[str], int]:
    """No quantity means one pack, or what is left of the last."""
    if not lines and not gold:
        raise Refusal(_NOTHING_NAMED.at("items"))
    found: list[Fault] = []
    units: Counter[str] = Counter()
    for index, line in enumerate(lines):
        with gathering(found, "items", index):
            with in_field("item"):
                item = game.catalog.names.find(line.item)
            left = there[item.id] - units[item.id]
            wanted = units_of(line, min(item.pack_size, left) or 1)
            if wanted > left:
                raise Refusal(_too_few(item, there[item.id], units[item.id] + wanted))
            units[item.id] += wanted
    if gold < 0:
        found.append(item_faults.negative_gold(gold).at("gold"))
    if gold > coins:
        found.append(_too_little_gold(coins, gold).at("gold"))
    refuse_if(found)
    return units, gold


def _stripped(bodies: Sequence[Character], units: Counter[str], gold: int) -> list[Character]:
    stripped = []
    for body in bodies:
        carried, coins = Counter(body.inventory), min(gold, body.gold)
        left, units, gold = dict(carried - units), units - carried, gold - coins
        equipped = {slot: id for slot, id in body.equipped.items() if id in left}
        stripped.append(replace(body, inventory=left, equipped=equipped, gold=body.gold - coins))
    return stripped


def _alive(who: Character) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"{who.name} sigue con vida, y solo se saquea a los muertos.",
        f"{who.name} is alive, and only the dead are looted.",
    )


def _too_few(item: Item, there: int, wanted: int) -> Fault:
    return fault(
        ErrorCode.NOT_CARRIED,
        f"El botín tiene {there} de «{item.name.es}», y pides {wanted}.",
        f'The loot has {there} of "{item.name.en}", and you ask for {wanted}.',
    )


def _too_little_gold(there: int, wanted: int) -> Fault:
    return fault(
        ErrorCode.NOT_ENOUGH_GOLD,
        f"El botín tiene {there} de oro, y pides {wanted}.",
        f"The loot has {there} gold, and you ask for {wanted}.",
    )
