"""Attacks, their odds, and wounds that the GM held back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from tirada_rules import two_d6
from tirada_rules.text import Text
from tirada_rules.two_d6 import TargetSize, odds, summaries
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.combat import attacks
from tirada_rules.two_d6.combat.attacks import Attacker, AttackPlan, BareAttacker
from tirada_rules.two_d6.combat.damage import Target, wounded
from tirada_service.engine.declaration import ANYONE, GM, ROLLER, Payload, Route
from tirada_service.engine.errors.refusals import already_dealt, invalid, require_not_both
from tirada_service.engine.fields import Bonus, Id, OptionalName, OptionalNotation
from tirada_service.engine.inputs import CitingInput
from tirada_service.engine.reports import Report, same_for_everyone, with_veiled_version
from tirada_service.engine.table import TableCharacter, is_hidden
from tirada_service.engine.transaction import event_mutation, table_query
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.games.two_d6.actions.inputs import CharacterPayload, Distance
from tirada_service.games.two_d6.actions.targets import AimedInput, AimedPayload, put_back
from tirada_service.games.two_d6.table import TwoD6Table
from tirada_service.games.two_d6.views import TwoD6Character
from tirada_service.model.events import StoredEvent
from tirada_service.model.plain_summaries import KIND_NAMES
from tirada_service.model.records import CharacterRecord, EventStatus
from tirada_service.model.results import EventResult

Planner = Callable[[Attacker, Target], AttackPlan]


class AttackInput(AimedInput):
    attacker_id: Id | None = None
    """The attacker. Leave it out to give bare numbers for one."""
    bonus: Bonus | None = None
    """A bare attacker's bonus. 0 by default."""
    damage: OptionalNotation = None
    """A bare attacker's damage dice, which explode. By default, those of the weapon."""


class MeleeRollInput(AttackInput):
    """A blow. Either side may be a stored character or bare numbers."""

    weapon: OptionalName = None
    """Drawn first if it is stowed. By default the one in hand, the best carried, a natural weapon or fists."""
    defense: Bonus | None = None
    """A bare target's defense. 10 by default."""

    def planner(self, table: TwoD6Table) -> Planner:
        return partial(attacks.plan_melee, weapon=self.weapon, modifier=self.modifier, game=table.game)


class ShotRollInput(AttackInput):
    """A shot or a throw. Either side may be a stored character or bare numbers."""

    weapon: OptionalName = None
    """Drawn first if it is stowed. By default a bow. A knife is thrown only when named, and is then gone."""
    distance: Distance
    """Metres."""
    size: TargetSize = TargetSize.NORMAL
    """A small target adds 2 to the difficulty, and a large one takes 2 off."""
    moving: bool = False
    """A moving target adds 2."""
    cover: bool = False
    """A target in cover adds 2."""

    def planner(self, table: TwoD6Table) -> Planner:
        circumstances = self.model_dump(include={"distance", "size", "moving", "cover", "weapon", "modifier"})
        return partial(attacks.plan_shot, **circumstances, game=table.game)


class StaffRollInput(AttackInput):
    """A conjurer's attack through a staff. Either side may be a stored character or bare numbers."""

    power: Bonus | None = None
    """A bare target's power. 10 by default."""

    def planner(self, table: TwoD6Table) -> Planner:
        return partial(attacks.plan_staff, modifier=self.modifier, game=table.game)


class AttackPayload(AimedPayload):
    """The answer of an attack."""

    @property
    def attacker(self) -> TwoD6Character | None:
        """The attacker as it now is. Null for bare numbers."""
        return self._named(TwoD6Character, "attacker_id")


@dataclass(frozen=True, slots=True)
class AttackOddsPayload(Payload):
    """The answer of a query for the odds of an attack."""

    odds: odds.AttackOdds
    """The odds."""
    difficulty: int
    """The number to reach. A shot's is the same at any target, so it can be asked for with none."""


_MELEE_EXAMPLE = {"bonus": 8, "damage": "1d8", "defense": 13, "absorption": 1, "health": 5}


@event_mutation(AttackPayload, ROLLER, Route("POST /v1/rolls/melee", _MELEE_EXAMPLE))
def melee_roll(table: TwoD6Table, input: MeleeRollInput) -> Report:
    """Strike: melee against defense, then exploding damage less absorption. Bare numbers need no token."""
    return _attack(table, input)


_SHOT_EXAMPLE = {"bonus": 9, "weapon": "arco", "distance": 21, "cover": True}


@event_mutation(AttackPayload, ROLLER, Route("POST /v1/rolls/shot", _SHOT_EXAMPLE))
def shot_roll(table: TwoD6Table, input: ShotRollInput) -> Report:
    """Shoot or throw: shooting against half the distance and the circumstances. Bare numbers need no token."""
    return _attack(table, input, "shot_modifiers_stack", "track_ammunition")


_STAFF_EXAMPLE = {"bonus": 12, "power": 18}


@event_mutation(AttackPayload, ROLLER, Route("POST /v1/rolls/staff", _STAFF_EXAMPLE))
def staff_roll(table: TwoD6Table, input: StaffRollInput) -> Report:
    """Attack through a staff: casting against power, for 1d4, with no spell and no backfire."""
    return _attack(table, input)


