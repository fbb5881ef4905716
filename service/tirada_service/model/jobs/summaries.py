"""What a bulk roll found."""

from dataclasses import dataclass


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
