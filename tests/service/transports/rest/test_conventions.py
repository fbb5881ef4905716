"""HTTP's conventions, as the routes keep them."""

import pytest

from tests.support.client import Client, faces, new_campaign, scores
from tests.support.contracts.description import OPERATIONS, assert_described
from tests.support.contracts.examples import ROSTER
from tests.support.processes.servers import Api, RedisServer

ROLL = {"expression": "9d100"}
HUNTER = {"name": "Íñigo", "characterClass": "HUNTER", "attributes": scores(7, 2, 4, 3, 2, 2)}


def roll(client, body=ROLL, key=None, **options):
    headers = {"Idempotency-Key": key} if key else {}
    return client.http("POST", "/v1/rolls", json=body, headers=headers, **options)


def problem(response, status, code):
    body = response.json()
    assert response.headers["content-type"] == "application/problem+json"
    assert (response.status_code, body["status"], body["code"]) == (status, status, code)
    return body


def fields(body):
    return [error["field"] for error in body["errors"]]


def test_the_shortest_call_needs_no_token_and_no_header(stranger):
    answer = stranger.http("POST", "/v1/rolls", content=b'{"expression": "2d6+3"}').json()
    assert answer["total"] == sum(die["face"] for die in answer["dice"]) + 3
    assert answer["event"] is None


@pytest.mark.parametrize("again", ["ñ-1".encode(), '"ñ-1"'.encode()])
def test_a_key_in_the_header_is_the_key_in_the_body(gm, again):
    first = roll(gm, ROLL | {"idempotencyKey": "ñ-1"}).json()
    assert roll(gm, key=again).json() == first
    assert len(gm.history(kind="diceRoll")) == 1


def test_a_key_is_for_one_request(gm):
    roll(gm, key="k")
    problem(roll(gm, {"expression": "1d4"}, key="k"), 422, "IDEMPOTENCY_KEY_REUSED")


def test_a_field_given_twice_must_agree(gm):
    path = f"/v1/characters/{gm.knight()['id']}"
    cart = {"items": [{"item": "shield"}], "characterId": "another"}
    for response, field in [
        (roll(gm, ROLL | {"idempotencyKey": "a"}, key="b"), "idempotencyKey"),
        (gm.http("POST", f"{path}/purchases", json=cart), "characterId"),
        (gm.http("GET", f"{path}?id=another"), "id"),
        (gm.http("GET", "/v1/events?last=1&last=2"), "last"),
    ]:
        assert fields(problem(response, 422, "INVALID_INPUT")) == [[field]]


def test_a_query_on_a_post_is_refused_and_never_ignored(gm):
    assert fields(problem(roll(gm, params={"secret": "true"}), 422, "INVALID_INPUT")) == [["secret"]]
    assert gm.history(kind="diceRoll") == []


@pytest.mark.parametrize("query", ["2d6+3", "2d6%2B3", "2d6+%2B+3", "2d6%20+%203"])
def test_a_plus_in_a_url_is_read_as_it_was_meant(stranger, query):
    odds = stranger.http("GET", f"/v1/odds?expression={query}&difficulty=15").json()["odds"]
    assert (odds["mean"], odds["success"]["fraction"]) == (10, "1/36")


def test_a_space_that_was_spelled_out_is_never_a_plus(stranger):
    problem(stranger.http("GET", "/v1/odds?expression=2d6%203"), 422, "INVALID_NOTATION")


def test_a_whole_number_may_be_written_with_a_point(stranger):
    body = {"modifier": 3.0, "difficulty": 10.0, "dice": faces(4.0, 3.0)}
    assert stranger.http("POST", "/v1/rolls/check", json=body).json()["check"]["total"] == 10


@pytest.mark.parametrize("modifier", [2.5, "3", True, None, 1e300, [3]])
def test_nothing_else_passes_for_a_whole_number(stranger, modifier):
    response = stranger.http("POST", "/v1/rolls/check", json={"modifier": modifier})
    assert fields(problem(response, 422, "INVALID_INPUT")) == [["modifier"]]


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"expression=2d6", b'{"expression": "\xff"}', b'{"expression": "\\ud800"}'],
)
def test_a_body_that_is_no_json_object_is_a_bad_request(stranger, body):
    problem(stranger.http("POST", "/v1/rolls", content=body), 400, "BAD_REQUEST")


@pytest.mark.parametrize("depth", [150, 230, 600, 5_000])
def test_deep_nesting_is_the_callers_fault(stranger, depth):
    body = b'{"expression": ' + b"[" * depth + b"]" * depth + b"}"
    assert stranger.http("POST", "/v1/rolls", content=body).status_code in (400, 422)


def test_a_body_may_start_with_a_byte_order_mark(stranger):
    assert stranger.http("POST", "/v1/rolls", content=b'\xef\xbb\xbf{"expression": "7"}').json()["total"] == 7


@pytest.mark.parametrize("media", ["application/octet-stream", "application/x-ndjson", "text/csv"])
def test_a_file_is_read_whatever_its_media_type_and_is_given_as_plain_bytes_on_request(gm, media):
    export = gm.http("GET", "/v1/export", headers={"Accept": media})
    assert export.headers["content-type"] == media.replace("text/csv", "application/x-ndjson")
    for path, file, status in [("/v1/campaigns/import", export.content, 201), ("/v1/rosters", ROSTER, 202)]:
        assert gm.http("POST", path, content=file, headers={"Content-Type": media}).status_code == status


