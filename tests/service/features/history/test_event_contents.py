"""Whatever is done and undone, in whatever order, every coin and every item is accounted for."""

from collections import Counter

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.client import new_campaign
from tests.support.play import carried

# The price and the size of a pack, as the rules page gives them.
SHOP = {"knife": (3, 1), "arrows": (3, 12), "shield": (4, 1), "bow": (6, 1), "rations": (1, 5)}
ANSWER = "event { id } userErrors { code }"
SHEETS = "nodes { id sheet { gold health maxHealth inventory { item { id } quantity } } }"

who, items = st.sampled_from(range(3)), st.sampled_from(list(SHOP))
gold, units = st.integers(0, 12), st.integers(1, 2)


class Ledger(RuleBasedStateMachine):
    """Keeps its own books from what it asks for, and never from what the server says that it did."""

    def __init__(self, api):
        super().__init__()
        self.gm = new_campaign(api, allowOverload=True)
        self.ids = [self.gm.hunter()["id"] for _ in range(3)]
        self.books = self.holdings()
        self.standing = []

    def holdings(self):
        held = Counter()
        for place, character in enumerate(self.gm.campaign("characters", select=SHEETS)["nodes"]):
            sheet = character["sheet"]
            assert 0 <= sheet["health"] <= sheet["maxHealth"]
            held.update(
                {(place, thing): n for thing, n in (carried(sheet) | {"gold": sheet["gold"]}).items()}
            )
        return held

    def attempt(self, operation, entry, **given):
        answer = self.gm.call(operation, select=ANSWER, **given)
        if answer["event"]:
            self.books.update(entry)
            self.standing.append((answer["event"]["id"], entry))

    def trade(self, operation, who, item, quantity, entry, **given):
        line = [{"item": item, "quantity": quantity}]
        self.attempt(operation, entry, characterId=self.ids[who], items=line, **given)

    @rule(who=who, item=items, packs=units)
    def buy(self, who, item, packs):
        price, size = SHOP[item]
        self.trade(
            "equipmentBuy",
            who,
            item,
            packs * size,
            {(who, item): packs * size, (who, "gold"): -packs * price},
        )

    @rule(who=who, item=items, n=units)
    def sell(self, who, item, n):
        price, size = SHOP[item]
        self.trade("equipmentSell", who, item, n, {(who, item): -n, (who, "gold"): price * n // (2 * size)})

    @rule(
        who=who,
        item=items,
        n=units,
        gold=gold,
        operation=st.sampled_from(["lootGrant", "lootTake", "equipmentDrop"]),
    )
    def gain_or_lose(self, who, item, n, gold, operation):
        sign = 1 if operation == "lootGrant" else -1
        self.trade(operation, who, item, n, {(who, item): sign * n, (who, "gold"): sign * gold}, gold=gold)

    @rule(who=who, other=who, item=items, n=units, gold=gold)
    def hand_over(self, who, other, item, n, gold):
        entry = {(who, item): -n, (who, "gold"): -gold, (other, item): n, (other, "gold"): gold}
        self.trade("equipmentTransfer", who, item, n, entry, gold=gold, targetId=self.ids[other])

    @rule(who=who, other=who, thrown=st.booleans(), seed=st.sampled_from("abcd"))
    def shoot(self, who, other, thrown, seed):
        weapon, spent = ("knife", "knife") if thrown else ("bow", "arrows")
        shot = {
            "attackerId": self.ids[who],
            "targetId": self.ids[other],
            "distance": 30,
            "dice": {"seed": seed},
        }
        self.attempt("shotRoll", {(who, spent): -1}, weapon=weapon, **shot)

    @rule(who=who)
    def sleep_at_the_inn(self, who):
        self.attempt("innStay", {(who, "gold"): -3}, characterIds=[self.ids[who]], healing="3")

    @precondition(lambda self: self.standing)
    @rule(choices=st.lists(st.integers(0, 99), min_size=1, max_size=2))
    def undo(self, choices):
        for choice in choices[: len(self.standing)]:
            id, entry = event = self.standing[choice % len(self.standing)]
            answer = self.gm.call("eventUndo", select=ANSWER, eventId=id)
            if answer["event"]:
                self.books.subtract(entry)
                self.standing.remove(event)
            else:
                assert answer["userErrors"] == [{"code": "CANNOT_UNDO"}]

    @invariant()
    def the_sheets_hold_what_the_books_say(self):
        assert min(self.books.values()) >= 0
        assert self.holdings() == self.books


def test_gold_and_items_stay_accounted_for(api):
    # Shrinking a failure through the server would take minutes.
    brief = settings(max_examples=15, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Ledger(api), settings=brief)
