"""Putting several NPCs of one sheet on the table, told apart by their numbers."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tirada_rules.numbering import highest_number, numbered_on
from tirada_rules.refusals import in_field
from tirada_rules.text import Text, series, verbatim
from tirada_service.engine.fields import MOST_LINES, clean_name
from tirada_service.engine.table import S, Table
from tirada_service.model.records import Numbering, Visibility
from tirada_service.store.campaigns.namesakes import Namesakes, read_namesakes

HowMany = Annotated[int, Field(ge=1, le=MOST_LINES)]


def add_alike(table: Table[S], model: S, names: list[str], visibility: Visibility) -> Text:
    """An NPC for each name. Gives those, for a summary."""
    with in_field("name"):
        clean_name(names[-1], table.limits)
    for name in names:
        table.add(replace(model, name=name), npc=True, visibility=visibility)
    return series(map(verbatim, names)) if len(names) < 4 else verbatim(f"{names[0]} … {names[-1]}")


def next_names(table: Table[Any], name: str, count: int) -> list[str]:
    """The namesakes are read once, however often the action clashes with others that number the same name."""

    async def read() -> Namesakes:
        table.caller.budget.spend_search()
        return await read_namesakes(table.caller.store, table.seat.campaign.id, name)

    id = Numbering.id_for(name)
    namesakes = table.reads.looked_up(Numbering.named(id), read)
    highest, latest = namesakes.highest, table.reads.get(Numbering, id)
    if latest and table.reads.stored[latest.record_name].stamp != namesakes.stamp:
        highest = max(highest, latest.highest)
    names = numbered_on(name, count, highest)
    table.put(Numbering(id, highest_number(name, names[-1:])))
    return names
