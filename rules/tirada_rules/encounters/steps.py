"""The four steps of an encounter: starting it, passing a turn, changing who is in it, and ending it.

Each takes the characters by id, and looks up only those that it needs. A pass needs two, and any that it skips.
"""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, Protocol

from tirada_rules.conditions import (
    B,
    Condition,
    ConditionChange,
    ConditionChangeKind,
    conditions_of,
    with_condition,
)
from tirada_rules.dice import Dice, Expression, ServerDice, parse, purposes, throw
from tirada_rules.encounters import faults
from tirada_rules.encounters.order import (
    MOST_COMBATANTS,
    Encounter,
    InitiativeRoll,
    Place,
    Side,
    TurnOrder,
    last_rounds_of,
    placed,
)
from tirada_rules.limits import Limits
from tirada_rules.refusals import Fault, Refusal, refuse_if
from tirada_rules.terms import Term, total_of

_OPPOSITES = {"back": "out", "foes": "party"}
"""The lists of an edit that contradict each other."""


class TurnRules(Protocol[B]):
    """What differs between the games: `two_d6.Turns` or `d12.Turns`."""

    @property
    def limits(self) -> Limits: ...

    @property
    def initiative_dice(self) -> Expression: ...

    def initiative_terms(self, character: B) -> tuple[Term, ...]: ...

    def is_dead(self, character: B) -> bool: ...

    def health(self, character: B) -> int: ...

    def set_condition(self, character: B, condition: Condition) -> B: ...

    def lift_condition(self, character: B, name: str) -> B: ...

    def adjust(self, character: B, condition: Condition, amount: int) -> tuple[B, int]:
        """Add to what the condition wounds or heals. Also gives what was really added."""


@dataclass(frozen=True, slots=True)
class Step(Generic[B]):
    """What came of one step."""

    encounter: Encounter
    characters: dict[str, B]
    """Those that took part, by id, as it leaves them."""
    initiatives: tuple[InitiativeRoll, ...]
    changes: tuple[ConditionChange, ...]
    bystanders: tuple[str, ...] = ()
    """Those of `characters` who were only passed over, and whom that left as they were."""


def start(
    characters: Mapping[str, B],
    turns: TurnRules[B],
    order: TurnOrder = TurnOrder.AS_GIVEN,
    dice: Dice | None = None,
) -> Step[B]:
    """Place all of these characters, and begin the first turn of round 1."""
    return edit(Encounter(order), characters, turns, dice, add=list(characters))


def pass_turn(
    encounter: Encounter,
    characters: Mapping[str, B],
    turns: TurnRules[B],
    dice: Dice | None = None,
    *,
    archived: Container[str] = (),
) -> Step[B]:
    """End the current turn, and begin that of the first who is yet to have one. With none, a new round begins."""
    play = _Play(encounter, characters, turns, dice or ServerDice(), archived)
    play.note_turns(())
    play.move_on()
    return play.step()


def edit(
    encounter: Encounter,
    characters: Mapping[str, B],
    turns: TurnRules[B],
    dice: Dice | None = None,
    *,
    add: Sequence[str] = (),
    remove: Sequence[str] = (),
    out: Sequence[str] = (),
    back: Sequence[str] = (),
    order: Sequence[str] | None = None,
    party: Sequence[str] = (),
    foes: Sequence[str] = (),
    archived: Container[str] = (),
) -> Step[B]:
    """Change who is in it, who is passed over, the sides and the order.

    The turn moves only if it was nobody's or a leaver's. A leaver loses its conditions that last some rounds.
    """
    play = _Play(encounter, characters, turns, dice or ServerDice(), archived)
    lists = {
        "add": add,
        "remove": remove,
        "out": out,
        "back": back,
        "order": order,
        "party": party,
        "foes": foes,
    }
    refuse_if(_faults_of_edit(encounter, characters, lists))
    for ids in lists.values():
        play.taking_part |= {id: characters[id] for id in ids or ()}

    places = encounter.places
    for id in add:
        places = placed(places, play.place_of(id))
    marks = dict.fromkeys(back, False) | dict.fromkeys(out, True)
    sides = dict.fromkeys(party, Side.PARTY) | dict.fromkeys(foes, Side.FOES)
    places = tuple(
        replace(
            each, out=marks.get(each.character_id, each.out), side=sides.get(each.character_id, each.side)
        )
        for each in places
    )
    if order is not None:
        places = _rearranged(places, order)
    ids = [each.character_id for each in places]
    already_passed = ids[: ids.index(encounter.current_id)] if encounter.current_id else []
    play.note_turns([id for id in already_passed if id in add])
    for id in remove:
        play.leave(id)
    staying = tuple([each for each in places if each.character_id not in remove])
    play.encounter = replace(play.encounter, places=staying)
    if encounter.current_id in (None, *remove):
        play.move_on()
    return play.step()


