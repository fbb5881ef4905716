"""One code for a whole table."""

from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

import pytest

from tests.support.accounts import expire
from tests.support.client import Client, new_campaign

KEY = str(UUID(int=7))


def labels(gm):
    return [each["label"] for each in gm.campaign("members", select="nodes { label }")["nodes"]]


def test_a_code_lets_in_strangers_with_a_token_each_and_accounts_with_their_own(gm, stranger):
    code = gm.code()
    ana, anonymous, bea = stranger.join(code, label="Ana"), stranger.join(code), stranger.sign_in(label="Bea")
    assert bea.do("invitationAccept", code=code)["token"] is None
    assert labels(gm) == ["GM", "Ana", "Player", "Player"]
    assert [each.call("viewer")["role"] for each in (ana, anonymous, bea.join(code))] == ["PLAYER"] * 3


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: " «" + code.replace("-", "\u2013 ") + "».\n",
        "<https://dados.example/#invite={}>".format,
    ],
)
def test_a_code_is_read_as_people_copy_it(gm, stranger, typed):
    assert stranger.join(typed(gm.code()).replace("O", "0")).campaign("id") == gm.campaign("id")


def test_every_code_that_does_not_work_gets_the_same_answer(gm, stranger, redis_server):
    spent, revoked, expired = gm.code(uses=1), gm.do("invitationCreate"), gm.do("invitationCreate")
    stranger.join(spent)
    gm.do("invitationRevoke", invitationId=revoked["invitationId"])
    expire(redis_server, gm.campaign("id"), f"invitation:{expired['invitationId']}")
    good = gm.code(uses=3, role="OBSERVER")
    codes = [spent, revoked["code"], expired["code"], good[:-5] + "AAAAA", "A" * 40, good[:-1], "", "ñ"]
    (error,) = {str(stranger.refusal("invitationAccept", code=code)) for code in codes}
    assert "NOT_FOUND" in error
    assert [(each["role"], each["usesLeft"]) for each in gm.campaign("invitations")] == [("OBSERVER", 3)]


def test_a_crowd_never_uses_an_invitation_too_often(api, gm, stranger):
    code, crowd = gm.code(uses=5), [stranger] * 8 + [stranger.sign_in() for _ in range(8)]
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda each: each.call("invitationAccept", code=code), crowd))
    assert sum(not each["userErrors"] for each in answers) == 5 == len(labels(gm)) - 1


def test_an_account_joins_once_however_often_it_asks(gm, stranger):
    ana, code = stranger.sign_in(), gm.code(uses=1)
    with ThreadPoolExecutor(8) as pool:
        (member_id,) = set(pool.map(lambda _: ana.join(code).member_id, range(8)))
    assert ana.join(gm.code(role="GM", uses=1)).call("viewer")["memberId"] == member_id
    assert [each["usesLeft"] for each in gm.campaign("invitations")] == [1]
    assert ana.refusal("invitationAccept", code=code, key="otra")["field"] == ["key"]


def test_a_strangers_retry_needs_a_key_that_others_cannot_guess_and_revives_nothing(gm, stranger):
    code = gm.code()
    assert stranger.refusal("invitationAccept", code=code, idempotencyKey="1")["field"] == ["idempotencyKey"]
    ana = stranger.join(code, idempotencyKey=KEY)
    assert stranger.join(code.lower(), idempotencyKey=KEY).token == ana.token
    gm.do("memberRemove", memberId=ana.member_id)
    assert stranger.refusal("invitationAccept", code=code, idempotencyKey=KEY)["code"] == "NOT_FOUND"


def test_a_retry_gives_the_same_code_until_it_is_revoked(gm):
    made = gm.do("invitationCreate", idempotencyKey="k")
    assert gm.do("invitationCreate", idempotencyKey="k") == made
    gm.do("invitationRevoke", invitationId=made["invitationId"])
    assert gm.refusal("invitationCreate", idempotencyKey="k")["code"] == "NOT_FOUND"


def test_removing_a_member_ends_its_invitation_and_its_account_needs_a_newer_one(gm, stranger):
    code, older, ana = gm.code(), gm.code(), stranger.sign_in()
    seated = ana.join(code)
    gm.do("memberRemove", memberId=seated.member_id)
    assert seated.denial("campaign") == ana.denial("invitationAccept", code=older) == "FORBIDDEN"
    assert stranger.refusal("invitationAccept", code=code)["code"] == "NOT_FOUND"
    assert ana.join(gm.code()).member_id != seated.member_id


@pytest.mark.parametrize("ending", [("memberRemove", {}), ("memberEdit", {"role": "PLAYER"})])
def test_what_a_gm_opened_closes_when_it_goes_and_its_players_stay(gm, stranger, ending):
    second = gm.invite("GM")
    unused, own = second.code(), gm.do("invitationCreate")["invitationId"]
    player, third = stranger.join(second.code()), stranger.sign_in().join(second.code(role="GM"))
    bots = [each.join(second.code(delegate=True)) for each in (stranger, stranger.sign_in())]
    third.code()
    gm.do(ending[0], memberId=second.member_id, **ending[1])
    assert stranger.refusal("invitationAccept", code=unused)["code"] == "NOT_FOUND"
    assert [each["id"] for each in gm.campaign("invitations")] == [own]
    assert [each.call("viewer")["role"] for each in (player, third)] == ["PLAYER"] * 2
    assert [each.on_behalf_of("chat:1").denial("campaign") for each in bots] == [
        "UNAUTHENTICATED",
        "FORBIDDEN",
    ]


def test_expired_invitations_make_room_for_new_ones(api, redis_server):
    gm = new_campaign(api)
    many = (
        "mutation {"
        + " ".join(f"n{n}: invitationCreate(input: {{}}) {{ invitationId }}" for n in range(20))
        + "}"
    )
    made = [gm.graphql(many) for _ in range(5)]
    assert gm.refusal("invitationCreate")["code"] == "LIMIT_EXCEEDED"
    expire(redis_server, gm.campaign("id"), f"invitation:{made[0]['n0']['invitationId']}")
    Client(api.url).join(gm.code())
    assert len(gm.campaign("invitations")) == 100
