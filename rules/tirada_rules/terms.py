"""Every number explains itself: it is the sum of its terms."""

from collections.abc import Iterable
from dataclasses import dataclass

from tirada_rules.text import Named, Suffixed, Text, number


@dataclass(frozen=True, slots=True)
class Term:
    """A named part of a total, such as Fuerza 6 or Caballero 2."""

    key: Suffixed[str]
    """What the term stands for, the same in every language."""
    label: Named[Text]
    """Its name, for people."""
    value: int
    """What it adds to the total."""


def total_of(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def unless_zero(key: str, label: Text, value: int) -> tuple[Term, ...]:
    """A term that is only worth showing when it adds something."""
    return (Term(key, label, value),) if value else ()


def continued(terms: Iterable[Term]) -> Text:
    """Terms that carry on a sum: " + Fuerza 6 − Veneno 2"."""
    es = en = ""
    for term in terms:
        sign = "+" if term.value >= 0 else "−"
        es += f" {sign} {term.label.es} {abs(term.value)}"
        en += f" {sign} {term.label.en} {abs(term.value)}"
    return Text(es, en)


def spelled(terms: tuple[Term, ...]) -> Text:
    """A whole sum: "Coraza 2 + Yelmo 1"."""
    if not terms:
        return Text("0", "0")
    label, value = terms[0].label, number(terms[0].value)
    return Text(f"{label.es} {value}", f"{label.en} {value}") + continued(terms[1:])
