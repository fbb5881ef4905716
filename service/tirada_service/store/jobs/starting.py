"""The commit that starts a job: its order, its reservation and its first ticket, all or none."""

import time
from dataclasses import dataclass

from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import say
from tirada_service.model.jobs.orders import Order
from tirada_service.model.jobs.status import JobStatus
from tirada_service.settings import Settings
from tirada_service.store import keys
from tirada_service.store.campaigns.commits import Commit, Quota, RedisCommand
from tirada_service.store.campaigns.quota import mebibytes
from tirada_service.store.codec import encode
from tirada_service.store.jobs import keys as job_keys
from tirada_service.store.jobs.pieces import FileBuffer
from tirada_service.store.jobs.records import JobHead
from tirada_service.store.jobs.tickets import QUEUE, TICKET_PREFIX, new_ticket

_OVERHEAD_BYTES = 1_024
"""What Redis spends on a job's keys. Counting it keeps jobs with no files from piling up without end."""
SHARE = 4
"""A campaign's files may take one part in this many of what the others leave, so some room is always left."""


@dataclass(frozen=True, slots=True)
class Reservation:
    """The room that a job takes from its start: bytes for its files, and places for its characters."""

    file_bytes: int
    """A generous guess. A job that outgrows it takes more of the budget, or fails if there is none."""
    saves: bool = False
    """Whether its characters join the campaign. Its chunks then run in order."""
    inputs: FileBuffer | None = None
    """Files that are stored with the order, for its task to read."""


def start_commit(
    head: JobHead, order: Order, reservation: Reservation, settings: Settings, home_limit: int
) -> Commit:
    """`home_limit` bounds the files of a small home, which anyone with an identity can have. It is 0 elsewhere."""
    key, (campaign, id), ticket = head.key, head.key, new_ticket(head.key)
    stored_head, stored_order, inputs = encode(head), encode(order), reservation.inputs or FileBuffer("")
    own = _OVERHEAD_BYTES + len(stored_head) + len(stored_order)
    held = own + inputs.stored_bytes + reservation.file_bytes
    limit = settings.max_job_file_bytes
    state: dict[str, str | bytes | int] = {
        "head": stored_head,
        "order": stored_order,
        "kind": head.kind.value,
        "status": JobStatus.QUEUED.value,
        "created": time.time_ns() // 10**6,
        "ttl": settings.job_ttl,
        "ticket": ticket.id,
        "in_order": int(reservation.saves),
        "own_bytes": own,
        "used": own + inputs.stored_bytes,
        "server_limit": limit,
        **({"home_limit": home_limit} if home_limit else {}),
        **dict.fromkeys(("next", "delivered", "done", "saved"), 0),
    }
    commands: list[RedisCommand] = [
        ("HSET", key.state, *(part for field in state.items() for part in field)),
        *(("HSET", key.pieces, *piece) for piece in inputs.pieces.items()),
        ("ZADD", keys.index(campaign, job_keys.INDEX), 0, f"{id}\t{head.owner}"),
        ("SADD", job_keys.UNFINISHED, key.name),
        ("SADD", job_keys.unfinished_of(campaign), id),
        ("HSET", job_keys.HELD, key.name, held),
        ("HINCRBY", job_keys.BYTES, campaign, held),
        ("HINCRBY", job_keys.bytes_of(campaign), "all", held),
        ("HSET", TICKET_PREFIX + ticket.id, *ticket.fields),
        ("RPUSH", QUEUE, ticket.id),
    ]
    if reservation.saves:
        commands += [("HSET", keys.reserved(campaign), id, head.total), ("HSET", key.permit, "open", -1)]
    quotas = [
        _room_for_a_job(campaign, settings.max_unfinished_jobs),
        _space_for(campaign, held, limit),
    ]
    if home_limit:
        quotas.insert(
            0, Quota((job_keys.bytes_of(campaign),), held, home_limit, lambda _: home_full(home_limit))
        )
    return Commit(quotas=quotas, commands=commands, outcome=id, will_grow=reservation.saves)


def home_full(limit: int) -> Refusal:
    message = say(
        "Los archivos de los trabajos de esta campaña no pueden pasar de {limit} (TIRADA_MAX_HOME_BYTES). "
        "Pide menos de una vez, o borra trabajos terminados.",
        "The files of this campaign's jobs may not pass {limit} (TIRADA_MAX_HOME_BYTES). "
        "Ask for less at a time, or delete finished jobs.",
        limit=mebibytes(limit),
    )
    return Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message))


def _room_for_a_job(campaign_id: str, limit: int) -> Quota:
    def refusal(unfinished: int) -> Refusal:
        message = say(
            "La campaña tiene {n} trabajos sin terminar, y el límite es {limit} (TIRADA_MAX_UNFINISHED_JOBS). "
            "Espera a que acabe alguno, o cancélalo.",
            "The campaign has {n} unfinished jobs, and the limit is {limit} (TIRADA_MAX_UNFINISHED_JOBS). "
            "Wait for one to end, or cancel it.",
            n=unfinished,
            limit=limit,
        )
        return Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message))

    return Quota((job_keys.unfinished_of(campaign_id),), 1, limit, refusal)


def _space_for(campaign_id: str, wanted: int, limit: int) -> Quota:
    def refusal(taken: int) -> Refusal:
        message = say(
            "Este trabajo necesita {wanted} para sus archivos, y a la campaña le quedan {left}: puede usar la "
            "cuarta parte de lo que las demás dejan de {limit} (TIRADA_MAX_JOB_FILE_BYTES). Pide menos de una vez, "
            "o borra trabajos terminados.",
            "This job needs {wanted} for its files, and the campaign has {left} left: it may use a quarter of what "
            "the others leave of {limit} (TIRADA_MAX_JOB_FILE_BYTES). Ask for less at a time, or delete finished jobs.",
            wanted=mebibytes(wanted),
            left=mebibytes(max(0, limit - taken) // SHARE),
            limit=mebibytes(limit),
        )
        return Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message))

    # The others' bytes, and SHARE times its own, must fit the limit. The server's total has its own once.
    counted = (job_keys.BYTES, *[job_keys.bytes_of(campaign_id)] * (SHARE - 1))
    return Quota(counted, wanted * SHARE, limit, refusal)
