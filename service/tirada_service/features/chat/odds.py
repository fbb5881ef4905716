"""Odds in a line of text."""

from functools import singledispatch

from tirada_rules.chances import Chance
from tirada_rules.text import Text, decimal, join, number, say, verbatim
from tirada_service.features.rolls.dice import DiceOddsPayload

_LONGEST_FRACTION = 11

SUCCESS, CRITICAL, FUMBLE = Text("Éxito", "Success"), Text("crítico", "critical"), Text("pifia", "fumble")


def of_dice(payload: DiceOddsPayload, difficulty: int | None) -> Text:
    odds = payload.odds
    least, most = (
        ("−∞" if odds.minimum is None else number(odds.minimum)),
        ("∞" if odds.maximum is None else number(odds.maximum)),
    )
    spread = say(
        "Media {mean}, de {a} a {b}.",
        "Mean {mean}, from {a} to {b}.",
        mean=rounded_mean(odds.mean),
        a=least,
        b=most,
    )
    if odds.success is None or difficulty is None:
        return verbatim(f"{payload.expression}. ") + spread
    return verbatim(f"{payload.expression} ≥ {number(difficulty)}: ") + _percent(odds.success) + ". " + spread


@singledispatch
def of_a_roll(odds: object) -> Text:
    """Each game registers how its odds are worded, beside its commands."""
    raise TypeError(f"No game words a {type(odds).__name__}")


def chances(*named: tuple[Text, Chance | None]) -> Text:
    return join("; ", (name + " " + _percent(chance) for name, chance in named if chance)) + "."


def _percent(chance: Chance) -> Text:
    """Only what is certain is 100%, and only what is impossible 0%."""
    if chance.fraction in ("0/1", "1/1"):
        return say("{n} %", "{n}%", n=round(100 * chance.probability))
    rounded = round(100 * chance.probability, 1)
    bound = "<" if rounded == 0 else ">" if rounded == 100 else ""
    exact = f" ({chance.fraction})" if len(chance.fraction) <= _LONGEST_FRACTION else ""
    return say("{b}{n} %", "{b}{n}%", b=bound, n=decimal(min(99.9, max(0.1, rounded)))) + exact


def rounded_mean(mean: float) -> Text:
    return decimal(round(mean, 2))
