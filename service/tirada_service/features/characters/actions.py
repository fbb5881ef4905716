"""Editing characters of either game, putting them away and revealing them."""

from dataclasses import replace
from typing import Any

from tirada_rules.text import Text, say, series, verbatim
from tirada_service.engine.declaration import GM, PLAYER, Route
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.fields import Id, Name, Prose, SomeLines
from tirada_service.engine.inputs import EditInput, EventInput, OfCharacter, VersionedInput
from tirada_service.engine.reports import Report, keeping_offstage, known_names, same_for_everyone
from tirada_service.engine.table import AnyTable, S, Table, TableCharacter
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.features.campaigns.annotations import AnnotatingInput
from tirada_service.model.audience import VisibilityOf
from tirada_service.model.records import (
    Visibility,
)
from tirada_service.model.results import EventResult


class CharacterArchiveInput(OfCharacter):
    """A character of either game to put away."""


@event_mutation(EventPayload, PLAYER, Route("PUT /v1/characters/{characterId}/archived"))
def character_archive(table: AnyTable, input: CharacterArchiveInput) -> Report:
    """Put a character away. It leaves the lists and counts against no limit, and nothing of it is lost."""
    participant = table.own(input.character_id, archived_too=True)
    participant.record = replace(participant.record, archived=True)
    return same_for_everyone(
        Report(say("{who} pasa al archivo.", "{who} is archived.", who=participant.state.name))
    )


class NpcArchiveInput(EventInput):
    """Some NPCs to put away, such as the dead of a fight."""

    character_ids: SomeLines[Id]
    """The NPCs, of either game."""


@event_mutation(EventPayload, GM, Route("POST /v1/npcs/archivals", {"characterIds": ["NPC_ID"]}))
def npc_archive(table: AnyTable, input: NpcArchiveInput) -> Report:
    """Put several NPCs away as `characterArchive` does, in one event that one undo takes back."""
    for participant in table.party(input.character_ids):
        put_away(participant, "characterIds")

    def summary(_: EventResult, visibility_of: VisibilityOf) -> Text:
        who = series(map(verbatim, known_names(table, list(input.character_ids), visibility_of)))
        return say("Al archivo: {who}.", "Archived: {who}.", who=who)

    return keeping_offstage(table, EventResult(), summary)


def require_npc(participant: TableCharacter[Any], field: str) -> None:
    if not participant.record.npc:
        name = participant.state.name
        raise invalid(field, f"{name} no es un PNJ.", f"{name} is not an NPC.")


def put_away(npc: TableCharacter[Any], field: str) -> None:
    require_npc(npc, field)
    npc.record = replace(npc.record, archived=True)


class CharacterRestoreInput(OfCharacter):
    """An archived character of either game."""


@event_mutation(EventPayload, PLAYER, Route("DELETE /v1/characters/{characterId}/archived"))
def character_restore(table: AnyTable, input: CharacterRestoreInput) -> Report:
    """Bring an archived character back into play."""
    participant = table.own(input.character_id, archived_too=True)
    participant.record = replace(participant.record, archived=False)
    return same_for_everyone(
        Report(say("{who} vuelve del archivo.", "{who} is restored.", who=participant.state.name))
    )


class NpcRevealInput(EventInput):
    """What players are to know of some NPCs."""

    character_ids: SomeLines[Id]
    """The NPCs, of either game."""
    visibility: Visibility = Visibility.SHOWN
    """ON_STAGE lists them and keeps their sheets hidden, and SHOWN shows those too. It may also be lowered."""


_REVEALED = {
    Visibility.OFFSTAGE: ("Fuera de escena: {who}.", "Off stage: {who}."),
    Visibility.ON_STAGE: ("En escena: {who}.", "On stage: {who}."),
    Visibility.SHOWN: ("El DJ muestra la ficha de {who}.", "The GM shows the sheet of {who}."),
}


@event_mutation(EventPayload, GM, Route("POST /v1/npcs/reveals", {"characterIds": ["NPC_ID"]}))
def npc_reveal(table: AnyTable, input: NpcRevealInput) -> Report:
    """Bring NPCs on stage, show their sheets, or put them back off stage. Past events stay as hidden as they were."""
    participants = table.party(input.character_ids)
    unseen = [each for each in participants if each.record.visibility is Visibility.OFFSTAGE]
    if input.visibility is Visibility.OFFSTAGE and len(unseen) < len(participants):
        # Players are told who leaves the stage, and must not learn of those who were never on it.
        for participant in unseen:
            table.leave_out(participant)
        participants = list(table.participants.values())
    for participant in participants:
        name = participant.state.name
        if input.visibility is not Visibility.SHOWN and (
            participant.record.controllers or not participant.record.npc
        ):
            raise invalid(
                "characterIds",
                f"{name} es de un jugador. Solo se oculta un PNJ que nadie lleve.",
                f"{name} is a player's. Only an NPC that nobody plays can be hidden.",
            )
        participant.record = replace(participant.record, visibility=input.visibility)
    who = series(verbatim(participant.state.name) for participant in participants)
    return same_for_everyone(Report(say(*_REVEALED[input.visibility], who=who)))


class Described(EditInput, AnnotatingInput, VersionedInput):
    character_id: Id
    """The character."""
    name: Name | None = None
    """Its new name."""
    description: Prose | None = None
    """Its new description. An empty one clears it."""

    def applied(self, table: Table[S]) -> TableCharacter[S]:
        """The character, with the changes that both games share."""
        participant = table.own(self.character_id)
        participant.record = self.annotated(participant.record, table.seat)
        self.require_version(table.seat.version_of(participant.record), participant.record.name)
        state: Any = participant.state
        participant.state = replace(state, **self.given("name", "description"))
        return participant


def edited(before: str, participant: TableCharacter[Any]) -> Text:
    if before != participant.state.name:
        return say(
            "{old} pasa a llamarse {new}.",
            "{old} is now called {new}.",
            old=before,
            new=participant.state.name,
        )
    return say("Se edita la ficha de {who}.", "The sheet of {who} is edited.", who=before)
