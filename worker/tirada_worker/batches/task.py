"""The tasks that make characters: a batch, and a roster."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, TypeVar

from tirada_rules.narration import annotated
from tirada_rules.refusals import Notice
from tirada_rules.text import Text, counted, first_few, say, verbatim
from tirada_service.model.adapters import adapter
from tirada_service.model.audience import Staging, audience_of
from tirada_service.model.differences import differences
from tirada_service.model.events import EventContent, EventRecord
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.jobs.orders import ROSTER_CHUNK, BatchOrder, RosterOrder, roster_chunk_type
from tirada_service.model.records import CharacterRecord, Visibility
from tirada_service.model.records.character import CharacterState
from tirada_service.store.jobs.pieces import FileBuffer
from tirada_worker.batches.files import CharacterWriter
from tirada_worker.task import Task, cut

OrderT = TypeVar("OrderT", bound=BatchOrder | RosterOrder)

_BATCH_CHUNK = 2_000
_SAVED_CHUNK = 500
"""Each is one commit, which holds up every other, and one event."""
_CHUNK_BYTES = 2**20
"""A template may be large, and each character is a copy of it."""


class _CharactersTask(Task[OrderT]):
    SOURCE: ClassVar[Text]
    NAMED: ClassVar = 0
    """How many of a chunk's characters its event names."""

    def _write(
        self, places: range, made: Sequence[CharacterState], files: FileBuffer
    ) -> list[CharacterRecord]:
        npc = self.order.npc
        records = [
            CharacterRecord.of(
                self.head.character_id(place),
                character,
                npc=npc,
                visibility=Visibility.OFFSTAGE if npc else Visibility.SHOWN,
                controllers=() if npc else (self.head.member_id,),
            )
            for place, character in zip(places, made, strict=True)
        ]
        self._files.write(records, files, first=places.start == 0)
        return records

    @cached_property
    def _files(self) -> CharacterWriter:
        return CharacterWriter(self.order, self.head.member_id)

    async def _save(self, kind: str, places: range, records: list[CharacterRecord]) -> None:
        """Add a chunk's characters to the campaign. As with any creation, undoing its event archives them."""
        summary = say(
            "La campaña recibe {some} de {source}: del {first} al {last} de {total}.",
            "The campaign gains {some} from {source}: {first} to {last} of {total}.",
            some=counted(len(records), Text("personaje", "character"), Text("personajes", "characters")),
            source=self.SOURCE,
            first=places.start + 1,
            last=places.stop,
            total=self.head.total,
        )
        if self.NAMED:
            summary += verbatim(" ") + first_few([each.name for each in records], self.NAMED) + "."
        audience = audience_of(self.head.member_id, records, Staging.PREPARES)
        event = EventRecord(
            kind=kind,
            member_id=self.head.member_id,
            actor=self.head.actor,
            content=EventContent(annotated(summary, self.head.reason, None)),
            reason=self.head.reason,
            secret_for=audience.secret_for,
            character_ids=tuple(each.id for each in records),
            hidden_ids=audience.hidden_ids,
            differences=tuple(d for each in records for d in differences(replace(each, archived=True), each)),
        )
        await self.storage.save(records, event)


class BatchTask(_CharactersTask[BatchOrder]):
    SOURCE = Text("un lote", "a batch")

    @cached_property
    def chunks(self) -> list[range]:
        size = _SAVED_CHUNK if self.order.save else _BATCH_CHUNK
        return cut(self.order.count, min(size, 1 + _CHUNK_BYTES // (1 + self.order.recipe.size)))

    async def run(self, places: range, files: FileBuffer) -> Sequence[Notice]:
        records = self._write(places, self._characters[places.start : places.stop], files)
        if self.order.save:
            await self._save(self.order.recipe.EVENT_KIND, places, records)
        return ()

    @cached_property
    def _characters(self) -> Sequence[CharacterState]:
        return self.order.characters()


class RosterTask(_CharactersTask[RosterOrder]):
    SOURCE = Text("una lista", "a roster")
    NAMED = 3

    @cached_property
    def chunks(self) -> list[range]:
        return cut(self.head.total, ROSTER_CHUNK)

    @property
    def inputs(self) -> Sequence[FilePart]:
        return self.order.chunks

    async def run(self, places: range, files: FileBuffer) -> Sequence[Notice]:
        stored = await self.storage.read(self.inputs[self.chunks.index(places)])
        made = adapter(roster_chunk_type(self.order.rules)).validate_json(stored)
        await self._save(self.order.EVENT_KIND, places, self._write(places, made, files))
        return ()
