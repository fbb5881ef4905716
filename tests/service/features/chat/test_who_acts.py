"""Whose a command is, and whose turn `/next` ends."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.chat import done, refused, typed


@pytest.fixture
def ana(gm):
    """The order is Trasgo 1, Trasgo 2 and Brunilda, who is Ana's."""
    knight = gm.knight()
    goblins = [gm.goblin(name=f"Trasgo {n}", hidden=False, maxHealth=900)["id"] for n in (1, 2)]
    gm.do("encounterStart", characterIds=[*goblins, knight["id"]])
    return gm.invite(characters=[knight])


def who_rolls(member, text="/prueba fuerza"):
    return done(member, text)["reply"].partition(" rolls")[0]


def test_on_an_npcs_turn_a_gms_command_is_that_npcs_unless_it_chose_another_in_that_turn(gm, ana):
    assert (who_rolls(gm), who_rolls(ana)) == ("Trasgo 1", "Brunilda")
    done(gm, "/as trasgo 1\n/next")
    assert done(gm, "/strike Brunilda -99")["reply"].startswith("Trasgo 2 strikes")
    done(gm, "/as trasgo 1")
    assert who_rolls(gm) == "Trasgo 1"
    done(gm, "/next")
    assert who_rolls(gm) == "Trasgo 1"
    done(gm, "/next\n/next")
    assert who_rolls(gm) == "Trasgo 2"


def test_that_choice_goes_with_an_export(api, gm, ana):
    done(gm, "/as trasgo 2")
    assert who_rolls(imported(api, exported(gm))) == "Trasgo 2"


def test_with_two_npcs_turns_at_once_the_gm_must_say_which(gm, ana):
    gm.do("encounterStart", characterIds=[gm.goblin(name="Lobo", hidden=False)["id"]])
    refused(gm, "/prueba fuerza", "INVALID_INPUT")
    assert who_rolls(gm, "/Lobo: prueba fuerza") == "Lobo"


def test_a_line_may_start_with_who_acts_for_that_line_alone(gm, ana):
    for text in (
        "Trasgo 2: prueba fuerza",
        "/Trasgo 2: prueba fuerza",
        "trasgo2: !check str",
        "Trasgo 2: 1d6",
    ):
        assert (who_rolls(gm, text), who_rolls(gm)) == ("Trasgo 2", "Trasgo 1")
    assert refused(ana, "Trasgo 2: prueba fuerza", "FORBIDDEN")["recognized"]
    assert 'The nearest is "Brunilda"' in refused(ana, "Brunlida: prueba fuerza", "NOT_FOUND")["reply"]


def test_next_with_a_name_ends_that_turn_and_no_other(gm, ana):
    refused(ana, "/siguiente Brunilda", "NOT_YOUR_TURN")
    assert done(gm, "/siguiente trasgo 1")["reply"] == "Round 1: Trasgo 2's turn."
    refused(gm, "/siguiente trasgo 1", "NOT_YOUR_TURN")
    done(gm, "Trasgo 2: siguiente")
    assert done(ana, "/next bru")["reply"] == "Round 2: Trasgo 1's turn."


def test_undo_takes_back_the_authors_own_events_one_by_one(gm, ana):
    done(gm, "/hiere Brunilda 2\n/hiere Brunilda 3")
    done(ana, "/tira 1d6")
    refused(ana, "/deshaz", "FORBIDDEN")
    for health in (15, 17):
        done(gm, "/deshaz")
        assert f"Health {health}/17" in done(ana, "/grupo")["reply"]
    refused(gm.invite("GM"), "/undo", "NOT_FOUND")


def test_a_player_is_refused_the_gms_commands_before_any_die_is_thrown(gm, ana):
    for text in ("/cura mí 1d6", "/concede 9 oro a mí", "/pnj Lobo 2 2 2 2 2 2", "/fin", "/estado mí feliz"):
        refused(ana, text, "FORBIDDEN")


def test_a_player_who_keeps_her_own_sheet_changes_that_one_and_no_other(gm, ana):
    assert "/heal" not in done(ana, "/help")["reply"]
    gm.do("campaignEdit", houseRules={"playersKeepSheets": True})
    assert "/heal" in done(ana, "/help")["reply"]
    done(ana, "/hiere mí 5\n/deshaz\n/concede 9 oro a mí\n/cura mí 1d6\n/estado mí feliz\n/levanta mí feliz")
    for text in ("/cura trasgo 1 1d6", "/concede 9 oro a trasgo 1"):
        refused(ana, text, "FORBIDDEN")


def test_the_table_learns_nothing_from_what_a_gm_prepares_or_mistypes(gm, ana):
    done(gm, "/pnj Dragón 9 9 9 9 9 9")
    gm.do("itemDefine", name="Garra", hidden=True, price=1)
    gm.do("spellDefine", name="Aliento", hidden=True)
    for text in (
        "/copia 2 dragón",
        "/copia 2 dargon",
        "/cura dragón 1d6",
        "/hiere dragón",
        "/concede garra a dragón",
        "/enseña aliento a dragón",
        "/estado dragón dormido",
        "/pnj Dragón 9 9",
        "/vende garra",
        "/deshaz",
    ):
        answer = typed(gm, text)
        assert (answer["reply"], bool(answer["privateReply"])) == ("The answer is private.", True), text
    for text in ("/tienda", "/conjuros", "/grupo"):
        assert done(gm, text)["reply"] == done(ana, text)["reply"]
        assert not any(word in done(ana, text)["reply"] for word in ("Dragón", "Garra", "Aliento"))
    assert "Aliento" in done(gm, "/conjuros")["privateReply"]
