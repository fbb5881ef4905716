"""Running an action for whoever runs the server, who is no member and has no token."""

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
    caller: Caller, campaign_id: str, action: Callable[[AnyTable, E], Report], input: E
) -> None:
    """With a GM's rights. The action throws no dice, and its event's actor is Tirada."""

    def decide(reads: ReadSet) -> Commit:
        if (campaign := reads.get(CampaignRecord, campaign_id)) is None:
            raise gone_since()
        seat = Seat(
            caller.language,
            campaign,
            caller.budget.limits,
            _OPERATOR.id,
            is_gm=True,
            member=_OPERATOR,
            token_id="",
            last_event_id=START,
        )
        table = AnyTable(caller, seat, reads)
        commit = to_commit(table, operation_name(action), input, action(table, input).explained(input.reason))
        follow_access(commit, seat, reads, caller.store)
        return commit

    await caller.store.transact(campaign_id, [CampaignRecord.named(campaign_id)], decide)
