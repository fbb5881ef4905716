"""What a generated character does with its starting gold."""

from dataclasses import replace

from tirada_rules.dice import Dice
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.values import COINS_PER_LOAD
from tirada_rules.two_d6.equipment.items import Line, Slot
from tirada_rules.two_d6.equipment.shop import Cart, quote
from tirada_rules.two_d6.game import Game
from tirada_rules.two_d6.generation.lookalikes import outfit_of

_RICHEST = COINS_PER_LOAD - 1
"""More than any character starts with, and still too little to weigh anything."""


class Market:
    """The campaign's shop, which remembers how each kind of visit turned out."""

    def __init__(self, game: Game) -> None:
        self._game = replace(game, house_rules=replace(game.house_rules, allow_overload=False))
        self._visits: dict[tuple[object, ...], Character] = {}
        self._carts: dict[tuple[object, ...], Cart | None] = {}

    def visit(self, buyer: Character, dice: Dice) -> Character:
        """A new character after buying what it can afford, use and carry from a list of its class."""
        assert buyer.character_class, "a batch makes no character without a class"
        lists = CLASSES[buyer.character_class].wish_lists
        wishes = lists[dice.face(len(lists)) - 1]
        # All that the shop looks at, given that a class and a weapon settle the kit, and endurance the load.
        visit = (wishes, buyer.equipped.get(Slot.WEAPON), buyer.gold, buyer.attributes.endurance)
        if visit not in self._visits:
            self._visits[visit] = self._after_buying(buyer, wishes)
        after = self._visits[visit]
        return replace(buyer, gold=after.gold, inventory=after.inventory, equipped=after.equipped)

    def _after_buying(self, buyer: Character, wishes: tuple[str, ...]) -> Character:
        for wish in wishes:
            if (cart := self._cart(buyer, wish)) and cart.goods.gold <= buyer.gold:
                buyer = replace(cart.buyer, gold=buyer.gold - cart.goods.gold)
        return buyer

    def _cart(self, buyer: Character, wish: str) -> Cart | None:
        """As it is for the richest of such buyers. None if even that one would go without."""
        asked = (outfit_of(buyer), buyer.attributes.endurance, wish)
        if asked not in self._carts:
            cart = quote(replace(buyer, gold=_RICHEST), [Line(wish)], self._game)
            # A spare weapon is worth carrying. A shield with no hand to hold it is not.
            useful = self._game.catalog[wish].armor is None or wish in cart.buyer.equipped.values()
            self._carts[asked] = cart if useful and not cart.faults else None
        return self._carts[asked]
