"""What every request passes through."""

import asyncio
import json
from ipaddress import ip_network

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import Client, Denied, new_campaign
from tests.support.processes.servers import Api, RedisServer
from tests.support.waiting import wait_until
from tirada_rules.text import Language
from tirada_service.engine.access.rate_limit import RateLimit
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.service import Service
from tirada_service.settings import Settings
from tirada_service.transports.graphql.graphiql import EXAMPLE
from tirada_service.transports.http.gateway import Endpoint, Gateway
from tirada_service.transports.http.languages import preferred_language
from tirada_service.transports.http.origins import client_address, client_network, is_direct, is_public
from tirada_service.transports.rest.problems import error_response, no_such_route
from tirada_service.transports.rest.routes import ENDPOINTS


def roll(client, **headers):
    return client.http("POST", "/v1/rolls", json={"expression": "1d6"}, headers=headers)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "ES"),
        ("fr", "ES"),
        ("*", "ES"),
        ("EN", "EN"),
        ("en-GB,es;q=0.9", "EN"),
        ("fr, en;q=0.5, es;q=0.8", "ES"),
        ("de,en_US;q=0.1", "EN"),
        ("en;q=0", "ES"),
        ("es-419,en", "ES"),
        ("eng;q=x", "ES"),
    ],
)
def test_the_better_liked_language_is_chosen_and_spanish_by_default(header, language):
    assert preferred_language(header) is Language(language)


