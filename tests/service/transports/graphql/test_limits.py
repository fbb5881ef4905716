"""Each limit of a document, at it and just past it, over HTTP and over WebSocket, at its default."""

import resource
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Denied, new_campaign, scores
from tests.support.processes.servers import Api, RedisServer

MEMORY_CAP = 1 << 30


@pytest.fixture(scope="module")
def capped(redis_server):
    """An API that would die of any request that took far too much memory or time."""
    with Api(redis_server.url) as process:
        if sys.platform == "linux":  # Elsewhere one process cannot limit another.
            resource.prlimit(process.pid, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (60, 60))
        yield process


@pytest.fixture(scope="module")
def gm(capped):
    return new_campaign(capped)


@pytest.fixture(params=["HTTP", "WebSocket"])
def ask(request, gm):
    def over_websocket(query, **variables):
        with gm.socket(max_size=None) as socket:
            socket.start(query, variables)
            return next(socket.answers())

    return gm.graphql if request.param == "HTTP" else over_websocket


def refused(ask, query, setting, **variables):
    with pytest.raises(Denied) as denied:
        ask(query, **variables)
    assert denied.value.code == "LIMIT_EXCEEDED"
    assert setting in denied.value.message


def aliased(field, count):
    return " ".join(f"a{n}: {field}" for n in range(count))


def test_a_document_has_at_most_5000_tokens(ask):
    assert len(ask(f"{{ {aliased('__typename', 1666)} }}")) == 1666
    refused(ask, f"query {{ {aliased('__typename', 1666)} }}", "TIRADA_MAX_GRAPHQL_TOKENS")


def test_a_request_has_at_most_20_mutations_and_one_more_runs_none(ask, gm):
    roll, before = 'diceRoll(input: {expression: "1"}) { summary }', gm.campaign("cursor")
    refused(
        ask,
        f"mutation {{ ...M }} fragment M on Mutation {{ {aliased(roll, 21)} }}",
        "TIRADA_MAX_GRAPHQL_MUTATIONS",
    )
    assert gm.campaign("cursor") == before
    assert len(ask(f"mutation {{ {aliased(roll, 20)} }}")) == 20


@pytest.mark.parametrize("argument", ["first", "last"])
def test_a_page_has_at_most_100_whatever_an_earlier_request_asked_for(ask, argument):
    query = f"query($n: Int) {{ campaign {{ events({argument}: $n) {{ nodes {{ id }} }} }} }}"
    assert "campaign" in ask(query, n=100)
    refused(ask, query, "TIRADA_MAX_PAGE_SIZE", n=101)


def test_pages_multiply_up_to_20000_nodes(ask):
    def query(extra):
        page = f"characters(first: $n) {{ nodes {{ {aliased('id', 198)} }} }}"
        return f"query($n: Int) {{ campaign {{ {page} {aliased('name', extra)} }} }}"

    assert "campaign" in ask(query(98), n=100)
    assert "campaign" in ask(query(99), n=99)
    refused(ask, query(99), "TIRADA_MAX_GRAPHQL_NODES", n=100)


def test_fragments_that_multiply_a_document_are_refused(ask):
    levels = [("Query", "classes"), ("ClassInfo", "kit"), ("InventoryLine", "item"), ("Item", "effects")]
    fragments = [
        f"fragment F{n} on {t} {{ {aliased(f'{f} {{ ...F{n + 1} }}', 100)} }}"
        for n, (t, f) in enumerate(levels)
    ]
    refused(
        ask,
        f"{{ ...F0 }} {' '.join(fragments)} fragment F4 on Effect {{ value }}",
        "TIRADA_MAX_GRAPHQL_NODES",
    )


def test_lists_that_have_no_pages_are_counted_as_they_are_answered(ask):
    odds = f'diceOdds(expression: "1d1000") {{ odds {{ outcomes {{ {aliased("total", 199)} }} }} }}'
    assert len(ask(f"{{ {odds} }}")["diceOdds"]["odds"]["outcomes"]) == 1000
    refused(ask, f"{{ {odds.replace('a0:', 'b: total a0:')} }}", "TIRADA_MAX_GRAPHQL_NODES")


