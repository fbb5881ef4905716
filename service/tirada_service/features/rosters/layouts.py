"""What a game declares of its roster."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tirada_rules.names import fold, is_near
from tirada_rules.refusals import Notice
from tirada_rules.text import Text
from tirada_service.features.rosters.columns import NAME, Header
from tirada_service.features.rosters.drafts import Draft, RowReader
from tirada_service.features.rosters.grid import Row
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records import GameSystem

_LONGEST_HEADING = 60


@dataclass(frozen=True)
class Layout:
    columns: Mapping[Text, Text | str | int]
    """In the order of the template, each with its cell of the example."""
    required: Sequence[Text]
    lists: Sequence[Text]
    """The columns whose cells are lists."""
    entries_a_row: int
    """How many entries those may hold, on average, in a file of the most rows."""
    other_headings: Mapping[Text, Sequence[str]]
    reader: type[RowReader]
    warnings: Callable[[Sequence[Draft[Any]], CampaignRules], Iterable[Notice]]
    derived: Sequence[Text] = ()
    """Written after the others for people, and passed over when read."""
    occasional: Text | None = None
    """A job writes this column only if one of its characters `needs_occasional`. Programs read files without it."""
    needs_occasional: Callable[[Any], object] = lambda _: False
    also_read: Sequence[Text] = ()
    """Known when they are read, and never written."""
    choices: Mapping[Text, Sequence[Text] | range] = field(default_factory=dict)
    """What a template that is a workbook offers in a column's cells."""
    definitions: Callable[[Sequence[Row], Header, CampaignRules], CampaignRules] = lambda _, __, rules: rules
    """The rules with what the rows themselves define, where there is no campaign to do so."""

    def column(self, heading: str) -> Text | None:
        if len(heading) > _LONGEST_HEADING:
            return None
        return self._by_heading.get(fold(re.sub(r"[-_.:*]", " ", heading)))

    def resembles(self, heading: str, column: Text) -> bool:
        """Whether a heading that is unknown may be that column's, misspelt."""
        typed = fold(heading[:_LONGEST_HEADING])
        return not self.column(heading) and any(is_near(fold(name), typed) for name in (column.es, column.en))

    def required_among(self, headings: Iterable[str]) -> int:
        return len(set(map(self.column, headings)).intersection(self.required))

    def repeats(self, header: Header, row: Row) -> bool:
        """As happens when files are joined, or a header is put on every page."""
        return all(self.column(row.cells.get(header.places[each], "")) == each for each in self.required)

    @cached_property
    def _by_heading(self) -> Mapping[str, Text]:
        others = {NAME: ("nombre del personaje", "character name"), **self.other_headings}
        return {
            fold(heading): column
            for column in (*self.columns, *self.derived, *self.also_read)
            for heading in (column.es, column.en, *others.get(column, ()))
        }


LAYOUTS: dict[GameSystem, Layout] = {}
"""Each game adds its own when it is imported."""
NPC_LAYOUTS: dict[GameSystem, Layout] = {}
"""Of the games whose NPCs have other columns than their player characters."""


def layout_of(system: GameSystem, *, npc: bool = False) -> Layout:
    return NPC_LAYOUTS[system] if npc and system in NPC_LAYOUTS else LAYOUTS[system]
