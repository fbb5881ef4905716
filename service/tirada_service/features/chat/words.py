"""Reading the words of a command from left to right: names, and the clauses between them."""

import re

from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import Text, say
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.prose import FILLER, trimmed

SIGNED = r"(?P<sign>[-+–—]) ?(?P<amount>[0-9]{1,9})(?![\w%])"
_LONGEST_NAME = 250


class Misworded(Refusal):
    """The reply adds an example of the command."""

    def __init__(self, message: Text) -> None:
        super().__init__(Fault(ErrorCode.INVALID_INPUT, message))


def missing(what: Text) -> Misworded:
    return Misworded(say("Falta {what}.", "Give {what}.", what=what))


def word(*spellings: str) -> str:
    """A pattern for any of these, as whole words."""
    return rf"\b(?:{'|'.join(spellings)})\b"


AGAINST = (
    r"(?:>=|≥|(?<![^\W\d])(?:contra|against|versus|vs|dificultad|difficulty|diff?(?=[.:]? ?[0-9])|cd|dc)"
    r"(?![^\W\d])\.?)"
)
"""What may come before a difficulty."""


def signed_in(found: re.Match[str]) -> int:
    """Of a match of `SIGNED`."""
    return int(found["amount"]) * (1 if found["sign"] == "+" else -1)


class Words:
    def __init__(self, text: str, *clauses: str) -> None:
        """`clauses` are the patterns of all that may follow a name, besides a signed number."""
        self.rest = text
        self.added = 0
        """The sum of the signed numbers passed so far."""
        self._clauses = (SIGNED, *clauses)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.rest, re.IGNORECASE):
            self.rest = self.rest[found.end() :].lstrip()
        return found

    def name(self, names: Names, *stops: str) -> str:
        """What was typed for a name. It runs to the next clause, unless a longer stretch is a whole name."""
        head = self.rest[:_LONGEST_NAME]
        ends = {found.start() for each in (*self._clauses, *stops) for found in re.finditer(each, head, re.I)}
        stretches = [self.rest[:end] for end in sorted(ends | {len(self.rest)})]
        typed = next((each for each in reversed(stretches) if each in names), stretches[0]).rstrip(", ")
        self.rest = self.rest[len(typed) :].lstrip()
        return typed.strip()

    def name_follows(self) -> bool:
        return bool(self.rest) and not any(re.match(each, self.rest, re.IGNORECASE) for each in self._clauses)

    def required(self, what: Text, names: Names, *stops: str) -> str:
        if not (typed := self.name(names, *stops)):
            raise missing(what)
        return typed

    def remain(self) -> bool:
        """Whether there is more to read, past any punctuation, emoji and signed numbers."""
        while found := self.take(rf"{FILLER}+|{SIGNED}"):
            self.added += signed_in(found) if found["amount"] else 0
        return bool(self.rest)

    def more(self) -> bool:
        """As `remain`, for a command that takes no signed number."""
        self.take(rf"{FILLER}+")
        return bool(self.rest)

    def require_end(self) -> None:
        if trimmed(self.rest):
            raise self.not_understood()

    def not_understood(self) -> Misworded:
        return Misworded(say("No entiendo «{it}».", 'I do not understand "{it}".', it=self.rest))
