"""Plans give what graphql-core's own executor gives."""

import asyncio
import json

import pytest
from graphql import (
    build_client_schema,
    get_introspection_query,
    graphql,
    is_enum_type,
    is_input_object_type,
    is_object_type,
    print_schema,
)

from tests.support.client import SCHEMA, document, everything, faces
from tests.support.contracts.reference_executor import executable_api
from tirada_rules.text import Language
from tirada_rules.two_d6 import Sheet
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.service import Service
from tirada_service.settings import Settings
from tirada_service.transports.graphql.documents import Documents
from tirada_service.transports.graphql.execution import Execution
from tirada_service.transports.graphql.schema import schema

INTROSPECTION = get_introspection_query(
    input_value_deprecation=True, specified_by_url=True, directive_is_repeatable=True
)


@pytest.fixture
def both(gm, redis_server):
    """The answers of the running server and of graphql-core to one document."""

    async def by_graphql_core(query, variables):
        service = Service(Settings(redis_url=redis_server.url))
        try:
            caller = Caller(service, gm.token, Language.EN)
            return await graphql(executable_api(), query, None, caller, variables)
        finally:
            await service.store.close()

    def answers(query, **variables):
        ours, theirs = gm.post(query, variables).json(), asyncio.run(by_graphql_core(query, variables))
        paths = [error.get("path") for error in ours.get("errors", ())], [e.path for e in theirs.errors or ()]
        # As text, so that the order of the fields counts too.
        return (json.dumps(ours["data"]), paths[0]), (json.dumps(theirs.data), paths[1])

    return answers


@pytest.mark.parametrize(
    "query",
    [
        INTROSPECTION,
        '{ __type(name: "Die") { kind fields { type { ofType { name } } } } no: __type(name: "?") { name } }',
        f"{{ classes {everything('ClassInfo')} catalog {everything('Item')} viewer {everything('Viewer')} }}",
        f"{{ campaign {{ characters(first: 5) {everything('CharacterConnection')} }} }}",
        f"{{ campaign {{ events(last: 5) {everything('EventConnection')} }} }}",
        "{ campaign { members { nodes { __typename label characterIds } } a: cursor b: cursor name } }",
        "{ campaign { ...A ... on Campaign { characters { nodes { id } } } ... { id } } }"
        " fragment A on Campaign { characters { totalCount nodes { name } } ...B ...B }"
        " fragment B on Campaign { name }",
        '{ diceOdds(expression: "2d") { __typename odds { mean } userErrors { __typename code field message } } }',
        '{ viewer { role } campaign { name events(after: "7") { nodes { id } } } }',
        '{ character(id: "nobody") { name } }',
        "{ campaign { characters { a: nodes { a: sheet { gold } b: sheet { health } } b: nodes { name } } } }",
    ],
    ids=lambda query: query.strip()[:30],
)
def test_a_query_is_answered_as_graphql_core_would(gm, both, query):
    knight = gm.knight()
    gm.do("meleeRoll", attackerId=knight["id"], targetId=gm.goblin()["id"], dice=faces(6, 6, 2))
    ours, theirs = both(query)
    assert ours == theirs


@pytest.mark.parametrize("flag", [True, False])
def test_skip_and_include_follow_each_requests_variables(both, flag):
    query = """query($flag: Boolean!) {
      campaign { id @skip(if: $flag) ... @include(if: $flag) { name } ...S @skip(if: $flag) }
    }
    fragment S on Campaign { system }"""
    ours, theirs = both(query, flag=flag)
    assert ours == theirs
    assert ("name" in ours[0]) is flag


def test_a_mutation_and_its_refusal_are_answered_as_graphql_core_would(gm, both):
    query, knight = document("equipmentBuy")[0], gm.knight()
    for item in ("shield", "gems"):
        ours, theirs = both(
            query, input={"characterId": knight["id"], "items": {"item": item}, "idempotencyKey": item}
        )
        assert ours == theirs


def test_an_error_in_one_mutation_hides_none_of_the_others(gm):
    roll = 'diceRoll(input: {expression: "7"}) { roll { total } }'
    answer = (
        gm.invite()
        .post(f'mutation {{ a: {roll} b: spellDefine(input: {{name: "x"}}) {{ summary }} c: {roll} }}')
        .json()
    )
    assert answer["data"] == {"a": {"roll": {"total": 7}}, "b": None, "c": {"roll": {"total": 7}}}
    assert [(error["path"], error["extensions"]["code"]) for error in answer["errors"]] == [
        (["b"], "FORBIDDEN")
    ]


