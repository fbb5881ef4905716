"""What ends with a GM's access, and what a restore does not bring back."""

from functools import partial
from io import BytesIO

import pytest

from tests.support.backups import backup_of, empty, lose_all_and_restore, restore
from tests.support.campaigns.sagas import token_for
from tests.support.client import Client, Denied, new_campaign
from tests.support.contracts.examples import UNUSED_WEBHOOK
from tests.support.exports import FOLDER, fixture
from tests.support.jobs import run
from tests.support.play import at_once
from tests.support.processes.servers import Api, RedisServer
from tirada_service.store.archives import staging
from tirada_service.store.codec import decode
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.records import JobHead
from tirada_service.store.redis.outages import Unavailable


def remove(gm, member):
    gm.do("memberRemove", memberId=member.member_id)


def demote(gm, member):
    gm.do("memberEdit", memberId=member.member_id, role="PLAYER")


either_way = pytest.mark.parametrize("dismiss", [remove, demote])


@pytest.fixture
def gm(gm):
    gm.member_id = gm.call("viewer")["memberId"]
    return gm


@pytest.fixture
def bea(gm):
    return gm.invite("GM", "Bea")


def role(client):
    """None if its token opens nothing."""
    try:
        return client.call("viewer", select="role")["role"]
    except Denied as denied:
        if denied.code not in ("UNAUTHENTICATED", "FORBIDDEN"):
            raise
        return None


def roles(gm):
    return {each["label"]: each["role"] for each in gm.campaign("members")["nodes"]}


def bot(gm, **whose):
    return Client(gm.url, gm.do("tokenCreate", delegate=True, **whose)["token"])


def hook(gm):
    return gm.do("webhookCreate", **UNUSED_WEBHOOK)["webhook"]["id"]


def hooks_on(gm):
    return [each["id"] for each in gm.campaign("webhooks") if each["active"]]


def status_of(job):
    return Client("").http("GET", job["files"][0]["url"]).status_code


@either_way
def test_a_token_that_it_made_for_the_first_gm_ends(gm, bea, dismiss):
    borrowed = token_for(bea, gm.member_id)
    dismiss(gm, bea)
    assert (role(borrowed), role(gm)) == (None, "GM")


@either_way
def test_what_it_made_with_such_a_token_ends_too(gm, bea, dismiss):
    borrowed = token_for(bea, gm.member_id)
    second = token_for(borrowed, gm.member_id)
    second.invite("GM", "Títere")
    hook(second)
    dismiss(gm, bea)
    assert (role(second), roles(gm)["Títere"], hooks_on(gm)) == (None, "PLAYER", [])


@either_way
def test_gms_that_it_invited_or_promoted_become_players_and_so_do_theirs(gm, bea, dismiss):
    invited, promoted = bea.invite("GM", "Invitada"), gm.invite(label="Ascendida")
    bea.do("memberEdit", memberId=promoted.member_id, role="GM")
    promoted.invite("GM", "Tercera")
    hook(promoted)
    dismiss(gm, bea)
    assert [roles(gm)[label] for label in ("Invitada", "Ascendida", "Tercera")] == ["PLAYER"] * 3
    assert (role(invited), role(promoted), hooks_on(gm)) == (None, "PLAYER", [])


@either_way
def test_its_players_stay_and_so_does_all_that_others_issued(gm, bea, dismiss):
    player, other, own_bot, own_hook = bea.invite(), gm.invite("GM"), bot(gm, role="GM"), hook(gm)
    phone = token_for(player, player.member_id)
    dismiss(gm, bea)
    assert [role(each) for each in (player, phone, other, own_bot)] == ["PLAYER", "PLAYER", "GM", "GM"]
    assert hooks_on(gm) == [own_hook]


@either_way
def test_the_delegate_tokens_that_it_issued_or_holds_end(gm, bea, dismiss):
    bots = [bot(bea, role="PLAYER"), bot(bea, memberId=bea.member_id), bot(gm, memberId=bea.member_id)]
    dismiss(gm, bea)
    assert [role(each) for each in bots] == [None] * 3


@either_way
def test_its_webhook_is_off_until_another_gm_takes_it_over(gm, bea, dismiss):
    id, carlos = hook(bea), gm.invite("GM")
    dismiss(gm, bea)
    assert hooks_on(gm) == []
    carlos.do("webhookEdit", webhookId=id, active=True)
    assert hooks_on(gm) == [id]
    dismiss(gm, carlos)
    assert hooks_on(gm) == []


