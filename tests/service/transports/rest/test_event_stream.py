"""The live feed as server-sent events."""

import json
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests.support.campaigns.tables import laid_table
from tests.support.client import PATIENCE, Client, new_campaign
from tests.support.contracts.description import assert_described
from tests.support.processes.servers import Api
from tests.support.waiting import wait_until

PATH = "/v1/events/stream"


def messages_of(response):
    """Each as its fields. The format ends lines only at CR and LF, and `iter_lines` would at U+2028 too."""
    rest = b""
    for chunk in response.iter_bytes():
        *whole, rest = (rest + chunk).split(b"\n\n")
        yield from (dict(line.decode().split(": ", 1) for line in each.splitlines()) for each in whole)


@contextmanager
def streamed(member, headers=(), **query):
    """The cursor that it starts from, and the messages that follow."""
    options = {"params": query, "headers": member.headers | dict(headers), "timeout": PATIENCE}
    with httpx.stream("GET", member.url + PATH, trust_env=False, **options) as response:
        assert response.status_code == 200, response.read()
        assert response.headers["content-type"].startswith("text/event-stream")
        messages = messages_of(response)
        yield next(messages).pop("id"), (each for each in messages if "" not in each)


def roll(member, **more):
    return member.do("diceRoll", expression="1d6", select="event { id }", **more)["event"]["id"]


def test_each_member_gets_each_event_that_it_may_see_as_rest_gives_it(api):
    table = laid_table(api)
    gm, ana = table.gm, table.player
    members = [gm, ana, table.observer, table.observer.speaking("es")]
    with ExitStack() as stack:
        end = gm.campaign("cursor")
        streams = [stack.enter_context(streamed(member, after=end))[1] for member in members]
        ids = [roll(gm), roll(gm, secret=True), roll(ana, idempotencyKey="k"), roll(ana, secret=True)]
        ids.append(gm.do("meleeRoll", attackerId=table.foe, targetId=table.hero)["event"]["id"])
        ids.append(gm.do("noteAdd", text="uno\n\nid: 7\ndata: dos")["event"]["id"])
        for member, stream in zip(members, streams, strict=True):
            asked = [member.http("GET", f"/v1/events/{id}") for id in ids]
            expected = [{"id": each.json()["id"], "data": each.text} for each in asked if each.is_success]
            assert [next(stream) for _ in expected] == expected


def test_it_starts_from_a_cursor_that_tells_no_secret_and_last_event_id_resumes_before_the_query(gm):
    player, seen, _ = gm.invite(), roll(gm), roll(gm, secret=True)
    with streamed(player) as (start, _):
        assert start == seen
    missed = [roll(gm), roll(gm)]
    with streamed(player, {"Last-Event-ID": start}, after="0") as (_, stream):
        missed.append(roll(gm))
        assert [next(stream)["id"] for _ in missed] == missed


def test_what_is_wrong_from_the_start_is_an_ordinary_problem(api, gm, stranger):
    tries = [
        (stranger.http("GET", PATH, params={"token": gm.token}), 401, "UNAUTHENTICATED"),
        (Client(api.url, "wrong").http("GET", PATH), 401, "UNAUTHENTICATED"),
        (gm.http("GET", PATH, params={"after": "1"}), 400, "INVALID_CURSOR"),
        (gm.http("GET", PATH, headers={"Last-Event-ID": "nonsense"}), 400, "INVALID_CURSOR"),
        (gm.http("GET", PATH, params={"kind": "diceRoll"}), 422, "INVALID_INPUT"),
    ]
    for response, status, code in tries:
        assert (response.status_code, response.json()["code"]) == (status, code)
        assert_described("eventStream", response)


def test_revoking_its_token_ends_it_with_a_problem_before_any_later_event(gm):
    player = gm.invite()
    with streamed(player) as (_, stream):
        gm.do("tokenRevoke", tokenId=player.token_id)
        roll(gm)
        (last,) = stream
    assert (last["event"], json.loads(last["data"])["code"]) == ("problem", "UNAUTHENTICATED")
    assert "id" not in last


def test_it_shares_the_websockets_limit_frees_its_place_at_once_and_ends_cleanly_with_the_server(
    redis_server,
):
    with Api(redis_server.url, max_token_subscriptions=2) as api:
        gm = new_campaign(api)
        roll(gm)
        with gm.subscribed("events", "cursor", after="0") as feed:
            next(feed)
            with streamed(gm):
                assert "TIRADA_MAX_TOKEN_SUBSCRIPTIONS" in gm.http("GET", PATH).json()["detail"]
            wait_until(lambda: gm.http("HEAD", PATH).status_code == 200, timeout=10)  # Before any heartbeat.
            with streamed(gm) as (_, stream):
                assert api.stop() == 0
                assert list(stream) == []
        assert [record for record in api.records if record["level"] == "ERROR"] == []


@pytest.mark.conformance  # It waits for the first.
def test_a_quiet_stream_sends_comments(gm):
    with httpx.stream(
        "GET", gm.url + PATH, headers=gm.headers, trust_env=False, timeout=PATIENCE
    ) as response:
        messages = messages_of(response)
        assert [next(messages), next(messages)] == [{"id": "0"}, {"": "heartbeat"}]
