"""From one row to the character that it describes."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from tirada_rules import d12
from tirada_rules.dice import Dice, throw
from tirada_rules.names import Glossary, is_blank
from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import Text
from tirada_rules.two_d6 import Attribute, Attributes, Character, CharacterClass, Game
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.creation import LOWEST, STARTING_GOLD, draft
from tirada_rules.two_d6.character.stats import GOLD, Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.equipment.inventory import add_gold
from tirada_service.features.rosters.cells import NOTHING, line_of_text, prose, whole_number
from tirada_service.features.rosters.columns import ATTRIBUTES, CLASS, DESCRIPTION, ITEMS, NAME, WEAPON
from tirada_service.features.rosters.faults import Findings, RosterFault, empty_cell, faulty
from tirada_service.features.rosters.grid import Row
from tirada_service.features.rosters.headers import Header
from tirada_service.games.d12.roster_lists import FIELDS, ListReader
from tirada_service.games.two_d6.roster_items import carrying, entries

_FEMININE = {
    CharacterClass.KNIGHT: "caballera",
    CharacterClass.HUNTER: "cazadora",
    CharacterClass.CONJURER: "conjuradora",
}
_CLASS_NAMES = Glossary(
    Text("No hay ninguna clase llamada", "There is no class called"),
    CharacterClass,
    lambda each: (CLASSES[each].name, _FEMININE[each]),
)


@dataclass(frozen=True, slots=True)
class Draft:
    """A row that has passed every check."""

    row: int
    character: Character | d12.Character
    """Complete, unless its gold is still to be rolled."""
    rolls_gold: bool = False

    def finished(self, dice: Dice, game: Game) -> Character | d12.Character:
        """The character, with 6d6 of gold if its row gave none."""
        if not (self.rolls_gold and isinstance(self.character, Character)):
            return self.character
        return add_gold(self.character, throw(STARTING_GOLD, dice).total, game)


class RowReader(ABC):
    """Reads one row. It goes on past a faulty cell, so that the others are checked too."""

    def __init__(self, row: Row, header: Header, game: Game, findings: Findings) -> None:
        self._row, self._header, self._game, self._findings = row, header, game, findings

    @abstractmethod
    def draft(self) -> Draft | None:
        """None if the row has faults, which are then among the findings."""

    def _name(self) -> str:
        name = ""
        with self._checking(NAME):
            name = line_of_text(self._cell(NAME), self._game.limits.name_length)
            if is_blank(name):
                raise empty_cell()
        return name

    def _description(self) -> str:
        description = ""
        with self._checking(DESCRIPTION):
            description = prose(self._cell(DESCRIPTION), self._game.limits.description_length)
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


class D12RowReader(RowReader):
    def draft(self) -> Draft | None:
        limits, known_faults = self._game.limits, len(self._findings)
        character = d12.Character(self._name(), self._description())
        for column, field in FIELDS.items():
            with self._checking(column):
                given: dict[str, Any] = {field: ListReader(column, self._cell(column), limits).entries()}
                if given[field]:
                    character, notices = d12.fill_in(character, **given, limits=limits)
                    self._findings.warn(self._row.number, notices)
        return None if len(self._findings) > known_faults else Draft(self._row.number, character)


class TwoD6RowReader(RowReader):
    def draft(self) -> Draft | None:
        game, known_faults = self._game, len(self._findings)
        name, character, description, gold = self._name(), self._kitted(), self._description(), None
        with self._checking(GOLD):
            if (cell := self._cell(GOLD)) not in NOTHING:
                if (gold := whole_number(cell, thousands=True)) < 0:
                    raise faulty("El oro no puede ser negativo.", "Gold cannot be negative.")
                character = add_gold(character, gold, game)
        with self._checking(ITEMS):
            for entry in entries(prose(self._cell(ITEMS), game.limits.description_length), game):
                with self._checking(ITEMS):
                    item = self._findings.find(game.catalog.names, entry.item)
                    character = carrying(replace(character, name=name), item, entry, game)
        if len(self._findings) > known_faults:
            return None
        health = value_of(Stat.MAX_HEALTH, character, game)
        character = replace(character, name=name, description=description, health=health)
        return Draft(self._row.number, character, rolls_gold=gold is None)

    def _kitted(self) -> Character:
        """The character with its kit or, after a fault, a stand-in on which to try the other cells."""
        character_class, weapon, weapon_read = None, None, False
        with self._checking(CLASS):
            typed = line_of_text(self._required(CLASS), self._game.limits.name_length)
            character_class = self._findings.find(_CLASS_NAMES, typed.rstrip("."))
        scores: dict[Attribute, int] = {}
        for attribute, column in ATTRIBUTES.items():
            with self._checking(column):
                scores[attribute] = whole_number(self._required(column))
        with self._checking(WEAPON):
            weapon, weapon_read = self._weapon(character_class), True
        attributes = Attributes(*(scores.get(attribute, LOWEST) for attribute in Attribute))
        try:
            # The limits on attributes are the same for every class.
            kitted = draft(character_class or CharacterClass.HUNTER, attributes, weapon, self._game)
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

    def _weapon(self, character_class: CharacterClass | None) -> str | None:
        """The weapon chosen. Naming the one that comes with the kit chooses nothing."""
        typed = line_of_text(self._cell(WEAPON), self._game.limits.name_length)
        if typed in NOTHING:
            return None
        weapon = self._findings.find(self._game.catalog.names, typed.rstrip("."))
        kit = CLASSES[character_class].kit if character_class else ()
        return None if weapon.damage and any(line.item == weapon.id for line in kit) else weapon.id
