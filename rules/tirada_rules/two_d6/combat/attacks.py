"""The three attacks: a blow, a shot, and a conjurer's attack through a staff."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from tirada_rules.dice import Dice
from tirada_rules.refusals import Refusal, in_field
from tirada_rules.terms import Term, total_of, unless_zero
from tirada_rules.text import Text, decimal, say
from tirada_rules.two_d6 import faults
from tirada_rules.two_d6.character.classes import may_cast
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import LABELS, Stat
from tirada_rules.two_d6.character.values import Terms, terms_of
from tirada_rules.two_d6.checks import NORMAL, Check, CheckPlan, modifier_terms
from tirada_rules.two_d6.combat import weapons
from tirada_rules.two_d6.combat.damage import NOBODY, Damage, DamagePlan, Target, plan_damage, wounded
from tirada_rules.two_d6.combat.distances import require_distance
from tirada_rules.two_d6.equipment.catalog import STAFF
from tirada_rules.two_d6.equipment.items import Item, WeaponUse
from tirada_rules.two_d6.game import BY_THE_BOOK, Game


class TargetSize(StrEnum):
    """How big a mark a shot has."""

    SMALL = "SMALL"
    NORMAL = "NORMAL"
    LARGE = "LARGE"


@dataclass(frozen=True, slots=True)
class BareAttacker:
    """Numbers that stand for an attacker with no sheet. With no damage dice, its weapon's count."""

    bonus: int = 0
    damage: str | None = None


Attacker = Character | BareAttacker


@dataclass(frozen=True, slots=True)
class Attack:
    """What came of an attack. `apply_attack` gives the characters as it leaves them."""

    stat: Stat
    """Melee, shooting or casting."""
    attacker: str | None
    target: str | None
    weapon: Text | None
    thrown: bool
    check: Check
    damage: Damage | None
    lethal: bool
    stowed: tuple[Text, ...] = ()
    """What the attacker put away to draw its weapon."""

    def veiled(self, *, attacker: bool, target: bool) -> "Attack":
        """This attack without what comes from hidden sheets. A shot's difficulty comes from none."""
        return replace(
            self,
            weapon=None if attacker else self.weapon,
            stowed=() if attacker else self.stowed,
            check=self.check.veiled(bonus=attacker, difficulty=target and self.stat is not Stat.SHOOTING),
            damage=self.damage and self.damage.veiled(dealer=attacker, victim=target),
        )


@dataclass(frozen=True, slots=True)
class AttackPlan:
    stat: Stat
    attacker: Attacker
    """As the attack leaves it: its weapon drawn, its arrow spent."""
    target: Target
    weapon: Item | None
    check: CheckPlan
    damage: DamagePlan
    stowed: tuple[Text, ...] = ()

    def roll(self, dice: Dice) -> Attack:
        """A miss rolls no damage."""
        check = self.check.roll(dice)
        damage = self.damage.roll(dice, critical=check.critical) if check.success else None
        return Attack(
            stat=self.stat,
            attacker=self.attacker.name if isinstance(self.attacker, Character) else None,
            target=self.target.name if isinstance(self.target, Character) else None,
            weapon=self.weapon.name if self.weapon else None,
            thrown=self.stat is Stat.SHOOTING
            and bool(self.weapon and self.weapon.use is WeaponUse.THROWABLE),
            check=check,
            damage=damage,
            lethal=damage is not None and self.damage.kills(damage),
            stowed=self.stowed,
        )


def plan_melee(
    attacker: Attacker,
    target: Target = NOBODY,
    *,
    weapon: str | None = None,
    modifier: int = 0,
    game: Game = BY_THE_BOOK,
) -> AttackPlan:
    """Melee against the target's defense."""
    _require_alive(attacker, target)
    with in_field("weapon"):
        item = weapons.for_a_blow(attacker if isinstance(attacker, Character) else None, weapon, game)
    return _plan(Stat.MELEE, attacker, target, item, modifier, _guard(Stat.DEFENSE, target, game), game)


