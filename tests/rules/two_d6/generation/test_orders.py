import hashlib
from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.orders import assert_within, orders
from tests.support.rosters import TWO_D6_RULES
from tests.support.rules import refusal
from tirada_rules import Language, Refusal
from tirada_rules.two_d6 import (
    Attribute,
    Builds,
    CharacterClass,
    Game,
    Sheet,
    Spell,
    generate,
)
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.equipment.catalog import Catalog
from tirada_rules.two_d6.generation.lookalikes import Lookalikes
from tirada_service.games.two_d6.roster import csv_rows

KNIGHT, HUNTER, CONJURER = CharacterClass
ENDURANCE = Attribute.ENDURANCE
LEGAL = [
    dict(zip(Attribute, (*scores, 20 - sum(scores)), strict=True))
    for scores in product(range(2, 11), repeat=5)
    if 2 <= 20 - sum(scores) <= 10
]
ENDURANCE_FOR_THE_KIT = {KNIGHT: 5, HUNTER: 4, CONJURER: 3}


def can_be_filled(order):
    allowed = [
        scores[ENDURANCE]
        for scores in LEGAL
        if all(scores[each] >= low for each, low in order["minimums"].items())
        and all(scores[each] <= high for each, high in order["maximums"].items())
    ]
    classes = [each for each, share in (order["mix"] or {CONJURER: 1}).items() if share]
    return all(max(allowed, default=0) >= ENDURANCE_FOR_THE_KIT[each] for each in classes)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(orders(), st.text(max_size=5))
def test_an_order_gives_legal_characters_within_it_and_is_refused_only_if_none_fits(order, seed):
    if can_be_filled(order):
        assert_within(order, list(generate(seed=seed, **order)))
    else:
        with pytest.raises(Refusal) as refused:
            generate(seed=seed, **order)
        assert refused.value.code == "INVALID_INPUT"


@pytest.mark.parametrize(
    ("order", "field", "said"),
    [
        ({"mix": {KNIGHT: 2}}, "mix", "add up to 2, and 3 characters"),
        ({"mix": {KNIGHT: 4, HUNTER: -1}}, "mix", "negative"),
        ({"mix": {KNIGHT: 3}, "character_class": KNIGHT}, "mix", "not both"),
        ({"minimums": {ENDURANCE: 11}}, "minimums.endurance", "goes from 2 to 10"),
        ({"maximums": {ENDURANCE: 1}}, "maximums.endurance", "at least 2 and at most 1"),
        ({"minimums": dict.fromkeys(Attribute, 4)}, "minimums", "take 24 points"),
        ({"maximums": dict.fromkeys(Attribute, 3)}, "maximums", "add up to 18"),
        ({"mix": {KNIGHT: 3}, "maximums": {ENDURANCE: 4}}, "maximums.endurance", "Knight needs Endurance 5"),
        ({"character_class": HUNTER, "minimums": {Attribute.CHARISMA: 9}}, "minimums", "bounds leave 3"),
        ({"minimums": {"luck": 3}}, "", "not an Attribute"),
    ],
)
def test_a_refusal_gives_its_reason_and_its_field(order, field, said):
    with pytest.raises(Refusal, match=said) as refused:
        generate(3, "s", **order)
    assert ".".join(refused.value.faults[0].field or ()) == field


def test_an_invented_name_is_never_one_of_those_given():
    invented = [each.name for each in generate(6, "s")]
    names = [each.name for each in generate(6, "s", names=[name.upper() for name in invented[3:]])]
    assert len({name.lower() for name in names}) == 6


# Each digest is of what release 1.0 gave.
@pytest.mark.parametrize(
    ("builds", "character_class", "shopping", "digest"),
    [
        (Builds.LEANING, None, True, "9281621bbfb63151"),
        (Builds.EVEN, None, False, "9a9fc479f0b5aa35"),
        (Builds.EVEN, KNIGHT, True, "bcc0e37fd3c10aae"),
        (Builds.LEANING, CONJURER, False, "578a7806eba12eda"),
    ],
)
def test_a_seed_gives_the_characters_that_it_always_gave(builds, character_class, shopping, digest):
    made = generate(400, "feria", builds=builds, character_class=character_class, shopping=shopping)
    rows = csv_rows(made, Language.ES, TWO_D6_RULES, occasional=False)
    assert hashlib.sha256(rows).hexdigest().startswith(digest)


def test_lookalikes_share_only_the_numbers_that_they_have_in_common():
    game = Game(Catalog(prices={"gems": 7}))
    lookalikes = Lookalikes(game)
    for place, made in enumerate(generate(400, "s", shopping=True, game=game)):
        character = replace(made, gold=place, fixed={Stat.POWER: place} if place % 9 == 0 else {})
        shared, alone = lookalikes.sheet_of(character), Sheet(character, game)
        assert list(map(shared.value, Stat)) == list(map(alone.value, Stat))


MAGIC = Game(
    spells={
        name.lower(): Spell(name.lower(), name, retired=name == "Viejo")
        for name in ("Rayo", "Luz", "Sueño", "Viejo")
    }
)


def test_conjurers_draw_their_spells_and_are_otherwise_the_same():
    plain = generate(300, "s", shopping=True)
    taught = generate(
        300, "s", shopping=True, spells=["rayo", "LUZ", "sueno", "Rayo"], spell_count=2, game=MAGIC
    )
    assert [replace(each, spells={}) for each in taught] == list(plain)
    known = {(each.character_class == CONJURER, frozenset(each.spells)) for each in taught}
    pairs = {(True, frozenset(pair)) for pair in combinations(("rayo", "luz", "sueño"), 2)}
    assert known == {(False, frozenset()), *pairs}
    assert list(generate(1, "s", character_class=CONJURER, spells=["Luz", "Rayo"], game=MAGIC)[0].spells) == [
        "luz",
        "rayo",
    ]


@pytest.mark.parametrize(
    ("spells", "spell_count", "field"),
    [
        (["Luz", "Rallo"], None, ("spells", "1")),
        (["Viejo"], None, ("spells", "0")),
        (["Luz", "luz"], 2, ("spellCount",)),
        (["Luz"], 0, ("spellCount",)),
        ([], 1, ("spellCount",)),
    ],
)
def test_spells_that_cannot_be_taught_are_refused_at_once(spells, spell_count, field):
    [fault] = refusal(generate, 5, "s", spells=spells, spell_count=spell_count, game=MAGIC).faults
    assert fault.field == field
