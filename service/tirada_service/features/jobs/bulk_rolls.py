"""Starting a bulk roll."""

from functools import cache
from math import ceil
from typing import Annotated

from pydantic import Field

from tirada_rules.dice import Budget, Expression, bounds, expected_dice, parse
from tirada_rules.dice.tree import pools
from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import ErrorCode, Fault, Notice, Refusal, gathering, refuse_if
from tirada_rules.text import Text, say
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import PLAYER, mutation
from tirada_service.engine.errors.refusals import invalid, require_not_both
from tirada_service.engine.fields import Int, Name
from tirada_service.engine.inputs import Input
from tirada_service.features.jobs.starting import JobPlan, SeededInput, job_route, require_one_job, start
from tirada_service.features.jobs.views import JobPayload
from tirada_service.model.jobs.orders import MOST_BINS, BulkRollOrder, RollLine
from tirada_service.settings import Settings
from tirada_service.store.jobs.starting import Reservation

MOST_ROLL_LINES = 1_000

Times = Annotated[int, Field(ge=1, le=LARGEST_INT)]

_ROW_BYTES, _BIN_BYTES, _SUMMARY_BYTES = 16, 200, 1_000
_STEPS_A_FACE = 5
_MOST_WARNINGS = 20
_USUAL_BINS = 200
"""For dice that explode, whose totals have no bound."""


class RollLineInput(Input):
    """One line of a list of rolls."""

    label: Name
    """Who or what it is for. Its rows and its summary carry it."""
    expression: str
    """Dice notation."""
    count: Times | None = None
    """How many times to roll it. By default, the job's `count`."""
    difficulty: Int | None = None
    """A total to reach. By default, the job's `difficulty`."""


class BulkRollStartInput(SeededInput):
    """One expression, or a labelled list of them. Up to the limit for rows, its files are rolls.csv (with a
    `total` column) and rolls.jsonl."""

    expression: str | None = None
    """Dice notation. Give this or `rolls`."""
    rolls: Annotated[list[RollLineInput], Field(min_length=1, max_length=MOST_ROLL_LINES)] | None = None
    """Different rolls in one job, such as the perception of each of 300 guards."""
    count: Times = 1
    """How many times to roll."""
    difficulty: Int | None = None
    """A total to reach, for counting successes."""


@mutation(PLAYER, job_route("bulk-rolls", {"expression": "2d6+5", "count": 1000, "difficulty": 12}))
async def bulk_roll_start(caller: Caller, input: BulkRollStartInput) -> JobPayload:
    """Roll dice up to millions of times. Every die is drawn, and none of it goes into the history."""
    # A long list takes a while to parse.
    return await start(
        caller, PLAYER, input, work.in_thread(plan_rolls, input, caller.settings, caller.budget)
    )


def plan_rolls(input: BulkRollStartInput, settings: Settings, budget: Budget) -> JobPlan:
    lines = _lines(input)
    limits, faults = settings.limits, list[Fault]()
    warnings: list[Notice] = []

    @cache
    def read(notation: str) -> tuple[float, int]:
        expression = parse(notation, limits)
        warnings.extend(expression.warnings)
        pay_for_counting(expression, budget)
        return expected_dice(expression), _likely_bins(expression)

    for place, line in enumerate(lines):
        with gathering(faults, *(("rolls", place) if input.rolls else ()), "expression"):
            read(line.expression)
    refuse_if(faults)

    total, field = sum(line.count for line in lines), "rolls" if input.rolls else "count"
    require_one_job(settings, "max_bulk_rolls", total, Text("tiradas", "rolls"), field)
    dice = ceil(sum(line.count * read(line.expression)[0] for line in lines))
    require_one_job(settings, "max_bulk_dice", dice, Text("dados", "dice"), field)

    keeps_rows = total <= settings.max_bulk_rows
    bins = min(MOST_BINS, sum(min(line.count, read(line.expression)[1]) for line in lines))
    rows = sum(line.count * (_ROW_BYTES + len(line.label or "") // 10) for line in lines) if keeps_rows else 0
    order = BulkRollOrder(lines, input.chosen_seed(), keeps_rows, limits)
    return JobPlan(
        order,
        total,
        Reservation(rows + bins * _BIN_BYTES + len(lines) * _SUMMARY_BYTES),
        order.seed,
        tuple(dict.fromkeys(warnings))[:_MOST_WARNINGS],
    )


def _lines(input: BulkRollStartInput) -> tuple[RollLine, ...]:
    require_not_both(input, "expression", "rolls")
    if input.expression is not None:
        return (RollLine(input.expression, input.count, input.difficulty),)
    if input.rolls is None:
        raise invalid("expression", "Indica expression o rolls.", "Give expression or rolls.")
    return tuple(
        RollLine(
            line.expression,
            line.count or input.count,
            input.difficulty if line.difficulty is None else line.difficulty,
            line.label,
        )
        for line in input.rolls
    )


def pay_for_counting(expression: Expression, budget: Budget) -> None:
    """To know how many dice will explode or be rolled again, each of their faces is looked at."""
    faces = sum(pool.sides for pool in pools(expression.root) if pool.reroll or pool.explode)
    try:
        budget.spend_odds(faces * _STEPS_A_FACE)
    except Refusal:
        message = say(
            "Contar las explosiones y repeticiones de estos dados necesita más de los {limit} pasos de cálculo "
            "que tiene una petición (TIRADA_MAX_ODDS_WORK). Usa menos dados distintos, o con menos caras.",
            "Counting the explosions and re-rolls of these dice needs more than the {limit} steps of arithmetic "
            "that a request has (TIRADA_MAX_ODDS_WORK). Use fewer different dice, or fewer sides.",
            limit=budget.limits.odds_work,
        )
        raise Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message)) from None


def _likely_bins(expression: Expression) -> int:
    low, high = bounds(expression)
    return _USUAL_BINS if low is None or high is None else high - low + 1
