"""A command does just what its action does, in either language and however it is typed."""

import re

import pytest

from tests.support.chat import done, refused, typed
from tests.support.client import faces, new_campaign


class Table:
    """Ana plays Brunilda, or Aldara in the d12 game. HERO, ONE and TWO stand for ids."""

    def __init__(self, api, system):
        self.gm = gm = new_campaign(api, system, playersEnterDice=True)
        if system == "D12":
            hero = gm.mage()
            wolf = {"name": "Trasgo", "count": 2, "counters": [{"name": "Vida", "value": 50}]}
            foes = gm.do("d12NpcCreate", hidden=False, **wolf)["characters"]
        else:
            hero = gm.conjurer(name="Brunilda")
            goods = [{"item": "axe"}, {"item": "bow"}, {"item": "arrows"}]
            gm.do("attributesSet", characterId=hero["id"], strength=6, endurance=20)
            gm.do("lootGrant", characterId=hero["id"], gold=100, items=goods)
            gm.do("spellDefine", name="Rayo", damage="1d6")
            gm.do("spellLearn", characterId=hero["id"], spell="Rayo")
            foes = [gm.goblin(name=f"Trasgo {n}", hidden=False, maxHealth=50) for n in (1, 2)]
        self.ids = {"HERO": hero["id"], "ONE": foes[0]["id"], "TWO": foes[1]["id"]}
        self.ana = gm.invite(characters=[hero])

    def filled(self, value):
        if isinstance(value, list):
            return [self.filled(each) for each in value]
        return self.ids.get(value, value) if isinstance(value, str) else value

    def undone(self, event):
        """What an event said and changed. The table is then as it was before."""
        whole = self.gm.call("event", id=event["id"])
        if whole["changes"]:
            self.gm.do("eventUndo", eventId=event["id"], select="event { id }")
        return {name: whole[name] for name in ("kind", "summary", "reason", "secret", "result", "changes")}


@pytest.fixture(scope="module")
def tables(api):
    return {system: Table(api, system) for system in ("TWO_D6", "D12")}


