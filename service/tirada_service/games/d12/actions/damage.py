"""Rolling damage, by itself or after a magic roll."""

from dataclasses import replace

from tirada_rules import d12
from tirada_rules.d12 import summaries
from tirada_rules.d12.character import find
from tirada_rules.d12.damage import D12Damage
from tirada_rules.d12.magic import D12Magic, MagicOutcome
from tirada_rules.refusals import Notice, in_field
from tirada_rules.text import Text
from tirada_service.engine.declaration import ROLLER, Route
from tirada_service.engine.errors.refusals import already_dealt, invalid, require_not_both
from tirada_service.engine.fields import Id, OptionalName, OptionalNotation
from tirada_service.engine.reports import Report, with_veiled_version
from tirada_service.engine.table import TableCharacter, is_hidden
from tirada_service.engine.transaction import event_mutation
from tirada_service.games.d12.actions.targets import TargetedInput, TargetedPayload
from tirada_service.games.d12.table import D12Table
from tirada_service.model.events import EventRecord
from tirada_service.model.results import EventResult


class D12DamageRollInput(TargetedInput):
    """Damage: give a character's `weapon` or `gift`, or `damage` dice, or a magic roll that has its own."""

    character_id: Id | None = None
    """Who deals it."""
    weapon: OptionalName = None
    """The name of one of its weapons."""
    gift: OptionalName = None
    """The name of one of its gifts, for its damage alone."""
    damage: OptionalNotation = None
    """Damage dice, which never explode."""
    event_id: Id | None = None
    """The magic roll that this is the damage of, so that a critical doubles it. With no dice, the damage that
    was rolled with it is dealt. It is dealt once, and only a GM places a mishap."""


class D12DamageRollPayload(TargetedPayload):
    """The answer of `d12DamageRoll`."""

    @property
    def damage(self) -> D12Damage | None:
        """The damage."""
        return self._result.d12_damage


@event_mutation(D12DamageRollPayload, ROLLER, Route("POST /v1/rolls/d12-damage", {"damage": "1d8+1"}))
def d12_damage_roll(table: D12Table, input: D12DamageRollInput) -> Report:
    """Roll damage, and take it from a counter of any targets. Bare dice with no targets need no token."""
    require_not_both(input, "weapon", "gift", "damage", "event_id")
    require_not_both(input, "gift", "damage", "event_id")
    dealer = table.own(input.character_id) if input.character_id else None
    spell, magic = _cited_magic(table, input, input.event_id) if input.event_id else (None, None)
    targets = input.targets(table)
    if targets.participants and not dealer and not (spell and spell.character_ids):
        table.require_gm_to(Text("dañar a un personaje con dados sueltos", "harm a character with bare dice"))
    source, dice = _source(dealer, input)
    damage, warnings = _roll(table, input, dice, magic)
    changes = targets.add(-damage.total)

    # The damage of a secret spell is as secret, until it is dealt. Then it is open, and does not name the roll.
    secret_spell = spell if spell and spell.secret_for else None
    cited_id = None if secret_spell and changes else input.event_id
    name = dealer.state.name if dealer else None

    def report(veiled: bool) -> Report:
        shown, by = (damage.veiled(), None) if veiled and is_hidden(dealer) else (damage, source)
        moved = targets.veiled(changes) if veiled else changes
        return Report(
            summaries.damage(shown, name, by, moved),
            EventResult(d12_damage=shown, counter_changes=moved or None, cited_event_id=cited_id),
            warnings,
            follows=None if changes else secret_spell,
        )

    return with_veiled_version(report)


def _cited_magic(table: D12Table, input: D12DamageRollInput, event_id: str) -> tuple[EventRecord, D12Magic]:
    entry, status = table.cited(event_id)
    result = entry.event.content.result
    if result.d12_magic is None:
        raise invalid("eventId", "Ese evento no es una tirada de magia.", "That event is not a magic roll.")
    if entry.event.member_id != table.seat.member_id:
        table.require_gm_to(Text("tirar el daño de la magia de otro", "roll the damage of another's magic"))
    if status.applied or status.undone or result.counter_changes:
        raise already_dealt(status, "eventId")
    if input.target_ids and result.d12_magic.outcome is MagicOutcome.MISHAP:
        table.require_gm_to(Text("decidir quién sufre un percance", "say who suffers a mishap"))
    table.put(replace(status, applied=bool(input.target_ids)))  # Even unchanged: `eventRedact` rests on it.
    return entry.event, result.d12_magic


def _source(
    dealer: TableCharacter[d12.Character] | None, input: D12DamageRollInput
) -> tuple[str | None, str | None]:
    """The name of what deals the damage, and its dice."""
    if dealer and input.weapon:
        weapon = find(dealer.state, "weapon", dealer.state.weapons, input.weapon)
        return weapon.name, weapon.damage
    if dealer and input.gift:
        gift = find(dealer.state, "gift", dealer.state.gifts, input.gift)
        if not gift.damage:
            raise invalid("gift", f"«{gift.name}» no hace daño.", f'"{gift.name}" does no damage.')
        return gift.name, gift.damage
    if input.weapon or input.gift:
        raise invalid(
            "characterId",
            "Indica de quién es el arma o el don.",
            "Say whose the weapon or the gift is.",
        )
    return None, input.damage


def _roll(
    table: D12Table, input: D12DamageRollInput, dice: str | None, magic: D12Magic | None
) -> tuple[D12Damage, tuple[Notice, ...]]:
    if dice:
        with in_field("damage"):
            plan = d12.plan_damage(dice, magic=magic is not None, limits=table.limits)
        critical = magic is not None and magic.outcome is MagicOutcome.CRITICAL
        return plan.roll(table.dice(input.dice), critical=critical), plan.warnings
    if magic and magic.damage:
        return magic.damage, ()
    raise invalid(
        "damage",
        "Indica los dados de daño, un arma o un don.",
        "Give the damage dice, a weapon or a gift.",
    )
