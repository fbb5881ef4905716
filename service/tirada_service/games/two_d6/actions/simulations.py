"""Starting a fight simulation."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import permutations
from typing import Annotated

from pydantic import Field

from tirada_rules.conditions import conditions_of
from tirada_rules.dice import Budget, Expression, expected_dice
from tirada_rules.encounters import TurnOrder
from tirada_rules.refusals import (
    ErrorCode,
    Fault,
    Notice,
    Refusal,
    WarningCode,
    gathering,
    in_field,
    refuse_if,
)
from tirada_rules.text import Text, decimal, say, series, verbatim
from tirada_rules.two_d6 import Character, Game
from tirada_rules.two_d6.combat.best_attack import USUAL_METRES, AttackJudge
from tirada_rules.two_d6.combat.damage import NOBODY, Target
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic, stances
from tirada_rules.two_d6.equipment.catalog import STAFF
from tirada_rules.two_d6.magic.spellbook import spell_names
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import Access, mutation
from tirada_service.engine.errors.refusals import invalid, no_such_character, require_not_both
from tirada_service.engine.fields import Id, OptionalName, SomeLines
from tirada_service.engine.inputs import Input
from tirada_service.features.jobs.bulk_rolls import Times, pay_for_counting
from tirada_service.features.jobs.starting import JobPlan, SeededInput, campaign_rules, job_route, start
from tirada_service.features.jobs.views import JobPayload
from tirada_service.games.two_d6.actions.inputs import Distance
from tirada_service.games.two_d6.lineups import Fighter, FightSimulationOrder, Lineup, Targeting, Team
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records import GameSystem, Role
from tirada_service.settings import Settings
from tirada_service.store.jobs.starting import Reservation

MOST_FIGHTERS = 100
MOST_TURNS_A_FIGHT = 10_000
"""A fight cannot be split between chunks, so this is what keeps a chunk short."""

_TWO_D6_PLAYER = Access(Role.PLAYER, system=GameSystem.TWO_D6)
_DICE_A_TURN = 16
_CLEARLY_BETTER = 1.25
_ROW_BYTES = 1_500
_EXAMPLE = {
    "sides": [
        {"fighters": [{"characterId": "CHARACTER_ID"}]},
        {"fighters": [{"characterId": "TARGET_ID", "count": 1, "upTo": 3}]},
    ],
    "count": 1000,
}


class FighterInput(Input):
    """A character, how many of it there are, and the attack that each makes every round."""

    character_id: Id
    """A living character whose sheet the caller may see. It may be archived, and may fight on both sides."""
    count: Times = 1
    """How many copies of it fight."""
    up_to: Times | None = None
    """Fight again with each number from `count` to this one. For one fighter of the job at most."""
    attack: AttackKind = AttackKind.MELEE
    """With nothing left to shoot or throw, it strikes. MELEE with no `weapon` gives the warning BETTER_ATTACK
    where BEST would wound at least a quarter more."""
    weapon: OptionalName = None
    """For a blow or a shot. By default, what `meleeRoll` or `shotRoll` would take."""
    spell: OptionalName = None
    """Instead of `attack`: a spell that it knows, and that does damage."""
    distance: Distance | None = None
    """Metres. A shot needs it. BEST takes 10 without it."""

    def tactic(self, game: Game) -> Tactic:
        require_not_both(self, "spell", "weapon", "distance")
        if self.spell:
            if self.attack is not AttackKind.MELEE:
                raise invalid(
                    "attack", "Indica spell o attack, pero no los dos.", "Give spell or attack, but not both."
                )
            with in_field("spell"):
                return Tactic(spell=spell_names(game.spells).find(self.spell))
        if self.attack is AttackKind.BEST:
            if self.weapon:
                raise invalid(
                    "weapon",
                    "El mejor ataque (attack: BEST) elige el arma. Para usar esta, indica MELEE o SHOT.",
                    "The best attack (attack: BEST) chooses the weapon. To use this one, give MELEE or SHOT.",
                )
            return Tactic(self.attack, distance=USUAL_METRES if self.distance is None else self.distance)
        if (self.attack is AttackKind.SHOT) != (self.distance is not None):
            raise invalid(
                "distance",
                "Un disparo (attack: SHOT) necesita la distancia, y de los demás ataques solo la lleva BEST.",
                "A shot (attack: SHOT) needs the distance, and of the others only BEST takes one.",
            )
        if self.attack is AttackKind.STAFF and self.weapon and game.catalog.names.get(self.weapon) != STAFF:
            raise invalid(
                "weapon", "El ataque con bastón no usa otra arma.", "A staff attack uses no other weapon."
            )
        return Tactic(self.attack, self.weapon, self.distance or 0)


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

    def fighters(self) -> Iterator[tuple[tuple[str | int, ...], FighterInput]]:
        """Each, with its path in the input."""
        for number, side in enumerate(self.sides):
            for place, fighter in enumerate(side.fighters):
                yield ("sides", number, "fighters", place), fighter


@mutation(_TWO_D6_PLAYER, job_route("fight-simulations", _EXAMPLE))
async def fight_simulation_start(caller: Caller, input: FightSimulationStartInput) -> JobPayload:
    """Play a fight of the 2d6 game many times, to learn how it may go. Nothing in the campaign changes."""
    return await start(caller, _TWO_D6_PLAYER, input, _plan(caller, input))


async def _plan(caller: Caller, input: FightSimulationStartInput) -> JobPlan:
    seat = await caller.seat()
    ids = list({fighter.character_id for _, fighter in input.fighters()})
    records = await caller.characters(ids)
    for record in records:
        seat.require_sheet(record)
    caller.start_afresh()  # Read after the characters, the campaign has all that they refer to.
    rules = campaign_rules(await caller.seat())
    characters = {record.id: record.two_d6 for record in records if record.two_d6}
    return await work.in_thread(plan_simulation, input, characters, rules, caller.settings, caller.budget)


def plan_simulation(
    input: FightSimulationStartInput,
    characters: Mapping[str, Character],
    rules: CampaignRules,
    settings: Settings,
    budget: Budget,
) -> JobPlan:
    """The job, for characters from anywhere. The command line plans with this when it has no server."""
    refuse_if(_count_faults(input))

    @cache
    def weight_of(damage: Expression) -> int:
        pay_for_counting(damage, budget)
        return 1 + int(expected_dice(damage) + len(damage.formula)) // _DICE_A_TURN

    judge = AttackJudge(rules.game, budget)

    def enemy_of(side: int) -> Target:
        """One that is missing or dead is reported in its own place."""
        first = characters.get(input.sides[1 - side].fighters[0].character_id)
        return first if first and not first.dead else NOBODY

    def enlisted(asked: FighterInput, enemy: Target) -> Fighter:
        if (character := characters.get(asked.character_id)) is None:
            raise no_such_character(asked.character_id, "characterId")
        tactic = judge.resolved(character, asked.tactic(rules.game), enemy)
        weight = max(
            weight_of(each.damage) for each in stances(character, tactic, input.max_rounds, rules.game)
        )
        return Fighter(asked.character_id, character, tactic, asked.count, asked.up_to, weight)

    faults, fighters = list[Fault](), list[Fighter]()
    for path, asked in input.fighters():
        with gathering(faults, *path):
            fighters.append(enlisted(asked, enemy_of(int(path[1]))))
    refuse_if(faults)

    split = len(input.sides[0].fighters)
    sides = zip(input.sides, (fighters[:split], fighters[split:]), strict=True)
    lineup = Lineup(tuple(Team(side.name, tuple(own), side.targeting) for side, own in sides))
    variants = lineup.variants()
    refuse_if(_work_faults(input, variants, settings))
    order = FightSimulationOrder(
        lineup, input.count, input.order, input.max_rounds, input.chosen_seed(), rules
    )
    reservation = Reservation(len(variants) * len(fighters) * _ROW_BYTES)
    warnings = [notice for each in fighters for notice in _warnings(each, rules.game)]
    warnings += _better_attacks(lineup, rules.game)
    return JobPlan(
        order, input.count * len(variants), reservation, order.seed, tuple(dict.fromkeys(warnings))
    )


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
    if (size := sum(fighter.up_to or fighter.count for _, fighter in input.fighters())) > MOST_FIGHTERS:
        message = Text(
            f"Serían {size} combatientes, y el límite es {MOST_FIGHTERS}.",
            f"That would be {size} fighters, and the limit is {MOST_FIGHTERS}.",
        )
        yield Fault(ErrorCode.LIMIT_EXCEEDED, message).at("sides")


def _work_faults(
    input: FightSimulationStartInput, variants: list[Lineup], settings: Settings
) -> Iterator[Fault]:
    """Work is counted as if nobody died, since two sides may be unable to hurt each other."""
    fights, largest = input.count * len(variants), variants[-1].turns_a_round
    turns = input.count * input.max_rounds * sum(each.turns_a_round for each in variants)
    if fights > settings.max_simulated_fights:
        message = say(
            "Serían {fights} combates, y el límite de un trabajo es {limit} (TIRADA_MAX_SIMULATED_FIGHTS).",
            "That would be {fights} fights, and the limit for one job is {limit} (TIRADA_MAX_SIMULATED_FIGHTS).",
            fights=fights,
            limit=settings.max_simulated_fights,
        )
        yield Fault(ErrorCode.LIMIT_EXCEEDED, message).at("count")
    elif largest * input.max_rounds > MOST_TURNS_A_FIGHT:
        message = say(
            "Un combate podría durar {turns} turnos, {each} por asalto, y el límite es {limit}. "
            "Pide menos asaltos, menos combatientes o menos dados de daño.",
            "A fight could take {turns} turns, {each} a round, and the limit is {limit}. "
            "Ask for fewer rounds, fewer fighters or fewer dice of damage.",
            turns=largest * input.max_rounds,
            each=largest,
            limit=MOST_TURNS_A_FIGHT,
        )
        yield Fault(ErrorCode.LIMIT_EXCEEDED, message).at("maxRounds")
    elif turns > settings.max_simulated_turns:
        message = say(
            "Estos combates podrían durar {turns} turnos, y el límite de un trabajo es {limit} "
            "(TIRADA_MAX_SIMULATED_TURNS). Pide {fit} combates como mucho, o menos asaltos.",
            "These fights could take {turns} turns, and the limit for one job is {limit} "
            "(TIRADA_MAX_SIMULATED_TURNS). Ask for at most {fit} fights, or for fewer rounds.",
            turns=turns,
            limit=settings.max_simulated_turns,
            fit=input.count * settings.max_simulated_turns // turns,
        )
        yield Fault(ErrorCode.LIMIT_EXCEEDED, message).at("count")


def _warnings(fighter: Fighter, game: Game) -> Iterator[Notice]:
    who = fighter.character.name
    if fighter.opening(game) != fighter.tactic:
        message = Text(
            f"{who} no tiene munición, así que pega desde el principio.",
            f"{who} has no ammunition, and so strikes from the start.",
        )
        yield Notice(WarningCode.UNUSUAL_VALUE, message)
    if by_the_turn := [
        verbatim(each.name) for each in conditions_of(fighter.character) if each.damage or each.healing
    ]:
        message = say(
            "No se simula el daño ni la curación por turno de {who}: {conditions}.",
            "The damage or healing that {who} gets each turn is left out: {conditions}.",
            who=who,
            conditions=series(by_the_turn),
        )
        yield Notice(WarningCode.NOT_SIMULATED, message)
    if (spell := fighter.tactic.spell) and spell.condition:
        message = say(
            "De «{spell}» se simula el daño, y no la condición {condition}.",
            'The damage of "{spell}" counts, and its condition {condition} is left out.',
            spell=spell.name,
            condition=spell.condition.name,
        )
        yield Notice(WarningCode.NOT_SIMULATED, message)


def _better_attacks(lineup: Lineup, game: Game) -> Iterator[Notice]:
    """Of those who strike with no weapon named. Advice has a budget of its own, and never refuses a job."""
    judge = AttackJudge(game, Budget(game.limits))
    for ours, theirs in permutations(lineup.sides):
        enemy = theirs.fighters[0].character
        for who in (each.character for each in ours.fighters if each.tactic == Tactic()):
            with suppress(Refusal):
                best = judge.resolved(who, Tactic(AttackKind.BEST, distance=USUAL_METRES), enemy)
                if best == Tactic():
                    continue
                blow, better = (judge.mean_wounds(who, each, enemy) for each in (Tactic(), best))
                if better >= _CLEARLY_BETTER * blow:
                    message = say(
                        "{who} pega, y hace a {enemy} {blow} heridas por asalto de media. Con «{best}» haría "
                        "{better}. Para que use su mejor ataque, indica attack: BEST.",
                        '{who} strikes, and gives {enemy} {blow} wounds a round on average. With "{best}" it '
                        "would give {better}. For its best attack, give attack: BEST.",
                        who=who.name,
                        enemy=enemy.name,
                        best=best.name(who, game),
                        blow=decimal(round(blow, 2)),
                        better=decimal(round(better, 2)),
                    )
                    yield Notice(WarningCode.BETTER_ATTACK, message)
