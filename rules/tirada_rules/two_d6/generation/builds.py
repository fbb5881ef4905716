"""How a generated character spends its points, and which weapon it chooses."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate

from tirada_rules.dice import Dice
from tirada_rules.refusals import ErrorCode, Fault, refuse_if
from tirada_rules.text import say
from tirada_rules.two_d6.character.classes import CLASSES, CharacterClass
from tirada_rules.two_d6.character.creation import HIGHEST, LOWEST, POINTS
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import LABELS, Attribute, Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.equipment.inventory import load_warnings
from tirada_rules.two_d6.game import Game
from tirada_rules.two_d6.generation.starting_builds import ENDURANCE, KITS, Scores, legal_scores, with_scores

_ORDER = tuple(Attribute)


class Builds(StrEnum):
    """How the characters of a batch spend their points."""

    LEANING = "LEANING"
    """Mostly on the two attributes of their class."""
    EVEN = "EVEN"
    """All the legal choices of attributes and weapon that do not start overloaded are equally likely."""


@dataclass(frozen=True, slots=True)
class Bounds:
    """The least and the most that each attribute may have."""

    lowest: Scores
    highest: Scores

    @classmethod
    def of(cls, minimums: Mapping[Attribute, int], maximums: Mapping[Attribute, int]) -> "Bounds":
        """Refused unless some legal character is within them."""
        if unknown := [name for name in (*minimums, *maximums) if name not in _ORDER]:
            es, en = "{name!r} no es un Attribute.", "{name!r} is not an Attribute."
            refuse_if(Fault(ErrorCode.INVALID_INPUT, say(es, en, name=name)) for name in unknown)
        bounds = cls(
            tuple(max(LOWEST, minimums.get(each, LOWEST)) for each in _ORDER),
            tuple(min(HIGHEST, maximums.get(each, HIGHEST)) for each in _ORDER),
        )
        refuse_if(bounds._empty_ranges())
        refuse_if(bounds._wrong_totals())
        return bounds

    def hold(self, scores: Scores) -> bool:
        return all(low <= n <= high for low, n, high in zip(self.lowest, scores, self.highest, strict=True))

    def _empty_ranges(self) -> Iterator[Fault]:
        for attribute, low, high in zip(_ORDER, self.lowest, self.highest, strict=True):
            if low > high:
                message = say(
                    "{name} no puede ser al menos {low} y como mucho {high}. Un atributo va de {least} a {most}.",
                    "{name} cannot be at least {low} and at most {high}. An attribute goes from {least} to {most}.",
                    name=LABELS[Stat(attribute)],
                    low=low,
                    high=high,
                    least=LOWEST,
                    most=HIGHEST,
                )
                field = "maximums" if high < LOWEST else "minimums"
                yield Fault(ErrorCode.INVALID_INPUT, message).at(field, attribute.lower())

    def _wrong_totals(self) -> Iterator[Fault]:
        if sum(self.lowest) > POINTS:
            message = say(
                "Los mínimos suman {n} puntos, con al menos {least} en cada atributo, y un personaje tiene {points}.",
                "The minimums take {n} points, with at least {least} in each attribute, and a character has {points}.",
                n=sum(self.lowest),
                least=LOWEST,
                points=POINTS,
            )
            yield Fault(ErrorCode.INVALID_INPUT, message).at("minimums")
        if sum(self.highest) < POINTS:
            message = say(
                "Los máximos suman {n} puntos, y un personaje debe gastar {points}.",
                "The maximums add up to {n} points, and a character must spend {points}.",
                n=sum(self.highest),
                points=POINTS,
            )
            yield Fault(ErrorCode.INVALID_INPUT, message).at("maximums")


class BuildTable:
    """A table to roll on, with each choice of attributes and weapon that lets a class carry its kit."""

    def __init__(self, character_class: CharacterClass, builds: Builds, bounds: Bounds, game: Game) -> None:
        self._class, self._bounds, self._game = character_class, bounds, game
        kitted = [kit.character(game) for kit in KITS if kit.character_class == character_class]
        needs = [_endurance_to_carry(each, game) for each in kitted]
        allowed = list(filter(bounds.hold, legal_scores()))
        self._needed, self._allowed = min(needs), max(scores[ENDURANCE] for scores in allowed)
        self._choices = [
            (scores, each)
            for each, needed in zip(kitted, needs, strict=True)
            for scores in allowed
            if scores[ENDURANCE] >= needed
        ]
        all_scores = [scores for scores, _ in self._choices]
        weights = (
            _leanings(all_scores, character_class) if builds == Builds.LEANING else [1] * len(all_scores)
        )
        self._last_faces = list(accumulate(weights))
        self._drafts: dict[int, Character] = {}

    @property
    def fault(self) -> Fault | None:
        """Why the table is empty, if it is."""
        if self._choices:
            return None
        message = say(
            "Un {who} necesita Resistencia {needed} para cargar con su equipo, y estos límites dejan {allowed}.",
            "A {who} needs Endurance {needed} to carry its kit, and these bounds leave {allowed}.",
            who=CLASSES[self._class].name,
            needed=self._needed,
            allowed=self._allowed,
        )
        capped = self._bounds.highest[ENDURANCE] < self._needed
        return Fault(ErrorCode.INVALID_INPUT, message, ("maximums", "endurance") if capped else ("minimums",))

    def roll(self, dice: Dice) -> Character:
        """A character with its kit, and no gold or name of its own yet."""
        entry = bisect_left(self._last_faces, dice.face(self._last_faces[-1]))
        if entry not in self._drafts:
            scores, kitted = self._choices[entry]
            built = with_scores(kitted, scores)
            self._drafts[entry] = replace(built, health=value_of(Stat.MAX_HEALTH, built, self._game))
        return self._drafts[entry]


def _leanings(choices: list[Scores], character_class: CharacterClass) -> list[int]:
    """Two good scores beat a great one beside a poor one. No score beats the better favoured one, if any
    choice allows that."""
    first, second = map(_ORDER.index, CLASSES[character_class].favoured)
    weights = [((scores[first] - LOWEST + 1) * (scores[second] - LOWEST + 1)) ** 4 for scores in choices]
    typical = [max(scores[first], scores[second]) == max(scores) for scores in choices]
    return [weight * fits for weight, fits in zip(weights, typical, strict=True)] if any(typical) else weights


def _endurance_to_carry(kitted: Character, game: Game) -> int:
    for score in range(LOWEST, HIGHEST + 1):
        if not load_warnings(replace(kitted, attributes=replace(kitted.attributes, endurance=score)), game):
            return score
    return HIGHEST + 1
