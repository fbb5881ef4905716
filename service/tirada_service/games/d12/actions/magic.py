"""Magic rolls, and their odds."""

from tirada_rules import d12
from tirada_rules.d12 import MagicRule, odds, summaries
from tirada_rules.d12.magic import D12Magic, MagicOutcome, MagicPlan
from tirada_rules.text import Text
from tirada_service.engine.declaration import ANYONE, ROLLER, Route
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.fields import Addend, Id, Lines, Name, OptionalName, OptionalNotation
from tirada_service.engine.reports import Report, with_veiled_version
from tirada_service.engine.table import TableCharacter, is_hidden
from tirada_service.engine.transaction import event_mutation, table_query
from tirada_service.engine.views.payloads import OddsPayload
from tirada_service.games.d12.actions.targets import TargetedInput, TargetedPayload
from tirada_service.games.d12.table import D12Table
from tirada_service.model.results import EventResult


class D12MagicRollInput(TargetedInput):
    """A magic roll. With no character, the trait and tags count as given."""

    character_id: Id | None = None
    """The mage."""
    trait: OptionalName = None
    """The trait. A mage that has only one need not name it."""
    tags: Lines[Name] | None = None
    """The tags that count, each once. By default, all of the trait's."""
    without_tags: bool = False
    """Count the trait alone, and none of its tags. An empty `tags` means all of them."""
    difficulty: Addend = 0
    """Adds to the target, so a positive one makes the roll harder."""
    rule: MagicRule | None = None
    """The procedure that sets the target. By default, the campaign's."""
    damage: OptionalNotation = None
    """Damage dice to roll with it. They can also be given afterwards, to `d12DamageRoll`."""


class D12MagicRollPayload(TargetedPayload):
    """The answer of `d12MagicRoll`."""

    @property
    def magic(self) -> D12Magic | None:
        """The roll."""
        return self._result.d12_magic


_MAGIC_EXAMPLE = {"trait": "Camino del Fuego", "tags": ["Calor", "Bola de Fuego"], "damage": "1d6+3"}


@event_mutation(D12MagicRollPayload, ROLLER, Route("POST /v1/rolls/d12-magic", _MAGIC_EXAMPLE))
def d12_magic_roll(table: D12Table, input: D12MagicRollInput) -> Report:
    """Roll 1d20 to see how well a spell goes. With no character, no token is needed.

    Its damage falls on the targets, unless it is a mishap: the GM then places it, with `d12DamageRoll`.
    """
    mage, plan = _plan(table, input)
    targets = input.targets(table)
    if targets.participants and not plan.damage:
        raise invalid(
            "damage",
            "Con blancos hacen falta los dados de daño.",
            "With targets, give the damage dice.",
        )
    if targets.participants and not mage:
        table.require_gm_to(Text("dañar a un personaje sin un mago", "harm a character with no mage"))
    magic = plan.roll(table.dice(input.dice))
    dealt = None if magic.outcome is MagicOutcome.MISHAP else magic.damage
    changes = targets.add(-dealt.total) if dealt else ()

    def report(veiled: bool) -> Report:
        shown = magic.veiled() if veiled and is_hidden(mage) else magic
        moved = targets.veiled(changes) if veiled else changes
        return Report(
            summaries.magic(shown, mage.state.name if mage else None, moved),
            EventResult(d12_magic=shown, counter_changes=moved or None),
            plan.damage.warnings if plan.damage else (),
            house_rules=() if input.rule else ("magic_rule",),
        )

    return with_veiled_version(report)


@table_query(ANYONE, Route("POST /v1/odds/d12-magic", _MAGIC_EXAMPLE))
def d12_magic_odds(table: D12Table, input: D12MagicRollInput) -> OddsPayload[odds.D12MagicOdds]:
    """The exact odds of `d12MagicRoll` with the same input. It changes nothing."""
    return OddsPayload(odds.magic_odds(_plan(table, input)[1], table.caller.budget))


def _plan(
    table: D12Table, input: D12MagicRollInput
) -> tuple[TableCharacter[d12.Character] | None, MagicPlan]:
    if input.without_tags and input.tags:
        raise invalid(
            "tags",
            "Has nombrado etiquetas, y pides que no cuente ninguna.",
            "You name tags, and ask that none count.",
        )
    mage = table.own(input.character_id) if input.character_id else None
    return mage, d12.plan_magic(
        mage.state if mage else None,
        input.trait,
        input.tags or (),
        without_tags=input.without_tags,
        difficulty=input.difficulty,
        rule=input.rule or table.house_rules.magic_rule,
        damage=input.damage,
        limits=table.limits,
    )
