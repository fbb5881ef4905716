"""Events that bring no NPC on stage, and so are told to players without those that are off it."""

from collections.abc import Callable
from typing import Any

from tirada_rules.text import Text
from tirada_service.engine.reports import Report
from tirada_service.engine.table import Table
from tirada_service.model.events import EventResult, VisibilityOf
from tirada_service.model.records import CharacterRecord, Visibility
from tirada_service.store.campaigns.reads import ReadSet


def visibilities(reads: ReadSet, *, gm: bool) -> VisibilityOf:
    return lambda id: Visibility.SHOWN if gm else reads.existing(CharacterRecord, id).visibility


def keeping_offstage(
    table: Table[Any],
    result: EventResult,
    summary: Callable[[EventResult, VisibilityOf], Text],
    *,
    concerns_everyone: bool = False,
) -> Report:
    """GMs get the result, and the rest what they may see of it. `summary` words each from what it is given.

    If all who took part are off stage the event is secret, unless it `concerns_everyone`, as a new round does.
    """

    def told(*, gm: bool) -> Report:
        visibility_of = visibilities(table.reads, gm=gm)
        seen = result if gm else result.as_seen(visibility_of)
        return Report(summary(seen, visibility_of), seen)

    report = told(gm=True)
    report.public = lambda: told(gm=False)
    report.keeps_offstage, report.concerns_everyone = True, concerns_everyone
    return report


def known_names(table: Table[Any], ids: list[str] | None, visibility_of: VisibilityOf) -> list[str]:
    """Of these characters on the table, the names of those that are not off stage."""
    return [
        table.participants[id].state.name for id in ids or () if visibility_of(id) is not Visibility.OFFSTAGE
    ]
