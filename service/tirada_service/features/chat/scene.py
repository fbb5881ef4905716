"""What a command is planned against: the campaign, as its sender may know it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from zlib import crc32

from tirada_rules.encounters import Side
from tirada_rules.names import fold
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text, verbatim
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.engine.inputs import DiceInput
from tirada_service.engine.table import AnyTable
from tirada_service.features.chat.names import Names, with_id
from tirada_service.features.encounters.stepping import running_records
from tirada_service.model.records import (
    CharacterRecord,
    ChatPreferences,
    EncounterRecord,
    GameSystem,
    Visibility,
    character_index,
    controlled_index,
)
from tirada_service.store.campaigns.listing import character_filters, list_ids
from tirada_service.store.campaigns.names import read_names
from tirada_service.store.campaigns.reads import ReadSet

NOBODY = ""
"""Whom a GM plays once its choice of a character has been refused."""


class Scene:
    """Like an action's table, it is laid again whenever something has to be loaded."""

    def __init__(self, caller: Caller, seat: Seat | None, reads: ReadSet, dice: DiceInput | None) -> None:
        self.caller, self.reads, self.dice = caller, reads, dice
        self.system: GameSystem | None = seat.campaign.system if seat else None
        self.discreet = False
        """As in `Plan`."""
        self.backstage = False
        """Likewise."""
        self.only_events = False
        """Whether the table reads nothing of the answer, unless the command makes an event that is open."""
        self.as_prose: Text | None = None
        """All that the table reads of a line that passes for prose unless it makes an event."""
        self.kept: ChatPreferences | None = None
        """The sender's preferences, if the command has changed them."""
        self.remarks: list[Text] = []
        """What to say after the results."""
        self._seat = seat
        self._acting: CharacterRecord | None = None

    @property
    def seat(self) -> Seat:
        if self._seat is None:
            raise forbidden(
                "Esto necesita el token de una campaña. Sin él valen /tira y /prob, con dados y números.",
                "This needs a campaign's token. Without one there are /roll and /odds, of dice and numbers.",
            )
        return self._seat

    @property
    def preferences(self) -> ChatPreferences:
        id = self._seat.member_id if self._seat else ""
        return (id and self.reads.get(ChatPreferences, id)) or ChatPreferences(id)

    @cached_property
    def everyone(self) -> Names:
        """The characters that the sender may know of."""
        return self._names(self.seat.known_characters(), search=True)

    @cached_property
    def on_stage(self) -> Names:
        """Those that players know of."""
        return self._names(character_index(archived=False, offstage_too=False), search=True)

    @cached_property
    def own(self) -> Names:
        """Those that the sender made or was given."""
        return self._names(controlled_index(self.seat.member_id), search=False)

    def named(self, typed: str) -> CharacterRecord:
        """Whom the sender means. From a GM, the table must not tell a name off stage from one that is mistyped."""

        try:
            return self.involve(self.everyone.find(typed))
        except Refusal:
            self.keep_private(backstage=True)
            raise

    def involve(self, id: str) -> CharacterRecord:
        """A character that the command is about."""
        if (record := self._record(id)).hidden:
            self.keep_private(backstage=record.visibility is Visibility.OFFSTAGE)
        return record

    def keep_private(self, *, backstage: bool = False) -> None:
        """For what is a secret, and for a slip that might have been one. What a player is told, anybody may be."""
        if self.seat.is_gm:
            self.discreet = self.only_events = True
            self.backstage |= backstage

    def act_as(self, typed: str) -> CharacterRecord:
        """For this line. Among a player's own characters, the start of a name need only tell those apart."""
        is_own = not self.seat.is_gm and self.own.fitting(typed)
        self._acting = self.involve(self.own.find(typed)) if is_own else self.named(typed)
        self.table.own(self._acting.id)
        return self._acting

    @property
    def table(self) -> AnyTable:
        """To ask what an action would be allowed."""
        return AnyTable(self.caller, self.seat, self.reads)

    @cached_property
    def encounters(self) -> dict[str, EncounterRecord]:
        """Those that are running, oldest first."""
        return {each.id: each for each in running_records(self.reads)}

    def npc_turns(self) -> tuple[list[CharacterRecord], int | None]:
        """For a GM: the NPCs of its own whose turn it is, and a number that changes when one of those passes."""
        states = [each.state for each in self.encounters.values()] if self.seat.is_gm else []
        turns = {id: state.turns for state in states if (id := state.current_id)}
        npcs = [each for each in self.records(list(turns)) if each.side is Side.FOES and not each.archived]
        # An export takes 31 bits.
        turn = crc32(repr([(each.id, turns[each.id]) for each in npcs]).encode()) >> 1
        return npcs, turn if npcs else None

    def played(self) -> CharacterRecord | None:
        """Who acts: the one that the line names, a GM's NPC on its turn, the one chosen, or the sender's only one."""
        if self._seat is None or self._acting:
            return self._acting
        chosen, (npcs, turn) = self.preferences.character_id, self.npc_turns()
        if npcs and turn != self.preferences.turn:
            return None if npcs[1:] else npcs[0]
        if chosen == NOBODY:
            return None
        record = self.reads.get(CharacterRecord, chosen) if chosen else None
        if record and not record.archived and self.seat.controls(record):
            return record
        ids = self._own_ids()
        return self._record(ids[0]) if len(ids) == 1 else None

    def actor(self) -> CharacterRecord:
        if record := self.played():
            return self.involve(record.id)
        if self.preferences.character_id == NOBODY:
            self.keep_private(backstage=True)
        if self.npc_turns()[0]:
            es = "Les toca a varios PNJ. Di cuál actúa, con /soy NOMBRE."
            en = "It is the turn of several NPCs. Say which acts, with /as NAME."
            raise refused(ErrorCode.INVALID_INPUT, es, en)
        if ids := self._own_ids():
            opening = Text("Di antes quién eres con /soy: ", "First say who you are with /as: ")
            raise self.own.refusal(ErrorCode.INVALID_INPUT, opening, ids)
        if self.seat.is_gm:
            es, en = "Elige antes un personaje: /soy NOMBRE.", "First choose a character: /as NAME."
        else:
            es, en = (
                "No llevas ningún personaje. Pide uno al DJ, o hazlo con /crea.",
                "You play no character. Ask the GM for one, or make one with /create.",
            )
        raise refused(ErrorCode.NOT_FOUND, es, en)

    def party(self, count: int) -> list[str]:
        """The ids of the first characters that are no NPCs. None of them is hidden."""

        async def read() -> list[str]:
            self.caller.budget.spend_search()
            store, index = self.caller.store, self.seat.known_characters()
            filters = character_filters(npc=False)
            return (await list_ids(store, self.seat.campaign.id, index, count, filters=filters)).ids

        return self.reads.looked_up(f"party of {count}", read)

    def is_alive(self, character: CharacterRecord) -> bool:
        return not self.seat.ruleset.is_dead(character.state)

    def records(self, ids: Sequence[str]) -> list[CharacterRecord]:
        self.reads.need(map(CharacterRecord.named, ids))
        return list(map(self._record, ids))

    def _own_ids(self) -> list[str]:
        return list(dict.fromkeys(id for ids in self.own.keys.values() for id in ids))

    def _record(self, id: str) -> CharacterRecord:
        return self.reads.existing(CharacterRecord, id)

    def _names(self, index: str, *, search: bool) -> Names:
        async def read() -> Mapping[str, Sequence[str]]:
            if search:
                self.caller.budget.spend_search()
            ids = await read_names(self.caller.store, self.seat.campaign.id, index)
            return ids | {fold(with_id(name, id)): [id] for name in ids if ids[name][1:] for id in ids[name]}

        def label(id: str) -> Text:
            name = self._record(id).name
            return verbatim(with_id(name, id) if fold(with_id(name, id)) in keys else name)

        keys = self.reads.looked_up(index, read)
        lacking = Text("No hay ningún personaje", "There is no character")
        return Names(keys, label, lacking, load=lambda ids: self.reads.need(map(CharacterRecord.named, ids)))
