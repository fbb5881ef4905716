"""The wording of refusals and warnings about characters and their rolls. See also `item_faults`."""

from tirada_rules.refusals import ErrorCode, Fault, Notice, WarningCode, fault
from tirada_rules.text import OR, Text, decimal, series
from tirada_rules.two_d6.character.classes import CLASSES, ClassRules
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import LABELS, Stat
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.magic.spellbook import Spell


def attribute_out_of_range(stat: Stat, score: int, lowest: int, highest: int) -> Fault:
    return fault(
        ErrorCode.ATTRIBUTE_OUT_OF_RANGE,
        f"{LABELS[stat].es} vale {score}, y debe estar entre {lowest} y {highest}.",
        f"{LABELS[stat].en} is {score}, and must be from {lowest} to {highest}.",
    )


def wrong_point_total(spent: int, points: int) -> Fault:
    gap = abs(spent - points)
    mend = Text(f"quita {gap}", f"take {gap} away") if spent > points else Text(f"añade {gap}", f"add {gap}")
    return fault(
        ErrorCode.WRONG_POINT_TOTAL,
        f"Los atributos suman {spent} y deben sumar {points}: {mend.es}.",
        f"The attributes add up to {spent} and must add up to {points}: {mend.en}.",
    )


def weapon_choice(rules: ClassRules, choices: list[Item]) -> Fault:
    who = Text(f"Un {rules.name.es.lower()}", f"A {rules.name.en.lower()}")
    if not choices:
        return fault(
            ErrorCode.INVALID_INPUT,
            f"{who.es} no elige arma: la suya viene con el equipo. No indiques ninguna.",
            f"{who.en} chooses no weapon: one comes with the kit. Leave it out.",
        )
    names = series((item.name for item in choices), OR)
    return fault(
        ErrorCode.INVALID_INPUT,
        f"{who.es} debe elegir {names.es}.",
        f"{who.en} must choose {names.en}.",
    )


def dead(who: Character) -> Fault:
    return fault(
        ErrorCode.CHARACTER_DEAD,
        f"{who.name} ha muerto. Solo el DJ puede devolverle la salud.",
        f"{who.name} is dead. Only the GM can restore health.",
    )


def cannot_strike_with(item: Item) -> Fault:
    return fault(
        ErrorCode.NO_WEAPON,
        f"«{item.name.es}» no sirve para pegar. Nombra otra arma, o ninguna.",
        f'"{item.name.en}" is no use in melee. Name another weapon, or none.',
    )


def cannot_shoot_with(item: Item) -> Fault:
    return fault(
        ErrorCode.NO_WEAPON,
        f"«{item.name.es}» ni dispara ni se lanza. Nombra un arco o un cuchillo.",
        f'"{item.name.en}" is neither shot nor thrown. Name a bow or a knife.',
    )


def nothing_to_shoot_with(who: Character | None) -> Fault:
    if who is None:
        return fault(
            ErrorCode.NO_WEAPON,
            "Indica un arma o los dados de daño.",
            "Give a weapon or damage dice.",
        )
    return fault(
        ErrorCode.NO_WEAPON,
        f"{who.name} no lleva con qué disparar. Para lanzar un cuchillo, nómbralo.",
        f"{who.name} carries nothing to shoot with. To throw a knife, name it.",
    )


def no_ammunition(who: Character, item: Item) -> Fault:
    return fault(
        ErrorCode.NO_AMMUNITION,
        f"{who.name} se ha quedado sin «{item.name.es}». Tiene que conseguir más.",
        f'{who.name} has run out of "{item.name.en}", and must get more.',
    )


def no_staff(who: Character) -> Fault:
    return fault(ErrorCode.NO_WEAPON, f"{who.name} no lleva bastón.", f"{who.name} carries no staff.")


def bad_distance(distance: float) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"La distancia es {decimal(distance).es}, y debe ser un número igual o mayor que 0.",
        f"The distance is {decimal(distance).en}, and must be a number, 0 or more.",
    )


def too_far(distance: float, limit: int) -> Fault:
    return fault(
        ErrorCode.LIMIT_EXCEEDED,
        f"La distancia es {decimal(distance).es}, y el límite es {limit}.",
        f"The distance is {decimal(distance).en}, and the limit is {limit}.",
    )


def half_a_check() -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        "Indica el personaje y el atributo, o ninguno de los dos.",
        "Give both the character and the attribute, or neither.",
    )


def too_few_sides(sides: int) -> Fault:
    return fault(
        ErrorCode.INVALID_INPUT,
        f"Una tirada enfrentada necesita al menos 2 bandos, y esta tiene {sides}.",
        f"An opposed roll needs at least 2 sides, and this one has {sides}.",
    )


def cannot_cast(who: Character) -> Fault:
    casters = [each.name for each in CLASSES.values() if each.casts]
    return fault(
        ErrorCode.CLASS_FORBIDS,
        f"{who.name} no puede conjurar: solo puede un {' o un '.join(each.es.lower() for each in casters)}.",
        f"{who.name} cannot cast: only a {' or a '.join(each.en.lower() for each in casters)} can.",
    )


def spell_not_known(who: Character, spell: Spell) -> Fault:
    return fault(
        ErrorCode.SPELL_NOT_KNOWN,
        f"{who.name} no conoce «{spell.name}». Se aprende de un maestro o de un grimorio.",
        f'{who.name} does not know "{spell.name}". It is learned from a master or a grimoire.',
    )


def spell_retired(spell: Spell) -> Fault:
    return fault(
        ErrorCode.NOT_FOUND,
        f"El DJ ha retirado «{spell.name}», y ya no se puede aprender.",
        f'The GM has retired "{spell.name}", and it can no longer be learned.',
    )


def cannot_move(who: Character) -> Fault:
    return fault(
        ErrorCode.OVERLOADED,
        f"{who.name} tiene movimiento 0 y detiene al grupo. Tiene que recuperar movimiento o quedarse atrás.",
        f"{who.name} has movement 0 and stops the party. It must regain some movement, or stay behind.",
    )


def rations_notice(who: Character, rations: int, days: int) -> Notice:
    message = Text(
        f"A {who.name} no le llegan las raciones: llevaba {rations} y necesitaba {days}.",
        f"{who.name} runs short of rations, having {rations} of the {days} needed.",
    )
    return Notice(WarningCode.SHORT_OF_RATIONS, message)


def too_many_modifiers(who: Character, limit: int) -> Fault:
    return fault(
        ErrorCode.LIMIT_EXCEEDED,
        f"{who.name} ya tiene {limit} modificadores, que es el límite. Quita alguno.",
        f"{who.name} already has {limit} modifiers, which is the limit. Lift one.",
    )
