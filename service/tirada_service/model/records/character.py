"""A character, and the indexes that list it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from tirada_rules.d12 import Character as D12State
from tirada_rules.d12.health import ordered_by_metadata
from tirada_rules.d12.integrity import COUNTS as D12_COUNTS
from tirada_rules.encounters import Side
from tirada_rules.names import fold
from tirada_rules.numbering import stem_of
from tirada_rules.text import Coded, Named
from tirada_rules.two_d6 import Attributes
from tirada_rules.two_d6 import Character as TwoD6State
from tirada_rules.two_d6.character.integrity import COUNTS as TWO_D6_COUNTS
from tirada_service.model.ids import hashed
from tirada_service.model.records.base import Export, Record
from tirada_service.model.records.campaign import GameSystem
from tirada_service.model.records.metadata import require_room_for_metadata

CharacterState = TwoD6State | D12State
"""A character as its game's rules know it."""
SHEET_FIELDS = ("two_d6", "d12")
_COUNTS = {*(("two_d6", *path) for path in TWO_D6_COUNTS), *(("d12", *path) for path in D12_COUNTS)}


class Visibility(StrEnum):
    """What players know of a character: nothing, its name and whether it lives, or its whole sheet."""

    OFFSTAGE = "OFFSTAGE"
    ON_STAGE = "ON_STAGE"
    SHOWN = "SHOWN"


def character_index(*, archived: bool, offstage_too: bool) -> str:
    return ("archived" if archived else "characters") + ("" if offstage_too else ":on-stage")


def controlled_index(member_id: str, *, archived: bool = False) -> str:
    """Nobody controls a hidden character, so everyone may see all of these."""
    return f"{'archived' if archived else 'characters'}:of:{member_id}"


@dataclass(frozen=True)
class CharacterRecord(Record, kind="character", undone=True, exported=Export.OWN_FORM, backed_up=True):
    """A character of either game: exactly one of `two_d6` and `d12` is set."""

    two_d6: TwoD6State | None = None
    d12: D12State | None = None
    version: int = 1
    npc: bool = False
    visibility: Visibility = Visibility.SHOWN
    archived: bool = False
    controllers: Coded[tuple[str, ...]] = ()
    """Ids of the members who play it."""
    metadata: Named[Mapping[str, str]] = field(default_factory=dict)
    """Clients' own data, by key."""
    gm_notes: Named[str | None] = None
    """For GMs alone."""
    secret_changes: int = 0
    """How many of its versions players were not told of."""
    deleted: bool = False
    """Then it is blank, and stays only because events and encounters have its id."""

    def __post_init__(self) -> None:
        # The key stays, and rules while it does, so that undoing an edit of it brings the order back too.
        if self.d12 and self.metadata:
            object.__setattr__(self, "d12", ordered_by_metadata(self.d12, self.metadata))

    @classmethod
    def of(cls, id: str, state: CharacterState, **fields: Any) -> Self:
        return cls(id, state, **fields) if isinstance(state, TwoD6State) else cls(id, None, state, **fields)

    def with_state(self, state: CharacterState) -> Self:
        return replace(self, two_d6=state) if isinstance(state, TwoD6State) else replace(self, d12=state)

    def blank(self, name: str) -> Self:
        """With a sheet that holds nothing but that name."""
        return self.with_state(
            D12State(name) if self.d12 else TwoD6State(name, None, Attributes(0, 0, 0, 0, 0, 0), 0)
        )

    @property
    def system(self) -> GameSystem:
        return GameSystem.TWO_D6 if self.two_d6 else GameSystem.D12

    @property
    def state(self) -> CharacterState:
        state = self.two_d6 or self.d12
        assert state, "a character belongs to one of the games"
        return state

    @property
    def name(self) -> str:
        return self.state.name

    @property
    def hidden(self) -> bool:
        return self.visibility is not Visibility.SHOWN

    @property
    def side(self) -> Side:
        return Side.FOES if self.npc and not self.controllers else Side.PARTY

    @property
    def definition_ids(self) -> tuple[str, ...]:
        """Of the items and the spells that its sheet refers to."""
        return (*self.two_d6.inventory, *self.two_d6.spells) if self.two_d6 else ()

    def index_entries(self) -> frozenset[tuple[str, str]]:
        """The entry holds all that a list can be filtered by, so filtering reads no record."""
        if self.deleted:
            return frozenset()
        entry = "\t".join((self.id, "npc" if self.npc else "pc", fold(self.name)))
        views = {True, self.visibility is Visibility.OFFSTAGE}
        names = [character_index(archived=self.archived, offstage_too=view) for view in views]
        names += [controlled_index(member_id, archived=self.archived) for member_id in self.controllers]
        return frozenset((name, entry) for name in names)

    @staticmethod
    def is_count(path: tuple[str, ...]) -> bool:
        """A mapping's key, which `*` stands for, is always third: game, field, key."""
        return (path if len(path) < 3 else (*path[:2], "*", *path[3:])) in _COUNTS

    def require_sound(self, changed: Iterable[tuple[str, ...]]) -> None:
        require_room_for_metadata(self.metadata)

    def before_creation(self) -> Self:
        return replace(self, archived=True)


@dataclass(frozen=True)
class Numbering(Record, kind="numbering", undone=False, exported=Export.NEVER, backed_up=False):
    """The highest number that the last call to number a name gave. Each such call reads and rewrites it.

    The characters' names are the truth. This speaks only for those made while a call was reading them.
    """

    highest: int

    @staticmethod
    def id_for(name: str) -> str:
        return hashed(fold(stem_of(name)))
