"""Reaching the data from an operator's command, wherever it is kept."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tirada_cli.failures import Failure
from tirada_cli.serve.data_folder import DataFolder, FolderInUse
from tirada_cli.serve.embedded import answers, embedded_server, socket_url
from tirada_cli.serve.supervisor import Supervisor
from tirada_service.settings import Settings

_PATIENCE = 60.0


@contextmanager
def storage(settings: Settings, data_dir: Path | None) -> Iterator[str]:
    """The URL of the data: `TIRADA_REDIS_URL`, else the folder's server, started for the block if need be."""
    with ExitStack() as stack:
        yield settings.redis_url or _join_or_start(DataFolder.at(data_dir), settings.max_storage_bytes, stack)


def _join_or_start(folder: DataFolder, max_bytes: int | None, stack: ExitStack) -> str:
    # The folder's owner may be starting or stopping just now, so both ways are tried until one works.
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        try:
            server = stack.enter_context(embedded_server(folder))
        except FolderInUse:
            if (running := folder.running_server()) and answers(running.socket):
                return socket_url(running.socket)
            time.sleep(0.1)
        else:
            stack.enter_context(Supervisor()).start([server.as_child(max_bytes)])
            stack.callback(server.guard(max_bytes).purge_before_stopping)
            return server.url
    raise Failure(f"Another Tirada is using the data folder {folder.path}, and its storage does not answer.")
