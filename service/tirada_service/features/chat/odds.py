"""Odds in a line of text."""

from tirada_rules.chances import Chance
from tirada_rules.d12.odds import D12MagicOdds, D12SkillOdds
from tirada_rules.text import Text, decimal, join, number, say, verbatim
from tirada_rules.two_d6.odds import AttackOdds, CastOdds, CheckOdds
from tirada_service.features.rolls.dice import DiceOddsPayload

_LONGEST_FRACTION = 11

_SUCCESS, _CRITICAL, _FUMBLE = Text("Éxito", "Success"), Text("crítico", "critical"), Text("pifia", "fumble")


def of_dice(payload: DiceOddsPayload, difficulty: int | None) -> Text:
    odds = payload.odds
    least, most = (
        ("−∞" if odds.minimum is None else number(odds.minimum)),
        ("∞" if odds.maximum is None else number(odds.maximum)),
    )
    spread = say(
        "Media {mean}, de {a} a {b}.", "Mean {mean}, from {a} to {b}.", mean=_mean(odds.mean), a=least, b=most
    )
    if odds.success is None or difficulty is None:
        return verbatim(f"{payload.expression}. ") + spread
    return verbatim(f"{payload.expression} ≥ {number(difficulty)}: ") + _percent(odds.success) + ". " + spread


def of_a_roll(odds: CheckOdds | AttackOdds | CastOdds | D12SkillOdds | D12MagicOdds) -> Text:
    match odds:
        case CheckOdds():
            return _chances((_SUCCESS, odds.success), (_CRITICAL, odds.critical), (_FUMBLE, odds.fumble))
        case AttackOdds():
            return _chances(
                (Text("Acierta", "Hit"), odds.hit),
                (Text("mata", "kill"), odds.kill),
                (_CRITICAL, odds.critical),
                (_FUMBLE, odds.fumble),
            ) + say(" Heridas de media: {n}.", " Mean wounds: {n}.", n=_mean(odds.mean_wounds))
        case CastOdds():
            return _chances(
                (_SUCCESS, odds.success),
                (Text("resistido", "resisted"), odds.resisted),
                (Text("se vuelve en contra", "backfire"), odds.backfire),
            )
        case D12SkillOdds():
            return _needs(odds.target) + _chances((_SUCCESS, odds.success))
        case D12MagicOdds():
            return _needs(odds.target) + _chances(
                (Text("Efecto completo", "Full effect"), odds.full),
                (Text("reducido", "reduced"), odds.reduced),
                (_CRITICAL, odds.critical),
                (Text("percance", "mishap"), odds.mishap),
            )


def _needs(target: int) -> Text:
    return say("Hace falta un {n}. ", "It takes a roll of {n}. ", n=number(target))


def _chances(*named: tuple[Text, Chance | None]) -> Text:
    return join("; ", (name + " " + _percent(chance) for name, chance in named if chance)) + "."


def _percent(chance: Chance) -> Text:
    """Only what is certain is 100%, and only what is impossible 0%."""
    if chance.fraction in ("0/1", "1/1"):
        return say("{n} %", "{n}%", n=round(100 * chance.probability))
    rounded = round(100 * chance.probability, 1)
    bound = "<" if rounded == 0 else ">" if rounded == 100 else ""
    exact = f" ({chance.fraction})" if len(chance.fraction) <= _LONGEST_FRACTION else ""
    return say("{b}{n} %", "{b}{n}%", b=bound, n=decimal(min(99.9, max(0.1, rounded)))) + exact


def _mean(mean: float) -> Text:
    return decimal(round(mean, 2))
