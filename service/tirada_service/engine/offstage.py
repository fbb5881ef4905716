"""Events that bring no NPC on stage, and so are told to players without those that are off it."""

from collections.abc import Callable
from typing import Any

from tirada_rules.text import Text
from tirada_service.engine.reports import Report
from tirada_service.engine.table import Table
from tirada_service.model.events import EventResult, Sight
from tirada_service.model.records import CharacterRecord, Visibility
from tirada_service.store.campaigns.reads import ReadSet


def sight_of(reads: ReadSet, *, gm: bool) -> Sight:
    return lambda id: Visibility.SHOWN if gm else reads.existing(CharacterRecord, id).visibility


def keeping_offstage(
    table: Table[Any],
    result: EventResult,
    summary: Callable[[EventResult, Sight], Text],
    *,
    concerns_everyone: bool = False,
) -> Report:
    """GMs get the result, and the rest what they may see of it. `summary` words each from what it is given.

    If all who took part are off stage the event is secret, unless it `concerns_everyone`, as a new round does.
    """

    def told(*, gm: bool) -> Report:
        sight = sight_of(table.reads, gm=gm)
        seen = result if gm else result.as_seen(sight)
        return Report(summary(seen, sight), seen)

    report = told(gm=True)
    report.public = lambda: told(gm=False)
    report.keeps_offstage, report.concerns_everyone = True, concerns_everyone
    return report


def known_names(table: Table[Any], ids: list[str] | None, sight: Sight) -> list[str]:
    """Of these characters on the table, the names of those that are not off stage."""
    return [table.figures[id].state.name for id in ids or () if sight(id) is not Visibility.OFFSTAGE]
