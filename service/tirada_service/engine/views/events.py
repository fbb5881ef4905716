"""Events."""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar

from pydantic.alias_generators import to_camel

from tirada_rules.dice import Die
from tirada_rules.text import Text
from tirada_service.engine.views.nodes import Node
from tirada_service.engine.views.pages import Edge, PageInfo
from tirada_service.model.audience import Viewpoint
from tirada_service.model.erasing import FORMER_MEMBER
from tirada_service.model.events import Difference, StoredEvent
from tirada_service.model.records import CampaignRecord, CharacterRecord
from tirada_service.model.results import EventResult
from tirada_service.shapes import implements
from tirada_service.store.campaigns.participants import ReadParticipants

_SHOWN_RECORDS = (CampaignRecord.named(""), CharacterRecord.named(""))
"""Those whose changes the API lists."""
_ON_SHEETS = ("items", "prices", "spells", "house_rules")
"""The fields of a campaign that its sheets are worked out from."""
_DEFINITIONS = ("itemDefine", "spellDefine")
"""What these make is on no sheet yet."""


def spelled_rule(value: bool | int | str) -> str:
    """The value of a house rule as a client writes it."""
    return value if isinstance(value, str) else json.dumps(value)


@dataclass(frozen=True, slots=True)
class Change:
    """One thing that an event changed. A creation shows as `archived` or `retired` becoming false."""

    _difference: Difference

    @property
    def character_id(self) -> str | None:
        """Whose sheet changed. Null for a change to the campaign."""
        kind, _, id = self._difference.record.partition(":")
        return id if kind == CharacterRecord.KIND else None

    @property
    def path(self) -> tuple[str, ...]:
        """What changed, named as in an export, such as `["two_d6", "inventory", "knife"]`."""
        return self._difference.path

    @property
    def amount(self) -> int | None:
        """For gold, health, a quantity or a counter: what was really added."""
        return self._difference.amount

    @property
    def before(self) -> str | None:
        """For anything else: what it was, as JSON. Null if it was nothing."""
        return _as_json(self._difference.before)

    @property
    def after(self) -> str | None:
        """For anything else: what it became, as JSON. Null if it became nothing."""
        return _as_json(self._difference.after)


@dataclass(frozen=True, slots=True)
class HouseRuleUsed:
    """A house rule as it stood when it bore on an event."""

    name: str
    """Its name in `HouseRules`."""
    value: str
    """Its value, such as `true`, `50` or `TAGS`."""


