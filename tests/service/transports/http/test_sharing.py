"""What one campaign, or one address, may take of an API process."""

import asyncio
import json
import socket
import struct
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Client
from tests.support.processes.servers import Api
from tests.support.waiting import wait_until
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.rate_limit import RateLimit
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.service import Service
from tirada_service.settings import Settings
from tirada_service.transports.http.subscriptions import Subscriptions
from tirada_service.transports.http.unread import MOST_UNREAD_BYTES, UnreadAnswers
from tirada_service.work import Shares

ODDS = 'diceOdds(expression: "1d1400+1d1350") { odds { mean } }'
LARGE_ANSWER = '{ diceOdds(expression: "200d20") { odds { outcomes { fraction } } } }'


@pytest.fixture(scope="module")
def strict(redis_server):
    with Api(redis_server.url, max_work_seconds=0.02, client_timeout=0.5) as process:
        yield process


def connected(api):
    return socket.create_connection(("127.0.0.1", api.port), timeout=30)


def request(query, *headers):
    body = json.dumps({"query": query})
    head = ["POST /graphql HTTP/1.1", "Host: localhost", "Content-Type: application/json", *headers]
    return "\r\n".join([*head, f"Content-Length: {len(body)}", "", body]).encode()


def test_past_its_work_a_request_starts_no_more_actions_and_keeps_what_is_done(gm, strict):
    roll = 'diceRoll(input: {expression: "1"}) { summary }'
    cart = f'characterId: "{gm.knight()["id"]}", items: [{"{item: $item}" * 20}]'
    buys = " ".join(f"a{n}: equipmentBuy(input: {{{cart}}}) {{ summary }}" for n in range(18))
    query = f"mutation($item: String!) {{ first: {roll} {buys} last: {roll} }}"
    gm.at(strict).post(query, {"item": "x"})  # Reading a new document is work too.
    before = len(gm.history(kind="diceRoll"))
    answer = gm.at(strict).post(query, {"item": "an item that nobody has ever heard of"}).json()
    assert (bool(answer["data"]["first"]), answer["data"]["last"]) == (True, None)
    assert {each["extensions"]["code"] for each in answer["errors"]} == {"LIMIT_EXCEEDED"}
    assert "TIRADA_MAX_WORK_SECONDS" in answer["errors"][-1]["message"]
    assert len(gm.history(kind="diceRoll")) == before + 1


def test_long_work_stops_once_the_connection_is_reset(redis_server):
    with Api(redis_server.url, max_work_seconds=1000, max_odds_work=10**10) as api, connected(api) as line:
        long = request("{" + " ".join(f"a{n}: {ODDS}" for n in range(300)) + "}", "X-Request-Id: gone")
        line.sendall(request("{ __typename }") + long)
        assert b"200 OK" in line.recv(65536)  # So the reset does not overtake the request.
        line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        line.close()
        # An address's oldest work goes first, so this waits until that has ended.
        assert Client(api.url).graphql(f"{{ {ODDS} }}")["diceOdds"]["odds"]["mean"] == 1376
        assert api.stop() == 0
        assert [each["message"] for each in api.records if each["level"] != "INFO"] == []
        assert "gone" not in [each.get("request_id") for each in api.records]


def test_a_client_that_closes_its_own_half_gets_a_slow_answer_whole(api):
    with connected(api) as line, line.makefile("rb") as stream:
        line.sendall(request(f"{{ {ODDS} }}"))
        line.shutdown(socket.SHUT_WR)
        answer = stream.read()
    assert answer.startswith(b"HTTP/1.1 200 OK\r\n")
    assert answer.endswith(b'"mean":1376.0}}}}')


def test_a_connection_that_leaves_a_request_unsent_is_closed_and_one_between_requests_is_not(strict):
    whole = request("{ __typename }")
    with ExitStack() as stack:
        idle = stack.enter_context(connected(strict))
        idle.sendall(whole)
        assert b"200 OK" in idle.recv(65536)
        lines = []
        for sent in (b"", whole[:20], whole[:-1], b"\r\n", whole + whole[:20]):
            lines.append(stack.enter_context(connected(strict)))
            lines[-1].sendall(sent)
        for line in lines:
            with line.makefile("rb") as stream:
                assert stream.read().count(b"HTTP/1.1") == (line is lines[-1])
        idle.sendall(whole)
        assert b"200 OK" in idle.recv(65536)


def test_a_slow_body_that_keeps_coming_is_waited_for(strict):
    whole = request("{ __typename }" + " " * 100_000)
    with connected(strict) as line, connected(strict) as silent:
        silent.setblocking(False)
        pieces = (whole[n : n + 100] for n in range(0, len(whole), 100))

        def silent_one_is_closed():
            line.sendall(next(pieces))
            try:
                return silent.recv(1) == b""
            except BlockingIOError:
                return False

        wait_until(silent_one_is_closed)
        line.sendall(b"".join(pieces))
        assert b"200 OK" in line.recv(65536)


def test_a_websocket_that_reads_nothing_is_not_read_from(api):
    with Client(api.url).socket(max_size=None, max_queue=1) as deaf:
        deaf.connection.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, (1).to_bytes(16, "little"))

        def flood():
            for n in range(500):
                deaf.start(LARGE_ANSWER, {"padding": "x" * 200_000}, id=str(n))

        with pytest.raises(ConnectionClosed):  # The client gives up on a send that is stuck.
            flood()


def test_a_campaign_takes_no_more_subscriptions_than_it_leaves_free():
    async def taken():
        service, limits, counts = Service(Settings(redis_url="unix:///unused")), Subscriptions(), [0, 0]
        with ExitStack() as held:
            for campaign in range(2):
                callers = (
                    Caller(service, f"tirada_{campaign:024}_{n // 20:024}_{0:040}") for n in range(10**5)
                )
                with pytest.raises(RequestError, match="more than it leaves free"):  # noqa: PT012
                    for caller in callers:
                        held.enter_context(limits.counted(caller))
                        counts[campaign] += 1
        return counts

    assert asyncio.run(taken()) == [5000, 2500]


def test_at_most_two_seconds_worth_of_requests_wait_to_start():
    RateLimit(100).require_short_queue(199)
    RateLimit(0).require_short_queue(10**6)
    with pytest.raises(RequestError, match="200 requests already await"):
        RateLimit(100).require_short_queue(200)


def test_past_16_mib_of_unread_answers_only_their_share_is_refused_and_only_until_it_reads():
    class Connection(SimpleNamespace):
        __hash__ = object.__hash__

        def get_write_buffer_size(self):
            return self.unread

    shares, answers, connection = Shares(), UnreadAnswers(), Connection(unread=MOST_UNREAD_BYTES)
    answers.sent(deaf := shares.of("deaf"), connection)
    answers.require_few(deaf)
    connection.unread += 1
    answers.require_few(shares.of("other"))
    with pytest.raises(RequestError, match="16777216 bytes of earlier answers are unread"):
        answers.require_few(deaf)
    connection.unread = 0
    answers.require_few(deaf)
