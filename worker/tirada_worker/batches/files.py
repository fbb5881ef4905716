"""The two files of a job that makes characters."""

from collections.abc import Iterator, Sequence

import tirada_service.app  # noqa: F401 (declares the games)
from tirada_rules.two_d6 import Character
from tirada_rules.two_d6.generation.lookalikes import Lookalikes, Outfit, outfit_of
from tirada_service.features.characters.views import view_of
from tirada_service.features.rosters.layouts import layout_of
from tirada_service.features.rosters.writing import csv_header
from tirada_service.games.d12 import roster as d12_roster
from tirada_service.games.two_d6 import roster as two_d6_roster
from tirada_service.games.two_d6 import roster_npcs
from tirada_service.model.audience import Viewpoint
from tirada_service.model.jobs.orders import BatchOrder, RosterOrder
from tirada_service.model.records import CharacterRecord
from tirada_service.shapes import to_json
from tirada_service.store.jobs.pieces import FileBuffer

_MOST_REMEMBERED = 256
"""A roster may have a different inventory in each row."""


class CharacterWriter:
    """Writes one chunk after another, and remembers what their characters have in common."""

    def __init__(self, order: BatchOrder | RosterOrder, member_id: str) -> None:
        language, rules = self._language, self._rules = order.language, order.rules
        # The NPCs of a batch are made as player characters are, and so are written as they are.
        self._bestiary = order.npc and isinstance(order, RosterOrder)
        self._occasional = (order if isinstance(order, RosterOrder) else order.recipe).occasional
        layout = layout_of(rules.campaign.system, npc=self._bestiary)
        self._viewpoint = Viewpoint(language, rules.campaign, rules.limits, member_id, is_gm=True)
        self._header = csv_header(layout, language, occasional=self._occasional)
        self._lookalikes = Lookalikes(rules.game)
        self._inventories: dict[Outfit, bytes] = {}

    def write(self, records: Sequence[CharacterRecord], files: FileBuffer, *, first: bool) -> None:
        files.add("characters.jsonl", self._lines(records))
        if not (characters := [each.two_d6 for each in records if each.two_d6]):
            rows = d12_roster.csv_rows(
                [each.d12 for each in records if each.d12], self._language, occasional=self._occasional
            )
        elif self._bestiary:
            rows = roster_npcs.csv_rows(characters, self._language, self._rules)
        else:
            rows = two_d6_roster.csv_rows(
                characters, self._language, self._rules, self._lookalikes, occasional=self._occasional
            )
        files.add("characters.csv", (self._header, rows) if first else rows)

    def _lines(self, records: Sequence[CharacterRecord]) -> Iterator[bytes]:
        for record in records:
            if record.two_d6:
                rest = to_json(view_of(record, self._viewpoint), self._language, omit=("sheet",))
                yield b'%b,"sheet":%b}\n' % (rest[:-1], self._sheet(record.two_d6))
            else:
                yield to_json(view_of(record, self._viewpoint), self._language) + b"\n"

    def _sheet(self, character: Character) -> bytes:
        """The inventory is most of a line, and a batch has few different ones."""
        sheet, outfit = self._lookalikes.sheet_of(character), outfit_of(character)
        if (inventory := self._inventories.get(outfit)) is None:
            if len(self._inventories) == _MOST_REMEMBERED:
                self._inventories.clear()
            inventory = self._inventories[outfit] = to_json(sheet.inventory, self._language)
        rest = to_json(sheet, self._language, omit=("inventory", "explanations"))
        return b'%b,"inventory":%b}' % (rest[:-1], inventory)
