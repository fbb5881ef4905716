"""A new kind of record is one class. These tests declare one, and use it through the engine."""

import asyncio
import io
from dataclasses import dataclass, replace

import pytest

from tests.support.client import new_campaign
from tirada_rules.refusals import Refusal
from tirada_rules.text import Language, verbatim
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ACTIONS, GM, Route, action_of
from tirada_service.engine.inputs import EventInput
from tirada_service.engine.reports import Report
from tirada_service.engine.service import Service
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.features.archives.exporting import export_campaign
from tirada_service.features.archives.importing import import_campaign
from tirada_service.model.records import RECORD_TYPES, Export, Record
from tirada_service.settings import Settings
from tirada_service.store.archives.backups import restore_backup, write_backup

ID = "a" * 24
WHOLE = {"kind": "banner", "undone": True, "exported": Export.AS_A_LINE, "backed_up": True}


@dataclass(frozen=True)
class Banner(Record, **WHOLE):
    """A flag, and who carries it."""

    bearer_id: str
    lowered: bool = False

    def before_creation(self):
        return replace(self, lowered=True)

    def referenced_characters(self):
        return [self.bearer_id]


class BannerInput(EventInput):
    bearer: str | None = None


@event_mutation(EventPayload, GM, Route("POST /v1/banners"))
def banner_wave(table: AnyTable, input: BannerInput) -> Report:
    """It learns whom to read from the banner, and only after it has rolled."""
    banner = Banner(ID, input.bearer) if input.bearer else table.reads.get(Banner, ID)
    FACES.append(table.dice(None).face(10**6))
    table.put(banner)
    return Report(verbatim(table.anyone(banner.bearer_id).state.name))


FACES = []
WAVE = ACTIONS.pop()  # No other test may meet either.
del RECORD_TYPES["banner"]


@pytest.fixture
def play(redis_server, api, monkeypatch):
    """Run a scenario as the GM of a campaign with a banner. Each caller is in a process that has read nothing."""
    monkeypatch.setitem(RECORD_TYPES, "banner", Banner)
    gm = new_campaign(api)
    knight, services = gm.knight()["id"], []

    def caller(token=gm.token):
        services.append(Service(Settings(redis_url=redis_server.url)))
        return Caller(services[-1], token)

    async def run(scenario):
        try:
            raised = await WAVE(caller(), {"bearer": knight})
            await scenario(caller, Banner(ID, knight), raised.event.id)
        finally:
            for service in services:
                await service.store.close()
            gm.do("campaignDelete", name=gm.call("campaign", "name")["name"])

    return lambda scenario: asyncio.run(run(scenario))


async def banner_of(caller):
    return await caller.store.read(caller.credential().campaign_id, lambda reads: reads.get(Banner, ID))


async def exported(caller, **seen_as):
    seat = replace(await caller.seat(), **seen_as)
    return b"".join([each async for each in export_campaign(caller.store, seat.campaign.id, seat)]).decode()


@pytest.mark.parametrize("unsaid", ["undone", "exported", "backed_up"])
def test_a_kind_must_say_how_it_is_undone_exported_and_backed_up(unsaid):
    with pytest.raises(TypeError, match=unsaid):
        type("Mute", (Banner,), {}, **{name: each for name, each in WHOLE.items() if name != unsaid})


def test_a_kind_that_is_undone_must_say_how_it_starts_and_go_with_its_events():
    with pytest.raises(TypeError, match="before_creation"):
        type("Mute", (Record,), {}, **WHOLE)
    with pytest.raises(TypeError, match="wherever its events go"):
        type("Mute", (Banner,), {}, **WHOLE | {"backed_up": False})


def test_an_action_reads_what_it_learns_of_and_keeps_its_dice_meanwhile(play):
    async def scenario(caller, banner, _):
        FACES.clear()
        assert (await WAVE(caller(), {})).summary.es == "Brunilda"
        assert (len(FACES), len(set(FACES))) == (2, 1)

    play(scenario)


def test_it_is_exported_imported_and_then_undone(play):
    async def scenario(caller, banner, event_id):
        gm = caller()
        text = await exported(gm)
        copy = await import_campaign(gm.store, gm.settings, io.StringIO(text), Language.EN)
        assert await banner_of(caller(copy.token)) == banner
        await action_of("eventUndo")(caller(copy.token), {"eventId": event_id})
        assert await banner_of(caller(copy.token)) == replace(banner, lowered=True)
        await action_of("campaignDelete")(caller(copy.token), {"name": copy.campaign.name})

        dangling = text.replace(f'"bearer_id":"{banner.bearer_id}"', f'"bearer_id":"{ID}"')
        with pytest.raises(Refusal, match="has no character"):
            await import_campaign(gm.store, gm.settings, io.StringIO(dangling), Language.EN)

    play(scenario)


def test_players_get_nothing_of_it_unless_it_says_so(play):
    async def scenario(caller, *_):
        assert ID not in await exported(caller(), is_gm=False)

    play(scenario)


def test_it_is_backed_up_and_restored(play):
    async def scenario(caller, banner, event_id):
        gm, file = caller(), io.BytesIO()
        await write_backup(gm.store, file)
        await action_of("eventUndo")(gm, {"eventId": event_id})
        id = gm.credential().campaign_id
        assert [each async for each in restore_backup(gm.store, file, [id], replace=True)] == [id]
        assert await banner_of(caller()) == banner

    play(scenario)
