"""Orders for batches of the 2d6 game, as arguments of `generate`, and what must hold of their characters."""

from dataclasses import astuple

from hypothesis import strategies as st

from tirada_rules.two_d6 import Attribute, Builds, CharacterClass, Sheet
from tirada_rules.two_d6.character.creation import draft
from tirada_rules.two_d6.equipment.items import Slot


@st.composite
def orders(draw):
    count = draw(st.integers(1, 12))
    first, second = sorted(draw(st.tuples(st.integers(0, count), st.integers(0, count))))
    mix = dict(
        zip(draw(st.permutations(CharacterClass)), (first, second - first, count - second), strict=True)
    )
    return {
        "count": count,
        "mix": draw(st.sampled_from([mix, None])),
        "minimums": draw(st.dictionaries(st.sampled_from(Attribute), st.integers(0, 7), max_size=3)),
        "maximums": draw(st.dictionaries(st.sampled_from(Attribute), st.integers(2, 11))),
        "names": ["Íñigo", "=Ana, la Roja", "ليلى"][: draw(st.integers(0, min(3, count)))],
        "builds": draw(st.sampled_from(Builds)),
        "shopping": draw(st.booleans()),
    }


def assert_within(order, characters):
    names = [each.name for each in characters]
    assert (len(set(names)), names[: len(order["names"])]) == (order["count"], order["names"])
    if order["mix"]:
        classes = [each for each, share in order["mix"].items() for _ in range(share)]
        assert [each.character_class for each in characters] == classes
    for character in characters:
        scores, sheet = character.attributes, Sheet(character)
        assert (sum(astuple(scores)), min(astuple(scores)) >= 2) == (20, True)
        assert all(scores[each] >= low for each, low in order["minimums"].items())
        assert all(scores[each] <= high for each, high in order["maximums"].items())
        weapon = (
            character.equipped[Slot.WEAPON] if character.character_class is CharacterClass.KNIGHT else None
        )
        assert draft(character.character_class, scores, weapon).inventory.keys() <= character.inventory.keys()
        assert sheet.load <= sheet.max_load
        assert character.health == sheet.max_health
