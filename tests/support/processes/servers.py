"""Real processes for tests: Redis, the API, a worker and `tirada serve`.

Each is a context manager that starts it, and at the end removes all that it left:

    with RedisServer() as redis, Api(redis.url, max_dice=10) as api:
        redis.kill()
        redis.start()  # the same data, at the same URL

Settings are named as in `Settings`, and None unsets one. `TEST_REDIS_SERVER` names the server program.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import httpx
import psutil
from redis import Redis

from tests.support.processes.forking import Forked
from tests.support.waiting import wait_until
from tirada_cli.serve.embedded import DURABLE, answers, server_command, socket_url
from tirada_cli.serve.server_programs import find_server

TIRADA = [sys.executable, "-m", "tirada_cli"]
ON_ANY_REDIS = {"accept_data_loss": True}
"""For `Api` and `Worker`, since some tests skip fsync to be quick."""


@cache
def server_program():
    named = os.environ.get("TEST_REDIS_SERVER")
    return Path(shutil.which(named) or named).absolute() if named else find_server().path


def environment(**settings):
    """This process's environment, with these settings in place of the developer's own."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TIRADA_")}
    return inherited | {
        f"TIRADA_{name.upper()}": ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        for name, value in settings.items()
        if value is not None
    }


def run_tirada(*arguments, env=None, **settings):
    """Run a command to its end."""
    command = [*TIRADA, *map(str, arguments)]
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        variables = environment(**settings) | (env or {})
        process = _launch(command, cwd=Path.cwd(), env=variables, stdout=stdout, stderr=stderr)
        try:
            status = process.wait(timeout=120)
        finally:
            process.kill()
        return subprocess.CompletedProcess(command, status, stdout.read_text(), stderr.read_text())


def _launch(command, *, cwd, env, stdout, stderr):
    """Benchmarks never fork, since they measure memory and start-up."""
    program, arguments = command[: len(TIRADA)], command[len(TIRADA) :]
    if "PYTEST_VERSION" in os.environ and program == TIRADA and arguments[:1] != ["serve"]:
        return Forked(arguments, cwd=cwd, env=env, stdout=stdout, stderr=stderr)
    with stdout.open("ab") as out, stderr.open("ab") as errors:
        return subprocess.Popen(
            command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=errors
        )


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def status_of(url):
    """The status of a GET, or None if nothing answers."""
    try:
        return _prober().get(url).status_code
    except httpx.TransportError:
        return None


@cache
def _prober():
    return httpx.Client(trust_env=False, headers={"Connection": "close"})


class Process:
    """A command that can be started, killed, paused and started again. It runs in a folder of its own."""

    def __init__(self, command=(), env=None):
        # Not under pytest's tmp_path, which is too long for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="tirada-test-", dir="/tmp"))
        self.log_file = self.folder / "log"
        self.log_file.touch()
        self.command = list(command)
        self.env = environment() if env is None else env
        self._popen = None
        self._log_start = 0
        self._left_behind = []

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    @property
    def pid(self):
        return self._popen.pid

    @property
    def running(self):
        return self._popen is not None and self._popen.poll() is None

    @property
    def log(self):
        """All that it has printed, over every start."""
        return self.log_file.read_text(errors="replace")

    @property
    def records(self):
        """The JSON lines of its log."""
        whole_lines = self.log.split("\n")[:-1]
        return [json.loads(line) for line in whole_lines if line.startswith("{")]

    def descendants(self):
        return psutil.Process(self.pid).children(recursive=True) if self.running else []

    def start(self, *, wait=True):
        assert not self.running, "It is running already"
        self._log_start = self.log_file.stat().st_size
        command = [str(word) for word in self._command()]
        self._popen = _launch(
            command, cwd=self.folder, env=self.env, stdout=self.log_file, stderr=self.log_file
        )
        if wait:
            self.wait_for(self._has_started)
        return self

    def wait_for(self, condition):
        """Like `wait_until`, but fails at once, with the log, if the process ends."""

        def holds():
            assert self.running, f"{self._command()} ended with status {self._popen.returncode}:\n{self.log}"
            return condition()

        try:
            return wait_until(holds, condition)
        except TimeoutError as error:
            error.add_note(self.log)
            raise

    def send(self, number):
        """Send a signal to it alone."""
        self._left_behind += self.descendants()
        self._popen.send_signal(number)

    def wait(self):
        """Its exit status, once it has ended."""
        return self._popen.wait(timeout=60)

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.resume()
        self.send(signal.SIGTERM)
        return self.wait()

    def kill(self, *, alone=False):
        """`kill -9`, with all its descendants unless `alone`."""
        if self.running:
            self._popen.send_signal(signal.SIGSTOP)  # So that it starts no more of them.
            descendants = self.descendants()
            self._left_behind += descendants
            self._popen.kill()
            self._popen.wait()
            if not alone:
                _kill(descendants)

    def pause(self):
        self._popen.send_signal(signal.SIGSTOP)
        wait_until(lambda: psutil.Process(self.pid).status() == psutil.STATUS_STOPPED)
        _signal(self.descendants(), signal.SIGSTOP)

    def resume(self):
        _signal(self.descendants(), signal.SIGCONT)
        self._popen.send_signal(signal.SIGCONT)

    def close(self):
        self.kill()
        _kill(self._left_behind)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _command(self):
        return self.command

    def _has_started(self):
        return True

    def _printed(self, pattern):
        """The first group of `pattern` in what it has printed since it last started."""
        found = re.search(pattern, self.log_file.read_bytes()[self._log_start :].decode(errors="replace"))
        return found and found[1]


