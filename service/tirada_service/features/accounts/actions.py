"""An account as its owner sees it: its label, its tokens, and its place in each campaign."""

import asyncio
from dataclasses import dataclass, replace

from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ACCOUNT, PERSON, Elsewhere, Payload, Route, mutation, query
from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode
from tirada_service.engine.fields import MOST_LINES, Key, OptionalName
from tirada_service.engine.inputs import Input
from tirada_service.engine.views.pages import Connection, PageArguments, page_of, page_size
from tirada_service.features.campaigns.views import Campaign
from tirada_service.features.characters.reading import CharacterListArguments, V, page_of_characters
from tirada_service.features.members.actions import Token, tokens_of
from tirada_service.model.ids import hashed
from tirada_service.model.records import AccountRecord, Role
from tirada_service.model.records.account import key_index
from tirada_service.store.accounts.directory import list_memberships, newest_in
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.reads import ReadSet


@dataclass(frozen=True, slots=True)
class Account:
    """A person or a bot, across campaigns. Nobody else learns of it."""

    id: str
    """Its id."""
    label: str | None
    """What it calls itself."""
    home_campaign_id: str
    """Its own campaign, where its token acts when no `Tirada-Campaign` is sent."""
    tokens: list[Token]
    """Its tokens, oldest first."""

    @classmethod
    def of(cls, account: AccountRecord) -> "Account":
        return cls(account.id, account.label, account.home_id, tokens_of(account))


@query(PERSON, Route("GET /v1/account"))
async def account(caller: Caller, _: Input) -> Account | None:
    """The caller's account. Null without an account's token."""
    return Account.of(await caller.account()) if caller.has_account else None


@dataclass(frozen=True, slots=True)
class Membership(Elsewhere):
    """An account's place in one campaign."""

    member_id: str
    """The member that it is there."""
    role: Role
    """What it may do there."""
    key: str | None
    """What the account named it on joining. Nobody else sees it."""
    campaign: Campaign
    """The campaign, with all its fields, as that member sees it."""

    def identity(self) -> str:
        return self.campaign.id

    async def played(self, view: type[V]) -> list[V]:
        """Each game makes a field of this."""
        assert self._reader
        most = min(MOST_LINES, self._reader.settings.max_page_size)
        own = CharacterListArguments.model_construct(mine=True, first=most)
        return (await page_of_characters(self._reader, view, own)).nodes


@query(ACCOUNT, Route("GET /v1/account/memberships"), on=Account)
async def memberships(caller: Caller, input: PageArguments) -> Connection[Membership]:
    """Its place in each campaign, its home among them. The oldest campaign comes first."""
    caller.budget.spend_search()
    size, id = page_size(caller, input.first), (await caller.account()).id
    listing = await list_memberships(caller.store, id, size, input.after_id())
    found = await asyncio.gather(*(work.metered(_membership(caller, each)) for each in listing.ids))
    return page_of(filter(None, found), listing, input.after)


class MembershipArguments(Input):
    key: Key
    """The `key` that it gave to `campaignCreate` or `invitationAccept`."""


@query(ACCOUNT, Route("GET /v1/account/membership", {"key": "mesa"}), on=Account)
async def membership(caller: Caller, input: MembershipArguments) -> Membership | None:
    """The one with this key, or null."""
    campaign_id = await newest_in(caller.store, key_index((await caller.account()).id, hashed(input.key)))
    return await _membership(caller, campaign_id) if campaign_id else None


async def _membership(caller: Caller, campaign_id: str) -> Membership | None:
    """None if it has ended since it was listed."""
    reader = caller.at(campaign_id)
    try:
        member = (await reader.seat()).member
    except RequestError as error:
        if error.code is not RequestErrorCode.FORBIDDEN:
            raise
        return None
    key = member.account.key if member.account else None
    return Membership(member.id, member.role, key, await Campaign.read_by(reader), _reader=reader)


class AccountEditInput(Input):
    """A change to the caller's account."""

    label: OptionalName
    """Its new label, or null for none. What each campaign calls it is changed with `memberEdit`."""


@dataclass(frozen=True, slots=True)
class AccountEditPayload(Payload):
    """The answer of `accountEdit`."""

    account: Account
    """The account."""


@mutation(ACCOUNT, Route("PATCH /v1/account", {"label": "Ana"}, spread="account"))
async def account_edit(caller: Caller, input: AccountEditInput) -> AccountEditPayload:
    """Rename the account."""

    def decide(reads: ReadSet) -> Commit:
        own, _ = caller.account_in(reads)
        return Commit([replace(own, label=input.label, revision=own.revision + 1)])

    await caller.store.transact((await caller.account()).home_id, [], decide)
    return AccountEditPayload(Account.of(await caller.account()))