@either_way
def test_the_caller_is_spared_with_what_it_has_issued(gm, bea, dismiss):
    phone, carlos, id = token_for(bea, bea.member_id), bea.invite("GM"), hook(bea)
    borrowed = token_for(gm, bea.member_id)
    dismiss(bea, gm)
    assert [role(each) for each in (bea, phone, carlos, borrowed)] == ["GM", "GM", "GM", None]
    assert hooks_on(bea) == [id]


def test_who_was_spared_is_not_caught_later(gm, bea):
    carlos = bea.invite("GM")
    demote(bea, gm)
    remove(carlos, gm)
    assert role(bea) == "GM"


def test_a_gm_who_steps_down_hands_over_and_loses_its_own_webhooks_and_bots(gm, bea):
    own_bot, _, heirs = bot(gm, memberId=gm.member_id), hook(gm), hook(bea)
    demote(gm, gm)
    assert [role(each) for each in (gm, bea, own_bot)] == ["PLAYER", "GM", None]
    assert hooks_on(bea) == [heirs]


def test_stepping_down_first_saves_nothing_from_a_removal(gm, bea):
    borrowed = token_for(bea, gm.member_id)
    demote(bea, bea)
    remove(gm, bea)
    assert role(borrowed) is None


def test_nothing_that_it_issues_while_it_is_removed_outlasts_it(api, redis_server):
    def attempt(call):
        try:
            call()
        except Denied as denied:
            assert denied.code == "UNAUTHENTICATED"  # noqa: PT017 (it may also go ahead)

    with Api(redis_server.url) as other:
        for _ in range(10):
            gm = new_campaign(api)
            bea = gm.invite("GM")
            calls = [partial(bea.at(other).invite, "GM")] * 6 + [partial(hook, bea.at(other))] * 3
            at_once([partial(remove, gm, bea), *(partial(attempt, call) for call in calls)])
            assert [each["role"] for each in gm.campaign("members")["nodes"]].count("GM") == 1
            assert hooks_on(gm) == []


@either_way
def test_every_link_that_it_was_given_ends_and_other_gms_get_their_own(gm, bea, worker, dismiss):
    gm.goblin()
    own, others = run(bea, "sheetsStart"), run(gm, "sheetsStart")
    seen = bea.call("job", id=others["id"])
    assert [status_of(each) for each in (own, seen)] == [200, 200]
    dismiss(gm, bea)
    assert [status_of(each) for each in (own, seen)] == [404, 404]
    assert [status_of(each) for each in (others, gm.call("job", id=own["id"]))] == [200, 200]


def test_a_link_ends_with_the_token_that_read_it(gm, bea, worker):
    job = run(token_for(bea, gm.member_id), "bulkRollStart", expression="1d6")
    remove(gm, bea)
    assert status_of(job) == 404


@either_way
def test_a_link_from_an_earlier_release_lasts_as_long_as_its_jobs_author(
    gm, bea, worker, redis_server, dismiss
):
    job = run(bea, "bulkRollStart", expression="1d6", count=2)
    file, key = job["files"][0], JobKey(gm.campaign("id"), job["id"])
    with redis_server.client() as redis:
        stored = redis.hget(key.state, "head")
        parts = file["url"].split("/")
        file["url"] = "/".join([*parts[:-2], decode(JobHead, stored).file_secret(file["name"]), parts[-1]])
        assert status_of(job) == 404
        redis.hset(key.state, "head", stored.replace(b',"demotions":0', b""))
    assert status_of(job) == 200
    dismiss(gm, bea)
    assert status_of(job) == 404


def test_a_link_read_through_a_bot_ends_with_the_person(gm, worker):
    person = bot(gm, role="GM").on_behalf_of("chat:1")
    job = run(person, "bulkRollStart", expression="1d6")
    assert status_of(job) == 200
    gm.do("memberRemove", memberId=job["memberId"])
    assert status_of(job) == 404


def test_a_demoted_gm_reads_none_of_its_old_jobs(gm, bea, worker):
    job = run(bea, "characterBatchStart", count=2, save=True, npc=True)
    sheets = run(bea, "sheetsStart", idempotencyKey="k")
    demote(gm, bea)
    assert [bea.call("job", id=each["id"]) for each in (job, sheets)] == [None, None]
    assert bea.http("GET", f"/v1/jobs/{job['id']}/characters").status_code == 404
    assert bea.refusal("sheetsStart", jobId=job["id"])["code"] == "NOT_FOUND"
    assert bea.refusal("sheetsStart", idempotencyKey="k")["code"] == "NOT_FOUND"
    new = run(bea, "bulkRollStart", expression="1d6")
    assert bea.campaign("jobs", select="totalCount nodes { id }") == {
        "totalCount": 1,
        "nodes": [{"id": new["id"]}],
    }
    assert status_of(new) == 200


