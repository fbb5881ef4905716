"""What every kind of record declares."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, Self

RECORD_TYPES: dict[str, type["Record"]] = {}
"""By kind."""


class Export(Enum):
    """How a kind of record goes into an export."""

    AS_A_LINE = auto()
    """Each is a line whose type is its kind. GMs get it whole, and the rest `as_players_see` it."""
    OWN_FORM = auto()
    """features/archives/format.py gives it a form of its own."""
    NEVER = auto()


@dataclass(frozen=True)
class Record:
    """One thing that a campaign stores, under the name KIND:ID. It is immutable, and is replaced whole.

    A subclass says what becomes of it, and the engine, exports and backups need no more:

        class Map(Record, kind="map", undone=True, exported=Export.AS_A_LINE, backed_up=True)

    A kind or an index whose name starts with `@` is shared: it is the server's, and any campaign's commit reaches it.
    """

    KIND: ClassVar[str]
    UNDONE: ClassVar[bool]
    """Whether an event keeps what it changed in one, and undoing the event takes that back."""
    EXPORTED: ClassVar[Export]
    BACKED_UP: ClassVar[bool]

    id: str

    def __init_subclass__(cls, *, kind: str, undone: bool, exported: Export, backed_up: bool) -> None:
        if undone and cls.before_creation is Record.before_creation:
            raise TypeError(f"{cls.__name__} is undone, so it must define `before_creation`.")
        if undone and (exported is Export.NEVER or not backed_up):
            raise TypeError(f"{cls.__name__} is undone, so it must go wherever its events go.")
        cls.KIND, cls.UNDONE, cls.EXPORTED, cls.BACKED_UP = kind, undone, exported, backed_up
        RECORD_TYPES[kind] = cls

    @classmethod
    def named(cls, id: str) -> str:
        return f"{cls.KIND}:{id}"

    @property
    def record_name(self) -> str:
        return f"{self.KIND}:{self.id}"

    def index_entries(self) -> frozenset[tuple[str, str]]:
        """The indexes that list this record, each with its entry there. An entry starts with the id."""
        return frozenset()

    @staticmethod
    def is_count(path: tuple[str, ...]) -> bool:
        """Whether what lies at this path is counted, and so is undone by its amount."""
        return False

    def following(self, stored: Self) -> Self:
        """As it is to be written over the stored one: with the versions raised of whatever has changed."""
        return self

    def before_creation(self) -> Self:
        """What undoing its creation leaves. Later events may refer to it, so it is put away and never deleted."""
        raise NotImplementedError

    def require_sound(self, changed: Iterable[tuple[str, ...]]) -> None:
        """Refuse what no action could have made of these paths, after an undo or an import has written them."""

    def consequences(self, read: Callable[[str], "Record | None"]) -> Iterable["Record"]:
        """Other records that must change with it, whether an action, an undo or an import writes it.

        It refuses what the rest of the campaign, which it can `read` by name, has no room for.
        """
        return ()

    def referenced_characters(self) -> Iterable[str]:
        """An import must hold each of these."""
        return ()

    def as_players_see(self, member_id: str, shown: Mapping[str, bool]) -> Self | None:
        """What goes into the export of a member who is not a GM. By default, nothing.

        `shown` has each character that the member knows of, and says whether its sheet is shown.
        """
        return None


def record_type(name: str) -> type[Record]:
    """Given a record's name, or its kind."""
    return RECORD_TYPES[name.partition(":")[0]]
