"""Encounters and conditions, with no server."""

from collections import UserDict
from dataclasses import replace

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO, MAGE
from tests.support.rules import codes, faces, refusal
from tirada_rules import Language, d12, encounters, two_d6
from tirada_rules.d12.markdown import markdown as d12_markdown
from tirada_rules.encounters import Condition, TurnOrder
from tirada_rules.two_d6 import Effect, Sheet, Stat
from tirada_rules.two_d6.character.markdown import markdown

POISON = Condition("Veneno", 2, (Effect(Stat.MELEE, -2),), damage="2")
THREE = {"b": BRUNILDA, "i": INIGO, "g": GOBLIN}


class Fight:
    def __init__(self, characters=THREE, order=TurnOrder.AS_GIVEN, dice=(), turns=None):
        self.characters, self.turns = dict(characters), turns or two_d6.Turns()
        self._take(encounters.start(self.characters, self.turns, order, faces(*dice)))

    def _take(self, step):
        self.encounter, self.step = step.encounter, step
        self.characters |= step.characters
        return self.encounter.round, self.encounter.current_id

    def next(self, *dice, times=1, **options):
        for _ in range(times):
            now = self._take(
                encounters.pass_turn(self.encounter, self.characters, self.turns, faces(*dice), **options)
            )
        return now

    def edit(self, *dice, **lists):
        return self._take(encounters.edit(self.encounter, self.characters, self.turns, faces(*dice), **lists))

    def end(self):
        return self._take(encounters.end(self.encounter, self.characters, self.turns))

    def set(self, id, condition):
        self.characters[id] = self.turns.set_condition(self.characters[id], condition)

    def order(self):
        return [(place.character_id, place.initiative) for place in self.encounter.places]

    def state(self, id):
        sheet = Sheet(self.characters[id])
        return sheet.health, sheet.melee, [each.rounds for each in sheet.conditions]


@pytest.fixture(params=[two_d6, d12], ids=["2d6", "d12"])
def pack(request):
    """Lobo, Ogro and Rata, on Lobo's turn."""
    game = request.param
    model = MAGE if game is d12 else BRUNILDA
    fight = Fight(dict.fromkeys(["lobo", "ogro", "rata"], model), turns=game.Turns())

    def health(character):
        return character.counters["Vida"].value if game is d12 else character.health

    fight.poison = Condition("Veneno", damage="2", counter="Vida" if game is d12 else None)
    fight.wounds = lambda id: health(model) - health(fight.characters[id])
    return fight


def test_the_highest_initiative_goes_first_and_ties_keep_the_order_given():
    assert Fight(THREE, TurnOrder.ROLLED, (6, 6, 1, 1, 3, 3)).order() == [("b", 14), ("i", 9), ("g", 9)]
    assert Fight(THREE, TurnOrder.ROLLED, (1, 1, 1, 1, 6, 6)).order() == [("g", 15), ("i", 9), ("b", 4)]


def test_initiative_in_the_d12_game_is_one_die():
    fight = Fight({"a": MAGE, "b": MAGE}, TurnOrder.ROLLED, (3, 12), d12.Turns())
    assert fight.order() == [("b", 12), ("a", 3)]


def test_a_condition_counts_the_turns_that_begin_after_it_and_goes_as_the_last_ends():
    fight = Fight()
    fight.set("b", POISON)
    assert fight.state("b") == (17, 6, [2])
    assert (fight.next(times=3), fight.state("b")) == ((2, "b"), (15, 6, [1]))
    assert (fight.next(times=3), fight.state("b")) == ((3, "b"), (13, 6, [0]))
    assert (fight.next(), fight.state("b")) == ((3, "i"), (13, 8, []))


def test_the_first_turn_of_an_encounter_counts_too():
    assert Fight({"b": two_d6.set_condition(BRUNILDA, POISON)}).state("b") == (15, 6, [1])


def test_damage_by_the_turn_does_not_explode_and_healing_follows_it():
    fight = Fight()
    fight.set("b", Condition("Ácido", damage="d6", healing="d4"))
    fight.next(times=2)
    fight.next(6, 1)
    assert [(each.kind, each.amount) for each in fight.step.changes] == [("DAMAGE", -6), ("HEALING", 1)]
    assert fight.state("b") == (12, 8, [None])


def test_a_condition_that_kills_passes_the_turn_on_and_nothing_heals_the_dead():
    fight = Fight()
    fight.set("i", Condition("Fuego", 1, damage="9", healing="9"))
    assert (fight.next(), fight.state("i")) == ((1, "g"), (0, 7, []))
    assert [each.lethal for each in fight.step.changes] == [True, False]


