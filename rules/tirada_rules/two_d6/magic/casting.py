"""Learning spells and casting them."""

from dataclasses import dataclass, replace
from enum import StrEnum

from tirada_rules.dice import Dice, Expression, Roll, parse, purposes, throw
from tirada_rules.dice.veiling import veiled_roll
from tirada_rules.refusals import Refusal
from tirada_rules.terms import Term, total_of
from tirada_rules.text import Text
from tirada_rules.two_d6 import faults
from tirada_rules.two_d6.character.classes import may_cast
from tirada_rules.two_d6.character.conditions import set_condition
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.character.state import Character, Lesson
from tirada_rules.two_d6.character.stats import LABELS, Stat
from tirada_rules.two_d6.character.values import Terms, terms_of
from tirada_rules.two_d6.checks import Check, CheckPlan, modifier_terms
from tirada_rules.two_d6.combat.damage import NOBODY, Damage, DamagePlan, Target, plan_damage
from tirada_rules.two_d6.combat.hits import Hit, struck
from tirada_rules.two_d6.game import BY_THE_BOOK, Game
from tirada_rules.two_d6.magic.spellbook import Spell


def learn(character: Character, spell: Spell, source: str | None = None) -> Character:
    """Learning a known spell again only notes a new source."""
    if not may_cast(character.character_class):
        raise Refusal(faults.cannot_cast(character))
    if spell.retired:
        raise Refusal(faults.spell_retired(spell).at("spell"))
    if spell.id in character.spells and source is None:
        return character
    return replace(character, spells={**character.spells, spell.id: Lesson(source)})


def forget(character: Character, spell: Spell) -> Character:
    _require_known(character, spell)
    return replace(
        character, spells={id: lesson for id, lesson in character.spells.items() if id != spell.id}
    )


class CastOutcome(StrEnum):
    """How a casting ended: the spell took hold, the target shrugged it off, or it fell on the caster."""

    SUCCESS = "SUCCESS"
    RESISTED = "RESISTED"
    BACKFIRE = "BACKFIRE"


class Participant(StrEnum):
    """One of the two who take part in a casting."""

    CASTER = "CASTER"
    TARGET = "TARGET"


AFFECTED = {
    CastOutcome.SUCCESS: Participant.TARGET,
    CastOutcome.BACKFIRE: Participant.CASTER,
    CastOutcome.RESISTED: None,
}


@dataclass(frozen=True, slots=True)
class Cast:
    """What came of a casting. `apply_cast` gives the characters as it leaves them."""

    caster: str
    target: str | None
    spell: str | None
    outcome: CastOutcome
    check: Check
    difficulty_from: Participant | None
    """Whose sheet gave the number to reach. A spell's power would tell which spell its caster knows."""
    damage: Damage | None
    healing: Roll | None
    lethal: bool
    hits: tuple[Hit, ...] = ()
    """Of a spell on several targets, in place of `target`."""

    @property
    def affected(self) -> Participant | None:
        return AFFECTED[self.outcome]

    def veiled(self, *, caster: bool, target: bool) -> "Cast":
        """This casting without what comes from hidden sheets."""
        hidden = {Participant.CASTER: caster, Participant.TARGET: target, None: False}
        return replace(
            self,
            spell=None if caster else self.spell,
            check=self.check.veiled(bonus=caster, difficulty=hidden[self.difficulty_from]),
            damage=self.damage and self.damage.veiled(dealer=caster, victim=hidden[self.affected]),
            healing=veiled_roll(self.healing) if self.healing and caster else self.healing,
        )