class RedisServer(Process):
    """As durable as the embedded one. Keywords change its configuration: `maxmemory="2mb"`."""

    def __init__(self, **config):
        super().__init__(env=environment() | {"LC_ALL": "C"})
        self.socket = self.folder / "socket"
        self.url = socket_url(self.socket)
        changes = {name.replace("_", "-"): str(value) for name, value in config.items()}
        self.command = server_command(server_program(), self.socket, DURABLE | changes)

    def client(self, **options):
        return Redis.from_url(self.url, **options)

    def _has_started(self):
        return answers(self.socket)


class _Listening(Process):
    """Takes a free port at its first start, and the same one after."""

    url = None

    @property
    def port(self):
        return httpx.URL(self.url).port if self.url else 0

    def _command(self):
        return [*self.command, "--port", self.port]


class Api(_Listening):
    """`tirada api`, by default with open signup and no rate limit. Starting does not need Redis to be up."""

    def __init__(self, redis_url, **settings):
        settings = ON_ANY_REDIS | {"open_signup": True, "rate_limit": 0} | settings
        super().__init__([*TIRADA, "api"], environment(redis_url=redis_url, **settings))

    def _has_started(self):
        # Asked of the process, since the line in its log depends on the log level.
        for connection in psutil.Process(self.pid).net_connections("tcp"):
            if connection.status == psutil.CONN_LISTEN:
                self.url = f"http://127.0.0.1:{connection.laddr.port}"
                return status_of(f"{self.url}/healthz") == 200
        return False


class Worker(Process):
    """`tirada worker`. Starting does not wait: jobs wait for it."""

    def __init__(self, redis_url, *, spawn=False, **settings):
        command = [*TIRADA, "worker", *(["--spawn"] if spawn else [])]
        super().__init__(command, environment(redis_url=redis_url, **ON_ANY_REDIS | settings))


class Serve(_Listening):
    """`tirada serve`, with the default settings. `env` adds other variables."""

    def __init__(self, data_dir, *, workers=1, env=None, **settings):
        super().__init__([*TIRADA, "serve", "--data-dir", Path(data_dir).absolute(), "--workers", workers])
        (self.folder / "valkey-server").symlink_to(server_program())  # The first name that it looks for.
        path = f"{self.folder}{os.pathsep}{os.environ['PATH']}"
        self.env = environment(**settings) | {"PATH": path} | (env or {})

    def children(self, part):
        """Its live processes for "api", "worker" or "storage"."""
        mark = "--unixsocket" if part == "storage" else f"tirada_cli {part}"
        found = []
        for child in psutil.Process(self.pid).children():
            with suppress(psutil.Error):
                if mark in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def _has_started(self):
        url = self._printed(r"curl '(http://\S+)/v1/rolls")
        self.url = url or self.url
        return url


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _kill(processes):
    _signal(processes, signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, processes)), "the killed processes to end")