@pytest.mark.parametrize(
    "query",
    [
        "{ __schema { types { " + "fields { type { " * 8 + "name" + " } }" * 8 + " } } }",
        '{ __type(name: "Die") { ' + "ofType { " * 19 + "name" + " }" * 19 + " } }",
        "{ " + "campaign { " * 1200 + "id" + " }" * 1200 + " }",
        "{ diceOdds(expression: " + "[" * 2000 + "]" * 2000 + ") { expression } }",
    ],
    ids=["introspection lists", "introspection chain", "selections", "values"],
)
def test_what_nests_without_end_is_refused(ask, query):
    refused(ask, query, "TIRADA_MAX_GRAPHQL_DEPTH")


def test_a_document_is_at_most_as_deep_as_the_setting(redis_server):
    with Api(redis_server.url, max_graphql_depth=4) as api:
        gm = new_campaign(api)
        assert "campaign" in gm.graphql("{ campaign { characters { nodes { id } } } }")
        refused(
            gm.graphql, "{ campaign { characters { nodes { sheet { gold } } } } }", "TIRADA_MAX_GRAPHQL_DEPTH"
        )


def test_the_dice_of_a_request_are_counted_over_all_its_aliases(ask):
    def codes(last):
        rolls = [
            f'r{n}: diceRoll(input: {{expression: "{count}d6"}}) {{ userErrors {{ code }} }}'
            for n, count in enumerate((5000, 4999, last))
        ]
        return [
            [error["code"] for error in answer["userErrors"]]
            for answer in ask(f"mutation {{ {' '.join(rolls)} }}").values()
        ]

    assert codes(1) == [[], [], []]
    assert codes(2) == [[], [], ["LIMIT_EXCEEDED"]]


def test_the_odds_of_a_request_are_paid_for_over_all_its_aliases(ask):
    odds = 'diceOdds(expression: "100d6") { userErrors { code } }'
    codes = [
        [error["code"] for error in answer["userErrors"]]
        for answer in ask(f"{{ {aliased(odds, 200)} }}").values()
    ]
    assert (codes[0], codes[-1]) == ([], ["LIMIT_EXCEEDED"])


def test_a_request_scans_the_characters_only_so_many_times(ask):
    search = 'characters(search: "a", first: 1) { totalCount }'
    assert len(ask(f"{{ campaign {{ {aliased(search, 20)} }} }}")["campaign"]) == 20
    refused(ask, f"{{ campaign {{ {aliased(search, 21)} }} }}", "TIRADA_MAX_SEARCHES")


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "start"), [("/graphql", b'{"query":"{__typename}"}'), ("/v1/rolls", b'{"expression":"1"}')]
)
def test_a_body_has_at_most_256_kib(gm, path, start, chunked):
    def post(size):
        body = start.ljust(size)
        return gm.http(
            "POST",
            path,
            content=iter([body]) if chunked else body,
            headers={"Content-Type": "application/json"},
        )

    assert post(256 * 1024).status_code == 200
    past = post(256 * 1024 + 1)
    assert (past.status_code, "TIRADA_MAX_BODY_BYTES" in past.text, "LIMIT_EXCEEDED" in past.text) == (
        413,
        True,
        True,
    )


def test_a_websocket_message_has_at_most_256_kib(gm):
    with gm.socket() as socket:
        socket.connection.send('{"type":"ping"}'.ljust(256 * 1024))
        assert socket.receive() == {"type": "pong"}
        socket.connection.send('{"type":"ping"}'.ljust(256 * 1024 + 1))
        with pytest.raises(ConnectionClosed) as closed:
            socket.receive()
    assert closed.value.rcvd.code == 1009


def test_an_alias_has_at_most_100_characters(ask):
    assert ask(f"{{ {'a' * 100}: __typename }}") == {"a" * 100: "Query"}
    refused(ask, f"{{ {'a' * 101}: __typename }}", "at most 100 characters")


def test_a_page_counts_for_its_size_even_if_nothing_is_asked_of_its_entries(ask):
    def query(last):
        pages = aliased("members(first: 100) { __typename }", 199)
        return f"{{ campaign {{ {pages} members(first: {last}) {{ __typename }} }} }}"

    assert len(ask(query(99))["campaign"]) == 200
    refused(ask, query(100), "TIRADA_MAX_GRAPHQL_NODES")


