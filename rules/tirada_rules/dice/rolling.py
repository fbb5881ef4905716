"""Throwing an expression's dice, one by one and from left to right."""

from dataclasses import replace
from functools import lru_cache

from tirada_rules.arguments import wrong_argument
from tirada_rules.dice.faults import division_by_zero, too_large
from tirada_rules.dice.results import Die, Roll
from tirada_rules.dice.sources import Dice, EnteredDice, SeededDice, ServerDice, for_one_roll
from tirada_rules.dice.tree import (
    DIVISIONS,
    MOST_EXPLOSIONS,
    OPERATIONS,
    Chain,
    Expression,
    FunctionCall,
    Group,
    Node,
    Number,
    Pool,
    Value,
    overflows,
)
from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text, verbatim

MOST_LABELLING = 200_000
"""Each die repeats its label, so a short request could otherwise make a roll of megabytes."""

# Finding a frozen value again is several times quicker than making it.
_die = lru_cache(maxsize=2048)(Die)


def throw(expression: Expression, dice: Dice, purpose: Text | None = None) -> Roll:
    """Roll an expression. A division by zero, or a result past a 32-bit integer, is refused.

    The refusal of an entered face, missing or impossible, begins with the `purpose`.
    """
    thrown: list[Die] = []
    try:
        bounded = for_one_roll(dice)
    except (AttributeError, TypeError):
        raise Refusal(wrong_argument(dice, ServerDice | SeededDice | EnteredDice, "dice")) from None
    try:
        total = int(_value(expression.root, bounded, thrown, None))
    except Refusal as refusal:
        if purpose and (fault := refusal.faults[0]).next_die:
            raise Refusal(replace(fault, message=purpose + verbatim(". ") + fault.message)) from None
        raise
    if len(thrown) > 100 and sum(len(die.label or "") for die in thrown) > MOST_LABELLING:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"Las etiquetas de los dados pasan del límite de {MOST_LABELLING} caracteres. Acórtalas.",
            f"The labels of the dice pass the limit of {MOST_LABELLING} characters. Shorten them.",
        )
    return Roll(expression.formula, tuple(thrown), total, dice.source, expression.comment)


def _value(node: Node, dice: Dice, thrown: list[Die], label: str | None) -> Value:
    total: Value
    if isinstance(node, Pool):
        total = (_plain_value if node.plain else _pool_value)(node, dice, thrown, node.label or label)
        if total > LARGEST_INT:
            raise too_large(node.position)
        return total
    if isinstance(node, Chain):
        total = _value(node.first, dice, thrown, label)
        for step in node.steps:
            right = step.operand  # Most are numbers, which are not worth a call.
            operand = right.value if isinstance(right, Number) else _value(right, dice, thrown, label)
            if not operand and step.operator in DIVISIONS:
                raise division_by_zero(step.position)
            total = OPERATIONS[step.operator](total, operand)
            if overflows(total):
                raise too_large(step.position)
        return total
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Group):
        return _value(node.inner, dice, thrown, node.label or label)
    if isinstance(node, FunctionCall):
        return node.applied([_value(each, dice, thrown, node.label or label) for each in node.arguments])
    return -_value(node.inner, dice, thrown, label)


def _plain_value(pool: Pool, dice: Dice, thrown: list[Die], label: str | None) -> int:
    """Most rolls have no modifier, and need none of their bookkeeping."""
    total = 0
    for _ in range(pool.count):
        face = dice.face(pool.sides, pool.lowest)
        thrown.append(_die(pool.sides, face, True, label))
        total += face
    return total


def _pool_value(pool: Pool, dice: Dice, thrown: list[Die], label: str | None) -> int:
    values, starts = [], []
    for _ in range(pool.count):
        starts.append(len(thrown))
        values.append(_die_value(pool, dice, thrown, label))
    if pool.bounded:
        values = [pool.within_bounds(value) for value in values]
    if pool.selections:
        starts.append(len(thrown))
        values = _selected(pool, values, starts, thrown)
    return sum(map(pool.success.matches, values)) if pool.success else sum(values)


def _die_value(pool: Pool, dice: Dice, thrown: list[Die], label: str | None) -> int:
    """Throw one die with its re-rolls and explosions, and add up its chain."""
    sides, reroll, explode = pool.sides, pool.reroll, pool.explode
    value = explosions = 0
    while True:
        face = dice.face(sides, pool.lowest)
        while reroll and reroll.on.matches(face):
            thrown.append(_die(sides, face, False, label))
            face = dice.face(sides, pool.lowest)
            if reroll.once:
                break
        thrown.append(_die(sides, face, True, label))
        value += face
        if not (explode and explode.matches(face)) or explosions == MOST_EXPLOSIONS:
            return value
        explosions += 1


def _selected(pool: Pool, values: list[int], starts: list[int], thrown: list[Die]) -> list[int]:
    """The values that are kept, the earlier of two equal ones first. The others' dice are marked."""
    kept = list(range(pool.count))
    for selection in pool.selections:
        kept.sort(key=values.__getitem__, reverse=selection.favours_high)
        left = selection.left_of(len(kept))
        for dropped in kept[left:]:
            for place in range(starts[dropped], starts[dropped + 1]):
                die = thrown[place]
                thrown[place] = _die(die.sides, die.face, False, die.label)
        del kept[left:]
    return [values[index] for index in kept]
