"""One line for each thing that happens. A line tells what its result holds and no more, so a veiled
result gives a line that is safe to show."""

from collections.abc import Sequence

from tirada_rules.conditions import health_moved
from tirada_rules.dice import Die, Roll, describe, faces
from tirada_rules.terms import Term, continued
from tirada_rules.text import (
    Text,
    counted,
    decimal,
    first_few,
    join,
    number,
    say,
    sentences,
    series,
    signed,
    verbatim,
)
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.state import Character, Modifier
from tirada_rules.two_d6.character.stats import LABELS, Attribute, Stat
from tirada_rules.two_d6.checks import Check, Opposed, OpposedSide
from tirada_rules.two_d6.combat.attacks import Attack
from tirada_rules.two_d6.combat.damage import Damage
from tirada_rules.two_d6.combat.hits import Hit
from tirada_rules.two_d6.equipment.items import Goods, Item
from tirada_rules.two_d6.equipment.upkeep import Journey, Recovery, rations_eaten
from tirada_rules.two_d6.magic.casting import Cast, CastOutcome, Participant

_MOST_NAMED = 5
_NOTHING = Text("", "")
_MOST_HITS = 12
_SOMEONE = Text("Alguien", "Someone")
_ATTACKS = {
    Stat.MELEE: (Text("pega", "strikes"), Text(" a ", " ")),
    Stat.SHOOTING: (Text("dispara", "shoots"), Text(" a ", " at ")),
    Stat.CASTING: (Text("conjura", "casts"), Text(" contra ", " at ")),
}
_CAST_OUTCOMES = {
    CastOutcome.SUCCESS: Text("éxito", "success"),
    CastOutcome.RESISTED: Text("resistido", "resisted"),
    CastOutcome.BACKFIRE: Text("se vuelve en su contra", "it backfires"),
}


def check(result: Check, who: str | None = None, attribute: Attribute | None = None) -> Text:
    line = _against(result, Text("éxito", "success") if result.success else Text("fallo", "failure"))
    if who is None or attribute is None:
        return line
    label = LABELS[Stat(attribute)]
    return Text(f"{who} tira {label.es}: {line.es}", f"{who} rolls {label.en}: {line.en}")


def opposed(result: Opposed, names: Sequence[str | None]) -> Text:
    who = [verbatim(name) if name else say("Bando {n}", "Side {n}", n=n) for n, name in enumerate(names, 1)]
    sides = (
        name + " " + _sum(side.dice, side.terms, side.total) + _flags(side)
        for name, side in zip(who, result.sides, strict=True)
    )
    if result.winner is None:
        return join("; ", sides) + Text(". Empate.", ". A tie.")
    return join("; ", sides) + say(". Gana {who}.", ". {who} wins.", who=who[result.winner])


def attack(result: Attack, *, held: bool = False) -> Text:
    verb, preposition = _ATTACKS[result.stat]
    if result.thrown:
        verb = Text("lanza", "throws")
    line = (verbatim(result.attacker) if result.attacker else _SOMEONE) + " " + verb
    if result.thrown:
        line += verbatim(" ") + (result.weapon or Text("algo", "something"))
    if result.target:
        line += preposition + result.target
    if result.weapon and not result.thrown:
        line += say(" con {weapon}", " with {weapon}", weapon=result.weapon)
    if result.stowed:
        line += say(", tras guardar {what}", ", after stowing {what}", what=series(result.stowed))
    verdict = Text("impacto", "a hit") if result.check.success else Text("fallo", "a miss")
    line = line + ": " + _against(result.check, verdict)
    return line + _harm(result.damage, result.target, lethal=result.lethal, held=held)


