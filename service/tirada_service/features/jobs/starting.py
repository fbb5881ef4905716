"""Starting a job of any kind: an action makes a `JobPlan`, and `start` commits it."""

import secrets
from collections.abc import Awaitable, Mapping
from dataclasses import dataclass, replace

from tirada_rules.refusals import ErrorCode, Fault, Notice, Refusal, refused
from tirada_rules.text import Text, say
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import Access, Route
from tirada_service.engine.fields import Seed
from tirada_service.engine.inputs import KeyedInput, ReasonInput
from tirada_service.engine.recording import room_for
from tirada_service.engine.transaction import transact
from tirada_service.features.jobs.following import visible_job
from tirada_service.features.jobs.views import Job, JobPayload
from tirada_service.model.ids import new_id
from tirada_service.model.jobs.orders import CampaignRules, Order
from tirada_service.settings import Settings
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.records import JobHead
from tirada_service.store.jobs.starting import Reservation, start_commit
from tirada_service.store.jobs.state import arrange_queue, forget_expired


class SeededInput(KeyedInput):
    seed: Seed | None = None
    """The same seed and input give the same results, on any number of workers. Left out, one is drawn."""

    def chosen_seed(self) -> str:
        return secrets.token_hex(16) if self.seed is None else self.seed


@dataclass(frozen=True, slots=True)
class JobPlan:
    order: Order
    total: int
    """How many rolls, characters or sheets it makes. Its progress counts up to this."""
    reservation: Reservation
    seed: str | None = None
    warnings: tuple[Notice, ...] = ()


async def start(
    caller: Caller, access: Access, input: KeyedInput, planning: Awaitable[JobPlan]
) -> JobPayload:
    """Commit the job that is planned. A repeated idempotency key gets the first job, even if planning refuses."""
    plan: JobPlan | Refusal
    try:
        plan = await planning
    except Refusal as refusal:
        plan = refusal
    await forget_expired(caller.store)  # Workers do too, but there may be none.

    def decide(seat: Seat, _: ReadSet) -> Commit:
        seat.require(access.role, access.system)
        if isinstance(plan, Refusal):
            raise plan
        key, kind = JobKey(seat.campaign.id, new_id()), plan.order.KIND
        secret = secrets.token_hex(16)
        head = JobHead(
            key,
            kind,
            seat.member_id,
            seat.member.label,
            plan.total,
            plan.seed,
            secret,
            plan.warnings,
            secrets.token_hex(16),
            seat.member.demotions,
            input.reason if isinstance(input, ReasonInput) else None,
        )
        home_limit = caller.store.quota_of(seat.campaign) if seat.campaign.restricted else 0
        commit = start_commit(head, plan.order, plan.reservation, caller.settings, home_limit)
        if plan.reservation.saves:
            commit.quotas.append(room_for(key.campaign_id, plan.total, caller.settings.max_characters))
        return commit

    committed = await transact(caller, type(input).__name__, input, [], decide)
    key = JobKey(caller.credential().campaign_id, committed.outcome)
    await arrange_queue(caller.store, key)
    seat = await caller.seat()
    if record := await visible_job(caller, seat, key.job_id):
        return JobPayload(Job(record, caller.base_url, seat))
    raise refused(
        ErrorCode.NOT_FOUND,
        "El trabajo que se inició con esa clave ha caducado, se ha borrado o se perdió al restaurar una copia. "
        "Usa otra para repetirlo.",
        "The job that was started with that key has expired, been deleted or been lost in a restore. "
        "Use another to run it again.",
        "idempotencyKey",
    )


def campaign_rules(seat: Seat) -> CampaignRules:
    return CampaignRules(replace(seat.known_campaign, metadata={}, gm_notes=None), seat.limits)


def require_one_job(settings: Settings, setting: str, asked: int, things: Text, field: str) -> None:
    """`setting` is named as in `Settings`."""
    if asked > (limit := getattr(settings, setting)):
        message = say(
            "Serían {asked} {things}, y el límite de un trabajo es {limit} ({variable}). Repártelo en varios.",
            "That would be {asked} {things}, and the limit for one job is {limit} ({variable}). Split it up.",
            asked=asked,
            things=things,
            limit=limit,
            variable=f"TIRADA_{setting.upper()}",
        )
        raise Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message).at(field))


def job_route(kind: str, example: Mapping[str, object]) -> Route:
    """The route of an action that starts a job. Its answer is the job."""
    return Route(f"POST /v1/jobs/{kind}", example, status=202, location="/v1/jobs/{0.job.id}", spread="job")