def test_a_retry_takes_the_rights_that_the_call_took(gm, bea):
    calls = {"npcReveal": {"characterIds": [gm.goblin()["id"]]}, "tokenCreate": {"role": "PLAYER"}}
    for name, given in calls.items():
        bea.do(name, **given, idempotencyKey=name)
    demote(gm, bea)
    for name, given in calls.items():
        assert bea.denial(name, **given, idempotencyKey=name) == "FORBIDDEN"


def test_a_full_campaign_lets_a_gm_be_demoted_and_nobody_promoted(gm, bea, redis_server):
    with Api(redis_server.url, max_campaign_bytes=1) as full:
        demote(gm.at(full), bea)
        assert gm.at(full).refusal("memberEdit", memberId=bea.member_id, role="GM")
    assert role(bea) == "PLAYER"


@pytest.fixture(scope="module")
def servers():
    with RedisServer(appendfsync="no") as redis, Api(redis.url) as api:
        yield redis, api


@pytest.fixture
def alone(servers):
    """A server, and the GM of its only campaign."""
    empty(servers[0])
    return servers[0], new_campaign(servers[1])


def test_a_replace_brings_back_no_access_that_has_ended(alone):
    redis, gm = alone
    removed, demoted, revoked, kept = gm.invite("GM"), gm.invite("GM"), gm.invite(), gm.invite(label="Queda")
    borrowed, deleted = token_for(removed, gm.call("viewer")["memberId"]), hook(gm)
    backup = backup_of(redis)
    remove(gm, removed)
    demote(gm, demoted)
    gm.do("tokenRevoke", tokenId=revoked.token_id)
    gm.do("webhookDelete", webhookId=deleted)
    gm.do("memberEdit", memberId=kept.member_id, role="GM", label="Sube")
    everyone = (removed, borrowed, demoted, revoked, kept)

    restore(redis, backup, replace=True)
    assert [role(each) for each in everyone] == [None, None, "PLAYER", None, "PLAYER"]
    assert (gm.campaign("members")["totalCount"], hooks_on(gm)) == (4, [])
    assert "Queda" in roles(gm)

    gm.do("campaignDelete", name="La Marca")
    restore(redis, backup, replace=True)
    assert [role(each) for each in everyone] == ["GM", "GM", "GM", "PLAYER", "PLAYER"]


def test_a_spare_server_takes_the_new_access_of_a_later_backup(alone):
    redis, gm = alone
    ana, earlier = gm.invite(), backup_of(redis)
    phone, newcomer = token_for(ana, ana.member_id), gm.invite()
    gm.do("memberEdit", memberId=ana.member_id, role="GM")
    later = backup_of(redis)
    lose_all_and_restore(redis, earlier)
    restore(redis, later, replace=True)
    assert (role(phone), role(newcomer)) == ("GM", "PLAYER")


def test_a_replace_lets_nobody_back_in_by_a_chat(alone):
    redis, gm = alone
    chat, own = bot(gm, role="GM"), gm.call("viewer")["memberId"]
    gm.do("memberEdit", memberId=own, externalId="chat:stolen")
    backup = backup_of(redis)
    gm.do("memberEdit", memberId=own, externalId=None)
    troll = chat.on_behalf_of("chat:troll")
    gm.do("memberRemove", memberId=troll.do("noteAdd", text="Hola")["event"]["memberId"])
    restore(redis, backup, replace=True)
    assert (role(troll), role(chat.on_behalf_of("chat:stolen"))) == (None, "PLAYER")


def test_a_replace_fails_rather_than_undo_a_removal_made_meanwhile(alone, monkeypatch):
    redis, gm = alone
    bea, read = gm.invite("GM"), staging.access_now

    async def removed_once_read(*arguments):
        found = await read(*arguments)
        remove(gm, bea)
        return found

    backup = backup_of(redis)
    monkeypatch.setattr(staging, "access_now", removed_once_read)
    with pytest.raises(Unavailable, match="Try again"):
        restore(redis, backup, replace=True)
    assert role(bea) is None


def test_the_tokens_of_an_earlier_release_have_no_issuer_and_stay(alone):
    redis, gm = alone
    restore(redis, BytesIO((FOLDER / "both.backup").read_bytes()))
    first = Client(gm.url, fixture("2d6.seats.json")["gm"])
    remove(first, first.invite("GM"))
    assert (role(first), role(Client(gm.url, fixture("2d6.seats.json")["player"]))) == ("GM", "PLAYER")


def test_who_issued_what_outlasts_a_restore(alone):
    redis, gm = alone
    bea = gm.invite("GM")
    borrowed = token_for(bea, gm.call("viewer")["memberId"])
    lose_all_and_restore(redis)
    remove(gm, bea)
    assert role(borrowed) is None
