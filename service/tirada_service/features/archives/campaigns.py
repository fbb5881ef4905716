"""What a caller or the operator does to a whole campaign."""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from typing import TextIO

from tirada_rules.names import fold
from tirada_rules.refusals import ErrorCode, Refusal
from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.issuing import IssuedToken, TokenIssue
from tirada_service.engine.access.joining import ready_to_join, with_account
from tirada_service.engine.access.tokens import issue_token
from tirada_service.engine.declaration import MANAGER, Payload, Route, mutation
from tirada_service.engine.errors.refusals import invalid, not_found
from tirada_service.engine.fields import Name
from tirada_service.engine.inputs import Input, KeyedInput
from tirada_service.engine.transaction import found_campaign
from tirada_service.features.archives.importing import import_campaign
from tirada_service.features.campaigns.actions import CampaignCreatePayload
from tirada_service.features.campaigns.views import Campaign
from tirada_service.model.ids import new_id
from tirada_service.model.records import (
    MEMBERS,
    MOST_MEMBERS,
    MOST_TOKENS,
    CampaignRecord,
    MemberRecord,
    Role,
)
from tirada_service.store.archives.claims import delete_campaign, sweep
from tirada_service.store.archives.snapshots import CampaignGone
from tirada_service.store.campaigns import foundings
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.listing import list_ids, load_all
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.campaigns.store import Store
from tirada_service.store.health import await_replicas


class CampaignDeleteInput(Input):
    """The confirmation that the caller's campaign is to be deleted."""

    name: Name
    """The campaign's name, in any case and with or without accents."""


@dataclass(frozen=True, slots=True)
class CampaignDeletePayload(Payload):
    """The answer of `campaignDelete`."""

    campaign_id: str
    """The campaign that no longer exists."""


@mutation(MANAGER, Route("DELETE /v1/campaign", {"name": "La Marca"}))
async def campaign_delete(caller: Caller, input: CampaignDeleteInput) -> CampaignDeletePayload:
    """Delete the campaign for good, with its characters, history and jobs. Its tokens and subscriptions end."""
    # A retry finds its token gone, and may take that for success only once replicas have the deletion.
    await await_replicas(caller.store)
    campaign = (await caller.seat()).campaign
    if fold(input.name) != fold(campaign.name):
        raise invalid(
            "name",
            f"La campaña se llama «{campaign.name}». Escribe su nombre para borrarla.",
            f'The campaign is called "{campaign.name}". Give its name to delete it.',
        )
    await require_no_home(caller.store, campaign.id)
    await delete_campaign(caller.store, campaign.id)
    caller.start_afresh()
    await sweep(caller.store)
    return CampaignDeletePayload(campaign.id)


async def require_no_home(store: Store, campaign_id: str) -> None:
    founder = (await list_ids(store, campaign_id, MEMBERS, 1)).ids
    if any(
        each.account and each.account.home
        for each in await load_all(store, campaign_id, MemberRecord, founder)
    ):
        raise invalid(
            "name",
            "Esta campaña es la casa de una cuenta, y solo se borra con ella.",
            "This campaign is an account's home, and is deleted only with the account.",
        )


class CampaignImportInput(KeyedInput):
    digest: str
    """Of the file, by which a retry is known to be of the same one."""


async def campaign_import(caller: Caller, file: TextIO, input: CampaignImportInput) -> CampaignCreatePayload:
    """For a caller who has passed `require_signup`, which comes before its file is taken."""
    await ready_to_join(caller, None)
    # An account joins in the commit that a key leads to.
    issue = TokenIssue(
        caller, input.idempotency_key or (secrets.token_hex(16) if caller.has_account else None)
    )
    importing = partial(import_campaign, caller.store, caller.settings, file, caller.language)

    def decide(id: str, reads: ReadSet) -> Commit:
        if not caller.has_account:
            return issue.commit(id, arrival.gm)
        commit = issue.commit(id, arrival.gm, expires_at=caller.account_in(reads)[1].expires_at)
        with_account(commit, caller, reads, id, key=None, delegate=False)
        return commit

    if issue.name is None:
        arrival = await importing()
        id, issued = arrival.campaign.id, IssuedToken(arrival.token, arrival.token_id)
    else:
        # The file is too much for one commit. So it comes first, and the commit issues the GM's token.
        id, made = await foundings.campaign_for(caller.store, foundings.RECEIPT_START + issue.name)
        if not made:
            arrival = await importing(campaign_id=id)
        try:
            founded = await found_campaign(caller, "campaignImport", input, issue.name, decide)
        except Refusal as refusal:
            if refusal.code is ErrorCode.LIMIT_EXCEEDED and not made:  # Nobody has a way into it.
                await delete_campaign(caller.store, id)
            raise
        issued = await issue.issued(*founded)
    return CampaignCreatePayload(await Campaign.read_by(caller.at(id, issued.token)), issued.token, issued.id)


async def rescue_token(
    store: Store, campaign_id: str, member_id: str | None = None
) -> tuple[MemberRecord, str]:
    """A new token for that GM, or for the campaign's first. Where none is left, the member named becomes one.

    If it holds all the tokens that it may, its oldest goes.
    """
    ids = (await list_ids(store, campaign_id, MEMBERS, MOST_MEMBERS + 1)).ids
    members = await load_all(store, campaign_id, MemberRecord, ids)
    eligible = [each for each in members if each.role is Role.GM] or (members if member_id else [])
    gm = next((each for each in eligible if member_id in (None, each.id)), None)
    if gm is None and member_id:
        raise not_found(Text("ningún DJ", "GM"), member_id, "member")
    id = gm.id if gm else new_id()
    issued: tuple[MemberRecord, str]

    def decide(reads: ReadSet) -> Commit:
        nonlocal issued
        if reads.get(CampaignRecord, campaign_id) is None:
            raise CampaignGone(campaign_id)
        member = reads.get(MemberRecord, id) or MemberRecord(id, Role.GM, "GM")
        if member.removed:
            raise not_found(Text("ningún DJ", "GM"), id, "member")
        member = replace(
            member, role=Role.GM, tokens=member.tokens[1 - MOST_TOKENS :], revision=member.revision + 1
        )
        issued = issue_token(campaign_id, member)
        return Commit([issued[0]])

    await store.transact(campaign_id, [CampaignRecord.named(campaign_id), MemberRecord.named(id)], decide)
    return issued
