"""An answer says what happened, and a question is taken as it was meant or refused."""

import pytest

from tests.support.client import Denied

ROLL = 'diceRoll(input: {expression: "1d100"}) { event { id } userErrors { code } }'


def keyed(client, query, key):
    return client.post(query, headers={"Idempotency-Key": key}).json()["data"]


def test_the_header_is_the_key_of_a_lone_mutation_on_both_transports(gm):
    first = keyed(gm, f"mutation {{ __typename {ROLL} }}", "m-1")["diceRoll"]
    assert keyed(gm, f"mutation {{ again: {ROLL} }}", '"m-1"')["again"] == first
    rest = gm.http("POST", "/v1/rolls", json={"expression": "1d100"}, headers={"Idempotency-Key": "m-1"})
    assert rest.status_code == 200
    assert [event["id"] for event in gm.history(kind="diceRoll")] == [first["event"]["id"]]


@pytest.mark.parametrize("key", ["m-2", "k" * 255])
def test_each_of_several_mutations_has_a_key_from_the_header_and_its_alias(gm, key):
    first = keyed(gm, f"mutation {{ a: {ROLL} b: {ROLL} }}", key)
    assert keyed(gm, f"mutation {{ b: {ROLL} a: {ROLL} }}", key) == first
    assert [event["id"] for event in gm.history(kind="diceRoll")] == [first[a]["event"]["id"] for a in "ab"]


def test_an_inputs_own_key_wins_over_the_header(gm):
    own = 'mutation { diceRoll(input: {expression: "1d100", idempotencyKey: "own"}) { event { id } } }'
    assert keyed(gm, own, "one") == keyed(gm, own, "another")
    assert len(gm.history(kind="diceRoll")) == 1


def test_an_answer_that_is_too_large_says_which_mutation_was_made(gm, stranger):
    faces = " ".join(f"f{n}: face" for n in range(23))
    query = f'mutation {{ huge: diceRoll(input: {{expression: "9000d6"}}) {{ roll {{ dice {{ {faces} }} }} }} {ROLL} }}'
    made, unmade = gm.post(query).json()["errors"]
    (event,) = gm.campaign("events", "nodes { id }", kind="diceRoll")["nodes"]
    assert made["extensions"] == {"code": "ANSWER_TOO_LARGE", "committed": True, "eventId": event["id"]}
    assert made["message"].startswith("The mutation was made")
    assert unmade["extensions"] == {"code": "LIMIT_EXCEEDED"}
    assert stranger.post(query).json()["errors"][0]["extensions"] == {"code": "LIMIT_EXCEEDED"}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2d6+3", "2d6+3"),
        ("3%2Bd6", "3+1d6"),
        ("3%20d6", "3d6"),
        ("2d6+-+1", "2d6-1"),
        ("4d6+kh3", "4d6kh3"),
        ("3+%2B+d6", "3+1d6"),
        ("1d8+%5Bbola+de+fuego%5D", "1d8 [bola de fuego]"),
    ],
)
def test_a_plus_in_a_url_is_taken_as_it_was_meant(stranger, written, meant):
    odds = stranger.call("diceOdds", expression=meant, select="expression")
    assert stranger.http("GET", f"/v1/odds?expression={written}").json()["expression"] == odds["expression"]


@pytest.mark.parametrize("written", ["3+d6", "2*3+d6", "4d6kh+3"])
def test_a_plus_that_could_be_either_is_refused_with_how_to_write_it(stranger, written):
    answer = stranger.http("GET", f"/v1/odds?expression={written}")
    assert (answer.status_code, "Write each + as %2B" in answer.text) == (422, True)


def test_a_misspelt_kind_of_event_is_refused_with_the_nearest(gm):
    gm.do("diceRoll", expression="1")
    assert len(gm.history(kind="diceroll")) == 1
    assert gm.history(kind="rosterStart") == []
    answer = gm.http("GET", "/v1/events?kind=diceRol")
    assert (answer.status_code, 'The nearest is \\"diceRoll\\"' in answer.text) == (422, True)
    with pytest.raises(Denied, match="no kind of event"):
        gm.history(kind="diceRol")