@table_query(ANYONE, Route("POST /v1/odds/melee", _MELEE_EXAMPLE))
def melee_odds(table: TwoD6Table, input: MeleeRollInput) -> AttackOddsPayload:
    """The exact odds of `meleeRoll` with the same input. It changes nothing."""
    return _odds(table, input)


@table_query(ANYONE, Route("POST /v1/odds/shot", _SHOT_EXAMPLE))
def shot_odds(table: TwoD6Table, input: ShotRollInput) -> AttackOddsPayload:
    """The exact odds of `shotRoll` with the same input. It changes nothing."""
    return _odds(table, input)


@table_query(ANYONE, Route("POST /v1/odds/staff", _STAFF_EXAMPLE))
def staff_odds(table: TwoD6Table, input: StaffRollInput) -> AttackOddsPayload:
    """The exact odds of `staffRoll` with the same input. It changes nothing."""
    return _odds(table, input)


class WoundsApplyInput(CitingInput):
    """An attack or a casting whose wounds were held back."""


@event_mutation(CharacterPayload, GM, Route("POST /v1/events/{eventId}/wounds"))
def wounds_apply(table: TwoD6Table, input: WoundsApplyInput) -> Report:
    """Apply the wounds that a roll held back, once."""
    entry, status = _holding_wounds(table, input.event_id)
    held = entry.event.content.result
    assert held.damage
    assert held.held_for_id
    victim = table.anyone(held.held_for_id, "eventId")
    require_alive(victim.state)
    victim.state = wounded(victim.state, held.damage, table.game)
    table.put(replace(status, applied=True))

    # Whoever dealt them takes no part in this event, so its sheet is kept out of it altogether.
    damage = held.damage.veiled(dealer=bool(entry.event.hidden_ids), victim=False)

    def report(veiled: bool) -> Report:
        shown = damage.veiled() if veiled else damage
        result = EventResult(damage=shown, cited_event_id=entry.id)
        return Report(summaries.wounds_applied(victim.state, shown.wounds), result)

    return with_veiled_version(report)


@event_mutation(EventPayload, GM, Route("DELETE /v1/events/{eventId}/wounds"))
def wounds_discard(table: TwoD6Table, input: WoundsApplyInput) -> Report:
    """Let go of the wounds that a roll held back. The roll stands, and so does what it spent."""
    entry, status = _holding_wounds(table, input.event_id)
    held_for_id = entry.event.content.result.held_for_id
    assert held_for_id
    table.put(replace(status, discarded=True))
    result = EventResult(cited_event_id=entry.id)
    if table.reads.existing(CharacterRecord, held_for_id).deleted:
        return Report(KIND_NAMES["woundsDiscard"] + ".", result, follows=entry.event)
    spared = table.anyone(held_for_id, "eventId", archived_too=True)
    return same_for_everyone(Report(summaries.wounds_discarded(spared.state), result))


def _holding_wounds(table: TwoD6Table, event_id: str) -> tuple[StoredEvent, EventStatus]:
    """An event whose wounds still wait."""
    entry, status = table.cited(event_id)
    held = entry.event.content.result
    if held.damage is None:
        raise invalid("eventId", "Ese evento no tiró daño.", "That event rolled no damage.")
    if held.held_for_id is None or status.applied or status.undone or status.discarded:
        raise already_dealt(status, "eventId")
    return entry, status


AnyAttack = MeleeRollInput | ShotRollInput | StaffRollInput


def _plan(
    table: TwoD6Table, input: AnyAttack
) -> tuple[TableCharacter[two_d6.Character] | None, TableCharacter[two_d6.Character] | None, AttackPlan]:
    require_not_both(input, "attacker_id", "bonus", "damage")
    attacker = table.own(input.attacker_id, "attackerId") if input.attacker_id else None
    victim, target = input.target(table)
    if victim and not attacker:
        table.require_gm_to(
            Text("atacar a un personaje con números sueltos", "attack a character with bare numbers")
        )
    if victim and victim is attacker:
        raise invalid("targetId", "Nadie puede atacarse a sí mismo.", "Nobody can attack themselves.")
    striker = attacker.state if attacker else BareAttacker(input.bonus or 0, input.damage)
    return attacker, victim, input.planner(table)(striker, target)


def _odds(table: TwoD6Table, input: AnyAttack) -> AttackOddsPayload:
    plan = _plan(table, input)[2]
    return AttackOddsPayload(odds.attack_odds(plan, table.caller.budget), plan.check.difficulty)


def _attack(table: TwoD6Table, input: AnyAttack, *house_rules: str) -> Report:
    attacker, victim, plan = _plan(table, input)
    attack = plan.roll(table.dice(input.dice))
    put_back((attacker, victim), attacks.apply_attack(plan, attack, hold=input.hold, game=table.game))
    held_for_id = input.held_for(victim, attack.damage)

    def report(veiled: bool) -> Report:
        shown = attack.veiled(attacker=is_hidden(attacker), target=is_hidden(victim)) if veiled else attack
        return Report(
            summaries.attack(shown, held=held_for_id is not None),
            EventResult(check=shown.check, damage=shown.damage, held_for_id=held_for_id),
            house_rules=("critical_doubles_damage", *house_rules),
            reveals=(plan.weapon.id,) if plan.weapon and not attacker else (),
        )

    return with_veiled_version(report)
