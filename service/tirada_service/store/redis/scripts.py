"""Lua scripts. Each takes named fields, and reads them from the table `given`."""

import hashlib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

import msgpack

# MessagePack, since Redis's Lua reads it and, unlike JSON, it carries stored bytes as they are.
_UNPACK = b"local given = cmsgpack.unpack(ARGV[1]); "


class Script:
    """A Lua file of the store. Its first line is a comment or Redis's `#!lua`."""

    def __init__(self, name: str, *, when_full: bool = False, using: Sequence[str] = ()) -> None:
        """`when_full` lets a script that starts with a bare `#!lua` run on a server that is out of memory.

        `using` names files of functions for it to call, whose comments each take whole lines.
        """
        first, _, rest = _read(name).partition(b"\n")
        shared = b" ".join(line for file in using for line in _read(file).splitlines() if b"--" not in line)
        first += b" flags=allow-oom" * when_full
        # What is added goes on an existing line, so that errors name the right one.
        self.source = b"%b\n%b%b %b" % (first, _UNPACK, shared, rest)
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()
        SCRIPTS.append(self)


SCRIPTS: list[Script] = []


def _read(name: str) -> bytes:
    return files("tirada_service.store").joinpath(f"{name}.lua").read_bytes()


def packed(fields: Mapping[str, Any] | Sequence[Any]) -> bytes:
    """A script's one argument. None arrives as nil, and a list or a dict as a table."""
    return bytes(msgpack.packb(fields, use_bin_type=False))  # Redis's reader has one type for text and bytes.