def end(encounter: Encounter, characters: Mapping[str, B], turns: TurnRules[B]) -> Step[B]:
    """Lift its combatants' conditions that last some rounds. Those that last until lifted stay."""
    play = _Play(encounter, characters, turns, ServerDice(), ())
    for id in encounter.character_ids:
        play.leave(id)
    play.encounter = replace(encounter, current_id=None, ended=True)
    return play.step()


def setting(id: str, bearer: B, condition: Condition, turns: TurnRules[B]) -> tuple[B, ConditionChange]:
    after = turns.set_condition(bearer, condition)
    moved = turns.health(after) - turns.health(bearer) or None
    return after, ConditionChange(id, after.name, ConditionChangeKind.SET, condition.name, amount=moved)


def lifting(id: str, bearer: B, name: str, turns: TurnRules[B]) -> tuple[B, ConditionChange]:
    after = turns.lift_condition(bearer, name)
    moved = turns.health(after) - turns.health(bearer) or None
    return after, ConditionChange(id, after.name, ConditionChangeKind.LIFTED, name, amount=moved)


@dataclass(slots=True)
class _Play(Generic[B]):
    """A step while it is worked out."""

    encounter: Encounter
    characters: Mapping[str, B]
    turns: TurnRules[B]
    dice: Dice
    archived: Container[str]
    taking_part: dict[str, B] = field(default_factory=dict)
    initiatives: list[InitiativeRoll] = field(default_factory=list)
    changes: list[ConditionChange] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.encounter.ended:
            raise Refusal(faults.over())

    def step(self) -> Step[B]:
        bystanders = tuple([id for id in self.passed_over if self.taking_part[id] is self.characters[id]])
        return Step(
            self.encounter, self.taking_part, tuple(self.initiatives), tuple(self.changes), bystanders
        )

    def character(self, id: str) -> B:
        return self.taking_part[id] if id in self.taking_part else self.characters[id]

    def place_of(self, id: str) -> Place:
        if self.encounter.order is TurnOrder.AS_GIVEN:
            return Place(id)
        character = self.character(id)
        roll = throw(self.turns.initiative_dice, self.dice, purposes.initiative_of(character.name))
        terms = self.turns.initiative_terms(character)
        total = roll.total + total_of(terms)
        self.initiatives.append(InitiativeRoll(id, character.name, roll.dice, terms, total))
        return Place(id, total)

    def is_present(self, id: str) -> bool:
        return id not in self.archived and not self.turns.is_dead(self.character(id))

    def can_act(self, place: Place) -> bool:
        return not place.out and self.is_present(place.character_id)

    def note_turns(self, ids: Sequence[str]) -> None:
        """These get no further turn in this round."""
        acted = {**last_rounds_of(self.encounter), **dict.fromkeys(ids, self.encounter.round)}
        self.encounter = replace(self.encounter, acted=acted)

    def move_on(self) -> None:
        """With nobody able to act, time stands still: the round stays, and no condition runs."""
        if (ending := self.encounter.current_id) is not None:
            self.end_turn(ending)
        self.encounter = replace(self.encounter, current_id=None)
        while (id := self.reach_next()) is not None:
            self.note_turns([id])
            self.encounter = replace(self.encounter, turns=self.encounter.turns + 1)
            self.begin_turn(id)
            if not self.turns.is_dead(self.character(id)):
                self.encounter = replace(self.encounter, current_id=id)
                return
            self.end_turn(id)

    def reach_next(self) -> str | None:
        """The next who can act, once those before it have been passed over."""
        now = self.encounter
        waiting = [each for each in now.places if now.acted.get(each.character_id) != now.round]
        if (found := next(filter(self.can_act, waiting), None)) is None:
            if (found := next(filter(self.can_act, now.places), None)) is None:
                return None
            self.pass_over(waiting)
            acted = {id: self.encounter.acted[id] for id in now.character_ids}
            self.encounter, waiting = replace(now, round=now.round + 1, acted=acted), list(now.places)
        self.pass_over(waiting[: waiting.index(found)])
        return found.character_id

    def pass_over(self, places: Sequence[Place]) -> None:
        """The conditions of those who are only marked out run as if they had their turn."""
        ids = [each.character_id for each in places]
        self.note_turns(ids)
        for id in filter(self.is_present, ids):
            if id not in self.taking_part:
                self.passed_over.append(id)
            self.begin_turn(id)
            self.end_turn(id)

    def begin_turn(self, id: str) -> None:
        self.end_turn(id)  # A sheet may have been imported in the middle of a condition's last turn.
        for condition in conditions_of(self.character(id)):
            if condition.rounds is not None:
                counted_down = replace(condition, rounds=condition.rounds - 1)
                self.taking_part[id] = with_condition(self.character(id), counted_down)
            self.roll(id, condition, ConditionChangeKind.DAMAGE, condition.damage)
            self.roll(id, condition, ConditionChangeKind.HEALING, condition.healing)

    def end_turn(self, id: str) -> None:
        self.lift(id, [each for each in conditions_of(self.character(id)) if each.rounds == 0])

    def leave(self, id: str) -> None:
        self.lift(id, [each for each in conditions_of(self.character(id)) if each.rounds is not None])

    def roll(self, id: str, condition: Condition, kind: ConditionChangeKind, notation: str | None) -> None:
        bearer = self.character(id)
        if notation is None or self.turns.is_dead(bearer):
            return
        roll = throw(parse(notation, self.turns.limits), self.dice, purposes.CONDITION)
        sign = -1 if kind is ConditionChangeKind.DAMAGE else 1
        bearer, amount = self.turns.adjust(bearer, condition, sign * max(0, roll.total))
        self.taking_part[id] = bearer
        lethal = self.turns.is_dead(bearer)
        self.changes.append(ConditionChange(id, bearer.name, kind, condition.name, roll, amount, lethal))

    def lift(self, id: str, conditions: Sequence[Condition]) -> None:
        bearer = self.character(id)
        for condition in conditions:
            bearer, change = lifting(id, bearer, condition.name, self.turns)
            self.changes.append(change)
        self.taking_part[id] = bearer


