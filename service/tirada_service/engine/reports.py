"""What an action says happened, to GMs and to the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tirada_rules.dice import DiceSource
from tirada_rules.narration import annotated
from tirada_rules.refusals import Notice
from tirada_rules.text import Text, say, series, verbatim
from tirada_service.engine.table import Table
from tirada_service.model.audience import Staging, VisibilityOf, as_seen
from tirada_service.model.events import EventRecord
from tirada_service.model.records import CharacterRecord, Visibility
from tirada_service.model.results import NO_RESULT, EventResult
from tirada_service.store.campaigns.reads import ReadSet


@dataclass(slots=True)
class Report:
    """What an action says happened. What it changed is on its table."""

    summary: Text
    result: EventResult = NO_RESULT
    warnings: tuple[Notice, ...] = ()
    public: Callable[[], "Report"] | None = None
    """What all but GMs are told, asked only if a hidden sheet took part. Without it they learn only who did."""
    house_rules: tuple[str, ...] = ()
    """The names of those that bore on it. One that is unset is left out."""
    follows: EventRecord | None = None
    """An earlier event that this one is about, and so is just as secret as."""
    reveals: tuple[str, ...] = ()
    """The ids of items or spells that it tells everyone of, though they are on no sheet."""
    staging: Staging | None = None
    """By default, a `RollInput` brings NPCs on stage, and anything else prepares them."""
    urgent: bool = False
    """Whether it goes through even when the server or the campaign is full."""

    def explained(self, reason: str | None, source: DiceSource | None = None) -> "Report":
        """With why it was done, and whose dice were thrown unless they were the server's."""
        if reason is None and source in (None, DiceSource.SERVER):
            return self
        return self.reworded(partial(annotated, reason=reason, source=source))

    def reworded(self, reword: Callable[[Text], Text]) -> "Report":
        """This report with another summary, in the version for GMs and in that for the rest."""
        public = self.public
        return replace(
            self, summary=reword(self.summary), public=public and (lambda: public().reworded(reword))
        )


def with_veiled_version(report: Callable[[bool], Report]) -> Report:
    """GMs are told `report(False)`. If a hidden sheet took part, the rest get the veiled one, `report(True)`."""
    full = report(False)
    full.public = lambda: report(True)
    return full


def same_for_everyone(report: Report) -> Report:
    """What tells nothing of a hidden sheet, and so is the same for all who may know that it happened."""
    return replace(report, public=lambda: report)


def something_happens(names: Sequence[str]) -> Text:
    if not names:
        return Text("El DJ cambia algo.", "The GM changes something.")
    return say("Algo ocurre con {who}.", "Something happens with {who}.", who=series(map(verbatim, names)))


def visibilities(reads: ReadSet, *, gm: bool) -> VisibilityOf:
    return lambda id: Visibility.SHOWN if gm else reads.existing(CharacterRecord, id).visibility


def keeping_offstage(
    table: Table[Any],
    result: EventResult,
    summary: Callable[[EventResult, VisibilityOf], Text],
    staging: Staging = Staging.KEEPS_OFF,
) -> Report:
    """GMs get the result, and the rest what they may see of it. `summary` words each from what it is given."""

    def told(*, gm: bool) -> Report:
        stored = visibilities(table.reads, gm=gm)

        def visibility_of(id: str) -> Visibility:
            """The action may have made it, or revealed it."""
            return (
                stored(id) if gm or id not in table.participants else table.participants[id].record.visibility
            )

        seen = result if gm else as_seen(result, visibility_of)
        return Report(summary(seen, visibility_of), seen)

    report = told(gm=True)
    report.public = lambda: told(gm=False)
    report.staging = staging
    return report


def known_names(table: Table[Any], ids: list[str] | None, visibility_of: VisibilityOf) -> list[str]:
    """Of these characters on the table, the names of those that are not off stage."""
    return [
        table.participants[id].state.name for id in ids or () if visibility_of(id) is not Visibility.OFFSTAGE
    ]
