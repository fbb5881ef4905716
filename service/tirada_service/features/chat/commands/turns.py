"""`/turno` and `/siguiente`."""

from tirada_rules.encounters import summaries
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text, say, sentences
from tirada_service.engine.reports import visibilities
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.plans import ActionCall, ReplyLine
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import FIRST, playable
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.encounters.stepping import running_in
from tirada_service.features.encounters.views import state_of
from tirada_service.model.audience import as_seen
from tirada_service.model.records import CharacterRecord, EncounterRecord
from tirada_service.model.results import EventResult


def running(scene: Scene) -> Names:
    """One with no name answers to its number."""
    if not scene.encounters:
        raise refused(ErrorCode.NOT_FOUND, "No hay ningún encuentro en curso.", "No encounter is running.")
    records = enumerate(scene.encounters.values(), 1)
    labels = {each.id: [each.name or str(place), str(place)] for place, each in records}
    return Names.of(labels, Text("No está en curso el encuentro", "There is no running encounter"))


def encounter_meant(scene: Scene, typed: str, verb: Text) -> str:
    """The one that is named, or the only one, or the one that the sender's character is in."""
    names = running(scene)
    if typed:
        return names.find(typed)
    if len(scene.encounters) == 1:
        return next(iter(scene.encounters))
    if (played := scene.played()) and (id := running_in(scene.reads).encounter_of(played.id)):
        return id
    opening = say("Di de qué encuentro, tras /{it}: ", "Say of which encounter, after /{it}: ", it=verb)
    raise names.refusal(ErrorCode.INVALID_INPUT, opening, list(scene.encounters))


def encounter_of(scene: Scene, character: CharacterRecord) -> str:
    if id := running_in(scene.reads).encounter_of(character.id):
        return id
    es, en = f"{character.name} no está en ningún encuentro.", f"{character.name} is in no encounter."
    raise refused(ErrorCode.NOT_YOUR_TURN, es, en)


@Verb(
    Topic.TURNS,
    Text("turno", "turn"),
    Text("a quién le toca", "whose turn it is"),
    offers={FIRST: running},
    basic=True,
    only_replies=True,
)
def turn(scene: Scene, command: Command) -> list[ReplyLine]:
    def told(record: EncounterRecord, *, gm: bool) -> Text:
        whole = EventResult(encounter=state_of(record, scene.reads, scene.seat, with_order=True))
        state = as_seen(whole, visibilities(scene.reads, gm=gm)).encounter
        assert state, "players see every encounter"
        order = summaries.edited(state, {}, reordered=True)
        return sentences([summaries.turn(state, nobody_can_act=record.state.current_id is None), order])

    names, records = running(scene), scene.encounters
    ids = [names.find(command.words)] if command.words else records
    return [ReplyLine(told(records[id], gm=scene.seat.is_gm), told(records[id], gm=False)) for id in ids]


_NEXT = Text("siguiente", "next")


@Verb(
    Topic.TURNS,
    _NEXT,
    Text(
        "termina el turno; con un nombre, solo si es el suyo",
        "ends the turn; with a name, only if it is theirs",
    ),
    offers={FIRST: playable},
    basic=True,
)
def next_turn(scene: Scene, command: Command) -> list[ActionCall]:
    typed, encounters = command.words, running(scene)
    names_an_encounter = typed in encounters or (encounters.fitting(typed) and typed not in scene.everyone)
    if names_an_encounter or not (typed or command.actor):
        given = {"encounterId": encounter_meant(scene, typed, _NEXT)}
    else:
        whose = scene.named(typed) if typed else scene.actor()
        given = {"encounterId": encounter_of(scene, whose), "characterId": whose.id}
    scene.discreet |= scene.seat.is_gm  # The conditions of a hidden character may refuse it.
    return [ActionCall("encounterNext", given)]