@implements(Node)
@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened, as the caller may see it."""

    _entry: StoredEvent
    _viewpoint: Viewpoint
    _read_participants: ReadParticipants | None = None
    """Needed only where `characters` can be asked for, which is in GraphQL."""
    _most_characters: int | None = None

    def identity(self) -> str:
        return self.id

    @property
    def id(self) -> str:
        """Its id."""
        return self._entry.id

    @property
    def kind(self) -> str:
        """The name of the mutation that made it, or `rollVoid` for a roll that was refused after its first die."""
        return self._entry.event.kind

    @property
    def at(self) -> datetime:
        """When it was committed."""
        return self._entry.at

    @property
    def member_id(self) -> str:
        """The member who acted."""
        return self._entry.event.member_id

    @property
    def through_member_id(self) -> str | None:
        """The member whose delegate token acted for that one, such as a bot. Null if it acted by itself."""
        return self._entry.event.through

    @property
    def actor(self) -> str:
        """The call's `actorLabel`, else the member's label. An erased member is a former member, in those words."""
        actor = self._entry.event.actor
        return FORMER_MEMBER[self._viewpoint.language] if actor == FORMER_MEMBER.en else actor

    @property
    def idempotency_key(self) -> str | None:
        """Shown to its author alone, who can filter the history by it to learn whether an old call arrived."""
        return self._entry.event.idempotency_key if self.member_id == self._viewpoint.member_id else None

    @property
    def character_ids(self) -> tuple[str, ...]:
        """The characters that took part, without those that stayed off stage unless the caller is a GM."""
        return self._viewpoint.character_ids_of(self._entry.event)

    @property
    def changes_other_sheets(self) -> bool:
        """It may have changed sheets that it does not name, as editing an item does, or revealed a hidden item
        or spell: read again what you show."""
        if self._entry.event.reveals:
            return True
        return self.kind not in _DEFINITIONS and any(
            each.record.startswith(CampaignRecord.named("")) and each.path[0] in _ON_SHEETS
            for each in self._viewpoint.differences_of(self._entry.event)
        )

    @property
    def summary(self) -> Text:
        """One line of plain text, with all that the caller may see."""
        return self._viewpoint.content_of(self._entry.event).summary

    @property
    def public_summary(self) -> Text | None:
        """The line that an observer would get, safe to post in a shared chat. Null for a secret event."""
        event = self._entry.event
        return None if self.secret else (event.public or event.content).summary

    @property
    def secret(self) -> bool:
        """Whether only GMs and its author know of it: a secret roll, or preparation off stage."""
        return self._entry.event.secret_for is not None

    @property
    def undone(self) -> bool:
        """Whether a later event has undone it."""
        return bool(self._entry.status and self._entry.status.undone)

    @property
    def applied(self) -> bool:
        """Whether a later event has dealt the damage that this one left pending."""
        return bool(self._entry.status and self._entry.status.applied)

    @property
    def discarded(self) -> bool:
        """Whether a later event has let go of the wounds that this one held back."""
        return bool(self._entry.status and self._entry.status.discarded)

    @property
    def redacted(self) -> bool:
        """Whether an erasure has taken words out of it. Its summary then has only its kind, dice and numbers."""
        return self._viewpoint.content_of(self._entry.event).redacted

    @property
    def reason(self) -> str | None:
        """Why it was done, if the call said."""
        return self._entry.event.reason

    @property
    def result(self) -> EventResult:
        """The typed result that its mutation returned."""
        return self._viewpoint.content_of(self._entry.event).result

    @property
    def dice(self) -> list[Die]:
        """Every die that the caller may see, in the order thrown."""
        return self.result.dice()

    @property
    def changes(self) -> list[Change]:
        """What it changed, except on sheets that were hidden from the caller. Only GMs see their notes."""
        seen = self._viewpoint.differences_of(self._entry.event)
        return [Change(each) for each in seen if each.record.startswith(_SHOWN_RECORDS)]

    @property
    def house_rules(self) -> list[HouseRuleUsed]:
        """The house rules that bore on it."""
        rules = sorted(self._entry.event.house_rules.items())
        return [HouseRuleUsed(to_camel(name), spelled_rule(value)) for name, value in rules]

    def origin(self) -> tuple[StoredEvent, Viewpoint]:
        return self._entry, self._viewpoint

    def for_onlookers(self) -> "Event":
        """As it is seen, in this role and language, by a member who had no part in it."""
        seen = self._viewpoint
        return replace(
            self, _viewpoint=Viewpoint(seen.language, seen.campaign, seen.limits, is_gm=seen.is_gm)
        )

    async def player_ids(self) -> frozenset[str]:
        """The members who play its characters."""
        return frozenset(id for record, _ in await self.participants() for id in record.controllers)

    async def participants(self) -> list[tuple[CharacterRecord, Viewpoint]]:
        """A subscriber's own viewpoint holds the catalog as it was when it subscribed."""
        assert self._read_participants
        seen, ids = self._viewpoint, self.character_ids[: self._most_characters]
        return [
            (record, replace(seen, campaign=campaign))
            for record, campaign in await self._read_participants(ids)
            if seen.knows(record)
        ]


@dataclass(frozen=True, slots=True)
class EventConnection:
    """A page of history, oldest first."""

    ON_REQUEST: ClassVar = ("edges",)

    nodes: list[Event]
    """The events."""
    page_info: PageInfo
    """Where this page lies."""

    @property
    def edges(self) -> list[Edge[Event]]:
        """The events with their cursors."""
        return [Edge(event) for event in self.nodes]


def _as_json(value: object) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False, sort_keys=True)
