"""examples/live-feed, built against the committed schema and run."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.client import faces, new_campaign
from tests.support.processes.servers import Api, Process, environment

pytestmark = pytest.mark.conformance

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "live-feed"


def build(folder):
    return subprocess.run(["npm", "run", "build"], cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def follower():
    built = build(EXAMPLE)
    assert built.returncode == 0, built.stdout + built.stderr
    return lambda url, token: Process(
        ["node", EXAMPLE / "dist" / "feed.js"], environment(url=url, token=token)
    )


def totals(feed):
    return [int(total) for total in re.findall(r"^\d+\t.*?\t(\d+)\t", feed.log, re.MULTILINE)]


def test_it_prints_each_event_once_although_its_server_dies(follower, api, redis_server):
    gm = new_campaign(api)
    gm.do("diceRoll", expression="1d6", dice=faces(6))
    with Api(redis_server.url) as replica, follower(replica.url, gm.token) as feed:
        feed.wait_for(lambda: "Following La Marca" in feed.log)
        gm.do("diceRoll", expression="1d6", dice=faces(1))
        feed.wait_for(lambda: totals(feed))
        replica.kill()
        gm.do("diceRoll", expression="1d6", dice=faces(2))
        replica.start()
        gm.do("diceRoll", expression="1d6", dice=faces(3))
        feed.wait_for(lambda: 3 in totals(feed))
        assert totals(feed) == [1, 2, 3]


def test_it_stops_and_says_why_when_its_token_is_revoked(follower, api, gm):
    observer = gm.invite("OBSERVER")
    with follower(api.url, observer.token) as feed:
        feed.wait_for(lambda: "Following" in feed.log)
        gm.do("tokenRevoke", tokenId=observer.token_id)
        assert feed.wait() == 1
        assert "revoked" in feed.log


def test_a_field_that_the_schema_lacks_does_not_build(tmp_path):
    copy = tmp_path / "examples" / "live-feed"
    shutil.copytree(EXAMPLE, copy, ignore=shutil.ignore_patterns("node_modules", "dist"))
    (copy / "node_modules").symlink_to(EXAMPLE / "node_modules")
    (tmp_path / "schema").symlink_to(ROOT / "schema")
    source = copy / "feed.ts"
    source.write_text(
        source.read_text(encoding="utf-8").replace("actor summary", "actor luck summary"), "utf-8"
    )
    built = build(copy)
    assert built.returncode != 0
    assert "luck" in built.stdout + built.stderr
