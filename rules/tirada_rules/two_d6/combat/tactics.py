"""How a simulated fighter attacks, round after round. Every attack is planned by the rules of a real one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from tirada_rules.dice import Expression
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.terms import total_of
from tirada_rules.text import Text, decimal, say, verbatim
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.checks import Check
from tirada_rules.two_d6.combat.attacks import AttackPlan, plan_melee, plan_shot, plan_staff
from tirada_rules.two_d6.combat.damage import NOBODY, DamagePlan, Target, plan_damage
from tirada_rules.two_d6.game import Game
from tirada_rules.two_d6.magic.casting import AFFECTED, CastPlan, Participant, plan_cast
from tirada_rules.two_d6.magic.spellbook import Spell


class AttackKind(StrEnum):
    """Which mutation makes an attack: `meleeRoll`, `shotRoll` or `staffRoll`. BEST is only ever asked for,
    of a simulated fighter: whichever of those and of its spells wounds the first enemy most on average."""

    MELEE = "MELEE"
    SHOT = "SHOT"
    STAFF = "STAFF"
    BEST = "BEST"


_STATS = {AttackKind.MELEE: Stat.MELEE, AttackKind.SHOT: Stat.SHOOTING, AttackKind.STAFF: Stat.CASTING}
_GUARDS = {Stat.MELEE: (Stat.DEFENSE,), Stat.SHOOTING: (), Stat.CASTING: (Stat.POWER,)}


@dataclass(frozen=True, slots=True)
class Tactic:
    """The attack that a fighter makes each round. A spell takes the place of the rest."""

    attack: AttackKind = AttackKind.MELEE
    weapon: str | None = None
    distance: float = 0
    spell: Spell | None = None

    @property
    def stat(self) -> Stat:
        """The only number that a weapon or a staff takes from the fighter's sheet."""
        return Stat.CASTING if self.spell else _STATS[self.attack]

    @property
    def against(self) -> tuple[Stat, ...]:
        """All that it takes from the target's."""
        return (Stat.ABSORPTION, *_GUARDS[self.stat])

    def brought_by(self, fighter: Character, game: Game) -> tuple[int, int]:
        """All that decides how it falls, of the fighter's: its bonus once armed, and what it absorbs of a backfire."""
        bonus = total_of(self.plan(fighter, NOBODY, game).check.terms)
        return bonus, value_of(Stat.ABSORPTION, fighter, game) if self.spell else 0

    def plan(self, fighter: Character, target: Target, game: Game) -> AttackPlan | CastPlan:
        if self.spell:
            # A copy, since a caster never resists its own spell, and its twin would.
            return plan_cast(fighter, self.spell, replace(target), game=game)
        match self.attack:
            case AttackKind.MELEE:
                return plan_melee(fighter, target, weapon=self.weapon, game=game)
            case AttackKind.SHOT:
                return plan_shot(fighter, target, distance=self.distance, weapon=self.weapon, game=game)
            case AttackKind.STAFF:
                return plan_staff(fighter, target, game=game)
            case AttackKind.BEST:
                raise ValueError("BEST has no plan until an AttackJudge has resolved it.")

    def name(self, fighter: Character, game: Game) -> Text:
        """As in "Axe", "Bow at 10 m" or the name of a spell."""
        plan = self.plan(fighter, NOBODY, game)
        if isinstance(plan, CastPlan):
            return verbatim(plan.spell.name)
        assert plan.weapon
        if self.attack is AttackKind.SHOT:
            metres = decimal(self.distance)
            return say("{weapon} a {m} m", "{weapon} at {m} m", weapon=plan.weapon.name, m=metres)
        return (
            Text("Magia del bastón", "Staff magic") if self.attack is AttackKind.STAFF else plan.weapon.name
        )


def harm_of(plan: AttackPlan | CastPlan, check: Check) -> tuple[Participant | None, DamagePlan | None]:
    """Whom an attack falls on after this check, if anyone, and the damage that is then rolled."""
    if isinstance(plan, AttackPlan):
        return (Participant.TARGET, plan.damage) if check.success else (None, None)
    victim = AFFECTED[plan.outcome(check)]
    return victim, plan.damage[victim] if victim else None


@dataclass(frozen=True, slots=True)
class Stance:
    """A fighter during some attacks in a row, none of which changes its numbers but the last."""

    fighter: Character
    tactic: Tactic
    damage: Expression
    attacks: int


def stances(fighter: Character, tactic: Tactic, attacks: int, game: Game) -> Iterator[Stance]:
    """What a fighter goes through in so many attacks: it draws a weapon, stows a shield, runs out of arrows.

    None of that depends on the dice or on the target. With nothing left to shoot or throw, it strikes.
    """
    if tactic.spell:
        _require_damage(tactic.spell)
    try:
        tactic.plan(fighter, NOBODY, game)
    except Refusal as refusal:
        if refusal.code is not ErrorCode.NO_AMMUNITION:
            raise
    while attacks:
        chosen = Tactic()
        with suppress(Refusal):
            tactic.plan(fighter, NOBODY, game)
            chosen = tactic
        after, damage = _attack(fighter, chosen, game)
        lasts = 1
        if after == fighter:
            lasts = attacks
        elif (after.equipped, after.inventory.keys()) == (fighter.equipped, fighter.inventory.keys()):
            # It has spent a unit of something, and only the last unit of it will make a difference.
            [spent] = [id for id, units in fighter.inventory.items() if after.inventory[id] < units]
            lasts = min(attacks, fighter.inventory[spent])
            after, _ = _attack(replace(fighter, inventory={**fighter.inventory, spent: 1}), chosen, game)
        yield Stance(fighter, chosen, damage, lasts)
        fighter, attacks = after, attacks - lasts


def _attack(fighter: Character, tactic: Tactic, game: Game) -> tuple[Character, Expression]:
    """The fighter as one attack leaves it, and the damage of that attack."""
    plan = tactic.plan(fighter, NOBODY, game)
    if isinstance(plan, CastPlan):
        return fighter, plan_damage(plan.spell.damage or "0", NOBODY, game).expression
    assert isinstance(plan.attacker, Character)
    return plan.attacker, plan.damage.expression


def _require_damage(spell: Spell) -> None:
    if not spell.damage:
        raise refused(
            ErrorCode.INVALID_INPUT,
            f"«{spell.name}» no hace daño. En un combate simulado solo se lanzan conjuros que lo hacen.",
            f'"{spell.name}" does no damage. A simulated fight takes only spells that do.',
            "spell",
        )
