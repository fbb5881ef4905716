"""Finding anything by its id, as Relay does to fetch it again."""

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.roles import MEMBER
from tirada_service.engine.declaration import query
from tirada_service.engine.inputs import Input
from tirada_service.engine.routes import Route
from tirada_service.engine.views.nodes import Node
from tirada_service.features.campaigns.actions import Campaign
from tirada_service.features.characters.actions import CharacterArguments, character, d12_character
from tirada_service.features.encounters.actions import EncounterArguments, encounter
from tirada_service.features.history.reading import EventArguments, event
from tirada_service.features.jobs.following import JobArguments, job
from tirada_service.model.records import Visibility


class NodeArguments(Input):
    id: str
    """The id of a node of any type."""


@query(MEMBER, Route("GET /v1/nodes/{id}"))
async def node(caller: Caller, input: NodeArguments) -> Node | None:
    """Whatever has this id. Null for an unknown id, and for what the caller may not know of."""
    seat, id = await caller.seat(), input.id
    if id == seat.campaign.id:
        return Campaign(seat)
    named = CharacterArguments(id=id)
    if someone := await character(caller, named) or await d12_character(caller, named):
        return someone if seat.is_gm or someone.visibility is not Visibility.OFFSTAGE else None
    return (
        await event(caller, EventArguments(id=id))
        or await encounter(caller, EncounterArguments(id=id))
        or await job(caller, JobArguments(id=id))
    )
