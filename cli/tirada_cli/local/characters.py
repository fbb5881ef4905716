"""Exported characters, in place of a campaign."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from tirada_cli.failures import Failure
from tirada_cli.files import reading
from tirada_rules.refusals import Refusal
from tirada_rules.two_d6 import HouseRules, Spell
from tirada_rules.two_d6.equipment.items import Item
from tirada_service.features.archives.character_files import read_character_file
from tirada_service.features.archives.format import CharacterFile
from tirada_service.features.archives.reading import LONGEST_OBJECT, as_text, whole_text
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records import CampaignRecord, GameSystem
from tirada_service.settings import Settings

T = TypeVar("T", Item, Spell)


@dataclass(slots=True)
class CharacterFiles:
    """The files that a command has named, by the ids of their characters."""

    settings: Settings
    files: dict[str, CharacterFile] = field(default_factory=dict)

    def read(self, path: str) -> str:
        """Gives the id."""
        with reading(Path(path).expanduser()) as file, as_text(file) as text:
            try:
                read = read_character_file(whole_text(text, LONGEST_OBJECT), self.settings.limits)
            except Refusal as refusal:
                raise Failure(f"{path}: {refusal}") from None
        # Two files may be one character, before and after shopping.
        id = read.character.id + f"-{len(self.files)}" * (self.files.get(read.character.id, read) != read)
        self.files[id] = read
        return id

    def rules(self, system: GameSystem = GameSystem.TWO_D6) -> CampaignRules:
        """The book's rules, with the items and spells of the files."""
        items = _by_id(item for file in self.files.values() for item in file.items)
        spells = _by_id(spell for file in self.files.values() for spell in file.spells)
        campaign = CampaignRecord("", "", system, datetime.now(UTC), HouseRules(), items, spells=spells)
        return CampaignRules(campaign, self.settings.limits)


def _by_id(definitions: Iterable[T]) -> dict[str, T]:
    found: dict[str, T] = {}
    for each in definitions:
        if found.setdefault(each.id, each) != each:
            raise Failure(f'The files have two different "{each.id}". Export them again from one campaign.')
    return found
