"""Files, stored compressed in pieces of at most 1 MiB, so that no step holds a whole one."""

import zlib
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, field

from tirada_service.model.jobs.files import FilePart
from tirada_service.store.campaigns.store import Store
from tirada_service.store.jobs.keys import JobKey

_RAW_BYTES = 2**20 - 2**10
"""What cannot be compressed grows a little."""
_LEVEL = 3


class FileGone(Exception):
    """A file's job has ended, expired or been deleted."""


@dataclass(slots=True)
class FileBuffer:
    """Files that have been written and compressed in memory, to be stored in one call."""

    prefix: str
    """Of the names of its pieces. No two buffers of a job share one."""
    parts: list[FilePart] = field(default_factory=list)
    pieces: dict[str, bytes] = field(default_factory=dict)

    def add(self, name: str, content: bytes | Iterable[bytes]) -> FilePart:
        first, size, pending = len(self.pieces), 0, bytearray()
        for data in [content] if isinstance(content, bytes) else content:
            size += len(data)
            pending += data
            while len(pending) >= _RAW_BYTES:
                self._add_piece(pending[:_RAW_BYTES])
                del pending[:_RAW_BYTES]
        if pending:
            self._add_piece(pending)
        self.parts.append(
            FilePart(name, size, tuple(f"{self.prefix}/{n}" for n in range(first, len(self.pieces))))
        )
        return self.parts[-1]

    @property
    def stored_bytes(self) -> int:
        return sum(map(len, self.pieces.values()))

    def _add_piece(self, raw: bytearray) -> None:
        self.pieces[f"{self.prefix}/{len(self.pieces)}"] = zlib.compress(raw, _LEVEL)


def joined(parts: Iterable[FilePart]) -> list[FilePart]:
    """Parts of one name made into one file, in the order given."""
    by_name: dict[str, list[FilePart]] = {}
    for part in parts:
        by_name.setdefault(part.name, []).append(part)
    return [
        FilePart(
            name, sum(each.size for each in same), tuple(piece for each in same for piece in each.pieces)
        )
        for name, same in by_name.items()
    ]


async def stream_part(store: Store, key: JobKey, part: FilePart) -> AsyncIterator[bytes]:
    for piece in part.pieces:
        stored = await store.redis.hget(key.pieces, piece)
        if not isinstance(stored, bytes):
            raise FileGone(f"Job {key.job_id} no longer has its files")
        yield zlib.decompress(stored)


async def read_part(store: Store, key: JobKey, part: FilePart) -> bytes:
    return b"".join([data async for data in stream_part(store, key, part)])
