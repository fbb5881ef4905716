"""Leaving a campaign, and deleting an account."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import httpx
import pytest

from tests.support.accounts import memberships
from tests.support.backups import backup_of, restore, with_store
from tests.support.campaigns.sagas import exported
from tests.support.client import Client, new_campaign
from tests.support.leftovers import holding
from tests.support.processes.servers import Api, RedisServer, run_tirada
from tests.support.waiting import wait_until
from tirada_service.store.erasures.eraser import finish_erasures

ADMIN_KEY, HERS = "the operator's own", "Xiana"


@pytest.fixture(scope="module")
def redis_server():
    """Its own, so that all of it can be searched."""
    with RedisServer(appendfsync="no") as server:
        yield server


@pytest.fixture(scope="module")
def api(redis_server):
    with Api(redis_server.url, admin_key=ADMIN_KEY) as process:
        yield process


@pytest.fixture
def backend(api, redis_server):
    with redis_server.client() as redis:
        wait_until(lambda: not redis.exists("tirada:erasing"))
        redis.delete(*(key for key in [*redis.keys("tirada:*"), b"-"] if key != b"tirada:format"))
    return Client(api.url, ADMIN_KEY)


def talking(account, code):
    """It joins, and leaves its words all over."""
    seated = account.join(code, label=HERS, key=f"{HERS} {code}", idempotencyKey=HERS)
    seated.do("diceRoll", expression="1d6", reason=HERS, idempotencyKey=f"{HERS}-roll")
    seated.do("tokenCreate", memberId=seated.member_id, tokenLabel=HERS)
    return seated


def test_one_who_leaves_may_return_as_a_new_member_by_the_same_code_but_not_by_a_retry(gm, stranger):
    ana, code = stranger.sign_in(), gm.code()
    seated = ana.join(code, label="Ana", key="mesa", idempotencyKey="k")
    gone = seated.do("memberLeave", idempotencyKey="bye")
    assert (gone["memberId"], gm.history()[-1]["summary"]) == (seated.member_id, "Ana leaves the campaign.")
    assert (seated.denial("campaign"), len(memberships(ana))) == ("FORBIDDEN", 1)
    assert gm.refusal("eventUndo", eventId=gone["event"]["id"])["code"] == "CANNOT_UNDO"
    retry = ana.refusal("invitationAccept", code=code, label="Ana", key="mesa", idempotencyKey="k")
    assert retry["code"] == "NOT_FOUND"
    returned = ana.join(code, key="mesa")
    assert seated.do("memberLeave", idempotencyKey="bye")["memberId"] == seated.member_id
    assert seated.call("viewer")["memberId"] == returned.member_id != seated.member_id


def test_a_person_leaves_through_a_bot_and_may_return_but_a_bot_erases_nobody(gm, stranger):
    ana = stranger.sign_in().join(gm.code(delegate=True)).on_behalf_of("chat:1")
    first = ana.do("diceRoll", expression="1")["event"]["memberId"]
    assert ana.denial("memberLeave", erase=True) == "FORBIDDEN"
    assert ana.do("memberLeave", idempotencyKey="k")["memberId"] == first
    history = gm.history()
    assert (ana.denial("memberLeave", idempotencyKey="k"), gm.history()) == ("FORBIDDEN", history)
    assert gm.campaign("members", externalId="chat:1")["nodes"] == []
    assert ana.do("diceRoll", expression="1")["event"]["memberId"] != first


def test_the_last_gm_cannot_leave_while_others_remain_even_if_two_try_at_once(gm, stranger):
    bot, second = stranger.join(gm.code(role="GM", delegate=True)), gm.invite("GM")
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda each: each.call("memberLeave")["userErrors"], (gm, second)))
    (last,) = (each for each, errors in zip((gm, second), answers, strict=True) if errors)
    bot.do("memberLeave")
    last.do("memberLeave")
    assert "home" in stranger.sign_in().refusal("memberLeave")["message"]


@pytest.mark.parametrize("erased_first", [False, True])
def test_what_a_gm_issued_outlives_its_leaving_until_another_erases_it(gm, redis_server, erased_first):
    leaver = gm.invite("GM")
    named, player = leaver.invite("GM"), leaver.invite()
    copy = Client(gm.url, leaver.do("tokenCreate", memberId=gm.call("viewer")["memberId"])["token"])
    leaver.do("memberLeave", erase=erased_first)
    assert [each.call("viewer")["role"] for each in (named, copy)] == ["GM", "GM"]
    with Api(redis_server.url, max_campaign_bytes=1) as full:
        gm.at(full).do("memberErase", memberId=leaver.member_id)
    assert {each.denial("viewer") for each in (named, copy)} == {"UNAUTHENTICATED"}
    assert [each.call("viewer")["role"] for each in (gm, player)] == ["GM", "PLAYER"]


@pytest.mark.parametrize("by", ["herself", "the GM", "the GM, once she has left"])
def test_an_erased_member_leaves_no_word_and_no_tie_and_only_a_gms_erasure_keeps_her_out(
    backend, api, redis_server, by
):
    gm, account = new_campaign(api), backend.sign_in()
    code, older = gm.code(), gm.code()
    seated = talking(account, code)
    if by != "the GM":
        seated.do("memberLeave", erase=by == "herself")
    if by != "herself":
        gm.do("memberErase", memberId=seated.member_id)
    assert holding(redis_server, HERS) == {}
    with redis_server.client() as redis:
        assert account.account_id not in str(redis.hgetall(f"tirada:c:{seated.campaign_id}:records"))
        assert len(redis.keys(f"*{account.account_id}*")) == 1
    if by != "herself":
        assert account.refusal("invitationAccept", code=code)["code"] == "NOT_FOUND"
        assert account.denial("invitationAccept", code=older) == "FORBIDDEN"
        code = gm.code()
    assert account.join(code).member_id != seated.member_id


def test_deleting_an_account_erases_it_everywhere_and_deletes_what_was_only_hers(backend, api, redis_server):
    account = backend.sign_in(externalId=HERS, label=HERS, tokenLabel=HERS)
    account.knight(name=HERS)
    stays, left, removed = (new_campaign(api) for _ in range(3))
    talking(account, stays.code()).hunter(dice=None)
    talking(account, left.code()).do("memberLeave")
    removed.do("memberRemove", memberId=talking(account, removed.code()).member_id)
    made = [account.do("campaignCreate", name=name, gmLabel=HERS, key=name) for name in (HERS, "Abierta")]
    unused, player = Client(api.url, made[0]["token"]).code(), Client(api.url, made[1]["token"]).invite()
    assert account.denial("accountDelete", accountId=backend.sign_in().account_id) == "FORBIDDEN"

    assert account.do("accountDelete", accountId=account.account_id)["accountId"] == account.account_id
    assert [HERS in exported(each).decode() for each in (stays, left, removed, player)] == [False] * 4
    assert holding(redis_server, HERS) == holding(redis_server, account.account_id) == {}
    assert holding(redis_server, made[0]["campaign"]["id"]) == {}
    assert account.denial("account") == "UNAUTHENTICATED"
    assert backend.refusal("invitationAccept", code=unused)["code"] == "NOT_FOUND"
    assert stays.campaign("characters")["nodes"][0]["name"] == "Íñigo"
    assert backend.sign_in(externalId=HERS).account_id != account.account_id

    named = run_tirada(
        "campaigns",
        "token",
        made[1]["campaign"]["id"],
        "--member",
        player.member_id,
        redis_url=redis_server.url,
    )
    assert (named.returncode, player.call("viewer")["role"]) == (0, "GM")


def test_a_home_with_guests_outlives_its_account_as_any_campaign(backend):
    account = backend.sign_in()
    guest = account.invite("GM")
    backend.do("accountDelete", accountId=account.account_id)
    assert backend.refusal("accountDelete", accountId=account.account_id)["code"] == "NOT_FOUND"
    guest.do("campaignDelete", name="My characters")


def test_it_works_when_the_server_is_full(backend, api, redis_server):
    gm, account = new_campaign(api), backend.sign_in(label=HERS)
    talking(account, gm.code())
    with redis_server.client() as redis:
        redis.config_set("maxmemory", 1)
        try:
            assert len(memberships(account)) == 2
            account.do("accountDelete", accountId=account.account_id)
            assert holding(redis_server, HERS) == {}
        finally:
            redis.config_set("maxmemory", 0)


def test_replacing_a_campaign_with_its_backup_brings_back_neither_the_account_nor_her_words(
    backend, api, redis_server
):
    gm, account = new_campaign(api), backend.sign_in()
    seated, _guest = talking(account, gm.code()), account.invite()
    backup = backup_of(redis_server)
    account.do("accountDelete", accountId=account.account_id)
    for id in restore(redis_server, backup, replace=True):
        with_store(redis_server.url, partial(finish_erasures, campaign_id=id))
    assert (seated.denial("campaign"), HERS in exported(gm).decode()) == ("UNAUTHENTICATED", False)
    assert holding(redis_server, account.account_id) == {}


def test_the_operator_lists_and_deletes_accounts_and_no_home_alone(backend, api, redis_server):
    def tirada(*words):
        return run_tirada(*words, redis_url=redis_server.url)

    gm, account = new_campaign(api), backend.sign_in(label=HERS)
    talking(account, gm.code())
    id, _, *rest = tirada("accounts", "list").stdout.splitlines()[1].split()
    assert (id, rest) == (account.account_id, ["2", "1", home := account.campaign("id"), HERS])
    assert "home" in tirada("campaigns", "delete", home, "--yes").stderr
    assert "--yes" in tirada("accounts", "delete", id).stderr
    assert tirada("accounts", "delete", id.upper(), "--yes").returncode == 0
    assert holding(redis_server, HERS) == {}


@pytest.mark.conformance  # It starts another process.
def test_races_between_two_processes_make_one_account_and_use_an_invitation_no_more_than_it_allows(
    backend, api, redis_server
):
    gm = new_campaign(api)
    code = gm.code(uses=7)

    def arrive(number):
        person = backend.at((api, second)[number % 2]).sign_in(externalId=str(number // 4))
        return person.account_id, person.call("invitationAccept", code=code)["memberId"]

    with Api(redis_server.url, admin_key=ADMIN_KEY) as second, ThreadPoolExecutor(16) as pool:
        arrivals = set(pool.map(arrive, range(48)))
    seated = [each for each in arrivals if each[1]]
    assert (len(arrivals), len(seated), gm.campaign("members")["totalCount"]) == (12, 7, 8)


@pytest.mark.conformance  # It waits for a process to take up the work.
def test_kill_9_while_joining_and_then_while_deleting_leaves_nothing_half_done(backend, api, redis_server):
    tables, crowd = [new_campaign(api) for _ in range(6)], [backend.sign_in() for _ in range(6)]
    account, codes = crowd[0], [gm.code(uses=10) for gm in tables]

    def quietly(call, *arguments, **given):
        with suppress(httpx.TransportError):
            call(*arguments, **given)

    def seats():
        """By each campaign's count, its invitation's, and the accounts' own."""
        joined = [each["campaign"]["id"] for one in crowd for each in memberships(one, "campaign { id }")]
        return [
            {
                gm.campaign("members")["totalCount"] - 1,
                10 - gm.campaign("invitations")[0]["usesLeft"],
                joined.count(gm.campaign("id")),
            }
            for gm in tables
        ]

    with Api(redis_server.url) as doomed, redis_server.client() as redis, ThreadPoolExecutor(6) as pool:
        joins = [
            pool.submit(quietly, each.at(doomed).join, code, label=HERS) for code in codes for each in crowd
        ]
        wait_until(
            lambda: redis.zcard(f"tirada:c:shared:index:@memberships:{account.account_id}") > 1, interval=0
        )
        doomed.kill()
        assert [each.result() for each in joins] == [None] * 36
        assert all(len(each) == 1 for each in seats())
        for code in codes:
            for each in crowd:
                each.join(code, label=HERS)
        assert seats() == [{6}] * 6

        api.pause()  # So that the work waits for a process that starts afterwards.
        try:
            doomed.start()
            home = account.at(doomed).campaign("id")
            redis.set(f"tirada:claim:{home}", "so that the deletion cannot end before the kill")
            pool.submit(quietly, account.at(doomed).do, "accountDelete", accountId=account.account_id)
            wait_until(lambda: redis.exists("tirada:c:shared:index:@deleted"), interval=0)
            doomed.kill()
            redis.delete(f"tirada:claim:{home}")
            doomed.start()
            assert account.at(doomed).denial("account") == "UNAUTHENTICATED"
            wait_until(lambda: not redis.exists("tirada:c:shared:index:@deleted"))
        finally:
            api.resume()
        assert holding(redis_server, account.account_id) == holding(redis_server, home) == {}
    assert [gm.campaign("members")["totalCount"] for gm in tables] == [6] * 6
