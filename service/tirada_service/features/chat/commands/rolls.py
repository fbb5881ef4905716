"""`/tira`: one or more rolls of notation, with numbers of the sheet and a difficulty."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tirada_rules.dice import Budget, EnteredDice, expected_dice, throw
from tirada_rules.limits import Limits
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text, say
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.notation import LABEL, ReadRoll, TypedRoll, read_extended, typed_rolls
from tirada_service.features.chat.plans import MOST_CALLS, ActionCall, ReplyLine
from tirada_service.features.chat.prose import trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import missing

# After a word or a number, an @ is someone's name in a comment.
_NUMBER_OF_A_SHEET = re.compile(
    rf"{LABEL}|(?P<before>(?:^|[^\w\s]) ?|(?<![^\W\d])d)@(?P<name>[^\W\d]\w*(?: \w+){{0,3}})", re.IGNORECASE
)


@Verb(
    Topic.DICE,
    Text("tira", "roll"),
    Text("dados; varios, con 3#2d6 o 1d20; 1d8", "dice; several, with 3#2d6 or 1d20; 1d8"),
    Text("2d6+3 >= 12 # derribar la puerta", "2d6+3 >= 12 # force the door"),
    ("r", "tirar", "tirada"),
    offers={"@": lambda scene: _numbers(scene)[0]},
    basic=True,
    raw=True,
    has_odds=True,
    tokenless=True,
)
def roll(scene: Scene, command: Command) -> list[ActionCall]:
    explained = list(_rolls(scene, command))
    rolls = [each for each, _ in explained]
    if not rolls:
        raise missing(Text("qué dados tirar", "the dice to roll"))
    givens: list[dict[str, Any]] = [{"expression": it.notation, "difficulty": it.difficulty} for it in rolls]
    if command.odds:
        return [
            ActionCall("diceOdds", each) for place, each in enumerate(givens) if each not in givens[:place]
        ]
    givens = [each | {"reason": reason} for each, (_, reason) in zip(givens, explained, strict=True)]
    # A roll that names an NPC brings it on stage, so a hidden one is named only if its sheet was used.
    uses_a_sheet = any(_uses_a_sheet(it.text) for it in typed_rolls(f"{command.words};{command.added}"))
    if (roller := scene.played()) and (not roller.hidden or uses_a_sheet):
        givens = [each | {"characterId": roller.id} for each in givens]
    budget = scene.caller.budget
    if rolls[1:] and sum(expected_dice(each.expression) for each in rolls) > budget.dice:
        raise budget.out_of_dice()
    if rolls[1:] and scene.dice and scene.dice.faces is not None and scene.dice.seed is None:
        return list(
            map(partial(ActionCall, "diceRoll"), givens, _dealt(scene.dice.faces, rolls, budget.limits))
        )
    return [ActionCall("diceRoll", each) for each in givens]


@Verb(
    Topic.MANNER,
    Text("secreto", "secret"),
    Text("una tirada o una prueba en secreto", "a roll or a check in secret"),
    Text("tira 1d20", "roll 1d20"),
    ("secreta",),
    has_odds=True,
    basic=True,
    only_replies=True,
)
@Verb(
    Topic.MANNER,
    Text("prob", "odds"),
    Text("la probabilidad de unos dados o de una orden", "the odds of dice or of a command"),
    Text("2d6+3 >= 10", "2d6+3 >= 10"),
    ("probabilidad", "probabilidades"),
    has_odds=True,
    basic=True,
    only_replies=True,
    tokenless=True,
)
def manner_alone(scene: Scene, command: Command) -> list[ReplyLine]:
    """Before another command, these two only change that one. `reading.read` sees to it."""
    raise missing(Text("una tirada o una orden", "a roll or a command"))


def _rolls(scene: Scene, command: Command) -> Iterator[tuple[ReadRoll, str | None]]:
    """Each with its reason. What follows a macro's name goes on from its last roll."""
    limits, count = scene.caller.budget.limits, 0
    saved, (added, *more) = typed_rolls(command.words.rstrip("; ")), typed_rolls(command.added)
    if not saved[-1].text:
        saved[-1], added = replace(added, reason=saved[-1].reason), TypedRoll("", reason=added.reason)
    for place, typed in enumerate([*saved, *more], 1):
        if not trimmed(typed.text):
            continue
        if not typed.times or (count := count + typed.times) > MOST_CALLS:
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"Una orden hace de 1 a {MOST_CALLS} tiradas.",
                f"A command makes from 1 to {MOST_CALLS} rolls.",
            )
        ending = added.text if place == len(saved) else ""
        it = read_extended(_with_numbers(scene, typed.text), _with_numbers(scene, ending), limits)
        if it.foes:
            scene.remarks.append(
                say(
                    "Aviso: «{it}» es un comentario. Si es una dificultad, ponla tras «>=».",
                    'Warning: "{it}" is a comment. If it is a difficulty, put it after ">=".',
                    it=it.foes,
                )
            )
        yield from [(it, (added.reason if place <= len(saved) else None) or typed.reason)] * typed.times


def _dealt(
    faces: Sequence[int], rolls: Sequence[ReadRoll], limits: Limits
) -> Iterator[tuple[int, int | None]]:
    """The faces that each roll takes. The last also gets those left over, and so warns of them."""
    budget = Budget(limits)
    dice = EnteredDice(faces, budget)
    for place, each in enumerate(rolls, 1):
        start = limits.dice - budget.dice
        throw(each.expression, dice)
        yield start, None if place == len(rolls) else limits.dice - budget.dice


def _uses_a_sheet(words: str) -> bool:
    return any(found["name"] for found in _NUMBER_OF_A_SHEET.finditer(words))


def _with_numbers(scene: Scene, notation: str) -> str:
    if not _uses_a_sheet(notation):
        return notation
    names, values = _numbers(scene)

    def written(found: re.Match[str]) -> str:
        if not found["name"]:
            return found[0]
        words = found["name"].split()
        taken = next((n for n in range(len(words), 1, -1) if " ".join(words[:n]) in names), 1)
        value = values[int(names.find(" ".join(words[:taken]).replace("_", " ")))]
        return " ".join([found["before"] + (str(value) if value >= 0 else f"({value})"), *words[taken:]])

    return _NUMBER_OF_A_SHEET.sub(written, notation)


def _numbers(scene: Scene) -> tuple[Names, list[int]]:
    """The key of a name is the place of its number."""
    character = scene.actor()
    values = list(scene.seat.ruleset.numbers(character.state))
    lacking = say(
        "La ficha de {who} no tiene el número", "The sheet of {who} has no number", who=character.name
    )
    labels = {str(place): [name] for place, (name, _) in enumerate(values)}
    return Names.of(labels, lacking), [value for _, value in values]
