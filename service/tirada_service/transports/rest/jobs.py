"""The files of jobs: rosters in, and downloads out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tirada_rules.text import Language, join
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ANYONE, GM, Route
from tirada_service.engine.inputs import Input
from tirada_service.features.jobs.following import open_file
from tirada_service.features.jobs.views import CONTENT_TYPES, Job, content_type_of
from tirada_service.features.rosters.actions import RosterArguments, roster_preview, roster_start
from tirada_service.features.rosters.faults import RosterFault, RosterRefusal
from tirada_service.features.rosters.layouts import layout_of
from tirada_service.features.rosters.previews import RosterPreview
from tirada_service.features.rosters.writing import RosterFormat, template
from tirada_service.model.records import GameSystem
from tirada_service.shapes import to_json
from tirada_service.store.jobs.keys import JobKey
from tirada_service.transports.http.bodies import read_body
from tirada_service.transports.http.error_log import note_refusal
from tirada_service.transports.http.idempotency import idempotency_key
from tirada_service.transports.rest.declaration import BYTES, JSON, FileEndpoint
from tirada_service.transports.rest.problems import Problem, nothing_here, respond
from tirada_service.transports.rest.readings import validated

_ROSTER_TYPES = tuple(format.media_type.partition(";")[0] for format in RosterFormat)


@dataclass(frozen=True, slots=True)
class RosterProblem(Problem):
    """Why a roster was refused. Nothing has been created."""

    faults: Sequence[RosterFault] = ()
    """The faults of the file, each with its row and column. Absent if the file is not to blame."""


class TemplateArguments(Input):
    format: RosterFormat = RosterFormat.CSV
    """The kind of file."""
    language: Language | None = None
    """Of its headings. By default, the request's."""
    system: GameSystem | None = None
    """The game. By default, that of the token's campaign or, with no token, the 2d6 game."""
    npc: bool = False
    """With the columns of NPCs."""


class FileArguments(Input):
    campaign_id: str
    """The job's campaign."""
    job_id: str
    """The job."""
    secret: str
    """What lets this one file be read."""
    name: str
    """The file's name."""


async def post_roster(caller: Caller, request: Request) -> Response:
    await GM.admit(caller)
    arguments = validated(
        RosterArguments, caller, {"idempotencyKey": idempotency_key(request), **request.query_params}
    )
    file = await read_body(request, caller.settings, "max_roster_bytes")
    if arguments.dry_run:
        preview = await roster_preview(caller, arguments, file)
        return Response(await work.in_thread(to_json, preview, caller.language), 200, None, JSON)
    try:
        started = await roster_start(caller, arguments, file)
    except RosterRefusal as refusal:
        note_refusal(refusal, caller)
        detail = join(" ", (fault.message for fault in refusal.faults[:5]))
        return respond(RosterProblem(422, refusal.code, detail, refusal.faults, refusal.problems), caller)
    return Response(
        to_json(started.job, caller.language), 202, {"Location": f"/v1/jobs/{started.job.id}"}, JSON
    )


async def get_template(caller: Caller, request: Request) -> Response:
    await ANYONE.admit(caller)
    asked = validated(
        TemplateArguments, caller, {name: value.upper() for name, value in request.query_params.items()}
    )
    system = asked.system or ((await caller.seat()).campaign.system if caller.token else GameSystem.TWO_D6)
    file = await work.in_thread(
        template, asked.format, asked.language or caller.language, layout_of(system, npc=asked.npc)
    )
    return Response(file, 200, _file_headers(f"roster.{asked.format.lower()}"), asked.format.media_type)


async def get_file(caller: Caller, request: Request) -> Response:
    asked = validated(FileArguments, caller, request.path_params)
    found = await open_file(caller, JobKey(asked.campaign_id, asked.job_id), asked.secret, asked.name)
    if found is None:
        return nothing_here(caller)
    saved_as, size, content = found
    headers = _file_headers(saved_as) | {"Content-Length": str(size), "Cache-Control": "private, no-store"}
    return StreamingResponse(
        () if request.method == "HEAD" else content, 200, headers, content_type_of(asked.name)
    )


def _file_headers(name: str) -> dict[str, str]:
    """A browser shows sheets, and saves the rest. The plain name is for clients that know only ASCII."""
    manner = "inline" if name.endswith((".pdf", ".png")) else "attachment"
    plain = re.sub("[^A-Za-z0-9.-]", "_", name)
    return {
        "Content-Disposition": f"{manner}; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }


ENDPOINTS = [
    FileEndpoint(
        Route("POST /v1/rosters", status=202),
        "rosterStart",
        "Add the characters of a spreadsheet to the campaign. The CSV or XLSX file is the body. If any row has a "
        "fault, nothing is created.",
        GM,
        post_roster,
        RosterArguments,
        takes=BYTES,
        gives=Job,
        problem=RosterProblem,
        preview=RosterPreview,
    ),
    FileEndpoint(
        Route("GET /v1/rosters/template"),
        "rosterTemplate",
        "A roster with its headings and an example, which is never imported. No token needed.",
        ANYONE,
        get_template,
        TemplateArguments,
        gives=(BYTES, *_ROSTER_TYPES),
    ),
    FileEndpoint(
        Route("GET /files/{campaignId}/{jobId}/{secret}/{name}"),
        "jobFile",
        "A file of a job, at the `url` that the job gives for it. No token needed.",
        ANYONE,
        get_file,
        FileArguments,
        gives=(BYTES, *(media_type.partition(";")[0] for media_type in CONTENT_TYPES.values())),
    ),
]
