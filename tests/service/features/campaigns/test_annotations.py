"""Clients' metadata and the GM's notes, on the campaign and on characters of both games."""

from dataclasses import dataclass
from io import BytesIO
from itertools import chain

import pytest
from pypdf import PdfReader

from tests.support.campaigns.sagas import imported
from tests.support.campaigns.tables import LaidTable, laid_table
from tests.support.exports import file_of, lines_of, of_type
from tests.support.waiting import wait_until

NOTE = "Es un doppelganger"


def entries(**values):
    return [{"key": key, "value": value} for key, value in values.items()]


@dataclass
class Holder:
    table: LaidTable
    query: str
    id: str | None

    def edit(self, member, how="do", **changes):
        return getattr(member, how)(
            f"{self.query}Edit", **changes, **{"characterId": self.id} if self.id else {}
        )

    def read(self, member):
        return member.call(self.query, "metadata { key value } gmNotes", **{"id": self.id} if self.id else {})


@pytest.fixture(params=["campaign", "character", "d12Character"])
def holder(request, api):
    table = laid_table(api, "D12" if request.param == "d12Character" else "TWO_D6")
    return Holder(table, request.param, None if request.param == "campaign" else table.hero)


def test_keys_are_set_and_removed_one_by_one_and_kept_exactly(holder):
    gm, exact = holder.table.gm, ' {"n": "n\u0303"}\r\n'
    holder.edit(gm, metadata=entries(b="1", a=exact, gone="2"))
    holder.edit(gm, metadata=entries(gone=None, never=None, B=""))
    assert holder.read(holder.table.observer)["metadata"] == entries(B="", a=exact, b="1")


def test_what_does_not_fit_or_is_ambiguous_is_refused(holder):
    gm = holder.table.gm
    holder.edit(gm, metadata=entries(**{f"k{n:02}": "x" * 247 for n in range(32)}))
    for metadata, code, field in [
        (entries(k00="", more=""), "LIMIT_EXCEEDED", ["metadata"]),
        (entries(k00="x" * 248), "LIMIT_EXCEEDED", ["metadata"]),
        (entries(**{"k" * 101: ""}), "LIMIT_EXCEEDED", ["metadata", "0", "key"]),
        (entries(**{"": "x"}), "INVALID_INPUT", ["metadata", "0", "key"]),
        (entries(k00="\0"), "INVALID_INPUT", ["metadata", "0", "value"]),
        (entries(k00="a") + entries(k00="b"), "INVALID_INPUT", ["metadata", "1", "key"]),
    ]:
        fault = holder.edit(gm, "refusal", metadata=metadata)
        assert (fault["code"], fault["field"]) == (code, field)

    removal = holder.edit(gm, metadata=entries(k00=None))["event"]
    holder.edit(gm, metadata=entries(other="x"))
    assert gm.refusal("eventUndo", eventId=removal["id"])["code"] == "CANNOT_UNDO"


def test_an_undo_takes_back_its_own_keys_and_the_notes(holder):
    gm = holder.table.gm
    first = holder.edit(gm, metadata=entries(a="1"), gmNotes=NOTE)["event"]
    holder.edit(gm, metadata=entries(b="2"))
    gm.do("eventUndo", eventId=first["id"])
    assert holder.read(gm) == {"metadata": entries(b="2"), "gmNotes": None}


def test_the_notes_reach_nobody_but_a_gm(holder):
    table, gm = holder.table, holder.table.gm
    start = gm.campaign("cursor")
    holder.edit(gm, gmNotes=NOTE)
    gm.do("eventUndo", eventId=holder.edit(gm, gmNotes="")["event"]["id"])
    assert holder.edit(table.player, "denial", gmNotes="Mías") == "FORBIDDEN"
    holder.edit(gm, gmNotes=f"{NOTE}!", name="Otro nombre")

    def seen_by(member):
        with member.subscribed("events", "node { summary changes { before after } }", after=start) as feed:
            live = [next(feed) for _ in range(4 if member is gm else 1)]
        paths = ["/v1/events", "/v1/export", *[f"/v1/characters/{holder.id}/export"] * bool(holder.id)]
        texts = [holder.read(member), live, *(member.http("GET", path).text for path in paths)]
        return {NOTE in str(text) for text in texts}

    assert (seen_by(gm), seen_by(table.player), seen_by(table.observer)) == ({True}, {False}, {False})


