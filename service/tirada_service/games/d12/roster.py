"""The roster of the d12 game: its columns, and a character to and from a row."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tirada_rules import d12
from tirada_rules.d12 import sheet
from tirada_rules.d12.health import choose_health
from tirada_rules.refusals import Notice, WarningCode
from tirada_rules.text import Language, Text, first_few, say
from tirada_service.features.rosters.cells import NOTHING, line_of_text
from tirada_service.features.rosters.columns import DESCRIPTION, EXAMPLE_DESCRIPTION, EXAMPLE_NAME, NAME
from tirada_service.features.rosters.drafts import Draft, RowReader
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.layouts import LAYOUTS, Layout
from tirada_service.features.rosters.notices import MOST_NAMED
from tirada_service.features.rosters.writing import csv_lines
from tirada_service.games.d12.roster_lists import EXAMPLES, FIELDS, ListReader, list_cells
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records import GameSystem

_HEALTH_COUNTER = Text("Contador de salud", "Health counter")


class _Reader(RowReader):
    def _draft(self) -> Draft[d12.Character]:
        limits, known_faults = self._rules.limits, len(self._findings)
        character = d12.Character(self._name(), self._description())
        for column, field in FIELDS.items():
            with self._checking(column):
                given: dict[str, Any] = {field: ListReader(column, self._cell(column), limits).entries()}
                if given[field]:
                    character, notices = d12.fill_in(character, **given, limits=limits)
                    self._findings.warn(self._row.number, notices)
        with self._checking(_HEALTH_COUNTER):
            chosen = line_of_text(self._cell(_HEALTH_COUNTER), limits.name_length)
            # After a fault among its counters, the one that is named would only seem to be missing.
            if (chosen not in NOTHING or chosen in character.counters) and len(
                self._findings
            ) == known_faults:
                character = choose_health(character, chosen)
        return Draft(self._row.number, character)


def _only_names(drafts: Sequence[Draft[d12.Character]], _: CampaignRules) -> Iterator[Notice]:
    """A d12 sheet may be empty, so a note or a total below the table would pass for a character."""
    if names := [
        draft.character.name for draft in drafts if draft.character == d12.Character(draft.character.name)
    ]:
        message = say(
            "Hay filas que solo tienen nombre, y dan personajes con la ficha en blanco: {names}.",
            "Some rows have only a name, and give characters with a blank sheet: {names}.",
            names=first_few(names, MOST_NAMED),
        )
        yield Notice(WarningCode.UNUSUAL_VALUE, message)


def csv_rows(characters: Iterable[d12.Character], language: Language, *, occasional: bool = True) -> bytes:
    """A line for each character, with all of its sheet but its conditions."""
    return csv_lines(
        [
            guarded(each.name),
            guarded(each.description),
            *list_cells(each, language),
            *[guarded(each.health_counter or "")] * occasional,
        ]
        for each in characters
    )


LAYOUTS[GameSystem.D12] = Layout(
    columns={
        NAME: EXAMPLE_NAME,
        DESCRIPTION: EXAMPLE_DESCRIPTION,
        **EXAMPLES,
        _HEALTH_COUNTER: Text("Vida", "Life"),
    },
    required=(NAME, sheet.ATTRIBUTES, sheet.SKILLS),
    lists=tuple(FIELDS),
    entries_a_row=30,
    other_headings={
        sheet.TRAITS: ("rasgos", "traits"),
        sheet.ITEMS: ("equipo", "equipment"),
        _HEALTH_COUNTER: ("healthCounter",),
    },
    reader=_Reader,
    occasional=_HEALTH_COUNTER,
    needs_occasional=lambda character: character.health_counter,
    warnings=_only_names,
)
