"""From histograms to what a caller is told of them, beside the exact odds where those are cheap."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import sqrt

from tirada_rules.dice import Budget, Expression, Odds, odds_of
from tirada_rules.limits import Limits
from tirada_rules.refusals import Refusal
from tirada_service.model.jobs.orders import RollLine
from tirada_service.model.jobs.summaries import ExactFigures, HistogramBin, RollSummaries, RollSummary
from tirada_worker.bulk.counting import Histogram, merged


def summaries(
    lines: Sequence[RollLine], expressions: Sequence[Expression], counts: Sequence[Histogram], limits: Limits
) -> RollSummaries:
    """All the odds of one job share the budget of one request."""
    budget = Budget(limits)

    @cache
    def cheap_odds(expression: Expression) -> Odds | None:
        try:
            return odds_of(expression, budget)
        except Refusal:
            return None

    each = tuple(
        replace(
            _summary(seen, line.difficulty, cheap_odds(expression)),
            label=line.label,
            expression=str(expression),
        )
        for line, expression, seen in zip(lines, expressions, counts, strict=True)
    )
    if lines[0].label is None:
        return RollSummaries(each[0], ())
    alike = len({expression.root for expression in expressions}) == 1
    difficulty = lines[0].difficulty if len({line.difficulty for line in lines}) == 1 else None
    successes = [summary.successes for summary in each if summary.successes is not None]
    whole = replace(
        _summary(merged(counts), difficulty, cheap_odds(expressions[0]) if alike else None),
        expression=expressions[0].formula if alike else None,
        successes=sum(successes) if successes else None,
    )
    return RollSummaries(whole, each)


def _summary(histogram: Histogram, difficulty: int | None, odds: Odds | None) -> RollSummary:
    """In whole numbers until the last step, so that every machine gives the same figures."""
    counts = histogram.as_dict()
    rolls = sum(counts.values())
    mean = Fraction(sum(total * count for total, count in counts.items()), rolls)
    squares = Fraction(sum(total * total * count for total, count in counts.items()), rolls)
    successes = chance = None
    if difficulty is not None:
        successes = sum(count for total, count in counts.items() if total >= difficulty)
        chance = float(odds.at_least(difficulty)) if odds else None
    return RollSummary(
        label=None,
        expression=None,
        count=rolls,
        mean=float(mean),
        standard_deviation=sqrt(squares - mean**2),
        minimum=min(counts),
        maximum=max(counts),
        difficulty=difficulty,
        successes=successes,
        histogram=tuple(HistogramBin(total, count, _chance(total, odds)) for total, count in counts.items()),
        exact=ExactFigures(odds.mean, odds.standard_deviation, chance) if odds else None,
    )


def _chance(total: int, odds: Odds | None) -> float | None:
    return float(odds.probabilities[total]) if odds and total in odds.probabilities else None
