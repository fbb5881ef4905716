"""Lines as people type them: several to a message, among prose, and for other bots too."""

import pytest

from tests.support.chat import done, refused, typed
from tests.support.client import Client, new_campaign

_ROLLS = "reply recognized userErrors { message } events { reason result { difficulty roll { expression } } }"


@pytest.fixture(scope="module")
def roller(api):
    gm = new_campaign(api)
    for line in (
        "puerta = tira 2d6+3 >= 12",
        "sigilo = 1d20 sin ruido # de noche",
        "dos = 1d20+4 # golpe; 1d8",
    ):
        done(gm, f"/macro {line}")
    return gm


def rolls(member, text):
    """The dice, the difficulty and the reason of each."""
    answer = member.call("commandRun", text=text, select=_ROLLS)
    assert (answer["userErrors"], answer["recognized"]) == ([], True), answer
    return [
        (
            each["result"]["roll"]["expression"].partition(" #")[0],
            each["result"]["difficulty"],
            each["reason"],
        )
        for each in answer["events"]
    ]


@pytest.mark.parametrize(
    "text",
    [
        "/tira 1d20 # saltar\n/secreto tira 1d20 # Roi miente",
        "/secreto tira 1d20 # Roi miente\r\n\r\n  !tira 1d20 # saltar",
        "/tira 1d20 # saltar\u2028/sec 1d20 # Roi miente",
        "/tira 1d20 # saltar; /secreto tira 1d20 # Roi miente",
        "/tira 1d20 # saltar /secreto tira 1d20 # Roi miente",
        "/tira 1d20 # saltar\n/tira 1d20 en secreto 🤫 # Roi miente",
        "/tira 1d20 pasadizo secreto # saltar\n/tira 1d20 vs 9, secreta # Roi miente",
        "/tira 1d20 # saltar\n/roll secret 1d20 # Roi miente",
        "/tira 1d20 # saltar\n/secreto\n/tira 1d20 # Roi miente",
        "Voy primero\n/tira 1d20 # saltar\ny creo que Roi miente\n🎲 /secreto tira 1d20 # Roi miente",
    ],
)
def test_each_line_is_a_command_and_a_secret_one_is_in_no_public_reply(roller, text):
    answer = done(roller, text)
    events = [roller.call("event", id=each["id"], select="reason secret") for each in answer["events"]]
    assert sorted((each["reason"], each["secret"]) for each in events) == [
        ("Roi miente", True),
        ("saltar", False),
    ]
    assert ("saltar" in answer["reply"], "miente" in answer["reply"]) == (True, False)
    assert "miente" in answer["privateReply"]


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("/tira 2d\n/secreto tira 1d20 # Roi miente", 0),
        ("/secreto tira 1d20 # Roi miente\n/tira 2d", 1),
        ("/tira 1d6\n/secreto tira 2d miente", 1),
        ("/tira 1d6\n/secreto miente 1d20", 1),
        ("/tira 1d6\n/secreto pega miente", 1),
    ],
)
def test_nor_is_it_when_a_line_is_refused(gm, text, made):
    answer = typed(gm.invite(characters=[gm.knight()]), text)
    assert (len(answer["userErrors"]), len(answer["events"]), "miente" in answer["reply"]) == (1, made, False)


def test_a_line_rests_on_those_before_it_and_a_refusal_stops_the_rest(gm):
    text = "/crea Roi cazador\n/concede 9 oro a Roi\n/compra grimorio\n/tira 1d6"
    answer = typed(gm.invite("GM"), text)
    assert [each["kind"] for each in answer["events"]] == ["characterCreate", "lootGrant"]
    assert answer["reply"].endswith("The lines after it were not run.")


