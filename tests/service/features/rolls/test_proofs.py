"""Proofs and permalinks, checked as a stranger would."""

import base64
import json

import httpx
import jwt
import pytest
from typer.testing import CliRunner

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import faces, new_campaign
from tests.support.processes.servers import Api, RedisServer, run_tirada
from tirada_cli.main import app

SHOWN = "event { id proof permalink }"


def keys_of(client):
    return httpx.get(f"{client.url}/.well-known/jwks.json").json()


def claims_of(proof, keys):
    key = jwt.PyJWKSet.from_dict(keys)[jwt.get_unverified_header(proof)["kid"]]
    return jwt.decode(proof, key, ["EdDSA"])


def with_a_face_changed(proof):
    head, body, signature = proof.split(".")
    claims = json.loads(base64.urlsafe_b64decode(body + "=="))
    claims["faces"][0] = claims["faces"][0] % 6 + 1
    return ".".join(
        [head, base64.urlsafe_b64encode(json.dumps(claims).encode()).decode().rstrip("="), signature]
    )


def test_a_stock_library_accepts_a_proof_and_refuses_it_with_one_face_changed(gm):
    ana = gm.invite()
    rolled = ana.do(
        "diceRoll", expression="2d6+3", reason="saltar", select=f"roll {{ total dice {{ face }} }} {SHOWN}"
    )
    claims = claims_of(rolled["event"]["proof"], keys_of(gm))
    assert claims["faces"] == [die["face"] for die in rolled["roll"]["dice"]]
    assert [claims[name] for name in ("total", "eventId", "memberId", "campaignId", "reason")] == [
        rolled["roll"]["total"],
        rolled["event"]["id"],
        ana.call("viewer")["memberId"],
        gm.token.split("_")[1],
        "saltar",
    ]
    with pytest.raises(jwt.InvalidSignatureError):
        claims_of(with_a_face_changed(rolled["event"]["proof"]), keys_of(gm))


def test_entered_seeded_secret_and_imported_rolls_have_none(api, gm, d12_gm):
    none = {"proof": None, "permalink": None}
    for given in ({"dice": faces(3)}, {"dice": {"seed": "a"}}, {"secret": True}):
        assert gm.do("diceRoll", expression="1d6", select=SHOWN, **given)["event"].items() >= none.items()
        assert (
            d12_gm.do("d12DamageRoll", damage="1d6", select=SHOWN, **given)["event"].items() >= none.items()
        )
    assert d12_gm.do("d12DamageRoll", damage="1d6", select=SHOWN)["event"]["proof"]
    assert gm.do("diceRoll", expression="7", select=SHOWN)["event"]["proof"] is None

    real = gm.do("diceRoll", expression="1d6", select=SHOWN)["event"]
    copy = imported(api, exported(gm).replace(real["id"].encode(), b"3000000000000000"))
    assert copy.call("event", "proof permalink", id="3000000000000000") == none
    assert copy.do("diceRoll", expression="1d6", select=SHOWN)["event"]["proof"]


def test_a_proof_tells_nothing_of_a_hidden_sheet_even_to_a_gm(gm):
    check = gm.do("checkRoll", characterId=gm.goblin()["id"], attribute="DEXTERITY", select=SHOWN)["event"]
    claims = claims_of(check["proof"], keys_of(gm))
    seen = gm.invite("OBSERVER").call("event", id=check["id"])
    assert (claims["summary"], claims["total"]) == (seen["summary"], seen["result"]["check"]["total"])
    assert claims["summary"] != gm.call("event", id=check["id"])["summary"]


