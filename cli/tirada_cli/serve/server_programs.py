"""Which Valkey or Redis program runs the embedded storage."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tirada_cli.failures import Failure
from tirada_cli.serve import valkey

OLDEST_VERSION = (7, 0, 0)

# Valkey 7 calls itself just "Server".
_VERSION_LINE = re.compile(r"(Redis server|Valkey server|Server) v=(\d+)\.(\d+)\.(\d+)")


@dataclass(frozen=True, slots=True)
class ServerProgram:
    name: Literal["Redis", "Valkey"]
    version: tuple[int, int, int]
    path: Path

    def __str__(self) -> str:
        return f"{self.name} {'.'.join(map(str, self.version))}"

    def can_follow(self, last: "ServerProgram") -> bool:
        """Whether it reads the files of `last`. An older or other server may start empty on them."""
        return self.name == last.name and self.version >= last.version


def identify(path: Path) -> ServerProgram | None:
    """Ask a program what it is. None if it is not there, does not run, or is neither server."""
    try:
        answer = subprocess.run(
            [path, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=30, check=False
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = _VERSION_LINE.match(answer.stdout.decode(errors="replace"))
    if found is None:
        return None
    name: Literal["Redis", "Valkey"] = "Redis" if found[1] == "Redis server" else "Valkey"
    return ServerProgram(name, (int(found[2]), int(found[3]), int(found[4])), path)


def find_server(last: ServerProgram | None = None) -> ServerProgram:
    """The first that can follow `last`: the program at its path, one on PATH, or our own Valkey."""
    unfit = []
    for path in _candidates(last):
        if (program := identify(path)) is None:
            continue
        if program.version >= OLDEST_VERSION and (last is None or program.can_follow(last)):
            return program
        unfit.append(str(program))
    if last is None:
        raise Failure("The Valkey that was installed does not run here. Install Valkey or Redis 7 or later.")
    raise Failure(
        f"The data folder was written by {last}, and this machine has "
        f"{' and '.join(dict.fromkeys(unfit)) or 'no such server'}. "
        f"Put {last} or a later {last.name} on PATH; any other could lose the data."
    )


def _candidates(last: ServerProgram | None) -> Iterator[Path]:
    if last is not None:
        yield last.path
    for name in ("valkey-server", "redis-server"):
        if path := shutil.which(name):
            # Links stay unresolved: Debian's redis-server is one, and acts on the name it is called by.
            yield Path(path).absolute()
    if last is None or (last.name == "Valkey" and last.version <= valkey.VERSION):
        yield valkey.installed()
