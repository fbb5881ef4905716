"""A worker's side of a job: it leases a chunk, does it, and delivers it. A chunk's first delivery is the one kept."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from tirada_rules.refusals import ErrorCode, Fault, Notice, Refusal
from tirada_rules.text import Text, say
from tirada_service.model.audience import after_showing
from tirada_service.model.events import EventRecord
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.records import CampaignRecord, CharacterRecord
from tirada_service.store import keys
from tirada_service.store.campaigns.commits import Commit, Quota
from tirada_service.store.campaigns.quota import mebibytes
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import decode, encode
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.pieces import FileBuffer, joined, read_part
from tirada_service.store.jobs.records import Delivery
from tirada_service.store.jobs.starting import SHARE, home_full
from tirada_service.store.jobs.state import call_script
from tirada_service.store.jobs.tickets import new_ticket

LEASE_SECONDS = 6
"""A chunk whose worker has been silent for this long goes to another.

RQ takes minutes to notice a killed worker, so chunks have leases of their own.
"""
MOST_TRIES = 8
"""A job fails once this many leases on one of its chunks have lapsed."""

_KEEPS_DYING = Text(
    f"El proceso que hacía este trabajo se interrumpió {MOST_TRIES} veces en el mismo punto. Prueba con uno "
    "más pequeño, y avisa a quien administra el servidor: puede que le falte memoria.",
    f"The worker was cut short {MOST_TRIES} times at the same point of this job. Try a smaller one, and tell "
    "whoever runs the server: it may be short of memory.",
)


class JobOver(Exception):
    """The job was cancelled or deleted meanwhile, or its campaign was."""


class _SavedBefore(Exception):
    """An earlier attempt at this chunk got as far as saving its characters."""


@dataclass(frozen=True, slots=True)
class Assignment:
    """One worker's hold on one job, for as long as it runs one ticket."""

    store: Store
    key: JobKey
    ticket: str

    async def claim(self, chunks: int, *, give_way: bool, only_closing: bool = False) -> int | None:
        """Lease the next chunk. Number `chunks` is the closing, which comes once all the others are in.

        None if there is nothing to take. With `give_way`, only the closing is taken while another job waits.
        """
        verdict, details = await call_script(
            self.store,
            "claim",
            self.key,
            ticket=self.ticket,
            lease_milliseconds=LEASE_SECONDS * 1000,
            closing=chunks,
            give_way=give_way,
            only_closing=only_closing,
            most_tries=MOST_TRIES,
            error=encode(_KEEPS_DYING),
            spare_ticket=asdict(new_ticket(self.key)),
        )
        return details[0] if verdict == "chunk" else None

    async def renew(self) -> None:
        await call_script(
            self.store,
            "renew",
            self.key,
            acknowledged=False,
            ticket=self.ticket,
            lease_milliseconds=LEASE_SECONDS * 1000,
        )

    async def deliver(self, chunk: int, done: int, files: FileBuffer, warnings: Sequence[Notice]) -> None:
        """Store what a chunk made, and end its lease. `done` is added to the job's progress."""
        delivery = encode(Delivery(tuple(files.parts), tuple(warnings)))
        await self._store_files(
            "deliver", files, len(delivery), ticket=self.ticket, chunk=chunk, done=done, delivery=delivery
        )

    async def deliveries(self, chunks: int) -> list[Delivery]:
        found: Any = await self.store.redis.hmget(self.key.chunks, [str(chunk) for chunk in range(chunks)])
        if None in found:
            raise JobOver
        return [decode(Delivery, each) for each in found]

    async def succeed(
        self, parts: Sequence[FilePart], last: FileBuffer, warnings: Sequence[Notice], summary: object | None
    ) -> None:
        """`parts` are all that were stored before the closing, which wrote `last`."""
        files = joined(part for part in (*parts, *last.parts) if not part.scratch)
        result = encode(Delivery(tuple(files), tuple(warnings)))
        stored_summary = b"" if summary is None else encode(summary)
        await self._store_files(
            "succeed",
            last,
            len(result) + len(stored_summary),
            result=result,
            summary=stored_summary,
            scratch=[piece for part in parts if part.scratch for piece in part.pieces],
        )

    async def fail(self, why: Text) -> None:
        """It does nothing once the lease has lapsed: the chunk is then another worker's to do, or to fail at."""
        await call_script(self.store, "fail", self.key, ticket=self.ticket, error=encode(why))

    async def read(self, part: FilePart) -> bytes:
        return await read_part(self.store, self.key, part)

    async def load(self, character_ids: Sequence[str]) -> tuple[CampaignRecord, list[CharacterRecord]]:
        """The campaign and these characters, as they are now."""
        campaign_id = self.key.campaign_id
        names = [CampaignRecord.named(campaign_id), *map(CharacterRecord.named, character_ids)]
        reads = await self.store.load(campaign_id, names)
        campaign = reads.get(CampaignRecord, campaign_id)
        characters = [record for id in character_ids if (record := reads.get(CharacterRecord, id))]
        if campaign is None or len(characters) < len(character_ids):  # Only deleting a campaign removes one.
            raise JobOver
        return campaign, characters

    async def save(self, characters: Sequence[CharacterRecord], event: EventRecord) -> None:
        """Add characters to the campaign, in the room that the job reserved, unless they are there already."""
        key, count = self.key, len(characters)

        def decide(reads: ReadSet) -> Commit:
            if (campaign := reads.get(CampaignRecord, key.campaign_id)) is None:
                raise JobOver
            if reads.get(CharacterRecord, characters[0].id):
                raise _SavedBefore
            # The permit holds -1, so this quota is passed once it is gone, and a cancelled job adds no one.
            permit = Quota((key.permit,), 0, -1, lambda _: JobOver())
            revealed = after_showing(campaign, characters)
            return Commit(
                [*characters, *([] if revealed is campaign else [revealed.following(campaign)])],
                event=replace(event, reveals=revealed is not campaign),
                quotas=[permit],
                commands=[
                    ("HINCRBY", keys.reserved(key.campaign_id), key.job_id, -count),
                    ("HINCRBY", key.state, "saved", count),
                ],
            )

        names = (CampaignRecord.named(key.campaign_id), characters[0].record_name)
        try:
            await self.store.transact(key.campaign_id, names, decide)
        except _SavedBefore:
            return

    async def _store_files(self, operation: str, files: FileBuffer, other_bytes: int, **fields: Any) -> None:
        size = files.stored_bytes + other_bytes
        verdict, limits = await call_script(
            self.store, operation, self.key, pieces=files.pieces, size=size, share=SHARE, **fields
        )
        if verdict == "home full":
            raise home_full(limits[0])
        if verdict == "full":
            message = say(
                "Sus archivos no caben: una campaña puede usar la cuarta parte de lo que las demás dejan de {limit} "
                "(TIRADA_MAX_JOB_FILE_BYTES). Pide menos de una vez, o borra trabajos terminados.",
                "Its files do not fit: a campaign may use a quarter of what the others leave of {limit} "
                "(TIRADA_MAX_JOB_FILE_BYTES). Ask for less at a time, or delete finished jobs.",
                limit=mebibytes(limits[0]),
            )
            raise Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message))
