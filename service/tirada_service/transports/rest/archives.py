"""Export and import over HTTP."""

import hashlib
import sys
import tempfile
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import TextIO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import MEMBER, PERSON, SHEET_KEEPER, Route, action_of
from tirada_service.engine.errors.request_errors import wrong_token
from tirada_service.engine.inputs import EventInput, KeyedInput
from tirada_service.features.archives.campaigns import CampaignImportInput, campaign_import
from tirada_service.features.archives.characters import CharacterExportArguments, CharacterImportPayload
from tirada_service.features.archives.exporting import export_campaign
from tirada_service.features.archives.reading import LONGEST_OBJECT, as_text, whole_text
from tirada_service.features.campaigns.actions import CampaignCreatePayload, require_signup
from tirada_service.features.characters.views import VIEW_TYPES
from tirada_service.shapes import to_json
from tirada_service.store.archives.snapshots import CampaignGone
from tirada_service.transports.http.bodies import stream_body
from tirada_service.transports.http.idempotency import idempotency_key
from tirada_service.transports.rest.declaration import BYTES, JSON, FileEndpoint
from tirada_service.transports.rest.problems import nothing_here
from tirada_service.transports.rest.readings import from_query, merged, validated

JSON_LINES = "application/x-ndjson"


class _Download(StreamingResponse):
    """Its first piece is made before its status is sent. A later failure breaks the connection."""

    def __init__(self, first: bytes, rest: AsyncGenerator[bytes], name: str) -> None:
        super().__init__(self._pieces(), 200, _attachment(name), JSON_LINES)
        self._first, self._rest = first, rest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._rest):
            if scope["method"] == "HEAD":
                await self._rest.aclose()
            await super().__call__(scope, receive, send)

    async def _pieces(self) -> AsyncGenerator[bytes]:
        yield self._first
        async for piece in self._rest:
            yield piece


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}


async def _export_campaign(caller: Caller, _: Request) -> Response:
    seat = await caller.seat()
    pieces = export_campaign(caller.store, seat.campaign.id, seat)
    try:
        return _Download(await anext(pieces), pieces, f"campaign-{seat.campaign.id}.jsonl")
    except CampaignGone:
        raise wrong_token() from None


async def _export_character(caller: Caller, request: Request) -> Response:
    id = request.path_params["id"]
    text = await action_of("characterExport")(caller, {"id": id})
    if text is None:
        return nothing_here(caller)
    return Response(text, 200, _attachment(f"character-{id}.json"), JSON)


async def _import_campaign(caller: Caller, request: Request) -> Response:
    await PERSON.admit(caller)
    await require_signup(caller)
    async with _uploaded(caller, request) as (file, digest):
        given = {"idempotencyKey": idempotency_key(request), "digest": digest}
        created = await campaign_import(caller, file, validated(CampaignImportInput, caller, given))
    return Response(to_json(created, caller.language), 201, {"Location": "/v1/export"}, JSON)


async def _import_character(caller: Caller, request: Request) -> Response:
    await SHEET_KEEPER.admit(caller)
    seat = await caller.seat()
    given = from_query(request, EventInput)
    if (key := idempotency_key(request)) is not None:
        merged(given, [("idempotencyKey", key)])
    async with _uploaded(caller, request) as (file, _):
        merged(given, [("file", whole_text(file, LONGEST_OBJECT))])
    # Whatever was exported must open. It stores little more than the file holds, and that has its own limit.
    if seat.is_gm:
        caller.budget.storage_left = sys.maxsize
    imported: CharacterImportPayload = await action_of("characterImport")(caller, given)
    location = f"{VIEW_TYPES[seat.campaign.system].PATH}/{imported.character_id}"
    return Response(to_json(imported, caller.language), 201, {"Location": location}, JSON)


@asynccontextmanager
async def _uploaded(caller: Caller, request: Request) -> AsyncIterator[tuple[TextIO, str]]:
    """The whole body and its digest. It waits in a file with no name, so a broken upload leaves nothing."""
    digest = hashlib.sha256()
    with tempfile.TemporaryFile() as file:
        async for chunk in stream_body(request, caller.settings, "max_import_bytes"):
            file.write(chunk)
            digest.update(chunk)
        with as_text(file) as text:
            yield text, digest.hexdigest()


def _route_of(name: str) -> Route:
    route = action_of(name).route
    assert route
    return route


ENDPOINTS = [
    FileEndpoint(
        Route("GET /v1/export"),
        "campaignExport",
        "The caller's campaign with its history, as of one instant, as JSON Lines. It holds what the caller may "
        "see, and no tokens. Only a file whose last line is of type `end` is whole.",
        MEMBER,
        _export_campaign,
        gives=(BYTES, JSON_LINES),
    ),
    FileEndpoint(
        Route("POST /v1/campaigns/import", status=201),
        "campaignImport",
        "Make a new campaign from an export, whole or not at all, and become its GM. The body is the file. Where "
        "the server says so, the bearer token must be its admin key. An idempotency key counts as in "
        "`campaignCreate`.",
        PERSON,
        _import_campaign,
        KeyedInput,
        takes=BYTES,
        gives=CampaignCreatePayload,
    ),
    FileEndpoint(
        _route_of("characterExport"),
        "characterExport",
        "A character of either game as a JSON file, with the campaign's items and spells that it refers to. A "
        "hidden sheet is for a GM only.",
        MEMBER,
        _export_character,
        CharacterExportArguments,
        gives=(JSON,),
    ),
    FileEndpoint(
        _route_of("characterImport"),
        "characterImport",
        "Make a new character from an exported one, and add the items and spells that the campaign lacks. The "
        "body is the file.",
        SHEET_KEEPER,
        _import_character,
        EventInput,
        takes=JSON,
        gives=CharacterImportPayload,
    ),
]
