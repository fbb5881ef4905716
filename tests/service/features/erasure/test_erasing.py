"""Redacting an event, erasing a member and deleting a character, beside the features that they meet."""

import gzip
import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from tests.support import jobs
from tests.support.campaigns.sagas import exported, imported
from tests.support.client import Client, faces, new_campaign
from tests.support.leftovers import holding
from tests.support.processes.servers import Api, RedisServer, Worker, environment, run_tirada
from tests.support.waiting import wait_until
from tirada_service.model.records import ExternalIdRecord, Numbering
from tirada_service.store.campaigns.entries import opened

ADDRESS, INSULT = "ana@correo.example", "mastuerzo"
VOID = "1d2/(3d10000/30000)"
KILLED_HALFWAY = """
import asyncio, os, signal, sys
from tirada_service.settings import Settings
from tirada_service.store.campaigns.store import Store
from tirada_service.store.erasures import eraser

eraser._PAGE_BYTES = 0

class Dying(eraser._Pass):
    async def _step(self, **fields):
        await super()._step(**fields)
        if fields.get("entries"):
            os.kill(os.getpid(), signal.SIGKILL)

async def main():
    dying = Dying(Store(Settings()), sys.argv[1])
    dying._lease = "taken"
    await dying.make()

asyncio.run(main())
"""


@pytest.fixture(scope="module")
def _servers():
    with RedisServer(appendfsync="no") as redis, Api(redis.url) as api, Worker(redis.url):
        yield redis, api


@pytest.fixture
def redis(_servers):
    with _servers[0].client() as client:
        client.delete("none", *client.keys("tirada:c:*"), "tirada:campaigns")
    return _servers[0]


@pytest.fixture
def gm(redis, _servers):
    return new_campaign(_servers[1])


@pytest.fixture
def ana(gm):
    return gm.invite(label=ADDRESS)


def made(member, operation, **given):
    return member.do(operation, select="event { id } userErrors { message }", **given)["event"]["id"]


def event(member, id, select=None):
    return member.call("event", select, id=id)


def test_an_erased_member_is_nowhere_though_the_gm_undid_renamed_and_removed_her(gm, ana, redis):
    observer, hero = gm.invite("OBSERVER", "Olalla"), gm.knight()["id"]
    gm.do("characterAssign", characterId=hero, memberIds=[ana.member_id])
    gm.do("memberEdit", memberId=ana.member_id, externalId=f"correo:{ADDRESS}")
    gm.do("tokenCreate", memberId=ana.member_id, tokenLabel=ADDRESS)
    roll = made(
        ana, "diceRoll", expression=f"2d6 [{INSULT}] # {INSULT}", reason=INSULT, idempotencyKey=ADDRESS
    )
    link, dice = event(gm, roll, "permalink")["permalink"], event(gm, roll)["dice"]
    edit = made(ana, "characterEdit", characterId=hero, description=INSULT)
    for text in (f"/macro a = tira 1d6 # {INSULT}", "/a", f"/tira {VOID} # {INSULT}"):
        ana.call("commandRun", text=text, idempotencyKey=text[:3], select="reply")
    jobs.succeeded(ana, jobs.start(ana, "bulkRollStart", rolls=[{"expression": "1d6", "label": INSULT}]))
    jobs.succeeded(gm, jobs.start(gm, "sheetsStart", characterIds=[hero]))
    for id in (roll, edit):
        assert INSULT not in gm.do("eventUndo", eventId=id)["summary"]
    gm.do("memberEdit", memberId=ana.member_id, label="Ana")
    gm.do("memberRemove", memberId=ana.member_id)
    about_her = made(gm, "noteAdd", text="Ana ya no viene.")

    answer = gm.do("memberErase", memberId=ana.member_id, reason="a petición suya")
    page = gm.http("GET", link).text
    for read in (
        json.dumps([answer, gm.history()]),
        exported(gm).decode(),
        exported(observer).decode(),
        page,
    ):
        assert (ADDRESS in read, INSULT in read) == (False, False)
    assert (holding(redis, ADDRESS), holding(redis, INSULT)) == ({}, {})
    left = event(observer.speaking("es"), roll)
    assert (left["actor"], left["redacted"], left["undone"]) == ("un antiguo miembro", True, True)
    assert left["dice"] == [die | {"label": None} for die in dice]
    assert "redacted" in page.lower()
    assert event(gm, about_her)["summary"] == "Note: Ana ya no viene."
    assert gm.campaign("jobs", "totalCount") == {"totalCount": 0}
    assert gm.campaign("players", "nodes { label }", characterId=hero) == {"nodes": []}
    assert gm.call("character", "name", id=hero) == {"name": "Brunilda"}


