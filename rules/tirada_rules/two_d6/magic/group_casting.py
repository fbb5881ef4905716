"""A spell on several targets: one roll of casting, and one of damage or healing for all."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tirada_rules.dice import Dice
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.checks import Check
from tirada_rules.two_d6.combat.hits import Hit, hit_on, struck
from tirada_rules.two_d6.game import BY_THE_BOOK, Game
from tirada_rules.two_d6.magic.casting import Cast, CastOutcome, CastPlan, Participant, apply_cast, plan_cast
from tirada_rules.two_d6.magic.spellbook import Spell


@dataclass(frozen=True, slots=True)
class GroupCastPlan:
    whole: CastPlan
    """The casting as the caster makes it: its check is against the target that resists least."""
    targets: Mapping[str, CastPlan]
    """The same spell on each target alone, by id."""

    def falls_on(self, id: str, check: Check) -> bool:
        return self.targets[id].outcome(check) is CastOutcome.SUCCESS

    def roll(self, dice: Dice) -> Cast:
        """Each target resists with its own power, and absorbs with its own armour. A backfire falls once."""
        cast = self.whole.roll(dice)

        def hit(id: str, plan: CastPlan) -> Hit:
            assert isinstance(plan.target, Character)
            if not self.falls_on(id, cast.check):
                return Hit(id, plan.target.name, avoided=True)
            return hit_on(id, plan.target, plan.damage.get(Participant.TARGET), cast.damage)

        hits = tuple([hit(*each) for each in self.targets.items()])
        if cast.outcome is CastOutcome.SUCCESS:
            cast = replace(cast, damage=cast.damage and cast.damage.veiled(), lethal=False)
        return replace(cast, target=None, hits=hits)


def plan_group_cast(
    caster: Character,
    spell: Spell,
    targets: Mapping[str, Character],
    *,
    willing: bool = False,
    difficulty: int | None = None,
    modifier: int = 0,
    game: Game = BY_THE_BOOK,
) -> GroupCastPlan:
    """As `plan_cast`, where the target's power is the lowest among the unwilling. There must be one target or more."""
    plans = {
        id: plan_cast(
            caster, spell, target, willing=willing, difficulty=difficulty, modifier=modifier, game=game
        )
        for id, target in targets.items()
    }
    easiest = min(plans.values(), key=lambda plan: (plan.resistance is None, plan.resistance or 0))
    # It is resisted only if all resist, and a caster among its own targets never does.
    resistible = all(plan.resistance is not None for plan in plans.values())
    return GroupCastPlan(easiest if resistible else replace(easiest, resistance=None), plans)


def apply_group_cast(
    plan: GroupCastPlan, cast: Cast, *, game: Game = BY_THE_BOOK
) -> tuple[Character, dict[str, Character]]:
    """The caster, and the targets by id, as the casting leaves them."""
    caster, healing = plan.whole.caster, cast.healing.total if cast.healing else 0
    if cast.outcome is CastOutcome.BACKFIRE:
        caster = apply_cast(plan.whole, cast, game=game)[0]
    targets = {}
    for hit in cast.hits:
        target = plan.targets[hit.character_id].target
        assert isinstance(target, Character)
        after = (
            target
            if hit.avoided
            else struck(target, hit.wounds or 0, healing, plan.whole.spell.condition, game)
        )
        if target is plan.whole.caster:
            caster = after = caster if hit.avoided else after
        targets[hit.character_id] = after
    return caster, targets
