"""The bot with a Tirada that is slow, absent or wrong, and the bot's own start and end."""

import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.client import Client
from tests.support.discord.bot import Bot
from tests.support.discord.stand_in import Discord
from tests.support.discord.tables import Table
from tests.support.processes.servers import Api
from tests.support.waiting import wait_until

pytestmark = pytest.mark.conformance


@pytest.fixture
def discord():
    with Discord() as stand_in:
        yield stand_in


@pytest.fixture
def own_api(redis_server):
    with Api(redis_server.url) as process:
        yield process


def test_while_tirada_is_slow_answers_are_deferred_in_private(discord, own_api, account):
    with Bot(discord, own_api.url, account.token):
        table = Table(discord)
        own_api.pause()
        secret = table.gm.send(table.channel, "secret", text="roll 1d20 # Roi miente")
        link, rolled = (
            table.gm.send(table.channel, "table"),
            table.ana.send(table.channel, "roll", text="1d6"),
        )
        assert table.ana.complete(table.channel, "sheet", text="bru") == ["bru"]
        wait_until(lambda: secret.deferred and link.deferred and rolled.deferred)
        own_api.resume()

        assert "Roi miente" in discord.answered(secret).private
        assert "#join=" in discord.answered(link).private
        (message,) = discord.answered(rolled).messages
    assert (message.private, message.shown.startswith("-# Ana\n1d6")) == (False, True)
    assert [each for each in ("Roi miente", "#join=") if each in discord.in_public()] == []


class LosingEachFirstAnswer(BaseHTTPRequestHandler):
    """Passes every request on. The first time that it sees a change, it hangs up instead of answering."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = Client(self.server.target).http("POST", self.path, content=body, headers=dict(self.headers))
        if b"mutation" in body and body not in self.server.lost:
            self.server.lost.append(body)
            return
        self.send_response(answer.status_code)
        self.end_headers()
        self.wfile.write(answer.content)


def test_a_change_whose_answer_is_lost_is_made_once(discord, account):
    with ThreadingHTTPServer(("127.0.0.1", 0), LosingEachFirstAnswer) as relay:
        relay.target, relay.lost = account.url, []
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        with Bot(discord, f"http://127.0.0.1:{relay.server_port}", account.token):
            table = Table(discord)
            created = table.ana.use(table.channel, "create", text="Brunilda knight")
            passed = table.ana.press(table.gm.use(table.channel, "fight", text="Brunilda").with_button)
            gm = table.seat_of(table.gm)
            gm.url = account.url
            history, tokens = gm.history(), gm.call("viewer")["tokens"]
            unlinked = table.gm.use(table.channel, "campaign unlink", name="La Marca")
        relay.shutdown()

    assert len(relay.lost) == 7
    made, _, turn = history
    assert (made["summary"] in created.public, turn["summary"] in passed.public) == (True, True)
    assert (len(tokens), "no longer plays" in unlinked.public) == (1, True)
    assert "/#join=" in unlinked.private


def test_a_command_that_reaches_the_bot_too_late_is_still_told(discord, account):
    with Bot(discord, account.url, account.token):
        table = Table(discord)
        discord.lagging = True
        table.ana.use(table.channel, "roll", text="1d20 # saltar /secret roll 1d20 # Roi miente")

    public, direct = discord.posts
    assert (public.channel["id"], "saltar" in public.shown) == (table.channel["id"], True)
    assert (direct.channel["id"], "Roi miente" in direct.shown) == (table.ana.id, True)
    assert "miente" not in discord.in_public()


def test_when_tirada_stays_away_the_author_alone_is_told(discord, own_api, account):
    with Bot(discord, own_api.url, account.token, patience=0):
        table = Table(discord)
        own_api.kill()
        answer = table.gm.use(table.channel, "secret", text="roll 1d20 # Roi miente")

    assert (answer.public, answer.private.startswith("Tirada is not answering.")) == ("", True)
    assert "127.0.0.1" not in answer.private


def test_the_bot_waits_for_tirada_and_answers_what_it_was_asked_before_it_stops(discord, own_api, account):
    own_api.kill()
    bot = Bot(discord, own_api.url, account.token)
    try:
        bot.start(wait=False).wait_for(lambda: "Waiting for Tirada" in bot.log)
        own_api.start()
        bot.wait_for(lambda: discord.online)
        table = Table(discord)
        own_api.pause()
        rolled = table.ana.send(table.channel, "roll", text="1d6")
        wait_until(lambda: rolled.deferred)

        bot.send(signal.SIGTERM)
        own_api.resume()

        assert (bot.wait(), "1d6" in rolled.public) == (0, True)
        assert {record["level"] for record in bot.records[1:]} == {"INFO"}
        assert len(bot.records) == len(bot.log.splitlines())
    finally:
        bot.close()


def test_a_wrong_token_of_either_kind_is_named(discord, account, gm):
    def last_words(token, **more):
        bot = Bot(discord, account.url, token, **more)
        try:
            assert bot.start(wait=False).wait() == 1
            (line,) = bot.log.splitlines()
            return line
        finally:
            bot.close()

    assert "an account's token" in last_words(gm.token)
    assert "token" in last_words(account.token[:-4] + "0000")
    assert "Discord refused DISCORD_TOKEN" in last_words(account.token, discord_token="wrong")


def test_a_revoked_account_token_is_for_the_operator_to_mend(discord, api):
    signed_in = Client(api.url).do("accountSignIn")
    with Bot(discord, api.url, signed_in["token"]) as bot:
        Client(api.url, signed_in["token"]).do("accountDelete", accountId=signed_in["accountId"])

        answer = discord.person("Ana").use(discord.channel(), "roll", text="1d6")

        assert "in its log" in answer.private
        assert ("Could not answer" in bot.log, signed_in["token"] in bot.log) == (True, False)