def test_a_job_neither_stores_nor_prints_the_notes(api, worker, redis_server):
    table = laid_table(api)
    table.gm.do("campaignEdit", gmNotes=NOTE)
    table.gm.do("characterEdit", characterId=table.hero, gmNotes=NOTE)
    job = table.player.do("sheetsStart", characterIds=[table.hero])["job"]["id"]
    (file,) = wait_until(lambda: table.player.call("job", "files { url }", id=job)["files"])
    text = PdfReader(BytesIO(table.player.http("GET", file["url"]).content)).pages[0].extract_text()
    assert "Maruxa" in text
    assert NOTE not in text
    with redis_server.client() as redis:
        hashes = [redis.hvals(key) for key in redis.scan_iter(f"*{job}*", _type="hash")]
    assert b"La Marca" in b"".join(chain(*hashes))
    assert NOTE.encode() not in b"".join(chain(*hashes))


def test_metadata_is_as_hidden_as_the_sheet_and_a_player_writes_its_own(api):
    table = laid_table(api)
    gm, player, foe = table.gm, table.player, Holder(table, "character", table.foe)
    Holder(table, "character", table.hero).edit(player, metadata=entries(portrait="maruxa.png"))
    gm.do("npcReveal", characterIds=[table.foe], visibility="ON_STAGE")
    foe.edit(gm, metadata=entries(portrait="dragon.png"))
    assert foe.read(player)["metadata"] == []
    for path in ("/v1/events", "/v1/export", "/v1/characters"):
        text = table.observer.http("GET", path).text
        assert ("maruxa.png" in text, "dragon.png" in text) == (True, False)
    gm.do("npcReveal", characterIds=[table.foe])
    assert foe.read(player)["metadata"] == entries(portrait="dragon.png")


def test_both_travel_in_a_gms_export_with_a_history_that_can_be_undone(api, holder):
    gm = holder.table.gm
    holder.edit(gm, metadata=entries(a="1"), gmNotes="Antes")
    event = holder.edit(gm, metadata=entries(a="2"), gmNotes=NOTE)["event"]
    copy = imported(api, gm.http("GET", "/v1/export").content)
    assert holder.read(copy) == {"metadata": entries(a="2"), "gmNotes": NOTE}
    copy.do("eventUndo", eventId=event["id"])
    assert holder.read(copy) == {"metadata": entries(a="1"), "gmNotes": "Antes"}
    if holder.id:
        twin = gm.do("characterImport", file=gm.call("characterExport", id=holder.id))["characterId"]
        assert Holder(holder.table, holder.query, twin).read(gm) == holder.read(gm)


def test_an_import_lets_in_no_more_than_the_api_would(holder):
    gm = holder.table.gm
    holder.edit(gm, metadata=entries(a="1"))
    file, kind = gm.http("GET", "/v1/export").content, "character" if holder.id else "campaign"

    def refused(lines):
        return gm.http("POST", "/v1/campaigns/import", content=file_of(lines)).json()["errors"][0]["message"]

    too_many = dict.fromkeys(map(str, range(33)), "")
    for field, value in [
        *(("metadata", each) for each in (too_many, {"": ""}, {"a": "\0"}, {"a": 1}, {"a": "x" * 8_000})),
        *(("gm_notes", each) for each in ("\0", "x" * 20_001)),
    ]:
        lines = lines_of(file)
        of_type(lines, kind)[0][kind][field] = value
        assert field in refused(lines)
    lines = lines_of(file)
    of_type(lines, "event")[-1]["event"]["differences"][0]["before"] = "x" * 8_000
    assert "metadata" in refused(lines)


def test_a_d12_sheet_is_made_with_its_metadata(d12_gm):
    metadata = entries(colour="teal")
    wolves = d12_gm.do("d12NpcCreate", name="Lobo", count=2, metadata=metadata)["characters"]
    made = [d12_gm.call("d12Character", id=each["id"]) for each in (d12_gm.mage(metadata=metadata), *wolves)]
    assert [each["metadata"] for each in made] == [metadata] * 3
    assert d12_gm.refusal("d12CharacterCreate", name="Uxía", metadata=entries(a="x" * 5000, b="x" * 5000))
