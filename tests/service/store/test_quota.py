"""The room that a campaign may take, and that one request may."""

import pytest

from tests.support.client import Client, new_campaign, scores
from tests.support.jobs import start
from tests.support.play import codes, refused_unchanged
from tests.support.processes.servers import Api, run_tirada
from tirada_service.store.campaigns.entries import charge_for

QUOTA, EVENT_BYTES = 200_000, 50_000


@pytest.fixture(scope="module")
def tight(redis_server):
    with Api(redis_server.url, max_campaign_bytes=QUOTA, max_event_bytes=EVENT_BYTES) as process:
        yield process


@pytest.fixture(scope="module")
def redis(redis_server):
    with redis_server.client() as client:
        yield client


def size(gm):
    return gm.campaign("storage")["bytes"]


def in_receipts(gm, redis):
    return sum(map(int, redis.hvals(key(gm, "expiring"))))


def key(gm, name):
    return f"tirada:c:{gm.campaign('id')}:{name}"


def guards(count, length):
    return {
        "name": "Guardia",
        "attributes": scores(2, 2, 2, 2, 2, 2),
        "count": count,
        "description": "x" * length,
    }


def fill(gm, wanted):
    """Bring a campaign to exactly this size. A member grows by one byte for each letter of its label."""
    while (left := wanted - size(gm)) > 3_000:
        gm.do("npcCreate", **guards(1, min(20_000, int(left) - 2_500)), select="summary")
    before = size(gm)
    gm.invite(label="x")
    least = size(gm) - before
    while (left := wanted - size(gm)) > 0:
        gm.invite(label="x" * int(1 + min(left % least, 199)))
    assert left == 0


def test_the_count_follows_what_is_stored(gm, redis):
    def stored():
        events = [charge_for(entry[8:]) for entry in redis.zrange(key(gm, "history"), 0, -1)]
        return sum(map(len, redis.hvals(key(gm, "records")))) + sum(events)

    knight, player = gm.knight(description="ñ" * 5_000), gm.invite()
    gm.do("characterEdit", characterId=knight["id"], description="")
    gm.do("diceRoll", expression="10000d6", select="summary")
    gm.refusal("diceRoll", expression="1d2/(3d10000/30000)")
    gm.do("tokenRevoke", tokenId=player.token_id)
    receipts = sum(100 + len(name) + redis.strlen(name) for name in redis.keys(key(gm, "receipt:*")))
    assert gm.campaign("storage") == {"bytes": stored() + receipts, "quotaBytes": 2**30, "nearlyFull": False}


def test_a_gm_is_warned_from_four_fifths_and_players_learn_no_size(gm, tight):
    player = gm.invite().at(tight)
    fill(gm, QUOTA * 0.8 - 1)
    assert not gm.at(tight).campaign("storage")["nearlyFull"]
    answer = gm.at(tight).do("diceRoll", expression="1d6")
    assert codes(answer["warnings"]) == ["CAMPAIGN_NEARLY_FULL"]
    assert gm.at(tight).campaign("storage")["nearlyFull"]
    assert player.do("diceRoll", expression="1d6")["warnings"] == []


def test_play_goes_on_below_the_quota_and_stops_at_it(api, tight):
    below, at = new_campaign(api), new_campaign(api)
    fill(below, QUOTA - 1)
    fill(at, QUOTA)
    below.at(tight).do("diceRoll", expression="1d6")
    refusal = refused_unchanged(at.at(tight), "diceRoll", expression="1d6")
    assert refusal["code"] == "LIMIT_EXCEEDED"
    assert "TIRADA_MAX_CAMPAIGN_BYTES" in refusal["message"]
    # Nor does a full campaign tell a roll that would have been void from one that would not.
    assert refused_unchanged(at.at(tight), "diceRoll", expression="1d2/(3d10000/30000)") == refusal
    assert refused_unchanged(at.at(tight), "tokenCreate", role="PLAYER", label="Bea") == refusal
    assert refused_unchanged(at.at(tight), "characterBatchStart", count=1, save=True) == refusal


def test_a_full_campaign_still_replays_reads_exports_revokes_and_is_deleted(gm, tight):
    ana, bea, roll = (
        gm.invite(),
        gm.invite(),
        {"expression": "1d6", "idempotencyKey": "k", "select": "summary"},
    )
    first = gm.do("diceRoll", **roll)
    fill(gm, QUOTA + 5_000)
    gm = gm.at(tight)
    assert gm.do("diceRoll", **roll) == first
    assert gm.history()
    assert gm.http("GET", "/v1/export").text.splitlines()[-1].startswith('{"type":"end"')
    gm.do("jobDelete", jobId=start(gm, "sheetsStart", blank=1)["id"])
    gm.do("tokenCreate", memberId=ana.member_id)
    gm.do("tokenRevoke", tokenId=ana.token_id)
    gm.do("memberRemove", memberId=bea.member_id)
    assert [each.denial("viewer") for each in (ana, bea)] == ["UNAUTHENTICATED"] * 2
    gm.do("campaignDelete", name="La Marca")


