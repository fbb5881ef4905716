"""Two hidden sheets that roll the same totals must look the same, in results and in summaries."""

from dataclasses import replace

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, MAGE, MARUXA
from tests.support.rules import faces, given_to, with_items
from tirada_rules import d12
from tirada_rules.d12 import summaries as d12_summaries
from tirada_rules.text import verbatim
from tirada_rules.two_d6 import (
    Attribute,
    Attributes,
    Line,
    Spell,
    Stat,
    create_npc,
    learn,
    plan_cast,
    plan_check,
    plan_melee,
    plan_shot,
    plan_staff,
    roll_opposed,
    summaries,
)
from tirada_rules.two_d6.character.modifiers import set_modifier
from tirada_rules.two_d6.character.state import Modifier
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG

WEAK = replace(GOBLIN, fixed={Stat.MAX_HEALTH: 30}, health=30)
TOUGH = create_npc("Trasgo", Attributes(5, 20, 20, 4, 4, 4), items=[Line("cuirass")])
DISGUISED = set_modifier(
    replace(GOBLIN, attributes=Attributes(3, 7, 2, 2, 1, 1)), Modifier("Secreto", Stat.STRENGTH, -5)
)
RAYO = Spell("rayo", "Rayo", damage="1d6")


@pytest.mark.parametrize(
    "plan",
    [
        lambda target: plan_melee(BRUNILDA, target),
        lambda target: plan_staff(MARUXA, target),
        lambda target: plan_shot(GOBLIN, target, distance=4, weapon="knife"),
    ],
)
def test_an_attack_tells_nothing_of_a_hidden_target(plan):
    weak, tough = (plan(each).roll(faces(5, 5, 3)) for each in (WEAK, TOUGH))
    assert weak != tough
    seen = weak.veiled(attacker=False, target=True)
    assert seen == tough.veiled(attacker=False, target=True)
    assert summaries.attack(seen).es.endswith(" Daño 3 [3].")
    assert (seen.check.margin is None) == (seen.stat != "SHOOTING")


def test_an_attack_tells_nothing_of_a_hidden_attacker_but_its_totals():
    game = with_items(
        replace(BOOK_CATALOG["knife"], id="fang", name=verbatim("Colmillo"), damage="1d4[veneno]")
    )
    plain = plan_melee(GOBLIN, BRUNILDA).roll(faces(5, 5, 3))
    fanged = plan_melee(given_to(DISGUISED, "fang", game=game), BRUNILDA, weapon="fang", game=game).roll(
        faces(5, 5, 3)
    )
    seen = fanged.veiled(attacker=True, target=False)
    assert seen == plain.veiled(attacker=True, target=False)
    assert summaries.attack(seen).en == (
        "Trasgo strikes Brunilda: [5, 5] + ? = 12 against 9, a hit. Damage 3 [3], all absorbed."
    )


def test_an_opposed_roll_hides_the_terms_of_hidden_sides_alone():
    def seen(rival):
        sides = [plan_check(each, Attribute.STRENGTH) for each in (BRUNILDA, rival)]
        return roll_opposed(sides, faces(1, 2, 3, 4)).veiled([False, True])

    assert seen(GOBLIN) == seen(DISGUISED)
    assert (
        summaries.opposed(seen(GOBLIN), ["B", "T"]).es == "B [1, 2] + Fuerza 6 = 9; T [3, 4] + ? = 9. Empate."
    )


def test_a_casting_tells_nothing_of_a_hidden_target():
    weak, tough = (plan_cast(learn(MARUXA, RAYO), RAYO, each).roll(faces(5, 5, 3)) for each in (WEAK, TOUGH))
    assert weak.veiled(caster=False, target=True) == tough.veiled(caster=False, target=True)
    assert "against ?, success" in summaries.cast(weak.veiled(caster=False, target=True)).en


@pytest.mark.parametrize("shown", [(1, 1, 3), (6, 6, 3)])
@pytest.mark.parametrize("effect", ["damage", "healing"])
def test_a_casting_does_not_tell_which_spell_a_hidden_caster_knows(shown, effect):
    spells = (
        Spell("a", "A", power=8, **{effect: "1d6"}),
        Spell("b", "B", power=11, **{effect: "1d6[hielo] # B"}),
    )
    first, second = (plan_cast(learn(WEAK, each), each, BRUNILDA).roll(faces(*shown)) for each in spells)
    seen = first.veiled(caster=True, target=False)
    assert seen == second.veiled(caster=True, target=False)
    assert summaries.cast(seen).es.startswith("Trasgo lanza un conjuro sobre Brunilda")


@pytest.mark.parametrize(("circles", "difficulty", "face"), [(20, 0, 12), (0, 4, 1)])
def test_a_d12_skill_roll_hides_the_target_and_its_flags(circles, difficulty, face):
    other, _ = d12.fill_in(MAGE, attributes=[d12.Rating("Destreza", circles)])
    first, second = (
        d12.plan_skill(each, "destreza", "pelea", difficulty=difficulty).roll(faces(face))
        for each in (MAGE, other)
    )
    assert second.impossible or second.automatic
    assert first.veiled() == second.veiled()
    assert f"[{face}] contra ?, " in d12_summaries.skill(second.veiled(), "Maga").es


def test_d12_magic_hides_the_trait_and_its_tags():
    other, _ = d12.fill_in(MAGE, traits=[d12.Trait("Hielo")])
    assert d12.plan_magic(MAGE).roll(faces(19)).veiled() == d12.plan_magic(other).roll(faces(19)).veiled()
    assert d12.plan_magic(MAGE, rule=d12.MagicRule.BASE_TEN).roll(faces(19)).veiled().target == 10


@pytest.mark.parametrize("effect", ["damage", "healing"])
def test_a_gift_hides_its_definition(effect):
    gifts = [
        d12.Gift("A", roll="1d12+1", target=5, **{effect: "1d6"}),
        d12.Gift("B", roll="1d12[ira]+2-1 # Furia", target=6, **{effect: "1d6[fuego]"}),
    ]
    owner, _ = d12.fill_in(MAGE, gifts=gifts)
    first, second = (d12.use_gift(owner, name, faces(9, 3)).veiled() for name in "AB")
    assert first == second
    assert d12_summaries.gift(first, "Maga").en.startswith("Maga uses a gift")


def test_a_hidden_counter_tells_no_number():
    _, change = d12.adjust_counter(MAGE, "vida", -99)
    assert d12_summaries.counter(change.veiled()).en == "It affects Maga."
    assert d12_summaries.bought("Pan", 1, change.veiled()).en == "Maga makes a purchase."
