"""Writing in the history by hand."""

from tirada_rules.names import is_blank
from tirada_rules.narration import noted
from tirada_service.engine.declaration import PLAYER, Route
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.fields import Prose
from tirada_service.engine.inputs import EventInput
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.model.results import EventResult


class NoteAddInput(EventInput):
    """A line for the history."""

    text: Prose
    """What to write down. The summary has its first 1,000 characters, and the event's `result.note` all."""
    secret: bool = False
    """Show it only to GMs and to whoever writes it."""


@event_mutation(EventPayload, PLAYER, Route("POST /v1/notes", {"text": "El posadero miente."}))
def note_add(table: AnyTable, input: NoteAddInput) -> Report:
    """Write something in the history, such as what the innkeeper said. It changes nothing else."""
    if is_blank(input.text):
        raise invalid("text", "No puede estar en blanco.", "It cannot be blank.")
    return Report(noted(input.text), EventResult(note=input.text))
