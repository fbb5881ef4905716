import pytest

from tirada_rules import Refusal, d12
from tirada_rules.d12 import Counter, Rating, Rolled
from tirada_rules.d12.character import Gauge

WOLF, _ = d12.fill_in(
    d12.Character("Lobo", "Gris"),
    attributes=[Rating("Fuerza", 9), Rating("Maña", 1)],
    skills=[Rating("Rastrear", 4)],
    weapons=[d12.Weapon("Mordisco", "1d6")],
    counters=[Counter("Vida", 1, 10), Counter("Aliento", 0, 3)],
)


def test_each_is_a_rested_copy_of_the_template_with_its_own_rolls():
    pack = d12.generate(
        200,
        "s",
        template=WOLF,
        attributes=[Rolled("FUERZA", "1d4+1")],
        skills=[Rolled("Aullar", "1d2")],
        counters=[Rolled("vida", "2d6"), Rolled("Monedas", "7")],
        names=["Alfa"],
    )
    assert {each.attributes for each in pack} == {
        (Rating("Fuerza", n), Rating("Maña", 1)) for n in range(2, 6)
    }
    assert {each.skills for each in pack} == {(Rating("Rastrear", 4), Rating("Aullar", n)) for n in (1, 2)}
    assert {tuple(each.counters.items()) for each in pack} == {
        (("Vida", Gauge(n, n)), ("Aliento", Gauge(3, 3)), ("Monedas", Gauge(7))) for n in range(2, 13)
    }
    assert {(each.description, each.weapons) for each in pack} == {("Gris", WOLF.weapons)}
    assert (pack[0].name, len({each.name for each in pack}), pack[-1]) == ("Alfa", 200, list(pack)[199])


def test_rolled_health_starts_full_with_no_template_and_a_purse_is_free_to_grow():
    [rat] = d12.generate(1, "s", counters=[Rolled("Monedas", "3"), Rolled("Salud", "5")])
    [miser] = d12.generate(1, "s", counters=[Rolled("Monedas", "3")])
    assert (rat.counters, miser.counters) == (
        {"Monedas": Gauge(3), "Salud": Gauge(5, 5)},
        {"Monedas": Gauge(3)},
    )


@pytest.mark.parametrize(
    ("order", "field", "said"),
    [
        ({"attributes": [Rolled("Fe", "4d6")]}, "attributes.0.roll", "0 to 20, and 4d6 gives from 4 to 24"),
        ({"skills": [Rolled("Fe", "1d4-2")]}, "skills.0.roll", "from −1 to 2"),
        ({"counters": [Rolled("Fe", "1d6!")]}, "counters.0.roll", "from 1 to ∞"),
        ({"counters": [Rolled("Fe", "1d")]}, "counters.0.roll", "number of sides"),
        ({"skills": [Rolled("Fe", "1"), Rolled("FE", "2")]}, "skills.1.name", "FE"),
        ({"skills": [Rolled("Fe", "1"), Rolled("fuerza", "2")]}, "skills.1.name", "Fuerza"),
        ({"attributes": [Rolled("rastrear", "2")]}, "attributes.0.name", "Rastrear"),
    ],
)
def test_an_order_that_could_give_an_illegal_sheet_is_refused_at_once(order, field, said):
    with pytest.raises(Refusal, match=said) as refused:
        d12.generate(1, "s", template=WOLF, **order)
    assert ".".join(refused.value.faults[0].field) == field
