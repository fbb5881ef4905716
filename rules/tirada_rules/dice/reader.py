"""A cursor over tokens, which says what it expected when it finds something else."""

from tirada_rules.dice.faults import invalid, too_large
from tirada_rules.dice.tokens import COMMENT, END, LABEL, NUMBER, Lexeme, shown, tokens
from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import Refusal
from tirada_rules.text import Text, say

_DESCRIBED = {
    END: Text("la tirada termina ahí", "the roll ends there"),
    LABEL: Text("hay una etiqueta", "found a label"),
    COMMENT: Text("empieza un comentario", "a comment starts there"),
}
_DIGITS = len(str(LARGEST_INT))


class Reader:
    def __init__(self, text: str) -> None:
        self._tokens = tokens(text)
        self.next = next(self._tokens)

    def take(self, *kinds: str) -> Lexeme | None:
        """The next token, if it is of one of these kinds."""
        token = self.next
        if token.kind not in kinds:
            return None
        self.next = next(self._tokens, token)
        return token

    def number(self) -> int | None:
        if not (token := self.take(NUMBER)):
            return None
        digits = token.text.lstrip("0") or "0"
        if len(digits) > _DIGITS or int(digits) > LARGEST_INT:
            raise too_large(token.position)
        return int(digits)

    def words(self, kind: str) -> str | None:
        """The label or comment that comes next, if there is one and it says anything."""
        token = self.take(kind)
        return token.text if token and token.text else None

    def expected(self, es: str, en: str) -> Refusal:
        found = _DESCRIBED.get(self.next.kind) or say(
            "hay «{text}»", 'found "{text}"', text=shown(self.next.text.partition(" ")[0] or self.next.text)
        )
        return invalid(
            self.next.position, f"se esperaba {es}, pero {found.es}.", f"expected {en}, but {found.en}."
        )
