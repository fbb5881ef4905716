"""Spells: defining, teaching and casting them."""

from dataclasses import replace
from typing import Any

from tirada_rules import two_d6
from tirada_rules.dice import Roll, canonical
from tirada_rules.encounters.summaries import condition_changes
from tirada_rules.names import fold
from tirada_rules.refusals import in_field
from tirada_rules.text import Text, say, sentences
from tirada_rules.two_d6 import Spell, odds, summaries
from tirada_rules.two_d6.character.conditions import checked_condition, set_condition
from tirada_rules.two_d6.combat.hits import Hit
from tirada_rules.two_d6.definitions import require_room_for_spells, require_sound_spell
from tirada_rules.two_d6.magic import casting, group_casting
from tirada_rules.two_d6.magic.casting import CastOutcome, CastPlan, Participant
from tirada_rules.two_d6.magic.group_casting import GroupCastPlan
from tirada_rules.two_d6.magic.spellbook import only_heals, spell_names
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import GM, MEMBER, PLAYER, SHEET_KEEPER, Route, query
from tirada_service.engine.errors.refusals import invalid, require_not_both
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.engine.fields import (
    Addend,
    Bonus,
    Id,
    Name,
    OptionalName,
    OptionalNotation,
    Prose,
    SomeLines,
)
from tirada_service.engine.inputs import EditInput, EventInput, OfCharacter, VersionedInput
from tirada_service.engine.reports import Report, with_veiled_version
from tirada_service.engine.table import TableCharacter
from tirada_service.engine.transaction import event_mutation, table_query
from tirada_service.engine.views.payloads import EventMutationPayload, OddsPayload
from tirada_service.features.campaigns.views import Campaign
from tirada_service.features.encounters.effects import ConditionInput
from tirada_service.games.two_d6.actions.catalog import CatalogArguments
from tirada_service.games.two_d6.actions.inputs import CharacterPayload
from tirada_service.games.two_d6.actions.targets import AimedInput, AimedPayload, condition_fell, put_back
from tirada_service.games.two_d6.table import TwoD6Table, game_of
from tirada_service.games.two_d6.views import TwoD6Character
from tirada_service.model.audience import as_seen
from tirada_service.model.ids import new_id
from tirada_service.model.records import MemberRecord, Role, Visibility
from tirada_service.model.results import EventResult


@query(MEMBER, Route("GET /v1/spells"), on=Campaign)
async def spells(caller: Caller, input: CatalogArguments) -> list[Spell]:
    """The spells that its GM has defined, by name."""
    defined = game_of(await caller.seat()).spells.values()
    listed = (spell for spell in defined if input.retired or not spell.retired)
    return sorted(listed, key=lambda spell: fold(spell.name))


class _SpellFigures(EventInput):
    description: Prose | None = None
    """What it does."""
    power: Bonus | None = None
    """The number that casting it must reach."""
    damage: OptionalNotation = None
    """Its damage dice, which explode."""
    healing: OptionalNotation = None
    """Its healing dice, if it does no damage."""
    condition: ConditionInput | None = None
    """What it sets on whoever it falls on, which on a backfire is its caster."""


class SpellDefineInput(_SpellFigures):
    """A new spell."""

    name: Name
    """Its name, which no other spell may have."""
    hidden: bool = False
    """Keep it from all but GMs, until it reaches a sheet that players see."""


class SpellPayload(EventMutationPayload):
    """The answer of defining or editing a spell."""

    spell: Spell | None
    """The spell as this left it."""


@event_mutation(SpellPayload, GM, Route("POST /v1/spells", {"name": "Granizo", "damage": "1d4"}, status=201))
def spell_define(table: TwoD6Table, input: SpellDefineInput) -> Report:
    """Define a spell. The book lists none."""
    require_room_for_spells(len(table.game.spells))
    spell = Spell(new_id(), input.name, input.description, input.power, input.damage, input.healing)
    spell = replace(
        spell, condition=input.condition.condition() if input.condition else None, hidden=input.hidden
    )
    return _save_spell(table, spell, Text("define", "defines"))


class SpellEditInput(_SpellFigures, EditInput, VersionedInput):
    """Changes to a spell. What is left out stays as it is, and a null clears it."""

    spell: Name
    """Its id or its name."""
    name: Name | None = None
    """Its new name."""
    retired: bool | None = None
    """Withdraw it, or bring it back. Whoever knows it can still cast it."""
    hidden: bool | None = None
    """Reveal it, or hide one that is on no sheet that players see."""


@event_mutation(SpellPayload, GM, Route("PATCH /v1/spells/{spell}", {"spell": "Rayo", "damage": "1d8"}))
def spell_edit(table: TwoD6Table, input: SpellEditInput) -> Report:
    """Change or retire a spell, for all who know it."""
    numbers = input.given_or_cleared("description", "power", "damage", "healing")
    changes = input.given("name", "retired", "hidden") | numbers
    if "condition" in input.model_fields_set:
        changes["condition"] = input.condition and input.condition.condition()
    verb = Text("retira", "retires") if input.retired else Text("cambia", "changes")
    spell = _spell(table, input.spell)
    input.require_version(spell.version, spell.name)
    if input.hidden and not spell.hidden:
        table.require_unseen(spell.id)
    return _save_spell(table, replace(spell, **changes), verb)


