"""A job as its caller sees it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from urllib.parse import quote

from tirada_rules.refusals import Notice, WarningCode
from tirada_rules.text import Text, say
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import Payload
from tirada_service.engine.views.nodes import Node
from tirada_service.features.jobs.readers import link_secret
from tirada_service.model.jobs.orders import JobKind
from tirada_service.model.jobs.status import JobStatus
from tirada_service.model.jobs.summaries import (
    BestBuilds,
    FightSummaries,
    FightSummary,
    RankedBuild,
    RollSummaries,
    RollSummary,
)
from tirada_service.shapes import implements
from tirada_service.store.jobs.records import JobRecord

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "jsonl": "application/jsonl",
    "pdf": "application/pdf",
    "png": "image/png",
    "zip": "application/zip",
}


@dataclass(frozen=True, slots=True)
class Progress:
    """How much of a job is done, in rolls, characters, sheets or fights."""

    done: int
    """How many are done."""
    total: int
    """How many there are to do."""


@dataclass(frozen=True, slots=True)
class JobFile:
    """A file that a job made."""

    name: str
    """Its name, which is safe to save it under."""
    size: int
    """Its length in bytes."""
    url: str
    """It holds a secret of its own, and lasts while the token that read it can read the job. It needs no header,
    so a browser or a phone can open it."""

    @property
    def content_type(self) -> str:
        """Its media type."""
        return content_type_of(self.name)


def content_type_of(name: str) -> str:
    return CONTENT_TYPES[name.rpartition(".")[2]]


def _partly_saved(record: JobRecord) -> Notice:
    message = say(
        "Antes de detenerse, este trabajo añadió a la campaña {saved} de sus {total} personajes. "
        "Deshacerlo los archiva todos.",
        "Before it stopped, this job added {saved} of its {total} characters to the campaign. "
        "Undoing it archives them all.",
        saved=record.saved,
        total=record.head.total,
    )
    return Notice(WarningCode.PARTLY_SAVED, message)


@implements(Node)
@dataclass(frozen=True)
class Job:
    """Work for the workers: a bulk roll, a batch of characters, a roster, sheets, simulated fights or a ranking."""

    _record: JobRecord
    _base_url: str
    _seat: Seat

    def identity(self) -> str:
        return self.id

    @property
    def id(self) -> str:
        """Its id."""
        return self._record.head.key.job_id

    @property
    def kind(self) -> JobKind:
        """What it makes."""
        return self._record.head.kind

    @property
    def member_id(self) -> str:
        """The member who started it."""
        return self._record.head.member_id

    @property
    def status(self) -> JobStatus:
        """How far it has come."""
        return self._record.status

    @property
    def progress(self) -> Progress:
        """How much is done."""
        return Progress(max(self._record.done, self._record.saved), self._record.head.total)

    @property
    def seed(self) -> str | None:
        """Given or drawn. Starting the job again with it gives the same results: rolls in any release,
        characters and fights in this one. Null for sheets."""
        return self._record.head.seed

    @property
    def error(self) -> Text | None:
        """Why it failed, and what to do about it."""
        return self._record.error

    @property
    def warnings(self) -> tuple[Notice, ...]:
        """What deserves a look, although it went ahead. One that stopped after adding characters has PARTLY_SAVED."""
        record = self._record
        stopped = record.status in (JobStatus.CANCELLED, JobStatus.FAILED)
        left = (_partly_saved(record),) if stopped and record.saved else ()
        return left + record.head.warnings + record.result.warnings

    @cached_property
    def files(self) -> list[JobFile]:
        """What it made. Empty unless it has succeeded."""
        head = self._record.head
        folder = f"{self._base_url}/files/{head.key.campaign_id}/{self.id}"
        return [
            JobFile(
                part.name,
                part.size,
                f"{folder}/{link_secret(head, part.name, self._seat)}/{quote(part.name)}",
            )
            for part in self._record.result.parts
        ]

    @property
    def roll_summary(self) -> RollSummary | None:
        """Of a bulk roll that has succeeded: all its rolls together."""
        summary = self._record.summary
        return summary.whole if isinstance(summary, RollSummaries) else None

    @property
    def line_summaries(self) -> tuple[RollSummary, ...]:
        """Of a bulk roll that was given a list and has succeeded: one for each line, in order."""
        summary = self._record.summary
        return summary.lines if isinstance(summary, RollSummaries) else ()

    @property
    def fight_summaries(self) -> tuple[FightSummary, ...]:
        """Of a fight simulation that has succeeded: one, or one for each number of the fighter that has `upTo`,
        rising."""
        summary = self._record.summary
        return summary.variants if isinstance(summary, FightSummaries) else ()

    @property
    def best_builds(self) -> tuple[RankedBuild, ...]:
        """Of a ranking that has succeeded: the five best of each class, with the best class first."""
        summary = self._record.summary
        return summary.builds if isinstance(summary, BestBuilds) else ()

    @property
    def saved_count(self) -> int:
        """How many characters it has added to the campaign. They stay unless `jobUndo` archives them."""
        return self._record.saved

    @property
    def created_at(self) -> datetime:
        """When it was asked for."""
        return self._record.created_at

    @property
    def finished_at(self) -> datetime | None:
        """When it succeeded, failed or was cancelled."""
        return self._record.finished_at

    @property
    def expires_at(self) -> datetime | None:
        """When it will be deleted with its files. Null until it has finished."""
        return self._record.expires_at


@dataclass(frozen=True, slots=True)
class JobPayload(Payload):
    """The answer of a mutation that starts or cancels a job."""

    job: Job
    """The job as it is now."""
