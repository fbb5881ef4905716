"""An idempotency key makes a retry safe."""

from functools import partial

from tests.support.client import document, faces
from tests.support.play import at_once, carried, codes, lines, undo


def test_the_purchase_that_spent_the_last_coin_replays_its_success(gm):
    cart = {"characterId": gm.knight()["id"], "items": lines(knife=7), "idempotencyKey": "k"}
    first = gm.do("equipmentBuy", **cart)
    assert first["character"]["sheet"]["gold"] == 0
    assert gm.do("equipmentBuy", **cart) == first
    assert len(gm.history(kind="equipmentBuy")) == 1


def test_simultaneous_retries_of_a_roll_all_show_the_same_dice(gm):
    first, *others = at_once([partial(gm.do, "diceRoll", expression="20d100", idempotencyKey="k")] * 8)
    assert others == [first] * 7
    assert gm.history() == [first["event"]]


def test_a_replay_gives_the_first_event_and_warnings_with_the_current_character(gm):
    knight = gm.knight()
    blow = {"attackerId": knight["id"], "dice": faces(1, 1, 3, 5), "idempotencyKey": "k"}
    first = gm.do("meleeRoll", **blow)
    now = gm.do("healthAdjust", characterId=knight["id"], amount=-17)["character"]
    assert codes(first["warnings"]) == ["UNUSED_DICE"]
    assert gm.do("meleeRoll", **blow) == first | {"attacker": now}


def test_a_creation_and_an_undo_happen_once(gm):
    assert gm.goblin(count=2, idempotencyKey="goblins") == gm.goblin(count=2, idempotencyKey="goblins")
    assert gm.campaign("characters")["totalCount"] == 2
    undoing = {"eventId": gm.history()[0]["id"], "idempotencyKey": "undo"}
    assert gm.do("eventUndo", **undoing) == gm.do("eventUndo", **undoing)


def test_the_retry_of_what_has_been_undone_does_not_do_it_again(gm):
    cart = {"characterId": gm.knight()["id"], "items": lines("knife"), "idempotencyKey": "k"}
    undo(gm, gm.do("equipmentBuy", **cart))
    again = gm.do("equipmentBuy", **cart)
    assert (again["event"]["undone"], "knife" in carried(again["character"]["sheet"])) == (True, False)


def test_a_key_serves_one_input_of_one_operation(gm):
    gm.do("spellDefine", name="Rayo", power=16)
    gm.do("spellEdit", spell="Rayo", idempotencyKey="k")
    others = [("spellEdit", {"spell": "Rayo", "power": None}), ("diceRoll", {"expression": "1d6"})]
    for operation, given in others:
        assert gm.refusal(operation, **given, idempotencyKey="k")["code"] == "IDEMPOTENCY_KEY_REUSED"


def test_a_default_is_the_same_input_whether_or_not_it_is_spelled_out(gm):
    first = gm.do("checkRoll", idempotencyKey="k")
    assert gm.do("checkRoll", difficulty=10, dice=None, actorLabel=" ", idempotencyKey="k") == first


def test_a_refusal_leaves_the_key_free(gm):
    cart = {"characterId": gm.knight()["id"], "items": lines(map=3), "idempotencyKey": "k"}
    assert gm.refusal("equipmentBuy", **cart)["code"] == "NOT_ENOUGH_GOLD"
    gm.do("lootGrant", characterId=cart["characterId"], gold=9)
    assert gm.do("equipmentBuy", **cart)["character"]["sheet"]["gold"] == 0


def test_a_key_is_the_members_whichever_of_its_tokens_sends_it(gm):
    ana, roll = gm.invite(), {"expression": "20d100", "idempotencyKey": "k"}
    first = ana.do("diceRoll", **roll)
    assert gm.do("diceRoll", **roll)["event"]["id"] != first["event"]["id"]
    new_phone = type(ana)(ana.url, ana.do("tokenCreate", memberId=ana.member_id)["token"])
    gm.do("tokenRevoke", tokenId=ana.token_id)
    assert new_phone.do("diceRoll", **roll) == first
    assert ana.denial("diceRoll", **roll) == "UNAUTHENTICATED"


def test_a_retried_spell_is_not_lethal_because_its_target_has_died_since(gm):
    conjurer, target = gm.conjurer()["id"], gm.knight()["id"]
    gm.do("spellDefine", name="Rayo", damage="1")
    gm.do("spellLearn", characterId=conjurer, spell="Rayo")
    cast = {"casterId": conjurer, "targetId": target, "spell": "Rayo", "modifier": 50, "dice": faces(3, 3)}
    first = gm.do("castRoll", **cast, idempotencyKey="k")["hits"]
    gm.do("healthAdjust", characterId=target, amount=-99)
    assert gm.do("castRoll", **cast, idempotencyKey="k")["hits"] == first
    assert [hit["lethal"] for hit in first] == [False]


def test_a_purchase_with_if_match_is_refused_by_either_transport(gm):
    knight, stale = gm.knight(), {"If-Match": '"stale"'}
    cart = {"items": lines("knife")}
    by_rest = gm.http("POST", f"/v1/characters/{knight['id']}/purchases", json=cart, headers=stale)
    given = {"input": cart | {"characterId": knight["id"]}}
    by_graphql = gm.post(document("equipmentBuy", "summary")[0], given, headers=stale)
    assert by_rest.json()["code"] == by_graphql.json()["errors"][0]["extensions"]["code"] == "BAD_REQUEST"
    assert gm.sheet(knight)["gold"] == 21
