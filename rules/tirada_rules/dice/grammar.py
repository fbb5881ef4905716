"""From text to an expression.

roll    = sum ["#" comment | words]
sum     = product {("+" | "-") product}
product = signed {("*" | "/" | "//") signed}
signed  = {"+" | "-"} atom ["[" label "]"]
atom    = number | [number] "d" (number | "%" | "F") {modifier} | "(" sum ")" | function "(" sum {"," sum} ")"
"""

from dataclasses import replace
from functools import lru_cache

from tirada_rules.dice.faults import invalid, past_limit
from tirada_rules.dice.misreadings import misreadings
from tirada_rules.dice.modifiers import modified
from tirada_rules.dice.reach import span
from tirada_rules.dice.reader import Reader
from tirada_rules.dice.tokens import COMMENT, END, LABEL, NUMBER, WORDS, Lexeme
from tirada_rules.dice.tree import (
    EXACT,
    EXTREMES,
    FUNCTIONS,
    ROUNDINGS,
    Chain,
    Expression,
    FunctionCall,
    Group,
    Negation,
    NextOperand,
    Node,
    Number,
    Pool,
)
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.refusals import Refusal
from tirada_rules.text import Text


def parse(text: str, limits: Limits = DEFAULT_LIMITS) -> Expression:
    """Read dice notation. A refusal gives the position of the fault and what was expected there."""
    return _parse(text, limits.notation_length, limits.notation_depth, limits.sides, limits.dice)


def canonical(typed: str, limits: Limits) -> str:
    """The one spelling of dice that are kept for later, on a sheet or in a catalog.

    It can be read again within the same limits, since `parse` refuses a roll whose spelling is too long.
    """
    return str(parse(typed, limits))


# Keyed by plain numbers, since hashing a `Limits` takes longer than throwing a die.
@lru_cache(maxsize=512)
def _parse(text: str, length: int, depth: int, sides: int, dice: int) -> Expression:
    _refuse_longer(text, length)
    limits = Limits(notation_length=length, notation_depth=depth, sides=sides, dice=dice)
    expression = _Parser(Reader(text), limits).roll()
    # The canonical spelling can be the longer one, and it is stored to be read again.
    _refuse_longer(str(expression), length)
    span(expression.root)  # It refuses a roll that would divide by zero or overflow whatever its dice showed.
    return expression


def _refuse_longer(text: str, length: int) -> None:
    if len(text) > length:
        raise past_limit(
            length + 1,
            f"escrita entera, la tirada tiene {len(text)} caracteres, y el máximo es {length} "
            "(límite notation_length).",
            f"written in full, the roll has {len(text)} characters, and the most is {length} "
            "(limit notation_length).",
        )


