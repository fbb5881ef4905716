"""An account's character, from one of its campaigns to another."""

from dataclasses import replace
from functools import partial

from tirada_rules.refusals import Refusal
from tirada_rules.text import say
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import SHEET_KEEPER, Route
from tirada_service.engine.errors.refusals import invalid, no_such_character
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.fields import Id
from tirada_service.engine.inputs import EventInput
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.features.archives.characters import CharacterImportPayload, arrive, file_of
from tirada_service.features.archives.format import CharacterFile
from tirada_service.model.records import BroughtAs, BroughtFrom, CharacterRecord
from tirada_service.store.campaigns.listing import load_all


class CharacterBringInput(EventInput):
    """A character that the account controls in another of its campaigns, of the same game."""

    from_campaign_id: Id
    """That campaign."""
    character_id: Id
    """The character's id there."""


@event_mutation(
    CharacterImportPayload,
    replace(SHEET_KEEPER, personal=True),
    Route("POST /v1/characters/bring", {"fromCampaignId": "HOME_ID", "characterId": "HOME_CHARACTER_ID"}),
)
def character_bring(table: AnyTable, input: CharacterBringInput) -> Report:
    """Copy a character of the account's into this campaign, as `characterImport` would its file.

    Bringing it again, or back, updates the same character, which keeps this campaign's notes and players.
    """
    table.caller.account_in(table.reads)
    if input.from_campaign_id == table.seat.campaign.id:
        es = "Es esta misma campaña. Indica la de destino en Tirada-Campaign."
        en = "It is this very campaign. Name the destination in Tirada-Campaign."
        raise invalid("fromCampaignId", es, en)
    source = table.reads.looked_up("source", partial(_source, table.caller.at(input.from_campaign_id), input))
    if isinstance(source, Exception):
        raise source
    file, original_id = source
    earlier = table.reads.get(BroughtAs, original_id)
    here = table.reads.get(CharacterRecord, earlier.character_id if earlier else original_id)
    updated = table.own(here.id, archived_too=True) if here and table.seat.knows(here) else None
    participant, warnings = arrive(table, file, updated)
    if updated:
        es, en = (
            "{who} llega de nuevo, con su ficha al día.",
            "{who} arrives again, with its sheet up to date.",
        )
    else:
        table.put(BroughtFrom(participant.record.id, original_id))
        table.put(BroughtAs(original_id, participant.record.id))
        es, en = "{who} llega a la campaña.", "{who} arrives in the campaign."
    return Report(say(es, en, who=participant.state.name), warnings=warnings)


async def _source(there: Caller, input: CharacterBringInput) -> tuple[CharacterFile, str] | Exception:
    """Its file and the first of its line. A fault is given back, so that a retry finds its receipt before it."""
    try:
        if (file := await file_of(there, input.character_id, own=True)) is None:
            return no_such_character(input.character_id, "characterId")
    except (Refusal, RequestError) as fault:
        return fault
    brought = await load_all(there.store, input.from_campaign_id, BroughtFrom, [input.character_id])
    return file, brought[0].original_id if brought else input.character_id
