"""The task that prints sheets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import tee

from tirada_rules.printing import SheetFormat
from tirada_rules.refusals import ErrorCode, Notice, Refusal, refused
from tirada_rules.two_d6 import Character
from tirada_service.model.jobs.files import FilePart
from tirada_service.model.jobs.orders import CampaignRules, SheetsOrder
from tirada_service.model.records import GameSystem
from tirada_service.model.records.character import CharacterState
from tirada_service.store.jobs.pieces import FileBuffer
from tirada_worker.sheets import zipping
from tirada_worker.sheets.d12 import blank_d12_printout, d12_printout
from tirada_worker.sheets.file_names import file_name
from tirada_worker.sheets.printout import Printout
from tirada_worker.sheets.renderer import Renderer
from tirada_worker.sheets.two_d6 import blank_two_d6_printout, two_d6_printout
from tirada_worker.task import Task, cut

_CHUNK = {SheetFormat.PDF: 200, SheetFormat.ZIP: 100, SheetFormat.PNG: 25}
_ZIP, _CONTENTS = "sheets.zip", ".contents"


class SheetsTask(Task[SheetsOrder]):
    @cached_property
    def chunks(self) -> list[range]:
        return cut(self.order.count, _CHUNK[self.order.format])

    async def run(self, places: range, files: FileBuffer) -> Sequence[Notice]:
        printouts, printed = tee(await self._printouts(places))
        renderer, paper, total = self._renderer, self.order.paper, self.order.count
        numbered = enumerate(printouts, places.start + 1)
        match self.order.format:
            case SheetFormat.PDF:
                files.add(self._volume(places), renderer.pdf(printouts, paper))
            case SheetFormat.ZIP:
                stretch = zipping.stretch(
                    (file_name(each.name, place, total, "pdf"), renderer.pdf([each], paper))
                    for place, each in numbered
                )
                files.add(_ZIP, stretch.entries)
                files.add(_CONTENTS, stretch.contents)
            case SheetFormat.PNG:
                for place, each in numbered:
                    for page, image in enumerate(renderer.pngs(each, paper), 1):
                        files.add(file_name(each.name, place, total, "png", page), image)
        return renderer.missing_glyphs(list(printed))

    async def close(self, parts: Sequence[FilePart], files: FileBuffer) -> None:
        if contents := [await self.storage.read(part) for part in parts if part.name == _CONTENTS]:
            files.add(_ZIP, zipping.directory(contents))

    def _volume(self, places: range) -> str:
        number, volumes = self.chunks.index(places) + 1, len(self.chunks)
        return "sheets.pdf" if volumes == 1 else f"sheets-{number:0{len(str(volumes))}}.pdf"

    async def _printouts(self, places: range) -> Iterable[Printout]:
        """Each is made when it is wanted, so that Typst can start on the first."""
        order, rules = self.order, self.order.rules
        if order.character_ids:
            now, records = await self.storage.load(order.character_ids[places.start : places.stop])
            if not order.sees_hidden and any(each.hidden for each in records):
                raise _hidden_meanwhile()
            # They are read as they are now, and may hold items and spells that were defined after the start.
            rules = replace(rules, campaign=replace(rules.campaign, items=now.items, spells=now.spells))
            return (self._printout(each.state, rules) for each in records)
        if order.batch:
            return (self._printout(self._batch[place], rules) for place in places)
        if rules.campaign.system is GameSystem.D12:
            return [blank_d12_printout(order.language, rules.campaign.house_rules)] * len(places)
        return [blank_two_d6_printout(order.language, rules.game)] * len(places)

    def _printout(self, character: CharacterState, rules: CampaignRules) -> Printout:
        if isinstance(character, Character):
            return two_d6_printout(character, rules.game, self.order.language)
        return d12_printout(character, self.order.language, rules.campaign.house_rules)

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self.settings.font_dirs)

    @cached_property
    def _batch(self) -> Sequence[CharacterState]:
        assert self.order.batch
        return self.order.batch.characters()


def _hidden_meanwhile() -> Refusal:
    return refused(
        ErrorCode.NOT_FOUND,
        "El DJ ha ocultado una de estas fichas antes de que se imprimiera. Pídelas de nuevo sin ella.",
        "The GM hid one of these sheets before it was printed. Ask again without it.",
    )