class _Parser:
    def __init__(self, reader: Reader, limits: Limits) -> None:
        self._reader = reader
        self._limits = limits
        self._depth = 0
        self._dice = 0
        self._exact = False

    def roll(self) -> Expression:
        root = self._sum()
        words = self._reader.words(WORDS)
        comment = words or self._reader.words(COMMENT)
        if not self._reader.take(END):
            raise self._reader.expected(
                "un operador (+ - * /), «#» antes de un comentario o el final de la tirada",
                'an operator (+ - * /), "#" before a comment or the end of the roll',
            )
        return Expression(root, comment, misreadings(root, comment, marked=words is None))

    def _sum(self) -> Node:
        first, steps = self._product(), []
        while token := self._reader.take("+", "-"):
            operator, operand = token.kind, self._product()
            # 1+-2 is 1-2. A product keeps its sign, for 1+-7/2 is not 1-7/2.
            if isinstance(operand, Negation):
                operator, operand = "+" if operator == "-" else "-", operand.inner
            steps.append(NextOperand(operator, operand, token.position))
        return Chain(first, tuple(steps)) if steps else first

    def _product(self) -> Node:
        first, steps = self._signed(), []
        while token := self._reader.take("*", "/", "//"):
            operator = EXACT if self._exact and token.kind == "/" else token.kind
            steps.append(NextOperand(operator, self._signed(), token.position))
        return Chain(first, tuple(steps)) if steps else first

    def _signed(self) -> Node:
        negative = False
        while sign := self._reader.take("+", "-"):
            negative ^= sign.kind == "-"
        atom = self._atom()
        if label := self._reader.words(LABEL):
            atom = replace(atom, label=label)
        return Negation(atom) if negative else atom

    def _atom(self) -> Number | Pool | Group | FunctionCall:
        position = self._reader.next.position
        if self._reader.take("("):
            first, *others = self._enclosed(position, ")")
            if others:
                raise self._list_of_rolls(position, [first, *others])
            return Group(first)
        if self._reader.take("{"):
            raise self._list_of_rolls(position, self._enclosed(position, "}"))
        if function := self._reader.take(*FUNCTIONS):
            return self._call(function)
        count = self._reader.number()
        if self._reader.take("d"):
            return self._pool(1 if count is None else count, position)
        if count is None:
            raise self._reader.expected("un número, dados como 2d6 o «(»", 'a number, dice like 2d6 or "("')
        return Number(count)

    def _call(self, name: Lexeme) -> FunctionCall:
        if not self._reader.take("("):
            raise self._reader.expected("«(»", '"("')
        outside, self._exact = self._exact, self._exact or name.kind in ROUNDINGS
        arguments = self._enclosed(name.position, ")")
        self._exact = outside
        if (name.kind in EXTREMES) != (len(arguments) > 1):
            values = Text("un valor", "one value")
            if name.kind in EXTREMES:
                values = Text("dos valores o más", "two values or more")
            raise invalid(
                name.position,
                f"{name.kind} lleva {values.es} entre sus paréntesis. Las comas los separan, y no hay decimales.",
                f"{name.kind} takes {values.en} in its parentheses. Commas part them, and there are no decimals.",
            )
        return FunctionCall(name.kind, tuple(arguments))

    def _list_of_rolls(self, position: int, members: list[Node]) -> Refusal:
        """Other rollers keep the highest or the lowest of `{1d20, 1d12}`, or add them up."""
        spelled, selection = [str(each) for each in members], self._reader.next.kind
        if len(members) > 1 and selection in ("k", "kh", "kl", "dh", "dl"):
            meant = f"{'min' if selection in ('kl', 'dh') else 'max'}({', '.join(spelled)})"
        else:
            meant = f"({' + '.join(spelled)})"
        return invalid(
            position,
            f"no hay listas de tiradas. Escribe {meant}; max y min dan la mayor y la menor.",
            f"there are no lists of rolls. Write {meant}; max and min give the highest and the lowest.",
        )

    def _enclosed(self, position: int, closing: str) -> list[Node]:
        """The sums from here to the closing bracket, parted by commas."""
        self._depth += 1
        if self._depth > self._limits.notation_depth:
            raise past_limit(
                position,
                f"puede haber como mucho {self._limits.notation_depth} niveles de paréntesis (límite notation_depth).",
                f"there may be at most {self._limits.notation_depth} levels of parentheses (limit notation_depth).",
            )
        members = [self._sum()]
        while self._reader.take(","):
            members.append(self._sum())
        if not self._reader.take(closing):
            raise self._reader.expected(
                f"un operador (+ - * /) o «{closing}»", f'an operator (+ - * /) or "{closing}"'
            )
        self._depth -= 1
        return members

    def _pool(self, count: int, position: int) -> Pool:
        self._dice += count
        if self._dice > self._limits.dice:
            raise past_limit(
                position,
                f"la tirada llega a {self._dice} dados, y el máximo es {self._limits.dice} (límite dice).",
                f"the roll comes to {self._dice} dice, and the most is {self._limits.dice} (limit dice).",
            )
        sides, lowest = (3, -1) if self._reader.take("f") else (self._sides(), 1)
        return modified(Pool(count, sides, lowest, position=position), self._reader)

    def _sides(self) -> int:
        token = self._reader.next
        if token.kind == NUMBER and not token.text.strip("0"):
            raise self._reader.expected("al menos 1 cara", "at least 1 side")
        sides = 100 if self._reader.take("%") else self._reader.number()
        if sides is None:
            raise self._reader.expected("el número de caras, «%» o «F»", 'the number of sides, "%" or "F"')
        if sides > self._limits.sides:
            raise past_limit(
                token.position,
                f"el dado tiene {sides} caras, y el máximo es {self._limits.sides} (límite sides).",
                f"the die has {sides} sides, and the most is {self._limits.sides} (limit sides).",
            )
        return sides
