"""A trap, a fall or a fire, which the book leaves to the GM."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tirada_rules.conditions import Condition
from tirada_rules.dice import Dice, purposes
from tirada_rules.refusals import in_field
from tirada_rules.two_d6.character.conditions import set_condition
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Attribute
from tirada_rules.two_d6.checks import NORMAL, CheckPlan, plan_check
from tirada_rules.two_d6.combat.damage import Damage, DamagePlan, plan_damage
from tirada_rules.two_d6.combat.hits import Hit, hit_on, struck
from tirada_rules.two_d6.game import BY_THE_BOOK, Game


@dataclass(frozen=True, slots=True)
class Hazard:
    """What came of a hazard. `apply_hazard` gives the characters as it leaves them."""

    hits: tuple[Hit, ...]
    damage: Damage | None
    """The one roll, before anybody's armour."""


@dataclass(frozen=True, slots=True)
class HazardPlan:
    characters: Mapping[str, Character]
    escapes: Mapping[str, CheckPlan]
    damage: Mapping[str, DamagePlan]
    condition: Condition | None

    def roll(self, dice: Dice) -> Hazard:
        """Each rolls to escape, in order. Then one roll of damage falls on all who failed, if any did."""
        escapes = {
            id: plan.roll(dice, purposes.check_of(self.characters[id].name))
            for id, plan in self.escapes.items()
        }
        caught = [id for id in self.characters if id not in escapes or not escapes[id].success]
        damage = self.damage[caught[0]].roll(dice, critical=False) if caught and self.damage else None

        def hit(id: str, character: Character) -> Hit:
            if id not in caught:
                return Hit(id, character.name, avoided=True, escape=escapes[id])
            return replace(hit_on(id, character, self.damage.get(id), damage), escape=escapes.get(id))

        return Hazard(tuple([hit(*each) for each in self.characters.items()]), damage and damage.veiled())


def plan_hazard(
    characters: Mapping[str, Character],
    *,
    damage: str | None = None,
    absorbed: bool = True,
    attribute: Attribute | None = None,
    difficulty: int = NORMAL,
    condition: Condition | None = None,
    game: Game = BY_THE_BOOK,
) -> HazardPlan:
    """The characters come by id. With no attribute nobody escapes, and unless it is `absorbed` armour is no help."""
    escapes, harms = {}, {}
    for id, character in characters.items():
        require_alive(character)
        if attribute:
            escapes[id] = plan_check(character, attribute, difficulty=difficulty, game=game)
        if damage:
            with in_field("damage"):
                harm = plan_damage(damage, character, game)
            harms[id] = harm if absorbed else replace(harm, absorption=0)
        if condition:
            with in_field("condition"):
                set_condition(character, condition, game)  # So that it is not refused once dice are thrown.
    return HazardPlan(characters, escapes, harms, condition)


def apply_hazard(plan: HazardPlan, hazard: Hazard, *, game: Game = BY_THE_BOOK) -> dict[str, Character]:
    """All the characters, by id, as the hazard leaves them."""
    return dict(plan.characters) | {
        hit.character_id: struck(plan.characters[hit.character_id], hit.wounds or 0, 0, plan.condition, game)
        for hit in hazard.hits
        if not hit.avoided
    }