def cast(result: Cast, *, held: bool = False) -> Text:
    spell = result.spell or Text("un conjuro", "a spell")
    line = say("{who} lanza {spell}", "{who} casts {spell}", who=result.caster, spell=spell)
    if names := [result.target] if result.target else [hit.name for hit in result.hits]:
        line += say(" sobre {who}", " on {who}", who=first_few(names, _MOST_HITS))
    line = line + ": " + _against(result.check, _CAST_OUTCOMES[result.outcome])
    if result.healing:
        line += say(" Cura {roll}.", " It heals {roll}.", roll=describe(result.healing))
    victim = result.caster if result.affected is Participant.CASTER else result.target
    line += _harm(result.damage, victim, lethal=result.lethal, held=held)
    if result.outcome is not CastOutcome.SUCCESS:
        return line
    return line + _hits(result.hits, Text("lo resiste", "resists it"), wounds=result.damage is not None)


def willing(names: Sequence[str]) -> Text:
    return say("Sin resistirse: {who}.", "Willing: {who}.", who=first_few(names, _MOST_HITS))


def hazard(name: str, hits: Sequence[Hit], damage: Damage | None) -> Text:
    who = first_few([hit.name for hit in hits], _MOST_HITS)
    line = say("Peligro para {who}: {name}.", "A hazard for {who}: {name}.", who=who, name=name)
    line += _harm(damage, None, lethal=False, held=False)
    return line + _hits(hits, Text("escapa", "escapes"), wounds=damage is not None)


def wounds_applied(after: Character, wounds: int | None) -> Text:
    amount = Text("las heridas pendientes", "the held wounds") if wounds is None else _wounds(wounds)
    line = say("{who} sufre {amount}.", "{who} takes {amount}.", who=after.name, amount=amount)
    return line + _dies(after.name) if after.dead else line


def wounds_discarded(spared: Character) -> Text:
    return Text(
        f"El DJ descarta las heridas pendientes de {spared.name}.",
        f"The GM discards the held wounds of {spared.name}.",
    )


def health_adjusted(before: Character, after: Character, *, veiled: bool = False) -> Text:
    if veiled:
        line = say("El DJ ajusta la salud de {who}.", "The GM adjusts the health of {who}.", who=after.name)
    else:
        change = f"{signed(after.health - before.health)} ({before.health} → {after.health})"
        line = say("{who}: salud {change}.", "{who}: health {change}.", who=after.name, change=change)
    return line + _dies(after.name) if after.dead and not before.dead else line


def created(character: Character, gold: Roll) -> Text:
    assert character.character_class, "a player character has a class"
    name, dice = CLASSES[character.character_class].name, faces(gold.dice)
    return Text(
        f"Llega {character.name}, de clase {name.es}, con {gold.total} de oro {dice}.",
        f"{character.name} the {name.en.lower()} arrives with {gold.total} gold {dice}.",
    )


def bought(after: Character, goods: Goods) -> Text:
    what = _things(Goods(goods.items))
    return Text(
        f"{after.name} compra {what.es} por {goods.gold} de oro y se queda con {after.gold}.",
        f"{after.name} buys {what.en} for {goods.gold} gold and has {after.gold} left.",
    )


def sold(after: Character, goods: Goods) -> Text:
    what = _things(Goods(goods.items))
    return Text(
        f"{after.name} vende {what.es} por {goods.gold} de oro y ahora tiene {after.gold}.",
        f"{after.name} sells {what.en} for {goods.gold} gold and now has {after.gold}.",
    )


def granted(who: Character, goods: Goods) -> Text:
    return say("{who} recibe {what}.", "{who} receives {what}.", who=who.name, what=_things(goods))


def taken(who: Character, goods: Goods) -> Text:
    return say("{who} pierde {what}.", "{who} loses {what}.", who=who.name, what=_things(goods))


def dropped(who: Character, goods: Goods) -> Text:
    return say("{who} suelta {what}.", "{who} drops {what}.", who=who.name, what=_things(goods))


def handed_over(giver: Character, receiver: Character, goods: Goods) -> Text:
    what = _things(goods)
    return Text(
        f"{giver.name} da {what.es} a {receiver.name}.",
        f"{giver.name} gives {what.en} to {receiver.name}.",
    )


