"""The catalog: reading it, pricing it, and adding the campaign's own items."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tirada_rules.dice import canonical
from tirada_rules.refusals import Refusal, in_field
from tirada_rules.text import Text, say
from tirada_rules.two_d6 import Game
from tirada_rules.two_d6.definitions import (
    HEAVIEST_PACK,
    LARGEST_PACK,
    require_room_for_items,
    require_sound_item,
)
from tirada_rules.two_d6.equipment import item_faults
from tirada_rules.two_d6.equipment.catalog import FISTS
from tirada_rules.two_d6.equipment.items import ArmorWeight, Item, ItemCategory, Slot, WeaponUse
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ANYONE, GM, Route, query
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.fields import Count, Name, OptionalName, OptionalNotation, Prose
from tirada_service.engine.inputs import EditInput, EventInput, Input, VersionedInput
from tirada_service.engine.reports import Report
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.encounters.effects import Effects, effects_of
from tirada_service.games.two_d6.table import TwoD6Table, game_of
from tirada_service.model.ids import new_id
from tirada_service.model.records import GameSystem
from tirada_service.model.results import EventResult

Load = Annotated[int, Field(ge=0, le=HEAVIEST_PACK)]
PackSize = Annotated[int, Field(ge=1, le=LARGEST_PACK)]


async def game_for(caller: Caller) -> Game | None:
    """The 2d6 game as the caller's campaign plays it, or by the book with no token. None in the other game."""
    if caller.token is None:
        return Game(limits=caller.budget.limits)
    seat = await caller.seat()
    return game_of(seat) if seat.campaign.system is GameSystem.TWO_D6 else None


class CatalogArguments(Input):
    retired: bool | None = None
    """Also list what the GM has retired."""


@query(ANYONE, Route("GET /v1/catalog", etag=True))
async def catalog(caller: Caller, input: CatalogArguments) -> list[Item]:
    """The items of the 2d6 game. No token needed. With one, it has the campaign's own items and prices."""
    game = await game_for(caller)
    return [item for item in game.catalog if input.retired or not item.retired] if game else []


class ItemPayload(EventMutationPayload):
    """The answer of a mutation of the catalog."""

    item: Item | None
    """The item as this left it."""


class ItemDefineInput(EventInput):
    """An item of the campaign's own. With `damage` it is a weapon."""

    name: Name
    """Its name, which no other item may have."""
    english_name: OptionalName = None
    """Its name in English, if that differs."""
    price: Count | None = None
    """The gold that a pack costs. With none, it is not sold."""
    load: Load = 0
    """What a pack weighs."""
    pack_size: PackSize = 1
    """The units in a pack."""
    damage: OptionalNotation = None
    """A weapon's damage dice."""
    use: WeaponUse | None = None
    """How a weapon attacks. MELEE by default."""
    two_handed: bool = False
    """Whether a weapon takes both hands."""
    ammunition: OptionalName = None
    """The item of which a weapon that shoots spends one for each shot."""
    slot: Slot | None = None
    """Where it is worn, if it is not a weapon."""
    armor: ArmorWeight | None = None
    """Its weight class, if it is armour that some classes may not wear."""
    effects: Effects | None = None
    """What it adds while equipped or, with no slot, while carried."""
    consumable: bool = False
    """Whether using a unit spends it."""
    heals: bool = False
    """Whether using it restores health. Such an item is consumable."""
    description: Prose | None = None
    """What it is or does."""
    hidden: bool = False
    """Keep it from all but GMs, until it reaches a sheet that players see."""


@event_mutation(ItemPayload, GM, Route("POST /v1/catalog", {"name": "Brújula", "price": 12}, status=201))
def item_define(table: TwoD6Table, input: ItemDefineInput) -> Report:
    """Add an item to the campaign's catalog, such as the sling or the dagger that the book gives no figures."""
    require_room_for_items(len(table.seat.campaign.items))
    slot = Slot.WEAPON if input.damage else input.slot
    _require_coherent(input, slot)
    ammunition = table.item(input.ammunition, "ammunition") if input.ammunition else None
    if ammunition and ammunition.intangible:
        raise Refusal(item_faults.intangible(ammunition).at("ammunition"))
    item = Item(
        id=new_id(),
        name=Text(input.name, input.english_name or input.name),
        category=_category(slot),
        price=input.price,
        load=input.load,
        pack_size=input.pack_size,
        slot=slot,
        damage=input.damage,
        use=(input.use or WeaponUse.MELEE) if input.damage else None,
        two_handed=input.two_handed,
        ammunition=ammunition.id if ammunition else None,
        armor=input.armor,
        effects=effects_of(input.effects),
        consumable=input.consumable or input.heals,
        heals=input.heals,
        custom=True,
        description=input.description or None,
        hidden=input.hidden,
    )
    summary = say("El DJ añade {it} al catálogo.", "The GM adds {it} to the catalog.", it=item.name)
    return _save_item(table, item, summary)


