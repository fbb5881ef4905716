"""What a topic of the reference is, and those that both games have."""

from collections.abc import Sequence
from dataclasses import dataclass

from tirada_rules.house_rules import HouseRules, describe_rule
from tirada_rules.names import Glossary, fold
from tirada_rules.text import Text, join, say


@dataclass(frozen=True, slots=True)
class RuleTopic:
    """One topic of a game's rules."""

    id: str
    """The same in every language, such as `load`."""
    title: Text
    """Its name."""
    text: Text
    """The rules, in one paragraph of plain text."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A topic as it is by default."""

    title: Text
    words: str
    """What else people look it up by, in either language, parted by commas."""
    es: str
    en: str
    house_rules: tuple[str, ...] = ()
    """The names of those that can change it."""

    def as_played(self, rules: HouseRules | None = None) -> RuleTopic:
        """It ends with the house rules that do change it."""
        text, default = Text(self.es, self.en), HouseRules()
        values = ((name, getattr(rules or default, name)) for name in self.house_rules)
        if changed := [describe_rule(name, it) for name, it in values if it != getattr(default, name)]:
            text += say(" En esta campaña: {it}.", " In this campaign: {it}.", it=join("; ", changed))
        return RuleTopic(fold(self.title.en), self.title, text)


def find(entries: Sequence[Entry], typed: str) -> Entry:
    """By its title, or by a word that it explains."""
    what = Text("Las reglas no tienen el tema", "The rules have no topic")
    names = Glossary(what, entries, lambda each: (each.title, *each.words.split(", ")), lists_choices=True)
    return names.find(typed.strip(" .¿?¡!"))


def turns(initiative: Text, skipped: Text) -> Entry:
    text = say(
        "El libro no fija un orden, así que este es el de Tirada. Cada cual tira {it} de iniciativa, y empieza el más "
        "alto. Un asalto es un turno para cada uno. {skipped} A nadie se le impide actuar fuera de su turno.",
        "The book sets no order, so this is Tirada's. Everyone rolls {it} for initiative, and the highest starts. A "
        "round is one turn for each. {skipped} Nobody is stopped from acting out of turn.",
        it=initiative,
        skipped=skipped,
    )
    words = "turno, turn, iniciativa, initiative, asalto, round, encuentro, encounter"
    return Entry(Text("Turnos", "Turns"), words, text.es, text.en)


CONDITIONS = Entry(
    Text("Estados", "Conditions"),
    "estado, condición, condiciones, condition, veneno, poison",
    "No están en el libro. Un estado, como Veneno, puede herir o curar a quien lo tiene al empezar cada turno suyo, y "
    "la armadura no lo frena. Si dura unos asaltos, solo se descuentan en un encuentro, y acaba con él. Si no, sigue "
    "hasta que el DJ lo levanta.",
    "They are not in the book. A condition, such as Poison, may wound or heal its bearer as each of its turns begins, "
    "and armour does not help. If it lasts some rounds, they count down only in an encounter, and it ends with that. "
    "Otherwise it stays until the GM lifts it.",
)