def test_a_redacted_blow_keeps_its_numbers_loses_its_proof_and_can_be_undone(gm):
    foe = gm.goblin(hidden=False, maxHealth=500)["id"]
    blow = made(gm, "meleeRoll", targetId=foe, modifier=50, damage="7", reason=INSULT)
    before = event(gm, blow, "proof permalink dice { face } changes { amount } result { check { total } }")
    gm.do("eventRedact", eventId=blow)
    assert event(
        gm, blow, "proof permalink dice { face } changes { amount } result { check { total } }"
    ) == before | {"proof": None}
    one, other = (die["face"] for die in before["dice"])
    total = before["result"]["check"]["total"]
    assert event(gm, blow, "summary reason actor") == {
        "summary": f"Attack (redacted): d6 [{one}, {other}], total {total}, success, 7 wounds, health −7.",
        "reason": None,
        "actor": "GM",
    }
    gm.do("eventUndo", eventId=blow)
    assert gm.sheet({"id": foe})["health"] == 500


def test_an_edit_of_text_cannot_be_undone_once_redacted_nor_can_an_erasure(gm):
    edit = made(gm, "characterEdit", characterId=gm.knight()["id"], description=INSULT)
    for id in (edit, made(gm, "eventRedact", eventId=edit)):
        assert gm.refusal("eventUndo", eventId=id)["code"] == "CANNOT_UNDO"


def test_subscribers_are_told_which_events_to_read_again(gm, ana, redis):
    foe = gm.goblin(hidden=False, maxHealth=500)["id"]
    held = made(
        gm, "meleeRoll", targetId=foe, modifier=50, damage=f"1d4 [{INSULT}]", hold=True, actorLabel=INSULT
    )
    dealt = made(gm, "woundsApply", eventId=held)
    undone = made(gm, "eventUndo", eventId=dealt)
    with ana.subscribed("events", "node { result { reread rereadAll } }", after=undone) as feed:
        gm.do("eventRedact", eventId=held)
        assert holding(redis, INSULT) == {}
        gm.do("characterDelete", characterId=foe)
        assert [edge["node"]["result"] for edge in islice(feed, 2)] == [
            {"reread": [held, dealt, undone], "rereadAll": None},
            {"reread": None, "rereadAll": True},
        ]


def test_a_redaction_reaches_the_later_lines_of_a_message_and_its_retry_does_nothing(gm, redis):
    text = f"/crea Roi cazador\n/nota {INSULT}\n/soy Roi\n/cura Roi 1d6 # {INSULT}"
    gm.do("commandRun", text=text, idempotencyKey="m")
    for each in gm.history():
        gm.do("eventRedact", eventId=each["id"])
    assert holding(redis, INSULT) == {}
    before = gm.history()
    assert INSULT not in json.dumps(gm.call("commandRun", text=text, idempotencyKey="m"))
    assert (len(before), gm.history()) == (6, before)


def test_a_redaction_reaches_damage_that_was_rolled_at_nobody(gm, redis):
    gm = new_campaign(gm, "D12")
    spell = {
        "trait": "Camino del Fuego",
        "tags": ["Calor"],
        "damage": f"1d6 [{INSULT}]",
        "dice": faces(15, 4),
    }
    magic = made(gm, "d12MagicRoll", characterId=gm.mage()["id"], **spell)
    damage = made(gm, "d12DamageRoll", eventId=magic)
    copy = imported(gm, exported(gm))
    for each in (gm, copy):
        assert each.do("eventRedact", eventId=magic)["event"]["result"]["reread"] == [magic, damage]
    assert holding(redis, INSULT) == {}


