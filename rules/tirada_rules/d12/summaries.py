"""One line for each thing that happens. A veiled result gives a line that is safe to show."""

from collections.abc import Sequence

from tirada_rules.d12.counters import CounterChange
from tirada_rules.d12.damage import D12Damage
from tirada_rules.d12.gifts import GiftUse
from tirada_rules.d12.magic import D12Magic, MagicOutcome
from tirada_rules.d12.skills import D12Check
from tirada_rules.dice import describe, faces
from tirada_rules.terms import Term, continued
from tirada_rules.text import Text, first_few, join, number, say, signed, verbatim

_MOST_NAMED = 12
_SUCCESS, _FAILURE = Text("éxito", "success"), Text("fallo", "failure")
_OUTCOMES = {
    MagicOutcome.CRITICAL: Text("crítico", "critical"),
    MagicOutcome.FULL: Text("efecto pleno", "full effect"),
    MagicOutcome.REDUCED: Text("efecto reducido", "reduced effect"),
    MagicOutcome.MISHAP: Text("percance", "mishap"),
}


def skill(check: D12Check, who: str | None) -> Text:
    line = _opening(who, "1d12") + _against(check.face, check.target, check.terms)
    line += _SUCCESS if check.success else _FAILURE
    if check.impossible:
        line += Text(" (imposible)", " (impossible)")
    if check.automatic:
        line += Text(" (automático)", " (automatic)")
    return line + "."


def magic(result: D12Magic, who: str | None, changes: Sequence[CounterChange] = ()) -> Text:
    line = _opening(who, Text("magia con 1d20", "magic with 1d20"))
    line += _against(result.face, result.target, result.terms) + _OUTCOMES[result.outcome] + "."
    if result.damage:
        line += verbatim(" ") + _damage(result.damage)
    return line + _changes(changes)


def damage(
    result: D12Damage, who: str | None, source: str | None, changes: Sequence[CounterChange] = ()
) -> Text:
    origin = ", ".join(name for name in (who, source) if name)
    return verbatim(f"{origin}: " if origin else "") + _damage(result) + _changes(changes)


def gift(use: GiftUse, who: str, changes: Sequence[CounterChange] = ()) -> Text:
    line = say("{who} usa {gift}", "{who} uses {gift}", who=who, gift=use.name or Text("un don", "a gift"))
    if use.roll:
        line += f": {describe(use.roll)}"
    if use.target is not None:
        line += say(" contra {n}", " against {n}", n=number(use.target))
    if use.target is not None or not use.success:
        line += verbatim(", ") + (_SUCCESS if use.success else _FAILURE)
    line += "."
    if use.damage:
        line += verbatim(" ") + _damage(use.damage)
    if use.healing:
        line += say(" Cura {roll}.", " It heals {roll}.", roll=describe(use.healing))
    return line + _changes(changes)


def hazard(
    name: str, names: Sequence[str], result: D12Damage | None, changes: Sequence[CounterChange]
) -> Text:
    line = say(
        "Peligro para {who}: {name}.",
        "A hazard for {who}: {name}.",
        who=first_few(names, _MOST_NAMED),
        name=name,
    )
    return line + (verbatim(" ") + _damage(result) if result else "") + _changes(changes[:_MOST_NAMED])


def created(who: str) -> Text:
    return say("Llega {who}.", "{who} arrives.", who=who)


def counter(change: CounterChange) -> Text:
    if change.amount is None:
        return say("Afecta a {who}.", "It affects {who}.", who=change.name)
    before = (change.value or 0) - change.amount
    return verbatim(f"{change.name}: {change.counter} {signed(change.amount)} ({before} → {change.value}).")


def bought(item: str, quantity: int, paid: CounterChange) -> Text:
    if paid.amount is None:
        return say("{who} hace una compra.", "{who} makes a purchase.", who=paid.name)
    what, price = item if quantity == 1 else f"{item} ×{quantity}", f"{-paid.amount} {paid.counter}"
    return Text(
        f"{paid.name} compra {what} por {price} y se queda con {paid.value}.",
        f"{paid.name} buys {what} for {price} and has {paid.value} left.",
    )


def item_adjusted(who: str, item: str, amount: int) -> Text:
    return verbatim(f"{who}: {item} {signed(amount)}.")


def handed_over(giver: str, receiver: str, item: str, quantity: int) -> Text:
    what = item if quantity == 1 else f"{item} ×{quantity}"
    return Text(f"{giver} da {what} a {receiver}.", f"{giver} gives {what} to {receiver}.")


def _opening(who: str | None, what: Text | str) -> Text:
    if who is None:
        return say("Tirada de {what}: ", "A roll of {what}: ", what=what)
    return say("{who} tira {what}: ", "{who} rolls {what}: ", who=who, what=what)


def _against(face: int, target: int | None, terms: tuple[Term, ...]) -> Text:
    line = say(
        "[{face}] contra {n}", "[{face}] against {n}", face=face, n="?" if target is None else number(target)
    )
    if len(terms) > 1:
        line += verbatim(f" ({terms[0].value}") + continued(terms[1:]) + ")"
    return line + ", "


def _damage(result: D12Damage) -> Text:
    rolled = f"{result.total} ({result.expression}" + (f" {faces(result.dice)}" if result.dice else "")
    line = Text(f"Daño {rolled}", f"Damage {rolled}")
    return line + (Text(", doblado).", ", doubled).") if result.doubled else ").")


def _changes(changes: Sequence[CounterChange]) -> Text:
    return join("", (verbatim(" ") + counter(change) for change in changes))
