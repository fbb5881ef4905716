"""The wording of refusals and warnings about gold, items and load."""

from tirada_rules.limits import Limits
from tirada_rules.refusals import ErrorCode, Fault, Notice, WarningCode, fault
from tirada_rules.text import Text
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.equipment.items import Goods, Item

# How a sentence mentions those of the book's items that come one at a time.
_WITH_ARTICLE = {
    "staff": Text("el bastón", "the staff"),
    "bow": Text("el arco", "the bow"),
    "sword": Text("la espada", "the sword"),
    "axe": Text("el hacha", "the axe"),
    "greatsword": Text("el espadón", "the greatsword"),
    "knife": Text("el cuchillo", "the knife"),
    "robe": Text("la túnica", "the robe"),
    "leather-armor": Text("el peto de cuero", "the leather armour"),
    "shield": Text("el escudo", "the shield"),
    "helmet": Text("el yelmo", "the helmet"),
    "cuirass": Text("la coraza", "the cuirass"),
    "grimoire": Text("el grimorio", "the grimoire"),
    "rope": Text("la cuerda", "the rope"),
    "torch": Text("la antorcha", "the torch"),
    "map": Text("el mapa", "the map"),
    "adventurer-kit": Text("el equipo de aventurero", "the adventurer's kit"),
    "inn-night": Text("la noche de posada", "the night at the inn"),
}


def not_enough_gold(who: Character, cart: Goods) -> Fault:
    what = Text("la compra", "the purchase")
    if len(cart.items) == 1 and cart.items[0].quantity == 1:
        what = _WITH_ARTICLE.get(cart.items[0].item_id, what)
    short = cart.gold - who.gold
    return fault(
        ErrorCode.NOT_ENOUGH_GOLD,
        f"{who.name} tiene {who.gold} de oro y {what.es} cuesta {cart.gold}. Necesita {short} más.",
        f"{who.name} has {who.gold} gold and {what.en} costs {cart.gold}. That is {short} short.",
    )


def lacks_gold(who: Character, gold: int) -> Fault:
    return fault(
        ErrorCode.NOT_ENOUGH_GOLD,
        f"{who.name} tiene {who.gold} de oro, y no puede desprenderse de {gold}.",
        f"{who.name} has {who.gold} gold, and cannot part with {gold}.",
    )


def negative_gold(gold: int) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"El oro es {gold}, y debe ser 0 o más.",
        f"The gold is {gold}, and must be 0 or more.",
    )


def would_owe_gold(who: Character) -> Fault:
    return fault(
        ErrorCode.NOT_ENOUGH_GOLD,
        f"{who.name} quedaría debiendo {-who.gold} de oro.",
        f"{who.name} would be left owing {-who.gold} gold.",
    )


def too_much_gold(gold: int, limits: Limits) -> Fault:
    return fault(
        ErrorCode.LIMIT_EXCEEDED,
        f"Serían {gold} de oro, y el límite es {limits.gold}.",
        f"That would be {gold} gold, and the limit is {limits.gold}.",
    )


def too_many_units(item: Item, units: int, limits: Limits) -> Fault:
    return fault(
        ErrorCode.LIMIT_EXCEEDED,
        f"Serían {units} unidades de {item.name.es}, y el límite es {limits.item_units}.",
        f"That would be {units} units of {item.name.en}, and the limit is {limits.item_units}.",
    )


def no_units(quantity: int) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"La cantidad es {quantity}, y debe ser 1 o más.",
        f"The quantity is {quantity}, and must be 1 or more.",
    )


def broken_pack(item: Item, quantity: int) -> Fault:
    size, enough = item.pack_size, -(-quantity // item.pack_size) * item.pack_size
    return fault(
        ErrorCode.INVALID_INPUT,
        f"La tienda vende {item.name.es} en lotes de {size}: pide {enough} en vez de {quantity}.",
        f"The shop sells {item.name.en} in packs of {size}: ask for {enough} rather than {quantity}.",
    )


def price_not_set(item: Item) -> Fault:
    return fault(
        ErrorCode.PRICE_NOT_SET,
        f"«{item.name.es}» no tiene precio. El DJ puede ponérselo.",
        f'"{item.name.en}" has no price. The GM can set one.',
    )


def intangible(item: Item) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"«{item.name.es}» no es algo que se guarde en el inventario.",
        f'"{item.name.en}" cannot be kept in an inventory.',
    )


