"""How low and how high an expression can go, found without rolling it."""

from fractions import Fraction

from tirada_rules.dice.faults import division_by_zero, too_large
from tirada_rules.dice.tree import (
    DIVISIONS,
    MOST_EXPLOSIONS,
    OPERATIONS,
    Chain,
    Expression,
    FunctionCall,
    Group,
    Negation,
    NextOperand,
    Node,
    Number,
    Pool,
    Value,
    is_whole,
)
from tirada_rules.limits import LARGEST_INT

Span = tuple[Value, Value]

_ENDLESS = 10**12


def _landmarks(pool: Pool) -> list[int]:
    """Faces that can stand after re-rolls, rising: enough to hold both ends of each run of like faces."""
    marks = {pool.faces[0], pool.faces[-1]}
    for comparison in (pool.reroll and pool.reroll.on, pool.explode, pool.success):
        if comparison:
            marks.update(range(comparison.target - 1, comparison.target + 2))
    if pool.reroll and not pool.reroll.once:
        marks = {face for face in marks if not pool.reroll.on.matches(face)}
    return sorted(face for face in marks if face in pool.faces)


def _exploding_landmarks(pool: Pool) -> list[int]:
    return [face for face in _landmarks(pool) if pool.explode and pool.explode.matches(face)]


def can_stand(pool: Pool) -> bool:
    """Whether some face is not re-rolled for ever."""
    return bool(_landmarks(pool))


def can_stop(pool: Pool) -> bool:
    """Whether some face that can stand does not explode."""
    return _landmarks(pool) != _exploding_landmarks(pool)


def can_explode(pool: Pool) -> bool:
    return pool.count > 0 and bool(_exploding_landmarks(pool))


def _pool_span(pool: Pool, explosions: int) -> Span:
    values = _landmarks(pool)
    if again := _exploding_landmarks(pool):
        low = min(next(face for face in values if face not in again), again[0] * (MOST_EXPLOSIONS + 1))
        high = again[-1] * explosions + values[-1]
        values = [low, high]
        if pool.success and low < pool.success.target < high:
            values.append(pool.success.target)
    values = [pool.within_bounds(value) for value in values]
    if pool.success:
        values = [int(pool.success.matches(value)) for value in values]
    return min(values) * len(pool.kept), max(values) * len(pool.kept)


def step_span(left: Span, step: NextOperand, right: Span) -> Span:
    """What an operation can give. It is refused if it could only divide by zero or overflow."""
    operands = set(right)
    if step.operator in DIVISIONS:
        least = 1 if is_whole(step.operand) else Fraction(1, LARGEST_INT)
        operands = {n for n in (*right, -least, least) if n and right[0] <= n <= right[1]}
        if not operands:
            raise division_by_zero(step.position)
    corners = [OPERATIONS[step.operator](a, b) for a in left for b in operands]
    if min(corners) > LARGEST_INT or max(corners) < -LARGEST_INT:
        raise too_large(step.position)
    return min(corners), max(corners)


def span(node: Node, explosions: int = MOST_EXPLOSIONS) -> Span:
    match node:
        case Number(value):
            return value, value
        case Pool():
            return _pool_span(node, explosions)
        case Group(inner):
            return span(inner, explosions)
        case Negation(inner):
            low, high = span(inner, explosions)
            return -high, -low
        case FunctionCall(function, arguments):
            lows, highs = zip(*(span(each, explosions) for each in arguments), strict=True)
            ends = node.applied(list(lows)), node.applied(list(highs))
            return 0 if function == "abs" and lows[0] < 0 < highs[0] else min(ends), max(ends)
        case Chain(first, steps):
            reached = span(first, explosions)
            for step in steps:
                reached = step_span(reached, step, span(step.operand, explosions))
            return reached


def bounds(expression: Expression) -> tuple[int | None, int | None]:
    """No total lies outside these. A side is None where only the cap on explosions holds it."""
    low, high = span(expression.root)
    endless_low, endless_high = span(expression.root, _ENDLESS)
    return None if endless_low < low else int(low), None if endless_high > high else int(high)
