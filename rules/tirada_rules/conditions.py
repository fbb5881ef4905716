"""Conditions: a name on a character that may change its numbers, wound or heal it each turn, and run out.

Neither book has them. `encounters` counts them down.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Protocol, TypeVar, cast

from tirada_rules.dice import Roll, bounds, canonical, expected_dice, explodes, parse
from tirada_rules.effects import LABELS, Effect
from tirada_rules.limits import Limits
from tirada_rules.names import Glossary, normalized, spelling
from tirada_rules.refusals import ErrorCode, in_field, refused
from tirada_rules.text import Named, Text, counted, join, say, signed, verbatim

MOST_CONDITIONS = 20
"""On one character."""
MOST_ROUNDS = 10_000
# Whoever passes a turn rolls the next bearer's dice, and cannot mend them, so they must never be refused.
MOST_DICE = 50
MOST_EACH_TURN = 100_000

CONDITIONS = Text("Condiciones", "Conditions")


@dataclass(frozen=True, slots=True)
class Condition:
    """Something that a character is under for a while, such as Veneno."""

    name: Named[str]
    """Its name. One with the same name replaces it."""
    rounds: int | None = None
    """Turns of its bearer still to come, which is 0 during the last. Null if it lasts until lifted."""
    effects: tuple[Effect, ...] = ()
    """What it adds to the numbers of a sheet of the 2d6 game."""
    damage: Named[str | None] = None
    """The dice that wound its bearer as each of its turns begins. Armour does not help."""
    healing: Named[str | None] = None
    """The dice that heal its bearer as each of its turns begins."""
    counter: Named[str | None] = None
    """The counter that those dice change, in the d12 game. Null for its bearer's `healthCounter`."""


class ConditionChangeKind(StrEnum):
    """A condition was set or lifted, or its dice wounded or healed its bearer."""

    SET = "SET"
    LIFTED = "LIFTED"
    DAMAGE = "DAMAGE"
    HEALING = "HEALING"


@dataclass(frozen=True, slots=True)
class ConditionChange:
    """One thing that happened to a condition, or because of it."""

    character_id: str
    """Its bearer."""
    name: Named[str]
    """The bearer's name."""
    kind: ConditionChangeKind
    """What happened."""
    condition: Named[str | None]
    """The condition's name. Null where the caller may not see the sheet."""
    roll: Roll | None = None
    """The dice of its damage or healing."""
    amount: int | None = None
    """What they really added to health or to the counter: negative for damage. Of setting or lifting it, the
    health that went or came back with the maximum, if any did."""
    lethal: bool = False
    """Whether they killed the bearer."""

    def veiled(self) -> "ConditionChange | None":
        """Of the conditions on a hidden sheet, only a death shows."""
        return replace(self, condition=None, roll=None, amount=None) if self.lethal else None


class Bearer(Protocol):
    """A character of either game."""

    @property
    def name(self) -> str: ...

    @property
    def conditions(self) -> Mapping[str, Condition]: ...


B = TypeVar("B", bound=Bearer)


def condition_key(name: str) -> str:
    """What a sheet keeps it under. It is composed, as a name is."""
    return normalized("NFC", spelling(name))


def conditions_of(bearer: Bearer) -> tuple[Condition, ...]:
    """By name, which is also the order in which their dice are rolled."""
    return tuple(bearer.conditions[key] for key in sorted(bearer.conditions, key=spelling))


def with_condition(bearer: B, condition: Condition) -> B:
    conditions = {**bearer.conditions, condition_key(condition.name): condition}
    after = cast("B", replace(cast("Any", bearer), conditions=conditions))
    require_few_conditions(after)
    return after


def require_few_conditions(bearer: Bearer) -> None:
    if len(bearer.conditions) > MOST_CONDITIONS:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"{bearer.name} ya tiene {MOST_CONDITIONS} condiciones, que es el límite. Quítale alguna.",
            f"{bearer.name} has {MOST_CONDITIONS} conditions, which is the limit. Lift one.",
        )


def without_condition(bearer: B, name: str) -> B:
    kept = {key: each for key, each in bearer.conditions.items() if key != condition_key(name)}
    return cast("B", replace(cast("Any", bearer), conditions=kept))


