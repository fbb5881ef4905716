"""Reading characters of the d12 game."""

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import MEMBER, Route, query
from tirada_service.engine.views.pages import Connection
from tirada_service.features.accounts.actions import Membership
from tirada_service.features.archives.characters import CharacterImportPayload
from tirada_service.features.campaigns.views import Campaign
from tirada_service.features.characters.reading import (
    CharacterArguments,
    CharacterListArguments,
    one_character,
    page_of_characters,
)
from tirada_service.features.jobs.following import SavedArguments, saved_by_job
from tirada_service.features.jobs.views import Job
from tirada_service.games.d12.views import D12Character
from tirada_service.shapes import field_of


@query(MEMBER, None, on=CharacterImportPayload, parent_id="id")
@query(MEMBER, Route("GET /v1/d12-characters/{id}", etag=True))
async def d12_character(caller: Caller, input: CharacterArguments) -> D12Character | None:
    """A character of the d12 game. Null for an unknown id, and for one of another campaign."""
    return await one_character(caller, D12Character, input.id)


@query(MEMBER, Route("GET /v1/d12-characters", {"first": 20}), on=Campaign)
async def d12_characters(caller: Caller, input: CharacterListArguments) -> Connection[D12Character]:
    """Its characters, if it plays the d12 game. NPCs that are off stage are listed for a GM only."""
    return await page_of_characters(caller, D12Character, input)


@query(MEMBER, Route("GET /v1/jobs/{jobId}/d12-characters"), on=Job, name="d12Characters", parent_id="job_id")
async def saved_characters(caller: Caller, input: SavedArguments) -> Connection[D12Character]:
    """The characters of the d12 game that it has added to the campaign, in its own order, as they are now."""
    return await saved_by_job(caller, D12Character, input)


@field_of(Membership, "d12_characters")
async def _own(membership: Membership) -> list[D12Character]:
    """The first 100 that the account plays there, if that is the d12 game. Archived ones are left out."""
    return await membership.played(D12Character)
