"""What every kind of job has in common: chunks that any worker can do, any number of times, and a closing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, get_args

from tirada_rules.refusals import Notice
from tirada_service.model.events import EventRecord
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.jobs.orders import Order
from tirada_service.model.records import CampaignRecord, CharacterRecord
from tirada_service.settings import Settings
from tirada_service.store.jobs.pieces import FileBuffer
from tirada_service.store.jobs.records import JobHead

OrderT = TypeVar("OrderT", bound=Order)


class TaskStorage(Protocol):
    """All that a task may ask of storage. In a worker it is the `Assignment`, which asks Redis."""

    async def read(self, part: FilePart) -> bytes:
        """One of the job's inputs, or what one of its chunks wrote."""

    async def load(self, character_ids: Sequence[str]) -> tuple[CampaignRecord, list[CharacterRecord]]:
        """The campaign and these characters, as they are now."""

    async def save(self, characters: Sequence[CharacterRecord], event: EventRecord) -> None:
        """Add characters to the campaign, unless they are there already."""


@dataclass(frozen=True)
class Task(ABC, Generic[OrderT]):
    """The work of one kind of job. A class that extends `Task[SomeOrder]` is given every order of that type.

    An instance lives for one run. A `Refusal` fails the job, with its message.
    """

    head: JobHead
    order: OrderT
    storage: TaskStorage
    settings: Settings

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        [order_type] = get_args(vars(cls)["__orig_bases__"][0])
        if not isinstance(order_type, TypeVar):
            TASK_TYPES[order_type] = cls

    @property
    @abstractmethod
    def chunks(self) -> Sequence[range]:
        """The job's rolls, characters or sheets, cut the same way by every worker."""

    @property
    def inputs(self) -> Sequence[FilePart]:
        """What was stored with the order."""
        return ()

    @abstractmethod
    async def run(self, places: range, files: FileBuffer) -> Sequence[Notice]:
        """Write one chunk's files, and give its warnings. Parts of one name are joined in the chunks' order."""

    async def close(self, parts: Sequence[FilePart], files: FileBuffer) -> object | None:
        """Write whatever has to wait for the parts of every chunk. Gives the order's `SUMMARY`, if it has one."""
        return None


TASK_TYPES: dict[type[Order], type[Task[Any]]] = {}
"""Of the modules that have been imported. `runner.tasks` imports them all."""


def cut(total: int, size: int) -> list[range]:
    return [range(first, min(first + size, total)) for first in range(0, total, size)]
