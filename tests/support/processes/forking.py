"""The `tirada` command in a real process that starts at once, forked from one that has loaded it.

Loading takes two seconds, and tests start hundreds. `tirada serve` and its children always start afresh.
"""

import multiprocessing
import os
import subprocess
import sys
from contextlib import suppress

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["pytest", "tests.support.processes.preloaded"])


class Forked:
    """As much of `subprocess.Popen` as the tests use. `stdout` and `stderr` are the paths of files."""

    def __init__(self, arguments, *, cwd, env, stdout, stderr):
        self._process = _CONTEXT.Process(target=_run, args=(arguments, cwd, env, stdout, stderr))
        self._process.start()
        self.args, self.pid = arguments, self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def _run(arguments, cwd, env, stdout, stderr):
    from tirada_cli.main import app

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), number)
    sys.argv = ["tirada", *arguments]
    app(prog_name="tirada")
