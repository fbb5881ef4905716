"""`/nota` and `/deshaz`."""

from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Words, missing
from tirada_service.model.events import VOID_KIND, StoredEvent, member_events
from tirada_service.store.campaigns.history import read_events
from tirada_service.store.campaigns.pages import EventFilter

_FARTHEST_BACK = 100


@Verb(
    Topic.TABLE,
    Text("nota", "note"),
    Text("lo apunta en la historia", "writes it in the history"),
    Text("El posadero miente", "The innkeeper lies"),
    raw=True,
)
def note(_: Scene, command: Command) -> list[ActionCall]:
    """It takes the lines below it too."""
    if not (text := "\n".join([f"{command.words} {command.added}".strip(), *command.prose]).strip()):
        raise missing(Text("qué apuntar", "what to write"))
    return [ActionCall("noteAdd", {"text": text})]


@Verb(
    Topic.TOOLS,
    Text("deshaz", "undo"),
    Text("deshace lo último que hiciste", "takes back the last thing that you did"),
    other_words=("deshacer",),
)
def undo(scene: Scene, command: Command) -> list[ActionCall]:
    """Typed again, it goes one further back."""
    Words(command.words).require_end()
    caller, seat = scene.caller, scene.seat

    def stands(entry: StoredEvent) -> bool:
        is_undone = entry.status and entry.status.undone
        return not (is_undone or entry.event.erases or entry.event.kind in ("eventUndo", VOID_KIND))

    async def latest() -> str | None:
        caller.budget.spend_history(0)
        own = EventFilter(reader=seat.only_secrets_of, indexes=[[member_events(seat.member_id)]])
        entries = await read_events(caller.store, seat.campaign.id, _FARTHEST_BACK, own, backward=True)
        caller.budget.spend_history(sum(each.size for each in entries))
        return next((each.id for each in entries if stands(each)), None)

    if (id := scene.reads.looked_up("undo", latest)) is None:
        raise refused(
            ErrorCode.NOT_FOUND, "No tienes nada reciente que deshacer.", "You have nothing recent to undo."
        )
    return [ActionCall("eventUndo", {"eventId": id})]