def _rearranged(places: Sequence[Place], order: Sequence[str]) -> tuple[Place, ...]:
    """Those that `order` names trade places among themselves."""
    by_id = {place.character_id: place for place in places}
    incoming = (by_id[id] for id in order)
    return tuple([next(incoming) if place.character_id in order else place for place in places])


def _faults_of_edit(
    encounter: Encounter, characters: Mapping[str, B], lists: Mapping[str, Sequence[str] | None]
) -> Iterator[Fault]:
    present, add, remove = encounter.character_ids, lists["add"] or (), lists["remove"] or ()
    staying = [id for id in dict.fromkeys((*present, *add)) if id not in remove]
    if len(staying) > MOST_COMBATANTS:
        yield faults.too_many_combatants(len(staying)).at("add")
    yield from (faults.in_it_already(characters[id].name).at("add") for id in add if id in present)
    for name, ids in lists.items():
        allowed = {"add": add, "remove": present}.get(name, staying)
        named = Counter((*(ids or ()), *(lists.get(_OPPOSITES.get(name, "")) or ())))
        for id in dict.fromkeys(ids or ()):
            if id not in allowed:
                yield faults.not_in_it(characters[id].name).at(name)
            elif named[id] > 1:
                yield faults.named_twice(characters[id].name).at(name)
    if (order := lists["order"]) is not None and (missing := [id for id in staying if id not in order]):
        yield faults.left_out_of_the_order([characters[id].name for id in missing]).at("order")
