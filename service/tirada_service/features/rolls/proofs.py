"""Showing a stranger that a roll was real. Nothing is signed until it is asked for, so a roll costs no more."""

import hmac
from dataclasses import dataclass
from typing import Any

from tirada_rules.dice import DiceSource
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import MEMBER, Route, query
from tirada_service.engine.inputs import Input
from tirada_service.engine.views.events import Event
from tirada_service.features.rolls import signing
from tirada_service.model.audience import Viewpoint
from tirada_service.model.records import CampaignRecord
from tirada_service.store.signing_keys import SigningKey, signing_keys

_SIGNING_STEPS = 20_000
"""About what signing costs, in the steps of a request's budget."""


@dataclass(frozen=True, slots=True)
class ProvenRoll:
    """An open roll of the server's own dice, as an observer sees it."""

    campaign_id: str
    event: Event
    keys: list[SigningKey]

    def proof(self, caller: Caller) -> str | None:
        """None once it is redacted, since it can no longer say who rolled, and why."""
        if (event := self.event).redacted:
            return None
        claims: dict[str, Any] = {
            "iss": caller.base_url,
            "campaignId": self.campaign_id,
            "eventId": event.id,
            "memberId": event.member_id,
            "actor": event.actor,
            "kind": event.kind,
            "at": event.at.isoformat().replace("+00:00", "Z"),
            "reason": event.reason,
            "total": event.result.total(),
            "faces": [die.face for die in event.dice],
            "summary": event.summary[caller.language],
        }
        return signing.signed(claims, self.keys[-1])


class OfEvent(Input):
    event_id: str
    """The event's id."""


@query(MEMBER, Route("GET /v1/events/{eventId}/proof"), on=Event, parent_id="event_id")
async def proof(caller: Caller, input: OfEvent) -> str | None:
    """For an open roll of the server's own dice: a compact JWS that anyone can check against
    `/.well-known/jwks.json`. Null for entered, seeded, secret, imported and redacted rolls."""
    roll = await _proven(caller, caller.credential().campaign_id, input.event_id)
    return roll.proof(caller) if roll else None


@query(MEMBER, Route("GET /v1/events/{eventId}/permalink"), on=Event, parent_id="event_id")
async def permalink(caller: Caller, input: OfEvent) -> str | None:
    """A page that shows that roll to anyone who has the link. Null where `proof` is, but for a redacted roll."""
    if (roll := await _proven(caller, caller.credential().campaign_id, input.event_id)) is None:
        return None
    secret = signing.link_secret(roll.campaign_id, roll.event.id, roll.keys[-1])
    return f"{caller.base_url}/rolls/{roll.campaign_id}/{roll.event.id}/{secret}"


async def linked_roll(caller: Caller, campaign_id: str, event_id: str, secret: str) -> ProvenRoll | None:
    """For whoever has the permalink, made with any key that has not been withdrawn."""
    due = (signing.link_secret(campaign_id, event_id, key) for key in await signing_keys(caller.store))
    if not any(hmac.compare_digest(each.encode(), secret.encode()) for each in due):
        return None
    return await _proven(caller, campaign_id, event_id, linked=True)


async def _proven(
    caller: Caller, campaign_id: str, event_id: str, *, linked: bool = False
) -> ProvenRoll | None:
    """Redacting an earlier release's roll loses whose dice it had. Its link tells that they were the server's."""
    store = caller.store
    caller.budget.spend_odds(_SIGNING_STEPS)
    caller.budget.spend_history(0)
    entry = await store.load_vouched(campaign_id, event_id)
    if entry is None or entry.event.secret_for is not None:
        return None
    caller.budget.spend_history(entry.size)
    reads = await store.load(campaign_id, [CampaignRecord.named(campaign_id)])
    campaign = reads.get(CampaignRecord, campaign_id)
    if campaign is None:
        return None
    event = Event(entry, Viewpoint(caller.language, campaign, caller.budget.limits))
    if not (entry.vouched_source is DiceSource.SERVER or (linked and event.redacted)):
        return None
    return ProvenRoll(campaign_id, event, await signing_keys(store)) if event.dice else None
