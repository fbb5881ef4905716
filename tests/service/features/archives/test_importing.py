"""A file is not trusted: it makes a whole, sound campaign, or is refused with the place and the cause."""

import json
import re
import unicodedata

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import Client
from tests.support.exports import FOLDER, export_of, file_of, lines_of
from tests.support.processes.servers import Api, RedisServer

FILE = export_of("2d6")
TEXT = FILE.decode()


def refusal(api, file, status=422):
    response = Client(api.url).http("POST", "/v1/campaigns/import", content=file)
    assert response.status_code == status, response.text
    return response.json()


def content(gm):
    lines = lines_of(exported(gm).replace(gm.campaign("id").encode(), b"0" * 24))
    return [lines[0]["campaign"], *lines[1:]]


@pytest.fixture(scope="module")
def clean(api):
    return content(imported(api, FILE))


SAVED_AGAIN = {
    "BOM": TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 with no BOM": TEXT.encode("utf-16-be"),
    "blank lines": ("\n" + TEXT.replace("\n", " \n\t\n")).encode(),
    "no last line ending": FILE.rstrip(),
    "decomposed accents": unicodedata.normalize("NFD", TEXT).replace("1 n\u0303", "1 ñ").encode(),
    "decomposed accents in the names of items": re.sub(
        r'"name":{[^}]*}', lambda found: unicodedata.normalize("NFD", found[0]), TEXT
    ).encode(),
    "sorted keys, in ASCII": "\n".join(json.dumps(line, sort_keys=True) for line in lines_of(FILE)).encode(),
    "whole numbers with a point": file_of(json.loads(line, parse_int=float) for line in FILE.splitlines()),
    "stray spaces in names": TEXT.replace('"name":"La Marca del', '"name":" La\xa0Marca  del')
    .replace('"two_d6":{"name":"', '"two_d6":{"name":" ')
    .encode(),
    "indented": "\n".join(json.dumps(line, indent=2) for line in lines_of(FILE)).encode(),
}


@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_a_file_that_an_editor_saved_again_gives_the_same_campaign(api, clean, how):
    assert content(imported(api, SAVED_AGAIN[how])) == clean


LINES = FILE.splitlines(keepends=True)
BROKEN = {
    "empty": (b"", "Line 1: The file is empty."),
    "cut between lines": (b"".join(LINES[:20]), "Line 20: The file is cut short"),
    "cut within a line": (b"".join(LINES[:20])[:-9], "Line 20: It is not valid JSON at column"),
    "a line lost": (b"".join(LINES[:20] + LINES[21:]), "events: There should be"),
    "a line twice": (b"".join(LINES[:20] + LINES[19:]), "Line 21, id: It must be above the last event's."),
    "a member twice": (b"".join(LINES[:2] + LINES[1:]), "Line 3, id: Another line has the same id."),
    "no first line": (b"".join(LINES[1:]), "Line 1: The first line, of type campaign, is missing."),
    "two files": (FILE + FILE, "A line of type campaign cannot follow one of end."),
    "not Unicode": (TEXT.encode("cp1252", "replace"), "Line 1: It is not text in UTF-8"),
    "half a UTF-16 unit": (TEXT.encode("utf-16")[:-1], "It is not text in UTF-8 or in UTF-16"),
    "a list": (json.dumps(lines_of(FILE), indent=2).encode(), "Line 1: It is a JSON list."),
    "nested without end": (
        b'{"type": "end", "events": 1.0, "x": ' + b"[" * 999 + b"]" * 999 + b"}",
        "too deeply",
    ),
    "other JSON": (b'{"name": "Ana"}', "Line 1: It is no part of a Tirada export"),
    "a later format": (b'{"format": 2, "kind": "new"}', "Line 1, format: The file is in format 2"),
    "a character": ((FOLDER / "2d6.character.json").read_bytes(), "This is a character, not a campaign."),
}


@pytest.mark.parametrize("how", BROKEN)
def test_a_broken_file_is_refused_with_the_place_and_the_cause_and_leaves_nothing(api, redis_server, how):
    with redis_server.client() as redis:
        before = redis.smembers("tirada:campaigns"), set(redis.scan_iter("tirada:c:*:records", count=10_000))
        assert BROKEN[how][1] in refusal(api, BROKEN[how][0])["detail"]
        after = redis.smembers("tirada:campaigns"), set(redis.scan_iter("tirada:c:*:records", count=10_000))
    assert after == before


