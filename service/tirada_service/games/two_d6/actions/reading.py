"""Reading characters of the 2d6 game."""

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
from tirada_service.games.two_d6.views import TwoD6Character
from tirada_service.shapes import field_of


# An import's character is read afterwards, since its sheet may need the items and spells that came with it.
@query(MEMBER, None, on=CharacterImportPayload, parent_id="id")
@query(MEMBER, Route("GET /v1/characters/{id}", etag=True))
async def character(caller: Caller, input: CharacterArguments) -> TwoD6Character | None:
    """A character of the 2d6 game. Null for an unknown id, and for one of another campaign."""
    return await one_character(caller, TwoD6Character, input.id)


@query(MEMBER, Route("GET /v1/characters", {"first": 20}), on=Campaign)
async def characters(caller: Caller, input: CharacterListArguments) -> Connection[TwoD6Character]:
    """Its characters, if it plays the 2d6 game. NPCs that are off stage are listed for a GM only."""
    return await page_of_characters(caller, TwoD6Character, input)


@query(MEMBER, Route("GET /v1/jobs/{jobId}/characters"), on=Job, name="characters", parent_id="job_id")
async def saved_characters(caller: Caller, input: SavedArguments) -> Connection[TwoD6Character]:
    """The characters of the 2d6 game that it has added to the campaign, in its own order, as they are now."""
    return await saved_by_job(caller, TwoD6Character, input)


@field_of(Membership, "characters")
async def _own(membership: Membership) -> list[TwoD6Character]:
    """The first 100 that the account plays there, if that is the 2d6 game. Archived ones are left out."""
    return await membership.played(TwoD6Character)
