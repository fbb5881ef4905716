"""The kinds of job, and the order of each: what a job was asked to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar

from tirada_rules import d12, two_d6
from tirada_rules.limits import Limits
from tirada_rules.printing import Paper, SheetFormat
from tirada_rules.text import Language
from tirada_rules.two_d6 import Attribute, Builds, CharacterClass, Game
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.jobs.summaries import RollSummaries
from tirada_service.model.records import CampaignRecord, GameSystem
from tirada_service.model.records.character import CharacterState

MOST_BINS = 20_000
"""Different totals in the histograms of one job."""
ROSTER_CHUNK = 500


class JobKind(StrEnum):
    """What a job makes."""

    BULK_ROLL = "BULK_ROLL"
    CHARACTER_BATCH = "CHARACTER_BATCH"
    ROSTER = "ROSTER"
    SHEETS = "SHEETS"
    FIGHT_SIMULATION = "FIGHT_SIMULATION"
    BUILD_RANKING = "BUILD_RANKING"


class Order:
    """All that decides a job's results. It is stored when the job starts, and never changes.

    Each kind of job has one frozen dataclass that extends this, and one `Task` in the worker.
    """

    __slots__ = ()

    KIND: ClassVar[JobKind]
    SUMMARY: ClassVar[type | None] = None
    """The dataclass of the figures that its task gives besides files, if it gives any."""

    def __init_subclass__(cls) -> None:
        ORDER_TYPES[cls.KIND] = cls


ORDER_TYPES: dict[JobKind, type[Order]] = {}


@dataclass(frozen=True)
class CampaignRules:
    """The house rules, prices and limits that a job started with."""

    campaign: CampaignRecord
    limits: Limits

    @cached_property
    def game(self) -> Game:
        return self.campaign.two_d6_game(self.limits)

    @property
    def standalone(self) -> bool:
        """Whether no campaign stands behind them, as on the command line with no server."""
        return not self.campaign.id


@dataclass(frozen=True, slots=True)
class RollLine:
    expression: str
    count: int
    difficulty: int | None
    label: str | None = None
    """Only the lines of a list have one."""


@dataclass(frozen=True, slots=True)
class BulkRollOrder(Order):
    KIND = JobKind.BULK_ROLL
    SUMMARY = RollSummaries

    lines: tuple[RollLine, ...]
    seed: str
    keeps_rows: bool
    limits: Limits


@dataclass(frozen=True, slots=True)
class TwoD6Recipe:
    EVENT_KIND: ClassVar = "characterBatchStart"

    character_class: CharacterClass | None
    builds: Builds
    shopping: bool
    mix: tuple[tuple[CharacterClass, int], ...] | None = None
    minimums: Mapping[Attribute, int] = field(default_factory=dict)
    maximums: Mapping[Attribute, int] = field(default_factory=dict)
    spell_ids: tuple[str, ...] = ()
    spell_count: int | None = None
    size: int = 0
    """As in `D12Recipe`."""

    @property
    def occasional(self) -> bool:
        """Whether its CSV needs the game's occasional column."""
        return bool(self.spell_ids)

    def characters(self, order: "BatchOrder") -> Sequence[two_d6.Character]:
        return two_d6.generate(
            order.count,
            order.seed,
            character_class=self.character_class,
            mix=None if self.mix is None else dict(self.mix),
            minimums=self.minimums,
            maximums=self.maximums,
            names=order.names,
            builds=self.builds,
            shopping=self.shopping,
            spells=self.spell_ids,
            spell_count=self.spell_count,
            game=order.rules.game,
        )


@dataclass(frozen=True, slots=True)
class D12Recipe:
    EVENT_KIND: ClassVar = "d12CharacterBatchStart"

    template: d12.Character | None
    attributes: tuple[d12.Rolled, ...]
    skills: tuple[d12.Rolled, ...]
    counters: tuple[d12.Rolled, ...]
    size: int
    """About how many bytes each character takes, beyond those of an ordinary one."""
    template_id: str | None = None
    """By which an erasure finds the jobs that hold that character."""

    @property
    def occasional(self) -> bool:
        return bool(self.template and self.template.health_counter)

    def characters(self, order: "BatchOrder") -> Sequence[d12.Character]:
        return d12.generate(
            order.count,
            order.seed,
            template=self.template,
            attributes=self.attributes,
            skills=self.skills,
            counters=self.counters,
            names=order.names,
            limits=order.rules.limits,
        )


Recipe = TwoD6Recipe | D12Recipe
"""What a batch asks of its own game. Once stored, the two are told apart by the fields that each requires."""


@dataclass(frozen=True, slots=True)
class BatchOrder(Order):
    KIND = JobKind.CHARACTER_BATCH

    count: int
    seed: str
    recipe: Recipe
    save: bool
    language: Language
    rules: CampaignRules
    names: tuple[str, ...] = ()
    npc: bool = False

    def characters(self) -> Sequence[CharacterState]:
        """They are made as they are read. Refuses an order that none fits."""
        return self.recipe.characters(self)


@dataclass(frozen=True, slots=True)
class RosterOrder(Order):
    KIND = JobKind.ROSTER
    EVENT_KIND: ClassVar = "rosterStart"

    chunks: tuple[FilePart, ...]
    """Each is a JSON list of `ROSTER_CHUNK` characters, or fewer at the end."""
    language: Language
    rules: CampaignRules
    npc: bool = False
    occasional: bool = False
    """As in a recipe."""


SAVING_EVENTS = tuple(each.EVENT_KIND for each in (TwoD6Recipe, D12Recipe, RosterOrder))
"""The kinds of event in which a job adds characters to its campaign."""


def roster_chunk_type(rules: CampaignRules) -> type[list[Any]]:
    return list[d12.Character] if rules.campaign.system is GameSystem.D12 else list[two_d6.Character]


@dataclass(frozen=True, slots=True)
class SheetsOrder(Order):
    """Stored characters, or those of a batch that was not saved. With neither, blank sheets."""

    KIND = JobKind.SHEETS

    count: int
    character_ids: tuple[str, ...]
    batch: BatchOrder | None
    sees_hidden: bool
    format: SheetFormat
    paper: Paper
    language: Language
    rules: CampaignRules
    name: str = ""
    """That of the character, where there is only one. Its PDF is downloaded under it."""
