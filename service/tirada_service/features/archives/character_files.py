"""Reading the file of one exported character."""

from datetime import UTC, datetime
from io import StringIO

from tirada_rules.house_rules import HouseRules
from tirada_rules.limits import Limits
from tirada_rules.refusals import Refusal, in_field
from tirada_service.features.archives.faults import at_line, damaged
from tirada_service.features.archives.format import CampaignLine, CharacterFile
from tirada_service.features.archives.game_archive import archive_of
from tirada_service.features.archives.reading import first_object, only_object
from tirada_service.features.archives.record_checks import checked_character
from tirada_service.model.records import CampaignRecord

_START = 2**16
"""How much of a file is looked at to tell someone that it is of the other kind."""


def read_character_file(text: str, limits: Limits) -> CharacterFile:
    """The file, once its character, items and spells are known to keep the rules and these limits."""
    file = None if _starts_as_campaign(text, limits) else only_object(text, limits)
    if not isinstance(file, CharacterFile):
        raise damaged(
            "Es una campaña o parte de una, no un personaje. Impórtala como campaña.",
            "This is a campaign or a part of one, not a character. Import it as a campaign.",
            "file",
        )
    items, spells = {each.id: each for each in file.items}, {each.id: each for each in file.spells}
    origin = CampaignRecord(
        "", "", file.character.system, datetime.now(UTC), HouseRules(), items, spells=spells
    )
    archive = archive_of(origin, limits)
    with at_line(1):
        archive.check_catalog()
        with in_field("character"):
            character = checked_character(file.character, archive)
    return file.model_copy(update={"character": character})


def _starts_as_campaign(text: str, limits: Limits) -> bool:
    try:
        return isinstance(first_object(StringIO(text[:_START], None), limits), CampaignLine)
    except Refusal:
        return False
