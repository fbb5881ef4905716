"""`/turno` and `/siguiente`."""

from tirada_rules.encounters import summaries
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text, sentences
from tirada_service.engine.reports import visibilities
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.plans import ActionCall, ReplyLine
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.encounters.stepping import running_in
from tirada_service.features.encounters.views import state_of
from tirada_service.model.audience import as_seen
from tirada_service.model.records import EncounterRecord
from tirada_service.model.results import EventResult


@Verb(Topic.TURNS, Text("turno", "turn"), Text("a quién le toca", "whose turn it is"), only_replies=True)
def turn(scene: Scene, command: Command) -> list[ReplyLine]:
    def told(record: EncounterRecord, *, gm: bool) -> Text:
        whole = EventResult(encounter=state_of(record, scene.reads, scene.seat, with_order=True))
        state = as_seen(whole, visibilities(scene.reads, gm=gm)).encounter
        assert state, "players see every encounter"
        order = summaries.edited(state, {}, reordered=True)
        return sentences([summaries.turn(state, nobody_can_act=record.state.current_id is None), order])

    is_gm, (records, names) = scene.seat.is_gm, _running(scene)
    ids = [names.find(command.words)] if command.words else records
    return [ReplyLine(told(records[id], gm=is_gm), told(records[id], gm=False)) for id in ids]


@Verb(Topic.TURNS, Text("siguiente", "next"), Text("termina el turno", "ends the turn"))
def next_turn(scene: Scene, command: Command) -> list[ActionCall]:
    """Of the encounter that is named, or the only one, or the one that the sender's character is in."""
    records, names = _running(scene)
    if command.words:
        id: str | None = names.find(command.words)
    elif len(records) == 1:
        (id,) = records
    else:
        played = scene.played()
        id = running_in(scene.reads).encounter_of(played.id) if played else None
    if id is None:
        opening = Text("Di de qué encuentro, tras /siguiente: ", "Say of which encounter, after /next: ")
        raise names.refusal(ErrorCode.INVALID_INPUT, opening, list(records))
    scene.discreet |= scene.seat.is_gm  # The conditions of a hidden character may refuse it.
    return [ActionCall("encounterNext", {"encounterId": id})]


def _running(scene: Scene) -> tuple[dict[str, EncounterRecord], Names]:
    """One with no name answers to its number."""
    ids = sorted(running_in(scene.reads).combatants)
    if not ids:
        raise refused(ErrorCode.NOT_FOUND, "No hay ningún encuentro en curso.", "No encounter is running.")
    scene.reads.need(map(EncounterRecord.named, ids))
    records = {id: scene.reads.existing(EncounterRecord, id) for id in ids}
    labels = {id: [records[id].name or str(place), str(place)] for place, id in enumerate(ids, 1)}
    return records, Names.of(labels, Text("No está en curso el encuentro", "There is no running encounter"))
