"""What history keeps of each thing that happened. One record serves history, the live feed and undo."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Protocol, Self, TypeVar

from pydantic import Field

from tirada_rules.conditions import ConditionChange
from tirada_rules.d12.counters import CounterChange
from tirada_rules.d12.damage import D12Damage
from tirada_rules.d12.gifts import GiftUse
from tirada_rules.d12.magic import D12Magic
from tirada_rules.d12.skills import D12Check
from tirada_rules.dice import Roll
from tirada_rules.encounters.order import EncounterState, InitiativeRoll
from tirada_rules.refusals import Notice
from tirada_rules.text import Text
from tirada_rules.two_d6.checks import Check, Opposed
from tirada_rules.two_d6.combat.damage import Damage
from tirada_rules.two_d6.combat.hits import Hit
from tirada_rules.two_d6.equipment.items import Goods, Item
from tirada_rules.two_d6.equipment.upkeep import Journey, Recovery
from tirada_rules.two_d6.magic.casting import CastOutcome
from tirada_rules.two_d6.magic.spellbook import Spell
from tirada_service.model.records import EventStatus, Visibility

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
VOID_KIND = "rollVoid"
"""The kind of event that a roll leaves if it is refused after the server has drawn a die."""


VisibilityOf = Callable[[str], Visibility]
"""How much someone may know of each character, by its id."""


class _AboutACharacter(Protocol):
    @property
    def character_id(self) -> str: ...

    def veiled(self) -> Self | None:
        """What shows of it while that character's sheet is hidden."""


A = TypeVar("A", bound=_AboutACharacter)


def seen_of(entries: Iterable[A], visibility_of: VisibilityOf) -> tuple[A, ...]:
    """Nothing of those off stage, and of a hidden sheet only what shows."""
    known = ((each, visibility_of(each.character_id)) for each in entries)
    seen = (
        each if how is Visibility.SHOWN else each.veiled()
        for each, how in known
        if how is not Visibility.OFFSTAGE
    )
    return tuple([each for each in seen if each is not None])


# Never changed, but not frozen: with so many fields, that would take longer than the roll that it holds.
@dataclass(slots=True, unsafe_hash=True)
class EventResult:
    """The typed result of an event, as its mutation returned it. What does not belong to its kind is null."""

    roll: Roll | None = None
    """Of `diceRoll`, and the starting gold of `characterCreate`."""
    check: Check | None = None
    """Of a check, an attack or a casting."""
    opposed: Opposed | None = None
    """Of `opposedRoll`."""
    outcome: CastOutcome | None = None
    """Of `castRoll`."""
    damage: Damage | None = None
    """Of a hit, a spell or a hazard, and of `woundsApply`."""
    held_for_id: str | None = None
    """The character whose wounds the GM held back, for `woundsApply`."""
    healing: Roll | None = None
    """Of a healing spell."""
    goods: Goods | None = None
    """Of whatever moves items or gold."""
    recoveries: tuple[Recovery, ...] | None = None
    """Of herbs, rest and the inn."""
    journey: Journey | None = None
    """Of `partyTravel`."""
    item: Item | None = None
    """Of defining, editing or pricing an item: what it became."""
    spell: Spell | None = None
    """Of defining or editing a spell: what it became."""
    d12_check: D12Check | None = None
    """Of `d12SkillRoll`."""
    d12_magic: D12Magic | None = None
    """Of `d12MagicRoll`."""
    d12_damage: D12Damage | None = None
    """Of `d12DamageRoll`."""
    d12_gift: GiftUse | None = None
    """Of `d12GiftRoll`."""
    counter_changes: tuple[CounterChange, ...] | None = None
    """Of whatever moves counters in the d12 game."""
    cited_event_id: str | None = None
    """The earlier event that this one undoes, applies or follows."""
    encounter: EncounterState | None = None
    """Of each step of an encounter, and of undoing one. A client can follow an encounter from this alone."""
    initiatives: tuple[InitiativeRoll, ...] | None = None
    """Of those who rolled for a place in an encounter, in the order thrown."""
    condition_changes: tuple[ConditionChange, ...] | None = None
    """Of whatever sets or lifts a condition, or rolls its dice, in the order that it happened."""
    hits: tuple[Hit, ...] | None = None
    """Of `hazardRoll`, and of `castRoll` with `targetIds`."""
    difficulty: int | None = None
    """Of a `diceRoll` that was given one: the total to reach."""
    success: bool | None = None
    """Of that roll: whether it reached it."""
    note: str | None = None
    """Of `noteAdd`: the whole text."""

    def as_seen(self, visibility_of: VisibilityOf) -> "EventResult":
        """Its parts that name a character by id, as far as someone may know of that character."""
        if encounter := self.encounter:
            current = seen_of([encounter.current] if encounter.current else [], visibility_of)
            order = encounter.combatants and seen_of(encounter.combatants, visibility_of)
            encounter = replace(encounter, current=current[0] if current else None, combatants=order)
        hits = self.hits and seen_of(self.hits, visibility_of)
        fell_unseen = _any_fell(self.hits) and not _any_fell(hits)
        return replace(
            self,
            hits=hits,
            damage=None if fell_unseen else self.damage,
            encounter=encounter,
            initiatives=seen_of(self.initiatives or (), visibility_of) or None,
            condition_changes=seen_of(self.condition_changes or (), visibility_of) or None,
        )


