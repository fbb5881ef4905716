"""Counters and possessions."""

from typing import Annotated

from pydantic import Field

from tirada_rules.d12 import counters, summaries
from tirada_service.engine.declaration import PLAYER, Route
from tirada_service.engine.fields import Count, Int, Name, OptionalName
from tirada_service.engine.inputs import OfCharacter
from tirada_service.engine.reports import Report
from tirada_service.engine.transaction import event_mutation
from tirada_service.games.d12.actions.payloads import D12CharacterPayload
from tirada_service.games.d12.table import D12Table
from tirada_service.model.results import EventResult


class D12CounterAdjustInput(OfCharacter):
    """A change to a counter."""

    counter: OptionalName = None
    """Its name. By default, the sheet's `healthCounter`."""
    amount: Int
    """What to add. A change past 0 or the maximum stops there."""


@event_mutation(
    D12CharacterPayload,
    PLAYER,
    Route("POST /v1/d12-characters/{characterId}/counter-adjustments", {"counter": "Vida", "amount": -2}),
)
def d12_counter_adjust(table: D12Table, input: D12CounterAdjustInput) -> Report:
    """Move a counter up or down, in one event that can be undone."""
    participant = table.own(input.character_id)
    participant.state, change = counters.adjust_counter(
        participant.state, input.counter, input.amount, table.limits
    )
    return Report(summaries.counter(change), EventResult(counter_changes=(change,)))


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
