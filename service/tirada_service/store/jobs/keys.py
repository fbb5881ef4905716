"""The Redis keys of jobs. The first six cover the whole server, and the rest are under a campaign's prefix.

tirada:jobs:pending         set   CAMPAIGN:JOB of each job that is queued or running
tirada:jobs:expiry          zset  CAMPAIGN:JOB of each finished job, by the millisecond at which it expires
tirada:jobs:held            hash  CAMPAIGN:JOB -> bytes that it has reserved or uses
tirada:jobs:bytes           hash  campaign id -> the sum of those
tirada:jobs:served          string  the campaign whose job last took a chunk
tirada:jobs:swept           string  exists for a moment after each sweep
tirada:c:ID:jobs:unfinished set   ids of the campaign's unfinished jobs
tirada:c:ID:jobs:bytes      hash  "all" -> the campaign's bytes, where a commit's quota can read them
tirada:c:ID:job:JOB         hash  its order, status and progress
tirada:c:ID:job:JOB:leases  zset  the chunks being worked on, by the millisecond at which each lapses
tirada:c:ID:job:JOB:chunks  hash  chunk -> what it delivered
tirada:c:ID:job:JOB:pieces  hash  piece -> compressed bytes
tirada:c:ID:job:JOB:permit  hash  exists while the job may add characters to the campaign
"""

from typing import NamedTuple

from tirada_service.store import keys

UNFINISHED, EXPIRY, HELD, BYTES, SERVED, SWEPT = (
    f"{keys.ROOT}jobs:{name}" for name in ("pending", "expiry", "held", "bytes", "served", "swept")
)
INDEX = "jobs"
"""The campaign's index of jobs. An entry is the job's id and its owner."""


class JobKey(NamedTuple):
    """Which job, of which campaign."""

    campaign_id: str
    job_id: str

    @classmethod
    def parse(cls, name: bytes | str) -> "JobKey":
        return cls(*(name.decode() if isinstance(name, bytes) else name).split(":"))

    @property
    def name(self) -> str:
        """CAMPAIGN:JOB, as the keys that cover the whole server hold it."""
        return f"{self.campaign_id}:{self.job_id}"

    @property
    def state(self) -> str:
        return f"{keys.prefix(self.campaign_id)}job:{self.job_id}"

    @property
    def leases(self) -> str:
        return f"{self.state}:leases"

    @property
    def chunks(self) -> str:
        return f"{self.state}:chunks"

    @property
    def pieces(self) -> str:
        return f"{self.state}:pieces"

    @property
    def permit(self) -> str:
        return f"{self.state}:permit"


def unfinished_of(campaign_id: str) -> str:
    return f"{keys.prefix(campaign_id)}jobs:unfinished"


def bytes_of(campaign_id: str) -> str:
    return f"{keys.prefix(campaign_id)}jobs:bytes"
