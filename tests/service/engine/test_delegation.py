"""One token for a whole chat: each person that it names is a member of its own."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import Client, Denied
from tirada_service.engine.access.rate_limit import RateLimit
from tirada_service.engine.errors.request_errors import RequestError


def delegate(gm, role="PLAYER"):
    return Client(gm.url, gm.do("tokenCreate", role=role, label="Bot", delegate=True)["token"])


def member_with(gm, external_id):
    return next(
        iter(gm.campaign("members", "nodes { id label role }", externalId=external_id)["nodes"]), None
    )


def test_each_person_has_its_own_characters_secrets_and_keys(gm):
    bot = delegate(gm)
    ana, bea = bot.on_behalf_of("chat:1"), bot.on_behalf_of("chat:2")
    roll = {"expression": "1d6", "secret": True, "idempotencyKey": "same"}
    first, second = ana.do("diceRoll", actorLabel="Ana", **roll)["event"], bea.do("diceRoll", **roll)["event"]
    assert ana.do("diceRoll", actorLabel="Ana", **roll)["event"] == first
    assert [[event["id"] for event in each.history()] for each in (ana, bea, bot)] == [
        [first["id"]],
        [second["id"]],
        [],
    ]
    assert (first["memberId"], first["throughMemberId"]) == (
        member_with(gm, "chat:1")["id"],
        bot.call("viewer")["memberId"],
    )
    assert [member_with(gm, id)["label"] for id in ("chat:1", "chat:2")] == ["Ana", "chat:2"]
    assert (
        bea.denial("checkRoll", characterId=ana.knight(dice=None)["id"], attribute="STRENGTH") == "FORBIDDEN"
    )


def test_only_a_mutation_makes_a_member_and_racing_ones_make_one(gm):
    ana = delegate(gm).on_behalf_of("chat:1")
    assert (ana.campaign("characters", "totalCount", mine=True), member_with(gm, "chat:1")) == (
        {"totalCount": 0},
        None,
    )
    with ThreadPoolExecutor(8) as pool:
        events = list(pool.map(lambda _: ana.do("diceRoll", expression="1")["event"], range(8)))
    assert {each["memberId"] for each in events} == {member_with(gm, "chat:1")["id"]}
    assert gm.campaign("members", "totalCount")["totalCount"] == 3


def test_a_gm_can_give_a_person_a_token_as_the_same_member(gm):
    knight = delegate(gm).on_behalf_of("chat:1").knight(dice=None)
    own = Client(gm.url, gm.do("tokenCreate", memberId=member_with(gm, "chat:1")["id"])["token"])
    assert own.call("viewer", "externalId characterIds") == {
        "externalId": "chat:1",
        "characterIds": [knight["id"]],
    }


def test_who_may_not_be_acted_for(gm):
    bot, player = delegate(gm), gm.invite()
    gm.do("memberEdit", memberId=gm.call("viewer")["memberId"], externalId="chat:gm")
    bot.on_behalf_of("chat:gone").do("diceRoll", expression="1")
    gm.do("memberRemove", memberId=member_with(gm, "chat:gone")["id"])
    refused = [bot.on_behalf_of("chat:gm"), bot.on_behalf_of("chat:gone"), gm.on_behalf_of("chat:1")]
    assert [each.denial("diceRoll", expression="1") for each in refused] == ["FORBIDDEN"] * 3
    assert bot.on_behalf_of("two words").denial("campaign") == "BAD_REQUEST"
    assert player.denial("tokenCreate", memberId=player.member_id, delegate=True) == "FORBIDDEN"
    assert delegate(gm, "GM").on_behalf_of("chat:gm").call("viewer")["role"] == "GM"


def test_a_delegate_token_manages_nothing(gm):
    bot, id = delegate(gm, "GM"), gm.invite().member_id
    calls = {
        "tokenCreate": {"role": "GM"},
        "tokenRevoke": {"tokenId": bot.call("viewer")["tokenId"]},
        "memberEdit": {"memberId": id, "role": "GM"},
        "memberRemove": {"memberId": id},
        "memberErase": {"memberId": id},
        "characterDelete": {"characterId": gm.knight()["id"]},
        "eventRedact": {"eventId": gm.history()[-1]["id"]},
        "webhookCreate": {"url": "http://localhost/unused"},
        "webhookDelete": {"webhookId": id},
        "campaignDelete": {"name": "La Marca"},
    }
    assert {name: bot.denial(name, **given) for name, given in calls.items()} == dict.fromkeys(
        calls, "FORBIDDEN"
    )
    with pytest.raises(Denied):
        bot.campaign("webhooks")
    # So it is no way back in, either.
    assert gm.refusal("tokenRevoke", tokenId=gm.call("viewer")["tokenId"])["code"] == "INVALID_INPUT"
    assert gm.refusal("memberEdit", memberId=gm.call("viewer")["memberId"], role="PLAYER")["field"] == [
        "role"
    ]


def test_an_external_id_is_unique_private_and_kept_by_an_export(api, gm):
    ana, bea = gm.invite(), gm.invite()
    edit = gm.do("memberEdit", memberId=ana.member_id, externalId="chat:77", label="Anita")["event"]["id"]
    assert gm.refusal("memberEdit", memberId=bea.member_id, externalId="chat:77")["field"] == ["externalId"]
    assert gm.refusal("eventUndo", eventId=edit)["code"] == "CANNOT_UNDO"
    assert b"chat:77" not in exported(bea) + str(bea.history()).encode()
    assert (
        delegate(imported(api, exported(gm))).on_behalf_of("chat:77").call("viewer")["memberId"]
        == ana.member_id
    )
    gm.do("memberEdit", memberId=ana.member_id, externalId=None)
    gm.do("memberEdit", memberId=bea.member_id, externalId="chat:77")
    assert member_with(gm, "chat:77")["id"] == bea.member_id


@pytest.mark.parametrize(("ending", "code"), [("role", "RESUME_REQUIRED"), ("token", "UNAUTHENTICATED")])
def test_a_persons_subscription_ends_with_its_role_or_with_the_token(gm, ending, code):
    bot = delegate(gm)
    ana = bot.on_behalf_of("chat:1")
    secret = ana.do("diceRoll", expression="1", secret=True)["event"]
    with ana.subscribed("events", "node { id }", after="0") as feed:
        assert next(feed)["node"]["id"] == secret["id"]
        if ending == "role":
            gm.do("memberEdit", memberId=secret["memberId"], role="OBSERVER")
        else:
            gm.do("tokenRevoke", tokenId=bot.call("viewer")["tokenId"])
        with pytest.raises(Denied) as ended:
            next(feed)
    assert ended.value.code == code


def test_the_rate_limit_counts_for_each_person_and_ten_times_that_for_the_token():
    limit = RateLimit(2, clock=lambda: 0)
    limit.vouch_for(token := f"tirada_{'a' * 24}_{'b' * 24}_{'c' * 40}")

    def let_in(person):
        try:
            limit.charge(token, "address", person)
        except RequestError:
            return False
        return True

    assert [let_in("ana") for _ in range(3)] == [True, True, False]
    assert sum(let_in(f"person {n}") for n in range(30)) == 18
