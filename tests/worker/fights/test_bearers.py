"""Conditions in fights whose dice cannot matter. `outcome` also holds each to an encounter's own rules."""

import random
from dataclasses import replace

import pytest

from tests.support.fights import fighter, side
from tests.support.sure_fights import GAME, outcome, sure
from tirada_rules.encounters import Condition, TurnOrder
from tirada_rules.two_d6 import Effect, Line, Spell, Stat, learn, set_condition
from tirada_rules.two_d6.character.modifiers import set_modifier
from tirada_rules.two_d6.character.state import Modifier
from tirada_rules.two_d6.combat.tactics import AttackKind
from tirada_service.games.two_d6.lineups import Targeting
from tirada_worker.fights import playing

POST = side(fighter(sure(50, 0)))


def condition(name, rounds=None, damage=None, healing=None, **effects):
    effects = tuple(Effect(Stat(stat.upper()), value) for stat, value in effects.items())
    return Condition(name, rounds, effects, damage, healing)


def under(sheet, *conditions):
    for each in conditions:
        sheet = set_condition(sheet, each, GAME)
    return sheet


def bearer(health, damage, *conditions):
    return side(fighter(under(sure(health, damage), *conditions)))


def caster(sheet, lasting, damage="0", *, backfires=False, healing=None):
    spell = Spell("curse", "Maleficio", None, 999 if backfires else 0, damage, healing, condition=lasting)
    return fighter(learn(replace(sheet, fixed={**sheet.fixed, Stat.CASTING: 50}), spell), spell=spell)


def test_poison_kills_as_a_turn_begins_whatever_the_armour():
    poisoned = under(sure(7, 1, absorption=9), condition("Veneno", damage="3"))
    assert outcome(side(fighter(poisoned)), POST) == (3, (0, 1), [0, 48])


def test_poison_wounds_for_its_rounds_and_no_more():
    assert outcome(bearer(7, 0, condition("Veneno", 2, "3")), POST, max_rounds=9) == (9, (0, 0), [1, 50])


def test_no_turn_begins_once_the_fight_is_won():
    poisoned = fighter(under(sure(3, 0), condition("Veneno", damage="3")))
    assert outcome(side(fighter(sure(5, 50)), poisoned), POST) == (1, (1, 0), [5, 3, 0])


def test_healing_stops_at_the_maximum():
    troll = bearer(9, 0, condition("Regeneración", healing="5"))
    assert outcome(side(fighter(sure(9, 3))), troll, max_rounds=4) == (4, (0, 0), [9, 9])


@pytest.mark.parametrize(("healer", "left"), [("Alivio", 2), ("Bilis", 0), ("Cura", 0)])
def test_conditions_run_by_name_and_do_not_heal_the_dead(healer, left):
    bile = condition("Bilis", damage="3", healing="4" if healer == "Bilis" else None)
    sheet = under(replace(sure(9, 0), health=1), condition(healer, healing="4"), bile)
    assert outcome(side(fighter(sheet)), POST, max_rounds=1)[2] == [left, 50]


def test_an_effect_counts_until_its_last_turn_ends():
    blinded = bearer(9, 1, condition("Ceguera", 2, melee=-99))
    assert outcome(blinded, POST, max_rounds=5)[2] == [9, 50 - 3]
    shielded = bearer(9, 0, condition("Escudo", 2, absorption=9))
    assert outcome(shielded, side(fighter(sure(9, 1))), max_rounds=5)[2] == [9 - 4, 9]
    assert outcome(side(fighter(sure(9, 1))), shielded, max_rounds=5)[2] == [9, 9 - 3]


def test_a_condition_in_its_last_turn_ends_as_the_first_begins():
    sheet = replace(sure(9, 1), conditions={"veneno": condition("Veneno", 0, "9", melee=-99)})
    assert outcome(side(fighter(sheet)), POST, max_rounds=1)[2] == [9, 49]


@pytest.mark.parametrize(("rounds", "left"), [(1, 13 - 3), (2, 17 - 3 - 3)])
def test_a_condition_gives_back_the_health_that_it_took(rounds, left):
    weakened = bearer(17, 0, condition("Debilidad", 2, strength=-4))
    assert outcome(side(fighter(sure(9, 3))), weakened, max_rounds=rounds)[2] == [9, left]


