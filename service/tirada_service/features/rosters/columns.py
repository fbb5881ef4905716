"""The columns of each game's roster."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tirada_rules.d12 import sheet
from tirada_rules.names import fold
from tirada_rules.text import Text
from tirada_rules.two_d6.character.stats import GOLD, LABELS, Attribute, Stat
from tirada_service.games.d12.roster_lists import FIELDS

# A column is known by its heading in both languages.
NAME = Text("Nombre", "Name")
CLASS = Text("Clase", "Class")
ATTRIBUTES = {attribute: LABELS[Stat(attribute)] for attribute in Attribute}
WEAPON = Text("Arma", "Weapon")
DESCRIPTION = Text("Descripción", "Description")
ITEMS = Text("Objetos", "Items")

DERIVED = {
    stat: LABELS[stat] + " (auto)"
    for stat in (Stat.MAX_HEALTH, Stat.MOVEMENT, Stat.DEFENSE, Stat.ABSORPTION, Stat.POWER)
}
"""Written for people, and passed over when read. The mark tells them from a column that a GM filled in."""

_OTHER_HEADINGS = {
    NAME: ("nombre del personaje", "character name"),
    CLASS: ("character class", "characterClass"),
    ATTRIBUTES[Attribute.DEXTERITY]: ("des", "dex"),
    ATTRIBUTES[Attribute.STRENGTH]: ("fue", "str"),
    ATTRIBUTES[Attribute.ENDURANCE]: ("res", "end"),
    ATTRIBUTES[Attribute.PERCEPTION]: ("agu", "per", "percepción"),
    ATTRIBUTES[Attribute.CHARISMA]: ("car", "cha"),
    ATTRIBUTES[Attribute.INTELLIGENCE]: ("int",),
    ITEMS: ("equipo", "equipment"),
    sheet.TRAITS: ("rasgos", "traits"),
}
_LONGEST_HEADING = 60

EXAMPLE_NAME = Text("Ejemplo (no se importa)", "Example (not imported)")
"""A row of this name is passed over."""


@dataclass(frozen=True)
class Layout:
    game: str
    columns: Sequence[Text]
    """In the order of the template."""
    required: Sequence[Text]
    lists: Sequence[Text]
    """The columns whose cells are lists."""
    entries_a_row: int
    """How many entries those may hold, on average, in a file of the most rows."""
    passed_over: Sequence[Text] = ()

    def column(self, heading: str) -> Text | None:
        if len(heading) > _LONGEST_HEADING:
            return None
        return self._by_heading.get(fold(re.sub(r"[-_.:*]", " ", heading)))

    def required_among(self, headings: Iterable[str]) -> int:
        return len(set(map(self.column, headings)).intersection(self.required))

    @cached_property
    def _by_heading(self) -> Mapping[str, Text]:
        return {
            fold(heading): column
            for column in (*self.columns, *self.passed_over)
            for heading in (column.es, column.en, *_OTHER_HEADINGS.get(column, ()))
        }


TWO_D6 = Layout(
    game="2d6",
    columns=(NAME, CLASS, *ATTRIBUTES.values(), WEAPON, DESCRIPTION, GOLD, ITEMS),
    required=(NAME, CLASS, *ATTRIBUTES.values()),
    lists=(ITEMS,),
    entries_a_row=10,
    passed_over=tuple(DERIVED.values()),
)
D12 = Layout(
    game="d12",
    columns=(NAME, DESCRIPTION, *FIELDS),
    required=(NAME, sheet.ATTRIBUTES, sheet.SKILLS),
    lists=tuple(FIELDS),
    entries_a_row=30,
)