def find_condition(name: str, *bearers: Bearer) -> Condition:
    """The condition of that name on any of them, or a refusal with the nearest match."""
    what = Text("Ninguno tiene la condición", "None of them has the condition")
    if len(bearers) == 1:
        what = say("{who} no tiene la condición", "{who} has no condition", who=bearers[0].name)
    borne = (each for bearer in bearers for each in bearer.conditions.values())
    return Glossary(what, borne, lambda each: (each.name,)).find(name)


def well_formed(condition: Condition, limits: Limits) -> Condition:
    """What both games ask of a condition that is to be set. Its dice come back in canonical spelling."""
    if condition.rounds is not None and not 1 <= condition.rounds <= MOST_ROUNDS:
        raise refused(
            ErrorCode.INVALID_INPUT,
            f"Una condición dura de 1 a {MOST_ROUNDS} asaltos. Sin rounds, dura hasta que se quita.",
            f"A condition lasts from 1 to {MOST_ROUNDS} rounds. With no rounds, it lasts until lifted.",
            "rounds",
        )
    with in_field("damage"):
        damage = _dice_each_turn(condition.damage, limits) if condition.damage else None
    with in_field("healing"):
        healing = _dice_each_turn(condition.healing, limits) if condition.healing else None
    return replace(condition, damage=damage, healing=healing)


def _dice_each_turn(typed: str, limits: Limits) -> str:
    spelled = canonical(typed, limits)
    expression = parse(spelled, limits)
    if explodes(expression):
        es = f"Los dados de una condición no explotan, y los de {spelled} sí. Quita la «!»."
        en = f'The dice of a condition do not explode, and those of {spelled} do. Take out the "!".'
        raise refused(ErrorCode.INVALID_INPUT, es, en)
    lowest, highest = bounds(expression)
    if highest is not None and highest < 0:
        es = f"{spelled} siempre es negativo, y no haría nada. El daño y la curación van sin signo, como 2 o 1d4."
        en = f"{spelled} is always negative, and would do nothing. Damage and healing take no sign, as in 2 or 1d4."
        raise refused(ErrorCode.INVALID_INPUT, es, en)
    too_large = any(total is None or abs(total) > MOST_EACH_TURN for total in (lowest, highest))
    if too_large or expected_dice(expression) > MOST_DICE:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"En cada turno, una condición tira hasta {MOST_DICE} dados, que suman hasta {MOST_EACH_TURN}.",
            f"Each turn, a condition rolls up to {MOST_DICE} dice, which total up to {MOST_EACH_TURN}.",
        )
    return spelled


def details_of(condition: Condition) -> list[Text]:
    """How long it lasts and what it does, in a few words each."""
    details = []
    if condition.rounds == 0:
        details.append(Text("último turno", "last turn"))
    elif condition.rounds:
        details.append(counted(condition.rounds, Text("asalto", "round"), Text("asaltos", "rounds")))
    details += [LABELS[effect.stat] + f" {signed(effect.value)}" for effect in condition.effects]
    on = say(" a {counter}", " to {counter}", counter=condition.counter) if condition.counter else ""
    if condition.damage:
        details.append(say("daño {n}{on} por turno", "damage {n}{on} a turn", n=condition.damage, on=on))
    if condition.healing:
        details.append(say("cura {n}{on} por turno", "heals {n}{on} a turn", n=condition.healing, on=on))
    return details


def health_moved(who: str, amount: int | None) -> Text | None:
    """What a condition or a modifier did to health by changing its maximum."""
    if not amount:
        return None
    if amount > 0:
        return say("{who} recupera {n} de salud.", "{who} gets {n} health back.", who=who, n=amount)
    return say(
        "{who} pierde {n} de salud al bajar su máximo.",
        "{who} loses {n} health as its maximum falls.",
        who=who,
        n=-amount,
    )


def described(condition: Condition) -> Text:
    """On one line: Veneno (2 asaltos, Pegar −2, daño 2 por turno)."""
    details = details_of(condition)
    name = verbatim(condition.name)
    return name + " (" + join(", ", details) + ")" if details else name