ME, BLOW = {"characterId": "HERO"}, {"attackerId": "HERO", "targetId": "TWO"}
BOLT = {"casterId": "HERO", "spell": "Rayo"}
FIRE = ME | {"trait": "Camino del Fuego"}
TWO_D6 = [
    (
        "diceRoll",
        ME | {"expression": "2d6+6", "difficulty": 12, "reason": "derribar la puerta"},
        "/tira 2d6+@fuerza >= 12 # derribar la puerta",
        "/roll 2d6+@strength >= 12 # derribar la puerta",
        "!R 2D6 + @Fue>=12#derribar   la puerta ",
        "tirar 2d6+@FUERZA ≥ 12 ＃ derribar la puerta",
        "/roll@TiradaBot 2d6+@str >= 12 # derribar la puerta",
        "/r2d6+@fuerza\n>= 12 # derribar la puerta",
        "2d6+@fuerza >= 12 # derribar la puerta",
    ),
    (
        "diceRoll",
        ME | {"expression": "1d20", "difficulty": 15},
        "/roll 1d20 vs. 15",
        "/tira d20 Contra 15",
        "/tira 1d20 dificultad 15",
    ),
    ("diceRoll", ME | {"expression": "1d20 ataque", "difficulty": 15}, "/tira 1d20 ataque >= 15"),
    ("diceRoll", ME | {"expression": "1d20 contra 2 orcos"}, "/tira 1d20 contra 2 orcos"),
    ("diceRoll", ME | {"expression": "5d10cs>=8"}, "/tira 5d10cs>=8"),
    ("diceRoll", ME | {"expression": "5d10cs>=8", "difficulty": 2}, "/tira 5d10cs>=8 >= 2"),
    ("diceRoll", ME | {"expression": "1d6 [a;b#c] para @Ana"}, "/tira 1d6 [a;b#c] para @Ana"),
    ("diceRoll", ME | {"expression": "1d6", "reason": "a; b #2"}, "/tira 1d6 # a; b #2"),
    ("diceRoll", ME | {"expression": "3", "reason": "daño de 2d6"}, "/tira 3 # daño de 2d6"),
    ("diceRoll", ME | {"expression": "1d20", "secret": True}, "/secreto 1d20", "/secret roll d20"),
    (
        "checkRoll",
        ME | {"attribute": "STRENGTH", "difficulty": 15, "modifier": 1},
        "/prueba fuerza difícil +1",
        "/check strength hard +1",
        "PRUEBA de Fuerza+1 dificil",
        "/pru fue dif + 2 −1",
        "/check str vs 15 +1",
        "/prueba fuerza, 15, +1",
    ),
    (
        "checkRoll",
        ME | {"attribute": "PERCEPTION", "secret": True},
        "/secreto prueba agudeza",
        "/secret check perception",
        "!sec /check agu",
    ),
    (
        "meleeRoll",
        BLOW | {"weapon": "axe"},
        "/pega trasgo 2 con hacha",
        "/strike trasgo 2 with axe",
        "pega al Trasgo2 con el hach",
        "/pegar a «trasgo 2» con mi hacha.",
    ),
    ("meleeRoll", BLOW | {"modifier": -2, "reason": "a — ciegas"}, "/pega trasgo 2 –2 # a — ciegas"),
    (
        "shotRoll",
        BLOW | {"distance": 20},
        "/dispara trasgo 2 a 20 m",
        "/shoot trasgo 2 at 20 m",
        "/dispara a trasgo 2 20m",
        "/disp trasgo 2 con arco a 20 metros",
    ),
    (
        "shotRoll",
        BLOW | {"distance": 7.5, "cover": True, "size": "SMALL", "moving": True},
        "/dispara trasgo 2 a 7,5 m a cubierto, pequeño, en movimiento",
        "/shoot trasgo 2 small moving in cover at 7.5",
    ),
    (
        "castRoll",
        BOLT | {"targetId": "TWO"},
        "/conjura rayo a trasgo 2",
        "/cast rayo at trasgo 2",
        "/conj RAY sobre el trasgo 2",
    ),
    ("castRoll", BOLT | {"targetIds": ["ONE", "TWO"]}, "/conjura rayo a trasgo 1 y al trasgo 2"),
    ("castRoll", BOLT | {"targetId": "HERO", "willing": True}, "/conjura rayo a mí, voluntaria"),
    (
        "equipmentBuy",
        ME | {"items": [{"item": "shield", "stow": True}, {"item": "torch", "quantity": 2}]},
        "/compra escudo (guardado), 2 antorchas",
        "/buy shield (stowed), 2 torches",
        "comprar un escudo (guardado) y antor x2",
    ),
]
D12 = [
    ("diceRoll", ME | {"expression": "1d12+3+20"}, "/tira 1d12+@pelea+@vida"),
    (
        "d12SkillRoll",
        ME | {"attribute": "Destreza", "skill": "Pelea", "difficulty": 2},
        "/prueba destreza pelea +2",
        "/check DES+pel+2",
        "/prueba destreza y pelea + 2",
    ),
    ("d12SkillRoll", ME | {"attribute": "Destreza", "secret": True}, "/secreto prueba destreza"),
    ("d12MagicRoll", FIRE, "/conjura", "/cast camino", "/conjura bola de fuego", "/conjura fuego"),
    ("d12MagicRoll", FIRE | {"reason": "at Trasgo 2"}, "/conjura fuego a trasgo 2"),
    (
        "d12MagicRoll",
        FIRE | {"tags": ["Calor", "Bola de Fuego"], "difficulty": 1},
        "/conjura camino del fuego con calor y bola +1",
        "/cast with calor, bola de fuego +1",
    ),
    (
        "d12MagicRoll",
        FIRE | {"damage": "1d6+3", "targetIds": ["ONE", "TWO"], "counter": "Vida", "difficulty": 2},
        "/conjura fuego 1d6+3 a trasgo 1, trasgo 2 +2",
        "/cast fuego +2 at trasgo 1 and trasgo 2 in vi with 1d6+3",
    ),
]
CASES = [(system, *row) for system, rows in (("TWO_D6", TWO_D6), ("D12", D12)) for row in rows]


