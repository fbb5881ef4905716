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
    """Answers each path's script in order, and then 204. A "stall" answers nothing until the test is over."""

    def do_POST(self):
        body, server = self.rfile.read(int(self.headers["Content-Length"])), self.server
        script = server.scripts.get(self.path)
        answer = script.pop(0) if script else 204
        post = SimpleNamespace(body=body, headers=dict(self.headers), answer=answer, at=time.monotonic())
        server.posts.setdefault(self.path, []).append(post)
        if answer == "stall":
            server.over.wait()
            return
        self.send_response(answer)
        self.send_header("Location", "/elsewhere")
        self.send_header("Retry-After", "2" if answer == 429 else "0")
        if answer == 200:  # As Discord answers the last post that its rate limit allows.
            self.send_header("X-RateLimit-Remaining", "0")
            self.send_header("X-RateLimit-Reset-After", "1.5")
        self.end_headers()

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


def test_retry_after_is_obeyed_and_a_refused_event_is_passed_over_and_noted(world):
    gm = new_campaign(world.api)
    world.hook(gm, "/picky", 429, 422, kinds=["diceRoll"])
    refused, _, kept = roll(gm), gm.knight(), roll(gm)
    assert json.loads(world.taken("/picky", 1)[0].body)["id"] == kept
    first, second, _ = world.posts["/picky"]
    assert second.at - first.at >= 1.99
    (state,) = wait_until(lambda: [each for each in gm.campaign("webhooks") if each["lastDeliveredAt"]])
    assert state["lastError"] == f"HTTP 422: event {refused} was passed over"


def test_a_void_roll_goes_to_every_webhook_that_its_roll_would_have_gone_to(world):
    gm = new_campaign(world.api)
    world.hook(gm, "/rolls", kinds=["diceRoll"])
    world.hook(gm, "/notes", kinds=["noteAdd"])
    gm.refusal("diceRoll", expression="1d2/(3d10000/30000)")
    gm.do("noteAdd", text="Fin")
    assert [json.loads(world.taken(path, 1)[0].body)["kind"] for path in ("/rolls", "/notes")] == [
        "rollVoid",
        "noteAdd",
    ]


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


@pytest.mark.parametrize(
    ("form", "status", "gone"),
    [("EVENT", 410, True), ("EVENT", 404, False), ("DISCORD", 404, True), ("DISCORD", 401, True)],
)
def test_a_webhook_whose_address_is_gone_is_off_until_it_is_turned_on(world, form, status, gone):
    gm, path = new_campaign(world.api), f"/{form}/{status}"
    id = world.hook(gm, path, status, format=form)["webhook"]["id"]
    refused, _ = roll(gm), roll(gm)
    if gone:
        wait_until(lambda: not gm.campaign("webhooks")[0]["active"])
        assert len(world.posts[path]) == 1
        gm.do("webhookEdit", webhookId=id, active=True)
    world.taken(path, 1)
    assert gm.campaign("webhooks")[0]["lastError"] == f"HTTP {status}: event {refused} was passed over"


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
