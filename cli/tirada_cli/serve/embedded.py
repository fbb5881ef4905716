"""The storage that Tirada runs for itself: a real, durable server on a private Unix socket."""

import os
import socket
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import psutil

from tirada_cli.serve.data_folder import DataFolder, RunningServer
from tirada_cli.serve.disk_guard import DiskGuard
from tirada_cli.serve.server_programs import ServerProgram, find_server
from tirada_cli.serve.supervisor import Child

DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
"""With these, a write is on disk before it is acknowledged, and no key is dropped to make room."""

_CONFIG = DURABLE | {"loglevel": "warning", "set-proc-title": "no"}
_GRACE = 30.0


def server_command(program: Path, socket_path: Path, config: Mapping[str, str] = DURABLE) -> list[str]:
    """The command for a server that keeps its files in the working folder and opens no port."""
    options = {"port": "0", "unixsocket": str(socket_path), "unixsocketperm": "600", "save": "", **config}
    return [str(program), *(word for name, value in options.items() for word in (f"--{name}", value))]


def socket_url(socket_path: Path) -> str:
    return f"unix://{quote(str(socket_path))}"


def answers(socket_path: Path) -> bool:
    """Whether a server listens there and has loaded its data."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        try:
            connection.connect(str(socket_path))
            connection.sendall(b"PING\r\n")
            return connection.recv(64).startswith(b"+PONG")
        except OSError:
            return False


@dataclass(frozen=True, slots=True)
class EmbeddedServer:
    folder: DataFolder
    program: ServerProgram
    socket_path: Path
    lock: int

    @property
    def url(self) -> str:
        return socket_url(self.socket_path)

    def guard(self, max_bytes: int | None) -> DiskGuard:
        # Rewriting its log forks it, which can double the memory that it takes.
        most = psutil.virtual_memory().total // 2 if max_bytes is None else max_bytes
        return DiskGuard(self.folder.storage, self.url, most)

    def as_child(self, max_bytes: int | None = None) -> Child:
        guard = self.guard(max_bytes)
        return Child(
            "storage server",
            lambda: self._launch(guard.config()),
            grace=_GRACE,
            is_ready=lambda: answers(self.socket_path),
            last_words=self._last_words,
            check=guard.check,
        )

    def _launch(self, config: Mapping[str, str]) -> subprocess.Popen[bytes]:
        with self.folder.log_file.open("ab") as log_file:
            process = subprocess.Popen(
                server_command(self.program.path, self.socket_path, {**_CONFIG, **config}),
                cwd=self.folder.storage,
                env=os.environ | {"LC_ALL": "C"},  # It will not start in a locale that is not installed.
                stdin=subprocess.DEVNULL,
                stdout=log_file,
                stderr=log_file,
                pass_fds=[self.lock],
                start_new_session=True,
            )
        try:
            self.folder.record_running(RunningServer(process.pid, self.socket_path))
        except BaseException:
            process.kill()
            process.wait()
            raise
        return process

    def _last_words(self) -> str:
        lines = self.folder.log_file.read_text(errors="replace").strip().splitlines() or ["nothing"]
        return f"{self.folder.log_file} ends with: {lines[-1].split(' # ', 1)[-1]}"


@contextmanager
def embedded_server(folder: DataFolder) -> Iterator[EmbeddedServer]:
    """Claim the folder and choose its server, which the caller starts and stops."""
    with folder.claimed() as lock, _socket_path(folder) as socket_path:
        last = folder.last_server()
        program = find_server(last)
        if program != last:
            folder.record_server(program)
        yield EmbeddedServer(folder, program, socket_path, lock)


@contextmanager
def _socket_path(folder: DataFolder) -> Iterator[Path]:
    """Beside the data, unless that path is too long for a socket or its file system holds none."""
    beside_data = folder.storage / "socket"
    if _can_bind(beside_data):
        yield beside_data
    else:
        # Not TMPDIR, which may be as long.
        with TemporaryDirectory(prefix="tirada-", dir="/tmp") as private:
            yield Path(private, "socket")


def _can_bind(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        try:
            path.unlink(missing_ok=True)
            probe.bind(str(path))
        except OSError:
            return False
    path.unlink()
    return True
