"""Warnings for notation that is valid here, and that another roller reads otherwise."""

import re
from collections.abc import Iterator

from tirada_rules.dice.tree import Node, Number, Pool, pools
from tirada_rules.refusals import Notice, WarningCode
from tirada_rules.text import Text

_DICE = re.compile(r"\d*d[\d%f]", re.IGNORECASE)
_ARITHMETIC = re.compile(r"[-−+*/]\s*(?:\d|d\d)|\b\d*d\d", re.IGNORECASE)
_WORD_FOR_DICE = re.compile(r"(?:dados?|dic?e)\b", re.IGNORECASE)
_DIGIT_DICE = {66: "1d6*10+1d6", 88: "1d8*10+1d8", 666: "1d6*100+1d6*10+1d6"}
_MOST = 5


def misreadings(root: Node, comment: str | None, *, marked: bool) -> tuple[Notice, ...]:
    """`marked` says that the comment came after a `#`."""
    found = [
        *_of_comment(root, comment or "", marked),
        *(each for pool in pools(root) for each in _of_pool(pool)),
    ]
    return tuple(Notice(WarningCode.AMBIGUOUS_NOTATION, each) for each in list(dict.fromkeys(found))[:_MOST])


def _of_comment(root: Node, comment: str, marked: bool) -> Iterator[Text]:
    if marked and isinstance(root, Number) and _DICE.match(comment):
        n, roll = root.value, comment.partition(" ")[0]
        yield Text(
            f"Lo que sigue a «#» es un comentario, y el total es {n}. Para repetir una tirada, escribe "
            f"/tira {n}#{roll} como orden, o usa una tirada en masa.",
            f'What follows "#" is a comment, so the total is {n}. To repeat a roll, type /roll {n}#{roll} as a '
            "command, or use a bulk roll.",
        )
    if not marked and isinstance(root, Number) and _WORD_FOR_DICE.match(comment):
        yield Text(
            f"Así no se tira ningún dado, y el total es {root.value}. Di cuántas caras tienen, como en {root.value}d6.",
            f"This rolls no dice, so the total is {root.value}. Say how many sides they have, as in {root.value}d6.",
        )
    if not marked and _ARITHMETIC.search(comment):
        yield Text(
            f"«{comment}» es un comentario, y no cuenta en el total. Pon las palabras al final, o entre corchetes.",
            f'"{comment}" is a comment, and does not count in the total. Put words at the end, or in brackets.',
        )


def _of_pool(pool: Pool) -> Iterator[Text]:
    if by_digits := _DIGIT_DICE.get(pool.sides):
        yield Text(
            f"Un d{pool.sides} es un dado de {pool.sides} caras. Para tirar un dado por cifra, escribe {by_digits}.",
            f"A d{pool.sides} is one die of {pool.sides} sides. To roll a die for each digit, write {by_digits}.",
        )
    if pool.success and len(pool.kept) == 1:
        yield Text(
            f"«cs» cuenta éxitos, así que {pool} da 0 o 1. Si querías marcar críticos, quítalo.",
            f'"cs" counts successes, so {pool} gives 0 or 1. If you meant to mark criticals, leave it out.',
        )
    if len({each.highest for each in pool.selections if each.keeps}) > 1:
        sides = "F" if pool.fate else pool.sides
        yield Text(
            f"En {pool}, cada «k» elige entre los dados que dejó la anterior. Para sumar el más alto y el más bajo de "
            f"dos dados, escribe 2d{sides}.",
            f'In {pool}, each "k" chooses among the dice that the one before left. To add the highest and the lowest '
            f"of two dice, write 2d{sides}.",
        )