def test_a_retry_repeats_the_lines_that_were_done_and_finishes_the_rest(gm):
    text = "/crea Roi cazador\n/tira 2#9d100\n/compra grimorio\n/cura Roi 9d100"
    first = typed(gm, text, idempotencyKey="m")
    gm.do("priceSet", item="grimoire", price=0)
    gm.do("campaignEdit", houseRules={"allowOverload": True})
    second, third = (done(gm, text, idempotencyKey="m") for _ in range(2))
    assert (second["events"][:3], third) == (first["events"], second)
    keys = [each["idempotencyKey"] for each in second["events"]]
    assert keys == ["m", "m#L2", "m#L2#2", "m#L3", "m#L4"]
    assert [each["idempotencyKey"] for each in gm.history() if each["idempotencyKey"]] == keys
    refused(gm, text + "1", "IDEMPOTENCY_KEY_REUSED", idempotencyKey="m")


def test_the_lines_take_entered_faces_in_turn_and_a_seed_of_their_own(gm):
    gm.knight()
    answer = done(gm, "/tira 1d6!\n/prueba fuerza\n/tira 2#1d4", 6, 2, 3, 5, 1, 4)
    faces = [line[line.index("[") : line.index("]") + 1] for line in answer["reply"].splitlines()]
    assert faces == ["[6, 2]", "[3, 5]", "[1]", "[4]"]
    first, again = (done(gm, "/r 9d100\n/r 9d100", dice={"seed": "luna"})["reply"] for _ in range(2))
    assert (first, len(set(first.splitlines()))) == (again, 2)


def test_a_message_has_a_bound_on_its_commands_and_on_its_rolls(gm):
    refused(gm, "/tira 1d6\n" * 11, "LIMIT_EXCEEDED")
    answer = typed(gm, "/tira 15#1d6\n/tira 6#1d6")
    assert (len(answer["events"]), answer["userErrors"][0]["code"]) == (15, "LIMIT_EXCEEDED")


def test_every_line_has_its_say_in_a_reply_that_would_be_too_long(gm):
    reply = done(gm, "/tienda\n" * 4 + "/tira 1d1 # al final")["reply"]
    assert (len(reply) <= 2_000, reply.endswith('"al final"')) == (True, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/r 1d20+4 # golpe; 1d8+2 # herida", [("1d20+4", None, "golpe"), ("1d8+2", None, "herida")]),
        ("/r 1d20 vs 9 # a; b;2#1d8", [("1d20", 9, "a; b"), ("1d8", None, None), ("1d8", None, None)]),
        ("/r 1d20; 1d6 # a; 1d8 # b;", [("1d20", None, "a"), ("1d6", None, "a"), ("1d8", None, "b")]),
        ('/r 1d20 «a; b»; 1d8 "#1"', [("1d20", None, "a; b"), ("1d8", None, "#1")]),
        ("/r 1d8+1 “le doy un tajo”", [("1d8+1", None, "le doy un tajo")]),
        ("/r 1d8+1 'un tajo' vs 5!", [("1d8+1", 5, "un tajo")]),
        ("/r 1d8+1 “sin cerrar", [("1d8+1", None, "sin cerrar")]),
        ("/r 1d20 dif. 12", [("1d20", 12, None)]),
        ("/puerta +2", [("2d6+3+2", 12, None)]),
        ("/puerta -1 vs 15 # con el hombro", [("2d6+3-1", 15, "con el hombro")]),
        ("/puerta 🙏", [("2d6+3", 12, None)]),
        ("/sigilo +2", [("1d20+2", None, "de noche")]),
        ("/dos +1; 1d4", [("1d20+4", None, "golpe"), ("1d8+1", None, None), ("1d4", None, None)]),
        ("Salto [[2d6+3 >= 9]] y caigo: [[1d6 [fuego]]].", [("2d6+3", 9, None), ("1d6[fuego]", None, None)]),
        ("Hola.\nDaño: [[1d8]], según [[la wiki]]", [("1d8", None, None)]),
        ("/tira 1d6!", [("1d6!", None, None)]),
        ("/tira 1d6!.", [("1d6!", None, None)]),
        ("/tira 5d10cs>=8 🎲", [("5d10cs>=8", None, None)]),
        ("/tira 5d10cs>=8 sigilo", [("5d10cs>=8", None, None)]),
        ("¡/tira 1d20!", [("1d20", None, None)]),
    ],
)
def test_rolls_as_they_are_typed(roller, text, expected):
    assert rolls(roller, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "/tira 2d6+3 vs 12 sigilo",
        "/tira 2d6+3 contra 12.",
        "/tira 2d6+3 contra 12!!",
        "/tira 2d6+3>=12!",
        "/tira 2d6+3vs12",
        "/tira 2d6+3, contra un 12, para colarme",
        "/tira 2d6+3 sigilo (CD 12)",
        "/tira 2d6+3 dificultad: 12…",
        "/tira 2d6+3 contra 2 orcos vs 12",
        "/tira 🎲 2d6+3 🎲 vs 12 🙏🏽",
        "/tira 2d6+3 vs 12 :pray: <:d20:1234>",
        '/tira "2d6+3" vs «12»',
        "/tira `2d6+3 >= 12`",
        "`/tira 2d6+3 vs 12`",
        "“/tira 2d6+3 vs 12”.",
        "@Tirada /tira 2d6+3 vs 12",
        "<@1234>, tira 2d6+3 vs 12",
        "/tira 2d6+3\nvs 12\n¡suerte!",
        "/tira 2d6+3 vs 12\n- 3 cosas que decir",
    ],
)
def test_prose_never_changes_a_roll_or_loses_its_difficulty(roller, text):
    assert rolls(roller, text) == [("2d6+3", 12, None)]