def test_redacting_the_start_of_an_encounter_takes_its_name_and_a_restore_does_again(gm, redis, tmp_path):
    start = made(gm, "encounterStart", characterIds=[gm.knight()["id"]], name=INSULT)
    assert run_tirada("backup", tmp_path / "backup", redis_url=redis.url).returncode == 0
    gm.do("eventRedact", eventId=start)
    assert gm.do("encounterNext")["summary"] == "Round 2: Brunilda's turn."
    assert holding(redis, INSULT) == {}
    assert run_tirada("restore", tmp_path / "backup", "--replace", redis_url=redis.url).returncode == 0
    assert holding(redis, INSULT) == {}


def test_an_erasure_leaves_alone_the_events_that_never_named_its_subject(gm, ana):
    hero, foe = gm.knight()["id"], gm.goblin()["id"]
    gm.do("characterCopy", characterId=hero, name="Doble", reveal="SHOWN")
    gm.refusal("diceRoll", expression=VOID, secret=True)
    for _ in range(2):
        gm.do("characterAssign", characterId=hero, memberIds=[])
    gm.do("characterDelete", characterId=foe)
    gm.do("memberErase", memberId=ana.member_id)
    assert [each["kind"] for each in gm.history() if each["redacted"]] == ["npcCreate"]


def test_a_retry_whose_character_has_been_deleted_does_not_find_it(gm):
    foe = gm.goblin(hidden=False, maxHealth=500)["id"]
    held = made(gm, "meleeRoll", targetId=foe, modifier=50, damage="7", hold=True)
    file = gm.http("GET", f"/v1/characters/{foe}/export").text
    for operation, given in (("characterImport", {"file": file}), ("woundsApply", {"eventId": held})):
        (id,) = gm.do(operation, **given, idempotencyKey=operation)["event"]["characterIds"]
        gm.do("characterDelete", characterId=id)
        assert gm.refusal(operation, **given, idempotencyKey=operation)["code"] == "NOT_FOUND"


def test_no_plain_hash_is_left_of_an_external_id_that_an_erased_member_once_had(gm, ana, redis):
    for id in ("discord:1", "discord:2"):
        gm.do("memberEdit", memberId=ana.member_id, externalId=id)
    hashes = [ExternalIdRecord.id_for(id) for id in ("discord:1", "discord:2")]
    assert holding(redis, hashes[1])
    ana.do("memberLeave")
    gm.do("memberErase", memberId=ana.member_id)
    assert [holding(redis, each) for each in hashes] == [{}, {}]


def test_a_redacted_void_roll_has_no_total(gm):
    gm.refusal("diceRoll", expression=VOID)
    (void,) = gm.history()
    gm.do("eventRedact", eventId=void["id"])
    first, *rest = (die["face"] for die in void["dice"])
    assert event(gm, void["id"])["summary"] == f"Void roll (redacted): d2 [{first}], d10000 {rest}."


def test_a_retry_after_a_redaction_does_nothing_twice_and_repeats_no_words(gm, ana, redis):
    roll = {"expression": "1d6", "reason": INSULT, "idempotencyKey": "roll"}
    void = {"expression": f"{VOID} # {INSULT}", "idempotencyKey": "void"}
    command = {"text": f"/tira 2#1d6 # {INSULT}", "idempotencyKey": "command"}
    ana.do("diceRoll", **roll), ana.refusal("diceRoll", **void), ana.do("commandRun", **command)
    for each in gm.history():
        gm.do("eventRedact", eventId=each["id"], idempotencyKey=each["id"])
        gm.do("eventRedact", eventId=each["id"], idempotencyKey=each["id"])
    assert holding(redis, INSULT) == {}
    before = gm.history()
    again = [ana.do("diceRoll", **roll), ana.refusal("diceRoll", **void), ana.do("commandRun", **command)]
    assert INSULT not in json.dumps(again)
    assert (len(before), gm.history()) == (8, before)


