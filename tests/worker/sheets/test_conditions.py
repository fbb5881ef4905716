from tests.support.printouts import MARKUP, knight, mage, pages_of, squeezed, text_of
from tirada_rules import d12, two_d6
from tirada_rules.encounters import Condition
from tirada_rules.text import Language
from tirada_worker.sheets.d12 import d12_printout
from tirada_worker.sheets.two_d6 import two_d6_printout

POISON = Condition("Veneno", 2, (two_d6.Effect(two_d6.Stat.MELEE, -2),), damage="1d4")


def test_both_games_print_conditions_as_text_and_still_take_a_page_each(renderer):
    poisoned = two_d6.set_condition(two_d6.set_condition(knight(), POISON), Condition(MARKUP))
    bleeding = d12.set_condition(mage(), Condition("Sangrado", damage="1", counter="Vida"))
    pdf = renderer.pdf(
        [two_d6_printout(poisoned, two_d6.BY_THE_BOOK, Language.ES), d12_printout(bleeding, Language.EN)]
    )
    expected = [
        "Caballero 2 − Veneno 2",
        "Condiciones",
        MARKUP,
        "2 asaltos",
        "daño 1d4 por turno",
        "damage 1 to Vida a turn",
    ]
    assert [words for words in expected if squeezed(words) not in text_of(pdf)] == []
    assert len(pages_of(pdf)) == 2
