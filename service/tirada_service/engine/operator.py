"""Running an action for whoever runs the server, or for a deleted account: neither has a token."""

from collections.abc import Callable
from typing import TypeVar

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.departures import follow_access
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import operation_name
from tirada_service.engine.errors.refusals import gone_since
from tirada_service.engine.inputs import EventInput
from tirada_service.engine.recording import to_commit
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.model.events import START
from tirada_service.model.records import CampaignRecord, MemberRecord, Role
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.reads import ReadSet

E = TypeVar("E", bound=EventInput)

_OPERATOR = MemberRecord("f" * 24, Role.GM, "Tirada")


async def as_operator(
    caller: Caller,
    campaign_id: str,
    action: Callable[[AnyTable, E], Report],
    input: E,
    member_id: str | None = None,
) -> None:
    """As that member, or else as a GM called Tirada. The action throws no dice."""

    def decide(reads: ReadSet) -> Commit:
        member = reads.get(MemberRecord, member_id) if member_id else _OPERATOR
        if (campaign := reads.get(CampaignRecord, campaign_id)) is None or member is None:
            raise gone_since()
        seat = Seat(
            caller.language,
            campaign,
            caller.budget.limits,
            member.id,
            is_gm=member.role is Role.GM,
            member=member,
            token_id="",
            last_event_id=START,
        )
        table = AnyTable(caller, seat, reads)
        commit = to_commit(table, operation_name(action), input, action(table, input).explained(input.reason))
        follow_access(commit, seat, reads, caller.store)
        return commit

    await caller.store.transact(campaign_id, [CampaignRecord.named(campaign_id)], decide)
