"""The retry of a call that issues a secret makes nothing new, gives a secret that works, and revives nothing."""

from functools import partial

import pytest

from tests.support.backups import lose_all_and_restore
from tests.support.campaigns.sagas import contents, exported, token_for
from tests.support.client import Client
from tests.support.contracts.examples import UNUSED_WEBHOOK
from tests.support.play import at_once
from tests.support.processes.servers import Api, RedisServer

ADMIN_KEY = "the key of whoever runs this server"
LONG = "k" * 32
INVITATION = {"role": "PLAYER", "idempotencyKey": "k"}


@pytest.fixture(scope="module")
def servers():
    with (
        RedisServer(appendfsync="no") as redis,
        Api(redis.url, accept_data_loss=True, admin_key=ADMIN_KEY) as api,
    ):
        yield redis, api


@pytest.fixture
def admin(servers):
    return Client(servers[1].url, ADMIN_KEY)


def found(caller, key, name="La Marca"):
    select = "token tokenId campaign { id } userErrors { code }"
    return caller.call("campaignCreate", select=select, name=name, idempotencyKey=key)


def test_an_invitation_sent_twice_makes_one_member(gm):
    send = partial(gm.http, "POST", "/v1/tokens", json={"role": "PLAYER"}, headers={"Idempotency-Key": "k"})
    first, *others = (each.json() for each in at_once([send] * 4))
    assert others == [first] * 3
    assert gm.campaign("members")["totalCount"] == 2
    assert Client(gm.url, first["token"]).call("viewer")["memberId"] == first["memberId"]


def test_a_retry_does_not_revive_a_token(gm):
    gm.do("tokenRevoke", tokenId=gm.do("tokenCreate", **INVITATION)["tokenId"])
    assert gm.refusal("tokenCreate", **INVITATION)["code"] == "NOT_FOUND"
    assert [len(each["tokens"]) for each in gm.campaign("members")["nodes"]] == [1, 0]


def test_only_the_token_that_asked_can_be_told_the_secret_again(gm):
    gm.do("tokenCreate", **INVITATION)
    phone = token_for(gm, gm.call("viewer")["memberId"])
    assert phone.refusal("tokenCreate", **INVITATION)["code"] == "IDEMPOTENCY_KEY_REUSED"


def test_a_retry_does_not_revive_a_webhook(gm):
    hook = UNUSED_WEBHOOK | {"idempotencyKey": "k"}
    id = gm.do("webhookCreate", **hook)["webhook"]["id"]
    gm.do("webhookEdit", webhookId=id, active=False)
    assert not gm.do("webhookCreate", **hook)["webhook"]["active"]
    gm.do("webhookDelete", webhookId=id)
    assert gm.refusal("webhookCreate", **hook)["code"] == "NOT_FOUND"


def test_the_admin_key_makes_one_campaign_with_a_long_key(servers, admin):
    first, *others = at_once([partial(found, admin, LONG)] * 4)
    lose_all_and_restore(servers[0])
    assert [*others, found(admin, LONG)] == [first] * 4
    assert Client(admin.url, first["token"]).campaign("id") == first["campaign"]["id"]
    assert found(admin, LONG, "Otra")["userErrors"] == [{"code": "IDEMPOTENCY_KEY_REUSED"}]


def test_callers_who_may_be_strangers_never_get_each_others_campaign(admin, stranger, gm, d12_gm):
    for one, other, key in ((admin, admin, "k" * 31), (stranger, stranger, LONG), (gm, d12_gm, LONG)):
        assert found(one, key)["campaign"]["id"] != found(other, key)["campaign"]["id"]


def test_a_retry_does_not_revive_a_campaign(gm):
    Client(gm.url, found(gm, "k")["token"]).do("campaignDelete", name="La Marca")
    assert found(gm, "k")["userErrors"] == [{"code": "NOT_FOUND"}]


def test_no_token_is_stored(servers, admin):
    gm = Client(admin.url, found(admin, "s" * 32)["token"])
    tokens = [gm.token, found(admin, None)["token"], gm.do("tokenCreate", **INVITATION)["token"]]
    with servers[0].client() as redis:
        everything = repr({key: contents(redis, key) for key in redis.keys()})  # noqa: SIM118 (not a dict)
    assert [token for token in tokens if token[-40:] in everything] == []


def test_with_no_token_a_key_counts_only_if_it_is_said_to_be_secret(stranger):
    for key, campaigns in (("secret:" + "s" * 32, 1), ("secret:" + "s" * 31, 2)):
        assert len({found(stranger, key)["campaign"]["id"] for _ in range(2)}) == campaigns


def test_an_export_sent_again_with_its_key_makes_one_campaign(admin, gm):
    def send(file, key=LONG + "import"):
        return admin.http("POST", "/v1/campaigns/import", content=file, headers={"Idempotency-Key": key})

    gm.knight()
    file = exported(gm)
    answers = [*at_once([partial(send, file)] * 3), send(file)]
    assert {each.status_code for each in answers} <= {201, 503}  # 503 while another is writing it.
    (token,) = {each.json()["token"] for each in answers if each.is_success}
    copy = Client(admin.url, token)
    assert (len(copy.call("viewer")["tokens"]), copy.campaign("characters")["totalCount"]) == (1, 1)
    assert send(file + b"\n").json()["code"] == "IDEMPOTENCY_KEY_REUSED"
    assert send(file, "k" * 256).json()["code"] == "LIMIT_EXCEEDED"
    copy.do("campaignDelete", name="La Marca")
    assert send(file).json()["code"] == "NOT_FOUND"
