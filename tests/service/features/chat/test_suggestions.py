"""`commandSuggestions`."""

import pytest

from tests.support.chat import done
from tests.support.client import new_campaign


@pytest.fixture(scope="module")
def table(api):
    gm = new_campaign(api)
    ana = gm.invite(characters=[gm.knight()])
    done(gm, "/crea Roi cazador\n/pnj 2 Trasgo 3 2 2 2 1 1\n/presenta trasgos\n/pnj Trasgo Rey 5 5 5 5 5 5")
    done(gm, "/macro emboscada = pega Roi")
    done(ana, "/macro pegote = pega")
    gm.do("itemDefine", name="Escama", hidden=True, price=1)
    gm.do("spellDefine", name="Aliento", hidden=True)
    return gm.speaking("es"), ana.speaking("es")


def suggested(member, text, **given):
    return [each["text"] for each in member.call("commandSuggestions", text=text, **given)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("/peg", ["/pegote", "/pega"]),
        ("ven", ["/vende"]),
        ("!sho", ["!shoot", "!shop"]),
        ("/secreto pru", ["/secreto prueba"]),
        ("/pega tr", ["/pega Trasgo 1", "/pega Trasgo 2"]),
        ("/pegote al trasgo ", ["/pegote al Trasgo 1", "/pegote al Trasgo 2"]),
        ("/pega trasgo 2 con h", ["/pega trasgo 2 con Hacha"]),
        ("/strike trasgo 2 with ax", ["/strike trasgo 2 with Axe"]),
        ("/prueba fuerza dif", ["/prueba fuerza Difícil"]),
        ("/compra escudo, 2 ant", ["/compra escudo, 2 Antorcha (30 min)"]),
        ("/compra peto de c", ["/compra Peto de cuero"]),
        ("/vende y", ["/vende Yelmo"]),
        ("/da 5 oro a r", ["/da 5 oro a Roi"]),
        ("/crea Iria caz", ["/crea Iria Cazador"]),
        ("/tira 1d6\n/reglas car", ["/reglas Carga"]),
        ("/tira 2d6+@fue", ["/tira 2d6+@Fuerza"]),
        ("Brunilda: equipa ha", ["Brunilda: /equipa Hacha"]),
        ("/bailar ", []),
    ],
)
def test_a_suggestion_is_a_whole_line(table, text, lines):
    assert suggested(table[1], text) == lines


def test_a_player_is_suggested_nothing_hidden_and_none_of_the_gms_own(table):
    gm, ana = table
    for text, word in [
        ("/pega ", "Trasgo Rey"),
        ("/concede esc", "Escama"),
        ("/enseña ", "Aliento"),
        ("/e", "emboscada"),
        ("/p", "pnj"),
        ("Trasgo 1: /tira 1d6+@", "Fuerza"),
    ]:
        assert [any(word in line for line in suggested(each, text)) for each in (gm, ana)] == [True, False], (
            text
        )


def test_there_are_as_many_as_were_asked_for_and_some_with_no_token(table, stranger):
    assert [len(suggested(table[0], "", **given)) for given in ({}, {"first": 3}, {"first": 0})] == [25, 3, 0]
    assert suggested(stranger, "/") == ["/roll", "/odds", "/help"]


def test_the_d12_game_suggests_what_is_on_the_sheet(d12_gm):
    done(d12_gm, "/crea Uxía: Destreza 3; Pelea 3; Vida 9; armas: Espada (1d8); dones: Sanar")
    for text, line in [("/prueba destreza p", "Pelea"), ("/daño e", "Espada"), ("/don s", "Sanar")]:
        assert suggested(d12_gm, text) == [text[:-1] + line]


def test_after_who_acts_a_half_typed_verb_is_completed(gm):
    gm.goblin(), gm.goblin(name="Lobo", hidden=False)
    ana = gm.invite()
    assert suggested(gm, "Lobo: str") == ["Lobo: /strike"]
    assert suggested(gm, "Trasgo: str") == ["/Trasgo: /strike"]
    assert "Trasgo" in done(gm, *suggested(gm, "Trasgo: shee"))["privateReply"]
    assert ana.call("commandSuggestions", text="Trasgo: str") == []
