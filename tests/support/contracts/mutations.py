"""Every operation that writes, and one call of each that works."""

import json
from functools import partial

from tests.support.campaigns.sagas import exported
from tests.support.client import Client
from tests.support.contracts.examples import ROSTER, filled_in
from tests.support.contracts.routes import ACTION_ENDPOINTS, call_route, example_of
from tirada_service.app import ACTIONS
from tirada_service.engine.declaration import Operation
from tirada_service.transports.rest.declaration import FileEndpoint
from tirada_service.transports.rest.routes import ENDPOINTS

MUTATIONS = {each.name: each for each in ACTIONS if each.operation is Operation.MUTATION}
UPLOADS = {
    each.name: each for each in ENDPOINTS if isinstance(each, FileEndpoint) and each.route.method != "GET"
}
WRITING = sorted(MUTATIONS | UPLOADS)

_FILES = {
    "campaignImport": lambda table: exported(table.gm),
    "characterImport": lambda table: table.gm.call("characterExport", id=table.hero),
    "rosterStart": lambda table: ROSTER,
}


def game_of(name):
    return (name in MUTATIONS and MUTATIONS[name].access.system) or "TWO_D6"


def example_call(table, name):
    """Prepares a laid table for an operation. Gives a function that has its GM call it, with any more fields."""
    if name in UPLOADS:
        assert name in _FILES, f"{name} takes a file, so it needs one here"
        return partial(_upload, table.gm, name, _FILES[name](table))
    assert name in ACTION_ENDPOINTS, f"{name} needs a route with an example"
    given = json.loads(filled_in(json.dumps(example_of(name)), table, name))
    seeds = {"seed": "same", "dice": {"seed": "same"}}
    given |= {field: seed for field, seed in seeds.items() if field in MUTATIONS[name].input.model_fields}
    caller = Client(table.gm.url) if name == "campaignCreate" else table.caller_of(name)
    return lambda **more: call_route(caller, name, given | more)


def _upload(gm, name, file, **more):
    headers = {"Idempotency-Key": more.pop("idempotencyKey")} if "idempotencyKey" in more else {}
    caller = Client(gm.url) if name == "campaignImport" else gm
    return caller.http("POST", UPLOADS[name].route.path, content=file, headers=headers, params=more)
