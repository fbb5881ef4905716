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
from tirada_rules.encounters.order import MOST_COMBATANTS, Encounter, InitiativeRoll, Place, TurnOrder, placed
from tirada_rules.limits import Limits
from tirada_rules.refusals import Fault, Refusal, refuse_if
from tirada_rules.terms import Term, total_of


class TurnRules(Protocol[B]):
    """What differs between the games: `two_d6.Turns` or `d12.Turns`."""

    @property
    def limits(self) -> Limits: ...

    @property
    def initiative_dice(self) -> Expression: ...

    def initiative_terms(self, character: B) -> tuple[Term, ...]: ...

    def is_dead(self, character: B) -> bool: ...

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
    """End the current turn, and begin that of the next who can act. After the last comes a new round."""
    play = _Play(encounter, characters, turns, dice or ServerDice(), archived)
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
    archived: Container[str] = (),
) -> Step[B]:
    """Change who is in it, who is passed over, and the order. The turn moves only if it was nobody's or a leaver's."""
    play = _Play(encounter, characters, turns, dice or ServerDice(), archived)
    lists = {"add": add, "remove": remove, "out": out, "back": back, "order": order}
    refuse_if(_faults_of_edit(encounter, characters, lists))
    for ids in lists.values():
        play.taking_part |= {id: characters[id] for id in ids or ()}

    places = encounter.places
    for id in add:
        places = placed(places, play.place_of(id))
    marks = dict.fromkeys(back, False) | dict.fromkeys((*out, *remove), True)
    places = tuple([replace(each, out=marks.get(each.character_id, each.out)) for each in places])
    if order is not None:
        places = _rearranged(places, order)
    # Leavers keep their places, marked out, until the turn has moved on from them.
    play.encounter = replace(encounter, places=places)
    if encounter.current_id in (None, *remove):
        play.move_on()
    staying = tuple([each for each in places if each.character_id not in remove])
    play.encounter = replace(play.encounter, places=staying)
    return play.step()


def end(encounter: Encounter, characters: Mapping[str, B], turns: TurnRules[B]) -> Step[B]:
    """Lift its combatants' conditions that last some rounds. Those that last until lifted stay."""
    play = _Play(encounter, characters, turns, ServerDice(), ())
    for id in encounter.character_ids:
        play.lift(id, [each for each in conditions_of(play.character(id)) if each.rounds is not None])
    play.encounter = replace(encounter, current_id=None, ended=True)
    return play.step()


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

    def __post_init__(self) -> None:
        if self.encounter.ended:
            raise Refusal(faults.over())

    def step(self) -> Step[B]:
        return Step(self.encounter, self.taking_part, tuple(self.initiatives), tuple(self.changes))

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

    def move_on(self) -> None:
        """One lap finds the next turn: whoever could not act when it went by still cannot."""
        places, first, this_round = self.encounter.places, 0, self.encounter.round
        if (ending := self.encounter.current_id) is not None:
            first = self.encounter.character_ids.index(ending) + 1
            self.end_turn(ending)
        for position in range(first, first + len(places)):
            laps, index = divmod(position, len(places))
            id = places[index].character_id
            if places[index].out or id in self.archived or self.turns.is_dead(self.character(id)):
                continue
            begun = self.encounter.turns + 1
            self.encounter = replace(self.encounter, round=this_round + laps, current_id=id, turns=begun)
            self.begin_turn(id)
            if not self.turns.is_dead(self.character(id)):
                return
            self.end_turn(id)
        self.encounter = replace(self.encounter, current_id=None)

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
            bearer = self.turns.lift_condition(bearer, condition.name)
            self.changes.append(ConditionChange(id, bearer.name, ConditionChangeKind.LIFTED, condition.name))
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
        named = Counter((*(ids or ()), *((lists["out"] or ()) if name == "back" else ())))
        for id in dict.fromkeys(ids or ()):
            if id not in allowed:
                yield faults.not_in_it(characters[id].name).at(name)
            elif named[id] > 1:
                yield faults.named_twice(characters[id].name).at(name)
    if (order := lists["order"]) is not None and (missing := [id for id in staying if id not in order]):
        yield faults.left_out_of_the_order([characters[id].name for id in missing]).at("order")
