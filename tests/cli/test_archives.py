"""The commands that move, keep and remove campaigns."""

import gzip
import stat

import pytest

from tests.support.campaigns.bustle import crowded_campaign, played
from tests.support.campaigns.sagas import exported
from tests.support.client import Client, new_campaign
from tests.support.exports import (
    FOLDER,
    as_far_as,
    export_of,
    fixture,
    gold_by_history,
    gold_on_sheets,
    lines_of,
)
from tests.support.processes.servers import Api, RedisServer, run_tirada

BACKUP = (FOLDER / "both.backup").read_bytes()
UNZIPPED = gzip.decompress(BACKUP)


@pytest.fixture(scope="module")
def servers():
    with RedisServer() as redis, Api(redis.url) as api:
        yield redis, api


@pytest.fixture
def redis(servers):
    """An empty one, which `own_api` serves."""
    with servers[0].client() as client:
        client.flushall()
    return servers[0]


@pytest.fixture
def own_api(servers, redis):
    return servers[1]


def succeeds(*arguments, **settings):
    done = run_tirada(*arguments, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def fails(*arguments, **settings):
    done = run_tirada(*arguments, **settings)
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


def test_a_backup_taken_under_load_restores_to_campaigns_that_are_each_consistent(redis, own_api, tmp_path):
    file, campaigns = tmp_path / "backup", [crowded_campaign(own_api) for _ in range(2)]
    with played(*campaigns) as grants:
        acknowledged = list(grants)
        succeeds("backup", file, redis_url=redis.url)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [file]

    with RedisServer() as other, Api(other.url) as api:
        succeeds("restore", file, redis_url=other.url)
        for gm, _ in campaigns:
            lines, live = lines_of(exported(gm.at(api))), lines_of(exported(gm))
            assert gold_on_sheets(lines) == gold_by_history(lines)
            events = [line for line in lines if line["type"] == "event"]
            assert events == [line for line in live if line["type"] == "event"][: len(events)]
            assert len(events) < live[-1]["events"]

            # The last grant that the backup holds is replayed, and the next one happens anew.
            kept, own = {line["id"] for line in events}, [each[1:] for each in grants if each[0] is gm]
            assert kept >= {id for by, _, id in acknowledged if by is gm}
            cut = sum(id in kept for _, id in own)
            for grant, id in own[cut - 1 : cut + 1]:
                assert (gm.at(api).do("lootGrant", **grant)["event"]["id"] == id) == (id in kept)


def test_a_restore_overwrites_only_when_told_and_a_running_server_forgets_what_came_later(
    redis, own_api, tmp_path
):
    gm, file = new_campaign(own_api), tmp_path / "backup"
    knight = gm.knight()
    gm.do("commandRun", text="/macro bolsa = tira @oro")
    succeeds("backup", file, redis_url=redis.url)
    later = gm.do("lootGrant", characterId=knight["id"], gold=100, idempotencyKey="later")["event"]["id"]
    newcomer = gm.invite()

    assert "--replace" in fails("restore", file, redis_url=redis.url)
    assert gm.sheet(knight)["gold"] == 121
    succeeds("restore", file, "--replace", redis_url=redis.url)
    again = gm.do("lootGrant", characterId=knight["id"], gold=1, idempotencyKey="later")
    assert again["character"]["sheet"]["gold"] == 22
    assert gm.do("commandRun", text="/bolsa")["reply"] == "Brunilda rolls 22 = 22."
    assert [event["id"] for event in gm.history(idempotencyKey="later")] == [again["event"]["id"]]
    stale = gm.post(
        "query($after: String) { campaign { events(after: $after) { nodes { id } } } }", {"after": later}
    )
    assert stale.json()["errors"][0]["extensions"]["code"] == "INVALID_CURSOR"
    assert newcomer.denial("campaign") == "UNAUTHENTICATED"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BACKUP[:-20], "cut short"),
        (BACKUP[:-8] + bytes(4) + BACKUP[-4:], "damaged"),
        (gzip.compress(b"tirada backup 2\n", mtime=0), "later release"),
        (export_of("d12"), "tirada import"),
        (UNZIPPED[:-20], "cut short"),
        (UNZIPPED.replace(b"\n", b"\r\n"), "damaged"),
        *(
            (UNZIPPED[:-4] + line + b"\nend\n", "damaged")
            for line in (b'event\t1\t{"format":1,', b"evnt", b"receipt\t1")
        ),
    ],
    ids=["cut", "damaged", "later", "export", "unzipped and cut", "line ends", "event", "word", "receipt"],
)
def test_a_bad_backup_restores_nothing(redis, tmp_path, content, cause):
    (tmp_path / "backup").write_bytes(content)
    assert cause in fails("restore", tmp_path / "backup", redis_url=redis.url)
    with redis.client() as client:
        assert client.keys("tirada:c*") == []


