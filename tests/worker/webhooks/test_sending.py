"""Webhooks, from real workers to a receiver of the test's own on loopback. No other address is ever tried."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from standardwebhooks import Webhook

from tests.support.campaigns.sagas import exported
from tests.support.client import new_campaign
from tests.support.jobs import finished
from tests.support.processes.servers import Api, RedisServer, Worker, run_tirada
from tests.support.waiting import wait_until

ALLOWED = {"webhook_networks": "127.0.0.1/32"}


class Receiver(BaseHTTPRequestHandler):
    """Answers each path's script in order, and then 204. A "stall" answers nothing until the test is over.

    A pair is a status and its JSON.
    """

    def do_POST(self):
        body, server = self.rfile.read(int(self.headers["Content-Length"])), self.server
        script = server.scripts.get(self.path)
        answer = script.pop(0) if script else 204
        post = SimpleNamespace(body=body, headers=dict(self.headers), answer=answer, at=time.monotonic())
        server.posts.setdefault(self.path, []).append(post)
        if answer == "stall":
            server.over.wait()
            return
        status, said = answer if isinstance(answer, tuple) else (answer, None)
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Retry-After", "2" if answer == 429 else "0")
        if answer == 200:  # As Discord answers the last post that its rate limit allows.
            self.send_header("X-RateLimit-Remaining", "0")
            self.send_header("X-RateLimit-Reset-After", "1.5")
        self.end_headers()
        self.wfile.write(json.dumps(said).encode() if said else b"")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def world():
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as receiver,
        RedisServer() as redis,
        Api(redis.url, **ALLOWED) as api,
        Worker(redis.url, **ALLOWED) as worker,
    ):
        receiver.scripts, receiver.posts, receiver.over = {}, {}, threading.Event()
        threading.Thread(target=receiver.serve_forever).start()

        def hook(gm, path, *script, host="127.0.0.1", **given):
            receiver.scripts[path] = list(script)
            return gm.do("webhookCreate", url=f"http://{host}:{receiver.server_port}{path}", **given)

        def taken(path, count):
            """The posts that the receiver took, once there are so many."""
            wait_until(
                lambda: sum(each.answer == 204 for each in receiver.posts.get(path, ())) >= count, path
            )
            return [each for each in receiver.posts[path] if each.answer == 204]

        try:
            yield SimpleNamespace(
                redis=redis,
                api=api,
                worker=worker,
                scripts=receiver.scripts,
                posts=receiver.posts,
                hook=hook,
                taken=taken,
            )
        finally:
            receiver.over.set()
            receiver.shutdown()


def roll(gm, expression="1d6", **given):
    return gm.do("diceRoll", expression=expression, **given)["event"]["id"]


def test_every_event_arrives_in_order_and_signed_through_failures_stalls_and_a_killed_worker(world):
    gm = new_campaign(world.api)
    roll(gm)
    secret = world.hook(gm, "/rough", 204, 500, 204, 302, 204, "stall")["secret"]
    world.hook(gm, "/smooth")
    watcher, ids = gm.invite("OBSERVER"), []
    for _ in range(6):
        ids.append(roll(gm))
        roll(gm, secret=True)

    wait_until(lambda: [each for each in world.posts.get("/rough", ()) if each.answer == "stall"])
    assert [json.loads(each.body)["id"] for each in world.taken("/smooth", 6)] == ids
    assert finished(gm, gm.do("bulkRollStart", expression="1d6")["job"])["status"] == "SUCCEEDED"
    assert len(world.posts["/rough"]) == 6  # So the stall held up neither the other webhook nor the job.
    world.worker.kill()
    ids.append(roll(gm))
    world.worker.start()

    events = [Webhook(secret).verify(each.body, each.headers) for each in world.taken("/rough", 7)]
    assert events == [watcher.http("GET", f"/v1/events/{id}").json() for id in ids]
    assert len({each.headers["webhook-id"] for each in world.posts["/rough"]}) == 7
    assert "/elsewhere" not in world.posts
    assert "/rough" not in world.api.log + world.worker.log + exported(gm).decode()


def test_a_post_that_is_waiting_loses_what_is_redacted_meanwhile(world):
    gm = new_campaign(world.api)
    world.hook(gm, "/late", 200, kinds=["diceRoll"])
    _, insult = roll(gm), roll(gm, reason="mastuerzo")
    gm.do("eventRedact", eventId=insult)
    (post,) = world.taken("/late", 1)
    assert (json.loads(post.body)["redacted"], b"mastuerzo" in post.body) == (True, False)


def state_of(gm):
    return gm.campaign("webhooks")[0]


def test_retry_after_is_obeyed(world):
    gm = new_campaign(world.api)
    world.hook(gm, "/busy", 429, kinds=["diceRoll"])
    gm.knight()
    id = roll(gm)
    assert json.loads(world.taken("/busy", 1)[0].body)["id"] == id
    first, second = world.posts["/busy"]
    assert second.at - first.at >= 1.99


def test_a_receiver_that_refuses_for_a_while_is_given_a_pause_and_then_every_event(world):
    gm, forum = new_campaign(world.api), (400, {"code": 220001})
    refusals = [("EVENT", 401), ("EVENT", 404), ("EVENT", 422), ("DISCORD", 403), ("DISCORD", forum)]
    for place, (form, answer) in enumerate(refusals):
        world.hook(gm, f"/refusing/{place}", answer, format=form)
    roll(gm, "1"), roll(gm, "2")
    for place in range(len(refusals)):
        world.taken(f"/refusing/{place}", 2)
        refused, again, _ = world.posts[f"/refusing/{place}"]
        assert again.body == refused.body
        assert again.at - refused.at >= 0.99


def test_the_gm_learns_what_is_wrong_and_since_when_until_a_post_arrives(world):
    gm = new_campaign(world.api)
    id = world.hook(gm, "/forum", *[(400, {"code": 220001})] * 9, format="DISCORD")["webhook"]["id"]
    roll(gm)
    first = wait_until(lambda: (state := state_of(gm))["lastErrorAt"] and state)
    later = wait_until(lambda: (state := state_of(gm))["lastErrorAt"] > first["lastErrorAt"] and state)
    assert later["lastError"] == "HTTP 400: Discord's code 220001"
    assert later["failingSince"] == first["failingSince"] <= first["lastErrorAt"]

    world.scripts["/forum"].clear()
    gm.do("webhookEdit", webhookId=id, active=True)
    mended = wait_until(lambda: (state := state_of(gm))["lastDeliveredAt"] and state)
    assert [mended[each] for each in ("lastError", "lastErrorAt", "failingSince")] == [None] * 3


def test_a_message_that_discord_refuses_for_its_words_is_passed_over_and_noted(world):
    gm = new_campaign(world.api)
    world.hook(gm, "/moderated", (400, {"code": 200000}), format="DISCORD")
    refused = roll(gm, "1")
    error = wait_until(lambda: state_of(gm)["lastError"])
    assert (error, state_of(gm)["failingSince"]) == (f"HTTP 400: event {refused} was passed over", None)
    roll(gm, "2")
    assert json.loads(world.taken("/moderated", 1)[0].body)["content"] == "2 = 2"


def test_discords_global_limit_holds_back_every_campaigns_posts_to_that_host(world):
    first, second = new_campaign(world.api), new_campaign(world.api)
    world.hook(first, "/global/1", (429, {"retry_after": 2, "global": True}), format="DISCORD")
    world.hook(second, "/global/2", format="DISCORD")
    roll(first)
    wait_until(lambda: state_of(first)["lastError"])
    roll(second)
    assert world.taken("/global/2", 1)[0].at - world.posts["/global/1"][0].at >= 1.99
    world.taken("/global/1", 1)


def test_discord_gets_text_that_stays_text_and_mentions_nobody(world):
    gm = new_campaign(world.api)
    world.hook(gm, "/channel", format="DISCORD", language="EN")
    roll(gm, "7 # **@everyone** <@1>")
    roll(gm, "7 # " + "*🎲" * 450, reason="_" * 100)
    short, long = (json.loads(each.body) for each in world.taken("/channel", 2))
    assert short == {
        "content": "7 = 7 \\# \\*\\*@\u200beveryone\\*\\* \\<@\u200b1\\>",
        "allowed_mentions": {"parse": []},
    }
    assert 1990 < len(long["content"].encode("utf-16-le")) // 2 <= 2000


def test_discord_is_asked_to_save_each_message_and_gets_none_while_its_rate_limit_is_spent(world):
    gm = new_campaign(world.api)
    path, waiting = "/api/webhooks/1/token?thread_id=7", "/api/webhooks/1/token?thread_id=7&wait=true"
    world.scripts[waiting] = [200]
    world.hook(gm, path, format="DISCORD")
    roll(gm), roll(gm)
    world.taken(waiting, 1)
    first, second = world.posts[waiting]
    assert second.at - first.at >= 1.49
    assert re.fullmatch(r"DiscordBot \(\S+, [\d.]+\)", first.headers["User-Agent"])


@pytest.mark.parametrize(("form", "status"), [("EVENT", 410), ("DISCORD", 404), ("DISCORD", 401)])
def test_a_webhook_whose_address_is_gone_keeps_its_events_until_it_is_turned_on(world, form, status):
    gm, path = new_campaign(world.api), f"/{form}/{status}"
    id = world.hook(gm, path, status, format=form)["webhook"]["id"]
    roll(gm, "1"), roll(gm, "2")
    wait_until(lambda: not state_of(gm)["active"])
    (refused,) = world.posts[path]
    assert state_of(gm)["lastError"] == f"HTTP {status}"
    gm.do("webhookEdit", webhookId=id, active=True)
    assert world.taken(path, 2)[0].body == refused.body


def test_a_name_that_leads_to_an_address_that_is_not_allowed_is_never_connected_to(world):
    with RedisServer() as redis, Api(redis.url) as api, Worker(redis.url):
        gm = new_campaign(api)
        world.hook(gm, "/inside", host="localhost")
        roll(gm)
        assert wait_until(lambda: gm.campaign("webhooks")[0]["lastError"]) == "ADDRESS_NOT_ALLOWED"
    assert "/inside" not in world.posts


def test_a_webhook_is_off_after_a_day_of_failing_or_a_restore_until_it_is_turned_on(world, tmp_path):
    gm = new_campaign(world.api)
    id, campaign = world.hook(gm, "/tired", 503, host="localhost")["webhook"]["id"], gm.token.split("_")[1]
    with world.redis.client() as redis:
        wait_until(lambda: redis.exists(f"tirada:c:{campaign}:webhooks:idle"))
        assert redis.zscore("tirada:webhooks:schedule", f"{campaign}:{id}") is None  # Only an event wakes it.
        redis.hset(f"tirada:c:{campaign}:webhook:{id}", "failing_since", 1)
    waiting = roll(gm)
    wait_until(lambda: not gm.campaign("webhooks")[0]["active"])
    gm.do("webhookEdit", webhookId=id, active=True)
    assert json.loads(world.taken("/tired", 1)[0].body)["id"] == waiting

    for command in (["backup"], ["restore", "--replace", "--campaign", campaign]):
        assert run_tirada(*command, tmp_path / "backup", redis_url=world.redis.url).returncode == 0
    assert not gm.campaign("webhooks")[0]["active"]
    roll(gm)
    with world.redis.client() as redis:  # However far off the restore left its next turn.
        redis.zadd("tirada:webhooks:schedule", {f"{campaign}:{id}": 10**15})
    gm.do("webhookEdit", webhookId=id, active=True)
    later = roll(gm)
    assert json.loads(world.taken("/tired", 2)[1].body)["id"] == later


def test_a_campaign_has_five_and_deleting_one_makes_room(world):
    gm = new_campaign(world.api)
    made = [world.hook(gm, "/many")["webhook"]["id"] for _ in range(5)]
    assert gm.refusal("webhookCreate", url="http://127.0.0.1:1/")["code"] == "LIMIT_EXCEEDED"
    gm.do("webhookDelete", webhookId=made[0])
    assert [each["id"] for each in gm.campaign("webhooks")] == made[1:]
    world.hook(gm, "/many")