@pytest.mark.parametrize("case", CASES, ids=[case[3] for case in CASES])
def test_a_command_makes_the_event_that_its_action_makes(tables, case):
    system, operation, given, *spellings = case
    table, given = tables[system], {name: tables[system].filled(value) for name, value in given.items()}
    shown = () if operation == "equipmentBuy" else (5, 5, 3, 2, 1)
    dice = {"dice": faces(*shown)} if shown else {}
    called = table.ana.do(operation, select="event { id } userErrors { message }", **given, **dice)
    expected = table.undone(called["event"])
    for text in spellings:
        answer = done(table.ana, text, *shown)
        assert [table.undone(each) for each in answer["events"]] == [expected], text
        assert (answer["privateReply"] or answer["reply"]).startswith(expected["summary"]), text


def test_a_table_that_names_things_in_english(gm):
    gm.do("attributesSet", characterId=gm.knight()["id"], endurance=20)
    gm.hunter()
    gm.do("spellDefine", name="Bolt", damage="1d6")
    gm.do("spellLearn", characterId=gm.conjurer()["id"], spell="Bolt")
    gm.goblin(name="Goblin", count=2, hidden=False, maxHealth=900)
    for who, text, kind, words in [
        ("Brunilda", "/strike goblin 2 with axe", "meleeRoll", "Goblin 2"),
        ("Íñigo", "/shoot goblin 2 at 20 m", "shotRoll", "Goblin 2"),
        ("Maruxa", "/cast bolt at goblin 2", "castRoll", "Bolt"),
        ("Brunilda", "/buy shield, 2 torches", "equipmentBuy", "Shield"),
        ("Brunilda", "/compra escudo, 2 antorchas", "equipmentBuy", "Shield"),
    ]:
        done(gm, f"/as {who}")
        (event,) = done(gm, text, 5, 5, 1)["events"]
        assert (event["kind"], who in event["summary"], words in event["summary"]) == (kind, True, True), (
            event
        )
        gm.do("eventUndo", eventId=event["id"], select="event { id }")


def test_several_rolls_share_the_faces_and_the_reason(tables):
    answer = done(tables["TWO_D6"].ana, "/tira 2#2d6 >= 7; 1d8! # caída", 1, 2, 3, 4, 8, 5)
    assert [line.partition(" — ")[0] for line in answer["reply"].splitlines()] == [
        "Brunilda rolls 2d6: [1, 2] = 3 against 7, failure.",
        "Brunilda rolls 2d6: [3, 4] = 7 against 7, success.",
        "Brunilda rolls 1d8!: [8, 5] = 13.",
    ]
    assert [each["summary"].count("caída") for each in answer["events"]] == [1, 1, 1]


@pytest.mark.parametrize(("text", "count"), [("/tira 3#2d6", 3), ("/roll 1d20; 1d8", 2), ("20 # d6;", 20)])
def test_each_of_several_rolls_is_an_event(gm, text, count):
    assert len(done(gm, text)["events"]) == len(gm.history(kind="diceRoll")) == count


@pytest.mark.parametrize(
    ("text", "code", "shown"),
    [
        ("/tira 1d20; 2d", "INVALID_NOTATION", ()),
        ("/tira 21#1d6", "LIMIT_EXCEEDED", ()),
        ("/tira 20#1d6; 1d6", "LIMIT_EXCEEDED", ()),
        ("/tira 0#1d6", "LIMIT_EXCEEDED", ()),
        ("/tira 20#1000d6", "LIMIT_EXCEEDED", ()),
        ("/tira 2#2d6", "INVALID_DICE", (1, 2, 3)),
    ],
)
def test_all_the_rolls_are_checked_before_the_first(tables, text, code, shown):
    refused(tables["TWO_D6"].gm, text, code, *shown)


def test_a_seed_repeats_the_message_and_not_its_first_roll(stranger):
    first, again = (done(stranger, "/tira 5#9d100", dice={"seed": "luna"})["reply"] for _ in range(2))
    assert first == again
    assert len(set(first.splitlines())) == 5


def test_rolls_that_would_not_fit_a_message_give_their_totals(stranger):
    answer = done(stranger, "/tira 20#1d6 >= 4 # " + "🎲" * 100, *[3, 4] * 10)
    assert answer["reply"].splitlines()[-2:] == ["19. 3, failure", "20. 4, success"]


def test_a_reply_carries_the_warnings_of_its_notation_once(stranger):
    for text in ("/tira 2#1d66", "/prob 1d66"):
        assert done(stranger, text)["reply"].count("Warning: A d66 is one die") == 1


