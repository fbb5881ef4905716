"""Webhooks: addresses to which a worker posts what happens."""

import base64
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from ipaddress import IPv4Network, IPv6Network, ip_address
from typing import Annotated

from pydantic import Field, HttpUrl, ValidationError

from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Language, Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import MANAGER, Payload, Route, mutation, query
from tirada_service.engine.errors.refusals import gone_since, invalid, not_found
from tirada_service.engine.fields import Id, Name, SomeLines
from tirada_service.engine.inputs import Input, KeyedInput
from tirada_service.engine.transaction import transact
from tirada_service.features.campaigns.views import Campaign
from tirada_service.features.history.finding import event_kind
from tirada_service.features.webhooks.destinations import is_allowed
from tirada_service.model.ids import new_id
from tirada_service.model.records import MOST_WEBHOOKS, WEBHOOKS, WebhookFormat, WebhookRecord
from tirada_service.store import keys
from tirada_service.store.campaigns.commits import Commit, Quota
from tirada_service.store.campaigns.listing import list_ids, load_all
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.webhooks import deliveries
from tirada_service.store.webhooks.deliveries import DeliveryState, WebhookKey


@dataclass(frozen=True, slots=True)
class Webhook:
    """An address that is sent what an observer sees, in order and at least once."""

    _record: WebhookRecord
    _state: DeliveryState

    @property
    def id(self) -> str:
        """Its id."""
        return self._record.id

    @property
    def url(self) -> str:
        """Where it posts. Whoever has it may be able to post there too."""
        return self._record.url

    @property
    def format(self) -> WebhookFormat:
        """What it posts."""
        return self._record.form

    @property
    def kinds(self) -> tuple[str, ...] | None:
        """The kinds of event that it is sent. Null for all."""
        return self._record.kinds

    @property
    def language(self) -> Language:
        """Of what it posts."""
        return self._record.language

    @property
    def active(self) -> bool:
        """One that has failed for a day, whose address is gone, whose GM has gone, or that comes from a backup, is
        off until `webhookEdit` turns it on."""
        return self._state.active

    @property
    def last_delivered_at(self) -> datetime | None:
        """When the receiver last took an event."""
        return self._state.delivered_at

    @property
    def last_error(self) -> str | None:
        """What last went wrong: a status such as `HTTP 503`, or a kind such as `TIMEOUT`. A colon and more may
        follow."""
        return self._state.error

    @property
    def last_error_at(self) -> datetime | None:
        """When `lastError` happened. Both are null once a later post has arrived."""
        return self._state.error_at

    @property
    def failing_since(self) -> datetime | None:
        """When the event that is waiting first failed to arrive. Turning the webhook on starts this afresh."""
        return self._state.failing_since


@query(MANAGER, Route("GET /v1/webhooks"), on=Campaign)
async def webhooks(caller: Caller, _: Input) -> list[Webhook]:
    """Its webhooks, oldest first. For a GM only."""
    campaign_id = (await caller.seat()).campaign.id
    return await _read(caller, (await list_ids(caller.store, campaign_id, WEBHOOKS, MOST_WEBHOOKS)).ids)


class WebhookCreateInput(KeyedInput):
    """A new webhook."""

    url: Annotated[str, Field(max_length=2_000)]
    """An http or https address, public unless the operator allows others. Redirects are not followed."""
    format: WebhookFormat = WebhookFormat.EVENT
    """What to post."""
    kinds: SomeLines[Name] | None = None
    """Send only the events of the mutations with these names."""
    language: Language | None = None
    """Of what it posts. By default, the request's."""


@dataclass(frozen=True, slots=True)
class WebhookCreatePayload(Payload):
    """The answer of `webhookCreate`."""

    webhook: Webhook
    """The webhook."""
    secret: str
    """What its posts are signed with. Only a retry shows it again."""


