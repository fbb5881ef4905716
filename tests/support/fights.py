"""Fights on the engine, and the same fights played one roll at a time through the rules."""

from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean, pvariance

import numpy as np

from tests.support.cast import GOBLIN
from tirada_rules import Refusal, SeededDice, encounters
from tirada_rules.encounters import Encounter, TurnOrder
from tirada_rules.encounters.order import Place
from tirada_rules.two_d6 import (
    BY_THE_BOOK,
    Game,
    Turns,
    apply_attack,
    apply_cast,
    plan_cast,
    plan_melee,
    plan_shot,
    plan_staff,
)
from tirada_rules.two_d6.character.health import within_maximum
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic
from tirada_service.games.two_d6.lineups import Fighter, Lineup, Targeting, Team
from tirada_worker.bulk.keystream import Keystream
from tirada_worker.fights.matchups import Matchups
from tirada_worker.fights.playing import play
from tirada_worker.fights.summing import Tally


def fighter(character, count=1, **tactic):
    return Fighter(character.name, character, Tactic(**tactic), count)


def side(*fighters, targeting=Targeting.FIRST):
    return Team(None, fighters, targeting)


@dataclass(frozen=True)
class Fight:
    first: Team
    second: Team
    order: TurnOrder = TurnOrder.AS_GIVEN
    max_rounds: int = 100
    game: Game = BY_THE_BOOK

    def on_the_engine(self, count):
        """The mean of each figure."""
        lineup = Lineup((self.first, self.second))
        matchups = Matchups(lineup, self.max_rounds, self.game)
        dice, forms = Keystream("engine", 0, 0), np.zeros(count, np.int8)
        tally = Tally.of(play(lineup, matchups, self.order, self.max_rounds, dice, forms), lineup.size)
        sums = _figures(tally.rounds, tally.wins.tolist(), tally.deaths.tolist(), tally.health.tolist())
        return {name: total / count for name, total in sums.items()}

    def by_the_rules(self, seed):
        """The figures of one fight, and the kinds of thing that happened in it."""
        dice, game, seen = SeededDice(str(seed)), self.game, set()
        places = [
            (team, each)
            for team in (self.first, self.second)
            for each in team.fighters
            for _ in range(each.count)
        ]
        sheets = [within_maximum(replace(each.character), game) for _, each in places]
        # Only for the order. The first turn begins there too, so it is given dice that do nothing.
        harmless = {
            str(place): replace(
                sheet,
                conditions={
                    key: replace(c, damage=None, healing=None) for key, c in sheet.conditions.items()
                },
            )
            for place, sheet in enumerate(sheets)
        }
        turns = list(
            map(int, encounters.start(harmless, Turns(game), self.order, dice).encounter.character_ids)
        )

        def enemies_of(team):
            return [n for n, sheet in enumerate(sheets) if places[n][0] is not team and not sheet.dead]

        rounds = 0
        while rounds < self.max_rounds and enemies_of(self.first) and enemies_of(self.second):
            rounds += 1
            for own in turns:
                team, each = places[own]
                if sheets[own].dead or not (enemies := enemies_of(team)):
                    continue
                sheets[own] = _begin_turn(sheets[own], dice, game, seen)
                if not sheets[own].dead:
                    aim = _aim(team.targeting, enemies, sheets, dice)
                    attacker, sheets[aim] = _attack(sheets[own], sheets[aim], each.tactic, dice, game, seen)
                    sheets[own] = _end_turn(within_maximum(attacker, game), dice, game, seen)
        wins = [not enemies_of(self.first), not enemies_of(self.second)]
        return _figures(rounds, wins, [s.dead for s in sheets], [s.health for s in sheets]), seen


def disagreements(means, sample):
    """The figures on which the engine's means lie over four standard errors from those of a sample of fights."""
    found = {}
    for name, mean in means.items():
        values = [figures[name] for figures in sample]
        # What is rare may not have come up, so the spread is taken as if it had once more.
        rare = max(1, max(values), mean) ** 2 / len(values)
        if abs(mean - fmean(values)) > 4 * sqrt((pvariance(map(float, values)) + rare) / len(values)):
            found[name] = (mean, fmean(values))
    return found


def _figures(rounds, wins, deaths, health):
    lists = {"wins": wins, "deaths": deaths, "health": health}
    return {"rounds": rounds} | {f"{name} {n}": v for name, each in lists.items() for n, v in enumerate(each)}


def _begin_turn(sheet, dice, game, seen):
    return _pass_from("bystander", sheet, dice, game, seen)


def _end_turn(sheet, dice, game, seen):
    return _pass_from("fighter", sheet, dice, game, seen)


def _pass_from(current, sheet, dice, game, seen):
    """In an encounter of two, so that a pass does half a turn of the fighter, and a fight can stop at a death."""
    if not sheet.conditions:
        return sheet
    order = (current, *({"fighter", "bystander"} - {current}))
    encounter = Encounter(places=tuple(map(Place, order)), current_id=current)
    step = encounters.pass_turn(encounter, {"fighter": sheet, "bystander": GOBLIN}, Turns(game), dice)
    seen.update(each.kind.value for each in step.changes)
    return step.characters.get("fighter", sheet)


def _aim(targeting, enemies, sheets, dice):
    if targeting is Targeting.RANDOM:
        return enemies[dice.face(len(enemies)) - 1]
    return min(enemies, key=lambda n: sheets[n].health) if targeting is Targeting.WEAKEST else enemies[0]


def _attack(attacker, target, tactic, dice, game, seen):
    if tactic.spell:
        plan = plan_cast(attacker, tactic.spell, target, game=game)
        cast = plan.roll(dice)
        seen.add(cast.outcome.value)
        return apply_cast(plan, cast, game=game)
    if tactic.attack is AttackKind.STAFF:
        plan = plan_staff(attacker, target, game=game)
    elif tactic.attack is AttackKind.MELEE:
        plan = plan_melee(attacker, target, weapon=tactic.weapon, game=game)
    else:
        try:
            plan = plan_shot(attacker, target, distance=tactic.distance, weapon=tactic.weapon, game=game)
        except Refusal as refusal:
            seen.add(refusal.code.value)
            plan = plan_melee(attacker, target, game=game)
    attack = plan.roll(dice)
    seen.add("DOUBLED" if attack.damage and attack.damage.doubled else attack.stat.value)
    return apply_attack(plan, attack, game=game)