def plan_shot(
    attacker: Attacker,
    target: Target = NOBODY,
    *,
    distance: float,
    size: TargetSize = TargetSize.NORMAL,
    moving: bool = False,
    cover: bool = False,
    weapon: str | None = None,
    modifier: int = 0,
    game: Game = BY_THE_BOOK,
) -> AttackPlan:
    """Shooting against half the distance and the target's circumstances. Defense plays no part."""
    _require_alive(attacker, target)
    difficulty = _range(distance) + _circumstances(size, moving, cover, game)
    if isinstance(attacker, BareAttacker) and attacker.damage and not (weapon or "").strip():
        return _plan(Stat.SHOOTING, attacker, target, None, modifier, difficulty, game)
    with in_field("weapon"):
        item = weapons.for_a_shot(attacker if isinstance(attacker, Character) else None, weapon, game)
    plan = _plan(Stat.SHOOTING, attacker, target, item, modifier, difficulty, game)
    if isinstance(plan.attacker, Character):
        return replace(plan, attacker=weapons.after_a_shot(plan.attacker, item, game))
    return plan


def plan_staff(
    attacker: Attacker, target: Target = NOBODY, *, modifier: int = 0, game: Game = BY_THE_BOOK
) -> AttackPlan:
    """Casting against the target's power. It needs no spell, and never backfires."""
    _require_alive(attacker, target)
    if isinstance(attacker, Character):
        if not may_cast(attacker.character_class):
            raise Refusal(faults.cannot_cast(attacker))
        if STAFF.id not in attacker.inventory:
            raise Refusal(faults.no_staff(attacker))
    return _plan(Stat.CASTING, attacker, target, STAFF, modifier, _guard(Stat.POWER, target, game), game)


def apply_attack(
    plan: AttackPlan, attack: Attack, *, hold: bool = False, game: Game = BY_THE_BOOK
) -> tuple[Character | None, Character | None]:
    """The attacker and the target as the attack leaves them. Bare numbers give None.

    With `hold`, the weapon is drawn and the arrow spent, but the wounds wait.
    """
    attacker = plan.attacker if isinstance(plan.attacker, Character) else None
    if not isinstance(plan.target, Character):
        return attacker, None
    return attacker, wounded(plan.target, None if hold else attack.damage, game)


def _plan(
    stat: Stat,
    attacker: Attacker,
    target: Target,
    weapon: Item | None,
    modifier: int,
    difficulty: Terms,
    game: Game,
) -> AttackPlan:
    dice = weapon.damage if weapon else None
    stowed: tuple[Text, ...] = ()
    if isinstance(attacker, BareAttacker):
        bonus = unless_zero(stat.lower(), LABELS[stat], attacker.bonus)
        if attacker.damage:
            dice, weapon = attacker.damage, None
    else:
        held = attacker.equipped.values()
        with in_field("weapon"):
            attacker = weapons.draw(attacker, weapon, game) if weapon else attacker
        stowed = tuple([game.catalog[id].name for id in held if id not in attacker.equipped.values()])
        bonus = terms_of(stat, attacker, game)
    check = CheckPlan(bonus + modifier_terms(modifier), total_of(difficulty), difficulty)
    with in_field("damage"):
        damage = plan_damage(dice or "0", target, game)
    return AttackPlan(stat, attacker, target, weapon, check, damage, stowed)


def _require_alive(*combatants: Attacker | Target) -> None:
    for combatant in combatants:
        if isinstance(combatant, Character):
            require_alive(combatant)


def _guard(stat: Stat, target: Target, game: Game) -> Terms:
    """A target's defense or power. Where none is known, the usual difficulty."""
    if isinstance(target, Character):
        return terms_of(stat, target, game)
    given = target.defense if stat is Stat.DEFENSE else target.power
    return (Term(stat.lower(), LABELS[stat], NORMAL if given is None else given),)


def _range(metres: float) -> Terms:
    require_distance(metres)
    label = say("Mitad de {m} m", "Half of {m} m", m=decimal(metres))
    return (Term("distance", label, math.ceil(metres / 2)),)


def _circumstances(size: TargetSize, moving: bool, cover: bool, game: Game) -> Terms:
    hindrances = (
        (size == TargetSize.SMALL, Term("small", Text("Pequeño", "Small"), 2)),
        (moving, Term("moving", Text("En movimiento", "Moving"), 2)),
        (cover, Term("cover", Text("Cobertura", "Cover"), 2)),
    )
    terms = tuple(term for holds, term in hindrances if holds)
    if not game.house_rules.shot_modifiers_stack:
        terms = terms[:1]
    if size == TargetSize.LARGE:
        terms += (Term("large", Text("Grande", "Large"), -2),)
    return terms