@dataclass(frozen=True, slots=True)
class CastPlan:
    caster: Character
    target: Target
    spell: Spell
    check: CheckPlan
    difficulty_from: Participant | None
    resistance: int | None
    """The power of an unwilling target."""
    damage: dict[Participant, DamagePlan]
    healing: Expression | None

    def outcome(self, check: Check) -> CastOutcome:
        if not check.success:
            return CastOutcome.BACKFIRE
        if self.resistance is not None and check.total < self.resistance:
            return CastOutcome.RESISTED
        return CastOutcome.SUCCESS

    def roll(self, dice: Dice) -> Cast:
        """A backfire turns the whole effect on the caster, healing too, and is never doubled."""
        check = self.check.roll(dice)
        outcome = self.outcome(check)
        affected = AFFECTED[outcome]
        harm = self.damage.get(affected) if affected else None
        damage = harm.roll(dice, critical=check.critical and check.success) if harm else None
        return Cast(
            caster=self.caster.name,
            target=self.target.name if isinstance(self.target, Character) else None,
            spell=self.spell.name,
            outcome=outcome,
            check=check,
            difficulty_from=self.difficulty_from,
            damage=damage,
            healing=throw(self.healing, dice, purposes.HEALING) if self.healing and affected else None,
            lethal=harm is not None and damage is not None and harm.kills(damage),
        )


def plan_cast(
    caster: Character,
    spell: Spell,
    target: Target = NOBODY,
    *,
    willing: bool = False,
    difficulty: int | None = None,
    modifier: int = 0,
    game: Game = BY_THE_BOOK,
) -> CastPlan:
    """Reach the first that exists: the difficulty, the spell's power, an unwilling target's, the caster's."""
    require_alive(caster)
    if isinstance(target, Character):
        require_alive(target)
    if not may_cast(caster.character_class):
        raise Refusal(faults.cannot_cast(caster))
    _require_known(caster, spell)

    resistance = () if willing or target is caster else _power_of(target, game)
    source: Participant | None = None
    if difficulty is not None:
        needed: Terms = (Term("difficulty", Text("Dificultad", "Difficulty"), difficulty),)
    elif spell.power is not None:
        needed = (Term("spell", Text("Poder del conjuro", "Power of the spell"), spell.power),)
        source = Participant.CASTER
    elif resistance:
        needed, source = resistance, Participant.TARGET
    else:
        needed, source = _power_of(caster, game), Participant.CASTER

    victims: dict[Participant, Target] = {Participant.CASTER: caster, Participant.TARGET: target}
    for victim in victims.values():
        if spell.condition and isinstance(victim, Character):
            set_condition(victim, spell.condition, game)  # So that it is not refused once dice are thrown.
    return CastPlan(
        caster=caster,
        target=target,
        spell=spell,
        check=CheckPlan(
            terms_of(Stat.CASTING, caster, game) + modifier_terms(modifier), total_of(needed), needed
        ),
        difficulty_from=source,
        resistance=total_of(resistance) if resistance else None,
        damage={who: plan_damage(spell.damage, each, game) for who, each in victims.items() if spell.damage},
        healing=parse(spell.healing, game.limits) if spell.healing else None,
    )


def apply_cast(
    plan: CastPlan, cast: Cast, *, hold: bool = False, game: Game = BY_THE_BOOK
) -> tuple[Character, Character | None]:
    """The caster and the target as the casting leaves them. Bare numbers give None.

    With `hold` the wounds wait, but not the spell's condition.
    """

    def after(character: Character) -> Character:
        affected = plan.caster if cast.affected is Participant.CASTER else plan.target
        if cast.affected is None or character is not affected:
            return character
        wounds = cast.damage.wounds if cast.damage and not hold else 0
        return struck(
            character, wounds or 0, cast.healing.total if cast.healing else 0, plan.spell.condition, game
        )

    return after(plan.caster), after(plan.target) if isinstance(plan.target, Character) else None


def _power_of(who: Target, game: Game) -> Terms:
    if isinstance(who, Character):
        return terms_of(Stat.POWER, who, game)
    return () if who.power is None else (Term("power", LABELS[Stat.POWER], who.power),)


def _require_known(character: Character, spell: Spell) -> None:
    if spell.id not in character.spells:
        raise Refusal(faults.spell_not_known(character, spell).at("spell"))
