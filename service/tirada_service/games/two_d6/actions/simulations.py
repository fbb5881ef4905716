"""Starting a fight simulation."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import permutations
from typing import Annotated

from pydantic import Field

from tirada_rules.dice import Budget
from tirada_rules.encounters import TurnOrder
from tirada_rules.refusals import ErrorCode, Fault, gathering, in_field, refuse_if
from tirada_rules.text import Text
from tirada_rules.two_d6 import Character
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import mutation
from tirada_service.engine.fields import OptionalName, SomeLines
from tirada_service.engine.inputs import Input
from tirada_service.features.jobs.bulk_rolls import Times
from tirada_service.features.jobs.starting import JobPlan, SeededInput, job_route, start
from tirada_service.features.jobs.views import JobPayload
from tirada_service.games.two_d6.actions.fighters import (
    TWO_D6_PLAYER,
    FighterInput,
    FighterPaths,
    first_enemy,
    planned,
    size_faults,
    work_faults,
)
from tirada_service.games.two_d6.lineups import Fighter, FightSimulationOrder, Targeting, Team
from tirada_service.games.two_d6.muster import Muster
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.settings import Settings
from tirada_service.store.jobs.starting import Reservation

_ROW_BYTES = 1_500
_EXAMPLE = {
    "sides": [
        {"fighters": [{"characterId": "CHARACTER_ID"}]},
        {"fighters": [{"characterId": "TARGET_ID", "count": 1, "upTo": 3}]},
    ],
    "count": 1000,
}


class FightSideInput(Input):
    """One side of a fight."""

    name: OptionalName = None
    """What the results call it."""
    fighters: SomeLines[FighterInput]
    """Its fighters, in order."""
    targeting: Targeting = Targeting.FIRST
    """Which enemy they aim at."""


class FightSimulationStartInput(SeededInput):
    """Two sides, which fight until one is all dead. Its file is fights.csv."""

    sides: Annotated[list[FightSideInput], Field(min_length=2, max_length=2)]
    """Two, with up to 100 fighters between them."""
    count: Times = 100_000
    """How many fights to play, for each number of the fighter that has `upTo`."""
    order: TurnOrder = TurnOrder.AS_GIVEN
    """AS_GIVEN is the first side's fighters and then the second's. ROLLED is rolled for each fight."""
    max_rounds: Times = 100
    """A fight that is still going after this many rounds is a draw."""

    def fighters(self) -> FighterPaths:
        return [
            (("sides", number, "fighters", place), fighter)
            for number, side in enumerate(self.sides)
            for place, fighter in enumerate(side.fighters)
        ]


@mutation(TWO_D6_PLAYER, job_route("fight-simulations", _EXAMPLE))
async def fight_simulation_start(caller: Caller, input: FightSimulationStartInput) -> JobPayload:
    """Play a fight of the 2d6 game many times, to learn how it may go. Nothing in the campaign changes."""
    return await start(
        caller, TWO_D6_PLAYER, input, planned(caller, input.fighters(), partial(plan_simulation, input))
    )


def plan_simulation(
    input: FightSimulationStartInput,
    characters: Mapping[str, Character],
    rules: CampaignRules,
    settings: Settings,
    budget: Budget,
) -> JobPlan:
    """The job, for characters from anywhere. The command line plans with this when it has no server."""
    refuse_if(_count_faults(input))
    muster = Muster(rules.game, input.max_rounds, budget)
    enemies = [first_enemy(side.fighters, characters) for side in reversed(input.sides)]
    faults, fighters = list[Fault](), list[Fighter]()
    for path, asked in input.fighters():
        with gathering(faults, *path):
            fighters.append(muster.ready(asked.fighter(characters, rules.game), enemies[int(path[1])]))
    refuse_if(faults)

    split = len(input.sides[0].fighters)
    sides = zip(input.sides, (fighters[:split], fighters[split:]), strict=True)
    with in_field("sides"):
        lineup = muster.lineup([Team(side.name, tuple(own), side.targeting) for side, own in sides])
    variants = lineup.variants()
    refuse_if(work_faults([(each, 1) for each in variants], input.count, input.max_rounds, settings))
    order = FightSimulationOrder(
        lineup, input.count, input.order, input.max_rounds, input.chosen_seed(), rules
    )
    reservation = Reservation(len(variants) * len(fighters) * _ROW_BYTES)
    warnings = dict.fromkeys(
        notice
        for ours, theirs in permutations(lineup.sides)
        for each in ours.fighters
        for notice in muster.warnings(each, theirs.fighters[0].character)
    )
    return JobPlan(order, input.count * len(variants), reservation, order.seed, tuple(warnings))


def _count_faults(input: FightSimulationStartInput) -> Iterator[Fault]:
    ranged = [(path, fighter.count, fighter.up_to) for path, fighter in input.fighters() if fighter.up_to]
    for path, count, up_to in ranged:
        if path != ranged[0][0]:
            message = Text("Solo un combatiente puede llevar upTo.", "Only one fighter may have upTo.")
            yield Fault(ErrorCode.INVALID_INPUT, message).at(*path, "upTo")
        elif up_to < count:
            message = Text(
                f"El número de copias tiene que subir, y va de {count} a {up_to}.",
                f"The number of copies must rise, and it goes from {count} to {up_to}.",
            )
            yield Fault(ErrorCode.INVALID_INPUT, message).at(*path, "upTo")
    yield from size_faults(sum(fighter.up_to or fighter.count for _, fighter in input.fighters()), "sides")
