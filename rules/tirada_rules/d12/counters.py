"""Counters, and what is bought with them."""

from dataclasses import dataclass, replace

from tirada_rules.d12 import faults
from tirada_rules.d12.character import Character, find
from tirada_rules.d12.health import counter_meant
from tirada_rules.d12.integrity import bounded, settle
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.names import namesake
from tirada_rules.refusals import Refusal
from tirada_rules.text import Named


@dataclass(frozen=True, slots=True)
class CounterChange:
    """What happened to one character's counter."""

    name: Named[str]
    """The character's name."""
    counter: Named[str]
    """The counter's name. "?" for the health of a sheet that the caller may not see, unless the call named it."""
    amount: int | None
    """What was really added, within its bounds. Null where the caller may not see the sheet."""
    value: int | None
    """Where that left it. Null where the caller may not see the sheet."""

    def veiled(self, *, named: bool = True) -> "CounterChange":
        return replace(self, counter=self.counter if named else "?", amount=None, value=None)


def adjust_counter(
    character: Character, counter: str | None, amount: int, limits: Limits = DEFAULT_LIMITS
) -> tuple[Character, CounterChange]:
    """A counter stays between 0 and its maximum: a change past a bound stops at it. None stands for its health."""
    name = counter_meant(character, counter)
    before = character.counters[name]
    after = bounded(name, replace(before, value=before.value + amount), limits)
    change = CounterChange(character.name, name, after.value - before.value, after.value)
    return replace(character, counters={**character.counters, name: after}), change


def adjust_item(character: Character, item: str, amount: int, limits: Limits) -> tuple[Character, str]:
    """Gain or lose units of a thing. Also gives its name as the sheet spells it."""
    held = find(character, "item", character.items, item) if amount < 0 else namesake(item, character.items)
    name = held or item
    items = {**character.items, name: character.items.get(name, 0) + amount}
    return settle(replace(character, items=items), limits), name


def move_counter(character: Character, counter: str, amount: int, limits: Limits) -> tuple[Character, str]:
    """As `adjust_item`, for what changes hands: all of it must fit, so that none is made or lost."""
    after, change = adjust_counter(character, counter, amount, limits)
    if left := amount - (change.amount or 0):
        fault = faults.no_room if left > 0 else faults.would_owe
        raise Refusal(fault(character, change.counter, abs(left)))
    return after, change.counter


def buy(
    character: Character, item: str, quantity: int, price: int, counter: str, limits: Limits = DEFAULT_LIMITS
) -> tuple[Character, CounterChange]:
    """Pay `price` in all out of a counter. Unlike damage, a price does not stop at 0."""
    if quantity < 1:
        raise Refusal(faults.units_out_of_range(item, quantity, limits).at("quantity"))
    if price < 0:
        raise Refusal(faults.negative_price(price).at("price"))
    purse = find(character, "counter", character.counters, counter)
    if price > character.counters[purse].value:
        raise Refusal(faults.cannot_pay(character, purse, item, price).at("price"))
    character, _ = adjust_item(character, item, quantity, limits)
    return adjust_counter(character, purse, -price, limits)
