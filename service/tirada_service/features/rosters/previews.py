"""What a roster would do, in either game."""

from collections.abc import Sequence
from dataclasses import dataclass

from tirada_rules.d12.sheet import D12Sheet, sheet_of
from tirada_rules.refusals import Notice
from tirada_rules.two_d6 import Character, Sheet
from tirada_service.features.rosters.faults import RosterFault
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records.character import CharacterState


@dataclass(frozen=True, slots=True)
class RosterCharacter:
    """The character that a row of a roster would give."""

    row: int
    """As the spreadsheet numbers it, from 1."""
    name: str
    """Its name."""
    description: str
    """Its description."""
    sheet: Sheet | None
    """Null in the d12 game."""
    d12_sheet: D12Sheet | None
    """Null in the 2d6 game."""


def previewed(row: int, character: CharacterState, rules: CampaignRules) -> RosterCharacter:
    if isinstance(character, Character):
        return RosterCharacter(row, character.name, character.description, Sheet(character, rules.game), None)
    return RosterCharacter(row, character.name, character.description, None, sheet_of(character))


@dataclass(frozen=True, slots=True)
class RosterPreview:
    """What a roster would do. Nothing has been saved."""

    count: int
    """How many rows have no fault."""
    characters: Sequence[RosterCharacter]
    """Those of the first 200 such rows."""
    warnings: Sequence[Notice]
    """What deserves a look."""
    faults: Sequence[RosterFault]
    """The first 1,000. With any, the roster would be refused."""
    seed: str
    """Post the roster with it to get the same gold."""
