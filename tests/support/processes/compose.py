"""Compose files with no Docker: their commands, settings and health checks as processes on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.processes.servers import Process, environment, server_program

ROOT = Path(__file__).parents[3]
SECRETS = {"TIRADA_ADMIN_KEY": "an-admin-key", "VALKEY_PASSWORD": "a0password"}


def interpolated(file, variables):
    """The file with `${NAME:-default}`, `${NAME:?error}` and `$$` filled in, as Compose does."""

    def value(found):
        name, operator, default = found.groups()
        return variables[name] if operator == "?" else variables.get(name, default)

    return re.sub(r"\$\{(\w+):([-?])([^}]*)}", value, (ROOT / file).read_text()).replace("$$", "$")


def replaced(text, changes):
    """All at once, so that none changes what another put in."""
    return re.sub("|".join(map(re.escape, changes)), lambda found: str(changes[found[0]]), text)


class Container(Process):
    def __init__(self, service, *more_arguments):
        super().__init__([*service["command"], *more_arguments], environment() | service["environment"])
        programs = {
            "tirada": Path(sys.executable).with_name("tirada"),
            "valkey-server": server_program(),
            "valkey-cli": server_program().with_name(server_program().name.replace("-server", "-cli")),
        }
        for name, program in programs.items():
            (self.folder / name).symlink_to(program)
        self.env |= {"PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}", "LC_ALL": "C"}
        self.check = service["healthcheck"]["test"][1:]

    def is_healthy(self):
        return subprocess.run(self.check, env=self.env, capture_output=True, check=False).returncode == 0
