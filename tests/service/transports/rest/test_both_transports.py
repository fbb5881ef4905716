"""One behaviour suite. Two equal campaigns get the same calls, one by REST and one by GraphQL."""

import json
import re

import pytest

from tests.support.campaigns.tables import laid_table
from tests.support.client import Client, faces
from tests.support.contracts.routes import ACTION_ENDPOINTS
from tests.support.contracts.transports import by_graphql, by_rest, example_at, game_of, selection
from tests.support.processes.servers import Api, RedisServer
from tirada_service.engine.declaration import Operation
from tirada_service.engine.inputs import KeyedInput
from tirada_service.features.archives.characters import CharacterImportPayload

MOMENT = r"\d{4}-\d\d-\d\dT[\d:.]+Z"
SIZE = r'(?<="bytes": )[\d.]+'
"""How far events shrink depends on their ids."""
SIGNED = r'(?<="token": ")[^"]+|account-[^"]+|[A-Z2-7]{5}(?:-[A-Z2-7]{5}){7}|whsec_[^"]+|eyJ[^"]+|http://[^"]+/rolls/[^"]+'
ID = SIGNED + r'|\b[0-9a-f]{24}(?:-[0-9a-f]{8})?\b|(?<=")\d{16}(?=")'


def comparable(outcome):
    """With no times, and ids numbered as they appear."""
    ids, text = {}, re.sub(SIZE, "0", re.sub(MOMENT, "then", json.dumps(outcome, sort_keys=True)))
    return json.loads(re.sub(ID, lambda found: f"#{ids.setdefault(found[0], len(ids))}", text))


@pytest.fixture(scope="module")
def still_api():
    """A server with no worker, so that jobs stand still."""
    with (
        RedisServer(appendfsync="no") as redis,
        Api(redis.url, max_unfinished_jobs=1_000) as api,
    ):
        yield api


@pytest.fixture(scope="module")
def twins(still_api):
    pairs = {system: [laid_table(still_api, system) for _ in range(2)] for system in ("TWO_D6", "D12")}
    for table in (*pairs["TWO_D6"], *pairs["D12"]):
        table.gm.do("campaignEdit", houseRules={"playersEnterDice": True, "allowOverload": True})
    return pairs


def both(tables, name, inputs, who="gm", language="en"):
    """The outcome, which must be the same through each."""
    outcomes = []
    for table, given, through in zip(tables, inputs, (by_rest, by_graphql), strict=True):
        client = Client(table.gm.url) if who == "stranger" else getattr(table, who)
        client = table.caller_of(name) if who == "gm" else client
        outcomes.append(tuple(comparable(through(client.speaking(language), name, given))))
    assert outcomes[0] == outcomes[1]
    return outcomes[0]


def codes(outcome):
    kind, detail = outcome
    return [each["code"] for each in detail] if kind == "refused" else detail[:1] if kind == "denied" else []


@pytest.mark.parametrize("name", ACTION_ENDPOINTS)
def test_the_same_call_gets_the_same_answer_and_a_key_replays_it_in_either_language(still_api, name):
    action, tables = ACTION_ENDPOINTS[name].action, [laid_table(still_api, game_of(name)) for _ in range(2)]
    mutates = action.operation is Operation.MUTATION
    key = {"idempotencyKey": name * 3} if mutates and issubclass(action.input, KeyedInput) else {}
    inputs = [example_at(table, name) | key for table in tables]
    kind, answer = both(tables, name, inputs)
    assert kind == "done", answer
    assert answer is not None
    if name == "memberLeave":
        assert codes(both(tables, name, inputs)) == ["UNAUTHENTICATED"]
        return
    if key:
        assert both(tables, name, inputs) == (kind, answer)
    if key or not mutates:
        assert both(tables, name, inputs, language="es")[0] == "done"


@pytest.mark.parametrize(
    ("name", "who", "changes", "expected"),
    [
        ("diceRoll", "stranger", {"expression": "2d"}, ["INVALID_NOTATION"]),
        ("diceRoll", "gm", {"dice": faces(6)}, ["INVALID_DICE"]),
        ("diceRoll", "gm", {"actorLabel": "x" * 201}, ["LIMIT_EXCEEDED"]),
        ("diceOdds", "stranger", {"expression": "1d0"}, ["INVALID_NOTATION"]),
        ("equipmentBuy", "gm", {"items": [{"item": "laser"}]}, ["UNKNOWN_ITEM"]),
        ("equipmentBuy", "gm", {"characterId": "0" * 24}, ["NOT_FOUND"]),
        ("equipmentBuy", "player", {"characterId": lambda table: table.foe}, ["NOT_FOUND"]),
        ("equipmentBuy", "observer", {}, ["FORBIDDEN"]),
        ("d12ItemBuy", "player", {"price": 99_999}, ["NOT_ENOUGH_GOLD"]),
        ("characterCreate", "gm", {"name": " ", "description": "\0"}, ["INVALID_INPUT"] * 2),
        ("character", "player", {"id": lambda table: table.foe}, []),
        ("bulkRollStart", "gm", {"count": 10**9}, ["LIMIT_EXCEEDED"]),
        ("jobCancel", "gm", {"jobId": "0" * 24}, ["NOT_FOUND"]),
        ("event", "gm", {"id": "nonsense"}, []),
        ("events", "gm", {"after": "nonsense"}, ["INVALID_CURSOR"]),
        ("characters", "gm", {"first": 101}, ["LIMIT_EXCEEDED"]),
        ("characters", "player", {"mine": True, "search": "MARUXA"}, []),
    ],
)
def test_faults_and_what_is_hidden_are_alike(twins, name, who, changes, expected):
    tables = twins[game_of(name)]
    inputs = [
        example_at(table, name)
        | {key: each(table) if callable(each) else each for key, each in changes.items()}
        for table in tables
    ]
    assert codes(both(tables, name, inputs, who)) == expected


@pytest.mark.parametrize("system", ["TWO_D6", "D12"])
def test_a_character_is_exported_and_imported_alike(twins, system):
    first, second = twins[system]
    file = first.gm.http("GET", f"/v1/characters/{first.hero}/export").text
    assert first.gm.call("characterExport", id=first.hero) == file
    posted = first.gm.http("POST", "/v1/characters/import", content=file).json()
    mutated = second.gm.do("characterImport", select=selection(CharacterImportPayload), file=file)
    assert comparable(posted) == comparable({name: mutated[name] for name in posted})


def test_a_key_sent_through_one_transport_replays_through_the_other(gm):
    first = gm.http(
        "POST", "/v1/rolls", json={"expression": "9d100"}, headers={"Idempotency-Key": "k"}
    ).json()
    assert gm.do("diceRoll", expression="9d100", idempotencyKey="k")["event"]["id"] == first["event"]["id"]