class SpellForgetInput(OfCharacter):
    """A spell that a character forgets."""

    spell: Name
    """Its id or its name."""


class SpellLearnInput(SpellForgetInput):
    """A spell that a character learns."""

    source: OptionalName = None
    """The master or grimoire that teaches it."""


@event_mutation(
    CharacterPayload,
    SHEET_KEEPER,
    Route("PUT /v1/characters/{characterId}/spells/{spell}", {"spell": "Rayo"}),
)
def spell_learn(table: TwoD6Table, input: SpellLearnInput) -> Report:
    """Teach a spell to a conjurer, or to an NPC without a class."""
    pupil, spell = table.own(input.character_id), _spell(table, input.spell)
    pupil.state = casting.learn(pupil.state, spell, input.source)
    return Report(summaries.learned(pupil.state, spell.name, input.source))


@event_mutation(
    CharacterPayload,
    SHEET_KEEPER,
    Route("DELETE /v1/characters/{characterId}/spells/{spell}", {"spell": "Rayo"}),
)
def spell_forget(table: TwoD6Table, input: SpellForgetInput) -> Report:
    """Take a spell away from a character."""
    pupil, spell = table.own(input.character_id), _spell(table, input.spell)
    pupil.state = casting.forget(pupil.state, spell)
    return Report(summaries.forgot(pupil.state, spell.name))


class CastRollInput(AimedInput):
    """A casting. The target may be a stored character, the caster itself, several, bare numbers or nobody."""

    caster_id: Id
    """The caster."""
    spell: Name
    """The id or the name of a spell that it knows."""
    willing: bool = False
    """Whether the target accepts the spell, so that its power does not resist. A player may say so only of a
    player's character, or for a spell that only heals."""
    difficulty: Addend | None = None
    """The number to reach, in place of the spell's power, the target's or the caster's."""
    power: Bonus | None = None
    """A bare target's power. With none, it does not resist."""
    target_ids: SomeLines[Id] | None = None
    """Several targets, instead of `targetId`. One roll serves for all, and each resists with its own power."""

    def several_targets(self, table: TwoD6Table) -> list[TableCharacter[two_d6.Character]]:
        require_not_both(self, "target_ids", "target_id", "power", "absorption", "health")
        if self.hold:
            raise invalid(
                "hold",
                "Solo se dejan pendientes las heridas de un blanco. Elige solo uno, o aplícalas ya.",
                "Only the wounds of one target can be held back. Choose just one, or deal them now.",
            )
        return table.party(self.target_ids or (), "targetIds", own=False)


class CastPayload(AimedPayload):
    """The answer of `castRoll`. On a backfire, the damage or the healing fell on the caster."""

    outcome: CastOutcome | None
    """How it ended."""
    healing: Roll | None
    """A healing spell's dice. Null where none were rolled."""

    @property
    def hits(self) -> tuple[Hit, ...] | None:
        """What each of `targetIds` got, or the one `targetId`. Null where no character was the target."""
        if self._result.hits or (target := self.target) is None:
            return self._result.hits
        # The retry of an earlier release's casting, whose event has none for one target.
        fell = self._result.outcome is CastOutcome.SUCCESS
        damage = self._result.damage if fell else None
        wounds = damage.wounds if damage else 0 if target.sheet else None
        lethal = damage is not None and self._result.held_for_id is None and target.dead
        return (Hit(target.id, target.name, not fell, wounds, lethal),)

    @property
    def caster(self) -> TwoD6Character | None:
        """The caster as it now is."""
        return self._named(TwoD6Character, "caster_id")


_CAST_EXAMPLE = {"casterId": "CHARACTER_ID", "spell": "Rayo"}