def test_what_is_not_json_is_placed_in_spanish_with_no_word_of_the_parsers(api):
    def told(path):
        return Client(api.url).speaking("es").http("POST", path, content=b'{"a": x}').json()["detail"]

    assert told("/v1/campaigns/import") == "Línea 1: No es JSON válido en la columna 7."
    assert told("/v1/rolls") == "No es JSON válido en UTF-8: falla en la línea 1, columna 7."


def undoing(*path, **change):
    """Differences for an event, of the record that its first one is of."""
    return lambda old: [{"record": old[0]["record"], "path": path} | change]


def first(change):
    return lambda old: {key: value | change if key == min(old) else value for key, value in old.items()}


NOBODY = "f" * 24
UNSOUND = [
    ("2d6", "campaign", "campaign.name", "a\x00b", "U+0000"),
    ("2d6", "campaign", "campaign.house_rules.sell_percent", 101, "goes from 0 to 100"),
    ("2d6", "campaign", "campaign.prices", {"moon": 1}, "The book has no such item"),
    ("2d6", "campaign", "campaign.items", first({"pack_size": 0}), "goes from 1 to 1000"),
    ("2d6", "campaign", "campaign.items", first({"slot": "WEAPON"}), "A weapon has damage"),
    ("2d6", "campaign", "campaign.spells", first({"damage": "1d"}), "Position"),
    ("2d6", "member", "id", "a:b", "not a valid id"),
    ("2d6", "member", "tokens", [], "no such field"),
    ("2d6", "member", "label", "x" * 201, "the limit is 200"),
    ("2d6", "character", "character.id", NOBODY + "\n", "not a valid id"),
    ("2d6", "character", "character.version", 2**31 - 1, "goes from 1"),
    ("2d6", "character", "character.controllers", [NOBODY], "has no member"),
    ("2d6", "character", "character.visibility", "OFFSTAGE", "Only an NPC"),
    ("2d6", "character", "character.two_d6.gold", "7", "whole number"),
    ("2d6", "character", "character.two_d6.gold", -1, "goes from 0"),
    ("2d6", "character", "character.two_d6.name", " ", "cannot be blank"),
    ("2d6", "character", "character.two_d6.glod", 1, "no such field"),
    ("2d6", "character", "character.two_d6.attributes.strength", 2**31, "goes from 0 to 100000"),
    ("2d6", "character", "character.two_d6.inventory", {"moon": 1}, 'no item "moon"'),
    ("2d6", "character", "character.two_d6.equipped", {"WEAPON": "helmet"}, "does not go there"),
    ("2d6", "character", "character.two_d6.spells", {NOBODY: {}}, "has no spell"),
    ("d12", "character", "character.d12", None, "must have the d12 sheet"),
    ("d12", "character", "character.d12.weapons", [{"name": "Daga", "damage": "d"}], "Position"),
    ("d12", "character", "character.d12.counters", {"Vida": {"value": 2**31}}, "limit"),
    ("2d6", "checkRoll", "id", "9" * 16, "not a valid id"),
    ("2d6", "checkRoll", "event.kind", "a b", "not the name of a mutation"),
    ("2d6", "checkRoll", "event.character_ids", [NOBODY], "has no character"),
    ("2d6", "checkRoll", "event.character_ids", lambda old: old * 2, "repeats an id"),
    ("2d6", "checkRoll", "event.account.summary.en", "\x1b[2J", "U+001B"),
    ("2d6", "checkRoll", "event.account.result.check.total", -(2**31 - 1), "The total would be"),
    ("2d6", "diceRoll", "event.account.result.roll.total", 2**31, "goes from"),
    ("2d6", "lootGrant", "event.character_ids", [], "takes no part"),
    ("2d6", "lootGrant", "event.differences", undoing("id", before=NOBODY), "No event changes"),
    ("2d6", "lootGrant", "event.differences", undoing("two_d6", "gold", amount=2**31), "goes from"),
    ("2d6", "lootGrant", "event.differences", undoing("two_d6", "name", amount=1), "not counted"),
    ("2d6", "lootGrant", "event.differences", undoing("two_d6", "name", after="x"), "It is missing"),
    ("2d6", "lootGrant", "event.differences", undoing("two_d6", "name", "x", before=1), "No event changes"),
    ("2d6", "lootGrant", "event.differences", undoing("two_d6", "equipped", "ROBE"), "changes nothing"),
    ("2d6", "lootGrant", "event.differences", undoing("two_d6", "spells", NOBODY, before={}), "has no spell"),
    ("2d6", "lootGrant", "event.differences", undoing("two_d6", "fixed", "POWER", before=2**31), "goes from"),
    ("2d6", "priceSet", "event.differences", undoing("system", before="D12"), "No event changes"),
    ("2d6", "priceSet", "event.differences", undoing("prices", "gems", before=-1), "goes from 0"),
    ("2d6", "priceSet", "event.differences", undoing("items", NOBODY, "load", before=1), "no definition"),
    ("d12", "d12ItemBuy", "event.differences", undoing("d12", "items", "\x00", amount=-1), "U+0000"),
    ("d12", "d12ItemBuy", "event.differences", undoing("two_d6", "gold", amount=1), "No event changes"),
]


