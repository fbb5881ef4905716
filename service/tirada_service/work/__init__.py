"""Sharing one process's time between campaigns, and bounding what one request takes of it."""

from tirada_service.work.meter import (
    CallerGone,
    LongWork,
    OutOfWork,
    Work,
    alongside,
    begin_again,
    charge,
    expect,
    in_thread,
    metered,
    move_to,
    pace,
    require_some_left,
    run,
    search,
)
from tirada_service.work.shares import Share, Shares

__all__ = [
    "CallerGone",
    "LongWork",
    "OutOfWork",
    "Share",
    "Shares",
    "Work",
    "alongside",
    "begin_again",
    "charge",
    "expect",
    "in_thread",
    "metered",
    "move_to",
    "pace",
    "require_some_left",
    "run",
    "search",
]
