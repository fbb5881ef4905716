"""From one row to the character that it describes."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tirada_rules.dice import Dice
from tirada_rules.names import is_blank
from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import Text
from tirada_service.features.rosters.cells import line_of_text, prose
from tirada_service.features.rosters.columns import DESCRIPTION, NAME, Header
from tirada_service.features.rosters.faults import Findings, empty_cell
from tirada_service.features.rosters.grid import Row
from tirada_service.model.jobs.orders import CampaignRules

C = TypeVar("C")


@dataclass(frozen=True, slots=True)
class Draft(Generic[C]):
    """A row that has passed every check."""

    row: int
    character: C

    def finished(self, dice: Dice, rules: CampaignRules) -> C:
        """The character, with whatever its row left to the dice."""
        return self.character


class RowReader(ABC):
    """Reads one row after another. It goes on past a faulty cell, so that the others are checked too."""

    def __init__(self, header: Header, rules: CampaignRules, findings: Findings) -> None:
        self._row, self._header, self._rules, self._findings = header.row, header, rules, findings

    def read(self, row: Row) -> Draft[Any] | None:
        """None if the row has faults, which are then among the findings."""
        self._row, known_faults = row, len(self._findings)
        draft = self._draft()
        return None if len(self._findings) > known_faults else draft

    @abstractmethod
    def _draft(self) -> Draft[Any]: ...

    def _name(self) -> str:
        name = ""
        with self._checking(NAME):
            name = line_of_text(self._cell(NAME), self._rules.limits.name_length)
            if is_blank(name):
                raise empty_cell()
        return name

    def _description(self) -> str:
        description = ""
        with self._checking(DESCRIPTION):
            description = prose(self._cell(DESCRIPTION), self._rules.limits.description_length)
        return description  # noqa: RET504 (a fault leaves the block early)

    def _cell(self, column: Text) -> str:
        place = self._header.places.get(column, -1)
        if why := self._row.unreadable.get(place):
            raise Refusal(Fault(ErrorCode.INVALID_INPUT, why))
        return self._row.cells.get(place, "")

    def _required(self, column: Text) -> str:
        if cell := self._cell(column):
            return cell
        raise empty_cell()

    def _checking(self, column: Text) -> AbstractContextManager[None]:
        return self._findings.at(self._row.number, self._header.headings[column])
