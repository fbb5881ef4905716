"""Stopping the embedded server's writes before its disk is full, and rewriting its files after an erasure.

A server that syncs every write exits when one fails, and so would stop serving reads and backups too. To rewrite its
log it first writes a copy of all its data, and if that fills the disk it tries again for ever. So it may rewrite
only while the copy would fit.
"""

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path

from redis import Redis, RedisError

from tirada_service.store.keys import ERASED

log = logging.getLogger(__name__)

LEAST_FREE_BYTES = 32 * 2**20

_READ_ONLY = {"maxmemory": "1", "min-replicas-to-write": "1"}
"""The first has callers told that storage is full. The second stops the writes that a full server lets by."""
_REWRITE_AT_GROWTH = "auto-aof-rewrite-percentage"
_SECONDS_BETWEEN_PURGES = 15 * 60
_POLL_SECONDS, _PATIENCE_SECONDS = 0.02, 20


class DiskGuard:
    def __init__(self, folder: Path, url: str, max_bytes: int) -> None:
        self._folder, self._url = folder, url
        self._writable = {"maxmemory": str(max_bytes), "min-replicas-to-write": "0"}
        self._full = False
        self._rewrites: bool | None = None
        """None until the server has said how much it holds."""
        self._purged_at = float("-inf")
        self._purging = 0
        """How many erasures had ended when the rewrite that is under way began."""

    def config(self) -> dict[str, str]:
        """For a server that starts now."""
        self._note(self._spare_bytes() < 0, None)
        self._purging = 0  # The last one may have died at it.
        return self._config(self._full, None)

    def check(self) -> None:
        with suppress(RedisError), Redis.from_url(self._url, socket_timeout=1) as redis:  # Or the next time.
            self._check(redis)

    def purge_before_stopping(self) -> None:
        """For a server that one command started, and nobody watches. What is left undone waits for the next one."""
        with suppress(RedisError), Redis.from_url(self._url, socket_timeout=_PATIENCE_SECONDS) as redis:
            if int(redis.get(ERASED) or 0) > 0:
                self._check(redis)
            while self._purging:
                time.sleep(_POLL_SECONDS)
                self._check(redis)

    def _check(self, redis: Redis) -> None:
        spare, info = self._spare_bytes(), redis.info("memory", "persistence")
        # On disk the data takes no more than in memory. A copy under way has taken part of its room.
        rewrites = self._rewrites if info["aof_rewrite_in_progress"] else spare > info["used_memory"]
        if (due := (spare < 0, rewrites)) != (self._full, self._rewrites):
            redis.config_set(*(word for setting in self._config(*due).items() for word in setting))
            self._note(*due)
        if not (info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]):
            self._purge(redis, last_succeeded=info["aof_last_bgrewrite_status"] == "ok")

    def _purge(self, redis: Redis, *, last_succeeded: bool) -> None:
        """The log still has what was erased. The count of erasures is stored, so a restart forgets none."""
        purged, self._purging = self._purging, 0
        if purged and last_succeeded:
            redis.decrby(ERASED, purged)
        due = self._rewrites and time.monotonic() - self._purged_at > _SECONDS_BETWEEN_PURGES
        if due and (waiting := int(redis.get(ERASED) or 0)) > 0:
            redis.bgrewriteaof()
            self._purging, self._purged_at = waiting, time.monotonic()

    def _spare_bytes(self) -> int:
        return shutil.disk_usage(self._folder).free - LEAST_FREE_BYTES

    def _config(self, full: bool, rewrites: bool | None) -> dict[str, str]:
        return (_READ_ONLY if full else self._writable) | {_REWRITE_AT_GROWTH: "100" if rewrites else "0"}

    def _note(self, full: bool, rewrites: bool | None) -> None:
        if full and not self._full:
            log.warning(
                "The disk of %s is full. Only reads and backups work until some space is freed", self._folder
            )
        elif self._full and not full:
            log.info("The disk has room again")
        elif not full and rewrites is False:
            log.warning(
                "The disk of %s has no room to rewrite the storage's log. Free some space", self._folder
            )
        self._full, self._rewrites = full, rewrites
