"""What a fault run breaks: one Redis with the processes around it, or replicated servers and their sentinels."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from tests.support.processes.replicated import Node, ReplicaSet, Server
from tests.support.processes.servers import Process
from tests.support.waiting import wait_until

REDIS_TIMEOUT = 0.5
"""With one Redis. Shorter than some pauses, so that commits time out and are made all the same."""
LAG_SECONDS = 0.1
BALLAST = b"." * 12 * 2**20
"""More than the sockets between two processes hold."""

Fault = tuple[str, AbstractContextManager[None]]
"""Its name, and a block that starts once it has lasted long enough, and ends by mending it."""


@contextmanager
def broken(how: str, processes: Sequence[Process], seconds: float = 0) -> Iterator[None]:
    for process in processes:
        process.pause() if how == "paused" else process.kill()
    time.sleep(seconds)
    yield
    for process in processes:
        process.resume() if how == "paused" else process.start()


@dataclass
class ProcessFaults:
    """Each victim in turn, killed and started again at once, or paused for a moment."""

    victims: list[tuple[str, Process]]
    dice: random.Random

    def __call__(self, n: int) -> Fault:
        name, victim = self.victims[n % len(self.victims)]
        if (n + n // len(self.victims)) % 2:
            return f"{name} paused", broken("paused", [victim], self.dice.uniform(1.2, 3) * REDIS_TIMEOUT)
        return f"{name} killed", broken("killed", [victim])


@dataclass
class MachineFaults:
    """One machine at a time, and the next once all replicas follow the primary.

    A machine has a server and a sentinel. Every other fault is of the primary, which stays away until it is replaced.
    """

    ORDER = (
        ("primary and sentinel", "killed"),
        ("replica", "paused"),
        ("primary", "paused"),
        ("sentinel", "killed"),
        ("primary", "killed"),
        ("replica and sentinel", "killed"),
        ("primary and sentinel", "paused"),
        ("sentinel", "paused"),
    )

    servers: ReplicaSet
    dice: random.Random
    play: Callable[[], None]
    """Returns once play has resumed."""
    resumed_after: list[float] = field(default_factory=list)
    """Seconds from each promotion."""

    def __call__(self, n: int) -> Fault:
        what, how = self.ORDER[n % len(self.ORDER)]
        primary = self.servers.settle()
        replicas = [each for each in self.servers.servers if each is not primary]
        self.dice.shuffle(replicas)
        server = primary if "primary" in what else replicas[0]
        sentinel = self.servers.sentinels[self.servers.servers.index(server)]
        victims: list[Node] = [*[server] * (what != "sentinel"), *[sentinel] * ("sentinel" in what)]
        if server is primary:
            return f"{what} {how}", self._failover(how, victims, primary, replicas)
        return f"{what} {how}", broken(how, victims, self.servers.down_after + 1)

    @contextmanager
    def _failover(
        self, how: str, victims: list[Node], primary: Server, replicas: list[Server]
    ) -> Iterator[None]:
        """What a lost machine had yet to send is lost with it, but loopback delivers all at once.

        So the replicas are first made to fall behind: each stops reading for a moment, with its socket full. One
        does so before the other, and so it matters which of them is promoted.
        """
        for replica in replicas:
            replica.pause()
            primary.ask("PUBLISH", "ballast", BALLAST)
            time.sleep(LAG_SECONDS)
        with broken(how, victims):
            for replica in replicas:
                replica.resume()
            wait_until(lambda: any(map(Server.is_primary, replicas)), "a promotion", timeout=120)
            promoted = time.monotonic()
            self.play()
            self.resumed_after.append(time.monotonic() - promoted)
            self.servers.settle(without=victims)
            yield
