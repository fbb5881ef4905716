"""A gift rolls as its own definition says."""

from dataclasses import dataclass, replace

from tirada_rules.d12.character import Character, find
from tirada_rules.d12.damage import D12Damage, plan_damage
from tirada_rules.dice import Dice, Roll, parse, purposes, throw
from tirada_rules.dice.veiling import veiled_roll
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.text import Named


@dataclass(frozen=True, slots=True)
class GiftUse:
    """What came of using a gift."""

    name: Named[str | None]
    """The gift's name. Null where the caller may not see the sheet."""
    roll: Roll | None
    """Its dice, if it has any."""
    target: int | None
    """The number to reach. Null if it has none, or the caller may not see the sheet."""
    success: bool
    """False only where the dice missed the target."""
    damage: D12Damage | None
    """Its damage, on a success."""
    healing: Roll | None
    """Its healing, on a success."""

    @property
    def amount(self) -> int:
        """What it adds to a counter: its healing, or its damage as a negative number."""
        return -self.damage.total if self.damage else max(0, self.healing.total) if self.healing else 0

    def veiled(self) -> "GiftUse":
        return replace(
            self,
            name=None,
            roll=self.roll and veiled_roll(self.roll),
            target=None,
            damage=self.damage and self.damage.veiled(),
            healing=self.healing and veiled_roll(self.healing),
        )


def use_gift(character: Character, name: str, dice: Dice, limits: Limits = DEFAULT_LIMITS) -> GiftUse:
    gift = find(character, "gift", character.gifts, name)
    roll = throw(parse(gift.roll, limits), dice, purposes.GIFT) if gift.roll else None
    success = roll is None or gift.target is None or roll.total >= gift.target
    return GiftUse(
        name=gift.name,
        roll=roll,
        target=gift.target,
        success=success,
        damage=plan_damage(gift.damage, limits=limits).roll(dice) if success and gift.damage else None,
        healing=throw(parse(gift.healing, limits), dice, purposes.HEALING)
        if success and gift.healing
        else None,
    )
