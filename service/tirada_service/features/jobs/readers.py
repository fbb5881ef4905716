"""Who may read a job, by a token or by a link: always with the rights that it has now."""

import hmac

from tirada_service.engine.access.seats import Seat
from tirada_service.engine.access.tokens import AN_ACCOUNT, holder_of
from tirada_service.model.records import AccountRecord, MemberRecord, Role
from tirada_service.model.records.token import unexpired
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.campaigns.store import Store
from tirada_service.store.jobs.records import JobHead, job_owner


def may_read(member: MemberRecord, head: JobHead) -> bool:
    """A GM reads any job. Others read their own, but none from before they were demoted."""
    return not member.removed and (member.role is Role.GM or head.owner == job_owner(member))


def link_secret(head: JobHead, name: str, seat: Seat) -> str:
    """It names the member that it was given to, and the token that asked. It lasts while they could ask again."""
    return _signed(head, name, ".".join(filter(None, (seat.member_id, seat.token_id, seat.through))))


async def link_opens(store: Store, head: JobHead, name: str, secret: str) -> bool:
    reader = secret.rpartition(".")[0]
    if not (reader or head.demotions is None):
        return False
    if not hmac.compare_digest(secret.encode(), _signed(head, name, reader).encode()):
        return False
    member_id, token_id, through, *_ = *(reader or head.member_id).split("."), "", ""
    holder_id = through or holder_of(token_id).removeprefix(AN_ACCOUNT) or member_id

    def opens(reads: ReadSet) -> bool:
        reads.need(map(MemberRecord.named, (member_id, holder_id)))
        member, holder = reads.get(MemberRecord, member_id), reads.get(MemberRecord, holder_id)
        if not (member and holder and may_read(member, head)):
            return False
        account = reads.get(AccountRecord, holder.account.account_id) if holder.account else None
        tokens = holder.tokens + (account.tokens if account and not holder.removed else ())
        return not token_id or any(each.id == token_id for each in unexpired(tokens))

    return await store.read(head.key.campaign_id, opens)


def _signed(head: JobHead, name: str, reader: str) -> str:
    """A link that an earlier release gave out names no reader, and counts as given to the job's author."""
    return f"{reader}.{head.file_secret(f'{reader}/{name}')}" if reader else head.file_secret(name)
