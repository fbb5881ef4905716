"""Finding anything by its id, as Relay does to fetch it again."""

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import MEMBER, Route, query
from tirada_service.engine.inputs import Input
from tirada_service.engine.views.nodes import Node
from tirada_service.features.campaigns.views import Campaign
from tirada_service.features.characters.views import view_of
from tirada_service.features.encounters.actions import EncounterArguments, encounter
from tirada_service.features.history.reading import EventArguments, event
from tirada_service.features.jobs.following import JobArguments, job


class NodeArguments(Input):
    id: str
    """The id of a node of any type."""


@query(MEMBER, Route("GET /v1/nodes/{id}"))
async def node(caller: Caller, input: NodeArguments) -> Node | None:
    """Whatever has this id. Null for an unknown id, and for what the caller may not know of."""
    seat, id = await caller.seat(), input.id
    if id == seat.campaign.id:
        return Campaign.of(seat)
    for record in await caller.characters([id]):
        return view_of(record, seat)
    return (
        await event(caller, EventArguments(id=id))
        or await encounter(caller, EncounterArguments(id=id))
        or await job(caller, JobArguments(id=id))
    )
