"""Who is asking, and what that lets them do and see."""

import asyncio
import hmac
from collections.abc import Iterable
from copy import copy

from tirada_rules.text import Language
from tirada_service import work
from tirada_service.engine.access.budgets import RequestBudget
from tirada_service.engine.access.delegation import represented
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.access.tokens import AccountCredential, Credential, read_token
from tirada_service.engine.errors.request_errors import forbidden, token_needed, wrong_token
from tirada_service.engine.service import Service
from tirada_service.model.events import START
from tirada_service.model.records import AccountRecord, CampaignRecord, CharacterRecord, Role, TokenRecord
from tirada_service.settings import Settings
from tirada_service.store import keys
from tirada_service.store.campaigns.listing import load_all
from tirada_service.store.campaigns.reads import NotLoaded, ReadSet
from tirada_service.store.campaigns.store import Store


class Caller:
    """One request, or one operation over a WebSocket."""

    def __init__(
        self,
        service: Service,
        token: str | None = None,
        language: Language = Language.ES,
        *,
        base_url: str = "",
        local: bool = False,
        network: str = "",
        on_behalf_of: str | None = None,
        campaign_id: str | None = None,
    ) -> None:
        admin_key = service.settings.admin_key
        self.is_admin = bool(
            token and admin_key and hmac.compare_digest(token.encode(), admin_key.get_secret_value().encode())
        )
        self.service = service
        self.token = None if self.is_admin else token
        self.language = language
        self.base_url = base_url
        """What links start with."""
        self.local = local
        """Whether it came straight to a server that only this machine can reach."""
        self.network = network
        """Its address, or the network of addresses that one user may choose from."""
        self.on_behalf_of = on_behalf_of
        """The external id of the person that a delegate token acts for."""
        self.campaign_id = campaign_id
        """The campaign that the request names, if it does."""
        self.budget = RequestBudget(service.settings)
        self.verified = False
        """Whether its token has proved good."""
        self.seated = False
        """Whether it has proved to be a member's, too."""
        self._seat: asyncio.Future[Seat] | None = None

    @property
    def settings(self) -> Settings:
        return self.service.settings

    @property
    def store(self) -> Store:
        return self.service.store

    @property
    def has_account(self) -> bool:
        """Whether its token claims to be an account's."""
        return self.token is not None and isinstance(self.credential(), AccountCredential)

    @property
    def may_sign_up(self) -> bool:
        return self.is_admin or self.settings.open_signup or self.local

    async def may_create_campaigns(self) -> bool:
        return self.may_sign_up or (self.has_account and (await self.account()).trusted)

    def credential(self) -> Credential:
        if self.token is None:
            raise token_needed()
        return read_token(self.token, self.campaign_id)

    def at(self, campaign_id: str, token: str | None = None) -> "Caller":
        """The same request in another campaign, with its account's token or with this one."""
        there = copy(self)
        there.campaign_id, there.token = campaign_id, token or self.token
        there.on_behalf_of = there._seat = None
        return there

    async def account(self) -> AccountRecord:
        """As it is now. It need not be in the campaign that the request names."""
        return (await self.store.read(keys.SHARED, self.account_in))[0]

    def account_in(self, reads: ReadSet) -> tuple[AccountRecord, TokenRecord]:
        if not isinstance(credential := self.credential(), AccountCredential):
            raise forbidden("Esto necesita el token de una cuenta.", "This needs an account's token.")
        found = credential.account_in(reads)
        self.verified = True
        return found

    async def seat(self) -> Seat:
        """Read once, for all the fields of a query."""
        if self._seat is None:
            self._seat = asyncio.ensure_future(work.metered(self._read_seat()))
        return await self._seat

    async def characters(self, ids: Iterable[str]) -> list[CharacterRecord]:
        """Those that exist, in the order given. To all but GMs, one that is off stage does not."""
        seat = await self.seat()
        return list(
            filter(seat.knows, await load_all(self.store, seat.campaign.id, CharacterRecord, list(ids)))
        )

    def start_afresh(self) -> None:
        """Forget what was read, which a mutation may be about to change."""
        self._seat = None

    def begin_again(self) -> None:
        """Each answer of a subscription may spend as much as a request, and reads the campaign anew."""
        self.budget = RequestBudget(self.settings)
        self.start_afresh()

    def seat_in(self, reads: ReadSet, credential: Credential) -> Seat:
        """The seat according to what has been read."""
        member, token = credential.holder_in(reads)
        if (campaign := reads.get(CampaignRecord, credential.campaign_id)) is None:
            raise wrong_token()
        self.verified = self.seated = True
        delegate = member if token.delegate else None
        if self.on_behalf_of is not None:
            member = represented(self.on_behalf_of, member, token, reads)
        return Seat(
            self.language,
            campaign,
            self.budget.limits,
            member.id,
            member.role is Role.GM,
            member=member,
            token_id=token.id,
            last_event_id=reads.last_event_id or START,
            delegate=delegate,
        )

    async def _read_seat(self) -> Seat:
        credential = self.credential()
        names = credential.record_names()
        while True:
            try:
                return self.seat_in(await self.store.load(credential.campaign_id, names), credential)
            except NotLoaded as wanted:  # The person that it acts for.
                names += wanted.names
