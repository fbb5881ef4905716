"""What an expression means, once parsed. `str` of any part is its canonical spelling."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import Notice

MOST_EXPLOSIONS = 100
"""The die thrown for a die's hundredth explosion stands, whatever it shows."""

Value = int | Fraction
"""Only inside `floor`, `ceil` and `round` can it be a fraction."""

EXACT = "exact /"
"""The operator that `/` is inside those three."""

# On whole numbers, these tables work on numpy's arrays as they do on integers.
RELATIONS: dict[str, Callable[[Any, int], Any]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "//": operator.floordiv,
    EXACT: Fraction,
}
DIVISIONS = ("/", "//", EXACT)
ROUNDINGS: dict[str, Callable[[Any, Any], Any]] = {
    "floor": operator.floordiv,
    "ceil": lambda top, bottom: -(-top // bottom),
    "round": lambda top, bottom: (2 * top + bottom) // (2 * bottom),
}
"""Each takes a numerator and a positive denominator. Halves round up."""
EXTREMES = ("min", "max")
FUNCTIONS = (*ROUNDINGS, "abs", *EXTREMES)


def overflows(value: Value) -> bool:
    return abs(value.numerator) > LARGEST_INT or value.denominator > LARGEST_INT


def _bracketed(label: str | None) -> str:
    return "" if label is None else f"[{label}]"


@dataclass(frozen=True, slots=True)
class Comparison:
    relation: str
    target: int

    def matches(self, value: int) -> bool:
        matched: bool = RELATIONS[self.relation](value, self.target)
        return matched

    def __str__(self) -> str:
        bare = self.relation == "=" and self.target >= 0
        return f"{'' if bare else self.relation}{self.target}"


@dataclass(frozen=True, slots=True)
class Reroll:
    on: Comparison
    once: bool

    def __str__(self) -> str:
        return f"{'ro' if self.once else 'rr'}{self.on}"


@dataclass(frozen=True, slots=True)
class Selection:
    """Keep or drop some of the highest or lowest dice that are still kept."""

    keeps: bool
    highest: bool
    count: int

    @property
    def favours_high(self) -> bool:
        return self.keeps == self.highest

    def left_of(self, dice: int) -> int:
        return self.count if self.keeps else dice - self.count

    def __str__(self) -> str:
        return f"{'k' if self.keeps else 'd'}{'h' if self.highest else 'l'}{self.count}"


@dataclass(frozen=True, slots=True)
class Pool:
    """Like dice. Each is re-rolled, explodes and is held to its bounds; then some are kept, and added or counted."""

    count: int
    sides: int
    lowest: int = 1
    """The lowest face: −1 on a Fate die."""
    reroll: Reroll | None = None
    explode: Comparison | None = None
    minimum: int | None = None
    """A die that comes to less counts as this."""
    maximum: int | None = None
    selections: tuple[Selection, ...] = ()
    success: Comparison | None = None
    label: str | None = None
    position: int = field(default=1, compare=False)
    """Where it was typed, for refusals."""
    plain: bool = field(init=False, compare=False, repr=False)
    """Whether its dice are only thrown and added."""

    def __post_init__(self) -> None:
        modified = self.reroll or self.explode or self.selections or self.success or self.bounded
        object.__setattr__(self, "plain", not modified)

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)

    @property
    def fate(self) -> bool:
        return self.lowest != 1

    @property
    def bounded(self) -> bool:
        return self.minimum is not None or self.maximum is not None

    def within_bounds(self, value: int) -> int:
        """What a die counts as, its explosions added."""
        value = value if self.minimum is None else max(value, self.minimum)
        return value if self.maximum is None else min(value, self.maximum)

    @property
    def kept(self) -> range:
        """The places of the dice that are kept, among all of them in rising order."""
        places = range(self.count)
        for selection in self.selections:
            left = selection.left_of(len(places))
            places = places[len(places) - left :] if selection.favours_high else places[:left]
        return places

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}{self.reroll or ''}"
        if self.explode == Comparison("=", self.sides):
            text += "!"
        elif self.explode:
            text += f"{'e' if self.explode.relation == '=' else '!'}{self.explode}"
        text += "".join(
            [f"{word}{n}" for word, n in (("min", self.minimum), ("max", self.maximum)) if n is not None]
        )
        text += "".join(map(str, self.selections))
        if self.success:
            text += f"cs{self.success.relation}{self.success.target}"
        return text + _bracketed(self.label)


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    label: str | None = None

    def __str__(self) -> str:
        return f"{self.value}{_bracketed(self.label)}"


@dataclass(frozen=True, slots=True)
class Group:
    """Parentheses. Their label goes to the dice inside that have none."""

    inner: "Node"
    label: str | None = None

    def __str__(self) -> str:
        return f"({self.inner}){_bracketed(self.label)}"


@dataclass(frozen=True, slots=True)
class FunctionCall:
    """One of `FUNCTIONS`. Its label goes to the dice inside that have none."""

    function: str
    arguments: tuple["Node", ...]
    label: str | None = None

    def applied(self, values: list[Value]) -> Value:
        if rounding := ROUNDINGS.get(self.function):
            return int(rounding(values[0].numerator, values[0].denominator))
        if self.function == "abs":
            return max(values[0], -values[0])
        return max(values) if self.function == "max" else min(values)

    def __str__(self) -> str:
        return f"{self.function}({','.join(map(str, self.arguments))}){_bracketed(self.label)}"


@dataclass(frozen=True, slots=True)
class Negation:
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True, slots=True)
class NextOperand:
    operator: str
    operand: "Node"
    position: int = field(compare=False)
    """Where the operator was typed, for refusals."""

    def __str__(self) -> str:
        return f"{'/' if self.operator == EXACT else self.operator}{self.operand}"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of one precedence, from left to right. It is flat, so a long sum needs no deep stack."""

    first: "Node"
    steps: tuple[NextOperand, ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(map(str, self.steps))


Node = Pool | Number | Group | FunctionCall | Negation | Chain


@dataclass(frozen=True, slots=True)
class Expression:
    """A parsed roll. `str` gives its canonical spelling, which parses to an equal expression."""

    root: Node
    comment: str | None = None
    warnings: tuple[Notice, ...] = field(default=(), compare=False)
    """Where it was typed in a way that another roller reads otherwise."""
    formula: str = field(init=False, compare=False)
    """The canonical spelling without the comment."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "formula", str(self.root))

    def __str__(self) -> str:
        return self.formula if self.comment is None else f"{self.formula} # {self.comment}"


def pools(node: Node) -> Iterator[Pool]:
    """The pools of an expression, in the order that they are thrown."""
    if isinstance(node, Pool):
        yield node
    for child in _children(node):
        yield from pools(child)


def is_whole(node: Node) -> bool:
    """Whether its value is sure to be a whole number."""
    if isinstance(node, FunctionCall) and node.function in ROUNDINGS:
        return True
    exact = isinstance(node, Chain) and any(step.operator == EXACT for step in node.steps)
    return not exact and all(map(is_whole, _children(node)))


def _children(node: Node) -> tuple[Node, ...]:
    match node:
        case Group(inner) | Negation(inner):
            return (inner,)
        case FunctionCall(_, arguments):
            return arguments
        case Chain(first, steps):
            return (first, *(step.operand for step in steps))
        case _:
            return ()
