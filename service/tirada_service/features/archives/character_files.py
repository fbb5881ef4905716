"""Reading the file of one exported character."""

from io import StringIO

from tirada_rules.limits import Limits
from tirada_rules.refusals import Refusal, in_field
from tirada_rules.two_d6 import Game
from tirada_rules.two_d6.equipment.catalog import Catalog
from tirada_service.features.archives import bounds
from tirada_service.features.archives.faults import at_line, damaged
from tirada_service.features.archives.format import CampaignLine, CharacterFile
from tirada_service.features.archives.reading import first_object, parse_object
from tirada_service.model.records import GameSystem

_START = 2**16
"""How much of a file is looked at to tell someone that it is of the other kind."""


def read_character_file(text: str, limits: Limits) -> CharacterFile:
    """The file, once its character, items and spells are known to keep the rules and these limits."""
    file = None if _starts_as_campaign(text) else parse_object(text)
    if not isinstance(file, CharacterFile):
        raise damaged(
            "Es una campaña o parte de una, no un personaje. Impórtala como campaña.",
            "This is a campaign or a part of one, not a character. Import it as a campaign.",
            "file",
        )
    system = GameSystem.TWO_D6 if file.character.two_d6 else GameSystem.D12
    items, spells = {each.id: each for each in file.items}, {each.id: each for each in file.spells}
    with at_line(1):
        bounds.check_definitions(items, spells, limits)
        game = Game(Catalog(items.values()), spells, limits=limits)
        with in_field("character"):
            character = bounds.tidy_character(file.character, limits)
            bounds.check_character(character, system, game)
            bounds.check_standing(character, game)
    return file.model_copy(update={"character": character})


def _starts_as_campaign(text: str) -> bool:
    try:
        return isinstance(first_object(StringIO(text[:_START], None)), CampaignLine)
    except Refusal:
        return False