def retired(item: Item) -> Fault:
    return fault(
        ErrorCode.UNKNOWN_ITEM,
        f"El DJ ha retirado «{item.name.es}», y ya no se puede conseguir.",
        f'The GM has retired "{item.name.en}", and it is no longer available.',
    )


def not_carried(who: Character, item: Item, wanted: int) -> Fault:
    if held := who.inventory.get(item.id):
        return fault(
            ErrorCode.NOT_CARRIED,
            f"{who.name} lleva {held} de «{item.name.es}», y hacen falta {wanted}.",
            f'{who.name} carries {held} of "{item.name.en}", and this takes {wanted}.',
        )
    return fault(
        ErrorCode.NOT_CARRIED,
        f"{who.name} no lleva «{item.name.es}».",
        f'{who.name} does not carry "{item.name.en}".',
    )


def unknown_item_carried(who: Character, id: str) -> Fault:
    return fault(
        ErrorCode.UNKNOWN_ITEM,
        f"{who.name} llevaría «{id}», que no está en el catálogo.",
        f'{who.name} would carry "{id}", which is not in the catalog.',
    )


def would_owe_units(who: Character, item: Item, units: int) -> Fault:
    return fault(
        ErrorCode.NOT_CARRIED,
        f"{who.name} ya no lleva suficiente de «{item.name.es}»: quedaría debiendo {units}.",
        f'{who.name} no longer carries enough of "{item.name.en}", and would be {units} short.',
    )


def overloaded(who: Character, load: int, maximum: int) -> Fault:
    return fault(
        ErrorCode.OVERLOADED,
        f"{who.name} quedaría con carga {load} y su máximo es {maximum}. "
        f"Tiene que soltar {load - maximum} de carga.",
        f"{who.name} would carry a load of {load} and the maximum is {maximum}. Shed {load - maximum} first.",
    )


def overload_notice(load: int, maximum: int, movement: int) -> Notice:
    message = Text(
        f"La carga es {load} y el máximo es {maximum}, así que el movimiento baja a {movement}.",
        f"The load is {load} and the maximum is {maximum}, so movement falls to {movement}.",
    )
    return Notice(WarningCode.OVERLOADED, message)


def not_wearable(item: Item) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"«{item.name.es}» no se equipa: basta con llevarlo.",
        f'"{item.name.en}" cannot be equipped: carrying it is enough.',
    )


def class_forbids_wearing(who: Character, item: Item) -> Fault:
    assert who.character_class, "a character without a class wears anything"
    rules = CLASSES[who.character_class]
    barred = Text("armadura pesada", "heavy armour") if rules.wears else Text("armadura", "armour")
    return fault(
        ErrorCode.CLASS_FORBIDS,
        f"{who.name} no puede ponerse «{item.name.es}»: un {rules.name.es.lower()} no lleva {barred.es}.",
        f'{who.name} cannot wear "{item.name.en}": a {rules.name.en.lower()} wears no {barred.en}.',
    )


def class_forbids_buying(who: Character, item: Item) -> Fault:
    mend = Text(
        " Se puede comprar sin equiparlo.",
        " It can be bought to carry stowed.",
    )
    return Fault(ErrorCode.CLASS_FORBIDS, class_forbids_wearing(who, item).message + mend)


def hands_full(who: Character) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"{who.name} tendría a la vez un escudo y un arma a dos manos.",
        f"{who.name} would hold a shield and a two-handed weapon at once.",
    )


def not_consumable(item: Item) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"«{item.name.es}» no se gasta con el uso, a diferencia de hierbas, antorchas y raciones.",
        f'"{item.name.en}" does not get used up, unlike herbs, torches and rations.',
    )


def needs_healing(item: Item) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"Indica cuánto cura «{item.name.es}», con un número o unos dados, como 3 o 1d4.",
        f'Say how much "{item.name.en}" heals, as a number or dice, such as 3 or 1d4.',
    )


def does_not_heal(item: Item) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"«{item.name.es}» no cura. No indiques curación.",
        f'"{item.name.en}" does not heal. Leave the healing out.',
    )