def test_what_may_or_may_not_be_a_difficulty_is_said_to_be_so(roller):
    for words in ("contra 2 orcos", "vs @Ana"):
        assert f'"{words}" is a comment' in done(roller, f"/tira 1d20 {words}")["reply"]
    for text in ("/tira 1d20 vs 12 +2", "/tira 1d20 vs 12,5"):
        assert "Only words may follow the difficulty" in refused(roller, text, "INVALID_INPUT")["reply"]


def test_prose_does_not_change_other_commands_either(gm):
    gm.knight()
    gm.goblin(hidden=False, maxHealth=900)
    for text, words in [
        ("/prueba fuerza 15! 💪", "against 15"),
        ("/prueba fuerza “echo la puerta abajo”.", '— "echo la puerta abajo"'),
        ("/pega trasgo con hacha 🪓!", "with Axe"),
        ("/pega trasgo con hacha «toma»", '— "toma"'),
        ("/hiere trasgo 3.", "−3"),
        ("/ficha 👀", "Brunilda"),
        ("/nota Uno # dos\ntres", "Uno # dos tres"),
    ]:
        assert words in done(gm, text)["reply"], text


@pytest.mark.parametrize(
    "text",
    [
        "!play una jota",
        "/roll@OtherBot 1d6",
        "/stop@OtherBot",
        "!pause",
        "/giphy gato",
        "buenas noches",
        "sí",
        "as you wish",
        "vende el hacha",
        "fin",
        "Nota: tira 1d6",
        "hola\ntira 1d6",
        "mira [[la wiki]]",
        "🎲",
        "!",
        "x" * 2_001,
    ],
    ids=lambda text: text[:20],
)
def test_a_message_that_is_not_for_tirada_is_not_recognized_and_does_nothing(roller, text):
    answer = typed(roller, text)
    assert (answer["recognized"], answer["events"], "nearest" in answer["reply"]) == (False, [], False)


def test_a_bot_answers_to_its_label(gm):
    bot = Client(gm.url, gm.do("tokenCreate", role="PLAYER", label="MesaBot", delegate=True)["token"])
    assert rolls(bot.on_behalf_of("chat:7"), "/roll@mesabot 1d6") == [("1d6", None, None)]


@pytest.mark.parametrize(
    ("text", "nearest"), [("/tria 1d6", "roll"), ("/vnede hacha", "sell"), ("!puetra", "puerta")]
)
def test_a_slip_is_recognized_and_gets_the_nearest_word(roller, text, nearest):
    answer = refused(roller, text, "NOT_FOUND")
    assert answer["recognized"]
    assert f'The nearest is "{nearest}".' in (answer["privateReply"] or answer["reply"])


