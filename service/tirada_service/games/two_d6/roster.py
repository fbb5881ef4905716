"""The roster of the 2d6 game: its columns, and a character to and from a row."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from tirada_rules.dice import Dice, throw
from tirada_rules.names import Glossary
from tirada_rules.refusals import Notice, Refusal, WarningCode
from tirada_rules.text import Language, Text, first_few, say
from tirada_rules.two_d6 import Attribute, Attributes, Character, CharacterClass, Game, Spell
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.creation import HIGHEST, LOWEST, STARTING_GOLD, draft
from tirada_rules.two_d6.character.stats import GOLD, LABELS, Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.equipment.inventory import add_gold, load_warnings
from tirada_rules.two_d6.equipment.items import Item, Slot
from tirada_rules.two_d6.generation.lookalikes import Lookalikes, Outfit, outfit_of
from tirada_rules.two_d6.magic.casting import learn
from tirada_rules.two_d6.magic.spellbook import spell_names
from tirada_service.features.rosters.cells import NOTHING, line_of_text, prose, whole_number
from tirada_service.features.rosters.columns import (
    DESCRIPTION,
    EXAMPLE_DESCRIPTION,
    EXAMPLE_NAME,
    NAME,
    Header,
)
from tirada_service.features.rosters.drafts import Draft, RowReader
from tirada_service.features.rosters.faults import RosterFault, faulty
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.grid import Row
from tirada_service.features.rosters.layouts import LAYOUTS, Layout
from tirada_service.features.rosters.notices import MOST_NAMED
from tirada_service.features.rosters.writing import csv_lines
from tirada_service.games.two_d6.roster_items import carrying, entries, listed
from tirada_service.games.two_d6.roster_spells import defining, overruled, spells_cell, spells_in
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records import GameSystem

CLASS = Text("Clase", "Class")
ATTRIBUTES = {attribute: LABELS[Stat(attribute)] for attribute in Attribute}
WEAPON = Text("Arma", "Weapon")
ITEMS = Text("Objetos", "Items")
SPELLS = Text("Conjuros", "Spells")

_DERIVED = (Stat.MAX_HEALTH, Stat.MOVEMENT, Stat.DEFENSE, Stat.ABSORPTION, Stat.POWER)
_CLASS_NAMES = Glossary(
    Text("No hay ninguna clase llamada", "There is no class called"),
    CharacterClass,
    lambda each: (CLASSES[each].name, CLASSES[each].feminine),
    lists_choices=True,
)


class _DraftWithoutGold(Draft[Character]):
    def finished(self, dice: Dice, rules: CampaignRules) -> Character:
        return add_gold(self.character, throw(STARTING_GOLD, dice).total, rules.game)


class SheetReader(RowReader):
    """The cells that the rows of player characters and of NPCs have in common."""

    def _class(self, *, required: bool) -> CharacterClass | None:
        with self._checking(CLASS):
            cell = self._required(CLASS) if required else self._cell(CLASS)
            if required or cell not in NOTHING:
                return self._findings.find(
                    _CLASS_NAMES, line_of_text(cell, self._rules.limits.name_length).rstrip(".")
                )
        return None

    def _weapon(self) -> Item | None:
        typed = line_of_text(self._cell(WEAPON), self._rules.limits.name_length)
        return (
            None
            if typed in NOTHING
            else self._findings.find(self._rules.game.catalog.names, typed.rstrip("."))
        )

    def _completed(self, character: Character) -> tuple[Character, int | None]:
        """With its description, gold, items and spells, and at full health. Also the gold, if the row gives it."""
        game, gold = self._rules.game, None
        character = replace(character, description=self._description())
        with self._checking(GOLD):
            if (cell := self._cell(GOLD)) not in NOTHING:
                if (gold := whole_number(cell, thousands=True)) < 0:
                    raise faulty("El oro no puede ser negativo.", "Gold cannot be negative.")
                character = add_gold(character, gold, game)
        with self._checking(ITEMS):
            for entry in entries(prose(self._cell(ITEMS), game.limits.description_length), game):
                with self._checking(ITEMS):
                    item = self._findings.find(game.catalog.names, entry.item)
                    character = carrying(character, item, entry, game)
        with self._checking(SPELLS):
            known = None if self._rules.standalone else self._spells
            for asked in spells_in(self._cell(SPELLS), game.limits, known):
                with self._checking(SPELLS):
                    spell = self._findings.find(self._spells, asked.name)
                    self._findings.warn(self._row.number, overruled(asked, spell))
                    character = learn(character, spell)
        return replace(character, health=value_of(Stat.MAX_HEALTH, character, game)), gold

    @cached_property
    def _spells(self) -> Glossary[Spell]:
        return spell_names(self._rules.game.spells)


class _Reader(SheetReader):
    def _draft(self) -> Draft[Character]:
        name = self._name()
        character, gold = self._completed(replace(self._kitted(), name=name))
        return (_DraftWithoutGold if gold is None else Draft)(self._row.number, character)

    def _kitted(self) -> Character:
        """The character with its kit or, after a fault, a stand-in on which to try the other cells."""
        character_class, weapon, weapon_read = self._class(required=True), None, False
        scores: dict[Attribute, int] = {}
        for attribute, column in ATTRIBUTES.items():
            with self._checking(column):
                scores[attribute] = whole_number(self._required(column))
        with self._checking(WEAPON):
            weapon, weapon_read = self._choice_of_weapon(character_class), True
        attributes = Attributes(*(scores.get(attribute, LOWEST) for attribute in Attribute))
        try:
            # The limits on attributes are the same for every class.
            kitted = draft(character_class or next(iter(CLASSES)), attributes, weapon, self._rules.game)
        except Refusal as refusal:
            for fault in refusal.faults:
                match fault.field:
                    case ("weapon", *_) if character_class and weapon_read:
                        heading: str | None = self._header.headings[WEAPON]
                    case ("attributes", attribute_name):
                        heading = self._header.headings[ATTRIBUTES[Attribute(attribute_name.upper())]]
                    case ("attributes",) if len(scores) == len(Attribute):
                        heading = None
                    case ("weapon", *_) | ("attributes",):
                        continue  # It follows from a cell that has been reported.
                    case _:
                        heading = None
                self._findings.add(RosterFault(fault.code, fault.message, self._row.number, heading))
        else:
            if character_class:
                return kitted
        return Character("", character_class, attributes, health=1)

    def _choice_of_weapon(self, character_class: CharacterClass | None) -> str | None:
        """Naming the one that comes with the kit chooses nothing."""
        if (weapon := self._weapon()) is None:
            return None
        kit = CLASSES[character_class].kit if character_class else ()
        return None if weapon.damage and any(line.item == weapon.id for line in kit) else weapon.id


def _defining_spells(rows: Sequence[Row], header: Header, rules: CampaignRules) -> CampaignRules:
    spells = list[Spell]()
    for cell in dict.fromkeys(row.cells.get(header.places.get(SPELLS, -1), "") for row in rows):
        with suppress(Refusal):  # It is reported when its row is read.
            spells += spells_in(cell, rules.limits)
    return defining(rules, spells)


def _overloaded(drafts: Sequence[Draft[Character]], rules: CampaignRules) -> Iterator[Notice]:
    """One warning for them all, since most legal knights start overloaded."""
    rows = [str(each.row) for each in drafts if load_warnings(each.character, rules.game)]
    if rows:
        message = say(
            "Personajes que empiezan con más carga que su máximo: {count} (filas: {rows}).",
            "Characters that start above their maximum load: {count} (rows: {rows}).",
            count=len(rows),
            rows=first_few(rows, MOST_NAMED),
        )
        yield Notice(WarningCode.OVERLOADED, message)


def csv_rows(
    characters: Iterable[Character],
    language: Language,
    rules: CampaignRules,
    lookalikes: Lookalikes | None = None,
    *,
    occasional: bool = True,
) -> bytes:
    """A line for each new player character. A row only adds to a kit: ValueError if part of one is gone."""
    game = rules.game
    lookalikes = lookalikes or Lookalikes(game)
    gear: dict[Outfit, tuple[str, str]] = {}
    lines = []
    for character in characters:
        if (character_class := character.character_class) is None:
            raise ValueError(f"a roster cannot describe {character.name!r}, who has no class")
        if (outfit := outfit_of(character)) not in gear:
            gear[outfit] = _gear_cells(character, character_class, language, game)
        weapon, items = gear[outfit]
        lines.append(
            [
                guarded(character.name),
                CLASSES[character_class].name[language],
                *(character.attributes[attribute] for attribute in Attribute),
                weapon,
                guarded(character.description),
                character.gold,
                items,
                *[spells_cell(character.spells, rules, language) if character.spells else ""] * occasional,
                *map(lookalikes.sheet_of(character).value, _DERIVED),
            ]
        )
    return csv_lines(lines)


def _gear_cells(
    character: Character, character_class: CharacterClass, language: Language, game: Game
) -> tuple[str, str]:
    """Its weapon, and what it carries besides its kit."""
    weapon = _chosen_weapon(character, character_class)
    items = listed(character, draft(character_class, character.attributes, weapon, game), language, game)
    return game.catalog[weapon].name[language] if weapon else "", guarded(items)


def _chosen_weapon(character: Character, character_class: CharacterClass) -> str | None:
    choices = CLASSES[character_class].weapon_choices
    candidates = (character.equipped.get(Slot.WEAPON), *character.inventory)
    return next((id for id in candidates if id in choices), next(iter(choices), None))


LAYOUT = LAYOUTS[GameSystem.TWO_D6] = Layout(
    columns={
        NAME: EXAMPLE_NAME,
        CLASS: CLASSES[CharacterClass.KNIGHT].name,
        **dict(zip(ATTRIBUTES.values(), (2, 6, 6, 2, 2, 2), strict=True)),
        WEAPON: Text("Hacha", "Axe"),
        DESCRIPTION: EXAMPLE_DESCRIPTION,
        GOLD: 21,
        ITEMS: Text("Escudo, 2 cuerdas", "Shield, 2 ropes"),
        SPELLS: "",
    },
    required=(NAME, CLASS, *ATTRIBUTES.values()),
    lists=(ITEMS, SPELLS),
    occasional=SPELLS,
    needs_occasional=lambda character: character.spells,
    entries_a_row=10,
    other_headings={
        CLASS: ("character class", "characterClass"),
        ATTRIBUTES[Attribute.DEXTERITY]: ("des", "dex"),
        ATTRIBUTES[Attribute.STRENGTH]: ("fue", "str"),
        ATTRIBUTES[Attribute.ENDURANCE]: ("res", "end"),
        ATTRIBUTES[Attribute.PERCEPTION]: ("agu", "per", "percepción"),
        ATTRIBUTES[Attribute.CHARISMA]: ("car", "cha"),
        ATTRIBUTES[Attribute.INTELLIGENCE]: ("int",),
        ITEMS: ("equipo", "equipment"),
        SPELLS: ("conjuro", "spell", "hechizos"),
    },
    reader=_Reader,
    warnings=_overloaded,
    definitions=_defining_spells,
    # The mark tells them from a column that a GM filled in.
    derived=[LABELS[stat] + " (auto)" for stat in _DERIVED],
    choices={
        CLASS: [each.name for each in CLASSES.values()],
        **dict.fromkeys(ATTRIBUTES.values(), range(LOWEST, HIGHEST + 1)),
    },
)
