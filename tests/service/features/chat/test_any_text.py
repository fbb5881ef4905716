"""Any text gets a reply."""

import re
from collections import Counter
from random import Random

import pytest

from tests.support.campaigns.tables import laid_table
from tirada_service.features.chat.verbs import all_verbs

LINES = 300
VERBS = [word for verb in all_verbs() for word in (verb.word.es, verb.word.en)] + ["m", "", "r"]
PIECES = [
    *("a", "al", "at", "con", "with", "y", "en", "contra", "mí", "voluntario", "a cubierto", "(guardado)"),
    *("trasgo", "lobo", "maruxa", "aldara", "rayo", "fuego", "calor", "fuerza", "destreza", "pelea", "vida"),
    *("difícil", "cuchillo", "2 antorchas", "20 m", "7,5", "0", "+1", "-3", "9" * 9, "9" * 12, "9" * 400),
    *("2d6", "1d6+3", "d20", "4dF", "1d6!", "1d6/(1d2-1)", "99d99", "5d10cs>=8", "max(1d4,2)", "3#", "20#"),
    *("@fuerza", "+@vida", "@", "#", ";", ">=", "≥", "=", "m =", ",", ".", "[", "]", "(", ")", "+", "-", "/"),
    *(
        "{x}",
        "{",
        "%s",
        "\\",
        "**",
        "\n",
        "\t",
        "\x00",
        "\u200b",
        "\u202e",
        "\u0301",
        "🎲" * 300,
        "٣",
        "²",
        "İ",
        "ß",
    ),
    *("“", "»", '"', ":", "[[", "]]", "vs 12", "\n/", "grupo", "trasgos", "5 oro", "2 asaltos", "cazador"),
    *VERBS,
]


def line(random, system):
    """An example with some of its words changed, or a verb and anything."""
    verb = random.choice([each for each in all_verbs() if each.system in (None, system)])
    example = re.sub("Roi|Uxía", "mí", verb.usage[random.choice(["ES", "EN"])])
    words = example.split() if random.random() < 0.7 else ["/" + random.choice(VERBS)]
    for _ in range(random.randrange(4)):
        place = random.randint(1, len(words))
        words[place : place + random.randrange(2)] = [random.choice(PIECES)]
    return "".join(word + random.choice([" "] * 12 + [""]) for word in words)


@pytest.mark.parametrize("system", ["TWO_D6", "D12"])
def test_any_text_gets_a_reply_that_fits_a_message(api, stranger, system):
    table, random, seen = laid_table(api, system), Random(system), Counter()
    table.gm.do("npcReveal", characterIds=[table.foe], visibility="ON_STAGE")
    table.gm.do("encounterStart", characterIds=[table.hero, table.foe])
    for number in range(LINES):
        member = random.choice([table.gm, table.gm, table.player, table.player, table.observer, stranger])
        text = line(random, system)
        response = member.http("POST", "/v1/commands", json={"text": text, "idempotencyKey": str(number)})
        assert response.status_code == 200, (text, response.text)
        answer = response.json()
        for reply in (answer["reply"], answer["privateReply"] or " "):
            assert 0 < len(reply.encode("utf-16-le")) <= 4_000, text
        hints = member.http("GET", "/v1/command-suggestions", params={"text": text[: random.randrange(40)]})
        assert hints.status_code == 200 or "\x00" in text, (text, hints.text)
        seen["refused" if answer["userErrors"] else "rolled" if answer["events"] else "answered"] += 1
    assert min(seen[each] for each in ("refused", "rolled", "answered")) >= 10, seen
