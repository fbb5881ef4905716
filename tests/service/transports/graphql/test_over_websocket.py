import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.client import Client, Denied, document
from tests.support.processes.servers import Api


def test_a_mutation_over_the_socket_has_the_same_permissions_and_the_language_of_the_connection(gm):
    with gm.invite().speaking("es").socket() as socket:
        socket.start(document("checkRoll", "summary")[0], {"input": {"difficulty": 0}})
        (answer,) = socket.answers()
        assert "éxito" in answer["checkRoll"]["summary"]
        socket.start(document("spellDefine")[0], {"input": {"name": "Rayo"}}, "2")
        with pytest.raises(Denied, match="FORBIDDEN"):
            next(socket.answers())


def test_a_token_revoked_after_the_socket_opened_fails_its_next_operation(gm):
    player = gm.invite()
    with player.socket() as socket:
        gm.do("tokenRevoke", tokenId=player.token_id)
        socket.start("{ __typename }")
        with pytest.raises(Denied, match="UNAUTHENTICATED"):
            next(socket.answers())


@pytest.mark.parametrize(
    ("query", "variables"), [("{ " + "x" * 300, None), ("{ nope }", None), (7, None), ("{ __typename }", [])]
)
def test_a_bad_operation_gets_an_error_and_leaves_the_socket_open(stranger, query, variables):
    with stranger.socket() as socket:
        socket.start(query, variables)
        with pytest.raises(Denied, match="BAD_REQUEST"):
            next(socket.answers())
        socket.start("{ __typename }")
        assert list(socket.answers()) == [{"__typename": "Query"}]


@pytest.mark.parametrize(
    "message",
    [
        "[]",
        "7",
        "{",
        '"\\ud800"',
        '{"type": "subscribe", "id": [], "payload": {}}',
        '{"type": "subscribe", "id": "1", "payload": 3}',
        json.dumps({"type": "ñ" * 200}),
    ],
)
def test_a_malformed_message_closes_the_socket_as_the_protocol_says(stranger, message):
    with stranger.socket() as socket:
        socket.connection.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            socket.receive()
    assert closed.value.rcvd.code == 4400


def test_only_the_current_protocol_is_spoken(api):
    url = api.url.replace("http", "ws") + "/graphql"
    with (
        connect(url, subprotocols=["graphql-ws"], proxy=None) as connection,
        pytest.raises(ConnectionClosed) as closed,
    ):
        connection.recv(30)
    assert closed.value.rcvd.code == 4406


def test_a_page_on_localhost_may_connect_and_a_foreign_one_may_not(stranger):
    with stranger.socket(origin="http://localhost:5173") as socket:
        socket.send(type="ping")
        assert socket.receive() == {"type": "pong"}
    with pytest.raises(InvalidStatus), stranger.socket(origin="https://elsewhere.example"):
        pass


def test_the_page_at_the_public_url_may_connect_whatever_host_a_proxy_names(redis_server):
    with Api(redis_server.url, public_url="https://Mesa.example:443/dados/") as api:
        with Client(api.url).socket(origin="https://mesa.example") as socket:
            socket.send(type="ping")
            assert socket.receive() == {"type": "pong"}
        with pytest.raises(InvalidStatus), Client(api.url).socket(origin="http://mesa.example"):
            pass


@pytest.mark.parametrize("token", ["7", "[" * 1000 + "]" * 1000], ids=["number", "nested"])
def test_a_token_that_is_not_text_is_a_wrong_one(api, token):
    url = api.url.replace("http", "ws") + "/graphql"
    with connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as connection:
        connection.send(f'{{"type": "connection_init", "payload": {{"Authorization": {token}}}}}')
        connection.send('{"type": "subscribe", "id": "1", "payload": {"query": "{ __typename }"}}')
        assert "connection_ack" in connection.recv(10)
        assert "UNAUTHENTICATED" in connection.recv(10)