@mutation(
    MANAGER,
    Route("POST /v1/webhooks", {"url": "http://localhost:9000/tirada", "kinds": ["noteAdd"]}, status=201),
)
async def webhook_create(caller: Caller, input: WebhookCreateInput) -> WebhookCreatePayload:
    """Have every event from now on posted to an address. A campaign has up to 5."""
    url = checked_url(input.url, caller.settings.webhook_networks)
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    kinds = tuple(dict.fromkeys(event_kind(each, "kinds") for each in input.kinds)) if input.kinds else None
    record = WebhookRecord(new_id(), url, secret, input.format, input.language or caller.language, kinds)
    cursor = (await caller.seat()).last_event_id
    full = refused(
        ErrorCode.LIMIT_EXCEEDED,
        f"Una campaña tiene como mucho {MOST_WEBHOOKS} webhooks. Borra alguno.",
        f"A campaign has at most {MOST_WEBHOOKS} webhooks. Delete one.",
    )

    def decide(seat: Seat, _: ReadSet) -> Commit:
        seat.require(MANAGER.role)
        room = Quota((keys.index(seat.campaign.id, WEBHOOKS),), 1, MOST_WEBHOOKS, lambda _: full)
        commands = deliveries.turning_on(WebhookKey(seat.campaign.id, record.id), cursor)
        issued = replace(record, issuers=seat.issuers)
        return Commit([issued], quotas=[room], commands=commands, outcome=record.id)

    committed = await transact(caller, "webhookCreate", input, [], decide)
    if not committed.replayed:
        return WebhookCreatePayload(Webhook(record, DeliveryState(active=True)), secret)
    for webhook in await _read(caller, [committed.outcome]):
        return WebhookCreatePayload(webhook, webhook._record.secret)
    raise gone_since()


class WebhookDeleteInput(Input):
    """A webhook to delete."""

    webhook_id: Id
    """The webhook."""


class WebhookEditInput(WebhookDeleteInput, KeyedInput):
    """A webhook to turn on or off."""

    active: bool
    """Turned on, it carries on from where it stopped. One that comes from a backup starts from now."""


@dataclass(frozen=True, slots=True)
class WebhookEditPayload(Payload):
    """The answer of `webhookEdit`."""

    webhook: Webhook | None
    """The webhook as it now is."""


@mutation(MANAGER, Route("PATCH /v1/webhooks/{webhookId}", {"active": True}))
async def webhook_edit(caller: Caller, input: WebhookEditInput) -> WebhookEditPayload:
    """Turn a webhook on or off."""
    cursor = (await caller.seat()).last_event_id

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        record = _found(seat, reads, input.webhook_id)
        key = WebhookKey(seat.campaign.id, record.id)
        if input.active:  # One that is nobody's becomes the caller's.
            issued = replace(record, issuers=record.issuers or seat.issuers)
            return Commit([issued], commands=deliveries.turning_on(key, cursor))
        return Commit(commands=deliveries.turning_off(key), urgent=True)

    await transact(caller, "webhookEdit", input, [], decide)
    return WebhookEditPayload(next(iter(await _read(caller, [input.webhook_id])), None))


@dataclass(frozen=True, slots=True)
class WebhookDeletePayload(Payload):
    """The answer of `webhookDelete`."""

    deleted_id: str
    """The id that the webhook had."""


@mutation(MANAGER, Route("DELETE /v1/webhooks/{webhookId}"))
async def webhook_delete(caller: Caller, input: WebhookDeleteInput) -> WebhookDeletePayload:
    """Delete a webhook. A post that is already on its way may still arrive."""

    def decide(seat: Seat, reads: ReadSet) -> Commit:
        record = _found(seat, reads, input.webhook_id)
        commands = deliveries.forgetting(WebhookKey(seat.campaign.id, record.id))
        return Commit(deletions=[record], commands=commands, urgent=True)

    await transact(caller, "webhookDelete", input, [], decide)
    return WebhookDeletePayload(input.webhook_id)


def _found(seat: Seat, reads: ReadSet, id: str) -> WebhookRecord:
    seat.require(MANAGER.role)
    if (record := reads.get(WebhookRecord, id)) is None:
        raise not_found(Text("ningún webhook", "webhook"), id, "webhookId")
    return record


async def _read(caller: Caller, ids: list[str]) -> list[Webhook]:
    campaign_id = caller.credential().campaign_id
    records = await load_all(caller.store, campaign_id, WebhookRecord, ids)
    states = await deliveries.states_of(caller.store, [WebhookKey(campaign_id, each.id) for each in records])
    return list(map(Webhook, records, states))


def checked_url(typed: str, networks: Iterable[IPv4Network | IPv6Network]) -> str:
    """A name is judged by the sender, each time that it is resolved."""
    try:
        url = HttpUrl(typed.strip())
    except ValidationError:
        raise invalid(
            "url",
            "No es una dirección http o https, como https://bot.example/tirada.",
            "It is not an http or https address, such as https://bot.example/tirada.",
        ) from None
    try:
        address = ip_address((url.host or "").strip("[]"))  # The parser has spelled out forms such as 0x7f.1.
    except ValueError:
        return str(url)
    if not is_allowed(address, networks):
        raise invalid(
            "url",
            f"{address} no es una dirección pública. El servidor puede permitirla con TIRADA_WEBHOOK_NETWORKS.",
            f"{address} is not a public address. The server can allow it with TIRADA_WEBHOOK_NETWORKS.",
        )
    return str(url)