def test_a_permalink_shows_its_roll_as_text_and_opens_no_other(gm):
    event = gm.do("diceRoll", expression="1d6", reason="<script>x</script>", select=SHOWN)["event"]
    other = gm.do("diceRoll", expression="1d6", select=SHOWN)["event"]
    page = httpx.get(event["permalink"]).text
    assert ("&lt;script&gt;x" in page, "<script" in page, "se deshizo" in page) == (True, False, False)
    assert page.partition("<body>")[2].count("&lt;script&gt;x") == 1
    gm.do("eventUndo", eventId=event["id"])
    assert "se deshizo" in httpx.get(event["permalink"]).text
    assert httpx.get(event["permalink"].replace(event["id"], other["id"])).status_code == 404


def test_verify_needs_only_the_saved_keys(gm, tmp_path):
    proof, keys = gm.do("diceRoll", expression="1d6", select=SHOWN)["event"]["proof"], tmp_path / "jwks.json"
    keys.write_text(json.dumps(keys_of(gm)))

    def verify(text):
        return CliRunner().invoke(app, ["verify", text, "--keys", str(keys)])

    (saved := tmp_path / "proof.json").write_text(json.dumps(proof))
    for text in (f" {proof[:70]}\n{proof[70:]}", json.dumps(proof), str(saved)):
        assert json.loads(verify(text).stdout) == claims_of(proof, keys_of(gm))
    for text, cause in ((with_a_face_changed(proof), "has been changed"), (proof[:90], "not a whole proof")):
        assert (verify(text).exit_code, cause in verify(text).stderr) == (1, True)
    keys.write_text("[1]")
    assert "not a set of keys" in verify(proof).stderr


def test_a_withdrawn_key_proves_and_links_nothing_and_no_restore_brings_it_back(tmp_path):
    with RedisServer() as redis, Api(redis.url) as api, redis.client() as client:

        def tirada(*arguments):
            assert run_tirada(*arguments, redis_url=redis.url).returncode == 0

        def kids():
            return [key["kid"] for key in keys_of(gm)["keys"]]

        gm = new_campaign(api)
        leaked = gm.do("diceRoll", expression="1d6", select=SHOWN)["event"]
        tirada("backup", tmp_path / "before")
        tirada("replace-key")
        sound = gm.call("event", "proof permalink", id=leaked["id"])
        second, first = kids()
        mistyped = run_tirada("replace-key", "--withdraw", "x", redis_url=redis.url)
        assert (mistyped.returncode, first in mistyped.stderr, kids()) == (1, True, [second, first])

        tirada("replace-key", "--withdraw", first)
        tirada("backup", tmp_path / "after")
        third, _ = kids()
        tirada("restore", tmp_path / "before", "--replace")
        assert kids() == [third, second]
        for order in (("before", "after"), ("after", "before")):
            client.flushall()
            for name in order:
                tirada("restore", tmp_path / name, "--replace")
            assert first not in kids()
        assert [httpx.get(each["permalink"]).status_code for each in (leaked, sound)] == [404, 200]
        assert claims_of(sound["proof"], keys_of(gm))["eventId"] == leaked["id"]

        tirada("replace-key", "--withdraw", "all")
        assert len(kids()) == 1
        assert claims_of(gm.call("event", "proof", id=leaked["id"])["proof"], keys_of(gm))


def test_proofs_and_links_stay_good_after_a_new_key_and_a_restore(tmp_path):
    with RedisServer() as redis, Api(redis.url) as api, redis.client() as client:
        gm = new_campaign(api)
        old = gm.do("diceRoll", expression="1d6", select=SHOWN)["event"]
        for command in (["replace-key"], ["backup", tmp_path / "backup"]):
            assert run_tirada(*command, redis_url=redis.url).returncode == 0
        client.flushall()
        assert run_tirada("restore", tmp_path / "backup", redis_url=redis.url).returncode == 0

        new = gm.call("event", "proof", id=old["id"])["proof"]
        assert jwt.get_unverified_header(new)["kid"] != jwt.get_unverified_header(old["proof"])["kid"]
        assert claims_of(new, keys_of(gm)) == claims_of(old["proof"], keys_of(gm))
        assert httpx.get(old["permalink"]).status_code == 200
