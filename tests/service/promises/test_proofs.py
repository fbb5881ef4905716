"""A proof is of dice that the server drew: no way of getting other faces into an event gives one."""

import json

import jwt
import pytest

from tests.service.engine.test_void_rolls import ALWAYS_FAILS, CASES, ROLLING, filled, serve, stand_ins_at  # noqa: F401 (a fixture)
from tests.support.campaigns.sagas import exported, imported
from tests.support.campaigns.tables import laid_table
from tests.support.client import Client, faces, new_campaign
from tests.support.contracts.mutations import MUTATIONS, WRITING, example_call, game_of
from tests.support.exports import FOLDER, file_of, lines_of
from tests.support.jobs import succeeded
from tests.support.processes.servers import Api, RedisServer, run_tirada

NOT_THE_SERVERS = {"entered": faces(*[2] * 12), "seeded": {"seed": "a"}}
SHOWN = "event { id summary proof permalink }"


def proofs_since(gm, cursor):
    """The proof of each later event, or None. A permalink must go with each."""
    events = gm.campaign("events", "nodes { proof permalink }", after=cursor)["nodes"]
    assert [bool(each["permalink"]) for each in events] == [bool(each["proof"]) for each in events]
    return [each["proof"] for each in events]


def faces_of(proof):
    return jwt.decode(proof, options={"verify_signature": False})["faces"]


@pytest.mark.parametrize("name", ROLLING)
def test_a_roll_has_a_proof_only_if_the_server_drew_it_here(name, api, serve):  # noqa: F811
    assert name in CASES, f"{name} takes dice, so it needs a case here"
    case, server = CASES[name], serve()
    table = laid_table(api, case.system)
    stand_ins = stand_ins_at(table, "1d4")
    table.gm.do("npcReveal", characterIds=[table.foe], visibility="SHOWN")  # Or some dice would not show.

    def proof_with(**more):
        for earlier, input in case.before.items():
            server.play(table.gm, earlier, filled(input, stand_ins))
        cursor = table.gm.campaign("cursor")
        assert server.play(table.gm, name, filled(case.input, stand_ins) | more)[0] is None
        (proof,) = proofs_since(table.gm, cursor)
        return proof

    assert 0 < len(faces_of(proof_with(reason="(entered dice)"))) <= server.drawn
    for dice in NOT_THE_SERVERS.values():
        assert proof_with(dice=dice) is None
    assert not any(proofs_since(imported(api, exported(table.gm)), "0"))


@pytest.mark.parametrize("name", [each for each in WRITING if each not in (*ROLLING, "commandRun")])
def test_what_takes_no_dice_proves_none(name, api, worker):
    assert name not in MUTATIONS or "dice" not in MUTATIONS[name].input.model_fields, "it needs a case here"
    table = laid_table(api, game_of(name))
    call, gm = example_call(table, name), table.gm
    cursor = gm.campaign("cursor")
    answer = call(**{"save": True, "count": 2} if name.endswith("BatchStart") else {}).raise_for_status()
    if name.endswith("BatchStart") or name == "rosterStart":
        succeeded(gm, answer.json())
    elif name in ("campaignCreate", "campaignImport"):
        gm, cursor = Client(api.url, answer.json()["token"]), "0"
    elif name == "campaignDelete":
        assert gm.denial("viewer") == "UNAUTHENTICATED"
        return
    assert not any(proofs_since(gm, cursor))


@pytest.mark.parametrize(
    ("system", "text"),
    [
        ("TWO_D6", "/roll 2d6"),
        ("TWO_D6", "/roll 3#1d6"),
        ("TWO_D6", "/check strength"),
        ("D12", "/cast fuego 1d6"),
    ],
)
def test_a_typed_command_is_proven_as_its_rolls_are(api, system, text):
    table = laid_table(api, system)
    table.gm.do("memberEdit", memberId=table.player.member_id, role="GM")
    for dice in (None, *NOT_THE_SERVERS.values()):
        events = table.player.do("commandRun", text=text, dice=dice, select="events { proof }")["events"]
        assert {bool(each["proof"]) for each in events} == {dice is None}


_HELD = ("meleeRoll", {"targetId": "FOE", "modifier": 99, "damage": "1d4+9", "hold": True})
_MAGIC = ("d12MagicRoll", {"damage": "3d6"})
_DEALT = {"targetIds": ["FOE"], "counter": "Vida"}
# By operation: a roll to cite, the rest of the input, and whether that is proven after a roll of the server's.
CITING = {
    "eventUndo": [(("diceRoll", {"expression": "2d6"}), {}, False)],
    "eventRedact": [(("diceRoll", {"expression": "2d6"}), {}, False)],
    "woundsApply": [(_HELD, {}, False)],
    "woundsDiscard": [(_HELD, {}, False)],
    "d12DamageRoll": [
        (_MAGIC, {}, True),
        (_MAGIC, _DEALT, True),
        (_MAGIC, {"damage": "1d4"}, True),
        (("d12MagicRoll", {"damage": "3d6", "secret": True}), _DEALT, True),
    ],
}


