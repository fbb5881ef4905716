"""Looting the dead."""

from tirada_rules.text import Text, sentences
from tirada_rules.two_d6 import collect_loot, summaries
from tirada_rules.two_d6.equipment import inventory
from tirada_service.engine.declaration import PLAYER, Route
from tirada_service.engine.fields import Count, Id, Lines, SomeLines
from tirada_service.engine.inputs import OfCharacter
from tirada_service.engine.reports import Report, same_for_everyone
from tirada_service.engine.transaction import event_mutation
from tirada_service.features.characters.actions import put_away
from tirada_service.games.two_d6.actions.inputs import CharacterPayload, ItemQuantityInput, lines_of
from tirada_service.games.two_d6.actions.targets import put_back
from tirada_service.games.two_d6.table import TwoD6Table
from tirada_service.model.results import EventResult


class LootCollectInput(OfCharacter):
    """What a character takes from the dead."""

    source_ids: SomeLines[Id]
    """The dead, searched in this order. A player may name only NPCs whose sheets are shown."""
    items: Lines[ItemQuantityInput] | None = None
    """The items to take from them all. With neither this nor `gold`, everything."""
    gold: Count | None = None
    """The gold to take from them all."""
    archive: bool = False
    """For a GM: also put the bodies away, as `npcArchive` does, in the same event."""


@event_mutation(
    CharacterPayload, PLAYER, Route("POST /v1/characters/{characterId}/loot", {"sourceIds": ["NPC_ID"]})
)
def loot_collect(table: TwoD6Table, input: LootCollectInput) -> Report:
    """Take items and gold from the dead, all that is asked for or nothing. It arrives stowed, and may be OVERLOADED."""
    table.need([input.character_id, *input.source_ids])
    looter = table.own(input.character_id)
    if input.archive:
        table.require_gm_to(Text("archivar los cuerpos", "archive the bodies"))
    for id in input.source_ids:
        body = table.anyone(id, "sourceIds")
        table.seat.require_sheet(body.record)
        if not body.record.npc:
            table.require_gm_to(Text("saquear al personaje de un jugador", "loot a player's character"))
    bodies = table.party(input.source_ids, "sourceIds", own=False)
    items = None if input.items is None else lines_of(input.items)
    dead = [body.state for body in bodies]
    looter.state, stripped, goods = collect_loot(looter.state, dead, items, input.gold, table.game)
    put_back(bodies, stripped)
    for body in bodies if input.archive else ():
        put_away(body, "sourceIds")
    cleared = Text("Los cuerpos pasan al archivo.", "The bodies are archived.") if input.archive else None
    report = Report(
        sentences([summaries.looted(looter.state, dead, goods), cleared]),
        EventResult(goods=goods),
        inventory.load_warnings(looter.state, table.game),
        house_rules=("allow_overload",),
    )
    # If either end is open, its sheets show what changed hands anyway.
    return report if looter.hidden and any(body.hidden for body in bodies) else same_for_everyone(report)
