"""From the characters that people really type to the few tokens of the notation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from tirada_rules.dice.faults import invalid

NUMBER, LABEL, COMMENT, END, UNKNOWN = "number", "label", "comment", "end", "unknown"
WORDS = "words"
"""A comment with no `#` before it."""

_LOOK_ALIKES = {
    "-": "‐‑‒–—―−⁃˗﹘﹣➖",
    "+": "﹢➕",
    "*": "×✕✖⨯∗⋅·﹡",
    "/": "÷∕➗",
    "!": "‼❗",
    "≥": "⩾≧",
    "≤": "⩽≦",
}
_FULL_WIDTH = {code + 0xFEE0: chr(code).lower() for code in range(ord("!"), ord("~") + 1)}
# One character for one, so that positions hold. NFKC would not do: it reads 1d6² as 1d62.
_PLAIN = (
    _FULL_WIDTH
    | {ord(letter): letter.lower() for letter in ascii_uppercase}
    | {ord(alike): plain for plain, alikes in _LOOK_ALIKES.items() for alike in alikes}
)
_SYNONYMS = {"≥": ">=", "≤": "<=", "==": "=", "!!": "!", "pl": "dl", "ph": "dh"}

_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_INVISIBLE = frozenset(_DIRECTION_MARKS + "\u00ad\u200b\u200c\u200d\u2060\ufe0e\ufe0f\ufeff")

_TOKEN = re.compile(
    r"""
      (?P<number>  [0-9]+ )
    | (?P<label>   \[ [^][]* \]? )
    | (?P<comment> \# .* )
    | (?P<symbol>  floor | ceil | round | abs | min? | max? | [kdp][hl] | r[or] | cs | [<>=]= | !! | //
                 | [-+*/(){},%!<>=≥≤dfkrxe] )
    | (?P<unknown> \S )
    """,
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"(?<=\s)(?>[^\W\d_]|[\u0300-\u036f])++(?!\d)")
_NOTATION = re.compile(
    r"""
      (?: floor | ceil | round | abs | min | max ) \s* \(
    | (?: d?f (?: [kdp][hl] )* | (?: [kdp][hl] | x )* e? | [dkr] )   # dice and modifiers that need no number,
      (?: r[or] | cs | (?: min? | max? ) (?! \s+ [^\W\d] ) )?        # and one that does, unless it is "mi espada"
      (?<= [a-z] ) (?! [^\W\d_] | [\u0300-\u036f] )
    """,
    re.VERBOSE,
)
"""Letters that belong to the roll, although a space comes before them."""


@dataclass(frozen=True, slots=True)
class Lexeme:
    kind: str
    """A symbol of the notation in its plain spelling, or NUMBER, LABEL, COMMENT, WORDS, END or UNKNOWN."""
    text: str
    position: int
    spaced: bool = False
    """Whether a space comes before it."""


def tokens(text: str) -> Iterator[Lexeme]:
    """The tokens of an expression, and then END. Labels and comments keep the characters typed."""
    places = [place for place, character in enumerate(text) if character not in _INVISIBLE]
    plain = "".join([text[place] for place in places]).translate(_PLAIN)
    for match in _TOKEN.finditer(plain):
        found, kind = match[0], match.lastgroup
        first, last = places[match.start()], places[match.end() - 1]
        if (
            found.isalpha()
            and _WORD.match(plain, match.start())
            and not _NOTATION.match(plain, match.start())
        ):
            yield Lexeme(WORDS, _one_line(text, first, len(text)), first + 1)
            break
        if kind == LABEL:
            if not found.endswith("]"):
                raise invalid(
                    first + 1,
                    "se esperaba «]» para cerrar esta etiqueta.",
                    'expected "]" to close this label.',
                )
            yield Lexeme(LABEL, _one_line(text, first + 1, last), first + 1)
        elif kind == COMMENT:
            yield Lexeme(COMMENT, _one_line(text, first + 1, len(text)), first + 1)
        elif kind == UNKNOWN:
            yield Lexeme(UNKNOWN, text[first], first + 1)
        else:
            symbol = NUMBER if kind == NUMBER else _SYNONYMS.get(found, found)
            yield Lexeme(symbol, found, first + 1, plain[match.start() - 1].isspace())
    yield Lexeme(END, "", len(text) + 1)


def _one_line(text: str, start: int, stop: int) -> str:
    """A user's words, fit for a one-line summary: single spaces, and nothing that turns text around."""
    for place in range(start, stop):
        if unicodedata.category(text[place]) in ("Cc", "Cs") and not text[place].isspace():
            code = shown(text[place])
            raise invalid(
                place + 1,
                f"una etiqueta o un comentario no pueden llevar el carácter {code}. Quítalo.",
                f"a label or a comment cannot hold the character {code}. Remove it.",
            )
    return " ".join("".join([c for c in text[start:stop] if c not in _DIRECTION_MARKS]).split())


def shown(text: str) -> str:
    """Typed text as a message may quote it."""
    return "".join([c if c.isprintable() else f"U+{ord(c):04X}" for c in text])
