"""`/tira`: one or more rolls of notation, with numbers of the sheet and a difficulty."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from tirada_rules.dice import Budget, EnteredDice, Expression, expected_dice, parse, throw
from tirada_rules.limits import Limits
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text, say
from tirada_service.features.chat.commands import LABEL, REPEAT
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.plans import ActionCall, ReplyLine
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import AGAINST, missing

MOST_ROLLS = 20

_ROLL = re.compile(rf" ?(?:{REPEAT})?(?P<notation>(?:{LABEL}|[^;])+)", re.IGNORECASE)
_DIFFICULTY = re.compile(
    rf"(?P<notation>.+){AGAINST} *\(?(?P<number>-?[0-9]{{1,9}})\)?(?P<words> +[^\W\d].*)? *", re.IGNORECASE
)
# After a word or a number, an @ is someone's name in a comment.
_NUMBER_OF_A_SHEET = re.compile(
    rf"{LABEL}|(?P<before>(?:^|[^\w\s]) ?|(?<![^\W\d])d)@(?P<name>[^\W\d]\w*(?: \w+){{0,3}})", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class _Roll:
    notation: str
    expression: Expression
    difficulty: int | None = None


@Verb(
    Topic.DICE,
    Text("tira", "roll"),
    Text("dados; varios, con 3#2d6 o 1d20; 1d8", "dice; several, with 3#2d6 or 1d20; 1d8"),
    Text("2d6+3 >= 12 # derribar la puerta", "2d6+3 >= 12 # force the door"),
    ("r", "tirar", "tirada"),
    has_odds=True,
    tokenless=True,
)
def roll(scene: Scene, command: Command) -> list[ActionCall]:
    rolls = list(_rolls(scene, command.words))
    if not rolls:
        raise missing(Text("qué dados tirar", "the dice to roll"))
    givens: list[dict[str, Any]] = [{"expression": it.notation, "difficulty": it.difficulty} for it in rolls]
    if command.odds:
        return [
            ActionCall("diceOdds", each) for place, each in enumerate(givens) if each not in givens[:place]
        ]
    # A roll that names an NPC brings it on stage, so a hidden one is named only if its sheet was used.
    if (roller := scene.played()) and (not roller.hidden or _uses_a_sheet(command.words)):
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
    only_replies=True,
)
@Verb(
    Topic.MANNER,
    Text("prob", "odds"),
    Text("la probabilidad de unos dados o de una orden", "the odds of dice or of a command"),
    Text("2d6+3 >= 10", "2d6+3 >= 10"),
    ("probabilidad", "probabilidades"),
    has_odds=True,
    only_replies=True,
    tokenless=True,
)
def manner_alone(scene: Scene, command: Command) -> list[ReplyLine]:
    """Before another command, these two only change that one. `commands.read` sees to it."""
    raise missing(Text("una tirada o una orden", "a roll or a command"))


def _rolls(scene: Scene, words: str) -> Iterator[_Roll]:
    count = 0
    for found in _ROLL.finditer(words):
        if notation := found["notation"].strip():
            times = int(found["times"] or 1)
            if not times or (count := count + times) > MOST_ROLLS:
                raise refused(
                    ErrorCode.LIMIT_EXCEEDED,
                    f"Una orden hace de 1 a {MOST_ROLLS} tiradas.",
                    f"A command makes from 1 to {MOST_ROLLS} rolls.",
                )
            yield from [_read(_with_numbers(scene, notation), scene.caller.budget.limits)] * times


def _read(notation: str, limits: Limits) -> _Roll:
    """A last `>= N` is a difficulty only where the notation has no use for it, as `5d10cs>=8` has.

    One in the middle of a comment, as in "contra 2 orcos", is only words.
    """
    if not (found := _DIFFICULTY.fullmatch(notation)):
        return _Roll(notation, parse(notation, limits))
    with suppress(Refusal):
        if (whole := parse(notation, limits)).comment is None or found["words"]:
            return _Roll(notation, whole)
    notation = found["notation"].strip() + (f" #{found['words']}" if found["words"] else "")
    return _Roll(notation, parse(notation, limits), int(found["number"]))


def _dealt(faces: Sequence[int], rolls: Sequence[_Roll], limits: Limits) -> Iterator[tuple[int, int | None]]:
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
