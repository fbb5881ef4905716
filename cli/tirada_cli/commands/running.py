"""The commands that run Tirada: all of it, or one part."""

import gc
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tirada_cli.failures import Failure

if TYPE_CHECKING:
    from tirada_service.settings import Settings

commands = typer.Typer()

Host = Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets other machines in.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 picks a free one.")]
DataDir = Annotated[
    Path | None,
    typer.Option(
        envvar="TIRADA_DATA_DIR",
        help="Where the data is kept, unless TIRADA_REDIS_URL is set.",
        show_default="the user's data folder",
        readable=False,
    ),
]


@commands.command()
def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    data_dir: DataDir = None,
    workers: Annotated[int, typer.Option(min=0, help="How many workers run jobs.")] = 1,
) -> None:
    """Run the API, the workers and the storage, and keep them running."""
    from tirada_cli.environment import load_settings
    from tirada_cli.serve.addresses import Address
    from tirada_cli.serve.data_folder import DataFolder
    from tirada_cli.serve.standalone import run_everything

    run_everything(load_settings(), Address.resolve(host, port), DataFolder.at(data_dir), workers)


@commands.command()
def api(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    supervised_on: Annotated[int | None, typer.Option(hidden=True, help="The socket of `serve`.")] = None,
) -> None:
    """Run one API process against TIRADA_REDIS_URL."""
    gc.disable()  # Until it has loaded, which collections would make half as long again.
    from tirada_cli.environment import load_settings, require_redis_url, require_signup_policy
    from tirada_cli.serve.addresses import Address

    settings = load_settings()
    require_redis_url(settings)
    if supervised_on is None:
        require_signup_policy(settings)
        listener, local = Address.resolve(host, port).listen(), False
    else:
        listener = socket.socket(fileno=supervised_on)
        local = Address.of(listener).ip.is_loopback
    with _on_its_storage(settings, supervised=supervised_on is not None):
        from tirada_cli.serve.api_server import run_api

        run_api(settings, listener, local=local)


@commands.command()
def worker(
    spawn: Annotated[
        bool, typer.Option("--spawn", help="Start each job afresh instead of forking, as on macOS.")
    ] = False,
    supervised: Annotated[bool, typer.Option("--supervised", hidden=True)] = False,
) -> None:
    """Run one worker against TIRADA_REDIS_URL."""
    gc.disable()  # Until it has loaded, which collections would make half as long again.
    from tirada_cli.environment import load_settings

    settings = load_settings()
    with _on_its_storage(settings, supervised=supervised):
        from tirada_worker.runner.process import work

        work(settings, spawn=spawn or sys.platform == "darwin")


@contextmanager
def _on_its_storage(settings: "Settings", *, supervised: bool) -> Iterator[None]:
    """Runs a part unless its storage is refused. Under `serve`, that process inspects it for all."""
    from tirada_cli.environment import require_redis_url
    from tirada_cli.serve.outside_redis import inspected_redis
    from tirada_cli.serve.supervisor import end_with_supervisor

    redis_url = require_redis_url(settings)
    if supervised:
        end_with_supervisor()
    with nullcontext() if supervised else inspected_redis(redis_url, settings):
        from tirada_service.store.upgrade import CannotUpgrade

        try:
            yield
        except CannotUpgrade as refusal:
            raise Failure(str(refusal)) from None


@commands.command()
def health(
    part: Annotated[Literal["api", "worker"], typer.Argument(help="The part to check.")],
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port of the API.")] = 8000,
) -> None:
    """Exit with 0 if that part is running on this machine and reaches its storage."""
    from tirada_cli.environment import load_settings, require_redis_url
    from tirada_cli.serve.addresses import Address
    from tirada_cli.serve.health import api_is_ready, worker_is_alive

    settings = load_settings()
    timeout = settings.redis_timeout
    if part == "api" and not api_is_ready(Address.resolve("127.0.0.1", port), 2 * timeout):
        raise Failure(f"No API is ready on port {port}.")
    if part == "worker" and not worker_is_alive(require_redis_url(settings), timeout):
        raise Failure("No worker of this machine is alive in the storage.")
