"""Ids that sort by age and cannot be guessed."""

import secrets
import time

_last_tick = 0


def new_id() -> str:
    """Microseconds, which never repeat within a process, and then 40 random bits."""
    global _last_tick
    _last_tick = max(_last_tick + 1, time.time_ns() // 1000)
    return f"{_last_tick:014x}{secrets.token_hex(5)}"


def microsecond_of(id: str) -> int:
    """When it was made, counted from 1970."""
    return int(id[:14], 16)