def test_a_deleted_character_is_unknown_everywhere_and_what_it_did_to_others_can_be_undone(gm, ana):
    hero, foe = gm.knight(), gm.goblin(hidden=False, name=INSULT)["id"]
    gm.do("characterAssign", characterId=foe, memberIds=[ana.member_id])
    ana.do("commandRun", text=f"/soy {INSULT}")
    blow = made(
        gm,
        "meleeRoll",
        attackerId=foe,
        targetId=hero["id"],
        modifier=50,
        reason="a traición",
        dice=faces(3, 3, 3),
    )
    gm.do("encounterStart", characterIds=[hero["id"], foe])
    assert "running encounter" in gm.refusal("characterDelete", characterId=foe)["message"]
    end = made(gm, "encounterEnd")
    gm.do("characterDelete", characterId=foe)

    assert (gm.call("character", id=foe), gm.call("node", "id", id=foe), gm.history(characterId=foe)) == (
        None,
        None,
        [],
    )
    assert gm.campaign("characters", "totalCount", archived=True) == {"totalCount": 0}
    for operation in ("characterDelete", "characterRestore", "characterCopy"):
        assert gm.refusal(operation, characterId=foe)["code"] == "NOT_FOUND"
    assert "[…]" not in ana.call("commandRun", text="/ficha")["reply"]
    assert "deleted" in gm.refusal("eventUndo", eventId=end)["message"]
    assert event(gm, blow)["reason"] == "a traición"
    gm.do("eventUndo", eventId=blow)
    assert gm.sheet(hero)["health"] == hero["sheet"]["health"]
    assert INSULT not in json.dumps(imported(gm, exported(gm)).history())


def test_no_hash_of_a_deleted_npcs_name_stays_and_its_namesakes_are_still_numbered_on(gm, redis):
    def copy_of(id):
        return gm.do("characterCopy", characterId=id, select="characterIds")["characterIds"][0]

    first = gm.goblin(name="Zarpas")["id"]
    second = copy_of(first)
    assert holding(redis, Numbering.id_for("Zarpas"))
    gm.do("characterDelete", characterId=first)
    assert holding(redis, Numbering.id_for("Zarpas")) == {}
    assert gm.call("character", id=copy_of(second))["name"] == "Zarpas 3"


def test_wounds_held_for_a_deleted_character_can_be_let_go(gm):
    foe = gm.goblin(hidden=False)["id"]
    held = made(gm, "meleeRoll", targetId=foe, modifier=50, hold=True)
    gm.do("characterDelete", characterId=foe)
    assert gm.do("woundsDiscard", eventId=held)["summary"] == "Wounds let go."
    assert event(gm, held)["discarded"]


def test_players_hear_of_a_deletion_only_if_they_had_met_the_character(gm, ana):
    unmet, met = gm.goblin()["id"], gm.goblin(name="Espía")["id"]
    for visibility in ("ON_STAGE", "OFFSTAGE"):
        gm.do("npcReveal", characterIds=[met], visibility=visibility)
    for id in (unmet, met):
        gm.do("characterDelete", characterId=id)
    assert [each["characterIds"] for each in ana.history(kind="characterDelete")] == [[]]
    assert "Espía" not in json.dumps(ana.history(), ensure_ascii=False)


def test_only_the_jobs_that_have_a_deleted_character_go(gm, redis):
    made_it = jobs.succeeded(gm, jobs.start(gm, "characterBatchStart", count=2, names=[INSULT], save=True))
    first, second = (each["id"] for each in gm.campaign("characters", "nodes { id }")["nodes"])
    printed, other = (
        jobs.succeeded(gm, jobs.start(gm, "sheetsStart", characterIds=[id])) for id in (first, second)
    )
    gm.do("characterDelete", characterId=first)
    assert [bool(gm.call("job", "id", id=each["id"])) for each in (made_it, printed, other)] == [
        False,
        False,
        True,
    ]
    assert holding(redis, INSULT) == {}


def test_the_jobs_that_took_a_deleted_character_for_their_template_go(gm, redis):
    gm = new_campaign(gm, "D12")
    template = gm.mage(description=INSULT)["id"]
    batch = jobs.succeeded(gm, jobs.start(gm, "d12CharacterBatchStart", count=1, templateId=template))
    jobs.start(gm, "sheetsStart", jobId=batch["id"])
    gm.do("characterDelete", characterId=template)
    assert holding(redis, INSULT) == {}


