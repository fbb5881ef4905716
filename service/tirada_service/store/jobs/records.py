"""What is stored of a job besides its order: its head, its status and its results."""

import hashlib
import hmac
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from tirada_rules.refusals import Notice
from tirada_rules.text import Text
from tirada_service.model.ids import microsecond_of
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.jobs.orders import ORDER_TYPES, JobKind
from tirada_service.model.jobs.status import JobStatus
from tirada_service.model.records import MemberRecord
from tirada_service.store.codec import decode
from tirada_service.store.jobs.keys import JobKey


@dataclass(frozen=True, slots=True)
class JobHead:
    """What is known of a job from its start."""

    key: JobKey
    kind: JobKind
    member_id: str
    actor: str
    total: int
    seed: str | None
    secret: str
    warnings: tuple[Notice, ...]
    id_key: str = ""
    """Makes the ids of its characters unguessable. A job that an earlier release started has none."""
    demotions: int | None = None
    """Its member's, when it started. None if an earlier release started it."""
    reason: str | None = None
    """For the events in which it saves characters."""

    @property
    def owner(self) -> str:
        return _owner(self.member_id, self.demotions)

    def character_id(self, place: int) -> str:
        """Of the character at this place in a batch or a roster. They sort by the job's age, then by place."""
        id = self.key.job_id
        if not self.id_key:
            return f"{id[:14]}{place:06x}{id[-4:]}"
        tail = hashlib.blake2s(b"%d" % place, key=self.id_key.encode(), digest_size=5).hexdigest()
        return f"{microsecond_of(id) + place:014x}{tail}"

    def file_secret(self, name: str) -> str:
        """Each file has its own, so a link that is passed on opens no other."""
        return hmac.new(self.secret.encode(), name.encode(), hashlib.sha256).hexdigest()[:32]


def job_owner(member: MemberRecord) -> str:
    """A demoted GM is a new owner, since what it started before may hold secrets."""
    return _owner(member.id, member.demotions)


def _owner(member_id: str, demotions: int | None) -> str:
    return f"{member_id}.{demotions}" if demotions else member_id


@dataclass(frozen=True, slots=True)
class Delivery:
    """What one chunk made or, for a job that succeeded, what all of them did."""

    parts: tuple[FilePart, ...] = ()
    warnings: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class JobRecord:
    """A job as it was when it was read."""

    head: JobHead
    status: JobStatus
    done: int
    saved: int
    """How many of its characters have joined the campaign: always the first so many."""
    created_at: datetime
    finished_at: datetime | None
    expires_at: datetime | None
    error: Text | None
    # These two can be long, and most readers want neither.
    stored_result: bytes | None
    stored_summary: bytes | None

    def made(self, character_id: str) -> bool:
        """Whether that is the id of one that it has saved, which holds its place."""
        by_age = microsecond_of(character_id) - microsecond_of(self.head.key.job_id)
        place = by_age if self.head.id_key else int(character_id[14:20], 16)
        return 0 <= place < self.saved and self.head.character_id(place) == character_id

    def saved_ids(self) -> list[str]:
        return [self.head.character_id(place) for place in range(self.saved)]

    @cached_property
    def result(self) -> Delivery:
        return decode(Delivery, self.stored_result) if self.stored_result else Delivery()

    @cached_property
    def summary(self) -> object | None:
        """Of the type that its order declares. None until the job has succeeded."""
        summary_type = ORDER_TYPES[self.head.kind].SUMMARY
        return decode(summary_type, self.stored_summary) if summary_type and self.stored_summary else None
