"""The export format. Records and events keep the fields that they are stored with."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal, Union

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, TypeAdapter, create_model
from pydantic.json_schema import GenerateJsonSchema

from tirada_rules.two_d6 import Spell
from tirada_rules.two_d6.equipment.items import Item
from tirada_service.model.events import EventRecord
from tirada_service.model.records import (
    EXTERNAL_ID,
    RECORD_TYPES,
    CampaignRecord,
    CharacterRecord,
    Export,
    MemberRecord,
    Record,
    Role,
)

FORMAT = 1

RECORD_ID = r"^[0-9a-f]{24}$"
EVENT_ID = r"^([1-7][0-9]{15}|[1-9][0-9]{0,14})$"
"""A microsecond before the year 2223. Redis's Lua counts exactly only a little further."""

RecordId = Annotated[str, Field(pattern=RECORD_ID)]


class ExportObject(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )

    def line(self) -> bytes:
        return self.model_dump_json().encode() + b"\n"


class CampaignLine(ExportObject):
    """The first line of a campaign's file."""

    type: Literal["campaign"]
    format: Literal[1]
    """The version of the export format."""
    exported_at: AwareDatetime | None = None
    """When the file was made."""
    exported_by: RecordId | None = None
    """The member who made it. If that is a GM, the token of an import is theirs."""
    campaign: CampaignRecord
    """The campaign, with its house rules, its own items and spells, and its prices."""


class MemberLine(ExportObject):
    """A member, without its tokens. Members come before characters."""

    type: Literal["member"]
    id: RecordId
    """Its id."""
    role: Role
    """What it may do."""
    label: str
    """What the history calls it."""
    removed: bool = False
    """Whether it has left the campaign."""
    external_id: Annotated[
        str | None, Field(pattern=f"^{EXTERNAL_ID}$", exclude_if=lambda id: id is None)
    ] = None
    """The id by which a delegate token acts for it."""

    @classmethod
    def of(cls, member: MemberRecord) -> "MemberLine":
        return cls(
            type="member",
            id=member.id,
            role=member.role,
            label=member.label,
            removed=member.removed,
            external_id=member.external_id,
        )


class CharacterLine(ExportObject):
    """A character of a campaign. Characters come before events."""

    type: Literal["character"]
    character: CharacterRecord
    """The character."""


class RecordLine(ExportObject):
    """A record of a kind that is exported `AS_A_LINE`. They come after characters and before events."""

    type: str
    record: Record

    @staticmethod
    def of(record: Record) -> "RecordLine":
        return _line_for(record.KIND)(type=record.KIND, record=record)


def record_lines() -> dict[str, type[RecordLine]]:
    return {kind: _line_for(kind) for kind, cls in RECORD_TYPES.items() if cls.EXPORTED is Export.AS_A_LINE}


@cache
def _line_for(kind: str) -> type[RecordLine]:
    cls = RECORD_TYPES[kind]
    fields: dict[str, Any] = {"type": Literal[kind], "record": cls}
    return create_model(f"{kind.title()}Line", __base__=RecordLine, __doc__=cls.__doc__, **fields)


class EventLine(ExportObject):
    """An event. Events come oldest first."""

    type: Literal["event"]
    id: Annotated[str, Field(pattern=EVENT_ID)]
    """Its id and its cursor: the microsecond since 1970 at which it was committed."""
    undone: bool = False
    """Whether a later event has undone it."""
    applied: bool = False
    """Whether a later event has dealt the damage that it left pending."""
    discarded: bool = False
    """Whether a later event has let go of the wounds that it held back."""
    event: EventRecord
    """What happened."""


class EndLine(ExportObject):
    """The last line of a campaign's file. Without it, or with other counts, the file is not whole."""

    type: Literal["end"]
    members: int
    """How many lines of members there are."""
    characters: int
    """How many of characters."""
    events: int
    """How many of events."""
    others: Annotated[int, Field(exclude_if=lambda count: not count)] = 0
    """How many there are of other types, between the characters and the events."""


class CharacterFile(ExportObject):
    """One character of either game, as a file of its own."""

    type: Literal["character_file"]
    format: Literal[1]
    """The version of the export format."""
    character: CharacterRecord
    """The character. An import gives it a new id, and takes it out of the archive."""
    items: tuple[Item, ...] = ()
    """The campaign's own items that it carries, and the ammunition of those."""
    spells: tuple[Spell, ...] = ()
    """The spells that it knows."""

    @classmethod
    def of(cls, character: CharacterRecord, campaign: CampaignRecord) -> "CharacterFile":
        state = character.two_d6
        wanted, items = list(state.inventory if state else ()), {}
        while wanted:
            if (item := campaign.items.get(wanted.pop())) and item.id not in items:
                items[item.id] = item
                wanted += [item.ammunition] if item.ammunition else []
        return cls(
            type="character_file",
            format=1,
            character=replace(character, controllers=()),
            items=tuple(replace(items[id], version=1, hidden=False) for id in sorted(items)),
            spells=tuple(
                replace(campaign.spells[id], version=1, hidden=False)
                for id in sorted(state.spells if state else ())
            ),
        )

    def text(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


_FixedObject = CampaignLine | MemberLine | CharacterLine | EventLine | EndLine | CharacterFile
AnyObject = _FixedObject | RecordLine


def json_schema() -> dict[str, Any]:
    """What each line of a campaign's file satisfies, and what a character's file does."""
    objects: Any = Union[_FixedObject, *record_lines().values()]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Tirada export, format {FORMAT}",
        "description": "One line of a campaign's JSON Lines file, or the whole of a character's JSON file.",
        **TypeAdapter(objects).json_schema(schema_generator=_PlainNames),
    }


class _PlainNames(GenerateJsonSchema):
    """Each game has a `Character`. pydantic would tell them apart by their modules, which are private."""

    def normalize_name(self, name: str) -> str:
        if name == "EventContent":
            return "Account"  # As it was published.
        if name.startswith("tirada_rules.d12.character.Character"):
            return "D12Character"
        if name.startswith("tirada_rules.two_d6.character.state.Character"):
            return "TwoD6Character"
        return super().normalize_name(name)