@pytest.mark.parametrize(
    ("system", "texts", "spanish", "english"),
    [
        (
            "TWO_D6",
            ["/prob 2d6+3 >= 10", "/odds roll 2d6+3>=10"],
            "2d6+3 ≥ 10: 58,3 % (7/12). Media 10, de 5 a 15.",
            "2d6+3 ≥ 10: 58.3% (7/12). Mean 10, from 5 to 15.",
        ),
        ("TWO_D6", ["/prob 9d6>=10"], "9d6 ≥ 10: >99,9 %. Media 31,5", "9d6 ≥ 10: >99.9%. Mean 31.5"),
        (
            "TWO_D6",
            ["/prob prueba fuerza difícil"],
            "Éxito 27,8 % (5/18); crítico 0 %",
            "Success 27.8% (5/18)",
        ),
        ("D12", ["/prob prueba destreza pelea +2"], "Hace falta un 8. Éxito 41,7 %", "It takes a roll of 8."),
        ("D12", ["/prob conjura"], "Hace falta un 15. Efecto completo 25 % (1/4)", "It takes a roll of 15."),
    ],
)
def test_odds_are_worded_in_the_language_of_the_request(tables, system, texts, spanish, english):
    ana = tables[system].ana
    for text in texts:
        assert done(ana.speaking("es"), text)["reply"].startswith(spanish)
        assert done(ana, text)["reply"].startswith(english)


@pytest.mark.parametrize(
    ("text", "query", "given", "part"),
    [
        ("/prob pega trasgo 2", "meleeOdds", BLOW, "hit"),
        ("/odds strike trasgo 2", "meleeOdds", BLOW, "hit"),
        ("/prob dispara trasgo 2 a 20 m", "shotOdds", BLOW | {"distance": 20}, "hit"),
        ("/prob conjura rayo a trasgo 2", "castOdds", BOLT | {"targetId": "TWO"}, "success"),
    ],
)
def test_the_odds_of_a_command_are_those_of_its_query(tables, text, query, given, part):
    table = tables["TWO_D6"]
    chance = table.ana.do(query, **{name: table.filled(value) for name, value in given.items()})["odds"][part]
    answer = done(table.ana, text)
    assert f" {round(100 * chance['probability'], 1):g}%" in answer["reply"].partition(";")[0]
    assert answer["events"] == []


@pytest.mark.parametrize(
    ("system", "text", "code", "advice"),
    [
        ("TWO_D6", "/pega trasgo", "INVALID_INPUT", '"trasgo" could be Trasgo 1 or Trasgo 2.'),
        ("TWO_D6", "/pega brunlida", "NOT_FOUND", 'The nearest is "Brunilda"'),
        ("TWO_D6", "/pega", "INVALID_INPUT", "Give the target.\nFor example: /strike goblin 2 with axe"),
        ("TWO_D6", "/dispara trasgo 2", "INVALID_INPUT", "Give the distance"),
        ("TWO_D6", "/pega trasgo 2 con espada", "NOT_CARRIED", "Brunilda"),
        ("TWO_D6", "/prueba fuerza difícil fácil", "INVALID_INPUT", 'I do not understand "fácil"'),
        ("TWO_D6", "/tira 2d6+@fureza", "NOT_FOUND", 'The nearest is "Strength"'),
        ("TWO_D6", "/pr fuerza", "INVALID_INPUT", "check or odds"),
        ("TWO_D6", "/tria 1d6", "NOT_FOUND", "/help lists the commands."),
        ("TWO_D6", "/prob compra escudo", "INVALID_INPUT", "/buy has no odds."),
        ("TWO_D6", "/secreto pega trasgo 2", "INVALID_INPUT", "cannot be secret"),
        ("TWO_D6", "/soy trasgo 2", "FORBIDDEN", "You do not control Trasgo 2."),
        ("TWO_D6", "/turno", "NOT_FOUND", "No encounter is running."),
        ("D12", "/pega trasgo 2", "WRONG_SYSTEM", "d12"),
        ("D12", "/prueba destreza nadar", "NOT_FOUND", "no skill called"),
    ],
)
def test_a_refusal_says_how_to_mend_the_command(tables, system, text, code, advice):
    answer = refused(tables[system].ana, text, code)
    assert advice in (answer["privateReply"] or answer["reply"])
    assert answer["userErrors"][0]["field"] == ["text"]


