"""Every route, with what answers at it."""

from tirada_service.app import ACTIONS
from tirada_service.transports.rest import archives, event_stream, jobs
from tirada_service.transports.rest.declaration import ActionEndpoint, Endpoint

ENDPOINTS: list[Endpoint] = [
    *(ActionEndpoint(action, action.route) for action in ACTIONS if action.route and not action.route.file),
    *jobs.ENDPOINTS,
    *archives.ENDPOINTS,
    *event_stream.ENDPOINTS,
]
ENDPOINTS.sort(key=lambda each: (each.route.path, each.name))  # Not as they happened to be imported.
