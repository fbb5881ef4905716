"""A number or some dice among a command's words, and adding it to a character's health."""

from typing import Any

from tirada_rules.text import Text
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import TO, target_or_group
from tirada_service.features.chat.words import Words, missing, word
from tirada_service.model.records import CharacterRecord

_TERM = r"(?:[0-9]*d[0-9]\w*(?:!(?![!.]))?|[0-9]{1,9}\b(?![.,][0-9]))"
AMOUNT = rf"(?<![\w.]){_TERM}(?: ?[-+*] ?{_TERM})*"
COUNT = r"(?P<count>[0-9]{1,9}) ?[x×]? "
"""Before a name."""
_UNITS = word("(?:de )?da[ñn]o", "heridas?", "puntos?", "pv", "damage", "wounds?", "points?", "hp")
_HOW_MUCH = rf"(?P<it>{AMOUNT})(?: {_UNITS})?"
_BY = word("por", "con", "for", "by", "with")


def count_in(words: Words) -> int:
    found = words.take(COUNT)
    return int(found["count"]) if found else 1


def targets_and_amount(scene: Scene, words: Words) -> tuple[list[CharacterRecord], str]:
    """Of "Roi 3", "3 a Roi" or "grupo 1d6". The sender must control each, since its sheet may be read next."""
    amount = words.take(rf"{_HOW_MUCH} {TO}")
    records = target_or_group(scene, words, AMOUNT, r"\b[0-9]", _BY)
    scene.table.party([each.id for each in records])
    if not (amount := amount or words.take(rf"(?:{_BY} )?{_HOW_MUCH}")):
        raise missing(Text("cuánto, con un número o unos dados", "how much, as a number or dice"))
    return records, amount["it"]


def adjusting(action: str, record: CharacterRecord, amount: str, sign: int, **given: Any) -> ActionCall:
    if amount.isdecimal():
        given["amount"] = sign * int(amount)
    else:
        given["healing" if sign > 0 else "damage"] = amount
    return ActionCall(action, given | {"characterId": record.id})
