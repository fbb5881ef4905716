"""Random fights on the running service, against a model that is written as plainly as the rules read."""

from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.client import faces, new_campaign, scores

CAST, FULL, DEXTERITY = 5, 6, 3
SOMEONE = st.integers(0, CAST - 1)
FACE = st.integers(1, 6)
SEEN = "encounters { round current { characterId } combatants { characterId initiative out } }"
SHEETS = {
    "TWO_D6": "characters { nodes { sheet { health melee conditions { name rounds } } } }",
    "D12": "characters: d12Characters { nodes { sheet { counters { value } conditions { name rounds } } } }",
}


@dataclass
class Model:
    mortal: bool
    health: list = field(default_factory=lambda: [FULL] * CAST)
    conditions: list = field(default_factory=lambda: [{} for _ in range(CAST)])
    order: list | None = None
    initiative: dict = field(default_factory=dict)
    out: set = field(default_factory=set)
    rolled: bool = False
    round: int = 1
    current: int | None = None
    done: set = field(default_factory=set)
    """Those who get no further turn in this round."""

    def add(self, who, amount):
        self.health[who] = max(0, min(FULL, self.health[who] + amount))

    def dead(self, who):
        return self.mortal and self.health[who] == 0

    def lift(self, who, gone):
        self.conditions[who] = {
            name: each for name, each in self.conditions[who].items() if not gone(each["rounds"])
        }

    def join(self, who, initiative):
        self.initiative[who] = initiative if self.rolled else None
        weaker = (each for each in self.order if self.rolled and self.initiative[each] < initiative)
        place = next(map(self.order.index, weaker), len(self.order))
        if self.current is not None and place <= self.order.index(self.current):
            self.done.add(who)
        self.order.insert(place, who)

    def able(self, who):
        return who not in self.out and not self.dead(who)

    def advance(self):
        if self.current is not None:
            self.lift(self.current, lambda rounds: rounds == 0)
        self.current = None
        while self.current is None and any(map(self.able, self.order)):
            if self.done >= set(self.order):
                self.round, self.done = self.round + 1, set()
            who = next(each for each in self.order if each not in self.done)
            self.done.add(who)
            if self.dead(who):
                continue
            for _, condition in sorted(self.conditions[who].items()):
                if condition["rounds"]:
                    condition["rounds"] -= 1
                if not self.dead(who):
                    self.add(who, condition["amount"])
            if self.able(who):
                self.current = who
            else:
                self.lift(who, lambda rounds: rounds == 0)


