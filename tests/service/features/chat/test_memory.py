"""What is remembered: a member's character and macros, and what each message came to."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.chat import done, refused, typed


def test_one_character_needs_no_choosing_and_several_do(gm):
    knight, hunter = gm.knight(), gm.hunter()
    ana, roi = gm.invite(characters=[knight]), gm.invite(characters=[knight, hunter])
    assert done(ana, "/prueba fuerza")["reply"].startswith("Brunilda")
    assert "/as: Brunilda or Íñigo." in refused(roi, "/prueba fuerza", "INVALID_INPUT")["reply"]
    for text, name in [("/soy Brunilda", "Brunilda"), ("/as inigo", "Íñigo")]:
        assert done(roi, text)["reply"] == f"You play {name}."
        assert done(roi, "/prueba fuerza")["reply"].startswith(name)
    gm.do("characterAssign", characterId=hunter["id"], memberIds=[])
    assert done(roi, "/soy")["reply"] == "You play Brunilda."
    refused(gm.invite(), "/prueba fuerza", "NOT_FOUND")


def test_a_macro_is_its_members_own(gm):
    ana, roi = gm.invite(characters=[gm.knight()]), gm.invite()
    gm.goblin(hidden=False, maxHealth=900)
    done(ana, "/macro hachazo = pega trasgo con hacha")
    for text in ("/hachazo", "!HACH", "/hachazo +1 # por la espalda"):
        assert [each["kind"] for each in done(ana, text)["events"]] == ["meleeRoll"]
    assert gm.history()[-1]["reason"] == "por la espalda"
    assert done(ana, "/prob hachazo -1") == done(ana, "/prob pega trasgo con hacha -1")
    refused(roi, "/hachazo", "NOT_FOUND")

    done(ana, "/macro Hachazo=/roll 2#1d6 # dos")
    assert done(ana, "/macro")["privateReply"] == "/Hachazo"
    assert len(done(ana, "/secreto hachazo")["events"]) == 2
    done(ana, "/macro hachazo =")
    refused(ana, "/hachazo", "NOT_FOUND")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("/macro dos = uno", "INVALID_INPUT"),
        ("/macro dos = secreto /dos", "INVALID_INPUT"),
        ("/macro dos = macro tres = tira 1d6", "INVALID_INPUT"),
        ("/macro dos = bailar", "NOT_FOUND"),
        ("/macro tira = prueba fuerza", "INVALID_INPUT"),
        ("/macro d20 = tira 1d20+1", "INVALID_INPUT"),
        ("/macro dos palabras = tira 1d6", "INVALID_INPUT"),
        ("/macro larga = tira " + "1+" * 250, "LIMIT_EXCEEDED"),
    ],
)
def test_a_macro_that_could_not_work_is_not_saved(gm, text, code):
    done(gm, "/macro uno = tira 1d6")
    refused(gm, text, code)
    assert done(gm, "/macro")["privateReply"] == "/uno"


def test_a_member_has_a_hundred_macros_and_an_observer_none(gm):
    for n in range(100):
        done(gm, f"/macro m{n} = tira {n}")
    refused(gm, "/macro otra = tira 1", "LIMIT_EXCEEDED")
    done(gm, "/macro m7 = tira 70")
    assert done(gm, "/m7")["reply"] == "70 = 70"
    refused(gm.invite("OBSERVER"), "/macro m = prob 1d6", "FORBIDDEN")


def test_they_go_with_an_export_and_a_players_holds_only_its_own(api, gm):
    ana = gm.invite(characters=[gm.knight()])
    gm.hunter()
    done(ana, "/macro embestida = prueba fuerza")
    done(gm, "/soy íñigo")
    done(gm, "/macro acecho = prueba agudeza")
    assert done(imported(api, exported(gm)), "/acecho")["reply"].startswith("Íñigo")
    assert [word in exported(ana) for word in (b"embestida", b"acecho")] == [True, False]


def test_a_message_that_comes_again_gets_its_first_answer_whatever_has_changed(gm):
    knight, _, goblin = gm.knight(), gm.hunter(), gm.goblin(hidden=False, maxHealth=900)
    texts = ["/soy bru", "/macro x = tira 3#9d9+@fuerza", "/x", "/pega tras", "/soy íñigo", "/macro x ="]
    keys = ["k" * 254 + str(n) for n in range(len(texts))]
    first = [done(gm, text, idempotencyKey=key) for text, key in zip(texts, keys, strict=True)]
    gm.do("attributesSet", characterId=knight["id"], strength=9)
    gm.do("characterArchive", characterId=goblin["id"])
    end = gm.campaign("cursor")
    assert [done(gm, text, idempotencyKey=key) for text, key in zip(texts[:4], keys, strict=False)] == first[
        :4
    ]
    assert gm.campaign("cursor") == end
    assert done(gm, "/soy")["reply"] == "You play Íñigo."
    refused(gm, "/x", "NOT_FOUND")
    refused(gm, "/tira 1d6", "IDEMPOTENCY_KEY_REUSED", idempotencyKey=keys[2])


def test_a_retry_finishes_the_rolls_that_were_left(gm):
    """The first roll stands for one that was made before the server was lost."""
    made = gm.do("diceRoll", expression="9d100", idempotencyKey="m1", actorLabel="Ana")["event"]
    events = typed(gm, "/tira 3#9d100", idempotencyKey="m1", actorLabel="Ana")["events"]
    assert events[0]["id"] == made["id"]
    assert [(each["idempotencyKey"], each["actor"]) for each in gm.history(kind="diceRoll")] == [
        ("m1", "Ana"),
        ("m1#2", "Ana"),
        ("m1#3", "Ana"),
    ]
