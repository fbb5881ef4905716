"""What a transaction or a query has read, and how it asks for more."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, cast

from tirada_service.model.events import StoredEvent
from tirada_service.model.records import Record
from tirada_service.store.campaigns.cache import Stored

R = TypeVar("R", bound=Record)
T = TypeVar("T")


class NotLoaded(Exception):
    """Something was asked for that is not at hand. The store loads it, and runs the function that asked again."""

    def __init__(
        self,
        names: Sequence[str] = (),
        event_id: str | None = None,
        look_up: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self.names, self.event_id, self.look_up = names, event_id, look_up


@dataclass(frozen=True, slots=True)
class ReadSet:
    stored: dict[str, Stored]
    """Each record that has been asked for. A commit holds only if none of them has changed."""
    last_event_id: str | None = None
    """Known only where all was read from Redis in one go."""
    at_hand: Callable[[str], Stored | None] = lambda _: None
    events: Mapping[str, StoredEvent | None] = field(default_factory=dict)
    lookups: dict[str, object] = field(default_factory=dict)

    def get(self, kind: type[R], id: str) -> R | None:
        """None if there is no such record."""
        return cast("R | None", self.named(kind.named(id)))

    def existing(self, kind: type[R], id: str) -> R:
        """One that another record or an event refers to, and so is never deleted."""
        record = self.get(kind, id)
        assert record, f"{kind.named(id)} is referred to, and is missing"
        return record

    def named(self, name: str) -> Record | None:
        if name not in self.stored:
            self.need([name])
        return self.stored[name].record

    def need(self, names: Iterable[str]) -> None:
        """Ask for several records at once. Asking for them one by one may take a round trip for each."""
        missing = []
        for name in names:
            if stored := self.stored.get(name) or self.at_hand(name):
                self.stored[name] = stored
            else:
                missing.append(name)
        if missing:
            raise NotLoaded(missing)

    def event(self, id: str) -> StoredEvent | None:
        if id not in self.events:
            raise NotLoaded(event_id=id)
        return self.events[id]

    def looked_up(self, key: str, read: Callable[[], Awaitable[T]]) -> T:
        """What `read` gives. It is read once for all attempts, and no commit checks that it is still so."""

        async def look_up() -> None:
            self.lookups[key] = await read()

        if key not in self.lookups:
            raise NotLoaded(look_up=look_up)
        return cast("T", self.lookups[key])