def test_the_payload_of_a_new_campaign_is_read_as_its_gm_and_nothing_after_it_is(stranger):
    create = 'campaignCreate(input: {name: "A"}) { campaign { cursor characters { totalCount } } }'
    data = stranger.graphql(
        f'mutation {{ {create} diceRoll(input: {{expression: "1"}}) {{ event {{ id }} }} }}'
    )
    assert data["campaignCreate"]["campaign"] == {"cursor": "0", "characters": {"totalCount": 0}}
    assert data["diceRoll"] == {"event": None}


def test_a_typo_is_told_to_the_caller(stranger):
    (error,) = stranger.post("{ catalog { nmae } }").json()["errors"]
    assert "Did you mean 'name'" in error["message"]
    assert error["locations"] == [{"line": 1, "column": 13}]


def test_an_unexpected_error_is_logged_with_the_requests_id_and_not_told(gm, api, redis_server):
    knight, campaign = gm.knight(), gm.campaign("id")
    with redis_server.client() as redis:
        redis.hset(f"tirada:c:{campaign}:records", f"character:{knight['id']}", '{"format":9,"hush":1}')
        redis.hset(f"tirada:c:{campaign}:stamps", f"character:{knight['id']}", "other")
    response = gm.post("query($id: ID!) { character(id: $id) { name } }", {"id": knight["id"]})
    assert response.json()["errors"][0]["extensions"]["code"] == "INTERNAL"
    assert "format" not in response.text
    (logged,) = [
        r for r in api.records if r.get("request_id") == response.headers["x-request-id"] and "exception" in r
    ]
    assert "UnknownFormat" in logged["exception"]
    with redis_server.client() as redis:  # Other tests back up every campaign of this server.
        redis.srem("tirada:campaigns", campaign)


def test_the_served_schema_is_the_published_one(stranger):
    served = build_client_schema(stranger.graphql(INTROSPECTION))
    assert set(served.type_map) == set(SCHEMA.type_map)
    assert sorted(print_schema(served).splitlines()) == sorted(print_schema(SCHEMA).splitlines())


def test_every_type_field_and_argument_has_a_description():
    bare = []
    for name, kind in SCHEMA.type_map.items():
        if name.startswith("__") or not (
            is_object_type(kind) or is_input_object_type(kind) or is_enum_type(kind)
        ):
            continue
        things = {name: kind}
        for field_name, field in getattr(kind, "fields", {}).items():
            things[f"{name}.{field_name}"] = field
            things |= {f"{name}.{field_name}({a})": spec for a, spec in getattr(field, "args", {}).items()}
        bare += [
            path
            for path, thing in things.items()
            if not thing.description or thing.description.startswith(f"{name}(")
        ]
    assert bare == []


def executed(redis_server, token, query, meanwhile=lambda: None):
    """The answer of a plan run in this process. `meanwhile` is called at each iteration of the event loop."""

    async def run():
        service = Service(Settings(redis_url=redis_server.url))
        prepared = Documents(schema()._schema, service.settings).prepare(query, None, None)
        answering = asyncio.create_task(
            Execution(schema()._schema, prepared, Caller(service, token)).answer()
        )
        while not answering.done():
            meanwhile()
            await asyncio.sleep(0)
        await service.store.close()
        return answering.result()

    return asyncio.run(run())


def test_aliases_of_one_field_work_it_out_once(gm, redis_server, monkeypatch):
    id, worked_out, explain = gm.knight()["id"], [], Sheet.explanations.fget
    monkeypatch.setattr(Sheet, "explanations", property(lambda sheet: worked_out.append(1) or explain(sheet)))
    sheets = " ".join(f"a{n}: sheet {{ explanations {{ __typename }} }}" for n in range(50))
    answer = executed(redis_server, gm.token, f'{{ character(id: "{id}") {{ {sheets} }} }}')
    assert (len(answer["data"]["character"]), len(worked_out)) == (50, 1)


def test_hundreds_of_actions_leave_the_event_loop_time_for_other_requests(redis_server):
    iterations, query = [], "{ " + " ".join(f"a{n}: classes {{ name }}" for n in range(400)) + " }"
    assert len(executed(redis_server, None, query, lambda: iterations.append(1))["data"]) == 400
    assert len(iterations) >= 400 / 4


def test_an_error_is_placed_where_its_field_starts(stranger):
    (error,) = stranger.post('# ñ\r\n{\r  __typename\n\n   e: event(id: """\n1""") { id } }').json()["errors"]
    assert (error["locations"], error["path"]) == ([{"line": 5, "column": 4}], ["e"])


def test_every_enum_is_written_as_its_name():
    """Plans leave enums to the JSON encoder, which writes their values."""
    enums = [
        kind for name, kind in schema()._schema.type_map.items() if is_enum_type(kind) and name[0] != "_"
    ]
    assert enums
    assert [name for kind in enums for name, value in kind.values.items() if value.value != name] == []