def test_the_dead_and_the_archived_are_passed_over_and_count_nothing_down():
    fight = Fight(THREE | {"d": replace(GOBLIN, health=0)})
    for id in "id":
        fight.set(id, POISON)
    assert (fight.next(archived={"i", "g"}), fight.state("i")) == ((2, "b"), (6, 5, [2]))
    assert fight.state("d")[2] == [2]


def test_the_conditions_of_one_who_is_out_run_as_its_turn_is_passed_over(pack):
    pack.set("ogro", replace(pack.poison, rounds=2))
    pack.edit(out=["ogro"])
    assert (pack.next(), pack.wounds("ogro")) == ((1, "rata"), 2)
    assert (pack.next(times=2), pack.wounds("ogro")) == ((2, "rata"), 4)
    assert not pack.characters["ogro"].conditions


def test_whoever_leaves_loses_its_conditions_that_have_rounds(pack):
    pack.set("ogro", replace(pack.poison, rounds=2))
    pack.set("ogro", Condition("Maldición"))
    pack.edit(remove=["ogro"])
    assert list(pack.characters["ogro"].conditions) == ["maldicion"]


def test_moving_the_current_combatant_last_costs_nobody_a_turn(pack):
    assert pack.edit(order=["ogro", "rata", "lobo"]) == (1, "lobo")
    assert [pack.next() for _ in range(3)] == [(1, "ogro"), (1, "rata"), (2, "ogro")]


def test_moving_one_who_has_acted_gives_it_no_second_turn(pack):
    pack.set("ogro", pack.poison)
    pack.next(times=2)
    pack.edit(order=["lobo", "rata", "ogro"])
    assert (pack.next(), pack.wounds("ogro")) == ((2, "lobo"), 2)


def test_leaving_and_joining_again_gives_no_second_turn(pack):
    pack.edit(remove=["lobo"])
    pack.edit(add=["lobo"])
    assert [pack.next() for _ in range(4)] == [(1, "rata"), (2, "ogro"), (2, "rata"), (2, "lobo")]


def test_whoever_joins_or_comes_back_at_a_place_already_passed_waits(pack):
    pack.characters["new"] = pack.characters["rata"]
    pack.edit(out=["ogro"])
    pack.next()
    pack.edit(add=["new"], back=["ogro"], order=["new", "lobo", "ogro", "rata"])
    assert pack.next() == (2, "new")


def test_one_who_has_acted_and_is_the_first_to_come_back_begins_a_new_round(pack):
    pack.edit(out=["lobo", "ogro", "rata"])
    assert (pack.next(), pack.edit(back=["lobo"])) == ((1, None), (2, "lobo"))


def test_in_an_encounter_that_does_not_say_who_has_acted_the_order_tells(pack):
    pack.encounter = encounters.Encounter(places=pack.encounter.places, round=3, current_id="ogro", turns=8)
    pack.edit(order=["rata", "ogro", "lobo"])
    assert [pack.next() for _ in range(2)] == [(3, "rata"), (4, "rata")]


def test_with_nobody_able_to_act_the_round_stays_until_someone_is():
    fight = Fight()
    fight.next(times=4)
    assert fight.edit(out=["b", "i", "g"]) == (2, "i")
    assert fight.next() == fight.next() == (2, None)
    assert fight.edit(back=["g"]) == (2, "g")


def test_a_newcomer_goes_last_or_rolls_for_a_place_behind_its_equals():
    given, rolled = Fight(), Fight(THREE, TurnOrder.ROLLED, (6, 6, 1, 1, 1, 1))
    for fight in (given, rolled):
        fight.characters["n"] = GOBLIN
        assert fight.edit(3, 3, add=["n"]) == (1, "b")
    assert given.encounter.character_ids == ("b", "i", "g", "n")
    assert rolled.order() == [("b", 14), ("i", 9), ("n", 9), ("g", 5)]


def test_whoever_leaves_in_its_turn_ends_it_and_a_new_order_does_not_move_it():
    fight = Fight({**THREE, "b": two_d6.set_condition(BRUNILDA, replace(POISON, rounds=1))})
    assert (fight.edit(remove=["b"]), fight.state("b")) == ((1, "i"), (15, 8, []))
    assert fight.edit(order=["g", "i"]) == (1, "i")
    assert fight.next() == (1, "g")


