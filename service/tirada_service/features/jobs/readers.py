"""Who may read a job, by a token or by a link: always with the rights that it has now."""

import hmac

from tirada_service.engine.access.seats import Seat
from tirada_service.engine.access.tokens import holder_of
from tirada_service.model.records import MemberRecord, Role
from tirada_service.store.campaigns.store import Store
from tirada_service.store.jobs.records import JobHead, job_owner


def may_read(member: MemberRecord, head: JobHead) -> bool:
    """A GM reads any job. Others read their own, but none from before they were demoted."""
    return not member.removed and (member.role is Role.GM or head.owner == job_owner(member))


def link_secret(head: JobHead, name: str, seat: Seat) -> str:
    """It names the member that it was given to, and the token that asked. It lasts while they could ask again."""
    return _signed(head, name, f"{seat.member_id}.{seat.token_id}")


async def link_opens(store: Store, head: JobHead, name: str, secret: str) -> bool:
    reader = secret.rpartition(".")[0]
    if not (reader or head.demotions is None):
        return False
    if not hmac.compare_digest(secret.encode(), _signed(head, name, reader).encode()):
        return False
    member_id, _, token_id = (reader or head.member_id).partition(".")
    ids = [member_id, holder_of(token_id) or member_id]
    reads = await store.load(head.key.campaign_id, map(MemberRecord.named, ids))
    member, holder = (reads.get(MemberRecord, id) for id in ids)
    return bool(member and holder and may_read(member, head) and (not token_id or holder.token(token_id)))


def _signed(head: JobHead, name: str, reader: str) -> str:
    """A link that an earlier release gave out names no reader, and counts as given to the job's author."""
    return f"{reader}.{head.file_secret(f'{reader}/{name}')}" if reader else head.file_secret(name)
