"""Copying a character of either game, also straight into a fight."""

from dataclasses import replace

from tirada_rules.refusals import Refusal
from tirada_rules.text import say
from tirada_service.engine.declaration import GM, Route
from tirada_service.engine.fields import Id, OptionalName
from tirada_service.engine.inputs import DicedInput, OfCharacter
from tirada_service.engine.namesakes import HowMany, add_alike, next_names
from tirada_service.engine.reports import Report, same_for_everyone
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.encounters.stepping import edit_encounter, running_encounter
from tirada_service.model.records import CharacterRecord, Visibility


class CharacterCopyInput(OfCharacter, DicedInput):
    """A character of either game to copy. It may be archived or off stage, and stays as it is.

    The dice are those of the copies' initiative, where they join an encounter whose order was rolled.
    """

    count: HowMany = 1
    """How many copies, up to 100."""
    name: OptionalName = None
    """Their name, by default the character's. They are numbered on from the highest of that name, in its style."""
    encounter_id: Id | None = None
    """The copies join it, in the same event."""
    reveal: Visibility | None = None
    """What players know of the copies. With none, they are off stage."""


class CharacterCopyPayload(EventMutationPayload):
    """The answer of `characterCopy`."""

    @property
    def character_ids(self) -> list[str]:
        """The ids of the copies, by rising number."""
        entry = self._answer.entry
        assert entry, "it takes a token"
        # A combatant also takes part if its turn begins.
        made = {each.record for each in entry.event.differences if each.path == ("archived",)}
        return [id for id in self._answer.characters if CharacterRecord.named(id) in made]


@event_mutation(CharacterCopyPayload, GM, Route("POST /v1/characters/{characterId}/copies", {"count": 2}))
def character_copy(table: AnyTable, input: CharacterCopyInput) -> Report:
    """Make NPCs with a character's sheet, at full health and with no conditions. By default they are off stage."""
    original = table.anyone(input.character_id, archived_too=True)
    table.leave_out(original)  # With one whose sheet is shown, the copies would come on stage.
    encounter = running_encounter(table, input.encounter_id) if input.encounter_id else None
    state, visibility = original.state, input.reveal or Visibility.OFFSTAGE
    names = next_names(table, input.name or state.name, input.count)
    who = add_alike(table, table.ruleset.copy_of(state), names, visibility)
    if visibility is Visibility.OFFSTAGE:
        made = Report(say("El DJ copia a {it}: {who}.", "The GM copies {it}: {who}.", it=state.name, who=who))
    else:  # Players may not know of the original.
        made = same_for_everyone(Report(say("El DJ crea a {who}.", "The GM creates {who}.", who=who)))
    if encounter is None:
        return made
    try:
        return edit_encounter(
            table, encounter, {"add": list(table.participants)}, input.dice, arrival=made.summary
        )
    except Refusal as refusal:
        faults = (
            replace(each, field=("count",)) if each.field == ("add",) else each for each in refusal.faults
        )
        raise Refusal(*faults) from None
