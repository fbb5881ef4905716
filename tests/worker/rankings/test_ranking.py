"""A ranking against each of its builds by itself: on the engine, and one roll at a time through the rules."""

import asyncio
import csv
import random
from dataclasses import replace
from datetime import UTC, datetime
from math import sqrt

import numpy as np
import pytest

from tests.support.cast import GOBLIN, INIGO, MARUXA
from tests.support.fights import Fight, disagreements, fighter, side
from tirada_rules.dice import Budget
from tirada_rules.encounters import Condition, TurnOrder
from tirada_rules.limits import DEFAULT_LIMITS
from tirada_rules.text import Language
from tirada_rules.two_d6 import Attribute, Attributes, CharacterClass, Effect, HouseRules, Spell, Stat, learn
from tirada_rules.two_d6.character.creation import draft
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic
from tirada_service.games.two_d6.lineups import Lineup, Targeting
from tirada_service.games.two_d6.muster import Muster
from tirada_service.games.two_d6.rankings import BuildRankingOrder
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records import CampaignRecord, GameSystem
from tirada_service.settings import Settings
from tirada_worker.bulk.keystream import Keystream
from tirada_worker.fights.matchups import Matchups
from tirada_worker.fights.playing import play
from tirada_worker.fights.summing import Tally
from tirada_worker.rankings import task
from tirada_worker.runner.local import LocalStorage, run_locally

FIRE = Spell("fire", "Fuego", power=9, damage="1d6")
BEST = {"attack": AttackKind.BEST, "distance": 18}
WITCH = replace(
    learn(MARUXA, FIRE), fixed={Stat.MELEE: 7, Stat.CASTING: 5, Stat.POWER: 13, Stat.MAX_HEALTH: 9}
)
"""Which of her attacks is best depends on the build that she meets."""
CAMPAIGN = CampaignRecord(
    "",
    "",
    GameSystem.TWO_D6,
    datetime.now(UTC),
    HouseRules(critical_doubles_damage=True),
    spells={"fire": FIRE},
)
ORDER = BuildRankingOrder(
    character_class=None,
    tactic=Tactic(**BEST),
    allies=(fighter(GOBLIN),),
    foes=(fighter(WITCH, **BEST), fighter(GOBLIN, 2), fighter(INIGO, attack=AttackKind.SHOT, distance=36)),
    targeting=Targeting.RANDOM,
    count=400,
    max_rounds=20,
    seed="s",
    language=Language.EN,
    rules=CampaignRules(CAMPAIGN, DEFAULT_LIMITS),
)
GAME = ORDER.rules.game


def alone(order, character_class, scores, weapon):
    """The fight of one build, got ready as a simulation's is."""
    build = draft(character_class, Attributes(*scores), weapon, GAME)
    muster = Muster(GAME, order.max_rounds, Budget())
    ours = side(
        muster.ready(fighter(build, **BEST), order.foes[0].character),
        *order.allies,
        targeting=order.targeting,
    )
    theirs = side(*(muster.ready(each, build) for each in order.foes), targeting=order.targeting)
    return Fight(ours, theirs, max_rounds=order.max_rounds, game=GAME)


def ranked(order):
    storage = LocalStorage()
    done = asyncio.run(run_locally(order, 0, storage, Settings.model_construct(), lambda _: None))
    [file] = done.files
    return list(csv.DictReader(b"".join(storage.stream(file)).decode("utf-8-sig").splitlines()))


def fight_of(order, row):
    scores = [int(row[each.lower()]) for each in Attribute]
    return alone(order, CharacterClass(row["class"].upper()), scores, row["weapon"])


def groups_held_to_their_builds(order, builds_each):
    def played(lineup, matchups, form):
        fights = play(lineup, matchups, TurnOrder.AS_GIVEN, 20, Keystream("s", 0, 0), np.full(150, form))
        return Tally.of(fights, lineup.size).packed()

    rng, groups = random.Random(0), order.groups(Budget())
    for group in groups:
        matchups = Matchups(group.lineup, 20, GAME, group.builds)
        for place in rng.choices(range(len(group.builds)), k=builds_each):
            fight = alone(order, group.kit.character_class, group.builds[place], group.kit.weapon)
            lineup = Lineup((fight.first, fight.second))
            expected = played(lineup, Matchups(lineup, 20, GAME), 0)
            assert played(group.lineup, matchups, matchups.form_of[place]) == expected
    return groups


