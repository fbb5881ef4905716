"""`reply` holds only what an observer may see, whoever typed."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.chat import done, refused, typed
from tests.support.client import new_campaign

IN_PRIVATE = "The answer is private."


@pytest.fixture
def ana(gm):
    """Trasgo 1 and 2 are on stage with hidden sheets. Trasgo Rey and Dragón are off it."""
    knight = gm.knight()
    seen = [gm.goblin(name=f"Trasgo {n}", hidden=True, maxHealth=777)["id"] for n in (1, 2)]
    gm.do("npcReveal", characterIds=seen, visibility="ON_STAGE")
    unseen = [gm.goblin(name=name, hidden=True, maxHealth=777)["id"] for name in ("Trasgo Rey", "Dragón")]
    gm.do("encounterStart", characterIds=[*reversed(unseen), *seen, knight["id"]])
    return gm.invite(characters=[knight])


def test_a_player_cannot_tell_one_off_stage_from_nobody(api, gm, ana):
    empty = new_campaign(api)
    other = empty.invite(characters=[empty.knight()])
    for n in (1, 2):
        empty.goblin(name=f"Trasgo {n}", hidden=False)
    for text in (
        "/pega dragón",
        "/pega dra",
        "/pega dargon",
        "/ficha trasgo",
        "/soy trasgo r",
        "/prob pega d",
    ):
        assert typed(ana, text) == typed(other, text)


def test_what_only_a_gm_may_know_goes_in_private(gm, ana):
    done(gm, "/soy brunilda")
    for text, secret, public in [
        ("/ficha trasgo", "Trasgo Rey", IN_PRIVATE),
        ("/ficha dargon", "Dragón", IN_PRIVATE),
        ("/ficha dra", "777", IN_PRIVATE),
        ("/ficha trasgo 1", "777", IN_PRIVATE),
        ("/prob pega trasgo 1", "Hit", IN_PRIVATE),
        ("/turno", "Dragón", typed(ana, "/turno")["reply"]),
        ("/soy dra", "Dragón", IN_PRIVATE),
        ("/prob 1d6+@salud máxima", "1d6+777", IN_PRIVATE),
        ("/dispara brunilda a 9 m", "Dragón", IN_PRIVATE),
        ("/tira 1d6+@salud+", "Position", IN_PRIVATE),
    ]:
        answer = typed(gm, text)
        assert (answer["reply"], secret in answer["privateReply"]) == (public, True), text


@pytest.mark.parametrize("plays", ["brunilda", "trasgo 1"])
def test_the_table_cannot_tell_a_name_off_stage_from_a_gms_typo(api, gm, ana, plays):
    empty = new_campaign(api)
    empty.knight()
    seen = [empty.goblin(name=f"Trasgo {n}", hidden=True)["id"] for n in (1, 2)]
    empty.do("npcReveal", characterIds=seen, visibility="ON_STAGE")
    done(gm, f"/soy {plays}"), done(empty, f"/soy {plays}")
    for text in (
        "/ficha dragón",
        "/ficha dargon",
        "/ficha trasgo",
        "/secreto ficha dragón",
        "/prob pega trasgo rey",
        "/pega dragón con",
        "/dispara dragón a 9 m",
        "/soy dragón",
    ):
        assert typed(gm, text)["reply"] == typed(empty, text)["reply"], text


@pytest.fixture(scope="module")
def twins(api):
    """Only the first has secrets."""
    gms = [new_campaign(api) for _ in range(2)]
    for gm in gms:
        gm.conjurer(name="Maruxa")
        gm.goblin(hidden=False)
        gm.do("npcReveal", characterIds=[gm.goblin(name="Lobo")["id"]], visibility="ON_STAGE")
    for name in ("Grifo", "Lobo Rey", "Dama con Velo"):
        gms[0].goblin(name=name)
    gms[0].do("itemDefine", name="Garra", damage="1d6", price=999, hidden=True)
    gms[0].do("spellDefine", name="Aliento", hidden=True)
    return gms


@pytest.mark.parametrize(
    "messages",
    [
        ["/soy Grifo\n/tira 1d1\n/ficha\n/tira 1d1+1"],
        ["/soy Grifo", "/tira 1d1", "/ficha", "/soy", "/prob prueba fuerza", "/prueba"],
        ["Grifo: /ficha", "Grifo: ficha", "Grifo: prob 1d6", "Gryfo: prueba fuerza", "/Grifo: hiere Maruxa"],
        ["Grifo: pega Nadie", "Grifo: prueba", "Grifo: compra cuchillo", "Grifo: soy", "Grifo: tira 1d6/0"],
        ["Grifo: secreto tira 1d6", "Grifo: /hiere Maruxa", "Grifo: /guarda cuchillo"],
        ["Grifo: pega Nadie\n/tira 1d1", "Grifo: dispara Maruxa a 9 m\n/tira 1d1"],
        ["/ficha lob", "/prob pega lob", "/pega Dama con Velo con"],
        ["/compra garra\n/tira 1d1", "/compra gara", "/pega trasgo con garra", "/pega trasgo con gara"],
        ["/conjura aliento", "/conjura alento", "/prob conjura alento"],
    ],
    ids=lambda messages: messages[0],
)
def test_what_a_gm_types_before_the_table_neither_confirms_a_secret_nor_hints_at_one(twins, messages):
    def heard(gm):
        done(gm, "/soy Maruxa")
        return [each["recognized"] and each["reply"] for each in (typed(gm, text) for text in messages)]

    assert heard(twins[0]) == heard(twins[1])


@pytest.mark.parametrize("text", ["Grifo: pega Nadie", "Grifo: dispara Maruxa a 9 m"])
def test_a_refused_roll_of_one_off_stage_passes_for_prose(twins, text):
    for gm in twins:
        answer = typed(gm, text, idempotencyKey=text)
        assert not answer["recognized"]
        assert (
            answer["reply"]
            == 'No character "Grifo" is on stage. To name any other, start the line with a slash.'
        )


def test_one_off_stage_needs_no_mark_to_roll_and_a_plain_roll_does_not_name_it(gm):
    gm.knight(), gm.goblin(name="Grifo")
    observer = gm.invite("OBSERVER")
    for text in ("Grifo: tira 1d1", "/Grifo: tira 1d1"):
        answer = done(gm, text)
        assert (answer["recognized"], answer["reply"]) == (True, "1d1: [1] = 1")
    assert b"Grifo" not in exported(observer)
    first, again = (done(gm, "Grifo: pega Brunilda", idempotencyKey="k") for _ in range(2))
    assert (first["recognized"], first["reply"], again) == (True, observer.history()[-1]["summary"], first)


def test_a_gm_whose_choice_was_refused_plays_nobody_until_the_next(api, gm):
    gm.knight()
    refused(gm, "/soy Grifo", "NOT_FOUND")
    for each in (gm, imported(api, exported(gm))):
        assert "/as: Brunilda" in refused(each, "/prueba fuerza", "INVALID_INPUT")["privateReply"]
    done(gm, "/soy bru\n/prueba fuerza")


def test_an_open_blow_at_one_off_stage_is_told_as_it_happened(gm, ana):
    done(gm, "/soy brunilda")
    assert done(gm, "/pega dragón")["reply"] == ana.history()[-1]["summary"]


def test_the_reply_to_a_gms_roll_is_what_an_observer_reads_in_the_history(gm, ana):
    observer = gm.invite("OBSERVER")
    done(gm, "/soy trasgo 1")
    assert done(gm, "/siguiente")["reply"] == IN_PRIVATE  # From one who is off stage to another.
    for text in ("/pega brunilda", "/tira 1d6+@salud", "/prueba fuerza", "/siguiente"):
        answer = done(gm, text)
        assert answer["reply"] == observer.history()[-1]["summary"]
    assert "777" in done(gm, "/tira 1d6+@salud")["privateReply"]


def test_a_plain_roll_brings_nobody_on_stage(gm, ana):
    done(gm, "/soy dragón")
    assert done(gm, "/tira 1d6", 4)["reply"] == "1d6: [4] = 4 (entered dice)"
    refused(ana, "/ficha dragón", "NOT_FOUND")


def test_a_hidden_sheet_is_closed_to_players_and_so_are_its_odds(ana):
    for text in ("/ficha trasgo 1", "/prob pega trasgo 1"):
        answer = refused(ana, text, "FORBIDDEN")
        assert (answer["reply"], answer["privateReply"]) == ("The sheet of Trasgo 1 is hidden.", None)


def test_all_of_a_secret_roll_is_private(ana, stranger):
    for member in (ana, stranger):
        for text in ("/secreto tira 2#1d66", "/secreto prob 1d66", "/secreto 20#1d66 # " + "a" * 200):
            answer = done(member, text)
            assert (answer["reply"], "d66" in answer["privateReply"]) == (IN_PRIVATE, True)


def test_macros_are_not_shown_to_the_table(gm, ana):
    done(gm, "/soy brunilda")
    done(gm, "/macro emboscada = pega lobo")
    for text, secret in [
        ("/macro", "emboscada"),
        ("/macro emb", "lobo"),
        ("/macro enboscada", "emboscada"),
        ("/emb", "lobo"),
        ("/embsocada", "emboscada"),
    ]:
        answer = typed(gm, text)
        assert (secret in answer["reply"], secret in answer["privateReply"]) == (False, True), text
