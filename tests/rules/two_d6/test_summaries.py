from dataclasses import replace

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO, MARUXA
from tests.support.rules import faces
from tirada_rules import roll
from tirada_rules.text import Text
from tirada_rules.two_d6 import Attributes, Stat, plan_shot, summaries
from tirada_rules.two_d6.character.state import Modifier
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG
from tirada_rules.two_d6.equipment.items import Goods, Lot
from tirada_rules.two_d6.equipment.upkeep import Recovery

DEAD = replace(GOBLIN, health=0)


def goods(id, quantity, gold=0):
    return Goods((Lot(id, BOOK_CATALOG[id].name, quantity),), gold)


@pytest.mark.parametrize(
    ("line", "es", "en"),
    [
        (
            summaries.created(MARUXA, roll("6d6", faces(1, 2, 3, 4, 5, 6))),
            "Llega Maruxa, de clase Conjurador, con 21 de oro [1, 2, 3, 4, 5, 6].",
            "Maruxa the conjurer arrives with 21 gold [1, 2, 3, 4, 5, 6].",
        ),
        (
            summaries.handed_over(INIGO, MARUXA, goods("arrows", 3, 5)),
            "Íñigo da Flechas ×3 y 5 de oro a Maruxa.",
            "Íñigo gives Arrows ×3 and 5 gold to Maruxa.",
        ),
        (
            summaries.sold(INIGO, goods("knife", 1, 1)),
            "Íñigo vende Cuchillo por 1 de oro y ahora tiene 18.",
            "Íñigo sells Knife for 1 gold and now has 18.",
        ),
        (
            summaries.used(MARUXA, goods("healing-herbs", 1), [Recovery("Íñigo", roll("1d4", faces(3)), 2)]),
            "Maruxa usa Hierbas curativas. Íñigo recupera 2 de salud (1d4: [3] = 3).",
            "Maruxa uses Healing herbs. Íñigo regains 2 health (1d4: [3] = 3).",
        ),
        (
            summaries.lodged([BRUNILDA, INIGO], goods("inn-night", 1, 6), []),
            "1 noche de posada para Brunilda e Íñigo, por 6 de oro en total.",
            "1 night at the inn for Brunilda and Íñigo, for 6 gold in all.",
        ),
        (
            summaries.health_adjusted(GOBLIN, DEAD),
            "Trasgo: salud −4 (4 → 0). Trasgo muere.",
            "Trasgo: health −4 (4 → 0). Trasgo dies.",
        ),
        (
            summaries.health_adjusted(DEAD, GOBLIN, veiled=True),
            "El DJ ajusta la salud de Trasgo.",
            "The GM adjusts the health of Trasgo.",
        ),
        (
            summaries.wounds_applied(GOBLIN, None),
            "Trasgo sufre las heridas pendientes.",
            "Trasgo takes the held wounds.",
        ),
        (summaries.wounds_applied(GOBLIN, 1), "Trasgo sufre 1 herida.", "Trasgo takes 1 wound."),
        (
            summaries.attributes_set(GOBLIN, replace(GOBLIN, attributes=Attributes(3, 5, 2, 2, 1, 1))),
            "Trasgo: Fuerza 2 → 5.",
            "Trasgo: Strength 2 → 5.",
        ),
        (
            summaries.modifier_set(INIGO, Modifier("Veneno", Stat.DEFENSE, -2)),
            "Íñigo: Veneno −2 a Defensa.",
            "Íñigo: Veneno −2 to Defense.",
        ),
        (
            summaries.learned(MARUXA, "Rayo", "el ermitaño"),
            "Maruxa aprende Rayo (fuente: el ermitaño).",
            "Maruxa learns Rayo from el ermitaño.",
        ),
    ],
)
def test_what_happens_is_told_in_both_languages(line, es, en):
    assert line == Text(es, en)


def test_a_thrown_knife_is_said_to_be_thrown():
    attack = plan_shot(INIGO, GOBLIN, distance=40, weapon="knife").roll(faces(1, 1))
    assert summaries.attack(attack).es.startswith("Íñigo lanza Cuchillo a Trasgo, tras guardar Arco: ")