@pytest.mark.parametrize(
    ("lists", "field", "told"),
    [
        ({"add": ["b"]}, "add", "Brunilda is in this encounter already"),
        ({"add": ["n", "n"]}, "add", "Maga is named twice"),
        ({"remove": ["n"]}, "remove", "Maga is not in this encounter"),
        ({"remove": ["b"], "out": ["b"]}, "out", "Brunilda is not in this encounter"),
        ({"out": ["b"], "back": ["b"]}, "back", "Brunilda is named twice"),
        ({"order": ["g", "b"]}, "order", "it lacks Íñigo"),
        ({"add": [str(n) for n in range(98)]}, "add", "101 characters"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_by_name(lists, field, told):
    fight = Fight()
    fight.characters |= dict.fromkeys(["n", *map(str, range(98))], replace(GOBLIN, name="Maga"))
    (fault,) = refusal(fight.edit, **lists).faults
    assert fault.field == (field,)
    assert told in fault.message.en


def test_the_end_lifts_only_conditions_with_rounds_and_nothing_follows_it():
    fight = Fight()
    fight.set("b", POISON)
    fight.set("b", Condition("Maldición"))
    assert (fight.end(), fight.state("b")) == ((1, None), (17, 8, [None]))
    assert codes(fight.next) == codes(fight.end) == ["INVALID_INPUT"]


def test_a_pass_among_a_hundred_looks_at_two():
    class Watched(UserDict):
        def __getitem__(self, id):
            asked.add(id)
            return self.data[id]

    fight, asked = Fight({str(n): GOBLIN for n in range(100)}), set()
    step = encounters.pass_turn(fight.encounter, Watched(fight.characters), fight.turns)
    assert asked == set(step.characters) == {"0", "1"}


def test_a_condition_of_the_same_name_replaces_it_however_it_is_spelled():
    twice = two_d6.set_condition(two_d6.set_condition(BRUNILDA, POISON), Condition("VENÉNO", 5))
    assert Sheet(twice).conditions == (Condition("VENÉNO", 5),)
    assert two_d6.lift_condition(twice, "veneno") == BRUNILDA
    assert 'The nearest is "VENÉNO"' in str(refusal(two_d6.lift_condition, twice, "venen"))


def test_a_condition_shows_in_terms_odds_and_markdown():
    weak = two_d6.set_condition(BRUNILDA, Condition("Fiebre", 1, (Effect(Stat.STRENGTH, -2),), damage="d4"))
    assert Sheet(weak).explain(Stat.MELEE).text.es == "Pegar 6 = Fuerza 6 − Fiebre 2 + Caballero 2"
    assert two_d6.attack_odds(two_d6.plan_melee(weak, INIGO)).hit.fraction == "5/18"
    assert "**Conditions:** Fiebre (1 round, Strength −2, damage 1d4 a turn)" in markdown(weak, Language.EN)
    assert Sheet(two_d6.lift_condition(weak, "Fiebre")).health == 17


def test_in_the_d12_game_a_condition_moves_a_counter_while_it_has_one():
    fight = Fight({"m": MAGE}, turns=d12.Turns())
    fight.set("m", Condition("Sangrado", damage="7", counter="vida"))
    assert "Sangrado (daño 7 a Vida por turno)" in d12_markdown(fight.characters["m"], Language.ES)
    assert fight.next(times=2) == (3, "m")
    assert (fight.characters["m"].counters["Vida"].value, fight.step.changes[0].amount) == (0, -3)
    fight.characters["m"] = replace(fight.characters["m"], counters={})
    assert fight.next() == (4, "m")


@pytest.mark.parametrize(
    ("game", "given", "code", "field"),
    [
        (two_d6, {"rounds": 0}, "INVALID_INPUT", "rounds"),
        (two_d6, {"damage": "1d6!"}, "INVALID_INPUT", "damage"),
        (two_d6, {"damage": "-2"}, "INVALID_INPUT", "damage"),
        (d12, {"healing": "−1d4", "counter": "Vida"}, "INVALID_INPUT", "healing"),
        (two_d6, {"healing": "51d6"}, "LIMIT_EXCEEDED", "healing"),
        (two_d6, {"damage": "100001"}, "LIMIT_EXCEEDED", "damage"),
        (two_d6, {"damage": "mucho"}, "INVALID_NOTATION", "damage"),
        (two_d6, {"damage": "1", "counter": "Vida"}, "INVALID_INPUT", "counter"),
        (d12, {"effects": POISON.effects}, "INVALID_INPUT", "effects"),
        (d12, {"counter": "Vida"}, "INVALID_INPUT", "counter"),
        (d12, {"damage": "1", "counter": "Salud"}, "NOT_FOUND", "counter"),
    ],
)
def test_a_condition_that_its_game_cannot_play_is_refused(game, given, code, field):
    (fault,) = refusal(
        game.set_condition, MAGE if game is d12 else BRUNILDA, Condition("Mal", **given)
    ).faults
    assert (fault.code, fault.field) == (code, (field,))


def test_a_character_has_twenty_conditions_at_most():
    laden = BRUNILDA
    for n in [*range(20), 0]:
        laden = two_d6.set_condition(laden, Condition(f"Mal {n}"))
    assert codes(two_d6.set_condition, laden, POISON) == ["LIMIT_EXCEEDED"]
