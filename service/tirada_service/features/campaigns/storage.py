"""How much room a campaign takes."""

from dataclasses import dataclass

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import GM, Route, query
from tirada_service.engine.inputs import Input
from tirada_service.features.campaigns.views import Campaign
from tirada_service.store.campaigns.quota import is_nearly_full


@dataclass(frozen=True, slots=True)
class CampaignStorage:
    """The room that a campaign takes on the server. Its numbers are whole, and may be too large for an `Int`."""

    bytes: float
    """What its records and its history take, with the answers that are kept for retries."""
    quota_bytes: float | None
    """At this size, play is refused. Null if there is no quota."""
    nearly_full: bool
    """Whether it has reached 80% of its quota."""


@query(GM, Route("GET /v1/campaign/storage"), on=Campaign)
async def storage(caller: Caller, _: Input) -> CampaignStorage:
    """Its size and its quota. For a GM only."""
    campaign = (await caller.seat()).campaign
    size, quota = await caller.store.size(campaign.id), caller.store.quota_of(campaign)
    return CampaignStorage(size, quota or None, is_nearly_full(size, quota))
