"""Making several NPCs of one sheet, in either game: new ones, and copies of a character."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tirada_rules.numbering import highest_number, numbered_on
from tirada_rules.refusals import in_field
from tirada_rules.text import Text, say, series, verbatim
from tirada_service.engine.declaration import GM, Route
from tirada_service.engine.fields import MOST_LINES, Name, OptionalName, clean_name
from tirada_service.engine.inputs import EventInput, Input, OfCharacter
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable, S, Table
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.model.records import Numbering, Visibility
from tirada_service.store.campaigns.namesakes import Namesakes, read_namesakes

HowMany = Annotated[int, Field(ge=1, le=MOST_LINES)]


class WeaponInput(Input):
    """A weapon of the d12 game, or a natural weapon of the 2d6 game."""

    name: Name
    """Its name. Two that differ only in case or accents are duplicates."""
    damage: str
    """Its damage dice. They explode in the 2d6 game, and never in the d12 game."""


class NpcsInput(EventInput):
    count: HowMany = 1
    """How many to make, up to 100. Several are numbered: Trasgo 1, Trasgo 2."""
    hidden: bool = True
    """Keep them off stage, with their sheets hidden, until they take part in an open roll or are revealed."""
    continue_numbers: bool = False
    """Number them on from the highest of that name, archived ones included: after Trasgo 3 comes Trasgo 4."""


def add_npcs(table: Table[S], model: S, input: NpcsInput) -> Text:
    """Put copies of a model on the table, and say so."""
    if input.continue_numbers:
        names = _next_names(table, model.name, input.count)
    else:
        names = [model.name] if input.count == 1 else [f"{model.name} {n + 1}" for n in range(input.count)]
    who = _add(table, model, names, Visibility.OFFSTAGE if input.hidden else Visibility.SHOWN)
    return say("El DJ crea a {who}.", "The GM creates {who}.", who=who)


class CharacterCopyInput(OfCharacter):
    """A character of either game to copy. It may be archived or off stage, and stays as it is."""

    count: HowMany = 1
    """How many copies, up to 100."""
    name: OptionalName = None
    """Their name, by default the character's. They are numbered on from the highest of that name."""


class CharacterCopyPayload(EventMutationPayload):
    """The answer of `characterCopy`."""

    @property
    def character_ids(self) -> list[str]:
        """The ids of the copies, by rising number."""
        return list(self._answer.characters)


@event_mutation(CharacterCopyPayload, GM, Route("POST /v1/characters/{characterId}/copies", {"count": 2}))
def character_copy(table: AnyTable, input: CharacterCopyInput) -> Report:
    """Make off-stage NPCs with a character's sheet, at full health and with no conditions."""
    original = table.anyone(input.character_id, archived_too=True)
    table.leave_out(original)  # With one whose sheet is shown, the copies would come on stage.
    state = original.state
    model = table.ruleset.copy_of(state)
    who = _add(table, model, _next_names(table, input.name or state.name, input.count), Visibility.OFFSTAGE)
    return Report(say("El DJ copia a {it}: {who}.", "The GM copies {it}: {who}.", it=state.name, who=who))


def _add(table: Table[S], model: S, names: list[str], visibility: Visibility) -> Text:
    """Gives their names, for a summary."""
    with in_field("name"):
        clean_name(names[-1], table.limits)
    for name in names:
        table.add(replace(model, name=name), npc=True, visibility=visibility)
    return series(map(verbatim, names)) if len(names) < 4 else verbatim(f"{names[0]} … {names[-1]}")


def _next_names(table: Table[Any], name: str, count: int) -> list[str]:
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
