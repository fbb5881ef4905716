"""Counters and possessions."""

from typing import Annotated

from pydantic import Field

from tirada_rules.d12 import counters, summaries
from tirada_rules.d12.health import counter_meant
from tirada_rules.refusals import in_field
from tirada_service.engine.declaration import PLAYER, Route
from tirada_service.engine.errors.refusals import given_to_oneself, invalid, require_not_both
from tirada_service.engine.fields import Count, Id, Int, Name, OptionalName
from tirada_service.engine.inputs import OfCharacter
from tirada_service.engine.reports import Report, same_for_everyone
from tirada_service.engine.transaction import event_mutation
from tirada_service.features.characters.adjusting import AdjustmentInput, after_its_roll
from tirada_service.games.d12.actions.payloads import D12CharacterPayload, D12CharactersPayload
from tirada_service.games.d12.table import D12Table
from tirada_service.model.results import EventResult


class _OfCounter(OfCharacter):
    counter: OptionalName = None
    """Its name. By default, the sheet's `healthCounter`."""


class D12CounterAdjustInput(AdjustmentInput, _OfCounter):
    """A change to a counter. A change past 0 or the maximum stops there."""


@event_mutation(
    D12CharacterPayload,
    PLAYER,
    Route("POST /v1/d12-characters/{characterId}/counter-adjustments", {"counter": "Vida", "amount": -2}),
)
def d12_counter_adjust(table: D12Table, input: D12CounterAdjustInput) -> Report:
    """Move a counter up or down, in one event that can be undone."""
    participant = table.own(input.character_id)
    counter = counter_meant(participant.state, input.counter)  # Before any die is thrown.
    amount, roll = input.settled(table)
    participant.state, change = counters.adjust_counter(participant.state, counter, amount, table.limits)
    return after_its_roll(Report(summaries.counter(change), EventResult(counter_changes=(change,))), roll)


class D12ItemAdjustInput(OfCharacter):
    """Units of something that are found, used or lost."""

    item: Name
    """Its name."""
    amount: Int
    """How many to add, or to take away if negative."""


@event_mutation(
    D12CharacterPayload,
    PLAYER,
    Route("POST /v1/d12-characters/{characterId}/item-adjustments", {"item": "Vela", "amount": 3}),
)
def d12_item_adjust(table: D12Table, input: D12ItemAdjustInput) -> Report:
    """Gain or lose things, with no payment."""
    participant = table.own(input.character_id)
    participant.state, name = counters.adjust_item(participant.state, input.item, input.amount, table.limits)
    return Report(summaries.item_adjusted(participant.state.name, name, input.amount))


class D12ItemBuyInput(OfCharacter):
    """A purchase. The book has no prices, so the call names one."""

    item: Name
    """What is bought."""
    quantity: Annotated[Count, Field(ge=1)] = 1
    """How many."""
    price: Count
    """What they cost in all."""
    counter: Name
    """The counter that pays, such as Monedas."""


@event_mutation(
    D12CharacterPayload,
    PLAYER,
    Route(
        "POST /v1/d12-characters/{characterId}/purchases", {"item": "Farol", "price": 3, "counter": "Monedas"}
    ),
)
def d12_item_buy(table: D12Table, input: D12ItemBuyInput) -> Report:
    """Pay out of a counter and get the item, in one event that can be undone."""
    buyer = table.own(input.character_id)
    buyer.state, paid = counters.buy(
        buyer.state, input.item, input.quantity, input.price, input.counter, table.limits
    )
    return Report(summaries.bought(input.item, input.quantity, paid), EventResult(counter_changes=(paid,)))


class D12ItemTransferInput(OfCharacter):
    """Something that one character hands to another. Give `item` or `counter`."""

    target_id: Id
    """Who gets it."""
    item: OptionalName = None
    """The name of an item."""
    counter: OptionalName = None
    """The name of a counter that both have, such as Monedas."""
    quantity: Annotated[Count, Field(ge=1)] = 1
    """How many."""


@event_mutation(
    D12CharactersPayload,
    PLAYER,
    Route("POST /v1/d12-characters/{characterId}/transfers", {"targetId": "TARGET_ID", "counter": "Monedas"}),
)
def d12_item_transfer(table: D12Table, input: D12ItemTransferInput) -> Report:
    """Hand items, or some of a counter, to another character, in one event that can be undone."""
    giver, receiver = table.own(input.character_id), table.anyone(input.target_id, "targetId")
    require_not_both(input, "item", "counter")
    if (what := input.item or input.counter) is None:
        raise invalid("item", "Indica item o counter.", "Give item or counter.")
    if giver is receiver:
        raise given_to_oneself()
    move = counters.adjust_item if input.item else counters.move_counter
    giver.state, name = move(giver.state, what, -input.quantity, table.limits)
    with in_field("targetId"), table.hiding_refusals(receiver):
        receiver.state, _ = move(receiver.state, name, input.quantity, table.limits)
    report = Report(summaries.handed_over(giver.state.name, receiver.state.name, name, input.quantity))
    # If either sheet is open, it shows what changed hands anyway.
    return report if giver.hidden and receiver.hidden else same_for_everyone(report)
