"""Every legal starting build, and which of them have the same numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, pairwise
from operator import itemgetter

from tirada_rules.two_d6.character.classes import CLASSES, CharacterClass
from tirada_rules.two_d6.character.creation import HIGHEST, LOWEST, POINTS, draft
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Attribute, Attributes, Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.game import Game

Scores = tuple[int, ...]
"""One for each attribute, in order."""

ENDURANCE = list(Attribute).index(Attribute.ENDURANCE)
"""Its place among them."""


@cache
def legal_scores() -> tuple[Scores, ...]:
    """Each way to cut the spare points into six shares. The order is part of what a seed gives."""
    end = POINTS - LOWEST * len(Attribute) + len(Attribute) - 1
    shares = (
        tuple(LOWEST + after - before - 1 for before, after in pairwise((-1, *cuts, end)))
        for cuts in combinations(range(end), len(Attribute) - 1)
    )
    return tuple(scores for scores in shares if max(scores) <= HIGHEST)


@dataclass(frozen=True, slots=True)
class Kit:
    """A class and its choice of weapon. With any of `legal_scores`, it makes a build."""

    character_class: CharacterClass
    weapon: str | None

    def character(self, game: Game) -> Character:
        """One of its builds, to stand for them all."""
        drafted = draft(self.character_class, Attributes(*legal_scores()[0]), self.weapon, game)
        return replace(drafted, name=CLASSES[self.character_class].name.en)


KITS = tuple(Kit(each, weapon) for each in CLASSES for weapon in CLASSES[each].weapon_choices or (None,))


def told_apart(
    character: Character, builds: Sequence[Scores], stats: Sequence[Stat], game: Game
) -> tuple[list[Character], list[int]]:
    """The character with the scores of just one build for each set of values that these stats take.

    Also gives, for each build, the place of the one that has its values.
    """
    values = zip(*(values_of(stat, character, builds, game) for stat in stats), strict=True)
    places: dict[tuple[int, ...], int] = {}
    alike = [places.setdefault(each, len(places)) for each in values]
    return [
        with_scores(character, scores) for scores in dict(zip(alike, builds, strict=True)).values()
    ], alike


def values_of(stat: Stat, character: Character, builds: Sequence[Scores], game: Game) -> list[int]:
    """With the scores of each build. It is worked out once for those that differ only where it does not look."""

    def value(scores: Scores) -> int:
        return value_of(stat, with_scores(character, scores), game)

    places = range(len(Attribute))
    least = value(tuple(LOWEST for _ in places))
    counted = [n for n in places if value(tuple(HIGHEST if m == n else LOWEST for m in places)) != least]
    if not counted:
        return [least] * len(builds)
    keys = list(map(itemgetter(*counted), builds))
    known = {key: value(scores) for key, scores in dict(zip(keys, builds, strict=True)).items()}
    return [known[key] for key in keys]


def with_scores(character: Character, scores: Scores) -> Character:
    return replace(character, attributes=Attributes(*scores))