class Fights(RuleBasedStateMachine):
    def __init__(self, api, system):
        super().__init__()
        self.gm, self.system = new_campaign(api, system), system
        self.model, self.done = Model(mortal=system == "TWO_D6"), []
        if self.model.mortal:
            operation, sheet = "npcCreate", {"attributes": scores(DEXTERITY, 3, 3, 2, 1, 1)}
        else:
            operation, sheet = (
                "d12NpcCreate",
                {
                    "counters": [{"name": "Vida", "value": FULL, "maximum": FULL}],
                    "weapons": [{"name": "Garra", "damage": "1d4"}],
                },
            )
        made = self.gm.do(
            operation, name="Lobo", count=CAST, hidden=False, select="characters { id }", **sheet
        )
        self.ids = [each["id"] for each in made["characters"]]
        self.first_sheets = self.whole_sheets()

    def whole_sheets(self):
        listing = "characters" if self.model.mortal else "d12Characters"
        return self.gm.campaign(listing, select="nodes { markdown visibility }")

    def do(self, operation, **given):
        answer = self.gm.do(operation, select="event { id } userErrors { message }", **given)
        self.done.append((answer["event"]["id"], deepcopy(self.model)))

    def throw(self, face):
        """The faces of one roll of initiative, and its total."""
        return ([face, 1], face + 1 + DEXTERITY) if self.model.mortal else ([face], face)

    @initialize(
        party=st.lists(SOMEONE, min_size=2, max_size=4, unique=True),
        rolled=st.booleans(),
        dice=st.lists(FACE, min_size=4, max_size=4),
    )
    def start(self, party, rolled, dice):
        throws = [self.throw(face) for face in dice]
        self.do(
            "encounterStart",
            characterIds=[self.ids[who] for who in party],
            order="ROLLED" if rolled else "AS_GIVEN",
            dice=faces(*(face for shown, _ in throws for face in shown)),
        )
        model = self.model
        model.order, model.out, model.rolled, model.round, model.current = [], set(), rolled, 1, None
        model.done = set()
        for who, (_, total) in zip(party, throws, strict=False):
            model.join(who, total)
        model.advance()

    @precondition(lambda self: self.model.order is None)
    @rule(party=st.lists(SOMEONE, min_size=1, max_size=4, unique=True), rolled=st.booleans())
    def start_again(self, party, rolled):
        self.start(party, rolled, [2, 5, 2, 1])

    @precondition(lambda self: self.model.order is not None)
    @rule(times=st.integers(1, 4))
    def pass_turns(self, times):
        for _ in range(times):
            self.do("encounterNext")
            self.model.advance()

    @precondition(lambda self: self.model.order is not None)
    @rule(who=SOMEONE, face=FACE, leaves=st.booleans())
    def join_leave_or_mark(self, who, face, leaves):
        model, id = self.model, [self.ids[who]]
        if who not in model.order:
            shown, total = self.throw(face)
            self.do("encounterEdit", add=id, dice=faces(*shown))
            model.out.discard(who)
            model.join(who, total)
        elif leaves:
            self.do("encounterEdit", remove=id)
            model.order.remove(who)
            model.lift(who, lambda rounds: rounds is not None)
            model.current = None if model.current == who else model.current
        else:
            self.do("encounterEdit", **{"back" if who in model.out else "out": id})
            model.out ^= {who}
        if model.current is None:
            model.advance()

    @precondition(lambda self: self.model.order)
    @rule(places=st.permutations(range(CAST)))
    def reorder(self, places):
        order = [who for who in places if who in self.model.order]
        self.do("encounterEdit", order=[self.ids[who] for who in order])
        self.model.order = order
        if self.model.current is None:
            self.model.advance()

    @precondition(lambda self: self.model.order is not None and self.model.current is not None)
    @rule(who=SOMEONE, face=st.integers(1, 2))
    def attack(self, who, face):
        attacker, target = self.ids[self.model.current], self.ids[who]
        if attacker == target or self.model.dead(who) or self.model.dead(self.model.current):
            return
        if self.model.mortal:
            self.do("meleeRoll", attackerId=attacker, targetId=target, modifier=9, dice=faces(3, 3, face))
        else:
            blow = {"weapon": "Garra", "targetIds": [target], "counter": "Vida"}
            self.do("d12DamageRoll", characterId=attacker, **blow, dice=faces(face))
        self.model.add(who, -face)

    @rule(
        party=st.sets(SOMEONE, min_size=1),
        name=st.sampled_from("AB"),
        rounds=st.none() | st.integers(1, 2),
        amount=st.sampled_from([-4, -2, 1]),
    )
    def set_condition(self, party, name, rounds, amount):
        condition = {"name": name, "rounds": rounds, "damage" if amount < 0 else "healing": str(abs(amount))}
        condition |= (
            {"effects": [{"stat": "MELEE", "value": -1}]} if self.model.mortal else {"counter": "Vida"}
        )
        self.do("conditionSet", characterIds=[self.ids[who] for who in party], condition=condition)
        for who in party:
            self.model.conditions[who][name] = {"rounds": rounds, "amount": amount}

    @precondition(lambda self: any("A" in each for each in self.model.conditions))
    @rule()
    def lift_condition(self):
        self.do("conditionLift", characterIds=self.ids, name="a")
        for conditions in self.model.conditions:
            conditions.pop("A", None)

    @rule(who=SOMEONE, amount=st.sampled_from([-9, -3, 4]))
    def wound_or_heal(self, who, amount):
        operation, given = (
            ("healthAdjust", {}) if self.model.mortal else ("d12CounterAdjust", {"counter": "Vida"})
        )
        self.do(operation, characterId=self.ids[who], amount=amount, **given)
        self.model.add(who, amount)

    @precondition(lambda self: self.model.order is not None and self.model.round > 2)
    @rule()
    def end(self):
        self.do("encounterEnd")
        for who in self.model.order:
            self.model.lift(who, lambda rounds: rounds is not None)
        self.model.order = None

    @precondition(lambda self: self.done)
    @rule()
    def undo(self):
        event_id, self.model = self.done.pop()
        self.gm.do("eventUndo", eventId=event_id, select="userErrors { message }")

    @invariant()
    def the_service_and_the_model_agree(self):
        model, found = (
            self.model,
            self.gm.graphql(f"{{ campaign {{ {SEEN} {SHEETS[self.system]} }} }}")["campaign"],
        )
        for who, character in enumerate(found["characters"]["nodes"]):
            conditions = [
                {"name": name, "rounds": each["rounds"]}
                for name, each in sorted(model.conditions[who].items())
            ]
            numbers = {"counters": [{"value": model.health[who]}]}
            if model.mortal:
                numbers = {"health": model.health[who], "melee": 3 - len(conditions)}
            assert character["sheet"] == numbers | {"conditions": conditions}
        expected = {
            "round": model.round,
            "current": None if model.current is None else {"characterId": self.ids[model.current]},
            "combatants": [
                {"characterId": self.ids[who], "initiative": model.initiative[who], "out": who in model.out}
                for who in model.order or ()
            ],
        }
        assert found["encounters"] == ([] if model.order is None else [expected])

    def teardown(self):
        while self.done:
            self.undo()
        assert self.whole_sheets() == self.first_sheets
        assert self.gm.campaign("encounters", select="id") == []


@pytest.mark.parametrize("system", ["TWO_D6", "D12"])
def test_random_fights_follow_the_model_and_are_undone_to_the_sheets_that_they_began_with(api, system):
    # Shrinking a failure against a real server takes minutes.
    run_state_machine_as_test(
        lambda: Fights(api, system),
        settings=settings(max_examples=7, stateful_step_count=30, phases=[Phase.generate]),
    )