@pytest.mark.parametrize("origin", ["server", *NOT_THE_SERVERS, "imported"])
@pytest.mark.parametrize(
    "name",
    [name for name, each in MUTATIONS.items() if {"event_id", "event_ids"} & {*each.input.model_fields}],
)
def test_an_event_that_builds_on_another_is_no_better_than_that_one(name, origin, api, serve):  # noqa: F811
    assert name in CITING, f"{name} cites an event, so it needs a case here"
    table, server = laid_table(api, game_of(name)), serve()
    for (first, input), rest, proven in CITING[name]:
        gm, stand_ins = table.gm, {"FOE": table.foe}
        assert not server.play(gm, first, filled(input, stand_ins) | {"dice": NOT_THE_SERVERS.get(origin)})[0]
        cited = gm.campaign("cursor")
        if origin == "imported":
            gm = imported(api, exported(gm))
        assert not server.play(gm, name, filled(rest, stand_ins) | {"eventId": cited})[0]
        assert [bool(each) for each in proofs_since(gm, cited)] == [proven and origin == "server"]


@pytest.mark.parametrize(
    ("dice", "mark"), [(faces(10, 6, 6, 6), "(entered dice)"), ({"seed": "a"}, "(seeded dice)")]
)
def test_damage_that_was_not_drawn_with_its_magic_roll_has_no_proof_and_says_so(d12_gm, dice, mark):
    magic = d12_gm.do("d12MagicRoll", damage="3d6", dice=dice)["event"]
    damage = d12_gm.do("d12DamageRoll", eventId=magic["id"], select=SHOWN)["event"]
    assert (damage["proof"], damage["permalink"]) == (None, None)
    assert damage["summary"].endswith(mark)


def test_a_void_roll_has_no_proof(gm):
    gm.refusal("diceRoll", expression=ALWAYS_FAILS)
    assert proofs_since(gm, "0") == [None]


def test_faces_that_were_edited_into_an_export_get_no_proof_by_being_dealt(api):
    gm = new_campaign(api, "D12")
    magic, lines = gm.do("d12MagicRoll", damage="3d6")["event"], lines_of(exported(gm))
    for die in lines[-2]["event"]["account"]["result"]["d12_magic"]["damage"]["dice"]:
        die["face"] = 6
    dealt = imported(api, file_of(lines)).do(
        "d12DamageRoll", eventId=magic["id"], select=f"damage {{ dice {{ face }} }} {SHOWN}"
    )
    assert (dealt["damage"]["dice"], dealt["event"]["proof"]) == ([{"face": 6}] * 3, None)


STORED = FOLDER.parent / "proofs"
"""Rolls that releases 1.0 and 1.1 made one after the other: 1.1's backup, and the proofs and links that it gave."""
ROLLS = json.loads((STORED / "rolls.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def upgraded():
    with RedisServer() as redis:
        assert run_tirada("restore", STORED / "rolls.backup", redis_url=redis.url).returncode == 0
        with Api(redis.url) as api:
            yield api


@pytest.mark.parametrize("name", ROLLS)
def test_of_an_earlier_releases_rolls_the_honest_keep_their_proofs_and_the_rest_have_none(upgraded, name):
    roll = ROLLS[name]
    gm = Client(upgraded.url, roll["token"])
    proof = gm.call("event", "proof", id=roll["id"])["proof"]
    assert bool(proof) == roll["honest"]
    if roll["permalink"]:
        assert gm.http("GET", roll["permalink"]).status_code == (200 if roll["honest"] else 404)
    if proof:
        keys = jwt.PyJWKSet.from_dict(gm.http("GET", "/.well-known/jwks.json").json())
        then, now = (
            jwt.decode(each, keys.keys[0], ["EdDSA"]) | {"iss": ""} for each in (roll["proof"], proof)
        )
        assert now == then


@pytest.mark.parametrize("name", ["1.1: magic", "1.1: entered magic", "1.1: imported magic"])
def test_an_earlier_releases_magic_roll_passes_on_what_it_is_worth(upgraded, name):
    roll = ROLLS[name]
    dealt = Client(upgraded.url, roll["token"]).do("d12DamageRoll", eventId=roll["id"], select=SHOWN)
    assert bool(dealt["event"]["proof"]) == roll["honest"]


def test_withdrawing_the_first_key_changes_which_earlier_rolls_are_proven_for_none():
    with RedisServer() as redis, Api(redis.url) as api:
        for command in (["restore", STORED / "rolls.backup"], ["replace-key", "--withdraw", "all"]):
            assert run_tirada(*command, redis_url=redis.url).returncode == 0
        for name, roll in ROLLS.items():
            proof = Client(api.url, roll["token"]).call("event", "proof", id=roll["id"])["proof"]
            assert bool(proof) == roll["honest"], name