def test_a_batch_and_its_undo_tell_their_reason_until_it_is_redacted(gm, redis):
    jobs.run(gm, "characterBatchStart", count=2, save=True, reason=INSULT)
    gm.do("jobUndo", jobId=gm.campaign("jobs", "nodes { id }")["nodes"][0]["id"], reason=INSULT)
    saved, undone = gm.history()
    for each in (saved, undone):
        assert (each["reason"], each["summary"].endswith(f'"{INSULT}"')) == (INSULT, True)
    gm.do("eventRedact", eventId=saved["id"])
    assert holding(redis, INSULT) == {}


def test_an_erased_person_stays_out_of_the_chat_until_a_gm_gives_her_id_to_a_member(gm, redis):
    bot = Client(gm.url, gm.do("tokenCreate", role="PLAYER", label="Bot", delegate=True)["token"])
    person = bot.on_behalf_of("discord:4815162342")
    id = person.do("diceRoll", expression="1d6")["event"]["memberId"]
    gm.do("memberErase", memberId=id)
    assert person.denial("diceRoll", expression="1d6") == "FORBIDDEN"
    assert holding(redis, "4815162342") == {}
    gm.do("memberEdit", memberId=gm.invite().member_id, externalId=person.external_id)
    assert person.do("diceRoll", expression="1d6")["event"]["actor"] == "Ana"


def test_a_full_campaign_erases_each_thing_once(gm, ana, redis):
    hero, note = gm.knight()["id"], made(ana, "noteAdd", text=INSULT)
    with Api(redis.url, max_campaign_bytes=1) as full:
        gm = gm.at(full)
        redaction = made(gm, "eventRedact", eventId=note)
        gm.do("memberErase", memberId=ana.member_id)
        gm.do("characterDelete", characterId=hero)
        refusals = [gm.refusal("eventRedact", eventId=id) for id in (note, redaction)]
        refusals.append(gm.refusal("memberErase", memberId=ana.member_id))
    assert {each["code"] for each in refusals} == {"LIMIT_EXCEEDED"}


def test_a_full_server_erases(gm, ana, redis):
    ana.do("noteAdd", text=INSULT)
    with redis.client() as client:
        client.config_set("maxmemory", 1)
        try:
            gm.do("memberErase", memberId=ana.member_id)
            assert (holding(redis, INSULT), holding(redis, ADDRESS)) == ({}, {})
        finally:
            client.config_set("maxmemory", 0)


def test_the_operator_erases_and_replacing_the_campaign_with_its_backup_erases_again(
    gm, ana, redis, tmp_path
):
    def tirada(*arguments):
        done = run_tirada(*arguments, redis_url=redis.url)
        return done.stderr if done.returncode else None

    campaign, hero, foe = (
        gm.campaign("id"),
        gm.knight()["id"],
        gm.goblin(name="Gaznápiro", hidden=False)["id"],
    )
    note = made(gm, "noteAdd", text="zopenco")
    ana.do("commandRun", text=f"/macro a = tira 1d6 # {INSULT}", idempotencyKey="k")
    ana.do("commandRun", text="/a")
    gm.do("encounterStart", characterIds=[foe, hero])
    assert tirada("backup", tmp_path / "backup") is None
    gm.do("encounterEnd")
    assert "--yes" in tirada("erase", "event", campaign, note)
    assert "has no member" in tirada("erase", "member", campaign, foe, "--yes")
    for subject, id in (("event", note), ("member", ana.member_id), ("character", foe)):
        assert tirada("erase", subject, campaign, id, "--yes") is None
    words = ("zopenco", ADDRESS, INSULT, "Gaznápiro")
    assert [holding(redis, word) for word in words] == [{}] * 4
    assert [each["actor"] for each in gm.history()[-3:]] == ["Tirada"] * 3

    assert tirada("restore", tmp_path / "backup", "--replace") is None
    assert [holding(redis, word) for word in words] == [{}] * 4
    assert ana.denial("viewer") == "UNAUTHENTICATED"
    assert gm.do("encounterNext")["encounter"]["current"]["name"] == "Brunilda"


