"""What exports and imports need to know of a game. Each has its own, in `games/*/archive.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic

from tirada_rules.limits import Limits
from tirada_rules.refusals import Notice
from tirada_rules.ruleset import Ruleset
from tirada_service.engine.table import AnyTable, S
from tirada_service.features.archives.bounds import require_between
from tirada_service.features.archives.format import CharacterFile
from tirada_service.model.records import CampaignRecord, GameSystem

_ARCHIVES: dict[GameSystem, type["GameArchive[Any]"]] = {}


class GameArchive(ABC, Generic[S]):
    """For one campaign. The defaults are those of a game that has no catalog. Paths start inside the sheet."""

    blank: S
    """A sound sheet with nothing on it."""

    def __init_subclass__(cls, *, system: GameSystem) -> None:
        _ARCHIVES[system] = cls

    def __init__(self, campaign: CampaignRecord, limits: Limits) -> None:
        self.campaign, self.limits = campaign, limits

    @property
    def ruleset(self) -> Ruleset[S]:
        return self.campaign.ruleset(self.limits)

    def trial_path(self, path: tuple[str, ...]) -> tuple[str, ...]:
        """Where on the blank sheet to try out a value that an undo would put at this path."""
        return path

    @abstractmethod
    def blank_entry(self, path: tuple[str, ...]) -> Mapping[str, object] | None:
        """For a path into an entry of a mapping: such an entry, as JSON, on which to try a value."""

    @abstractmethod
    def check_sheet(self, state: S) -> None:
        """Each field by itself, apart from those that both games have."""

    def check_whole_sheet(self, state: S) -> None:
        """What ties its fields to each other, and so says nothing of one of them alone."""

    def check_catalog(self) -> None:
        """The campaign's items, spells and prices."""
        for field in ("items", "spells", "prices", "book_versions"):
            require_between(len(getattr(self.campaign, field)), 0, 0, field)

    def check_definition(self, definition: Any) -> None:
        """One item or spell of that catalog."""

    def adopt(self, table: AnyTable, state: S, file: CharacterFile) -> tuple[S, tuple[Notice, ...]]:
        """The character with this campaign's items and spells, which gains on the table those that it lacked."""
        return state, ()


def archive_of(campaign: CampaignRecord, limits: Limits) -> GameArchive[Any]:
    return _ARCHIVES[campaign.system](campaign, limits)
