"""The wording of this game's refusals and warnings."""

from tirada_rules.d12.character import MOST_ENTRIES, Character, Gift
from tirada_rules.d12.sheet import Counter
from tirada_rules.limits import Limits
from tirada_rules.refusals import ErrorCode, Fault, Notice, WarningCode, fault
from tirada_rules.text import OR, Text, series, signed, verbatim


def duplicate(first: str, second: str) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"«{second}» repite «{first}»: ni las mayúsculas ni los acentos distinguen nombres. Deja solo uno.",
        f'"{second}" is a duplicate of "{first}": case and accents do not tell names apart. Keep one.',
    )


def circles_out_of_range(circles: int, most: int) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"Son {circles} círculos, y deben ser entre 0 y {most}.",
        f"That is {circles} circles, and there must be from 0 to {most}.",
    )


def units_out_of_range(item: str, units: int, limits: Limits) -> Fault:
    return fault(
        ErrorCode.LIMIT_EXCEEDED if units > 0 else ErrorCode.INVALID_INPUT,
        f"Serían {units} unidades de «{item}», y deben ser entre 1 y {limits.item_units}.",
        f'That would be {units} units of "{item}", and there must be from 1 to {limits.item_units}.',
    )


def too_many_items(who: Character) -> Fault:
    return fault(
        ErrorCode.LIMIT_EXCEEDED,
        f"{who.name} ya lleva {MOST_ENTRIES} tipos de objeto, que es el límite.",
        f"{who.name} already carries {MOST_ENTRIES} kinds of item, which is the limit.",
    )


def too_many_entries(entries: int) -> Fault:
    return fault(
        ErrorCode.LIMIT_EXCEEDED,
        f"La lista tiene {entries} elementos, y el límite es {MOST_ENTRIES}.",
        f"The list has {entries} entries, and the limit is {MOST_ENTRIES}.",
    )


def negative_price(price: int) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"El precio es {price}, y debe ser 0 o más.",
        f"The price is {price}, and must be 0 or more.",
    )


def counter_out_of_range(counter: Counter) -> Fault:
    most = counter.maximum
    top = Text("", "") if most is None else Text(f" ni pasar de {most}", f" or above {most}")
    return fault(
        ErrorCode.INVALID_INPUT,
        f"«{counter.name}» vale {counter.value}, y no puede bajar de 0{top.es}.",
        f'"{counter.name}" is {counter.value}, and cannot be below 0{top.en}.',
    )


def counter_past_limit(counter: str, value: int, limits: Limits) -> Fault:
    return fault(
        ErrorCode.LIMIT_EXCEEDED,
        f"«{counter}» llegaría a {value}, y el límite de un contador es {limits.gold}.",
        f'"{counter}" would reach {value}, and the limit of a counter is {limits.gold}.',
    )


def cannot_pay(who: Character, counter: str, item: str, price: int) -> Fault:
    held = who.counters[counter].value
    return fault(
        ErrorCode.NOT_ENOUGH_GOLD,
        f"{who.name} tiene {held} en {counter} y «{item}» cuesta {price}. Necesita {price - held} más.",
        f'{who.name} has {held} in {counter} and "{item}" costs {price}. That is {price - held} short.',
    )


def would_owe(who: Character, what: str, amount: int) -> Fault:
    return fault(
        ErrorCode.NOT_CARRIED,
        f"{who.name} no tiene suficiente de «{what}»: quedaría debiendo {amount}.",
        f'{who.name} has too little of "{what}", and would be {amount} short.',
    )


def no_room(who: Character, counter: str, amount: int) -> Fault:
    return fault(
        ErrorCode.LIMIT_EXCEEDED,
        f"{who.name} pasaría en {amount} de su máximo de «{counter}».",
        f'{who.name} would be {amount} past the maximum of "{counter}".',
    )


def target_without_roll(gift: Gift) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"«{gift.name}» tiene un número que alcanzar y ningún dado. Indica su tirada (roll).",
        f'"{gift.name}" has a number to reach and no dice. Give its roll.',
    )


def harms_and_heals(gift: Gift) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"«{gift.name}» puede dañar o curar, pero no las dos cosas.",
        f'"{gift.name}" can harm or heal, but not both.',
    )


def never_explodes(dice: str) -> Fault:
    return fault(
        ErrorCode.INVALID_NOTATION,
        f"En este juego el daño y la curación no explotan. Quita la explosión de {dice}.",
        f"Damage and healing never explode in this game. Take the explosion out of {dice}.",
    )


def which_trait(mage: Character) -> Fault:
    if not mage.traits:
        return fault(
            ErrorCode.NOT_FOUND,
            f"{mage.name} no tiene ningún rasgo mágico. Añádele uno, o usa la regla de la magia con base 10.",
            f"{mage.name} has no magic trait. Add one, or use the rule of magic with a base of 10.",
        )
    names = series((verbatim(trait.name) for trait in mage.traits), OR)
    return fault(ErrorCode.INVALID_INPUT, f"Indica el rasgo: {names.es}.", f"Name the trait: {names.en}.")


def unusual_difficulty(difficulty: int, usual: int) -> Notice:
    return _unusual(
        f"Una dificultad de {signed(difficulty)} se sale de lo habitual, que va de −{usual} a +{usual}.",
        f"A difficulty of {signed(difficulty)} is beyond the usual −{usual} to +{usual}.",
    )


def unusual_dice(dice: str, sides: list[int]) -> Notice:
    named = series(verbatim(f"d{each}") for each in sides)
    return _unusual(
        f"{dice} usa {named.es}, y el daño suele tirarse con d4, d6, d8 y d10.",
        f"{dice} uses {named.en}, and damage is usually rolled with d4, d6, d8 and d10.",
    )


def unusual_magic_damage(dice: str) -> Notice:
    return _unusual(
        f"{dice} se sale del daño habitual de la magia, que va de 1d4−2 a 1d6+3.",
        f"{dice} is beyond the usual damage of magic, from 1d4−2 to 1d6+3.",
    )


def _unusual(es: str, en: str) -> Notice:
    return Notice(WarningCode.UNUSUAL_VALUE, Text(es, en))