@pytest.mark.parametrize(
    "authorization",
    ["Bearer wrong", "Basic abc", "Bearer", f"Bearer tirada_{'0' * 24}_{'0' * 24}_{'0' * 40}"],
)
@pytest.mark.parametrize(
    "query",
    ["{ __typename }", "{ catalog { id } }", 'mutation { diceRoll(input: {expression: ""}) { summary } }'],
)
def test_a_wrong_token_is_unauthenticated_even_where_none_is_needed(stranger, authorization, query):
    answer = stranger.post(query, headers={"Authorization": authorization}).json()
    assert answer["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"


def test_a_token_is_not_good_with_another_secret_and_is_stored_and_logged_nowhere(gm, api, redis_server):
    forged = Client(gm.url, gm.token[:-1] + ("0" if gm.token[-1] != "0" else "1"))
    assert forged.denial("viewer") == "UNAUTHENTICATED"
    request_id = roll(gm).headers["x-request-id"]
    (line,) = wait_until(lambda: [record for record in api.records if record.get("request_id") == request_id])
    assert (line["route"], line["status"]) == ("/v1/rolls", 200)
    secret = gm.token.rpartition("_")[2]
    assert secret not in api.log
    assert not any(secret.encode() in file.read_bytes() for file in redis_server.folder.rglob("*.aof"))
    assert any(gm.token_id.encode() in file.read_bytes() for file in redis_server.folder.rglob("*.aof"))


def test_a_plain_request_id_is_kept_and_any_other_replaced(stranger):
    assert roll(stranger, **{"X-Request-Id": "trace-7"}).headers["x-request-id"] == "trace-7"
    assert '"' not in roll(stranger, **{"X-Request-Id": '"}{"level":"ERROR'}).headers["x-request-id"]


def test_a_lone_surrogate_is_refused(stranger):
    body = rb'{"query": "query($e: String!) { diceOdds(expression: $e) { expression } }", "variables": {"e": "\ud800"}}'
    response = stranger.http("POST", "/graphql", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, "UTF-8" in response.text) == (400, True)


def test_graphiql_is_at_the_endpoint_with_an_example_that_works(stranger):
    page = stranger.http("GET", "/graphql", headers={"Accept": "text/html"}).text
    assert "GraphiQL" in page
    assert json.dumps(EXAMPLE) in page
    assert 5 <= stranger.graphql(EXAMPLE)["diceRoll"]["roll"]["total"] <= 15


def test_localhost_and_named_origins_may_call_and_the_admin_key_alone_creates_campaigns(redis_server):
    with Api(
        redis_server.url, cors_origins="https://mesa.example", open_signup=False, admin_key="k" * 32
    ) as api:
        stranger, admin = Client(api.url), Client(api.url, "k" * 32)

        def allowed(origin):
            asking = {
                "Origin": origin,
                "Access-Control-Request-Method": "POST",
                "Access-Control-Request-Headers": "authorization,content-type,idempotency-key",
            }
            return stranger.http("OPTIONS", "/graphql", headers=asking).status_code == 200

        assert [
            allowed(o) for o in ("http://localhost:5173", "https://mesa.example", "http://localhost.example")
        ] == [True, True, False]
        assert [each.call("server")["adminKeyRequired"] for each in (stranger, admin)] == [True, False]
        assert stranger.denial("campaignCreate", name="A") == "UNAUTHENTICATED"
        gm = Client(api.url, admin.do("campaignCreate", name="A")["token"])
        assert gm.denial("campaignCreate", name="B") == "FORBIDDEN"
        assert admin.denial("campaign") == "UNAUTHENTICATED"


@pytest.mark.parametrize(
    ("headers", "direct"),
    [
        ({}, True),
        ({b"origin": b"http://localhost:3000"}, True),
        ({b"origin": b"https://mesa.example"}, True),
        ({b"x-forwarded-for": b"127.0.0.1"}, False),
        ({b"forwarded": b"for=x"}, False),
        ({b"host": b"rebound.example"}, False),
        ({b"origin": b"https://elsewhere.example"}, False),
        ({b"origin": b"null"}, False),
    ],
)
def test_a_local_server_is_open_only_to_its_own_user(headers, direct):
    assert is_direct({b"host": b"127.0.0.1:8000"} | headers, ("https://mesa.example",)) is direct


def test_a_url_is_public_unless_only_this_machine_can_use_it():
    private = [
        None,
        "http://localhost:8000/",
        "https://mesa.localhost/dados",
        "http://127.0.0.1",
        "http://[::1]:80",
    ]
    public = ["https://mesa.example", "http://192.0.2.7:8000", "https://localhost.example/localhost"]
    assert [url for url in private + public if is_public(url)] == public


def test_through_a_proxy_metrics_take_the_admin_key(redis_server):
    with Api(redis_server.url, admin_key="k" * 32) as api:

        def statuses(headers):
            callers = (Client(api.url), new_campaign(api), Client(api.url, "k" * 32))
            return [each.http("GET", "/metrics", headers=headers).status_code for each in callers]

        assert statuses({}) == [200, 200, 200]
        for header in ("X-Forwarded-For", "X-Real-IP", "Forwarded", "Via"):
            assert statuses({header: "192.0.2.1"}) == [401, 403, 200]


def test_forwarded_addresses_are_believed_only_as_far_as_trusted_proxies_passed_them():
    proxies, forwarded = (ip_network("127.0.0.0/8"),), [b"192.0.2.1, 192.0.2.2", b"127.0.0.9"]
    assert client_address("127.0.0.1", forwarded, proxies) == "192.0.2.2"
    assert client_address("192.0.2.7", forwarded, proxies) == "192.0.2.7"
    assert client_network("2001:db8::1") == client_network("2001:db8::2") != client_network("2001:db8:0:1::1")


def test_the_rate_limit_takes_exactly_a_seconds_worth_at_once_and_then_refills():
    now = 1000.0
    limit = RateLimit(100, lambda: now)

    def admitted(token, tries):
        count = 0
        for _ in range(tries):
            try:
                limit.charge(token, "192.0.2.1")
                count += 1
            except RequestError:
                pass
        return count

    limit.vouch_for(good := f"tirada_{0:024}_{0:024}_{0:040}")
    assert [admitted(None, 101), admitted("invented", 1), admitted(good, 101)] == [100, 0, 100]
    now += 0.25
    assert admitted(None, 101) == 25


@pytest.fixture
def rationed(redis_server):
    """Of a process in which no time passes, and so each caller has three requests."""
    service = Service(Settings(redis_url=redis_server.url, log_level="WARNING"))
    service.rate_limit = RateLimit(3, clock=lambda: 0)
    with asyncio.Runner() as runner:

        def status_of(token, path="/v1/account", **headers):
            route = next(each for each in ENDPOINTS if each.route.line == f"GET {path}")
            endpoint = Endpoint(gateway, path, {"GET": route.handler}, no_such_route, error_response)
            client = httpx.AsyncClient(transport=httpx.ASGITransport(endpoint), headers=headers)
            asked = client.get(f"http://localhost{path}", headers={"Authorization": f"Bearer {token}"})
            return runner.run(asked).status_code

        gateway = Gateway(service, local=False)
        yield service.rate_limit, status_of
        runner.run(service.store.close())


def test_a_revoked_token_stops_spending_its_accounts_requests(stranger, rationed):
    phone, (_, status_of) = stranger.sign_in(), rationed
    lost = phone.do("tokenCreate")
    assert [status_of(phone.token), status_of(lost["token"])] == [200, 200]
    phone.do("tokenRevoke", tokenId=lost["tokenId"])
    assert [status_of(lost["token"]) for _ in range(4)] == [401, 401, 429, 429]
    assert status_of(phone.token) == 200


def test_an_account_that_has_been_removed_stops_spending_the_campaigns_time(gm, stranger, rationed):
    ana, campaign, (limit, status_of) = stranger.sign_in(), gm.campaign("id"), rationed
    ana.join(gm.code())
    viewer = ana.http("GET", "/v1/viewer", headers=(there := {"Tirada-Campaign": campaign})).json()
    assert (status_of(ana.token, "/v1/viewer", **there), limit.campaign_of(ana.token, campaign)) == (
        200,
        campaign,
    )
    gm.do("memberRemove", memberId=viewer["memberId"])
    assert status_of(ana.token, **there) == 200
    assert limit.campaign_of(ana.token, campaign) == limit.campaign_of(ana.token) != campaign


@pytest.mark.parametrize("trusted", [False, True])
def test_past_the_rate_limit_every_way_in_says_so_and_only_a_trusted_proxy_names_the_client(
    api, redis_server, trusted
):
    with Api(redis_server.url, rate_limit=1, trusted_proxies="127.0.0.1" if trusted else None) as limited:
        stranger = Client(limited.url)
        addresses = (f"192.0.2.{n}" for n in range(20))
        statuses = {roll(stranger, **{"X-Forwarded-For": address}).status_code for address in addresses}
        assert statuses == ({200} if trusted else {200, 429})

        for send in (lambda: roll(stranger), lambda: stranger.post("{ __typename }")):
            (refused,) = wait_until(lambda send=send: [r for r in [send()] if r.status_code == 429])
            assert (refused.headers["retry-after"], "RATE_LIMITED" in refused.text) == ("1", True)
        with stranger.socket() as socket, pytest.raises(Denied, match="RATE_LIMITED"):  # noqa: PT012
            for _ in range(20):
                socket.start("{ __typename }")
                list(socket.answers())
        assert stranger.http("GET", "/readyz").status_code == 200


def test_metrics_add_up_over_processes_whichever_is_asked():
    with RedisServer() as redis, Api(redis.url) as one, Api(redis.url) as other:
        gm = new_campaign(one)
        knight = gm.knight()
        for api in (one, other, one, other):
            assert roll(gm.at(api)).status_code == 200
            gm.at(api).do("lootGrant", characterId=knight["id"], gold=1)
            gm.at(api).refusal("equipmentBuy", characterId=knight["id"], items=[{"item": "gems"}])

        def scraped(api):
            families = text_string_to_metric_families(Client(api.url).http("GET", "/metrics").text)
            samples = {
                (s.name, *sorted(s.labels.values())): s.value for family in families for s in family.samples
            }
            wanted = [
                ("tirada_requests_total", "/v1/rolls", "200"),
                ("tirada_request_seconds_count", "/v1/rolls"),
                ("tirada_refusals_total", "PRICE_NOT_SET"),
                ("tirada_commit_clashes_total",),
                ("tirada_campaigns",),
            ]
            return [samples.get(series) for series in wanted]

        for api in (one, other):
            wait_until(lambda api=api: scraped(api) == [4, 4, 4, 2, 1])