def _any_fell(hits: tuple[Hit, ...] | None) -> bool:
    return any(not hit.avoided for hit in hits or ())


NO_RESULT = EventResult()


@dataclass(frozen=True, slots=True)
class EventContent:
    """An event as it is told to some of the table."""

    summary: Text
    result: EventResult = NO_RESULT


@dataclass(frozen=True, slots=True)
class Difference:
    """One thing that an event changed: a count by `amount`, or anything else from `before` to `after`."""

    record: str
    path: tuple[str, ...]
    amount: int | None = None
    before: Any = None
    after: Any = None

    @property
    def for_gms_only(self) -> bool:
        return self.path == ("gm_notes",)


@dataclass(frozen=True, slots=True)
class EventRecord:
    """Who may see which part is fixed here, when it is written."""

    kind: str
    member_id: str
    actor: str
    content: Annotated[EventContent, Field(alias="account")]
    """What GMs are told. Storage and exports call it `account`."""
    public: EventContent | None = None
    """What all but GMs are told instead, where a hidden sheet took part."""
    secret_for: str | None = None
    """If set, only GMs and this member know that it happened."""
    character_ids: tuple[str, ...] = ()
    hidden_ids: tuple[str, ...] = ()
    idempotency_key: str | None = None
    warnings: tuple[Notice, ...] = ()
    house_rules: Mapping[str, bool | int | str] = field(default_factory=dict)
    """Those that bore on it."""
    differences: tuple[Difference, ...] = ()
    through: str | None = None
    """The member whose delegate token acted for this one."""
    microsecond: Annotated[int, Field(ge=0, lt=8 * 10**15)] | None = None
    """When it was committed, counted from 1970, where a clock that was set back keeps its id from telling."""
    reason: str | None = None
    """Why its dice were thrown."""
    offstage_ids: tuple[str, ...] = ()
    """Those of `hidden_ids` that stayed off stage. Only GMs know that they took part."""

    def indexes(self) -> list[str]:
        names = [kind_index(self.kind), *map(character_events, self.character_ids)]
        names += map(offstage_events, self.offstage_ids)
        if self.idempotency_key is not None:
            names.append(key_index(self.member_id, self.idempotency_key))
        return names


def kind_index(kind: str) -> str:
    return f"kind:{kind}"


def character_events(character_id: str) -> str:
    return f"character:{character_id}"


def offstage_events(character_id: str) -> str:
    """Those of its `character_events` in which only GMs know that it took part. history.lua reads this."""
    return f"offstage:{character_events(character_id)}"


def key_index(member_id: str, idempotency_key: str) -> str:
    return f"key:{member_id}:{idempotency_key}"


START = "0"
"""The cursor before the first event."""
EVENT_CURSOR = re.compile(r"0|[1-9][0-9]{0,15}")


@dataclass(frozen=True, slots=True)
class StoredEvent:
    """An event in its place in the history."""

    id: str
    """Also its cursor: the microsecond of its commit, which rises strictly within a campaign.

    A count would show players the gaps that secret rolls leave, and would be reused after a restore.
    """
    event: EventRecord
    status: EventStatus | None = None
    size: int = 0
    """The bytes of its JSON, if it was read from storage."""

    @property
    def at(self) -> datetime:
        return _EPOCH + timedelta(microseconds=self.event.microsecond or int(self.id))
