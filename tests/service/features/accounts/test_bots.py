"""A bot is an account, with a campaign for each channel and no secret but its own token."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.accounts import expire
from tests.support.campaigns.sagas import exported
from tests.support.client import Client

FIND = "query($key: String!) { account { membership(key: $key) { role campaign { id } } } }"


@pytest.fixture
def bot(stranger):
    """In the campaign of channel 1, whose GM is chat:ana."""
    bot = stranger.sign_in(label="Dadista")
    given = {"key": "1", "delegate": True, "gmExternalId": "chat:ana", "gmLabel": "Ana"}
    made = bot.do("campaignCreate", name="Canal", **given, select="campaign { id }")
    return bot.changed(campaign_id=made["campaign"]["id"])


def found(bot, key):
    return bot.graphql(FIND, key=key)["account"]["membership"]


def test_it_finds_a_channels_campaign_by_its_key_and_acts_there_for_each_person(bot):
    assert (found(bot, "1"), found(bot, "2")) == ({"role": "GM", "campaign": {"id": bot.campaign_id}}, None)
    ana, bea = bot.on_behalf_of("chat:ana"), bot.on_behalf_of("chat:bea")
    rolls = [each.do("diceRoll", expression="1d6")["event"] for each in (ana, bea, bot)]
    assert [each["actor"] for each in rolls] == ["Ana", "chat:bea", "Dadista"]
    assert [each.call("viewer")["role"] for each in (ana, bea)] == ["GM", "PLAYER"]
    assert bot.changed(campaign_id=None).on_behalf_of("chat:ana").denial("campaign") == "FORBIDDEN"


def test_a_key_names_one_campaign_until_that_is_deleted(bot, gm, stranger):
    with ThreadPoolExecutor(6) as pool:
        made = list(pool.map(lambda _: bot.call("campaignCreate", name="Dos", key="2"), range(6)))
    (token,) = filter(None, (each["token"] for each in made))
    assert bot.refusal("invitationAccept", code=gm.code(), key="2")["field"] == ["key"]
    Client(bot.url, token).do("campaignDelete", name="Dos")
    assert found(bot, "2") is None
    assert bot.join(gm.code(), key="2").campaign_id == found(bot, "2")["campaign"]["id"]
    assert stranger.refusal("campaignCreate", name="Dos", key="2")["field"] == ["key"]


def test_an_invitation_that_lets_it_act_for_others_has_one_use(gm, stranger):
    assert gm.refusal("invitationCreate", delegate=True, uses=2)["field"] == ["uses"]
    bot = stranger.sign_in().join(code := gm.code(delegate=True))
    assert bot.on_behalf_of("chat:1").do("diceRoll", expression="1")["event"]["actor"] == "chat:1"
    assert stranger.refusal("invitationAccept", code=code)["code"] == "NOT_FOUND"
    assert stranger.sign_in().join(gm.code()).on_behalf_of("chat:1").denial("campaign") == "FORBIDDEN"


def test_nothing_of_the_account_is_done_on_behalf_of_anyone(bot, gm):
    calls = {
        "account": {},
        "accountEdit": {"label": "x"},
        "accountSignIn": {},
        "campaignCreate": {"name": "x"},
        "invitationAccept": {"code": gm.code()},
        "invitationCreate": {},
        "tokenCreate": {"role": "GM"},
        "tokenRevoke": {"tokenId": bot.token_id},
    }
    ana = bot.on_behalf_of("chat:ana")
    assert {ana.denial(name, **given) for name, given in calls.items()} == {"FORBIDDEN"}
    assert ana.http("POST", "/v1/campaigns/import", content=exported(gm)).status_code == 403
    assert {bot.denial(name) for name in ("invitationCreate", "tokenCreate")} == {"FORBIDDEN"}


def test_it_gives_a_person_a_token_for_a_day_which_makes_none_that_lasts_longer(bot, redis_server):
    bea = bot.on_behalf_of("chat:bea")
    issued = bea.do("tokenCreate", memberId=bea.call("viewer")["memberId"])
    page = Client(bot.url, issued["token"])
    second = Client(bot.url, page.do("tokenCreate", memberId=issued["memberId"])["token"])
    (ends,) = {each["expiresAt"] for each in second.call("viewer")["tokens"]}
    assert timedelta(hours=23) < datetime.fromisoformat(ends) - datetime.now(UTC) <= timedelta(days=1)
    assert bea.denial("tokenCreate", memberId=bot.call("viewer")["memberId"]) == "FORBIDDEN"
    expire(redis_server, bot.campaign_id, f"member:{issued['memberId']}")
    assert "expired" in page.http("GET", "/v1/viewer").json()["detail"]
    assert bea.call("viewer")["tokens"] == []


def test_the_tokens_that_it_gave_end_when_it_is_removed(bot):
    ana, bea = (
        Client(bot.url, bot.on_behalf_of(id).do("tokenCreate")["token"]) for id in ("chat:ana", "chat:bea")
    )
    invited = ana.invite()
    ana.do("memberRemove", memberId=bot.call("viewer")["memberId"])
    assert (bea.denial("campaign"), bot.denial("campaign")) == ("UNAUTHENTICATED", "FORBIDDEN")
    assert ana.call("viewer")["role"] == "GM"
    assert invited.call("viewer")["tokens"][0]["expiresAt"] is None
