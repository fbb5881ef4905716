"""What the channel reads, what the author reads, the button, and the suggestions."""

import re

import pytest

from tests.support.discord.tables import Table

pytestmark = pytest.mark.conformance


@pytest.fixture
def table(discord):
    return Table(discord)


def test_an_open_roll_is_one_public_message_in_its_authors_language(discord, table):
    english = table.ana.use(table.channel, "roll", text="2d6 >= 2")
    spanish = discord.person("Roi", locale="es-419").use(table.channel, "tira", texto="2d6 >= 2")

    assert [(len(each.messages), each.private) for each in (english, spanish)] == [(1, ""), (1, "")]
    assert ("success" in english.public, "éxito" in spanish.public) == (True, True)


@pytest.mark.parametrize(
    ("command", "text"), [("roll", "/Tira 2d6"), ("tirada", " !roll 2d6"), ("tirada", "I jump [[2d6]]")]
)
def test_a_whole_line_may_be_pasted(table, command, text):
    assert table.ana.use(table.channel, command, text=text).public.startswith("2d6: [")


def test_what_is_no_command_is_told_where_to_look(table):
    assert "/help" in table.ana.use(table.channel, "tirada", text="open the door").private


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("secret", "roll 1d20 # Zalamero"),
        ("secret", "roll 1d # Zalamero"),
        ("npc", "Zalamero 3 2 2 2 1 1"),
        ("sheet", "Zalamero"),
        ("tirada", "Zalamero"),
        ("macro", "x = secret roll 1d6 # Zalamero"),
    ],
)
def test_the_channel_hears_of_nothing_but_open_events(discord, table, command, text):
    answer = table.gm.use(table.channel, command, text=text)

    assert (bool(answer.private), answer.public) == (True, "")
    assert "Zalamero" not in discord.in_public()


@pytest.mark.parametrize("rest", ["/sheet Zalamero", "/as Zalamero", "/macro x = secret roll 1d6 # Zalamero"])
def test_beside_an_open_roll_the_rest_of_a_line_stays_private(discord, table, rest):
    table.gm.use(table.channel, "npc", text="Zalamero 3 2 2 2 1 1")

    answer = table.gm.use(table.channel, "roll", text=f"1d6; {rest}")

    assert answer.public.splitlines()[1:] == answer.private.splitlines()[:1]
    assert "Zalamero" not in discord.in_public()


def test_a_reply_with_both_parts_does_not_show_what_was_typed(table):
    table.ana.use(table.channel, "create", text="Brunilda knight 2 6 6 2 2 2 axe")
    table.gm.use(table.channel, "npc", text="Trasgo 3 2 2 2 1 1")

    answer = table.gm.use(table.channel, "tirada", text="Trasgo: strike Brunilda +37")

    private, public = answer.messages
    assert (private.private, public.private, public.typed) == (True, False, "")
    assert public.shown.startswith("-# Xoán\nTrasgo")
    assert ("Modifier 37" in private.shown, "Modifier 37" in public.shown) == (True, False)


def test_what_people_type_stays_text_and_is_never_cut(discord, table):
    reason = "@everyone <@&1> **a** ||b|| [c](https://example.com) `d`"
    answer = discord.person("<@1>_x_").use(table.channel, "roll", text=f"1d6 # {reason}")
    starred = table.ana.use(table.channel, "note", text="*_" * 499)

    (message,) = answer.messages
    assert reason in message.shown
    assert not re.search(r"(?<!\\)[*|`<]|@\w|://|(?<!\\)\]\(", message.content)
    assert len(starred.messages) > 1
    assert "*_" * 499 in starred.public.replace("\n", "")


@pytest.mark.parametrize("nickname", ["\u200b", "\u3164", "\u202eanA", "🐉" * 32, "a\u2028b"])
def test_any_nickname_plays_and_starts_a_campaign(discord, nickname):
    person, channel = discord.person(nickname, manages_channels=True), discord.channel()

    assert "begins" in person.use(channel, "campaign start", name="La Marca", game="D12").public
    assert "1d6" in person.use(channel, "roll", text="1d6").public


def test_suggestions_start_with_what_was_typed_and_show_what_their_author_may_see(table):
    table.ana.use(table.channel, "create", text="Brunilda knight 2 6 6 2 2 2 axe")
    table.gm.use(table.channel, "npc", text="30 Bruto 3 2 2 2 1 1")
    table.gm.use(table.channel, "create", text=f"Bru{'u' * 97} hunter")

    assert table.ana.complete(table.channel, "sheet", text="brun") == ["brun", "Brunilda"]
    assert table.ana.complete(table.channel, "sheet", text="brut") == ["brut"]
    assert len(table.gm.complete(table.channel, "sheet", text="brut")) == 25
    assert table.ana.complete(table.channel, "tirada", text="sheet bru") == ["sheet bru", "sheet Brunilda"]
    assert table.ana.complete(table.channel, "roll", text="1d6 # " + "a" * 100) == []


def test_a_channel_with_no_campaign_has_no_suggestions(discord):
    assert discord.person("Ana").complete(discord.channel(), "sheet", text="") == []


def test_the_button_ends_its_own_turn_once_whoever_presses_it(discord, table):
    gm = table.seat_of(table.gm)
    table.ana.use(table.channel, "create", text="Brunilda knight 2 6 6 2 2 2 axe")
    first = table.gm.use(table.channel, "fight", text="Brunilda").with_button

    assert "do not control" in discord.person("Roi").press(first).private
    presses = [person.press(first, wait=False) for person in (table.ana, table.ana, table.gm)]
    (passed,) = (each for each in map(discord.answered, presses) if each.public)
    assert "has passed" in table.ana.press(first).private
    assert gm.campaign("encounters")[0]["round"] == 2

    table.ana.press(passed.with_button)
    assert gm.campaign("encounters")[0]["round"] == 3
    assert table.gm.use(table.channel, "end").with_button is None
    assert table.ana.press(first).public == ""


def test_the_button_of_someone_off_stage_is_the_gms_and_names_nobody(discord, table):
    gm = table.seat_of(table.gm)
    table.ana.use(table.channel, "create", text="Brunilda knight 2 6 6 2 2 2 axe")
    (hero,) = gm.campaign("characters", select="nodes { id }")["nodes"]
    spies = [gm.goblin(name=f"Acechador {letter}")["id"] for letter in "AB"]
    gm.do("encounterStart", characterIds=[hero["id"], *spies])

    first = table.ana.use(table.channel, "next").with_button
    assert table.ana.press(first).private == "That turn is the GM's."
    second = table.gm.press(first).with_button
    assert "has passed" in table.gm.press(first).private
    assert gm.campaign("encounters")[0]["current"]["name"] == "Acechador B"

    assert "Brunilda" in table.gm.press(second).public
    assert [secret for secret in ("Acechador", *spies) if secret in discord.in_public()] == []


def test_a_button_does_nothing_to_the_channels_next_campaign(table):
    table.gm.use(table.channel, "create", text="Brunilda knight")
    old = table.gm.use(table.channel, "fight", text="Brunilda").with_button
    table.gm.use(table.channel, "campaign unlink", name="La Marca")
    table.gm.use(table.channel, "campaign start", name="Otra", game="TWO_D6")

    assert "not of this channel's campaign" in table.gm.press(old).private