def looted(who: Character, bodies: Sequence[Character], goods: Goods) -> Text:
    return say(
        "{who} saquea a {dead} y se lleva {what}.",
        "{who} loots {dead} and takes {what}.",
        who=who.name,
        dead=first_few([body.name for body in bodies], _MOST_NAMED),
        what=_things(goods),
    )


def equipped(who: Character, item: Item) -> Text:
    return say("{who} se equipa con {item}.", "{who} equips {item}.", who=who.name, item=item.name)


def stowed(who: Character, item: Item) -> Text:
    return say("{who} guarda {item}.", "{who} stows {item}.", who=who.name, item=item.name)


def used(who: Character, goods: Goods, recoveries: Sequence[Recovery]) -> Text:
    line = say("{who} usa {what}.", "{who} uses {what}.", who=who.name, what=_things(goods))
    return line + _recovered(recoveries)


def rested(recoveries: Sequence[Recovery]) -> Text:
    return Text("Descanso.", "A rest.") + _recovered(recoveries)


def lodged(guests: Sequence[Character], goods: Goods, recoveries: Sequence[Recovery]) -> Text:
    who = series(verbatim(guest.name) for guest in guests)
    nights = counted(goods.items[0].quantity, Text("noche", "night"), Text("noches", "nights"))
    line = Text(
        f"{nights.es} de posada para {who.es}, por {goods.gold} de oro en total.",
        f"{nights.en} at the inn for {who.en}, for {goods.gold} gold in all.",
    )
    return line + _recovered(recoveries)


def travelled(party: Sequence[Character], journey: Journey) -> Text:
    """`party` is as it set out."""
    who, km = series(verbatim(member.name) for member in party), decimal(journey.distance)
    days = counted(journey.days, Text("día", "day"), Text("días", "days"))
    slowest, pace = journey.slowest, journey.pace
    line = Text(
        f"Viaje de {who.es}: {km.es} km en {days.es}, al paso de {slowest} ({pace} km al día).",
        f"A journey for {who.en}: {km.en} km in {days.en}, at the pace of {slowest} ({pace} km a day).",
    )
    if hungry := [verbatim(each.name) for each in party if rations_eaten(each, journey.days) < journey.days]:
        line += say(" Faltan raciones para {who}.", " Rations run short for {who}.", who=series(hungry))
    return line


def attributes_set(before: Character, after: Character) -> Text:
    changes = [
        LABELS[Stat(each)] + f" {before.attributes[each]} → {after.attributes[each]}"
        for each in Attribute
        if before.attributes[each] != after.attributes[each]
    ]
    what = join(", ", changes) if changes else Text("sin cambios", "no change")
    return verbatim(f"{after.name}: ") + what + "."


def modifier_set(who: Character, modifier: Modifier, health: int = 0) -> Text:
    """`health` is what it added to that."""
    label, value = LABELS[modifier.stat], signed(modifier.value)
    line = Text(
        f"{who.name}: {modifier.name} {value} a {label.es}.",
        f"{who.name}: {modifier.name} {value} to {label.en}.",
    )
    return sentences([line, health_moved(who.name, health)])


def modifier_lifted(who: Character, name: str, health: int = 0) -> Text:
    line = Text(f"{who.name} ya no tiene {name}.", f"{who.name} no longer has {name}.")
    return sentences([line, health_moved(who.name, health)])


def learned(who: Character, spell: str, source: str | None) -> Text:
    line = Text(f"{who.name} aprende {spell}", f"{who.name} learns {spell}")
    return line + (Text(f" (fuente: {source}).", f" from {source}.") if source else ".")


def forgot(who: Character, spell: str) -> Text:
    return Text(f"{who.name} olvida {spell}.", f"{who.name} forgets {spell}.")


def _sum(dice: tuple[Die, ...], terms: tuple[Term, ...], total: int) -> Text:
    rolled, rest = faces(dice), continued(terms)
    if not terms and sum([die.face for die in dice]) != total:
        rest = verbatim(" + ?")
    return Text(f"{rolled}{rest.es} = {number(total)}", f"{rolled}{rest.en} = {number(total)}")


