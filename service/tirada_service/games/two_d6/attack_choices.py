"""The attacks that a character of the 2d6 game could make."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from tirada_rules.refusals import Refusal
from tirada_rules.two_d6 import Character, Game
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.combat import attacks
from tirada_rules.two_d6.combat.natural_weapons import body_weapons
from tirada_rules.two_d6.combat.tactics import AttackKind
from tirada_rules.two_d6.equipment.items import Item


@dataclass(frozen=True, slots=True)
class AttackChoice:
    """One way in which a character can attack."""

    kind: AttackKind
    """How it is rolled."""
    stat: Stat
    """The number that it adds to the dice."""
    item: Item
    """The weapon."""


def attacks_of(character: Character, game: Game) -> list[AttackChoice]:
    """Those with an equipped weapon first, and natural weapons or fists last."""
    in_hand = character.equipped.values()
    return sorted(
        _attacks(character, game), key=lambda each: (each.item.id not in in_hand, each.item.intangible)
    )


def _attacks(character: Character, game: Game) -> Iterator[AttackChoice]:
    """An attack is possible if the rules will plan it."""
    carried = (game.catalog[id] for id in character.inventory)
    for item in (*(each for each in carried if each.use), *body_weapons(character)):
        with suppress(Refusal):
            plan = attacks.plan_melee(character, weapon=item.id, game=game)
            yield AttackChoice(AttackKind.MELEE, plan.stat, item)
        with suppress(Refusal):
            plan = attacks.plan_shot(character, distance=1, weapon=item.id, game=game)
            yield AttackChoice(AttackKind.SHOT, plan.stat, item)
    with suppress(Refusal):
        plan = attacks.plan_staff(character, game=game)
        assert plan.weapon
        yield AttackChoice(AttackKind.STAFF, plan.stat, plan.weapon)
