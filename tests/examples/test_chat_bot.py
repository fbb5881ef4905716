import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from examples.chat_bot import escaped, handle, key_of
from tests.support.chat import LosingAnswers
from tests.support.client import Client
from tests.support.processes.servers import environment

SCRIPT = Path(__file__).parents[2] / "examples" / "chat_bot.py"


@pytest.fixture
def bot(gm):
    return Client(gm.url, gm.do("tokenCreate", role="GM", label="Bot", delegate=True)["token"])


class Channel:
    """It delivers each message twice, and loses the first answer to every fifth."""

    def __init__(self, bot):
        self.line = LosingAnswers(0)
        self.client = httpx.Client(base_url=bot.url, headers=bot.headers, transport=self.line)
        self.messages, self.posted = [], []

    def says(self, name, text):
        self.messages.append(message := (str(len(self.messages)), f"chat:{name}", name, text))
        self.line.to_lose = len(self.messages) % 5 == 0
        first, again = (handle(self.client, *message) for _ in range(2))
        assert first == again
        self.posted.append(first[0] or "")
        return first


def member_of(gm, name):
    return gm.campaign("members", externalId=f"chat:{name}", select="nodes { id }")["nodes"][0]["id"]


def test_an_evening_of_messages_delivered_twice_does_each_thing_once(gm, bot):
    gm.do("memberEdit", memberId=gm.call("viewer")["memberId"], externalId="chat:Olalla")
    party = {"Ana": gm.knight(), "Roi": gm.hunter(), "Sabela": gm.conjurer()}
    gm.do("spellDefine", name="Rayo", damage="1")
    gm.do("spellLearn", characterId=party["Sabela"]["id"], spell="Rayo")
    goblins = [gm.goblin(name=f"Trasgo {n}", hidden=True, maxHealth=7777)["id"] for n in (1, 2)]
    gm.goblin(name="Dragón", hidden=True)
    channel = Channel(bot)
    with channel.client:
        assert channel.says("Ana", "buenas noches") == [None, None]
        assert channel.says("Ana", "!play una jota") == [None, None]
        for name, character in party.items():
            assert "Ask the GM" in channel.says(name, "/ficha")[0]
            gm.do("characterAssign", characterId=character["id"], memberIds=[member_of(gm, name)])
        gm.do("npcReveal", characterIds=goblins, visibility="ON_STAGE")
        gm.do("encounterStart", characterIds=[*(each["id"] for each in party.values()), goblins[0]])
        start = len(gm.history())

        evening = [
            ("Ana", "/ayuda", []),
            ("Ana", "/soy Brunilda", []),
            ("Ana", "/compra 2 antorchas", ["equipmentBuy"]),
            ("Ana", "/tira 2d6+@fuerza >= 12 # derribar la puerta", ["diceRoll"]),
            ("Roi", "!secret check perception", ["checkRoll"]),
            ("Roi", "/roll 3#2d6", ["diceRoll"] * 3),
            ("Ana", "/prob prueba fuerza difícil", []),
            ("Ana", "/macro hachazo = pega trasgo 1 con hacha", []),
            ("Roi", "/hachazo", []),
            ("Ana", "/hachazo", ["meleeRoll"]),
            ("Ana", "/siguiente", ["encounterNext"]),
            ("Roi", "/shoot trasgo at 20 m", []),
            ("Roi", "/shoot trasgo 2 at 20 m", ["shotRoll"]),
            ("Roi", "/next", ["encounterNext"]),
            ("Sabela", "/conjura rayo a trasgo 2", ["castRoll"]),
            ("Olalla", "/siguiente", ["encounterNext"]),
            ("Olalla", "/soy trasgo 1", []),
            ("Olalla", "/pega brunilda -99", ["meleeRoll"]),
            ("Olalla", "/ficha", []),
            ("Olalla", "/ficha dra", []),
            ("Sabela", "/turno", []),
        ]
        answers = {text: channel.says(name, text) for name, text, _ in evening}
        expected = [(name, kind) for name, _, kinds in evening for kind in kinds]
        assert [(each["actor"], each["kind"]) for each in gm.history()[start:]] == expected

        assert answers["/turno"][0].startswith("Round 1: Trasgo 1's turn.")
        assert "Íñigo" in answers["!secret check perception"][1]
        assert "7777" in answers["/ficha"][1]
        assert not any(word in line for word in ("/7777", "Dragón") for line in channel.posted)

        gm.do("memberRemove", memberId=member_of(gm, "Roi"))
        assert channel.says("Roi", "/roll 1d6") == [None, "The GM has removed that person from the campaign."]


def test_two_chats_that_number_their_messages_alike_get_a_roll_each(gm, bot):
    with httpx.Client(base_url=bot.url, headers=bot.headers, trust_env=False) as client:
        for chat in (-100, -200, -200):
            handle(client, key_of(chat, 1), "telegram:7", "Ana", "I jump: [[1d20]]")
    assert len(gm.history(kind="diceRoll")) == 2


def test_what_people_typed_stays_text_in_markdown():
    assert escaped("2*3*4 @everyone ||x||") == "2\\*3\\*4 @\u200beveryone \\|\\|x\\|\\|"


def test_it_runs_as_its_first_lines_say(gm, bot):
    variables = environment(url=bot.url, token=bot.token) | {"NO_PROXY": "127.0.0.1"}
    said = subprocess.check_output(
        [sys.executable, SCRIPT, "m1", "chat:7", "Ana", "/roll 2d6+3"], env=variables, text=True
    )
    assert [said.strip()] == [event["publicSummary"] for event in gm.history(kind="diceRoll")]
