"""A bestiary: the roster of the 2d6 game whose rows are NPCs, as `npcCreate` makes them."""

from collections.abc import Iterable
from dataclasses import replace

from tirada_rules.names import fold
from tirada_rules.text import Language, Text
from tirada_rules.two_d6 import Attribute, Attributes, Character, Line, Weapon
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.creation import create_npc
from tirada_rules.two_d6.character.stats import GOLD, HEALTH, LABELS, Stat
from tirada_rules.two_d6.combat.natural_weapons import NATURAL_WEAPONS, checked_natural_weapons
from tirada_rules.two_d6.equipment.inventory import grant
from tirada_service.engine.fields import HIGHEST_SCORE
from tirada_service.features.rosters.cells import NOTHING, number_within
from tirada_service.features.rosters.columns import DESCRIPTION, EXAMPLE_DESCRIPTION, EXAMPLE_NAME, NAME
from tirada_service.features.rosters.drafts import Draft
from tirada_service.features.rosters.faults import faulty
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.layouts import NPC_LAYOUTS
from tirada_service.features.rosters.lists import ListCell, written_weapon
from tirada_service.features.rosters.writing import csv_lines
from tirada_service.games.two_d6.roster import ATTRIBUTES, CLASS, ITEMS, LAYOUT, SPELLS, WEAPON, SheetReader
from tirada_service.games.two_d6.roster_items import listed
from tirada_service.games.two_d6.roster_spells import spells_cell
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records import GameSystem

_FIXED = {
    Stat.MAX_HEALTH: HEALTH,
    **{stat: LABELS[stat] for stat in (Stat.DEFENSE, Stat.ABSORPTION, Stat.POWER)},
}
_BLOWS = Text("Mordisco (1d6), Garras (1d4+1)", "Bite (1d6), Claws (1d4+1)")
_SUMMARIES = ("total", "totales", "totals", "subtotal", "suma", "sum", "promedio", "average")
"""An NPC may have any scores, so a row that adds up the others would pass for one."""


class _NpcReader(SheetReader):
    def _draft(self) -> Draft[Character]:
        game, name, character_class = self._rules.game, self._name(), self._class(required=False)
        with self._checking(NAME):
            if fold(name).strip(" :.") in _SUMMARIES:
                raise faulty(
                    "«{name}» parece una fila de totales. Quítala o, si es un PNJ, dale otro nombre.",
                    '"{name}" looks like a row of totals. Remove it or, if it is an NPC, give it another name.',
                    name=name,
                )
        scores = dict.fromkeys(Attribute, 0)
        for attribute, column in ATTRIBUTES.items():
            with self._checking(column):
                scores[attribute] = number_within(self._required(column), 0, HIGHEST_SCORE)
        npc = create_npc(
            name,
            Attributes(*scores.values()),
            character_class=character_class,
            fixed=self._fixed(),
            natural_weapons=self._natural_weapons(),
            game=game,
        )
        with self._checking(WEAPON):
            if weapon := self._weapon():
                npc, _ = grant(npc, [Line(weapon.id)], 0, game, wear=True)
        # Only Tirada's own file of player characters has those columns, and its rows leave their kits unsaid.
        if character_class and LAYOUT.derived[0] in self._header.places:
            npc, _ = grant(npc, CLASSES[character_class].kit, 0, game, wear=True)
        npc, _ = self._completed(npc)
        return Draft(self._row.number, npc)

    def _fixed(self) -> dict[Stat, int]:
        fixed = {}
        for stat, column in _FIXED.items():
            with self._checking(column):
                if (cell := self._cell(column)) not in NOTHING:
                    fixed[stat] = number_within(cell, int(stat is Stat.MAX_HEALTH), HIGHEST_SCORE)
        return fixed

    def _natural_weapons(self) -> tuple[Weapon, ...]:
        with self._checking(NATURAL_WEAPONS):
            cell = ListCell(self._cell(NATURAL_WEAPONS), _BLOWS, self._rules.limits)
            return checked_natural_weapons(list(map(cell.weapon, cell)), self._rules.limits)
        return ()


def csv_rows(npcs: Iterable[Character], language: Language, rules: CampaignRules) -> bytes:
    return csv_lines(
        [
            guarded(npc.name),
            CLASSES[npc.character_class].name[language] if npc.character_class else "",
            *(npc.attributes[attribute] for attribute in Attribute),
            *(npc.fixed.get(stat, "") for stat in _FIXED),
            guarded(", ".join(map(written_weapon, npc.natural_weapons))),
            guarded(npc.description),
            npc.gold,
            guarded(listed(npc, replace(npc, inventory={}, equipped={}), language, rules.game)),
            spells_cell(npc.spells, rules, language),
        ]
        for npc in npcs
    )


NPC_LAYOUTS[GameSystem.TWO_D6] = replace(
    LAYOUT,
    columns={
        NAME: EXAMPLE_NAME,
        CLASS: "",
        **dict(zip(ATTRIBUTES.values(), (4, 3, 3, 5, 0, 1), strict=True)),
        **dict(zip(_FIXED.values(), (8, "", 1, ""), strict=True)),
        NATURAL_WEAPONS: _BLOWS,
        DESCRIPTION: EXAMPLE_DESCRIPTION,
        GOLD: 0,
        ITEMS: "",
        SPELLS: "",
    },
    required=(NAME, *ATTRIBUTES.values()),
    lists=(*LAYOUT.lists, NATURAL_WEAPONS),
    other_headings={
        **LAYOUT.other_headings,
        HEALTH: ("salud máxima", "max health", "maximum health", "maxHealth", "vida", "pv", "hp"),
        LABELS[Stat.DEFENSE]: ("defence",),
        NATURAL_WEAPONS: ("arma natural", "natural weapon", "naturalWeapons"),
    },
    reader=_NpcReader,
    derived=(),
    also_read=(WEAPON, *LAYOUT.derived),
    choices={CLASS: LAYOUT.choices[CLASS]},
)