def test_characters_of_one_name_are_told_apart_by_the_choices_offered(gm):
    twins = [gm.knight()["id"] for _ in range(2)]
    choices = refused(gm, "/soy brunilda", "INVALID_INPUT")["privateReply"].partition("could be ")[2][:-1]
    for id, choice in zip(twins, choices.split(" or "), strict=True):
        done(gm, f"/soy {choice}")
        assert gm.call("event", id=done(gm, "/tira 1d6")["events"][0]["id"])["characterIds"] == [id]


def test_a_name_may_hold_the_words_of_a_command(gm):
    gm.knight()
    gm.goblin(name="Bruja con sombrero +1", hidden=False)
    gm.goblin(name="Bruja", hidden=False)
    assert "Bruja con sombrero +1" in done(gm, "/pega bruja con sombrero +1 con hacha")["reply"]


@pytest.mark.parametrize("system", ["TWO_D6", "D12"])
def test_the_sheet_is_plain_text(tables, system):
    ana = tables[system].ana
    (reply,) = {done(ana, text)["reply"] for text in ("/ficha", "/sheet", "!FICH")}
    assert reply.startswith(("Brunilda · ", "Aldara\n"))
    assert "**" not in reply
    assert done(ana, "/ficha trasgo 1")["reply"].startswith("Trasgo 1")


@pytest.mark.parametrize(
    ("system", "language"), [("TWO_D6", "es"), ("D12", "en"), ("TWO_D6", "en"), ("D12", "es")]
)
def test_each_example_of_the_help_is_understood(api, system, language):
    """It may name what this table lacks, but it is never misworded."""
    gm = Table(api, system).gm.speaking(language)
    done(gm, "/soy " + ("Aldara" if system == "D12" else "Brunilda"))
    (reply,) = {done(gm, text)["reply"] for text in ("/ayuda", "/help", "/")}
    lines = [
        line
        for topic in reply.splitlines()[1:]
        for line in done(gm, "/ayuda " + topic.partition(" — ")[0].lstrip("• "))["reply"].splitlines()
    ]
    examples = [line.partition(" — ")[0].lstrip("• ") for line in lines]
    assert [text.split()[0] for text in examples] == re.findall(r"/\w+", reply.partition("\n")[2])
    for text in examples:
        answer = typed(gm, text)
        advice = re.search("Por ejemplo: |For example: ", answer["privateReply"] or answer["reply"])
        assert (answer["recognized"], advice) == (True, None), answer


def test_with_no_token_there_are_plain_rolls_and_odds(stranger):
    assert done(stranger, "/tira 2d6+3", 3, 4) == {
        "reply": "2d6+3: [3, 4] = 10 (entered dice)",
        "privateReply": None,
        "recognized": True,
        "userErrors": [],
        "events": [],
    }
    assert len(done(stranger, "/help")["reply"].splitlines()) == 3
    for text in ("/prueba fuerza", "/tira 1d6+@fuerza", "/ficha", "/macro x = tira 1d6", "/turno"):
        assert "token" in refused(stranger, text, "FORBIDDEN")["reply"]


def test_over_rest_a_refusal_is_an_answer_too(stranger):
    response = stranger.http("POST", "/v1/commands", json={"text": "/tira 2d"})
    assert (response.status_code, response.json()["userErrors"][0]["code"]) == (200, "INVALID_NOTATION")


def test_turns_pass_in_the_encounter_of_the_senders_character(gm):
    knight, hunter, conjurer = gm.knight(), gm.hunter(), gm.conjurer()
    ana = gm.invite(characters=[knight])
    gm.do("encounterStart", characterIds=[conjurer["id"]], name="Torre")
    gm.do("encounterStart", characterIds=[knight["id"], hunter["id"]], name="Puente")
    assert done(ana, "/turn puen")["reply"] == "Round 1 (Puente): Brunilda's turn. Order: Brunilda and Íñigo."
    assert len(done(ana, "/turno")["reply"].splitlines()) == 2
    assert done(ana, "/siguiente")["reply"] == "Round 1 (Puente): Íñigo's turn."
    refused(ana, "/next", "NOT_YOUR_TURN")
    assert "Torre or Puente" in refused(gm, "/next", "INVALID_INPUT")["reply"]
    assert done(gm, "/next puente")["reply"] == "Round 2 (Puente): Brunilda's turn."
