"""From damage dice to wounds."""

from dataclasses import dataclass, replace

from tirada_rules.dice import Dice, Die, Expression, Roll, exploding, parse, purposes, throw
from tirada_rules.dice.veiling import HIDDEN_EXPRESSION, unlabelled
from tirada_rules.limits import fitting
from tirada_rules.text import Labelled
from tirada_rules.two_d6.character.health import adjust_health, health_of
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.checks import NORMAL
from tirada_rules.two_d6.game import Game


@dataclass(frozen=True, slots=True)
class BareTarget:
    """Numbers that stand for a target with no sheet. With no power, it resists nothing."""

    defense: int = NORMAL
    absorption: int = 0
    power: int | None = None
    health: int | None = None


Target = Character | BareTarget
NOBODY = BareTarget()


@dataclass(frozen=True, slots=True)
class Damage:
    """The damage of a hit, and what armour made of it."""

    expression: Labelled[str]
    """What was rolled, in canonical spelling. `?` where it comes from a sheet that the caller may not see."""
    dice: tuple[Die, ...]
    """The dice. One that shows its highest face is followed by another."""
    total: int
    """The damage before absorption, never below 0."""
    absorbed: int | None
    """The part that armour stopped. Null where `wounds` is."""
    wounds: int | None
    """The rest. Null where the caller may not see the target's sheet, and where each of `hits` has its own."""
    doubled: bool = False
    """Whether a critical doubled the total, by house rule."""

    def veiled(self, *, dealer: bool = False, victim: bool = True) -> "Damage":
        """This damage without what comes from hidden sheets."""
        damage = replace(self, expression=HIDDEN_EXPRESSION, dice=unlabelled(self.dice)) if dealer else self
        return replace(damage, absorbed=None, wounds=None) if victim else damage


@dataclass(frozen=True, slots=True)
class DamagePlan:
    expression: Expression
    absorption: int
    critical_doubles: bool
    health: int | None
    """The wounds that would kill, where that is known."""

    def judge(self, roll: Roll, *, critical: bool) -> Damage:
        doubled = critical and self.critical_doubles
        total = fitting(max(0, roll.total) * (2 if doubled else 1))
        return Damage(roll.expression, roll.dice, total, *self.split(total), doubled)

    def split(self, total: int) -> tuple[int, int]:
        """What armour stops of some damage, and the wounds that get through."""
        absorbed = min(total, self.absorption)
        return absorbed, total - absorbed

    def roll(self, dice: Dice, *, critical: bool) -> Damage:
        return self.judge(throw(self.expression, dice, purposes.DAMAGE), critical=critical)

    def kills(self, damage: Damage) -> bool:
        return self.health is not None and (damage.wounds or 0) >= self.health


def wounded(character: Character, damage: Damage | None, game: Game) -> Character:
    """The character once it has taken the wounds, if there are any."""
    return adjust_health(character, -(damage.wounds or 0), game) if damage else character


def plan_damage(dice: str, target: Target, game: Game) -> DamagePlan:
    """Each damage die that shows its maximum is rolled again and added."""
    health: int | None
    if isinstance(target, Character):
        absorption, health = value_of(Stat.ABSORPTION, target, game), health_of(target, game)
    else:
        absorption, health = max(0, target.absorption), target.health
    expression = exploding(parse(dice, game.limits))
    return DamagePlan(expression, absorption, game.house_rules.critical_doubles_damage, health)
