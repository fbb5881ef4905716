"""What a bulk roll, a fight simulation or a ranking found."""

from dataclasses import dataclass

from tirada_rules.text import Text
from tirada_rules.two_d6 import Attributes, CharacterClass


@dataclass(frozen=True, slots=True)
class HistogramBin:
    """How often one total came up."""

    total: int
    """The total."""
    count: int
    """How many rolls gave it."""
    probability: float | None
    """Its exact chance in one roll. Null where `exact` is, and in the far tail of dice that explode."""


@dataclass(frozen=True, slots=True)
class ExactFigures:
    """What the odds say that a roll tends to, worked out and not sampled."""

    mean: float
    """The mean total."""
    standard_deviation: float
    """How far totals spread from the mean."""
    success: float | None
    """The chance of reaching the difficulty. Null if none was given."""


@dataclass(frozen=True, slots=True)
class RollSummary:
    """What many rolls gave."""

    label: str | None
    """The label of its line in a list. Null otherwise."""
    expression: str | None
    """The notation in canonical spelling. Null for a whole list whose lines differ."""
    count: int
    """How many rolls were made."""
    mean: float
    """The mean of their totals."""
    standard_deviation: float
    """How far these totals spread from their mean."""
    minimum: int
    """The lowest total that came up."""
    maximum: int
    """The highest total that came up."""
    difficulty: int | None
    """The total to reach. Null if none was given, and for a whole list whose lines differ."""
    successes: int | None
    """How many rolls reached their difficulty. Null if none had one."""
    histogram: tuple[HistogramBin, ...]
    """Every total that came up, rising."""
    exact: ExactFigures | None
    """Null where the odds are too costly to work out, and for a whole list whose lines differ."""


@dataclass(frozen=True, slots=True)
class RollSummaries:
    whole: RollSummary
    lines: tuple[RollSummary, ...]
    """Empty unless the job was given a list."""


@dataclass(frozen=True, slots=True)
class FighterSummary:
    """How a fighter fared. The means are for one of its `count` copies."""

    character_id: str
    """The character."""
    name: str
    """Its name."""
    count: int
    """How many copies of it fought."""
    death_rate: float
    """The share of the fights in which it died, from 0 to 1."""
    mean_health: float
    """The health that it had left at the end. The dead count as 0."""
    attack_name: Text | None = None
    """The attack that it began with, which tells what BEST stood for. Null for a job of an earlier release."""


@dataclass(frozen=True, slots=True)
class FightSide:
    """How one side fared."""

    name: str | None
    """The name that it was given."""
    wins: int
    """The fights in which it killed all of the other side."""
    win_rate: float
    """Their share of all the fights, from 0 to 1."""
    margin: float
    """Half the width of the 95% interval of `winRate`, by Wilson's method."""
    fighters: tuple[FighterSummary, ...]
    """Its fighters, in the order given."""


@dataclass(frozen=True, slots=True)
class FightSummary:
    """What many fights between the same two sides gave."""

    count: int
    """How many fights there were."""
    sides: tuple[FightSide, ...]
    """The two sides, in the order given."""
    draws: int
    """The fights that were still going after `maxRounds`."""
    mean_rounds: float
    """How long a fight lasted. Its last round counts."""


@dataclass(frozen=True, slots=True)
class FightSummaries:
    variants: tuple[FightSummary, ...]


@dataclass(frozen=True, slots=True)
class RankedBuild:
    """How a starting build of the 2d6 game fared in a ranking."""

    character_class: CharacterClass
    """Its class."""
    attributes: Attributes
    """Its scores."""
    weapon: str | None
    """The id of the weapon that it chose. Null for a class that chooses none."""
    attack_name: Text
    """The attack that it began with."""
    win_rate: float
    """The share of its fights that its side won, from 0 to 1."""
    margin: float
    """Half the width of the 95% interval of `winRate`, by Wilson's method."""
    death_rate: float
    """The share in which it died."""
    mean_health: float
    """The health that it had left at the end. Dying counts as 0."""
    tied: int
    """How many builds with this class and weapon have just these figures, counting this one. Those that differ
    only in what these fights never test share their dice."""


@dataclass(frozen=True, slots=True)
class BestBuilds:
    builds: tuple[RankedBuild, ...]
