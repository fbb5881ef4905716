"""Turning printouts into PDF and PNG with Typst, in bounded memory."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

import orjson
import typst

from tirada_rules.printing import Paper
from tirada_rules.refusals import Notice
from tirada_worker.sheets.cache import empty_cache
from tirada_worker.sheets.glyphs import missing_glyphs
from tirada_worker.sheets.printout import Printout

TEMPLATE = Path(__file__).parent / "templates" / "sheets.typ"

_PAPERS = {Paper.A4: "a4", Paper.LETTER: "us-letter"}
_PIXELS_PER_INCH = 144
_PAGES_AT_ONCE = 67
"""A third of a volume. Typst holds every page of a document in memory until it has written the last."""
_SURELY_ONE_PAGE, _SURELY_MORE = 230, 700
_CROWDED_WEIGHT = 4
"""In memory. Such a sheet is laid out twice to be measured, and again to be printed."""

_TYPESETTER = ThreadPoolExecutor(1, "typst")
"""Typst works without Python's lock. A process has one cache, so one thread does all that fills or empties it."""


def template_inputs(printouts: Sequence[Printout], paper: Paper) -> dict[str, str]:
    """The `sys_inputs` of `TEMPLATE`. Words reach it as JSON strings, so they are never read as markup."""
    return {
        "sheets": orjson.dumps(printouts).decode(),
        "crowded": orjson.dumps(list(map(_is_crowded, printouts))).decode(),
        "paper": _PAPERS[paper],
    }


class Renderer:
    """Prints sheets. Making one looks for fonts, so keep it for as many sheets as there are to print.

    Text is set in a typeface that comes with Typst. What that lacks is taken from the fonts in `font_dirs`
    and the system's.
    """

    def __init__(self, font_dirs: Iterable[Path] = (), *, system_fonts: bool = True) -> None:
        self._fonts = typst.Fonts(include_system_fonts=system_fonts, font_paths=list(font_dirs))
        self._compiler = typst.Compiler(TEMPLATE, font_paths=self._fonts)
        self._cached_pages = 0.0

    def pdf(self, printouts: Iterable[Printout], paper: Paper = Paper.A4) -> bytes:
        """One PDF of one sheet or more, each starting on a new page, with a bookmark for each name."""
        parts = self._parts(printouts, paper)
        first = list(islice(parts, 2))
        return first[0] if len(first) == 1 else join_pdfs(chain(first, parts))

    def pngs(self, printout: Printout, paper: Paper = Paper.A4) -> list[bytes]:
        """An image of each page of one sheet."""
        self._take_room(_estimated_pages(printout))
        pages = _TYPESETTER.submit(self._compile, template_inputs([printout], paper), "png").result()
        return list(map(_with_a_palette, pages if isinstance(pages, list) else [pages]))

    def missing_glyphs(self, printouts: Sequence[Printout]) -> list[Notice]:
        """A warning for each sheet with characters that no font has."""
        return _TYPESETTER.submit(missing_glyphs, printouts, self._fonts).result()

    def _parts(self, printouts: Iterable[Printout], paper: Paper) -> Iterator[bytes]:
        """While Typst compiles a part, the last one is joined and the next sheets are made."""
        under_way: list[Future[Any]] = []
        pages = 0.0
        for run, pages in _runs(printouts):
            inputs = template_inputs(run, paper)
            done = [each.result() for each in under_way]
            self._take_room(pages)
            under_way = [_TYPESETTER.submit(self._compile, inputs, "pdf")]
            yield from done
        _TYPESETTER.submit(self._make_room, pages)  # For as many again, while this volume is finished.
        yield from (each.result() for each in under_way)

    def _take_room(self, pages: float) -> None:
        _TYPESETTER.submit(self._make_room, pages).result()
        self._cached_pages += pages

    def _make_room(self, pages: float) -> None:
        if self._cached_pages and self._cached_pages + pages > _PAGES_AT_ONCE:
            empty_cache(self._fonts)
            self._cached_pages = 0

    def _compile(self, inputs: dict[str, str], format: Literal["pdf", "png"]) -> bytes | list[bytes]:
        # Tags would be lost in joining, and they cost time and memory.
        output = self._compiler.compile(
            format=format, ppi=_PIXELS_PER_INCH, sys_inputs=inputs, pdf_tags=False
        )
        assert output is not None
        return output


def join_pdfs(parts: Iterable[bytes]) -> bytes:
    """The pages and bookmarks of one PDF or more, in order."""
    import pypdf  # Loaded before the fork, it would add several megabytes to every other job.

    writer, joined = pypdf.PdfWriter(), BytesIO()
    for part in parts:
        writer.append(BytesIO(part))
    if not writer.pages:
        raise ValueError("A PDF needs at least one sheet.")
    writer.write(joined)
    return joined.getvalue()


def _with_a_palette(png: bytes) -> bytes:
    """A sheet has few colours, so it looks the same and takes under half the room."""
    from PIL import Image  # As with pypdf, only the jobs that need it load it.

    smaller = BytesIO()
    Image.open(BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(smaller, "png")
    return smaller.getvalue()


def _runs(printouts: Iterable[Printout]) -> Iterator[tuple[list[Printout], float]]:
    """As many sheets at a time as Typst can lay out at once, with their estimated pages."""
    run: list[Printout] = []
    total = 0.0
    for printout in printouts:
        pages = _estimated_pages(printout)
        if run and total + pages > _PAGES_AT_ONCE:
            yield run, total
            run, total = [], 0
        run.append(printout)
        total += pages
    if run:
        yield run, total


def _estimated_pages(printout: Printout) -> float:
    """A sheet's weight in memory, where an ordinary one-page sheet is 1."""
    text = "".join(printout.texts())
    entries = [entry for section in printout.sections for entry in section.entries]
    lines = len(entries) + len(printout.description) + text.count("\n")
    lines += sum(len(entry.paragraphs) for entry in entries)
    marks = sum(entry.boxes + (0 if entry.circles is None else max(5, entry.circles)) for entry in entries)
    return max(1, len(text) / 4_000 + lines / 60 + marks / 80) * (
        _CROWDED_WEIGHT if _is_crowded(printout) else 1
    )


def _is_crowded(printout: Printout) -> bool:
    """Whether it is worth measuring, by a generous guess at its height in millimetres."""

    def lines(paragraphs: Iterable[str]) -> float:
        return sum(len(each) / 90 + each.count("\n") + 1.5 for each in paragraphs)

    height = 25 + len(printout.name) / 5 + 5 * lines(printout.description)
    height += sum(4.5 + len(each.terms) / 20 for each in printout.figures)
    for section in printout.sections:
        height += 9 + 9 * len(section.entries) / section.columns
        for each in section.entries:
            height += len(each.name + each.detail) / 20 + each.boxes / 5 + 7 * lines(each.paragraphs)
    return _SURELY_ONE_PAGE < height < _SURELY_MORE