def test_no_read_gives_the_words_while_a_killed_erasure_waits_and_another_process_finishes_it(gm, ana, redis):
    lease, campaign = f"tirada:c:{gm.campaign('id')}:eraser", gm.campaign("id")
    notes = [made(ana, "noteAdd", text=f"{INSULT} {n}") for n in range(10)]
    with redis.client() as client:
        client.set(lease, "taken")  # So the API leaves it to the process below.
        gm.do("memberErase", memberId=ana.member_id)

        done = subprocess.run(
            [sys.executable, "-c", KILLED_HALFWAY, campaign],
            env=environment(redis_url=redis.url),
            check=False,
        )
        assert (done.returncode, client.persist(lease)) == (-signal.SIGKILL, True)
        stored = [
            INSULT.encode() in opened(each)[1]
            for each in client.zrange(f"tirada:c:{campaign}:history", 0, -1)
        ]
        assert 0 < stored.count(True) < len(notes)
        with gm.subscribed("events", "node { summary }", after="0") as feed:
            reads = [
                list(islice(feed, len(notes))),
                gm.history(),
                event(gm, notes[-1]),
                exported(gm).decode(),
            ]
        assert (INSULT in json.dumps(reads), gm.history(search=INSULT)) == (False, [])
        client.delete(lease)  # As it would lapse.
    assert holding(redis, INSULT) == {}


def test_a_backup_made_before_an_erasure_has_been_carried_out_has_none_of_its_words(gm, ana, redis, tmp_path):
    lease = f"tirada:c:{gm.campaign('id')}:eraser"
    ana.do("diceRoll", expression="1d6", idempotencyKey=ADDRESS)
    gm.do("commandRun", text=f"/tira 1d6 # {INSULT}", idempotencyKey="typed")
    typed = gm.history()[-1]["id"]
    with redis.client() as client:
        client.set(lease, "taken")
        gm.do("memberErase", memberId=ana.member_id)
        gm.do("eventRedact", eventId=typed, idempotencyKey="redaction")
        done = run_tirada("backup", tmp_path / "backup", redis_url=redis.url)
        client.delete(lease)
    kept = gzip.decompress((tmp_path / "backup").read_bytes()).decode()
    assert (done.returncode, ADDRESS in kept, INSULT in kept) == (0, False, False)
    assert ':redaction",' in kept


def test_an_erasure_that_races_with_play_loses_no_event_and_leaves_no_word(gm, ana, redis):
    hero = gm.knight()["id"]
    gm.do("characterAssign", characterId=hero, memberIds=[ana.member_id])
    edits = [
        made(ana, "characterEdit", characterId=hero, metadata=[{"key": f"{n}", "value": INSULT}])
        for n in range(30)
    ]
    gm.do("characterEdit", characterId=hero, name="Roi")
    acknowledged, erased = [], []

    def play(member):
        for n in count():
            answer = member.post('mutation { diceRoll(input: {expression: "1d6"}) { event { id } } }').json()
            if "errors" in answer or (erased and n > erased[0] + 20):
                return
            acknowledged.append(answer["data"]["diceRoll"]["event"]["id"])

    def undo():
        answers = (gm.call("eventUndo", eventId=id, select="event { id }")["event"] for id in edits)
        acknowledged.extend(each["id"] for each in answers if each)

    with Api(redis.url) as other, ThreadPoolExecutor() as pool:
        playing = [pool.submit(play, ana), pool.submit(play, gm.at(other)), pool.submit(undo)]
        try:
            wait_until(lambda: len(acknowledged) > 25)
            gm.at(other).do("memberErase", memberId=ana.member_id)
        finally:
            erased.append(len(acknowledged))
        for each in playing:
            each.result()
    assert set(acknowledged) <= {each["id"] for each in gm.history()}
    assert (holding(redis, ADDRESS), holding(redis, INSULT).keys() - {"records"}) == ({}, set())


def test_entered_dice_are_still_told_apart_after_a_redaction(gm):
    roll = made(gm, "diceRoll", expression="1d20", dice=faces(20))
    gm.do("eventRedact", eventId=roll)
    assert event(gm, roll, "summary permalink") == {
        "summary": "Roll (redacted): d20 [20], total 20. (entered dice)",
        "permalink": None,
    }
