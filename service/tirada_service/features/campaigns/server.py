"""What a client needs to know of the server before it has a campaign."""

from dataclasses import dataclass
from importlib.metadata import version

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ANYONE, Route, query
from tirada_service.engine.inputs import Input

_VERSION = version("tirada")


@dataclass(frozen=True, slots=True)
class Server:
    """This Tirada."""

    version: str
    """Its release."""
    admin_key_required: bool
    """Whether this caller needs the admin key to create a campaign."""
    public_url: str
    """The address at which others reach it, for links."""


@query(ANYONE, Route("GET /v1/server"))
async def server(caller: Caller, _: Input) -> Server:
    """What a client needs to know before it has a campaign. No token needed."""
    return Server(_VERSION, not await caller.may_create_campaigns(), caller.base_url)
