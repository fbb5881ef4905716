"""Machines and containers made of Linux namespaces. None has a way to the real machine's network.

A namespace here has no name. It lasts while a descriptor or a process holds it, so nothing is left behind.
"""

import ctypes
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.support.processes.servers import Process

ROOT = Path(__file__).parents[3]

_CLONE_NEWNET = 0x40000000
_OWN_NETWORK = Path("/proc/thread-self/ns/net")
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/passwd", "/etc/group", "/etc/hosts", "/etc/ld.so.cache")


def program(name):
    return shutil.which(name) or pytest.fail(f"`make test-deploy` needs {name}. .ci/run shows how to get it.")


def _libc(function, *arguments):
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments):
        pytest.fail(f"`make test-deploy` needs root on Linux. {function}: {os.strerror(ctypes.get_errno())}")


@contextmanager
def _coming_back():
    with _OWN_NETWORK.open("rb") as before:
        try:
            yield
        finally:
            _libc("setns", before.fileno(), _CLONE_NEWNET)


class Machine:
    """A network namespace, with only its loopback until it is plugged in."""

    def __enter__(self):
        with _coming_back():
            _libc("unshare", _CLONE_NEWNET)
            self._descriptor = os.open(_OWN_NETWORK, os.O_RDONLY)
        self.path = f"/proc/{os.getpid()}/fd/{self._descriptor}"
        self.ip("link set lo up")
        return self

    def __exit__(self, *_):
        os.close(self._descriptor)

    @contextmanager
    def entered(self):
        """The sockets, threads and processes that are made meanwhile are this machine's for good."""
        with _coming_back():
            _libc("setns", self._descriptor, _CLONE_NEWNET)
            yield self

    def ip(self, *commands):
        with self.entered():
            subprocess.run([program("ip"), "-batch", "-"], input="\n".join(commands), text=True, check=True)


class Container(Process):
    """A command on a machine, with a host name and processes of its own, and a read-only file system.

    `mounts` gives the source of each path that it has besides the system's programs and the project.
    """

    def __init__(self, machine, command, env, *, mounts=None, workdir="/"):
        super().__init__(env={"LC_ALL": "C", "HOME": "/tmp", "PATH": os.environ["PATH"]} | env)
        self.machine = machine
        self._walls = [program("bwrap"), "--die-with-parent", "--unshare-pid", "--unshare-uts"]
        self._walls += ["--hostname", self.folder.name, "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
        for path in (*_SYSTEM, sys.base_prefix, sys.prefix, ROOT):
            self._walls += ["--ro-bind-try", path, path]
        for target, source in (mounts or {}).items():
            self._walls += ["--bind", source, target]
        self._walls += ["--remount-ro", "/", "--chdir", workdir]
        self.command = [*self._walls, *command]

    def start(self, *, wait=True):
        with self.machine.entered():
            return super().start(wait=wait)

    def run(self, *command):
        """Another command beside it, to its end."""
        with self.machine.entered():
            return subprocess.run(
                [*self._walls, *command], env=self.env, capture_output=True, text=True, check=False
            )

    def stop(self):
        """The signal is for the command, which is the first child of the container's own first process."""
        (first,) = psutil.Process(self.pid).children()
        min(first.children(), key=lambda child: (child.create_time(), child.pid)).terminate()
        return self.wait()