def test_the_dead_get_nothing_back():
    assert outcome(bearer(17, 0, condition("Peste", 1, "13", strength=-4)), POST) == (1, (0, 1), [0, 50])


def test_a_spell_sets_its_condition_after_its_wounds():
    witch = side(caster(sure(9, 0), condition("Corrosión", absorption=-2), "3"))
    assert outcome(witch, side(fighter(sure(9, 0, absorption=2))), max_rounds=2)[2] == [9, 9 - 1 - 3]


def test_a_spell_that_is_resisted_sets_nothing():
    witch = side(caster(sure(9, 0), condition("Veneno", damage="9")))
    assert outcome(witch, side(fighter(sure(9, 0, power=99))), max_rounds=2)[2] == [9, 9]


def test_a_backfire_sets_the_condition_on_the_caster():
    witch = side(caster(sure(9, 0), condition("Llamas", 1, "3"), "1", backfires=True))
    assert outcome(witch, POST) == (3, (0, 1), [0, 50])
    assert outcome(witch, POST, max_rounds=2)[2] == [9 - 1 - 3 - 1, 50]


def test_casting_again_replaces_the_condition_and_does_not_add_to_it():
    witch = side(caster(sure(9, 0), condition("Veneno", 5, "2")))
    assert outcome(witch, bearer(20, 0, condition("veneno", damage="9")), max_rounds=3)[2] == [9, 20 - 3 * 2]


def test_a_spells_condition_runs_out_once_its_caster_is_dead():
    witch = caster(sure(1, 0), condition("Peste", 3, "1", strength=-4))
    ours = side(witch, fighter(sure(50, 0)))
    assert outcome(ours, side(fighter(sure(17, 1))), max_rounds=2)[2] == [0, 49, 13 - 2]
    assert outcome(ours, side(fighter(sure(17, 1))), max_rounds=9)[2] == [0, 42, 17 - 3]


def test_a_spell_heals_after_it_wounds():
    leech = side(caster(sure(9, 0), None, "5", healing="2"))
    assert outcome(leech, POST, max_rounds=2)[2] == [9, 50 - 2 * 3]


def test_fights_too_many_to_keep_at_once_are_all_played(monkeypatch):
    monkeypatch.setattr(playing, "_NUMBERS_AT_ONCE", 150)
    assert outcome(bearer(7, 1, condition("Veneno", damage="3")), POST) == (3, (0, 1), [0, 48])


def _any_condition(rng):
    effects = {"strength": -4, "endurance": -30, "max_health": 6, "absorption": 2, "melee": -99, "power": 99}
    return condition(
        rng.choice(["Ántrax", "Bilis", "bilis", "Cura"]),
        rng.choice([None, 1, 2, 3]),
        rng.choice([None, None, "1", "3"]),
        rng.choice([None, None, "2"]),
        **dict(rng.sample(list(effects.items()), rng.randint(0, 2))),
    )


def _any_fighter(rng, dexterity):
    slings = rng.random() < 0.25
    items = [Line("pavise"), Line("sling"), Line("arrows", 2)] * slings
    sheet = sure(rng.randint(9, 30), rng.randint(0, 3), *items, dexterity=dexterity)
    if rng.random() < 0.3:
        sheet = set_modifier(sheet, Modifier("Herida", Stat.MAX_HEALTH, -3), GAME)
    sheet = under(sheet, *(_any_condition(rng) for _ in range(rng.randint(0, 3))))
    if slings:
        return fighter(sheet, attack=AttackKind.SHOT)
    if rng.random() < 0.6:
        return caster(sheet, _any_condition(rng), "1", backfires=rng.random() < 0.3)
    return fighter(sheet)


def any_fight(seed):
    """Dexterities lie so far apart that a rolled order is sure too."""
    rng = random.Random(seed)
    fighters = [_any_fighter(rng, dexterity) for dexterity in rng.sample([1, 12, 23, 34], 4)]
    order, targeting = rng.choice(list(TurnOrder)), rng.choice([Targeting.FIRST, Targeting.WEAKEST])
    if order is TurnOrder.AS_GIVEN:
        fighters[1] = replace(fighters[1], count=2)
    sides = side(*fighters[:2], targeting=targeting), side(*fighters[2:], targeting=targeting)
    return outcome(*sides, order=order, max_rounds=rng.randint(1, 8))


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_conditions_goes_as_in_an_encounter(seed):
    any_fight(seed)