@pytest.mark.parametrize(("game", "kind", "path", "value", "cause"), UNSOUND)
def test_what_the_api_would_never_have_stored_is_refused(api, game, kind, path, value, cause):
    lines = lines_of(export_of(game))
    number, holder = next(
        (n, line)
        for n, line in enumerate(lines, 1)
        if kind in (line["type"], line.get("event", {}).get("kind"))
    )
    *route, last = path.split(".")
    for step in route:
        holder = holder[step]
    holder[last] = value(holder[last]) if callable(value) else value
    found = refusal(api, file_of(lines))["errors"][0]
    assert found["message"].startswith(f"Line {number}, ")
    assert found["field"][0] == str(number)
    assert cause in found["message"]


def test_play_goes_on_after_events_from_a_clock_that_was_ahead(api):
    lines = lines_of(FILE)
    lines[-2]["id"] = "7999999999999999"
    gm = imported(api, file_of(lines))
    assert 0 <= int(gm.do("diceRoll", expression="1d6")["event"]["id"]) - 8 * 10**15 < 1000


def test_an_import_needs_the_admin_key_and_keeps_to_its_limits(redis_server):
    in_play = sum(not line.get("character", {"archived": True})["archived"] for line in lines_of(FILE))
    limits = {"max_import_bytes": len(FILE), "max_characters": in_play}
    with Api(redis_server.url, open_signup=False, admin_key="k" * 32, **limits) as api:

        def send(file, token="k" * 32):
            return Client(api.url, token).http("POST", "/v1/campaigns/import", content=file)

        assert send(FILE, None).status_code == 401
        assert send(FILE, send(FILE).json()["token"]).status_code == 403
        assert send(FILE + b"\n").status_code == 413
        assert send(iter([FILE, b"\n"])).status_code == 413
        crowded = send(FILE.replace(b'"archived":true', b'"archived":false').replace(b'"d12":null,', b""))
        assert "TIRADA_MAX_CHARACTERS" in crowded.json()["detail"]


def test_an_import_that_fills_redis_leaves_nothing_and_a_full_redis_still_exports_and_deletes():
    lines = lines_of(FILE)
    rolls = [lines[-2] | {"id": str(int(lines[-2]["id"]) + n)} for n in range(1, 5_001)]
    large = file_of([*lines[:-1], *rolls, lines[-1] | {"events": lines[-1]["events"] + len(rolls)}])
    with RedisServer() as server, Api(server.url) as api, server.client() as redis:
        gm = imported(api, FILE)
        before = set(redis.keys("tirada:c*"))
        redis.config_set("maxmemory", redis.info("memory")["used_memory"] + 1_000_000)
        assert refusal(api, large, 503)["code"] == "UNAVAILABLE"
        assert set(redis.keys("tirada:c*")) == before
        assert not redis.exists("tirada:unsettled")

        redis.config_set("maxmemory", 1)
        assert len(lines_of(exported(gm))) == len(lines)
        gm.do("campaignDelete", name="La Marca del Ñu")
        assert redis.keys("tirada:c*") == []
