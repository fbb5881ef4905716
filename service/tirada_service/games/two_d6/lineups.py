"""The order of a fight simulation, and who takes part in it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from tirada_rules.encounters import Condition, TurnOrder
from tirada_rules.two_d6 import Character, Game
from tirada_rules.two_d6.combat.exposure import Exposure, exposure_of
from tirada_rules.two_d6.combat.tactics import Tactic, stances
from tirada_service.model.jobs.orders import CampaignRules, JobKind, Order
from tirada_service.model.jobs.summaries import FightSummaries


class Targeting(StrEnum):
    """Which living enemy a side's fighters aim at."""

    FIRST = "FIRST"
    """The first, as listed."""
    WEAKEST = "WEAKEST"
    """The one with least health, and the first among equals."""
    RANDOM = "RANDOM"
    """Any of them, drawn for each attack."""


@dataclass(frozen=True, slots=True)
class Fighter:
    """`count` copies of a character, as it was when the job started."""

    character_id: str
    character: Character
    tactic: Tactic
    count: int = 1
    up_to: int | None = None
    weight: int = 1
    """How many turns of work each of its turns counts as: more than 1 with many dice of damage, or many conditions."""

    def opening(self, game: Game) -> Tactic:
        """Its tactic, unless it has nothing to shoot."""
        return next(stances(self.character, self.tactic, 1, game)).tactic


@dataclass(frozen=True, slots=True)
class Team:
    name: str | None
    fighters: tuple[Fighter, ...]
    targeting: Targeting


@dataclass(frozen=True, slots=True)
class Lineup:
    """The two sides of a fight."""

    sides: tuple[Team, ...]

    @property
    def fighters(self) -> list[Fighter]:
        return [fighter for side in self.sides for fighter in side.fighters]

    @property
    def size(self) -> int:
        return sum(fighter.count for fighter in self.fighters)

    @property
    def turns_a_round(self) -> int:
        """The work of a round that everyone lives through."""
        return sum(fighter.count * fighter.weight for fighter in self.fighters)

    def exposures(self) -> list[Exposure]:
        """Of each fighter: to the spells of its enemies, and to a backfire of its own."""

        def cast_by(*fighters: Fighter) -> list[Condition]:
            spells = (each.tactic.spell for each in fighters)
            return list(dict.fromkeys(spell.condition for spell in spells if spell and spell.condition))

        hostile = [cast_by(*side.fighters) for side in reversed(self.sides)]
        return [
            exposure_of(each.character, [*theirs, *cast_by(each)])
            for side, theirs in zip(self.sides, hostile, strict=True)
            for each in side.fighters
        ]

    def variants(self) -> list["Lineup"]:
        """One for each number of the fighter that has `up_to`, rising. Without one, itself."""
        spare = max((fighter.up_to or fighter.count) - fighter.count for fighter in self.fighters)
        return [self._reinforced(more) for more in range(spare + 1)]

    def _reinforced(self, more: int) -> "Lineup":
        def grown(fighter: Fighter) -> Fighter:
            return replace(fighter, count=fighter.count + more, up_to=None) if fighter.up_to else fighter

        return Lineup(tuple(replace(side, fighters=tuple(map(grown, side.fighters))) for side in self.sides))


@dataclass(frozen=True, slots=True)
class FightSimulationOrder(Order):
    KIND = JobKind.FIGHT_SIMULATION
    SUMMARY = FightSummaries

    lineup: Lineup
    count: int
    """Of the fights of each variant."""
    turn_order: TurnOrder
    max_rounds: int
    seed: str
    rules: CampaignRules