def _flags(result: Check | OpposedSide) -> Text:
    # "Fallo (crítico)" would read as a critical failure, which is the opposite.
    if isinstance(result, Check) and result.critical and not result.success:
        return Text(", aunque con crítico", ", though with a critical")
    if isinstance(result, Check) and result.fumble and result.success:
        return Text(", aunque con pifia", ", though with a fumble")
    if result.critical:
        return Text(" (crítico)", " (critical)")
    return Text(" (pifia)", " (fumble)") if result.fumble else _NOTHING


def _against(result: Check, verdict: Text) -> Text:
    total, flags = _sum(result.dice, result.terms, result.total), _flags(result)
    needed = "?" if result.difficulty is None else number(result.difficulty)
    return Text(
        f"{total.es} contra {needed}, {verdict.es}{flags.es}.",
        f"{total.en} against {needed}, {verdict.en}{flags.en}.",
    )


def _harm(damage: Damage | None, victim: str | None, *, lethal: bool, held: bool) -> Text:
    if damage is None:
        return _NOTHING
    line = Text(" Daño doble ", " Double damage ") if damage.doubled else Text(" Daño ", " Damage ")
    line += str(damage.total)
    if damage.dice:
        explained = sum(die.face for die in damage.dice) * (2 if damage.doubled else 1) == damage.total
        line += f" {faces(damage.dice)}" if explained else f" ({damage.expression}: {faces(damage.dice)})"
    if damage.wounds == 0:  # The armour may be worth more than it had to stop, so no figure is given for it.
        line += Text(", todo absorbido", ", all absorbed") if damage.total else _NOTHING
    elif damage.wounds is not None:
        line += say(" − absorción {n} = ", " − absorption {n} = ", n=damage.absorbed) + _wounds(damage.wounds)
    if held:
        return line + Text(". El DJ lo deja pendiente.", ". The GM holds it back.")
    return line + "." + (_dies(victim or Text("El blanco", "The target")) if lethal else _NOTHING)


def _hits(hits: Sequence[Hit], avoids: Text, *, wounds: bool) -> Text:
    """A sentence for each who rolled to escape, avoided it or was there for its damage."""
    told, line = [hit for hit in hits if hit.escape or hit.avoided or wounds], _NOTHING
    for hit in told[:_MOST_HITS]:
        verdict = avoids if hit.avoided else Text("le alcanza", "hit")
        if wounds and not hit.avoided and hit.wounds is not None:
            verdict = _wounds(hit.wounds)
        line += verbatim(f" {hit.name}: ") + (_against(hit.escape, verdict) if hit.escape else verdict + ".")
        line += _dies(hit.name) if hit.lethal else _NOTHING
    return (
        line + say(" Y {n} más.", " And {n} more.", n=len(told) - _MOST_HITS) if told[_MOST_HITS:] else line
    )


def _wounds(count: int) -> Text:
    return counted(count, Text("herida", "wound"), Text("heridas", "wounds"))


def _dies(who: str | Text) -> Text:
    return say(" {who} muere.", " {who} dies.", who=who)


def _things(goods: Goods) -> Text:
    parts = [lot.name if lot.quantity == 1 else lot.name + f" ×{lot.quantity}" for lot in goods.items]
    if goods.gold:
        parts.append(say("{n} de oro", "{n} gold", n=goods.gold))
    return series(parts)


def _recovered(recoveries: Sequence[Recovery]) -> Text:
    line = _NOTHING
    for each in recoveries:
        roll = f" ({describe(each.roll)})" if each.roll.dice else ""
        amount = Text("salud", "health")
        if each.healed is not None:
            amount = say("{n} de salud", "{n} health", n=each.healed)
        line += Text(f" {each.name} recupera {amount.es}{roll}.", f" {each.name} regains {amount.en}{roll}.")
    return line