class ItemEditInput(VersionedInput, EditInput):
    """Changes to an item of the campaign's own. What is left out stays, and so does the kind of thing that it is."""

    item: Name
    """Its id or its name."""
    name: Name | None = None
    """Its new name, in both languages unless `englishName` is given."""
    english_name: Name | None = None
    """Its new name in English."""
    load: Load | None = None
    """What a pack weighs."""
    pack_size: PackSize | None = None
    """The units in a pack."""
    damage: OptionalNotation = None
    """A weapon's damage dice."""
    effects: Effects | None = None
    """What it adds, in place of what it did."""
    retired: bool | None = None
    """Withdraw it, or bring it back. Whoever carries it keeps it, and may use, sell or give it."""
    description: Prose | None = None
    """What it is or does. An empty one clears it."""
    hidden: bool | None = None
    """Reveal it, or hide one that is on no sheet that players see."""


@event_mutation(ItemPayload, GM, Route("PATCH /v1/catalog/{item}", {"item": "Honda", "load": 1}))
def item_edit(table: TwoD6Table, input: ItemEditInput) -> Report:
    """Change or retire an item of the campaign's own. Every sheet that carries it follows at once."""
    item = table.item(input.item)
    input.require_version(item.version, item.name)
    if not item.custom:
        raise invalid(
            "item",
            f"«{item.name.es}» es del libro. Solo se puede cambiar su precio, con priceSet.",
            f'"{item.name.en}" is the book\'s. Only its price can change, with priceSet.',
        )
    if input.damage is not None and item.damage is None:
        raise invalid("damage", f"«{item.name.es}» no es un arma.", f'"{item.name.en}" is not a weapon.')
    if input.hidden and not item.hidden:
        table.require_unseen(item.id)
    item = replace(
        item,
        name=Text(input.name or item.name.es, input.english_name or input.name or item.name.en),
        effects=item.effects if input.effects is None else effects_of(input.effects),
        description=item.description if input.description is None else input.description or None,
        **input.given("load", "pack_size", "damage", "retired", "hidden"),
    )
    verb = Text("retira", "retires") if input.retired else Text("cambia", "changes")
    return _save_item(table, item, say("El DJ {verb} {it}.", "The GM {verb} {it}.", verb=verb, it=item.name))


class PriceSetInput(EventInput, VersionedInput):
    """A price for an item."""

    item: Name
    """Its id, or its name in either language."""
    price: Count | None = None
    """The gold that a pack costs. With none, the book's price again, or no price for an item of your own."""


@event_mutation(ItemPayload, GM, Route("PUT /v1/catalog/{item}/price", {"item": "escudo", "price": 12}))
def price_set(table: TwoD6Table, input: PriceSetInput) -> Report:
    """Price any item in this campaign. Gems and the grimoire cannot be bought until they have a price."""
    item = table.item(input.item)
    input.require_version(item.version, item.name)
    if item.id == FISTS.id:
        raise Refusal(item_faults.intangible(item).at("item"))
    if item.custom:
        return _save_item(table, replace(item, price=input.price), _priced(item.name, input.price))
    _require_payable(input.price, table.game)
    asked = {**table.seat.campaign.prices, item.id: input.price}
    prices = {id: price for id, price in asked.items() if price is not None}
    item = table.put(replace(table.seat.campaign, prices=prices)).catalog[item.id]
    return Report(_priced(item.name, item.price), EventResult(item=item))


def _save_item(table: TwoD6Table, item: Item, summary: Text) -> Report:
    require_sound_item(item, table.game.catalog)
    _require_payable(item.price, table.game)
    if item.damage is not None:
        with in_field("damage"):
            item = replace(item, damage=canonical(item.damage, table.limits))
    campaign = table.seat.campaign
    campaign = table.put(replace(campaign, items={**campaign.items, item.id: item}))
    return Report(summary, EventResult(item=campaign.items[item.id]))


def _require_coherent(input: ItemDefineInput, slot: Slot | None) -> None:
    if not input.damage and (input.use or input.two_handed or input.ammunition or slot is Slot.WEAPON):
        raise invalid("damage", "Un arma necesita sus dados de daño.", "A weapon needs its damage dice.")
    if input.damage and (input.armor or input.slot not in (None, Slot.WEAPON)):
        raise invalid(
            "slot",
            "Un arma va en la mano, y no es armadura.",
            "A weapon is held, and is not armour.",
        )
    if input.armor and slot is None:
        raise invalid("slot", "Una armadura necesita dónde ponerse.", "Armour needs a slot to be worn in.")
    if input.ammunition and input.use is not WeaponUse.SHOOTING:
        raise invalid(
            "use",
            "Solo gasta munición un arma de disparo.",
            "Only a shooting weapon spends ammunition.",
        )


def _require_payable(price: int | None, game: Game) -> None:
    if price is not None and price > game.limits.gold:
        raise Refusal(item_faults.too_much_gold(price, game.limits).at("price"))


def _category(slot: Slot | None) -> ItemCategory:
    if slot is None:
        return ItemCategory.OBJECTS
    return ItemCategory.WEAPONS if slot is Slot.WEAPON else ItemCategory.ARMOR


def _priced(name: Text, price: int | None) -> Text:
    if price is None:
        return name + Text(": sin precio.", ": no price.")
    return name + say(": {price} de oro.", ": {price} gold.", price=price)
