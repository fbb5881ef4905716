"""Between fights: using things, resting, the inn and the road."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import Field

from tirada_rules import two_d6
from tirada_rules.dice import Expression, parse
from tirada_rules.limits import fitting
from tirada_rules.names import is_blank
from tirada_rules.refusals import Fault, gathering, in_field, refuse_if
from tirada_rules.text import Text, say
from tirada_rules.two_d6 import Line, summaries
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.equipment import shop, upkeep
from tirada_rules.two_d6.equipment.catalog import INN_NIGHT
from tirada_rules.two_d6.equipment.items import Goods, Lot
from tirada_rules.two_d6.equipment.upkeep import Journey, Recovery
from tirada_service.engine.declaration import GM, PLAYER, Route
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.fields import Count, Id, Int, Name, OptionalNotation, SomeLines
from tirada_service.engine.inputs import DicedInput, EventInput, OfCharacter
from tirada_service.engine.reports import Report, with_veiled_version
from tirada_service.engine.table import TableCharacter
from tirada_service.engine.transaction import event_mutation
from tirada_service.games.two_d6.actions.equipment import overcharge
from tirada_service.games.two_d6.actions.inputs import CharacterPayload, CharactersPayload, Distance
from tirada_service.games.two_d6.table import TwoD6Table
from tirada_service.games.two_d6.views import TwoD6Character
from tirada_service.model.results import EventResult


class EquipmentUseInput(OfCharacter, DicedInput):
    """Something to use up."""

    item: Name
    """Herbs, a torch, rations or another consumable, by its id or either name."""
    quantity: Annotated[Count, Field(ge=1)] = 1
    """How many units."""
    healing: OptionalNotation = None
    """For herbs: the amount or the dice that they heal in all, such as `3` or `1d4`. By default the house rule
    `herbHealing`, and once that is set only a GM names another."""
    target_id: Id | None = None
    """For herbs: who is healed. By default, whoever uses them."""


class EquipmentUsePayload(CharacterPayload):
    """The answer of `equipmentUse`."""

    @property
    def target(self) -> TwoD6Character | None:
        """Who was healed, if `targetId` was given."""
        return self._named(TwoD6Character, "target_id")

    @property
    def recovery(self) -> Recovery | None:
        """The healing, if there was any."""
        return self._result.recoveries[0] if self._result.recoveries else None


@event_mutation(
    EquipmentUsePayload, PLAYER, Route("POST /v1/characters/{characterId}/uses", {"item": "rations"})
)
def equipment_use(table: TwoD6Table, input: EquipmentUseInput) -> Report:
    """Use up herbs, a torch or rations. Herbs heal what the call or the house rule says."""
    user = table.own(input.character_id)
    patient = table.anyone(input.target_id, "targetId") if input.target_id else user
    item = table.item(input.item)
    healing = _healing(table, input.healing, table.game.house_rules.herb_healing if item.heals else None)
    user.state, goods = upkeep.use(user.state, item, input.quantity, healing=healing is not None)
    if patient is not user and not item.heals:
        raise invalid("targetId", "Solo lo que cura se usa en otro.", "Only what heals is used on another.")
    recoveries = _recover(table, [patient], input, healing)
    report = _report(partial(summaries.used, user.state, goods), goods, [patient], recoveries)
    if user.hidden:
        return replace(report, public=None)  # What it carries is on its sheet.
    return replace(report, house_rules=("herb_healing",)) if item.heals else report


class PartyInput(EventInput):
    character_ids: SomeLines[Id]
    """The characters. A player may name only its own."""


class PartyRestInput(PartyInput, DicedInput):
    """A rest."""

    healing: str | None = None
    """The amount or the dice that each heals, such as `3` or `1d4`. Dice are rolled for each in turn. By default
    the house rule `restHealing`, and once that is set only a GM names another."""


class RecoveryPayload(CharactersPayload):
    """The answer of a rest, or of a stay at the inn."""

    recoveries: tuple[Recovery, ...] | None
    """What each regained, in the order given."""
    goods: Goods | None
    """For the inn: a line for each guest, and what all paid."""


@event_mutation(
    RecoveryPayload,
    PLAYER,
    Route("POST /v1/party/rests", {"characterIds": ["CHARACTER_ID"], "healing": "1d6"}),
)
def party_rest(table: TwoD6Table, input: PartyRestInput) -> Report:
    """Rest. The book gives no amount, so each character heals what the call or the house rule says."""
    party = table.party(input.character_ids)
    if (healing := _healing(table, input.healing, table.game.house_rules.rest_healing)) is None:
        raise invalid(
            "healing",
            "Indica cuánto cura el descanso, como 3 o 1d4. El DJ puede fijarlo con una regla de la casa.",
            "Say how much the rest heals, such as 3 or 1d4. The GM can fix it with a house rule.",
        )
    report = _report(summaries.rested, None, party, _recover(table, party, input, healing))
    return replace(report, house_rules=("rest_healing",))


class InnStayInput(PartyInput, DicedInput):
    """A stay at the inn."""

    nights: Annotated[Count, Field(ge=1)] = 1
    """How many nights."""
    max_cost: Int | None = None
    """The gold that the guests were told it costs in all. If it now costs more, the call is VERSION_CONFLICT."""
    healing: OptionalNotation = None
    """The amount or the dice that each heals over the whole stay. By default the house rule `restHealing`, and once
    that is set only a GM names another."""


@event_mutation(
    RecoveryPayload, PLAYER, Route("POST /v1/party/inn-stays", {"characterIds": ["CHARACTER_ID"]})
)
def inn_stay(table: TwoD6Table, input: InnStayInput) -> Report:
    """Each character pays for its own bed and meal, and may heal. If one cannot pay, nobody stays."""
    guests = table.party(input.character_ids)
    healing = _healing(table, input.healing, table.game.house_rules.rest_healing)
    found: list[Fault] = []
    lots: list[Lot] = []
    for guest in guests:
        with gathering(found):
            guest.state, bill = shop.buy(guest.state, [Line(INN_NIGHT.id, input.nights)], table.game)
            lots += bill.items
    refuse_if(replace(fault, field=("characterIds",)) for fault in found)
    goods = Goods(tuple(lots), fitting(sum(lot.gold or 0 for lot in lots)))
    refuse_if(overcharge(goods, input.max_cost))
    recoveries = _recover(table, guests, input, healing)
    summarise = partial(summaries.lodged, [guest.state for guest in guests], goods)
    return replace(_report(summarise, goods, guests, recoveries), house_rules=("rest_healing",))


class PartyTravelInput(PartyInput):
    """A march."""

    distance: Distance
    """Kilometres."""


class PartyTravelPayload(CharactersPayload):
    """The answer of `partyTravel`. It warns of each character that ran short of rations."""

    journey: Journey | None
    """How long it took, and at whose pace."""


@event_mutation(
    PartyTravelPayload,
    GM,
    Route("POST /v1/party/journeys", {"characterIds": ["CHARACTER_ID"], "distance": 20}),
)
def party_travel(table: TwoD6Table, input: PartyTravelInput) -> Report:
    """Move a party at its slowest member's pace. Each member eats a ration a day."""
    party = table.party(input.character_ids)
    setting_out = [member.state for member in party]
    arrived, journey, warnings = upkeep.travel(setting_out, input.distance, table.game)
    for member, state in zip(party, arrived, strict=True):
        member.state = state
    return Report(summaries.travelled(setting_out, journey), EventResult(journey=journey), warnings)


