"""From the sums over each build's fights to builds.csv, and to the best builds of each class."""

import codecs
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tirada_rules.two_d6 import Attribute, Attributes, CharacterClass
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.generation.starting_builds import ENDURANCE, Scores
from tirada_service.features.rosters.writing import csv_lines
from tirada_service.games.two_d6.rankings import BuildGroup, BuildRankingOrder
from tirada_service.model.jobs.summaries import BestBuilds, RankedBuild
from tirada_worker.fights.summing import margin

_BEST_OF_A_CLASS = 5
_HEADER = ("class", *(each.lower() for each in Attribute), "weapon", "win_rate", "margin", "death_rate")


class Standing(NamedTuple):
    """A build, and the sums over its fights."""

    group: BuildGroup
    scores: Scores
    wins: int
    deaths: int
    health: int


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """By most wins, fewest deaths and most health left. Then by Endurance, which carries the kit."""
    return sorted(
        standings, key=lambda each: (-each.wins, each.deaths, -each.health, -each.scores[ENDURANCE])
    )


def as_csv(standings: Sequence[Standing], order: BuildRankingOrder) -> bytes:
    catalog, language, count = order.rules.game.catalog, order.language, order.count
    rows = (
        (
            CLASSES[group.kit.character_class].name[language],
            *scores,
            catalog[group.kit.weapon].name[language] if group.kit.weapon else "",
            wins / count,
            round(margin(wins, count), 6),
            deaths / count,
        )
        for group, scores, wins, deaths, _ in standings
    )
    # Without the mark, Excel takes names for Windows-1252.
    return codecs.BOM_UTF8 + csv_lines([_HEADER, *rows])


def best_of_each_class(standings: Sequence[Standing], order: BuildRankingOrder) -> BestBuilds:
    """The builds of one kit that have the same sums take one place between them."""
    places: defaultdict[CharacterClass, dict[object, Standing]] = defaultdict(dict)
    ties = Counter[object]()
    for each in standings:
        kit = each.group.kit
        result = kit.character_class, kit.weapon, each.wins, each.deaths, each.health
        ties[result] += 1
        if len(taken := places[kit.character_class]) < _BEST_OF_A_CLASS:
            taken.setdefault(result, each)
    return BestBuilds(
        tuple(_told(each, ties[result], order) for taken in places.values() for result, each in taken.items())
    )


def _told(standing: Standing, ties: int, order: BuildRankingOrder) -> RankedBuild:
    kit, fighter, count = standing.group.kit, standing.group.lineup.fighters[0], order.count
    return RankedBuild(
        character_class=kit.character_class,
        attributes=Attributes(*standing.scores),
        weapon=kit.weapon,
        attack_name=fighter.tactic.name(fighter.character, order.rules.game),
        win_rate=standing.wins / count,
        margin=margin(standing.wins, count),
        death_rate=standing.deaths / count,
        mean_health=standing.health / count,
        tied=ties,
    )
