"""One line for each step of an encounter. A line tells what it is given and no more."""

from collections.abc import Mapping, Sequence

from tirada_rules.conditions import Condition, ConditionChange, ConditionChangeKind, described, health_moved
from tirada_rules.dice import describe
from tirada_rules.encounters.order import Combatant, EncounterState, InitiativeRoll
from tirada_rules.text import Text, first_few, join, number, say, sentences, signed, verbatim

_MOST_NAMED = 12
_MOST_CHANGES = 20


def started(state: EncounterState) -> Text:
    line = say("Empieza {what}", "The start of {what}", what=_title(state))
    return line + (verbatim(": ") + _order(state.combatants) if state.combatants else "") + "."


_LISTS = {
    "add": Text("Se suma: ", "Joining: "),
    "remove": Text("Se va: ", "Leaving: "),
    "out": Text("Fuera de combate: ", "Out of the fight: "),
    "back": Text("Vuelve al combate: ", "Back in the fight: "),
    "party": Text("Con el grupo: ", "With the party: "),
    "foes": Text("Con los enemigos: ", "With the foes: "),
}


def edited(state: EncounterState, names: Mapping[str, Sequence[str]], *, reordered: bool) -> Text:
    """`names` are by the list of the edit that held them."""
    parts = [
        label + first_few(names[key], _MOST_NAMED) + "." for key, label in _LISTS.items() if names.get(key)
    ]
    if reordered and state.combatants:
        parts.append(Text("Orden: ", "Order: ") + _order(state.combatants) + ".")
    return sentences(parts)


def ended(state: EncounterState) -> Text:
    what, n = _title(state), state.round
    return Text(f"Termina {what.es} en el asalto {n}.", f"The end of {what.en}, in round {n}.")


def initiatives(rolls: Sequence[InitiativeRoll]) -> Text:
    if not rolls:
        return sentences([])
    each = [f"{roll.name} {number(roll.total)}" for roll in rolls]
    return Text("Iniciativa: ", "Initiative: ") + first_few(each, _MOST_NAMED) + "."


def turn(state: EncounterState, *, nobody_can_act: bool) -> Text:
    whose = Text("turno del DJ", "the GM's turn")
    if state.current:
        whose = say("turno de {who}", "{who}'s turn", who=state.current.name)
    elif nobody_can_act:
        whose = Text("nadie puede actuar", "nobody can act")
    where = f" ({state.name})" if state.name else ""
    return Text(f"Asalto {state.round}{where}: {whose.es}.", f"Round {state.round}{where}: {whose.en}.")


def condition_set(changes: Sequence[ConditionChange], condition: Condition) -> Text:
    who = first_few([each.name for each in changes], _MOST_NAMED)
    line = say("{what} cae sobre {who}.", "{what} falls on {who}.", what=described(condition), who=who)
    return sentences([line, *(health_moved(each.name, each.amount) for each in changes[:_MOST_NAMED])])


def condition_changes(changes: Sequence[ConditionChange]) -> Text:
    parts = [_change(each) for each in changes[:_MOST_CHANGES]]
    if len(changes) > _MOST_CHANGES:
        parts.append(say("Y {n} más.", "And {n} more.", n=len(changes) - _MOST_CHANGES))
    return sentences(parts)


def _change(change: ConditionChange) -> Text:
    who, what = change.name, change.condition
    parts = []
    if change.kind is ConditionChangeKind.SET:
        parts.append(say("{what} cae sobre {who}.", "{what} falls on {who}.", what=what, who=who))
    elif change.kind is ConditionChangeKind.LIFTED:
        parts.append(say("{who} ya no tiene {what}.", "{who} no longer has {what}.", what=what, who=who))
    elif change.roll:
        dice = f" ({describe(change.roll)})" if change.roll.dice else ""
        amount = signed(change.amount) if change.amount else "0"
        parts.append(Text(f"{who}: {amount} por {what}{dice}.", f"{who}: {amount} from {what}{dice}."))
    if not change.roll and (moved := health_moved(who, change.amount)):
        parts.append(moved)
    if change.lethal:
        parts.append(say("{who} muere.", "{who} dies.", who=who))
    return join(" ", parts)


def _title(state: EncounterState) -> Text:
    if state.name is None:
        return Text("el encuentro", "the encounter")
    return say("el encuentro «{name}»", 'the encounter "{name}"', name=state.name)


def _order(combatants: Sequence[Combatant]) -> Text:
    entries = [
        each.name if each.initiative is None else f"{each.name} ({number(each.initiative)})"
        for each in combatants
    ]
    return first_few(entries, _MOST_NAMED)