def _report(
    summarise: Callable[[Sequence[Recovery]], Text],
    goods: Goods | None,
    healed: Sequence[TableCharacter[two_d6.Character]],
    recoveries: tuple[Recovery, ...],
) -> Report:
    """Players are told all but how much a hidden sheet regained."""

    def report(veiled: bool) -> Report:
        shown = tuple(
            recovery.veiled() if veiled and participant.hidden else recovery
            for participant, recovery in zip(healed, recoveries, strict=False)
        )
        return Report(summarise(shown), EventResult(goods=goods, recoveries=shown))

    return with_veiled_version(report)


def _healing(table: TwoD6Table, named: str | None, rule: str | None) -> Expression | None:
    """What the call names, else what the house rule does. Only a GM names something other than the rule."""
    if rule is not None and is_blank(named or ""):
        named = rule
    if named is None:
        return None
    with in_field("healing"):
        expression = parse(named, table.limits)
    if rule is not None and str(expression) != str(parse(rule, table.limits)):
        table.require_gm_to(say("indicar otra curación que {it}", "name a healing other than {it}", it=rule))
    return expression


def _recover(
    table: TwoD6Table,
    participants: Sequence[TableCharacter[two_d6.Character]],
    input: DicedInput,
    healing: Expression | None,
) -> tuple[Recovery, ...]:
    if healing is None:
        return ()
    for participant in participants:
        require_alive(participant.state)  # Before anyone's dice are thrown.
    recoveries = []
    for participant in participants:
        participant.state, recovery = upkeep.recover(
            participant.state, healing, table.dice(input.dice), table.game
        )
        recoveries.append(recovery)
    return tuple(recoveries)
