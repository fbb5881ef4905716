"""Questions about the dice of an expression, and the one change that a game makes to them."""

from dataclasses import replace

from tirada_rules.dice.reach import can_explode, can_stop
from tirada_rules.dice.tree import (
    MOST_EXPLOSIONS,
    Chain,
    Comparison,
    Expression,
    FunctionCall,
    Group,
    Negation,
    Node,
    Pool,
    pools,
)


def explodes(expression: Expression) -> bool:
    return any(can_explode(pool) for pool in pools(expression.root))


def die_sizes(expression: Expression) -> frozenset[int]:
    """The sides of the dice that are thrown. A Fate die has 3."""
    return frozenset(pool.sides for pool in pools(expression.root) if pool.count)


def exploding(expression: Expression) -> Expression:
    """The same roll, with its numbered dice exploding on their highest face.

    Dice that already explode, that count successes or that could never stop are left alone.
    """
    return Expression(_exploding(expression.root), expression.comment)


def _exploding(node: Node) -> Node:
    match node:
        case Pool(explode=None, success=None, fate=False):
            changed = replace(node, explode=Comparison("=", node.sides))
            return changed if can_stop(changed) else node
        case Group(inner) | Negation(inner):
            return replace(node, inner=_exploding(inner))
        case FunctionCall(_, arguments):
            return replace(node, arguments=tuple(map(_exploding, arguments)))
        case Chain(first, steps):
            return Chain(_exploding(first), tuple(replace(s, operand=_exploding(s.operand)) for s in steps))
        case _:
            return node


def face_ways(pool: Pool) -> dict[int, int]:
    """The faces that can stand, rising, and the ways in which a throw ends on each after its re-rolls."""
    if not (reroll := pool.reroll):
        return dict.fromkeys(pool.faces, 1)
    if not reroll.once:
        return {face: 1 for face in pool.faces if not reroll.on.matches(face)}
    second = sum(map(reroll.on.matches, pool.faces))
    return {face: second if reroll.on.matches(face) else second + pool.sides for face in pool.faces}


def expected_dice(expression: Expression) -> float:
    """The mean number of dice thrown for one roll, re-rolls and explosions included."""
    return sum([pool.count * _expected_for_one(pool) for pool in pools(expression.root)], 0.0)


def _expected_for_one(pool: Pool) -> float:
    dice = 1.0
    if pool.reroll:
        chance = sum(map(pool.reroll.on.matches, pool.faces)) / pool.sides
        dice = 1 + chance if pool.reroll.once else 1 / (1 - chance)
    if pool.explode:
        ways = face_ways(pool)
        chance = sum([ways[face] for face in ways if pool.explode.matches(face)]) / sum(ways.values())
        dice *= (1 - chance ** (MOST_EXPLOSIONS + 1)) / (1 - chance)
    return dice
