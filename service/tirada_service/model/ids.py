"""Ids: new ones sort by age and cannot be guessed, and others are made from what they stand for."""

import hashlib
import re
import secrets
import time

ID_FORM = re.compile("[0-9a-f]{24}")

_last_tick = 0


def new_id() -> str:
    """Microseconds, which never repeat within a process, and then 40 random bits."""
    global _last_tick
    _last_tick = max(_last_tick + 1, time.time_ns() // 1000)
    return f"{_last_tick:014x}{secrets.token_hex(5)}"


def hashed(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]


def microsecond_of(id: str) -> int:
    """When it was made, counted from 1970."""
    return int(id[:14], 16)
