"""Whatever a caller sends to be parsed takes little more memory than its size."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import Client, new_campaign, scores
from tests.support.processes.servers import Api
from tirada_rules.effects import Stat
from tirada_service.engine.json_size import has_more_values

MIB = 2**20
FILLINGS = {
    "lists": "[],",
    "objects": "{},",
    "numbers": "0,",
    "texts": '"",',
    "nested lists": "[[[[[]]]]],",
    "lines": "[],\n",
    "one text with an emoji": None,
}


def entries(filling, size):
    return f'"🎲{"a" * size}"' if filling is None else filling * (size // len(filling)) + "0"


def character(filling, size):
    return f'{{\n"type":"character_file","format":1,"items":[{entries(filling, size)}]\n}}'


def roll(filling, size):
    return f'{{"expression":"1","dice":{{"faces":[{entries(filling, size)}]}}}}'


def by_graphql(filling, size):
    query = "mutation($input: DiceRollInput!) { diceRoll(input: $input) { userErrors { message } } }"
    return f'{{"query":"{query}","variables":{{"input":{roll(filling, size)}}}}}'


def post(client, path, body):
    response = client.http("POST", path, content=body, headers={"Content-Type": "application/json"})
    return response.status_code in (400, 422) or "errors" in response.json()


def by_socket(gm, filling, size):
    with gm.socket() as socket:
        socket.connection.send(f'{{"type":"subscribe","id":"1","payload":{by_graphql(filling, size)}}}')
        try:
            answer = socket.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code == 4400
        return answer["type"] == "error" or "errors" in answer["payload"]


# Each gives whether it was refused.
DOORS = {
    "a character's file": (4 * MIB, lambda gm, *of: post(gm, "/v1/characters/import", character(*of))),
    "a campaign's file": (
        4 * MIB,
        lambda gm, *of: post(Client(gm.url), "/v1/campaigns/import", character(*of)),
    ),
    "GraphQL's file": (120_000, lambda gm, *of: gm.refusal("characterImport", file=character(*of))),
    "a REST body": (250_000, lambda gm, *of: post(gm, "/v1/rolls", roll(*of))),
    "a GraphQL body": (250_000, lambda gm, *of: post(gm, "/graphql", by_graphql(*of))),
    "a WebSocket message": (250_000, by_socket),
}


@pytest.fixture(scope="module")
def watched(redis_server):
    with Api(redis_server.url, max_work_seconds=1000) as process:
        gm = new_campaign(process)
        for _, send in DOORS.values():  # The first call through each builds its validators.
            send(gm, "{},", 30)
        yield gm, Path(f"/proc/{process.pid}")


def peak(process):
    return int(re.search(r"VmHWM:\s*(\d+) kB", (process / "status").read_text())[1]) * 1024


@pytest.mark.parametrize("filling", FILLINGS)
@pytest.mark.parametrize("door", DOORS)
def test_json_that_is_all_padding_is_refused_within_a_few_times_its_size(watched, door, filling):
    (gm, process), (size, send) = watched, DOORS[door]
    (process / "clear_refs").write_text("5")  # The peak starts again from here.
    before = peak(process)
    assert send(gm, FILLINGS[filling], size)
    assert peak(process) - before < 24 * MIB + 12 * size


def test_a_file_of_empty_lists_is_refused_with_the_cause(gm):
    response = gm.http("POST", "/v1/characters/import", content=character("[],", 8 * MIB))
    assert response.json()["detail"] == "Line 1: The limit is 300000 values in a JSON object of this size."


def test_thousands_of_faults_are_counted_and_not_listed(gm):
    (fault,) = gm.http("POST", "/v1/rolls", content=roll('"",', 30_000)).json()["errors"]
    assert fault["message"].startswith("It has 10000 faults")


def _count(value):
    inner = list(value.values()) if isinstance(value, dict) else value
    return 2 + max(0, len(inner) - 1) + sum(map(_count, inner)) if isinstance(inner, list) else 0


_TEXTS = st.text('"\\,[{añ')


@given(st.recursive(_TEXTS | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(_TEXTS, inner)))
def test_what_a_text_holds_counts_for_no_value(value):
    text, count = json.dumps([value]).encode(), _count([value])
    assert (has_more_values(text, count), has_more_values(text, count - 1)) == (False, True)


def test_the_largest_events_that_the_default_limits_allow_still_open(api, gm):
    hidden = gm.goblin(hidden=True)["id"]
    gm.do("diceRoll", expression="10000d2", characterId=hidden, select="summary")
    made = gm.do("npcCreate", name="x", attributes=scores(*[2] * 6), count=100, select="characters { id }")
    crowd = {"characterIds": [each["id"] for each in made["characters"]], "select": "summary"}
    for name in range(20):
        effects = [{"stat": stat.value, "value": 1} for stat in Stat]
        gm.do("conditionSet", condition={"name": str(name), "rounds": 1, "effects": effects}, **crowd)
    gm.do("encounterStart", **crowd)
    gm.do("encounterEnd", select="summary")
    file = exported(gm)
    assert has_more_values(max(file.splitlines(), key=len), 150_000)
    imported(api, file)


def test_the_densest_sheet_that_the_api_accepts_still_opens(api, d12_gm):
    def traits(first):
        return [{"name": str(n), "tags": [str(tag) for tag in range(first, first + 100)]} for n in range(100)]

    mage = d12_gm.mage(traits=traits(0))["id"]
    d12_gm.do("d12CharacterEdit", characterId=mage, traits=traits(1), select="summary")
    imported(api, exported(d12_gm)).do(
        "characterImport", file=json.dumps(json.loads(d12_gm.call("characterExport", id=mage)))
    )
