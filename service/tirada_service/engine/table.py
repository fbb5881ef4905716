"""What one action has before it: the campaign, the characters that it asks for, and the dice."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from tirada_rules.dice import Dice, DiceSource, EnteredDice, SeededDice, ServerDice
from tirada_rules.dice.sources import DrawnFaces, RetriedDice, Thrown
from tirada_rules.house_rules import HouseRules
from tirada_rules.refusals import ErrorCode, Fault, Notice, Refusal, in_field, refused
from tirada_rules.ruleset import Ruleset
from tirada_rules.text import Text, say
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.errors.refusals import invalid, no_such_character, not_found, require_not_both
from tirada_service.engine.errors.request_errors import forbidden, token_needed
from tirada_service.engine.inputs import DiceInput
from tirada_service.model.erasing import mentions_to_keep
from tirada_service.model.events import StoredEvent
from tirada_service.model.ids import new_id
from tirada_service.model.records import (
    CampaignRecord,
    CharacterRecord,
    EventStatus,
    GameSystem,
    MemberRecord,
    Record,
    Role,
    Visibility,
)
from tirada_service.model.records.character import CharacterState
from tirada_service.store.campaigns.reads import ReadSet

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=CharacterState)


@dataclass(slots=True)
class TableCharacter(Generic[S]):
    """A character on the table. An action changes it by assigning to `state`, or to `record` for the rest."""

    record: CharacterRecord
    state: S

    @property
    def hidden(self) -> bool:
        return self.record.hidden

    def current(self) -> CharacterRecord:
        return self.record if self.state is self.record.state else self.record.with_state(self.state)


def is_hidden(participant: TableCharacter[Any] | None) -> bool:
    """Where bare numbers stand for a character, there is no participant and nothing to hide."""
    return participant is not None and participant.hidden


class Table(Generic[S]):
    SYSTEM: ClassVar[GameSystem | None] = None

    def __init__(
        self,
        caller: Caller,
        seat: Seat | None,
        reads: ReadSet,
        drawn: DrawnFaces | None = None,
        *,
        read_only: bool = False,
    ) -> None:
        self.caller = caller
        self.reads = reads
        self.limits = caller.budget.limits
        self.participants: dict[str, TableCharacter[S]] = {}
        """In the order that they were taken up."""
        self.others: dict[str, Record] = {}
        """Other records to write, by name."""
        self.deletions: list[Record] = []
        self.player_entered_dice = False
        self.dice_source: DiceSource | None = None
        """As in `EventRecord`. The engine sets it once the action has run."""
        self._seat, self._drawn, self._read_only = seat, drawn, read_only
        self._dice: Dice | None = None

    @property
    def seat(self) -> Seat:
        if self._seat is None:
            raise token_needed()
        return self._seat

    @property
    def house_rules(self) -> HouseRules:
        return self._seat.campaign.house_rules if self._seat else HouseRules()

    @property
    def campaign(self) -> CampaignRecord:
        """With whatever the action has changed in it."""
        changed = self.others.get(self.seat.campaign.record_name)
        return changed if isinstance(changed, CampaignRecord) else self.seat.campaign

    @property
    def ruleset(self) -> Ruleset[S]:
        return self.campaign.ruleset(self.limits)

    def need(self, character_ids: Iterable[str]) -> None:
        """Load several characters in one round trip, before taking them up one by one."""
        if self._seat:
            self.reads.need(map(CharacterRecord.named, character_ids))

    def anyone(self, id: str, field: str = "characterId", *, archived_too: bool = False) -> TableCharacter[S]:
        """A character of the campaign, whoever controls it. To all but GMs, one that is off stage does not exist."""
        if id not in self.participants:
            seat = self.seat
            if (record := self.reads.get(CharacterRecord, id)) is None or not seat.knows(record):
                raise no_such_character(id, field)
            if self._read_only:
                seat.require_sheet(record)
            if record.archived and not archived_too:
                es = f"{record.name} está en el archivo. Restáuralo."
                en = f"{record.name} is archived. Restore it."
                raise refused(ErrorCode.CHARACTER_ARCHIVED, es, en, field)
            state: Any = record.state
            self.participants[id] = TableCharacter(record, state)
        return self.participants[id]

    def leave_out(self, participant: TableCharacter[S]) -> None:
        """Take an unchanged character off the table, so that the event tells nothing of it."""
        del self.participants[participant.record.id]

    def own(self, id: str, field: str = "characterId", *, archived_too: bool = False) -> TableCharacter[S]:
        """A character that the caller may act with."""
        participant = self.anyone(id, field, archived_too=archived_too)
        self.require_control([participant])
        return participant

    def party(
        self, ids: Sequence[str], field: str = "characterIds", *, own: bool = True
    ) -> list[TableCharacter[S]]:
        if len(set(ids)) < len(ids):
            raise invalid(
                field,
                "Hay un personaje repetido en la lista.",
                "A character is in the list twice.",
            )
        self.need(ids)
        return [self.own(id, field) if own else self.anyone(id, field) for id in ids]

    def require_control(self, participants: Sequence[TableCharacter[S]]) -> None:
        """The caller must control one of them. For a query, it is enough to see their sheets."""
        if participants and not self._read_only:
            self.seat.require_control([each.record for each in participants])

    def require_gm_to(self, deed: Text) -> None:
        """Outside a campaign nothing is at stake, and nor is it in a query."""
        if self._seat and not self._read_only:
            self._seat.require_gm_to(deed)

    def add(
        self, state: S, *, npc: bool = False, visibility: Visibility = Visibility.SHOWN
    ) -> TableCharacter[S]:
        """A new character. Its maker controls it, unless it is an NPC."""
        controllers = () if npc else (self.seat.member_id,)
        record = CharacterRecord.of(new_id(), state, npc=npc, visibility=visibility, controllers=controllers)
        self.participants[record.id] = TableCharacter(record, state)
        return self.participants[record.id]

    def put(self, record: R) -> R:
        """Gives it as it will be written."""
        stored = self.reads.stored.get(record.record_name)
        if stored and isinstance(stored.record, type(record)):
            record = record.following(stored.record)
        written: list[Record] = [record]
        written += record.consequences(lambda name: self.others.get(name) or self.reads.named(name))
        self.others |= {each.record_name: each for each in written}
        return record

    def mentioned_in(self, kind: str, words: Text, but: Container[str]) -> tuple[str, ...]:
        """The ids of the members and characters that those words may name. To name one, an action must read it."""
        found = []
        for stored in self.reads.stored.values():
            if (record := stored.record) is None or record.id in but:
                continue
            if type(record) is CharacterRecord:
                found += [record.id] * (record.name in words.es)
            elif type(record) is MemberRecord and (
                record.id != self.seat.member_id or record.record_name in self.others
            ):
                found += [record.id] * (record.label in words.es)
        return mentions_to_keep(kind, self.seat.member_id, tuple(found))

    def cited(self, id: str, field: str = "eventId") -> tuple[StoredEvent, EventStatus]:
        """An earlier event, and what has become of it."""
        seat = self.seat
        if (entry := self.reads.event(id)) is None or not seat.sees_event(entry.event):
            raise not_found(Text("ningún evento", "event"), id, field)
        return entry, self.reads.get(EventStatus, id) or EventStatus(id)

    @contextmanager
    def hiding_refusals(self, participant: TableCharacter[S]) -> Iterator[None]:
        """Refusals tell the numbers of a sheet. Keep those of a hidden one from whoever may not see it."""
        try:
            yield
        except Refusal as refusal:
            if self.seat.sees_sheet(participant.record):
                raise
            message = say(
                "La ficha de {who}, que está oculta, no lo permite. Consulta al DJ.",
                "The sheet of {who}, which is hidden, does not allow it. Ask the GM.",
                who=participant.record.name,
            )
            raise Refusal(Fault(refusal.code, message, refusal.faults[0].field)) from None

    def dice(self, given: DiceInput | None) -> Dice:
        if self._dice is None:
            self._dice = self._choose_dice(given)
        return self._dice

    @property
    def thrown(self) -> Thrown:
        """What the server's own dice have shown so far, in a campaign."""
        return self._dice.thrown if isinstance(self._dice, RetriedDice) else []

    def dice_warnings(self) -> tuple[Notice, ...]:
        return self._dice.warnings() if self._dice else ()

    def _choose_dice(self, given: DiceInput | None) -> Dice:
        budget = self.caller.budget
        if given is None or (given.seed is None and given.faces is None):
            return ServerDice(budget) if self._drawn is None else RetriedDice(self._drawn, budget)
        if given.seed is not None:
            self.require_gm_to(Text("dar una semilla a los dados", "seed the dice"))
            with in_field("dice"):
                require_not_both(given, "seed", "faces")
            return SeededDice(given.seed, budget)
        if self._seat and self._seat.member.role is Role.PLAYER:
            if not self.house_rules.players_enter_dice:
                raise forbidden(
                    "En esta campaña solo el DJ introduce dados. Una regla de la casa puede permitirlo.",
                    "In this campaign only the GM enters dice. A house rule can allow it.",
                )
            self.player_entered_dice = True
        return EnteredDice(given.faces or (), budget)


class AnyTable(Table[CharacterState]):
    """For an action that serves both games."""
