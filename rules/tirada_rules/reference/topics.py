"""What a topic of the reference is, and those that both games have."""

from collections.abc import Sequence
from dataclasses import dataclass

from tirada_rules.house_rules import NO_HOUSE_RULES, HouseRules
from tirada_rules.names import Glossary, fold
from tirada_rules.text import Text, say, sentences


@dataclass(frozen=True, slots=True)
class RuleTopic:
    """One topic of a game's rules."""

    id: str
    """The same in every language, such as `load`."""
    title: Text
    """Its name."""
    text: Text
    """The rules, in one paragraph of plain text."""


class Aside(Text):
    """What a printed sheet leaves out, for want of room or because its numbers say it."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Changeable:
    """What is said of something that a house rule can change."""

    house_rule: str
    usual: Text | None
    changed: Text
    """It follows "In this campaign", and `{it}` is the rule's value."""

    def under(self, rules: HouseRules) -> Text | None:
        if (value := getattr(rules, self.house_rule)) == getattr(NO_HOUSE_RULES, self.house_rule):
            return self.usual
        return Text("En esta campaña: ", "In this campaign: ") + say(
            self.changed.es, self.changed.en, it=value
        )


class Entry:
    """A topic, with whatever house rules can make of it. `words` are what else people look it up by."""

    def __init__(self, title: Text, words: str, *parts: Text | Changeable) -> None:
        self.id, self.title, self.words, self._parts = fold(title.en), title, words, parts

    def as_played(self, rules: HouseRules | None = None, *, asides: bool = True) -> RuleTopic:
        parts = (each for each in self._parts if asides or not isinstance(each, Aside))
        said = (
            each.under(rules or NO_HOUSE_RULES) if isinstance(each, Changeable) else each for each in parts
        )
        return RuleTopic(self.id, self.title, sentences(said))


def find(entries: Sequence[Entry], typed: str) -> Entry:
    """By its title, or by a word that it explains."""
    what = Text("Las reglas no tienen el tema", "The rules have no topic")
    names = Glossary(what, entries, lambda each: (each.title, *each.words.split(", ")), lists_choices=True)
    return names.find(typed.strip(" .¿?¡!"))


def turns(initiative: Text, skipped: Text) -> Entry:
    return Entry(
        Text("Turnos", "Turns"),
        "turno, turn, iniciativa, initiative, asalto, round, encuentro, encounter",
        Aside(
            "El libro no fija un orden, así que este es el de Tirada.",
            "The book sets no order, so this is Tirada's.",
        ),
        say(
            "Cada cual tira {it} de iniciativa, y empieza el más alto. Un asalto es un turno para cada uno.",
            "Everyone rolls {it} for initiative, and the highest starts. A round is one turn for each.",
            it=initiative,
        ),
        Aside(skipped.es, skipped.en),
        Aside("A nadie se le impide actuar fuera de su turno.", "Nobody is stopped from acting out of turn."),
    )


CONDITIONS = Entry(
    Text("Condiciones", "Conditions"),
    "estado, estados, condición, condiciones, condition, veneno, poison",
    Text(
        "No están en el libro. Una condición, como Veneno, puede herir o curar a quien la tiene al empezar cada turno "
        "suyo, y la armadura no la frena. Si dura unos asaltos, solo se descuentan en un encuentro, y acaba con él. Si "
        "no, sigue hasta que el DJ la levanta.",
        "They are not in the book. A condition, such as Poison, may wound or heal its bearer as each of its turns "
        "begins, and armour does not help. If it lasts some rounds, they count down only in an encounter, and it ends "
        "with that. Otherwise it stays until the GM lifts it.",
    ),
)
