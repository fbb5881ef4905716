"""Who can get into a campaign now and what it has erased, so that replacing it with its backup brings neither back."""

from collections.abc import Iterable, Iterator

from tirada_service.model.records import (
    AccountLink,
    Bans,
    CampaignRecord,
    Erasure,
    ExternalIdRecord,
    InvitationRecord,
    MemberRecord,
    Record,
    WebhookRecord,
)
from tirada_service.store import keys
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.campaigns.store import Store

ACCESS_TYPES = (MemberRecord, WebhookRecord, ExternalIdRecord, InvitationRecord, AccountLink, Erasure, Bans)
_KINDS = {each.KIND for each in ACCESS_TYPES}


async def access_now(store: Store, campaign_id: str) -> ReadSet:
    """Its records of those types, and its own, which a new one stamps. There are none if it is not in play."""
    stamps = store.redis.hscan_iter(keys.stamps(campaign_id), count=1_000)
    names = [name.decode() async for name, _ in stamps if name.decode().partition(":")[0] in _KINDS]
    in_play = await store.redis.hexists(keys.records(campaign_id), CampaignRecord.named(campaign_id))
    return await store.load(campaign_id, [CampaignRecord.named(campaign_id), *names] if in_play else [])


def erasures_in(now: ReadSet) -> list[Erasure]:
    return [each.record for each in now.stored.values() if isinstance(each.record, Erasure)]


def still_standing(backed_up: Iterable[Record], now: ReadSet) -> Iterable[Record]:
    """The backup's records of those types, less all the access that has ended since."""
    present = {name: each.record for name, each in now.stored.items() if each.record}
    kept = {each.record_name: each for each in backed_up}
    standing: dict[str, Record] = {}
    for name, record in kept.items():
        match record, present.get(name):
            case MemberRecord() as member, MemberRecord() as current_member:
                standing[name] = member.within(current_member)
            case AccountLink() as link, AccountLink() as current_link:
                standing[name] = link.within(current_link)
            case InvitationRecord() as invitation, InvitationRecord() as current_invitation:
                standing[name] = invitation.within(current_invitation)
            case InvitationRecord() as invitation, None if not _is_unseen(invitation, kept, present):
                pass
            case WebhookRecord(), WebhookRecord() as webhook:
                standing[name] = webhook  # Only its issuers ever change, and any that is restored is off.
            case _:
                standing[name] = record
    return (standing | {each.record_name: each for each in _shut_out(present)}).values()


def _is_unseen(invitation: InvitationRecord, kept: dict[str, Record], present: dict[str, Record]) -> bool:
    """Whether the backup has a later version of its issuer than is here, as on a spare server."""
    name = MemberRecord.named(invitation.issuers[-1] if invitation.issuers else "")
    then, now = kept.get(name), present.get(name)
    if isinstance(then, MemberRecord) and isinstance(now, MemberRecord):
        return then.revision > now.revision
    return then is not None or not present


def _shut_out(present: dict[str, Record]) -> Iterator[Record]:
    """Even one who came after the backup, whom a delegate token would otherwise take for a newcomer."""
    for record in present.values():
        if isinstance(record, MemberRecord) and record.removed:
            yield record
            link = ExternalIdRecord(ExternalIdRecord.id_for(record.external_id or ""), record.id)
            if present.get(link.record_name) == link:
                yield link
        elif isinstance(record, Erasure | Bans) or (isinstance(record, AccountLink) and record.barred_at):
            yield record


def home_owners(records: Iterable[Record]) -> list[str]:
    """The account whose home has these records, if it is one."""
    members = (each for each in records if isinstance(each, MemberRecord) and not each.removed)
    return [each.account.account_id for each in members if each.account and each.account.home]
