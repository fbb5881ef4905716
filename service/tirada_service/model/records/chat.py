"""What a member has told the chat commands to remember."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Named
from tirada_service.model.records.base import Export, Record

MOST_MACROS = 100
LONGEST_MACRO_NAME = 32
LONGEST_MACRO = 500


@dataclass(frozen=True)
class ChatPreferences(Record, kind="chat", undone=False, exported=Export.AS_A_LINE, backed_up=True):
    """The chosen character and the macros of the member with this id."""

    character_id: str | None = None
    macros: Named[Mapping[str, str]] = field(default_factory=dict)
    """The command that each name stands for."""
    turn: int | None = None
    """Stands for the turn of an NPC during which a GM chose the character. On any other NPC's, that one acts."""

    def referenced_characters(self) -> Iterable[str]:
        return [self.character_id] if self.character_id else []

    def require_sound(self, changed: Iterable[tuple[str, ...]]) -> None:
        if len(self.macros) > MOST_MACROS:
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"Un miembro tiene hasta {MOST_MACROS} macros. Borra alguna con /macro NOMBRE =",
                f"A member has up to {MOST_MACROS} macros. Delete one with /macro NAME =",
            )
        if any(len(name) > LONGEST_MACRO_NAME or len(it) > LONGEST_MACRO for name, it in self.macros.items()):
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"Una macro tiene hasta {LONGEST_MACRO} caracteres, y su nombre hasta {LONGEST_MACRO_NAME}.",
                f"A macro has up to {LONGEST_MACRO} characters, and its name up to {LONGEST_MACRO_NAME}.",
            )

    def as_players_see(self, member_id: str, shown: Mapping[str, bool]) -> Self | None:
        if self.id != member_id:
            return None
        return replace(
            self, character_id=self.character_id if self.character_id in shown else None, turn=None
        )
