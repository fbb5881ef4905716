"""Rolling one expression many times at once. Every die is drawn, by the rules of `tirada_rules.dice`.

Every array has the narrowest integers that hold its values. A block of 64-bit totals takes half a megabyte, which
glibc hands back to the system when it is freed: faulting it in again took longer than rolling the dice.
"""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tirada_rules.dice import Expression
from tirada_rules.dice.faults import division_by_zero, too_large
from tirada_rules.dice.tree import (
    DIVISIONS,
    MOST_EXPLOSIONS,
    OPERATIONS,
    RELATIONS,
    ROUNDINGS,
    Chain,
    Comparison,
    FunctionCall,
    Group,
    Negation,
    NextOperand,
    Node,
    Number,
    Pool,
    is_whole,
)
from tirada_rules.limits import LARGEST_INT
from tirada_worker.bulk import ratios
from tirada_worker.bulk.keystream import Integers, Keystream

# Both sizes decide which word goes to which die, so they are part of what a seed promises.
BLOCK = 2**16
"""The rolls that share one keystream."""
_DICE_AT_ONCE = 2**19

_FEW_DICE = 24


def roll_block(expression: Expression, seed: str, block: int, count: int, stream: int = 0) -> Integers:
    """The totals of one block of `count` rolls, the same for the same arguments on any machine.

    Every block of a job but its last has `BLOCK` rolls. `stream` tells apart the entries of one job.
    The whole block is refused if any of its rolls divides by zero or overflows.
    """
    if not 0 < count <= BLOCK:
        raise ValueError(f"A block has from 1 to {BLOCK} rolls, not {count}.")
    return roll_many(expression, Keystream(seed, stream, block), count)


def roll_many(expression: Expression, dice: Keystream, count: int) -> Integers:
    """The totals of one or more rolls."""
    totals = _values(expression.root, dice, count)
    return totals if totals.size == count else np.repeat(totals, count)


def narrowest(reach: int) -> np.dtype[Any]:
    """The type of the signed integers that hold every value from `-reach` to `reach`, up to 64 bits."""
    return np.min_scalar_type(-1 - min(reach, 2**62))


def _values(node: Node, dice: Keystream, rolls: int) -> Integers:
    """A value for each roll, or a single one where no die is thrown."""
    match node:
        case Number(value):
            return np.array([value], dtype=narrowest(abs(value)))
        case Pool():
            return _pool_values(node, dice, rolls)
        case Group(inner):
            return _values(inner, dice, rolls)
        case Negation(inner):
            return -_values(inner, dice, rolls)
        case FunctionCall(function, arguments) if function in ROUNDINGS:
            rounded: Integers = ROUNDINGS[function](*_ratios(arguments[0], dice, rolls))
            return rounded
        case FunctionCall(function, arguments):
            return ratios.applied(function, (_ratios(each, dice, rolls) for each in arguments))[0]
        case Chain(first, steps):
            totals = _values(first, dice, rolls)
            for step in steps:
                operands = _values(step.operand, dice, rolls)
                if step.operator in DIVISIONS and not operands.all():
                    raise division_by_zero(step.position)
                totals = _combined(totals, step, operands)
            return totals


def _combined(left: Integers, step: NextOperand, right: Integers) -> Integers:
    """Operands have at most 32 bits, so no result can wrap around before it is checked."""
    a, b = (max(int(each.max()), -int(each.min())) for each in (left, right))
    reach = max(a + b, a * b if step.operator == "*" else 0)
    wide_enough = narrowest(reach)
    left, right = left.astype(wide_enough, copy=False), right.astype(wide_enough, copy=False)
    totals: Integers = OPERATIONS[step.operator](left, right)
    return _checked(totals, step.position) if reach > LARGEST_INT else totals


def _ratios(node: Node, dice: Keystream, rolls: int) -> ratios.Ratios:
    """Like `_values`, for what lies inside a rounding and so may be a fraction."""
    match None if is_whole(node) else node:
        case Group(inner):
            return _ratios(inner, dice, rolls)
        case Negation(inner):
            top, bottom = _ratios(inner, dice, rolls)
            return -top, bottom
        case FunctionCall(function, arguments):
            return ratios.applied(function, (_ratios(each, dice, rolls) for each in arguments))
        case Chain(first, steps):
            result = _ratios(first, dice, rolls)
            for step in steps:
                top, bottom = ratios.combined(result, step, _ratios(step.operand, dice, rolls))
                result = _checked(top, step.position), _checked(bottom, step.position)
            return result
        case _:
            return _values(node, dice, rolls).astype(np.int64), np.ones(1, dtype=np.int64)


def _checked(totals: Integers, position: int) -> Integers:
    if totals.max() > LARGEST_INT or totals.min() < -LARGEST_INT:
        raise too_large(position)
    return totals


def _pool_values(pool: Pool, dice: Keystream, rolls: int) -> Integers:
    if not pool.count:
        return np.zeros(1, dtype=np.int8)
    kept = pool.kept
    chain = pool.sides * (MOST_EXPLOSIONS + 1 if pool.explode else 1)
    highest = pool.count * max(chain, abs(pool.within_bounds(0)))
    totals = np.empty(rolls, dtype=(narrow := narrowest(highest)))
    at_once = max(_DICE_AT_ONCE // pool.count, 1)
    for start in range(0, rolls, at_once):
        part = totals[start : start + at_once]
        # A row for each die of the pool, and a column for each roll.
        values = _chains(pool, dice, pool.count * part.size, narrow).reshape(pool.count, part.size)
        if pool.bounded:
            values = np.clip(values.astype(narrow), pool.within_bounds(-1), pool.within_bounds(highest))
        if len(kept) < pool.count:
            values = _in_order(values)[kept.start : kept.stop]
        (_matching(pool.success, values) if pool.success else values).sum(axis=0, dtype=narrow, out=part)
    return _checked(totals, pool.position) if highest > LARGEST_INT else totals


def _matching(comparison: Comparison, values: Integers) -> NDArray[np.bool_]:
    matched: NDArray[np.bool_] = RELATIONS[comparison.relation](values, comparison.target)
    return matched


def _throws(pool: Pool, dice: Keystream, count: int) -> Integers:
    """The faces that stand once re-rolls are done."""
    faces = dice.faces(pool.faces, count)
    if reroll := pool.reroll:
        again = np.flatnonzero(_matching(reroll.on, faces))
        while again.size:
            faces[again] = rerolled = dice.faces(pool.faces, again.size)
            if reroll.once:
                break
            again = again[_matching(reroll.on, rerolled)]
    return faces


def _chains(pool: Pool, dice: Keystream, count: int, wide_enough: DTypeLike) -> Integers:
    """The value of each die, with its explosions added."""
    faces = _throws(pool, dice, count)
    if not pool.explode:
        return faces
    values: Integers = faces.astype(wide_enough)
    [again] = _matching(pool.explode, faces).nonzero()
    for _ in range(MOST_EXPLOSIONS):
        if not again.size:
            break
        faces = _throws(pool, dice, again.size)
        np.add.at(values, again, faces.astype(wide_enough, copy=False))
        again = again.compress(_matching(pool.explode, faces))
    return values


def _in_order(values: Integers) -> Integers:
    """Each column in rising order."""
    if len(values) > _FEW_DICE:
        return np.sort(values, axis=0)
    # numpy sorts one column at a time. Swapping neighbouring rows sorts all of them together.
    for sweep in range(len(values)):
        lower, upper = values[sweep % 2 : -1 : 2], values[sweep % 2 + 1 :: 2]
        lower[:], upper[:] = np.minimum(lower, upper), np.maximum(lower, upper)
    return values
