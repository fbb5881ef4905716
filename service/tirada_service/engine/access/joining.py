"""Making members: the room for one more, and the person that a delegate token names for the first time."""

from dataclasses import replace

from tirada_rules.refusals import ErrorCode, refused
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.delegation import is_newcomer
from tirada_service.model.ids import new_id
from tirada_service.model.records import MEMBERS, MOST_MEMBERS, ExternalIdRecord
from tirada_service.store import keys
from tirada_service.store.campaigns.commits import Commit, Quota
from tirada_service.store.campaigns.reads import ReadSet


def room_for_a_member(campaign_id: str) -> Quota:
    full = refused(
        ErrorCode.LIMIT_EXCEEDED,
        f"El límite es de {MOST_MEMBERS} miembros por campaña. Quita alguno.",
        f"The limit is {MOST_MEMBERS} members to a campaign. Remove one.",
    )
    return Quota((keys.index(campaign_id, MEMBERS),), 1, MOST_MEMBERS, lambda _: full)


async def join(caller: Caller, label: str | None) -> None:
    """Store the person that the caller acts for, if it is new. Of calls that race, one does."""
    if not is_newcomer((await caller.seat()).member):
        return
    credential = caller.credential()

    def decide(reads: ReadSet) -> Commit:
        newcomer = caller.seat_in(reads, credential).member
        if not is_newcomer(newcomer):
            return Commit()
        member = replace(
            newcomer, id=new_id(), label=label or newcomer.label[: caller.budget.limits.name_length]
        )
        return Commit(
            [member, ExternalIdRecord(newcomer.id, member.id)],
            quotas=[room_for_a_member(credential.campaign_id)],
        )

    await caller.store.transact(credential.campaign_id, credential.record_names(), decide)
    caller.start_afresh()
