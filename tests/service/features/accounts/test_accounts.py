"""One person, one token, and all her campaigns."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.accounts import memberships
from tests.support.backups import backup_of, lose_all_and_restore, restore
from tests.support.campaigns.sagas import exported, imported
from tests.support.client import Client, Denied, new_campaign
from tests.support.jobs import succeeded
from tests.support.processes.servers import Api, RedisServer
from tirada_service.engine.access.rate_limit import RateLimit
from tirada_service.engine.errors.request_errors import RequestError

ADMIN_KEY = "the operator's own"


@pytest.fixture(scope="module")
def _closed():
    with (
        RedisServer(appendfsync="no") as redis,
        Api(redis.url, open_signup=False, admin_key=ADMIN_KEY, max_account_campaigns=3) as api,
    ):
        yield redis, Client(api.url, ADMIN_KEY)


@pytest.fixture
def backend(_closed):
    """It holds the admin key of a server whose signup is closed."""
    return _closed[1]


@pytest.fixture
def redis(_closed):
    return _closed[0]


def table_of(backend):
    return Client(backend.url, backend.do("campaignCreate", name="La Marca", select="token")["token"])


def test_a_first_character_takes_two_calls_and_all_of_hers_take_one(api, gm, stranger):
    ana = stranger.sign_in(label="Ana")
    ana.knight()
    seated, d12 = ana.join(gm.code()), ana.join(new_campaign(api, "D12").code())
    gm.hunter()
    seated.conjurer(dice=None)
    d12.mage()
    expected = [["Maruxa"], ["Brunilda"], ["Aldara"]]
    by_rest = ana.http("GET", "/v1/account/memberships?fields=nodes.characters.name,nodes.d12Characters.name")
    for nodes in (memberships(ana, "characters { name } d12Characters { name }"), by_rest.json()["nodes"]):
        assert [
            [it["name"] for it in each["characters"] + each["d12Characters"]] for each in nodes
        ] == expected


def test_one_query_reads_each_campaign_as_her_member_there_sees_it(gm, stranger):
    ana = stranger.sign_in()
    seated = ana.join(gm.code())
    for master in (gm, ana):
        master.do("campaignEdit", gmNotes="Notas")
        master.do("encounterStart", characterIds=[master.knight()["id"], master.goblin()["id"]])
    select = """role campaign { gmNotes characters(first: 5) { nodes { name } } encounters { combatants { name } }
        events(first: 9) { nodes { kind characters { name } } } }"""
    for asking in (ana, seated):
        as_player, as_gm = memberships(asking, select)
        assert (as_player["role"], as_player["campaign"]["gmNotes"]) == ("PLAYER", None)
        assert "Trasgo" not in str(as_player)
        assert (as_gm["role"], as_gm["campaign"]["gmNotes"], str(as_gm).count("Trasgo")) == ("GM", "Notas", 4)
    with pytest.raises(Denied) as denied:
        memberships(ana, "campaign { members(first: 1) { totalCount } }")
    assert (denied.value.code, denied.value.args[0][0]["path"][3]) == ("FORBIDDEN", 0)
    assert ana.http("GET", "/v1/account/memberships?fields=nodes.campaign.members").status_code == 403


def test_a_campaign_that_she_is_not_in_is_forbidden_whether_or_not_it_exists(gm, stranger):
    ana = stranger.sign_in()
    named = [gm.campaign("id"), "0123456789abcdef01234567", "shared", "x" * 500, "ñ".encode()]
    answers = {
        ana.changed(campaign_id=each).http("POST", "/v1/notes", json={"text": "x"}).text for each in named
    }
    assert [('"FORBIDDEN"' in each) for each in answers] == [True]
    assert gm.changed(campaign_id=ana.campaign("id")).denial("campaign") == "FORBIDDEN"
    assert ana.changed(campaign_id=ana.campaign("id").upper()).call("viewer")["role"] == "GM"


def test_nobody_else_learns_her_account_her_key_or_her_other_campaigns(api, gm, stranger, worker):
    ana = stranger.sign_in(tokenLabel="Móvil")
    gm.do("campaignEdit", houseRules={"playersKeepSheets": True})
    home, seated = ana.campaign("id"), ana.join(gm.code(), key="clave-privada")
    seated.do("characterBring", fromCampaignId=home, characterId=ana.knight()["id"])
    told = str([exported(gm), exported(seated), gm.campaign("members"), gm.history(), seated.call("viewer")])
    assert [each for each in (ana.account_id, home, "clave-privada", "Móvil") if each in told] == []
    assert ana.account_id.encode() not in exported(ana)
    assert (
        ana.changed(campaign_id=imported(api, exported(gm)).campaign("id")).denial("campaign") == "FORBIDDEN"
    )


def test_a_members_token_never_reaches_the_account(stranger):
    ana = stranger.sign_in()
    member = Client(ana.url, ana.do("tokenCreate", memberId=ana.call("viewer")["memberId"])["token"])
    assert member.call("account") is None
    assert member.refusal("tokenCreate")["field"] == ["role"]
    assert member.refusal("tokenRevoke", tokenId=ana.token_id)["code"] == "NOT_FOUND"


def test_she_gives_a_second_device_a_token_and_revokes_the_first_everywhere(gm, stranger):
    phone = stranger.sign_in()
    assert phone.refusal("tokenRevoke", tokenId=phone.token_id)["code"] == "INVALID_INPUT"
    issued = phone.do("tokenCreate", tokenLabel="Tableta", idempotencyKey="k")
    assert phone.do("tokenCreate", tokenLabel="Tableta", idempotencyKey="k") == issued
    tablet, seated = Client(phone.url, issued["token"]), phone.join(gm.code())
    with seated.subscribed("events", "node { kind }", after=gm.campaign("cursor")) as feed:
        seated.do("diceRoll", expression="1d6")
        assert next(feed)["node"]["kind"] == "diceRoll"
        tablet.do("tokenRevoke", tokenId=phone.token_id)
        gm.do("diceRoll", expression="1d6")
        with pytest.raises(Denied, match="Sign in again"):
            next(feed)
    assert {each.denial("diceRoll", expression="1") for each in (phone, seated)} == {"UNAUTHENTICATED"}
    assert [each["label"] for each in tablet.call("account", select="tokens { label }")["tokens"]] == [
        "Tableta"
    ]


def test_a_link_to_a_jobs_file_tells_nothing_of_the_account_and_ends_with_its_token(gm, stranger, worker):
    bot = stranger.sign_in()
    spare = Client(bot.url, bot.do("tokenCreate")["token"])
    readers = bot, bot.join(gm.code(delegate=True)).on_behalf_of("chat:1")
    jobs = [succeeded(each, each.do("bulkRollStart", expression="1d6")["job"]) for each in readers]
    links = [each["files"][0]["url"] for each in jobs]
    assert [(stranger.http("GET", each).status_code, bot.account_id in each) for each in links] == [
        (200, False)
    ] * 2
    spare.do("tokenRevoke", tokenId=bot.token_id)
    assert [stranger.http("GET", each).status_code for each in links] == [404] * 2


def test_she_renames_herself_at_one_table_and_her_account_apart(gm, stranger):
    ana = stranger.sign_in(label="Ana")
    seated = ana.join(gm.code(role="OBSERVER"))
    renamed = seated.do("memberEdit", memberId=seated.member_id, label="Anita")
    assert renamed["summary"] == "Observer is now called Anita."
    assert seated.denial("memberEdit", memberId=seated.member_id, externalId="chat:1") == "FORBIDDEN"
    assert ana.do("accountEdit", label="Ana B.", select="account { label }")["account"]["label"] == "Ana B."
    assert ana.call("viewer")["label"] == "Ana"


def test_her_home_is_hers_while_the_account_lasts(stranger):
    ana = stranger.sign_in()
    guest, own = ana.invite("GM"), {"memberId": ana.call("viewer")["memberId"]}
    refusals = [
        guest.refusal("memberRemove", **own),
        guest.refusal("memberEdit", **own, role="PLAYER"),
        guest.refusal("campaignDelete", name="My characters"),
        ana.refusal("campaignDelete", name="My characters"),
    ]
    assert all("home" in each["message"] for each in refusals)


def test_only_the_admin_key_signs_in_by_an_external_id_or_makes_an_account_where_signup_is_closed(
    backend, stranger
):
    assert {
        stranger.denial("accountSignIn", externalId="1"),
        stranger.changed(url=backend.url).denial("accountSignIn"),
    } == {"UNAUTHENTICATED"}
    assert backend.sign_in().denial("accountSignIn", externalId="1") == "FORBIDDEN"
    assert backend.refusal("accountSignIn", externalId="1", idToken="x")["code"] == "INVALID_INPUT"
    assert stranger.denial("accountSignIn", idToken="x") == "UNAUTHENTICATED"


def test_racing_sign_ins_make_one_account_whose_oldest_tokens_end_past_50(backend, redis):
    first = backend.sign_in(externalId="oldest")
    with redis.client() as client, ThreadPoolExecutor(10) as pool:
        campaigns = client.scard("tirada:campaigns")
        racers = list(pool.map(lambda _: backend.sign_in(externalId="racer"), range(10)))
        assert client.scard("tirada:campaigns") == campaigns + 1
        *_, last = pool.map(lambda _: backend.sign_in(externalId="oldest"), range(50))
    assert len({each.call("account", select="id")["id"] for each in racers}) == 1
    assert first.denial("account") == "UNAUTHENTICATED"
    assert len(last.call("account", select="tokens { id }")["tokens"]) == 50


def test_a_retry_after_signing_in_again_makes_no_second_campaign_and_no_second_roll(backend):
    before, after = (backend.sign_in(externalId="retrier") for _ in range(2))
    before.do("campaignCreate", name="Mía", idempotencyKey="k")
    assert after.refusal("campaignCreate", name="Mía", idempotencyKey="k")["code"] == "IDEMPOTENCY_KEY_REUSED"
    assert len(memberships(after)) == 2
    first, again = (each.do("diceRoll", expression="9d99", idempotencyKey="k") for each in (before, after))
    assert first == again


def test_an_account_is_in_only_so_many_campaigns_and_a_deleted_one_does_not_count(backend):
    ana, tables = backend.sign_in(), [table_of(backend) for _ in range(2)]
    ana.do("campaignCreate", name="Mía")
    ana.join(tables[0].code())
    for refused in (
        ana.refusal("campaignCreate", name="Otra"),
        ana.refusal("invitationAccept", code=tables[1].code()),
    ):
        assert "TIRADA_MAX_ACCOUNT_CAMPAIGNS" in refused["message"]
    tables[0].do("campaignDelete", name="La Marca")
    ana.join(tables[1].code())
    assert ana.http("GET", "/v1/account/memberships").json()["totalCount"] == 3


def test_each_sign_in_counts_by_address_whatever_token_it_comes_with(redis_server, stranger):
    phone = stranger.sign_in()
    with Api(redis_server.url, rate_limit=4) as strict:
        many = (
            "mutation {" + " ".join(f"n{n}: accountSignIn(input: {{}}) {{ token }}" for n in range(20)) + "}"
        )
        answer = phone.at(strict).post(many).json()
    assert {each["extensions"]["code"] for each in answer["errors"]} == {"RATE_LIMITED"}
    assert 4 <= sum(map(bool, answer["data"].values())) < 20


def test_the_rate_limit_counts_an_account_as_one_token_and_charges_no_campaign_that_it_merely_names(stranger):
    phone = stranger.sign_in()
    tablet = Client(phone.url, phone.do("tokenCreate")["token"])
    limit = RateLimit(2, clock=lambda: 0)
    limit.vouch_for(phone.token, proven := "a" * 24)
    limit.vouch_for(tablet.token)
    limit.charge(phone.token, "here")
    limit.charge(tablet.token, "there")
    with pytest.raises(RequestError):
        limit.charge(phone.token, "elsewhere")
    assert [limit.campaign_of(phone.token, each) for each in (proven, "b" * 24)] == [
        proven,
        phone.campaign("id"),
    ]


def test_a_backup_holds_accounts_their_places_and_invitations(backend, redis):
    gm, ana = table_of(backend), backend.sign_in(externalId="backed up")
    code, seated = gm.code(), ana.join(gm.code(), key="mesa")
    before = memberships(ana, "memberId key")
    lose_all_and_restore(redis)
    assert memberships(backend.sign_in(externalId="backed up"), "memberId key") == before
    assert ana.http("GET", "/v1/account/membership?key=mesa").json()["memberId"] == seated.member_id
    assert Client(gm.url).join(code).call("viewer")["role"] == seated.call("viewer")["role"]


def test_replacing_with_a_backup_lets_nobody_back_in(backend, redis):
    gm, phone, bea = table_of(backend), backend.sign_in(externalId="replaced"), backend.sign_in()
    phone.join(gm.code())
    revoked, once, older = gm.do("invitationCreate"), gm.code(uses=1), gm.code()
    backup = backup_of(redis)
    tablet = backend.sign_in(externalId="replaced")
    tablet.do("tokenRevoke", tokenId=phone.token_id)
    gm.do("invitationRevoke", invitationId=revoked["invitationId"])
    gm.do("memberRemove", memberId=bea.join(once).member_id)
    tablet.do("campaignCreate", name="Después")
    restore(redis, backup, replace=True)
    assert phone.denial("account") == "UNAUTHENTICATED"
    assert len(memberships(tablet)) == 3
    assert {tablet.refusal("invitationAccept", code=each)["code"] for each in (revoked["code"], once)} == {
        "NOT_FOUND"
    }
    assert bea.denial("invitationAccept", code=older) == "FORBIDDEN"


def test_a_spare_server_follows_invitations_and_who_came_back_or_was_barred(backend, redis):
    gm, ana, bea = table_of(backend), backend.sign_in(), backend.sign_in()
    kept, thrice, revoked = gm.code(), gm.code(uses=3), gm.do("invitationCreate")
    first, barred = ana.join(kept), bea.join(gm.code())
    older = backup_of(redis)
    first.do("memberLeave")
    returned, new = ana.join(thrice), gm.code(uses=5)
    gm.do("memberRemove", memberId=barred.member_id)
    gm.do("invitationRevoke", invitationId=revoked["invitationId"])
    invitations, newer = gm.campaign("invitations"), backup_of(redis)
    lose_all_and_restore(redis, older)
    restore(redis, newer, replace=True)
    assert gm.campaign("invitations") == invitations
    assert [each["usesLeft"] for each in invitations] == [None, 2, 5]
    assert returned.call("viewer")["memberId"] == returned.member_id
    assert bea.denial("invitationAccept", code=kept) == "FORBIDDEN"
    gm.do("invitationRevoke", invitationId=invitations[-1]["id"])
    for backup in (older, newer):
        restore(redis, backup, replace=True)
        assert ana.refusal("invitationAccept", code=revoked["code"])["code"] == "NOT_FOUND"
        assert bea.refusal("invitationAccept", code=new)["code"] == "NOT_FOUND"


def test_a_spare_server_follows_an_account_from_backup_to_backup(backend, redis):
    phone = backend.sign_in(externalId="spare")
    phone.join(table_of(backend).code(), key="mesa")
    seated = phone.join(table_of(backend).code(), key="otra")
    older = backup_of(redis)
    seated.do("memberLeave")
    tablet = backend.sign_in(externalId="spare")
    tablet.do("tokenRevoke", tokenId=phone.token_id)
    newer = backup_of(redis)
    lose_all_and_restore(redis, older)
    restore(redis, newer, replace=True)
    assert (phone.denial("account"), len(memberships(tablet))) == ("UNAUTHENTICATED", 2)
    tablet.do("campaignCreate", name="Otra", key="otra")


def test_she_is_the_gm_of_what_she_imports_and_one_too_many_leaves_nothing(backend, redis, gm):
    ana, file = backend.sign_in(externalId="importer"), exported(gm)

    def importing(**headers):
        return ana.http("POST", "/v1/campaigns/import", content=file, headers=headers).json()

    def stored():
        with redis.client() as client:
            return client.smembers("tirada:campaigns")

    keyed, again = (importing(**{"Idempotency-Key": "k"}) for _ in range(2))
    assert keyed["token"] == again["token"]
    seats = [ana.changed(campaign_id=each["campaign"]["id"]) for each in (keyed, importing())]
    assert [each.call("viewer")["role"] for each in seats] == ["GM", "GM"]
    assert len(memberships(ana)) == 3

    before = stored()
    assert (importing(**{"Idempotency-Key": "l"})["code"], stored()) == ("LIMIT_EXCEEDED", before)
    seats[0].do("campaignDelete", name="La Marca")
    id = importing(**{"Idempotency-Key": "l"})["campaign"]["id"].encode()
    assert id in stored()
    ana.do("accountDelete", accountId=ana.account_id)
    assert id not in stored()
