"""What history keeps of each thing that happened. One record serves history, the live feed and undo."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from pydantic import Field

from tirada_rules.dice import DiceSource
from tirada_rules.refusals import Notice
from tirada_rules.text import Coded, Labelled, Named, Text, Typed
from tirada_service.model.records import EventStatus
from tirada_service.model.results import NO_RESULT, EventResult

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
LAST_ID = 8 * 10**15
"""No id reaches it, so Redis's Lua counts them exactly."""
VOID_KIND = "rollVoid"
"""The kind of event that a roll leaves if it is refused after the server has drawn a die."""
_MARKS = {" (entered dice)": DiceSource.ENTERED, " (seeded dice)": DiceSource.SEEDED}
"""How an English summary has ended since release 1.1. They stay so, whatever summaries come to say."""


@dataclass(frozen=True, slots=True)
class EventContent:
    """An event as it is told to some of the table."""

    summary: Named[Text]
    result: EventResult = NO_RESULT
    redacted: bool = False
    """Whether an erasure has taken words out of it."""

    @property
    def marked_source(self) -> DiceSource | None:
        """Whose dice the end of its summary says that they were."""
        return next((source for mark, source in _MARKS.items() if self.summary.en.endswith(mark)), None)


@dataclass(frozen=True, slots=True)
class Difference:
    """One thing that an event changed: a count by `amount`, or anything else from `before` to `after`."""

    record: Coded[str]
    path: Named[tuple[str, ...]]
    amount: int | None = None
    before: Named[Any] = None
    after: Named[Any] = None
    secret: bool = False
    """Whether it was to an item or a spell that was hidden."""


@dataclass(frozen=True, slots=True)
class EventRecord:
    """Who may see which part is fixed here, when it is written."""

    kind: Coded[str]
    member_id: str
    actor: Named[str]
    content: Annotated[EventContent, Field(alias="account")]
    """What GMs are told. Storage and exports call it `account`."""
    public: EventContent | None = None
    """What all but GMs are told instead, where a hidden sheet took part."""
    secret_for: Coded[str | None] = None
    """If set, only GMs and the member with this id, if there is one, know that it happened."""
    character_ids: tuple[str, ...] = ()
    hidden_ids: tuple[str, ...] = ()
    idempotency_key: Coded[str | None] = None
    warnings: tuple[Notice, ...] = ()
    house_rules: Labelled[Mapping[str, bool | int | str]] = field(default_factory=dict)
    """Those that bore on it."""
    differences: tuple[Difference, ...] = ()
    through: Coded[str | None] = None
    """The member whose delegate token acted for this one."""
    microsecond: Annotated[int, Field(ge=0, lt=LAST_ID)] | None = None
    """When it was committed, counted from 1970, where a clock that was set back keeps its id from telling."""
    reason: Typed[str | None] = None
    """Why it was done."""
    offstage_ids: tuple[str, ...] = ()
    """Those of `hidden_ids` that stayed off stage. Only GMs know that they took part."""
    voided_kind: Coded[str | None] = None
    """Of a void roll: the kind that its event would have had."""
    reveals: bool = False
    """Whether a hidden item or spell came to light in it."""
    dice_source: DiceSource | None = None
    """Where its dice came from, and those of any event that it builds on. None if it has none, or that is unknown."""
    mentioned_ids: tuple[str, ...] = ()
    """The members, and the characters beyond its own, that it names. Only an erasure reads this."""
    lost_changes: bool = False
    """Whether an erasure has taken some of `differences`, so that the event cannot be undone."""

    @property
    def cited_id(self) -> str | None:
        """The damage of a secret spell does not name it, but marks it as dealt."""
        start = EventStatus.named("")
        marked = (
            each.record.removeprefix(start) for each in self.differences if each.record.startswith(start)
        )
        return self.content.result.cited_event_id or next(marked, None)

    @property
    def erases(self) -> bool:
        return bool(self.content.result.reread or self.content.result.reread_all)

    def indexes(self) -> list[str]:
        names = [
            kind_index(self.kind),
            member_events(self.member_id),
            *map(character_events, self.character_ids),
        ]
        names += map(offstage_events, self.offstage_ids)
        if self.idempotency_key is not None:
            names.append(keyed_events(self.member_id, self.idempotency_key))
        if cited_id := self.cited_id:
            names.append(citing_events(cited_id))
        return names


def kind_index(kind: str) -> str:
    return f"kind:{kind}"


def member_events(member_id: str) -> str:
    return f"member:{member_id}"


def character_events(character_id: str) -> str:
    return f"character:{character_id}"


def offstage_events(character_id: str) -> str:
    """Those of its `character_events` in which only GMs know that it took part."""
    return f"offstage:{character_events(character_id)}"


def keyed_events(member_id: str, idempotency_key: str) -> str:
    return f"key:{member_id}:{idempotency_key}"


def citing_events(event_id: str) -> str:
    return f"citing:{event_id}"


LOOKUPS = ("key:", "citing:")
"""How the indexes start that seldom hold more than one event."""
START = "0"
"""The cursor before the first event."""
EVENT_CURSOR = re.compile(r"0|[1-9][0-9]{0,15}")


def microsecond_at(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(microseconds=1)


def moment_at(microsecond: int) -> datetime:
    return _EPOCH + timedelta(microseconds=microsecond)


@dataclass(frozen=True, slots=True)
class StoredEvent:
    """An event in its place in the history."""

    id: str
    """Also its cursor: the microsecond of its commit, which rises strictly within a campaign.

    A count would show players the gaps that secret rolls leave, and would be reused after a restore.
    """
    event: EventRecord
    status: EventStatus | None = None
    size: int = 0
    """The bytes of its JSON, if it was read from storage."""
    vouched_source: DiceSource | None = None
    """The `dice_source` that the server answers for. Only `Store.load_vouched` gives one."""

    @property
    def at(self) -> datetime:
        return moment_at(self.event.microsecond or int(self.id))