def test_a_body_past_the_limit_is_413(stranger):
    body = problem(roll(stranger, {"expression": " " * 300_000}), 413, "LIMIT_EXCEEDED")
    assert body["title"] == "Content Too Large"
    assert "TIRADA_MAX_BODY_BYTES" in body["detail"]


def test_a_problem_holds_every_fault_in_the_callers_language(stranger):
    body = problem(roll(stranger.speaking("es"), {"expresion": "2d6"}), 422, "INVALID_INPUT")
    assert sorted(fields(body)) == [["expresion"], ["expression"]]
    assert "expression: Falta." in body["detail"]


def test_what_is_made_is_201_and_is_at_its_location(gm, d12_gm):
    for client, path, draft in [
        (gm, "/v1/characters", HUNTER),
        (d12_gm, "/v1/d12-characters", {"name": "Iria"}),
    ]:
        made = client.http("POST", path, json=draft)
        assert made.status_code == 201
        assert client.http("GET", made.headers["location"]).json() == made.json()["character"]


def test_a_class_may_be_named_as_people_name_it(gm):
    made = gm.http("POST", "/v1/characters", json=HUNTER | {"characterClass": "cazador"}).json()
    assert made["character"]["sheet"]["characterClass"] == "HUNTER"


def test_404_is_for_what_the_path_names_and_422_for_what_the_body_names(gm):
    nobody = "0" * 24
    problem(gm.http("GET", f"/v1/characters/{nobody}"), 404, "NOT_FOUND")
    problem(
        gm.http("POST", f"/v1/characters/{nobody}/purchases", json={"items": [{"item": "bow"}]}),
        404,
        "NOT_FOUND",
    )
    problem(gm.http("POST", "/v1/rolls/cast", json={"casterId": nobody, "spell": "x"}), 422, "NOT_FOUND")
    assert "/docs" in problem(gm.http("GET", "/v1/dragons"), 404, "NOT_FOUND")["detail"]


def test_another_method_is_405_and_is_told_the_right_ones(stranger):
    response = stranger.http("PUT", "/v1/characters")
    problem(response, 405, "BAD_REQUEST")
    assert set(response.headers["allow"].split(", ")) == {"GET", "HEAD", "POST"}


def test_a_page_reaches_the_same_routes_as_a_script(stranger):
    for operation in OPERATIONS.values():
        origin = {"Origin": "http://localhost:3000"}
        assert stranger.http(operation["method"], operation["path"], headers=origin).status_code != 405, (
            operation["path"]
        )


def test_a_sheets_tag_holds_until_what_it_shows_changes(gm):
    knight = gm.knight()
    path = f"/v1/characters/{knight['id']}"
    tag = gm.http("GET", path).headers["etag"]
    for held in (tag, f"W/{tag}", f'"other", {tag}', "*"):
        unchanged = gm.http("GET", path, headers={"If-None-Match": held})
        assert unchanged.status_code == 304
        assert_described("character", unchanged)
    assert gm.speaking("es").http("GET", path, headers={"If-None-Match": tag}).status_code == 200
    gm.do("lootGrant", characterId=knight["id"], gold=1)
    assert gm.http("GET", path, headers={"If-None-Match": tag}).json()["sheet"]["gold"] == 22


def test_the_catalogs_tag_changes_with_a_price(gm):
    held = {"If-None-Match": gm.http("GET", "/v1/catalog").headers["etag"]}
    assert gm.http("GET", "/v1/catalog", headers=held).status_code == 304
    gm.do("priceSet", item="shield", price=77)
    assert gm.http("GET", "/v1/catalog", headers=held).status_code == 200


def test_a_tag_opens_nothing_to_a_caller_with_no_token(gm, stranger):
    response = stranger.http("GET", f"/v1/characters/{gm.knight()['id']}", headers={"If-None-Match": "*"})
    problem(response, 401, "UNAUTHENTICATED")
    assert response.headers["www-authenticate"] == "Bearer"


def test_cursors_walk_the_history_with_no_gap_and_no_repeat(gm):
    made = [roll(gm).json()["event"]["id"] for _ in range(5)]
    seen, query = [], {"first": 2, "kind": "diceRoll"}
    while True:
        page = gm.http("GET", "/v1/events", params=query).json()
        seen += [event["id"] for event in page["nodes"]]
        if not page["pageInfo"]["hasNextPage"]:
            break
        query["after"] = page["pageInfo"]["endCursor"]
    assert seen == made


def test_an_outage_and_a_flood_are_problems_that_say_when_to_try_again():
    with RedisServer() as redis, Api(redis.url, rate_limit=2) as api:
        gm = new_campaign(api)
        redis.kill()
        outage = roll(gm)
        answers = (roll(Client(api.url)) for _ in range(500))
        flood = next(response for response in answers if response.status_code != 200)
    for response, status, code in [(outage, 503, "UNAVAILABLE"), (flood, 429, "RATE_LIMITED")]:
        problem(response, status, code)
        assert_described("diceRoll", response)
        assert response.headers["retry-after"] == "1"