@event_mutation(CastPayload, PLAYER, Route("POST /v1/rolls/cast", _CAST_EXAMPLE))
def cast_roll(table: TwoD6Table, input: CastRollInput) -> Report:
    """Cast a spell: it takes hold, is resisted, or backfires on its caster."""
    caster, targets, plan = _plan(table, input)
    cast = plan.roll(table.dice(input.dice))
    if isinstance(plan, GroupCastPlan):
        caster.state, states = group_casting.apply_group_cast(plan, cast, game=table.game)
        put_back(targets, list(states.values()))
        fallen = [each for each, hit in zip(targets, cast.hits, strict=True) if not hit.avoided]
    else:
        put_back(
            (caster, targets[0] if targets else None),
            casting.apply_cast(plan, cast, hold=input.hold, game=table.game),
        )
        fallen = targets if cast.affected else []
    if cast.affected is Participant.CASTER:
        fallen = [caster]
    held_for_id = input.held_for(fallen[0] if fallen else None, cast.damage)
    hits = cast.hits or tuple(_lone_hit(each, cast, held=held_for_id is not None) for each in targets)
    changes = tuple(
        condition_fell(each, condition.name)
        for each in fallen
        if (condition := _spell(table, input.spell).condition)
    )

    def report(veiled: bool) -> Report:
        def visibility_of(id: str) -> Visibility:
            return Visibility.ON_STAGE if veiled and table.participants[id].hidden else Visibility.SHOWN

        # The lowest power among several would tell that a hidden one's is no lower.
        shown = (
            cast.veiled(caster=caster.hidden, target=any(each.hidden for each in targets)) if veiled else cast
        )
        result = EventResult(
            outcome=shown.outcome,
            check=shown.check,
            damage=shown.damage,
            healing=shown.healing,
            held_for_id=held_for_id,
            hits=hits or None,
            condition_changes=changes,
        )
        result = as_seen(result, visibility_of)
        several = result.hits if cast.hits else None
        line = summaries.cast(replace(shown, hits=several or ()), held=held_for_id is not None)
        summary = sentences(
            [
                line,
                _willing(targets) if input.willing else None,
                condition_changes(result.condition_changes or ()),
            ]
        )
        return Report(summary, result, house_rules=("critical_doubles_damage",))

    return with_veiled_version(report)


def _lone_hit(target: TableCharacter[two_d6.Character], cast: casting.Cast, *, held: bool) -> Hit:
    """Of the one `targetId`, as the spell has left it."""
    fell = cast.outcome is CastOutcome.SUCCESS
    damage = cast.damage if fell else None
    lethal = damage is not None and not held and target.state.dead
    return Hit(target.record.id, target.state.name, not fell, damage.wounds if damage else 0, lethal)


@table_query(MEMBER, Route("POST /v1/odds/cast", _CAST_EXAMPLE))
def cast_odds(table: TwoD6Table, input: CastRollInput) -> OddsPayload[odds.CastOdds]:
    """The exact odds of `castRoll` with the same input. It changes nothing."""
    return OddsPayload(odds.cast_odds(_plan(table, input)[2], table.caller.budget))


def _plan(
    table: TwoD6Table, input: CastRollInput
) -> tuple[
    TableCharacter[two_d6.Character], list[TableCharacter[two_d6.Character]], CastPlan | GroupCastPlan
]:
    """The caster, the targets that are stored, and the plan."""
    caster = table.own(input.caster_id, "casterId")
    options: dict[str, Any] = input.given("willing", "difficulty", "modifier") | {"game": table.game}
    if input.target_ids is None:
        participant, target = input.target(table)
        participants = [participant] if participant else []
    else:
        participants = input.several_targets(table)
    spell = _spell(table, input.spell)
    if input.willing and not table.seat.is_gm and not only_heals(spell):
        _require_played(table, participants)
    if spell.condition:
        for each in participants:
            with table.hiding_refusals(each):
                set_condition(each.state, spell.condition, table.game)
    if input.target_ids is None:
        return caster, participants, casting.plan_cast(caster.state, spell, target, **options)
    targets = {each.record.id: each.state for each in participants}
    return caster, participants, group_casting.plan_group_cast(caster.state, spell, targets, **options)


def _require_played(table: TwoD6Table, targets: list[TableCharacter[two_d6.Character]]) -> None:
    """Whether any other accepts a spell is for the GM to say."""
    table.reads.need(MemberRecord.named(id) for each in targets for id in each.record.controllers)
    for target in targets:
        members = (table.reads.get(MemberRecord, id) for id in target.record.controllers)
        if not any(each and each.role is Role.PLAYER and not each.removed for each in members):
            raise forbidden(
                f"Ningún jugador lleva a {target.state.name}, así que solo el DJ dice si acepta el conjuro.",
                f"No player controls {target.state.name}, so only the GM says whether it accepts the spell.",
            )


def _willing(targets: list[TableCharacter[two_d6.Character]]) -> Text | None:
    return summaries.willing([each.state.name for each in targets]) if targets else None


def _spell(table: TwoD6Table, typed: str) -> Spell:
    with in_field("spell"):
        return spell_names(table.game.spells).find(typed)


def _save_spell(table: TwoD6Table, spell: Spell, verb: Text) -> Report:
    require_sound_spell(spell, table.game.spells.values())
    with in_field("damage"):
        damage = canonical(spell.damage, table.limits) if spell.damage else None
    with in_field("healing"):
        healing = canonical(spell.healing, table.limits) if spell.healing else None
    with in_field("condition"):
        condition = spell.condition and checked_condition(spell.condition, table.limits)
    spell = replace(
        spell, description=spell.description or None, damage=damage, healing=healing, condition=condition
    )
    campaign = table.seat.campaign
    spell = table.put(replace(campaign, spells={**campaign.spells, spell.id: spell})).spells[spell.id]
    summary = say(
        "El DJ {verb} el conjuro {name}.", "The GM {verb} the spell {name}.", verb=verb, name=spell.name
    )
    return Report(summary, EventResult(spell=spell))
