"""Running a job in this process, with no Redis. It gives the same results as workers would."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tirada_rules.refusals import Notice
from tirada_service.model.events import EventRecord
from tirada_service.model.ids import new_id
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.jobs.orders import Order
from tirada_service.model.records import CampaignRecord, CharacterRecord
from tirada_service.settings import Settings
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.pieces import FileBuffer, joined
from tirada_service.store.jobs.records import JobHead
from tirada_worker.runner.tasks import task_type_for


@dataclass(slots=True)
class LocalStorage:
    """A job's files, compressed in memory. There is no campaign: extend this for a task that needs one."""

    parts: list[FilePart] = field(default_factory=list)
    pieces: dict[str, bytes] = field(default_factory=dict)

    def keep(self, files: FileBuffer) -> None:
        self.parts += files.parts
        self.pieces |= files.pieces

    def stream(self, part: FilePart) -> Iterator[bytes]:
        return (zlib.decompress(self.pieces[piece]) for piece in part.pieces)

    async def read(self, part: FilePart) -> bytes:
        return b"".join(self.stream(part))

    async def load(self, character_ids: Sequence[str]) -> tuple[CampaignRecord, list[CharacterRecord]]:
        raise TypeError("This job reads a campaign, so it needs a server.")

    async def save(self, characters: Sequence[CharacterRecord], event: EventRecord) -> None:
        raise TypeError("This job adds to a campaign, so it needs a server.")


@dataclass(frozen=True, slots=True)
class LocalResult:
    summary: object | None
    warnings: list[Notice]
    files: list[FilePart]
    """The storage streams them."""


async def run_locally(
    order: Order, total: int, storage: LocalStorage, settings: Settings, advance: Callable[[int], None]
) -> LocalResult:
    """`advance` is told how many of the `total` each chunk has done. A `Refusal` is the job's failure."""
    head = JobHead(JobKey(new_id(), new_id()), order.KIND, "", "", total, None, "", ())
    task, warnings = task_type_for(type(order))(head, order, storage, settings), list[Notice]()
    for number, places in enumerate(task.chunks):
        warnings += await task.run(places, files := FileBuffer(str(number)))
        storage.keep(files)
        advance(len(places))
    summary = await task.close(storage.parts, files := FileBuffer("closing"))
    storage.keep(files)
    return LocalResult(summary, warnings, joined(part for part in storage.parts if not part.scratch))
