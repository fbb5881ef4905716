"""Exported characters, in place of a campaign."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TextIO, TypeVar

from tirada_cli.failures import Failure
from tirada_cli.fighters import batch_lines
from tirada_cli.files import reading
from tirada_cli.local.batch_lines import as_exported, chosen_lines, shown_in
from tirada_rules.refusals import Refusal
from tirada_rules.two_d6 import Character, HouseRules, Spell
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
        with _opened(path) as text:
            return self._added(read_character_file(whole_text(text, LONGEST_OBJECT), self.settings.limits))

    def read_fighters(self, name: str) -> list[str]:
        """The ids of those that this names: an export, a file of one line of a batch, or lines of the batch's own."""
        limits = self.settings.limits
        if not (lines := batch_lines(name)):
            with _opened(name) as text:
                shown = shown_in(whole := whole_text(text, LONGEST_OBJECT))
                return [
                    self._added(as_exported(shown, limits) if shown else read_character_file(whole, limits))
                ]
        with _opened(lines.path) as text:
            each_line = iter(partial(text.readline, LONGEST_OBJECT), "")
            chosen = chosen_lines(each_line, lines.numbers, lines.name)
        ids = []
        for number, line in chosen:
            with _about(f"{lines.path}:{number}"):
                ids.append(self._added(as_exported(shown_in(line) or {}, limits)))
        return ids

    def _added(self, read: CharacterFile) -> str:
        # Two files may be one character, before and after shopping.
        id = read.character.id + f"-{len(self.files)}" * (self.files.get(read.character.id, read) != read)
        self.files[id] = read
        return id

    def of_2d6(self) -> dict[str, Character]:
        return {id: state for id, file in self.files.items() if (state := file.character.two_d6)}

    def rules(self, system: GameSystem = GameSystem.TWO_D6) -> CampaignRules:
        """The book's rules, with the items and spells of the files."""
        items = _by_id(item for file in self.files.values() for item in file.items)
        spells = _by_id(spell for file in self.files.values() for spell in file.spells)
        campaign = CampaignRecord("", "", system, datetime.now(UTC), HouseRules(), items, spells=spells)
        return CampaignRules(campaign, self.settings.limits)


@contextmanager
def _opened(path: str) -> Iterator[TextIO]:
    with reading(Path(path).expanduser()) as file, as_text(file) as text, _about(path):
        yield text


@contextmanager
def _about(place: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, Failure) as error:
        raise Failure(f"{place}: {error}") from None
    except UnicodeError:
        raise Failure(f"{place}: this is not text.") from None


def _by_id(definitions: Iterable[T]) -> dict[str, T]:
    found: dict[str, T] = {}
    for each in definitions:
        if found.setdefault(each.id, each) != each:
            raise Failure(f'The files have two different "{each.id}". Export them again from one campaign.')
    return found