def test_a_macro_with_the_name_of_a_later_command_goes_on_working_and_so_do_abbreviations(gm):
    gm.knight()
    done(gm, "/macro cura = tira 1d8")
    assert rolls(gm, "/cura") == [("1d8", None, None)]
    assert [done(gm, text)["events"][0]["kind"] for text in ("/heal mí 1", "/com cuchillo")] == [
        "healthAdjust",
        "equipmentBuy",
    ]


def test_all_of_a_hundred_long_macros_can_be_read(gm):
    names = [f"{'m' * 29}{n:03}" for n in range(100)]
    for start in range(0, 100, 10):
        done(gm, "\n".join(f"/macro {name} = 1d6" for name in names[start : start + 10]))
    first, _, more = done(gm, "/macro")["privateReply"].partition("\nThere is more in ")
    assert f"{first}, {done(gm, more)['privateReply']}" == ", ".join(f"/{name}" for name in names)


def test_a_secret_line_that_lacks_its_mark_is_not_joined_to_the_line_above(roller):
    assert "miente" not in done(roller, "/tira 1d20 # salto,\nsecreto tira 1d20 # Roi miente")["reply"]


@pytest.mark.parametrize(
    "line", ["/hiere X 1", "/hiere X", "/quita 99 oro a X", "/ficha X", "/X: ficha", "/archiva Xs"]
)
def test_the_table_cannot_tell_a_name_off_stage_from_a_slip_by_the_lines_after_it(api, line):
    def heard(name):
        gm = new_campaign(api)
        gm.goblin(name=name, count=2 if "Xs" in line else 1)
        answers = [typed(gm, line.replace("X", "Grifo") + more) for more in ("", "\n/tira 1d1")]
        return [(each["reply"], each["recognized"]) for each in answers]

    assert (told := heard("Grifo")) == heard("Dragón")
    assert told[1][0].endswith("1d1: [1] = 1")


@pytest.mark.parametrize("name", ["Trasgo", "Grifo"])
def test_a_retry_does_not_do_a_refused_line_after_those_that_followed_it(gm, name):
    gm.goblin()
    text = f"/quita 5 oro a {name}\n/pnj Grifo 1 1 1 1 1 1 con 5 oro\n/concede 5 oro a Trasgo"
    first = typed(gm, text, idempotencyKey="m")
    assert [each["kind"] for each in first["events"]] == ["npcCreate", "lootGrant"]
    assert typed(gm, text, idempotencyKey="m") == first


def test_after_a_refused_choice_of_character_nobody_else_acts(gm):
    gm.knight()
    for member in (gm, gm.invite(characters=[gm.knight(name="Sabela")])):
        answer = typed(member, "/soy Grifo\n/prueba fuerza")
        assert (answer["userErrors"][0]["code"], answer["events"]) == ("NOT_FOUND", [])


def test_only_a_message_for_tirada_makes_its_sender_a_member(gm):
    bot = Client(gm.url, gm.do("tokenCreate", role="PLAYER", label="Bot", delegate=True)["token"])
    ana = bot.on_behalf_of("chat:1")

    def labels():
        return [each["label"] for each in gm.campaign("members", externalId="chat:1")["nodes"]]

    for text in ("!play una jota", "!p jota", "!stop", "hola\nqué tal", "/roll@OtherBot 1d6"):
        assert not typed(ana, text, idempotencyKey=text)["recognized"], text
    assert labels() == []
    first, again = (
        typed(ana, "!play\n/crea Roi cazador", actorLabel="Ana", idempotencyKey="m") for _ in "12"
    )
    assert (labels(), first, len(gm.history(kind="characterCreate"))) == (["Ana"], again, 1)


def test_a_slip_after_odds_is_recognized(roller):
    assert refused(roller, "/prob zarandea", "NOT_FOUND")["recognized"]
