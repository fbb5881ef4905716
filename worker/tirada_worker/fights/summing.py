"""From the sums over fights to what a caller is told of them, and its CSV."""

import codecs
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from tirada_rules.two_d6 import Game
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.writing import csv_lines
from tirada_service.games.two_d6.lineups import Fighter, Lineup
from tirada_service.model.jobs.summaries import FighterSummary, FightSide, FightSummary
from tirada_worker.fights.playing import Ended

_Z = 1.959964
"""The standard deviations on each side of a normal mean that hold 95%."""


@dataclass(slots=True)
class Tally:
    """Sums over fights."""

    rounds: int
    wins: NDArray[np.int64]
    """By side."""
    deaths: NDArray[np.int64]
    """By fighter, copies included."""
    health: NDArray[np.int64]
    """Likewise."""

    @staticmethod
    def of(fights: Iterable[Ended], fighters: int) -> "Tally":
        tally = Tally(0, np.zeros(2, np.int64), *np.zeros((2, fighters), np.int64))
        for ended in fights:
            tally.rounds += ended.rounds * ended.forms.size
            tally.wins += [np.count_nonzero(side) for side in ended.won]
            tally.deaths += [ended.forms.size - np.count_nonzero(each) for each in ended.health]
            tally.health += ended.health.sum(axis=1)
        return tally

    def packed(self) -> bytes:
        return np.concatenate([[self.rounds], self.wins, self.deaths, self.health]).astype("<i8").tobytes()

    @staticmethod
    def sum_of(packed: Sequence[bytes]) -> "Tally":
        sums = np.sum([np.frombuffer(each, dtype="<i8") for each in packed], axis=0)
        return Tally(int(sums[0]), sums[1:3], *sums[3:].reshape(2, -1))


def summary(lineup: Lineup, fights: int, tally: Tally, game: Game) -> FightSummary:
    deaths, health = iter(tally.deaths.tolist()), iter(tally.health.tolist())

    def fared(fighter: Fighter) -> FighterSummary:
        copies = fighter.count
        died, left = (sum(islice(sums, copies)) / (copies * fights) for sums in (deaths, health))
        attack = fighter.opening(game).name(fighter.character, game)
        return FighterSummary(fighter.character_id, fighter.character.name, copies, died, left, attack)

    sides = tuple(
        FightSide(side.name, wins, wins / fights, margin(wins, fights), tuple(map(fared, side.fighters)))
        for side, wins in zip(lineup.sides, tally.wins.tolist(), strict=True)
    )
    return FightSummary(fights, sides, fights - int(tally.wins.sum()), tally.rounds / fights)


def margin(wins: int, fights: int) -> float:
    """Wilson's interval, which claims no certainty when a side has won every fight, or none."""
    return _Z * sqrt(wins * (fights - wins) / fights + _Z**2 / 4) / (fights + _Z**2)


def as_csv(summaries: Sequence[FightSummary]) -> bytes:
    """A row for each fighter of each variant."""
    rows = [
        {
            "variant": variant,
            "fights": fights.count,
            "draws": fights.draws,
            "mean_rounds": fights.mean_rounds,
            "side": place,
            "side_name": guarded(side.name or ""),
            "wins": side.wins,
            "win_rate": side.win_rate,
            "margin": side.margin,
            "character_id": fighter.character_id,
            "name": guarded(fighter.name),
            "count": fighter.count,
            "death_rate": fighter.death_rate,
            "mean_health": fighter.mean_health,
        }
        for variant, fights in enumerate(summaries, 1)
        for place, side in enumerate(fights.sides, 1)
        for fighter in side.fighters
    ]
    # Without the mark, Excel takes names for Windows-1252.
    return codecs.BOM_UTF8 + csv_lines([list(rows[0]), *(list(row.values()) for row in rows)])