def test_a_campaign_that_has_no_count_is_measured(gm, tight, redis):
    gm.knight()
    gm.do("npcCreate", **guards(10, 20_000), select="summary")
    exact = size(gm)
    redis.hdel(key(gm, "stamps"), "bytes")
    assert gm.at(tight).refusal("diceRoll", expression="1d6")["code"] == "LIMIT_EXCEEDED"
    assert exact <= size(gm) < exact * 1.3


def test_the_operator_imports_what_a_caller_may_not_and_sees_each_size(gm, tight, redis_server, tmp_path):
    def imported():
        return Client(tight.url).http(
            "POST", "/v1/campaigns/import", content=gm.http("GET", "/v1/export").content
        )

    def tirada(*arguments):
        done = run_tirada(*arguments, redis_url=redis_server.url, max_campaign_bytes=QUOTA)
        assert done.returncode == 0, done.stderr
        return done.stdout

    gm.do("npcCreate", **guards(9, 20_000), select="summary")
    assert imported().status_code == 201
    gm.do("npcCreate", **guards(1, 20_000), select="summary")
    assert "TIRADA_MAX_CAMPAIGN_BYTES" in imported().json()["detail"]

    (file := tmp_path / "marca.jsonl").write_bytes(gm.http("GET", "/v1/export").content)
    copy = Client(tight.url, tirada("import", str(file)).strip())
    rows = {row.split()[0]: row.split()[1:3] for row in tirada("campaigns", "sizes").splitlines()}
    for each in (gm, copy):
        assert rows[each.campaign("id")] == [f"{size(each):.0f}", f"{size(each) * 100 // QUOTA:.0f}%"]
    assert size(copy) >= QUOTA


def test_a_quota_of_0_is_none(gm, redis_server):
    with Api(redis_server.url, max_campaign_bytes=0) as unlimited:
        gm = gm.at(unlimited)
        assert gm.do("diceRoll", expression="1d6")["warnings"] == []
        assert gm.campaign("storage", "quotaBytes nearlyFull") == {"quotaBytes": None, "nearlyFull": False}


def test_the_bytes_that_one_request_may_store(tight, redis):
    def stores(*lengths):
        """An NPC for each length, in a new campaign. Gives what they added, and the faults of each alias."""
        gm = new_campaign(tight)
        before, names = size(gm) - in_receipts(gm, redis), [f"a{n}" for n in range(len(lengths))]
        declared = ", ".join(f"${name}: NpcCreateInput!" for name in names)
        fields = " ".join(
            f"{name}: npcCreate(input: ${name}) {{ userErrors {{ message }} }}" for name in names
        )
        inputs = {name: guards(1, length) for name, length in zip(names, lengths, strict=True)}
        answer = gm.graphql(f"mutation({declared}) {{ {fields} }}", **inputs)
        return size(gm) - in_receipts(gm, redis) - before, [each["userErrors"] for each in answer.values()]

    last = 1 + EVENT_BYTES - int(stores(20_000, 20_000, 1)[0])
    slack = 50  # How far an event shrinks depends on its ids.
    assert stores(20_000, 20_000, last - slack) == (
        pytest.approx(EVENT_BYTES - slack, abs=slack),
        [[], [], []],
    )
    _, (*earlier, (fault,)) = stores(20_000, 20_000, last + slack)
    assert earlier == [[], []]
    assert "TIRADA_MAX_EVENT_BYTES" in fault["message"]


def test_by_default_a_hundred_npcs_may_have_the_longest_description_unless_it_is_all_wide_letters(gm):
    gm.do("npcCreate", **guards(100, 20_000), select="summary")
    refused_unchanged(gm, "npcCreate", **guards(100, 0) | {"description": "🎲" * 20_000})


def test_a_characters_file_opens_although_it_holds_more_than_a_request_may_store(tight, gm):
    mage = gm.conjurer()
    for name in ("Rayo", "Trueno", "Granizo"):
        gm.do("spellDefine", name=name, power=5, description="x" * (EVENT_BYTES // 3))
        gm.do("spellLearn", characterId=mage["id"], spell=name)
    file, other = gm.call("characterExport", id=mage["id"]), new_campaign(tight)
    assert len(file) > EVENT_BYTES
    assert other.http("POST", "/v1/characters/import", content=file).status_code == 201
    assert other.campaign("spells", "name description") == gm.campaign("spells", "name description")
