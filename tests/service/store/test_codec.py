"""Stored data across releases: nothing unknown is dropped, and format 2 is used only where it is needed."""

import gzip
from dataclasses import dataclass, field, replace

import orjson
import pytest

from tests.support.client import Client, new_campaign
from tests.support.exports import fixture
from tests.support.processes.servers import Api, RedisServer, run_tirada
from tirada_rules import d12
from tirada_rules.text import verbatim
from tirada_service.model.differences import Overwritten, reverse
from tirada_service.model.events import Difference, EventContent, EventRecord
from tirada_service.model.records import CharacterRecord, record_type
from tirada_service.store import codec, format_1


@dataclass(frozen=True)
class Hook:
    name: str
    colour: str | None = None


@dataclass(frozen=True)
class Wall:
    hooks: dict[str, tuple[Hook, ...]]
    notes: list[str] = field(default_factory=list)


@pytest.fixture
def bare_wall(monkeypatch):
    """As if the first release had walls, with no notes and no colours."""
    monkeypatch.setitem(format_1._KNOWN, "Wall", {"hooks": {"name": {}}})
    return Wall({"north": (Hook("a"),)})


def test_a_value_is_format_1_until_a_later_field_holds_something(bare_wall):
    assert codec.encode(bare_wall) == b'{"format":1,"hooks":{"north":[{"name":"a"}]}}'
    for wall in (replace(bare_wall, notes=["damp"]), Wall({"north": (Hook("a"), Hook("b", "red"))})):
        assert codec.encode(wall).startswith(b'{"format":2,')
        assert codec.decode(Wall, codec.encode(wall)) == wall


def test_a_change_to_a_later_field_is_known_for_one(bare_wall):
    paths = [("notes",), ("hooks", "north", "0", "colour"), ("hooks", "notes"), ("hooks",)]
    assert [format_1.later_fields(Wall).lie_on(path) for path in paths] == [True, True, False, False]


def test_a_class_that_the_first_release_lacks_is_format_2():
    assert codec.encode(Hook("a")).startswith(b'{"format":2,')


@pytest.mark.parametrize("game", ["2d6", "d12"])
def test_what_the_first_release_stored_is_written_back_byte_for_byte(game):
    stored = fixture(f"{game}.stored.json")
    for name, body in stored["records"][1].items():
        assert codec.encode(codec.decode(record_type(name), body.encode())) == body.encode()
    for _, fields in stored["events"][1]:
        assert codec.decode(EventRecord, fields["event"].encode()).encoded() == fields["event"].encode()


def test_an_event_that_cannot_be_put_back_whole_is_not_undone():
    mage = CharacterRecord("a", d12=d12.Character("Ana"))
    with pytest.raises(codec.UnknownFormat):
        reverse(mage, [Difference("character:a", ("d12", "aura"), before="red")])


def test_an_event_written_before_a_field_was_added_is_still_undone():
    mage = CharacterRecord("a", d12=d12.Character("Ana", gifts=(d12.Gift("Luz"),)))
    change = Difference("character:a", ("d12", "gifts"), before=[], after=[{"name": "Luz"}])
    assert reverse(mage, [change]).d12.gifts == ()
    with pytest.raises(Overwritten):
        reverse(mage, [replace(change, after=[{"name": "Sombra"}])])


def test_an_unknown_field_follows_its_entry_when_a_list_changes():
    stored = b'{"format":2,"hooks":{"n":[{"name":"a","size":1},{"name":"b","size":2}],"s":[]}}'
    written = orjson.loads(codec.encode_over(Wall({"n": (Hook("c"), Hook("b", "red"))}), stored))
    assert written["hooks"] == {
        "n": [{"name": "c", "colour": None}, {"name": "b", "colour": "red", "size": 2}]
    }


def test_fields_of_a_later_release_survive_play_undo_and_a_backup(tmp_path):
    with RedisServer() as server, Api(server.url) as api, server.client() as redis:
        gm = new_campaign(api)
        knight, prefix = gm.knight()["id"], f"tirada:c:{gm.token.split('_')[1]}:"
        name = f"character:{knight}"
        later = orjson.loads(redis.hget(prefix + "records", name)) | {"format": 2, "portrait": {"hue": 3}}
        later["two_d6"]["attributes"]["luck"] = 7
        redis.hset(prefix + "records", name, orjson.dumps(later))
        redis.hset(prefix + "stamps", name, "later")
        event = EventRecord("sing", "m", "m", EventContent(verbatim("La."))).encoded()[:-1] + b',"tune":1}'
        redis.xadd(prefix + "events", {"secret_for": "", "event": event}, "5000000000000000-0")
        redis.hset(prefix + "stamps", "history", "5000000000000000")

        def assert_kept():
            now = orjson.loads(redis.hget(prefix + "records", name))
            assert (now["format"], now["portrait"], now["two_d6"]["attributes"]["luck"]) == (2, {"hue": 3}, 7)

        gm.do("healthAdjust", characterId=knight, amount=-1)
        gm.do("eventUndo", eventId=gm.do("attributesSet", characterId=knight, strength=9)["event"]["id"])
        assert_kept()

        backup = tmp_path / "backup"
        assert run_tirada("backup", backup, redis_url=server.url).returncode == 0
        assert run_tirada("restore", "--replace", backup, redis_url=server.url).returncode == 0
        assert_kept()
        assert redis.xrange(prefix + "events", "5000000000000000", count=1)[0][1][b"event"] == event
        assert Client(api.url, gm.token).do("healthAdjust", characterId=knight, amount=1)["summary"]

        # A kind that this release lacks is backed up, and only a release that has it restores it.
        redis.hset(prefix + "records", "song:1", b'{"format":2,"id":"1"}')
        assert run_tirada("backup", backup := tmp_path / "later", redis_url=server.url).returncode == 0
        assert b'record\tsong\t{"format":2,"id":"1"}\n' in gzip.decompress(backup.read_bytes())
        assert "a later release" in run_tirada("restore", "--replace", backup, redis_url=server.url).stderr
