"""Spreadsheets of characters: reading them as people save them, and writing them."""

from tirada_service.features.rosters.columns import D12, TWO_D6
from tirada_service.features.rosters.drafts import Draft
from tirada_service.features.rosters.faults import RosterFault, RosterRefusal
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.reading import Roster, examine_roster, read_roster
from tirada_service.features.rosters.writing import (
    RosterFormat,
    csv_header,
    csv_rows,
    d12_csv_header,
    d12_csv_rows,
    template,
)

__all__ = [
    "D12",
    "TWO_D6",
    "Draft",
    "Roster",
    "RosterFault",
    "RosterFormat",
    "RosterRefusal",
    "csv_header",
    "csv_rows",
    "d12_csv_header",
    "d12_csv_rows",
    "examine_roster",
    "guarded",
    "read_roster",
    "template",
]