def test_with_the_same_dice_a_build_fights_in_its_group_just_as_it_does_alone():
    groups = groups_held_to_their_builds(ORDER, 2)
    builds, witches = ({each.lineup.sides[n].fighters[0].tactic for each in groups} for n in (0, 1))
    assert ({each.attack for each in builds}, len(witches)) == ({"MELEE", "SHOT", "STAFF"}, 2)


@pytest.mark.parametrize("loss", [3, 9])
def test_so_it_does_under_a_spell_that_takes_some_or_nearly_all_of_its_health(loss):
    plague = Condition("Peste", 2, (Effect(Stat.STRENGTH, -loss), Effect(Stat.CHARISMA, 4)), "1d2-1")
    foes = (fighter(WITCH, spell=replace(FIRE, damage="1d2-1", condition=plague)),)
    order = replace(ORDER, character_class=CharacterClass.HUNTER, allies=(), foes=foes)
    groups_held_to_their_builds(order, 8)


DUEL = replace(ORDER, allies=(), foes=(fighter(WITCH, **BEST), fighter(GOBLIN)), targeting=Targeting.FIRST)


@pytest.fixture(scope="module")
def rows():
    return ranked(DUEL)


def test_every_build_has_one_row_and_the_best_come_first(rows):
    assert len({tuple(row.values())[:8] for row in rows}) == len(rows) == 6_435
    rates = [float(row["win_rate"]) for row in rows]
    assert rates == sorted(rates, reverse=True)
    assert rates[0] - rates[-1] > 0.8


def test_its_rows_agree_with_simulations_of_their_builds(rows):
    for row in rows[::250]:
        means = fight_of(DUEL, row).on_the_engine(8_000)
        for column, rate in (("win_rate", means["wins 0"]), ("death_rate", means["deaths 0"])):
            error = sqrt((rate * (1 - rate) + 1 / DUEL.count) / DUEL.count)
            assert float(row[column]) == pytest.approx(rate, abs=4 * error), row


@pytest.mark.parametrize("name", ["Knight", "Hunter", "Conjurer"])
def test_its_rows_agree_with_attacks_played_one_by_one(name):
    order = replace(DUEL, character_class=CharacterClass(name.upper()), count=2_000)
    row = min(ranked(order), key=lambda each: abs(float(each["win_rate"]) - 0.6))
    fight = fight_of(order, row)
    sample = [fight.by_the_rules(seed)[0] for seed in range(200)]
    assert (
        disagreements({"wins 0": float(row["win_rate"]), "deaths 0": float(row["death_rate"])}, sample) == {}
    )


def test_a_class_alone_gives_the_rows_that_it_has_among_the_others(rows):
    hunters = ranked(replace(DUEL, character_class=CharacterClass.HUNTER))
    assert hunters == [row for row in rows if row["class"] == "Hunter"]


def test_builds_that_differ_only_in_what_is_never_tested_share_their_fights():
    order = replace(DUEL, foes=(fighter(GOBLIN),), character_class=CharacterClass.KNIGHT)
    group = order.groups(Budget())[0]
    forms = dict(zip(group.builds, Matchups(group.lineup, 20, GAME, group.builds).form_of, strict=True))
    assert forms[2, 4, 4, 4, 4, 2] == forms[4, 4, 4, 2, 2, 4] != forms[2, 4, 5, 4, 3, 2]
    assert len(set(forms.values())) < 165


def test_the_fights_of_a_build_add_up_over_many_chunks(monkeypatch):
    monkeypatch.setattr(task, "_CHUNK_TURNS", 1)
    victim = fighter(replace(GOBLIN, fixed={Stat.DEFENSE: 0, Stat.POWER: 0, Stat.MAX_HEALTH: 1}))
    order = replace(DUEL, foes=(victim,), character_class=CharacterClass.CONJURER, count=7)
    assert {(row["win_rate"], row["death_rate"]) for row in ranked(order)} == {("1.0", "0.0")}