def test_one_campaign_is_restored_into_a_data_folder_with_no_server_running(tmp_path):
    id, data = fixture("d12.seats.json")["id"], ("--data-dir", tmp_path / "data")
    assert "There is no data in" in fails("backup", tmp_path / "backup", *data)
    assert list(tmp_path.iterdir()) == []
    succeeds("restore", FOLDER / "both.backup", "--campaign", id, *data)
    known, exported = lines_of(export_of("d12")), lines_of(succeeds("export", "-", "--campaign", id, *data))
    assert as_far_as(known[1:], exported[1:]) == known[1:]


def test_what_is_deleted_with_no_server_running_has_left_the_files_when_the_command_ends(tmp_path):
    def on_disk():
        return any(b"La Marca" in each.read_bytes() for each in tmp_path.rglob("*.[ar][od][fb]"))

    id, data = fixture("2d6.seats.json")["id"], ("--data-dir", tmp_path)
    succeeds("restore", FOLDER / "both.backup", "--campaign", id, *data)
    assert on_disk()
    succeeds("campaigns", "delete", id, "--yes", *data)
    assert not on_disk()


def test_a_backup_that_fails_leaves_the_last_one(tmp_path):
    file = tmp_path / "backup"
    file.write_bytes(BACKUP)
    assert "Storage is unavailable" in fails("backup", file, redis_url=f"unix://{tmp_path}/none")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [BACKUP]


def test_beside_redis_an_import_has_no_limit_on_size(redis, own_api):
    limits = {"max_import_bytes": 10, "max_characters": 1}
    token = succeeds("import", FOLDER / "2d6.export.jsonl", redis_url=redis.url, **limits)
    assert Client(own_api.url, token).campaign("name") == "La Marca del Ñu"


def test_a_campaign_and_a_character_go_through_a_server(api, d12_gm, tmp_path):
    mage, file = d12_gm.mage(), tmp_path / "file"
    there = ("--url", api.url, "--token", d12_gm.token)
    succeeds("export", file, *there)
    copy = Client(api.url, succeeds("import", file, "--url", api.url))
    assert copy.history() == d12_gm.history()

    succeeds("export", file, "--character", mage["name"], *there)
    assert d12_gm.call("d12Character", id=succeeds("import", file, *there))["sheet"] == mage["sheet"]


def test_the_operator_lists_campaigns_replaces_a_lost_token_and_deletes(redis, own_api):
    gm = new_campaign(own_api)
    id, knight = gm.campaign("id"), gm.knight()
    row = succeeds("campaigns", "list", redis_url=redis.url).splitlines()[1].split()
    assert row[:5] + row[6:] == [id, "TWO_D6", "1", "1", "1", "La", "Marca"]

    gm = Client(own_api.url, succeeds("campaigns", "token", id, redis_url=redis.url))
    assert gm.call("viewer")["characterIds"] == [knight["id"]]

    succeeds("campaigns", "delete", id, "--yes", redis_url=redis.url)
    assert gm.denial("campaign") == "UNAUTHENTICATED"
    assert "There is no campaign" in fails("campaigns", "token", id, redis_url=redis.url)
