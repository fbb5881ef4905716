"""What is stored is counted: whatever a call makes Redis hold, a limit is charged for it."""

import asyncio

import pytest

from tests.service.engine.test_void_rolls import ALWAYS_FAILS, CASES, filled
from tests.support.campaigns.tables import laid_table
from tests.support.client import new_campaign
from tests.support.contracts.mutations import MUTATIONS, UPLOADS, WRITING, example_call, game_of
from tests.support.processes.servers import Api, RedisServer, run_tirada
from tests.support.waiting import wait_until
from tirada_rules.refusals import Refusal
from tirada_service.settings import Settings
from tirada_service.store.campaigns.commits import Commit, Receipt
from tirada_service.store.campaigns.store import Store

MULTIPLE = 3
"""Indexes repeat an event's id and its key."""
WIDE_ROLLS = f"/tira 20#1d6[{'🎲' * 990}]"

# Each key's name and contents, and a little for being there. MEMORY USAGE would move in the allocator's steps.
_HELD = """
local bytes = 0
for _, key in ipairs(redis.call('KEYS', '*')) do
  if key ~= 'tirada:tallies' then bytes = bytes + 50 + #key + #redis.call('DUMP', key) end
end
return bytes
"""


class Scales:
    """A server with no worker, where nothing but a test's own calls is stored."""

    def __init__(self, server, api, redis, run):
        self.url, self.api, self.redis, self.run = server.url, api, redis, run
        self.store = Store(Settings(redis_url=server.url, max_campaign_bytes=1))
        """To it, every campaign is full."""

    def charged(self):
        """To the campaigns' quotas, and to the room for jobs."""
        ids = [id.decode() for id in self.redis.smembers("tirada:campaigns")]
        jobs = sum(map(int, self.redis.hvals("tirada:jobs:bytes")))
        return jobs + sum(self.run(self.store.size(id)) for id in ids)

    def weigh(self, call, *arguments, **given):
        """Gives the call's answer, if it was charged enough."""
        charged, held = self.charged(), self.redis.eval(_HELD, 0)
        answer = call(*arguments, **given)
        assert self.redis.eval(_HELD, 0) - held <= MULTIPLE * max(0, self.charged() - charged)
        return answer


@pytest.fixture(scope="module")
def _scales():
    with (
        RedisServer(appendfsync="no", rdbcompression="no") as server,
        Api(server.url) as api,
        server.client() as redis,
        asyncio.Runner() as runner,
    ):
        scales = Scales(server, api, redis, runner.run)
        new_campaign(api).http("GET", "/.well-known/jwks.json")
        yield scales
        runner.run(scales.store.close())


@pytest.fixture
def scales(_scales):
    if left := [
        key for key in _scales.redis.keys("*") if key not in (b"tirada:signing-keys", b"tirada:format")
    ]:
        _scales.redis.delete(*left)
    return _scales


def longest_key(name, letter):
    """Nothing, for an operation that takes none. A header holds only ASCII."""
    if name in UPLOADS:
        return {} if name == "campaignImport" else {"idempotencyKey": letter * 255}
    keyed = "idempotency_key" in MUTATIONS[name].input.model_fields
    return {"idempotencyKey": letter + "🎲" * 254} if keyed else {}


@pytest.mark.parametrize("name", WRITING)
def test_redis_grows_by_little_more_than_a_call_is_charged(name, scales):
    """After the first call, some are refused, since what they ask for is done."""
    call = example_call(laid_table(scales.api, game_of(name)), name)
    scales.weigh(call, **longest_key(name, "a")).raise_for_status()
    scales.weigh(call, **longest_key(name, "a"))
    scales.weigh(call, **longest_key(name, "b"))
    scales.weigh(call)
    scales.weigh(call, noSuchField="x", **longest_key(name, "c"))


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "DICE" in case.input.values()])
def test_a_void_roll_is_charged_too(name, scales):
    case = CASES[name]
    table = laid_table(scales.api, case.system)
    stand_ins = {"HERO": table.hero, "FOE": table.foe, "DICE": ALWAYS_FAILS}
    for earlier, input in case.before.items():
        table.gm.call(earlier, **filled(input, stand_ins))
    scales.weigh(table.gm.call, name, **filled(case.input, stand_ins), **longest_key(name, "a"))


@pytest.mark.parametrize(
    "text",
    [
        WIDE_ROLLS,
        f"/tira 20#{ALWAYS_FAILS}",
        "/tira 20#1d6",
        "/macro a /tira 1d6",
        "/ayuda",
        "/" + "🎲" * 990,
    ],
    ids=lambda text: text[:16],
)
def test_a_typed_command_is_charged_for_its_plan(text, scales):
    player = laid_table(scales.api).player
    for key in (*(longest_key("commandRun", letter) for letter in "ab"), {}):
        scales.weigh(player.call, "commandRun", text=text, select="reply", **key)


def test_a_refused_command_keeps_little_more_than_its_text_and_is_charged_for_that(scales):
    table = laid_table(scales.api)
    before = table.gm.campaign("storage")["bytes"]
    message = {"text": WIDE_ROLLS, "idempotencyKey": "k", "dice": {"seed": "a"}}
    first = table.player.call("commandRun", **message)
    assert (first["userErrors"] != [], first["events"]) == (True, [])
    (kept,) = map(scales.redis.strlen, scales.redis.keys("*:receipt:*:k#0"))
    assert kept < table.gm.campaign("storage")["bytes"] - before < len(WIDE_ROLLS.encode())
    assert table.player.call("commandRun", **message) == first


def test_a_campaign_is_not_charged_for_what_has_expired(scales):
    id = new_campaign(scales.api).campaign("id")
    before, commit = scales.charged(), Commit(outcome="x" * 9_000)
    done = scales.run(scales.store.transact(id, [], lambda _: commit, Receipt("brief", seconds=1)))
    assert done.campaign_bytes > before + 9_000
    wait_until(lambda: scales.charged() <= before)
    assert not scales.redis.keys("*:receipt:brief")


def test_receipts_are_still_charged_after_a_restore(scales, tmp_path):
    gm = new_campaign(scales.api)
    gm.do("diceRoll", expression="1d6", idempotencyKey="k")
    for command in (["backup", tmp_path / "backup"], ["restore", tmp_path / "backup", "--replace"]):
        assert run_tirada(*command, redis_url=scales.url).returncode == 0
    (receipt,) = scales.redis.keys("*:receipt:*:k")
    with_it = gm.campaign("storage")["bytes"]
    scales.redis.delete(f"tirada:c:{gm.campaign('id')}:expiring")
    assert with_it - gm.campaign("storage")["bytes"] > scales.redis.strlen(receipt)


def test_what_a_full_campaign_still_allows_cannot_pile_up_receipts_without_end(scales):
    id = new_campaign(scales.api).campaign("id")

    def keep(key, **kind):
        commit = Commit(outcome="x" * 600_000, **kind)
        return scales.run(scales.store.transact(id, [], lambda _: commit, key and Receipt(key)))

    keep("a")
    keep("b")
    with pytest.raises(Refusal, match="TIRADA_MAX_CAMPAIGN_BYTES"):
        keep("c")
    assert keep("a").replayed
    keep(None)
    keep("ends access", urgent=True)
    assert 0 < scales.redis.ttl(f"tirada:c:{id}:receipt:ends access") <= 60
