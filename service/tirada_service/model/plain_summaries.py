"""A summary made of an event's kind, dice and numbers, which holds nothing that anyone typed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from tirada_rules.dice import Die
from tirada_rules.text import Text, counted, join, number, say, signed, verbatim
from tirada_service.model.events import EventRecord
from tirada_service.model.results import EventResult

_MOST_SHOWN = 200
"""Dice in a summary, which must fit a chat message. The result has them all."""

_WORDINGS = {
    ("Tirada", "Roll"): "diceRoll checkRoll opposedRoll d12SkillRoll d12DamageRoll d12GiftRoll",
    ("Tirada nula", "Void roll"): "rollVoid",
    ("Ataque", "Attack"): "meleeRoll shotRoll staffRoll",
    ("Magia", "Magic"): "castRoll d12MagicRoll",
    ("Peligro", "Hazard"): "hazardRoll",
    ("Heridas aplicadas", "Wounds dealt"): "woundsApply",
    ("Heridas descartadas", "Wounds let go"): "woundsDiscard",
    ("Compra", "Purchase"): "equipmentBuy d12ItemBuy",
    ("Venta", "Sale"): "equipmentSell",
    ("Entrega", "Handover"): "equipmentTransfer d12ItemTransfer",
    ("Uso de un objeto", "Use of an item"): "equipmentUse",
    (
        "Cambio de equipo",
        "Change of equipment",
    ): "equipmentEquip equipmentStow equipmentDrop lootTake d12ItemAdjust",
    ("Botín", "Loot"): "lootGrant lootCollect",
    ("Descanso", "Rest"): "partyRest innStay",
    ("Viaje", "Journey"): "partyTravel",
    ("Cambio de salud", "Change of health"): "healthAdjust",
    ("Cambio de un contador", "Change of a counter"): "d12CounterAdjust",
    (
        "Cambio de una condición",
        "Change of a condition",
    ): "conditionSet conditionLift modifierSet modifierLift",
    (
        "Cambio de ficha",
        "Change to a sheet",
    ): "characterEdit d12CharacterEdit npcEdit attributesSet",
    ("Cambio de conjuros", "Change of spells"): "spellLearn spellForget",
    ("Personaje nuevo", "New character"): "characterCreate d12CharacterCreate characterImport characterBring",
    ("PNJ nuevos", "New NPCs"): "npcCreate d12NpcCreate characterCopy",
    ("Personajes nuevos", "New characters"): "characterBatchStart d12CharacterBatchStart rosterStart",
    ("Paso al archivo", "Archiving"): "characterArchive npcArchive",
    ("Vuelta del archivo", "Restoring"): "characterRestore",
    ("Cambio de escena", "Change of stage"): "npcReveal",
    ("Cambio de jugador", "Change of player"): "characterAssign",
    ("Inicio de un encuentro", "Start of an encounter"): "encounterStart",
    ("Paso de turno", "Passing of the turn"): "encounterNext",
    ("Cambio en un encuentro", "Change to an encounter"): "encounterEdit",
    ("Fin de un encuentro", "End of an encounter"): "encounterEnd",
    ("Cambio en el catálogo", "Change to the catalog"): "itemDefine itemEdit priceSet spellDefine spellEdit",
    ("Cambio en la campaña", "Change to the campaign"): "campaignEdit",
    ("Cambio en un miembro", "Change to a member"): "memberEdit",
    ("Salida de un miembro", "Departure of a member"): "memberRemove memberLeave",
    ("Nota", "Note"): "noteAdd",
    ("Algo deshecho", "Undo"): "eventUndo",
    ("Borrado", "Erasure"): "eventRedact memberErase characterDelete",
}
KIND_NAMES = {kind: Text(*wording) for wording, kinds in _WORDINGS.items() for kind in kinds.split()}
_COUNTS = {
    "health": Text("salud", "health"),
    "gold": Text("oro", "gold"),
    "counters": Text("contador", "counter"),
}
_VERDICTS = {True: Text("éxito", "success"), False: Text("fallo", "failure")}


def plain_summary(event: EventRecord, result: EventResult, aside: Text | None) -> Text:
    """Like "Attack (ASIDE): d6 [3, 4, 2], total 12, success, health −2." `result` is the one that its reader gets."""
    line = KIND_NAMES.get(event.kind, verbatim(event.kind)) + (
        say(" ({it})", " ({it})", it=aside) if aside else ""
    )
    numbers = [*_of_the_dice(result), *_counts(event)]
    return line + (verbatim(": ") + join(", ", numbers) if numbers else "") + "."


def spelled_dice(dice: Sequence[Die]) -> str:
    """Like "d20 [3], d6 [1, 5]"."""
    runs = [
        f"d{sides} [{', '.join(number(die.face) for die in run)}]"
        for sides, run in groupby(dice[:_MOST_SHOWN], key=lambda die: die.sides)
    ]
    return ", ".join(runs) + (f", … +{len(dice) - _MOST_SHOWN}" if dice[_MOST_SHOWN:] else "")


def _of_the_dice(result: EventResult) -> Iterator[Text]:
    if result.encounter:
        yield say("asalto {n}", "round {n}", n=result.encounter.round)
    if dice := result.dice():
        yield verbatim(spelled_dice(dice))
    if (total := result.total()) is not None and not (result.encounter or result.hits or result.thrown):
        yield verbatim(f"total {number(total)}")
    if (success := (result.check or result.d12_check or result).success) is not None:
        yield _VERDICTS[success]
    if result.damage and result.damage.wounds:
        yield counted(result.damage.wounds, Text("herida", "wound"), Text("heridas", "wounds"))


def _counts(event: EventRecord) -> Iterable[Text]:
    """The first few, of the sheets that everyone may see."""
    changed = [
        _COUNTS[each.path[1]] + f" {signed(each.amount)}"
        for each in event.differences
        if each.amount and each.path[1:2] and each.path[1] in _COUNTS
        if each.record.partition(":")[2] not in event.hidden_ids
    ]
    return changed[:4] + [verbatim("…")] * (len(changed) > 4)