def test_long_text_counts_towards_the_answer_wherever_it_is(ask, gm):
    id = gm.knight(description="x" * 20_000)["id"]
    for query in (
        f"query($id: ID!) {{ character(id: $id) {{ {aliased('description', 650)} }} }}",
        f"query($id: ID!) {{ {aliased('characterExport(id: $id)', 500)}"
        f" character(id: $id) {{ {aliased('description', 150)} }} }}",
    ):
        refused(ask, query, "values in the answer", id=id)


def test_no_mutation_is_made_once_the_answer_is_too_large(gm):
    huge = f'diceRoll(input: {{expression: "9000d6"}}) {{ roll {{ dice {{ {aliased("face", 23)} }} }} }}'
    answer = gm.post(f'mutation {{ {huge} b: diceRoll(input: {{expression: "7"}}) {{ summary }} }}').json()
    assert answer["data"] == {"diceRoll": None, "b": None}
    (last,) = gm.campaign("events", "nodes { result { roll { expression } } }", last=1)["nodes"]
    assert last["result"]["roll"]["expression"] == "9000d6"


def test_a_connection_has_at_most_120_operations_under_way():
    with (
        RedisServer() as redis,
        Api(redis.url, redis_timeout=20) as api,
        new_campaign(api).socket() as socket,
    ):
        redis.pause()
        for n in range(121):
            socket.start("{ campaign { id } }", id=str(n))
        first = socket.receive()
    assert (first["id"], first["payload"][0]["extensions"]["code"]) == ("120", "LIMIT_EXCEEDED")


@pytest.mark.parametrize(("field", "limit"), [("name", 200), ("description", 20_000)])
def test_a_name_has_at_most_200_characters_and_a_description_20000(gm, field, limit):
    draft = {"name": "Trasgo", "attributes": scores(3, 2, 2, 2, 1, 1)}
    assert gm.goblin(**{field: "ñ" * limit})[field] == "ñ" * limit
    refusal = gm.refusal("npcCreate", **draft | {field: "ñ" * (limit + 1)})
    assert (refusal["code"], refusal["field"]) == ("LIMIT_EXCEEDED", [field])


def test_a_character_holds_at_most_a_million_gold_and_10000_units_of_an_item(gm):
    id = gm.knight()["id"]
    gm.do("lootGrant", characterId=id, gold=1_000_000 - 21, items=[{"item": "gems", "quantity": 10_000}])
    for more in ({"gold": 1}, {"items": [{"item": "gems"}]}):
        assert gm.refusal("lootGrant", characterId=id, **more)["code"] == "LIMIT_EXCEEDED"


def test_a_document_that_repeats_a_field_too_often_to_validate_quickly_is_refused(ask):
    assert "classes" in ask("{ " + "classes { name } " * 50 + "}")
    refused(ask, "{ " + "classes { name } " * 300 + "}", "comparisons of repeated fields")


def test_comments_count_as_tokens_and_a_mistake_that_quotes_a_limit_is_still_a_mistake(ask):
    refused(ask, "#\n" * 5001 + "{ __typename }", "TIRADA_MAX_GRAPHQL_TOKENS")
    for query in (
        '{ "more than 5000 tokens" }',
        '{ catalog(retired: "too deeply, introspection depth") { name } }',
        f"{{ {aliased('nothing', 30)} }}",
    ):
        with pytest.raises(Denied) as denied:
            ask(query)
        assert denied.value.code == "BAD_REQUEST"


def test_a_long_chain_of_fragments_is_refused(ask):
    chain = " ".join(f"fragment F{n} on Query {{ ...F{n + 1} }}" for n in range(250))
    refused(ask, f"{{ ...F0 }} {chain} fragment F250 on Query {{ __typename }}", "nested too deeply")


def test_a_subscription_to_nothing_is_a_bad_request(ask):
    with pytest.raises(Denied) as denied:
        ask("subscription { }")
    assert denied.value.code == "BAD_REQUEST"


def test_each_answer_of_a_subscription_has_the_budget_of_a_whole_request(redis_server):
    """A proof draws on the steps for odds, and on the bytes of history. Either would last about 250 events."""
    with Api(redis_server.url, max_graphql_nodes=100) as api:
        gm = new_campaign(api)
        with gm.subscribed("events", "node { permalink }", after=gm.campaign("cursor")) as feed:
            for _ in range(15):
                gm.do("commandRun", text="/roll 20#1d6", select="reply")
                assert all(next(feed)["node"]["permalink"] for _ in range(20))
