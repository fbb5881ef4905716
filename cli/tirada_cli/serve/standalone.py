"""`tirada serve`: the storage, the API and the workers under one supervisor."""

import os
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from tirada_cli.environment import require_signup_policy
from tirada_cli.serve.addresses import Address
from tirada_cli.serve.data_folder import DataFolder
from tirada_cli.serve.embedded import embedded_server
from tirada_cli.serve.health import api_is_ready
from tirada_cli.serve.outside_redis import inspected_redis
from tirada_cli.serve.supervisor import Child, Supervisor
from tirada_service.settings import Settings

REQUEST_GRACE = 10
"""Seconds that the requests in flight get to finish."""
_CHILD_GRACE = 2 * REQUEST_GRACE
_FIRST_ROLL = '{"expression": "2d6+3"}'


def run_everything(settings: Settings, address: Address, folder: DataFolder, workers: int) -> None:
    """Run until told to stop. With `TIRADA_REDIS_URL`, the folder is not touched."""
    if not address.ip.is_loopback:
        require_signup_policy(settings)
    supervisor = Supervisor()
    with ExitStack() as stack:
        if settings.redis_url is None:
            server = stack.enter_context(embedded_server(folder))
            redis_url, storage = server.url, [server.as_child(settings.max_storage_bytes)]
            whereabouts = f"{folder.path} ({server.program})"
        else:
            redis_url, storage, whereabouts = settings.redis_url, [], "the server at TIRADA_REDIS_URL"
        # The supervisor holds the port, so callers wait for a restarting API instead of being refused.
        listener = stack.enter_context(address.listen())
        if not storage:
            stack.enter_context(inspected_redis(redis_url, settings))
        stack.enter_context(supervisor.obeying_signals())
        stack.enter_context(supervisor)
        stack.callback(listener.close)  # First of all, so that no caller waits for an API that is stopping.

        # The embedded storage is known to be up. If it is full, the API is never ready, and still serves reads.
        probe = "/healthz" if storage else "/readyz"
        parts = [_api(listener, redis_url, probe), *[_worker(redis_url)] * workers]
        if supervisor.start(storage) and supervisor.start(parts):
            print(welcome(Address.of(listener), whereabouts), flush=True)
            supervisor.watch()


def welcome(address: Address, whereabouts: str) -> str:
    url = address.from_this_machine.url
    places = [
        ("Table", f"{url}/"),
        *(("On your network", f"{other.url}/") for other in address.from_the_network()),
        ("GraphQL", f"{url}/graphql"),
        ("REST", f"{url}/docs"),
        ("Data", whereabouts),
    ]
    return "\n".join(
        [
            "Tirada is ready. Ctrl-C stops it.\n",
            *(f"  {label:<17}{place}" for label, place in places),
            "\nTry a roll:\n",
            f"  curl '{url}/v1/rolls' -H 'Content-Type: application/json' -d '{_FIRST_ROLL}'\n",
        ]
    )


def _api(listener: socket.socket, redis_url: str, probe: str) -> Child:
    descriptor = listener.fileno()
    return Child(
        "API",
        partial(_launch, ["api", "--supervised-on", str(descriptor)], redis_url, [descriptor]),
        grace=_CHILD_GRACE,
        is_ready=partial(api_is_ready, Address.of(listener).from_this_machine, timeout=1, probe=probe),
    )


def _worker(redis_url: str) -> Child:
    return Child("worker", partial(_launch, ["worker", "--supervised"], redis_url), grace=_CHILD_GRACE)


def _launch(arguments: list[str], redis_url: str, descriptors: Sequence[int] = ()) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        # -P keeps the files of the working folder from shadowing modules.
        [sys.executable, "-P", "-m", "tirada_cli", *arguments],
        env=os.environ | {"TIRADA_REDIS_URL": redis_url},
        stdin=subprocess.PIPE,  # For `end_with_supervisor`.
        pass_fds=descriptors,
        start_new_session=True,
    )
