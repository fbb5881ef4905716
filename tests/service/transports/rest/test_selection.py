"""A caller can ask for less."""

import pytest
from graphql import get_named_type, is_interface_type, is_object_type
from hypothesis import given
from hypothesis import strategies as st

from tests.support.campaigns.tables import laid_table
from tests.support.client import SCHEMA, Client, faces
from tests.support.contracts.routes import ACTION_ENDPOINTS
from tests.support.processes.servers import Api
from tests.support.waiting import wait_until
from tirada_rules.refusals import Refusal
from tirada_service.engine.views.pages import Connection
from tirada_service.games.two_d6.views import TwoD6Character
from tirada_service.shapes import field_type, public_name
from tirada_service.transports.rest.selection import parts_of, selection_of


@pytest.fixture(scope="module")
def table(api):
    return laid_table(api)


def test_an_attack_answers_with_only_what_was_asked_and_its_replay_with_anything(table):
    attack = {"attackerId": table.hero, "targetId": table.foe, "dice": faces(1, 2), "idempotencyKey": "k"}
    fields = "summary, check.total,check.dice.face,target.sheet.health,damage.wounds"
    less = table.gm.http("POST", "/v1/rolls/melee", params={"fields": fields}, json=attack)
    whole = table.gm.http("POST", "/v1/rolls/melee", json=attack)
    assert less.json() == {
        "summary": whole.json()["summary"],
        "check": {"total": whole.json()["check"]["total"], "dice": [{"face": 1}, {"face": 2}]},
        "target": {"sheet": {"health": 900}},
        "damage": None,
    }
    assert len(less.content) * 10 < len(whole.content)


def test_it_goes_through_lists_and_lifted_answers_and_reaches_what_is_left_out_by_default(table, stranger):
    assert stranger.http("POST", "/v1/rolls?fields=total", json={"expression": "7"}).json() == {"total": 7}
    assert stranger.http("GET", "/v1/catalog?fields=id").json()[0] == {"id": "fists"}
    page = table.player.http("GET", "/v1/characters?first=1&fields=nodes.markdown&fields=totalCount").json()
    assert (set(page), list(page["nodes"][0])) == ({"nodes", "totalCount"}, ["markdown"])
    assert "Maruxa" in page["nodes"][0]["markdown"]


def test_a_whole_part_wins_over_a_piece_of_it_and_a_blank_asks_for_all(table):
    path = f"/v1/characters/{table.hero}"
    whole = table.gm.http("GET", path)
    assert table.gm.http("GET", f"{path}?fields=sheet.gold,sheet").json() == {"sheet": whole.json()["sheet"]}
    assert table.gm.http("GET", f"{path}?fields=").content == whole.content
    held = {"If-None-Match": whole.headers["etag"]}
    assert table.gm.http("GET", f"{path}?fields=name", headers=held).json() == {"name": "Maruxa"}


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ("totl", 'no "totl". There it has: expression, '),
        ("event.result._entry", 'no "event.result._entry"'),
        ("total.real", "It has no parts there"),
        ("summary.es", "It has no parts there"),
        ("total," * 400, "limit of 2000"),
    ],
)
def test_a_part_that_does_not_exist_is_refused_before_anything_is_rolled(table, fields, told):
    end = table.gm.campaign("cursor")
    response = table.gm.http("POST", "/v1/rolls", params={"fields": fields}, json={"expression": "1d6"})
    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, ["fields"])
    assert told in response.json()["detail"]
    assert table.gm.campaign("cursor") == end


def test_it_has_all_the_fields_that_graphql_has_at_any_depth():
    compared = set()

    def compare(parts, graphql_names, kind):
        assert {part.name for part in parts} == graphql_names - {"userErrors"}, kind
        for part in parts:
            inner = SCHEMA.get_type(public_name(part.type.base))
            if is_object_type(inner) and inner.name not in compared:
                compared.add(inner.name)
                compare(parts_of(part.type.base), set(inner.fields), inner.name)

    for name, endpoint in ACTION_ENDPOINTS.items():
        result = SCHEMA.get_type(public_name(field_type(endpoint.action.result).base))
        fields = dict(result.fields) if is_object_type(result) else {}
        if spread := endpoint.route.spread:
            fields |= get_named_type(fields.pop(spread).type).fields
        if is_interface_type(result):
            fields = {each: None for kind in SCHEMA.get_possible_types(result) for each in kind.fields}
        compare([part for part in endpoint.parts if part.name != "userErrors"], set(fields), name)
    assert {"Character", "Event", "Membership"} <= compared


def test_it_reaches_what_reads_storage_and_after_a_change_gives_null_for_what_fails(table):
    assert table.player.http("GET", "/v1/viewer?fields=characterIds").json() == {"characterIds": [table.hero]}
    roll = {"expression": "1d6", "characterId": table.hero}
    rolled = table.player.http("POST", "/v1/rolls?fields=event.characters.name,event.proof", json=roll).json()
    assert (rolled["event"]["characters"], rolled["event"]["proof"][:3]) == ([{"name": "Maruxa"}], "eyJ")
    assert table.player.http("GET", "/v1/campaign?fields=name,members").status_code == 403
    bot = {"name": "Canal", "delegate": True}
    made = table.player.http("POST", "/v1/campaigns?fields=campaign.invitations,campaign.cursor", json=bot)
    assert (made.status_code, made.json()) == (201, {"campaign": {"cursor": "0", "invitations": None}})


def test_a_part_that_is_refused_after_a_change_is_no_fault_of_the_server(api, stranger):
    account = Client(api.url, stranger.http("POST", "/v1/accounts/sign-in").json()["token"])
    made = account.http("PATCH", "/v1/account?fields=label,membership", json={"label": "Ana"})
    assert made.json() == {"label": "Ana", "membership": None}

    def logged():
        return [
            each["level"] for each in api.records if each.get("request_id") == made.headers["x-request-id"]
        ]

    wait_until(lambda: "INFO" in logged())
    assert logged() == ["INFO"]


def test_what_it_reads_is_bounded(redis_server, table):
    with Api(redis_server.url, max_graphql_nodes=100) as strict:
        answer = table.gm.at(strict).http("GET", "/v1/members?fields=nodes.characterIds").json()
    assert (answer["code"], "TIRADA_MAX_GRAPHQL_NODES" in answer["detail"]) == ("LIMIT_EXCEEDED", True)


def test_it_lets_nothing_else_into_the_query_of_a_post(table):
    response = table.gm.http("POST", "/v1/rolls?fields=total&secret=true", json={"expression": "1d6"})
    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, ["secret"])


@given(st.lists(st.sampled_from(["nodes", "sheet", "visibility", "name", "gold", ".", ".", ",", " ", "ñ"])))
def test_any_text_is_a_selection_or_a_refusal(words):
    try:
        outcome = set(selection_of("".join(words), parts_of(field_type(Connection[TwoD6Character]).base)))
    except Refusal as refusal:
        outcome = refusal.faults[0].field
    assert outcome in (set(), {"nodes"}, ("fields",))
