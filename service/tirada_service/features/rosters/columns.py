"""The columns that every roster has, and where a file has its own."""

from collections.abc import Mapping
from dataclasses import dataclass

from tirada_rules.text import Text
from tirada_service.features.rosters.grid import Row

# A column is known by its heading in both languages.
NAME = Text("Nombre", "Name")
DESCRIPTION = Text("Descripción", "Description")

EXAMPLE_NAME = Text("Ejemplo (no se importa)", "Example (not imported)")
"""A row of this name is passed over."""
EXAMPLE_DESCRIPTION = Text("Escribe debajo un personaje por fila.", "Write one character to a row, below.")


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    places: Mapping[Text, int]
    headings: Mapping[Text, str]
    """As the file has them or, for a column that it lacks, as it would."""
