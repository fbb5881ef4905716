"""An evening of each game, in two channels at once, while the bot and Tirada come and go."""

from itertools import zip_longest

import pytest

from tests.support.discord.bot import Bot
from tests.support.discord.stand_in import Discord
from tests.support.discord.tables import seat_of
from tests.support.evenings import ANA, BREIXO, EVENINGS, GM, SABELA, SECRETS
from tests.support.processes.servers import Api
from tests.support.waiting import wait_until

pytestmark = pytest.mark.conformance


class Evening:
    """The same four people are in both channels."""

    def __init__(self, discord, api, people, game):
        self.discord, self.api, self.people = discord, api, people
        self.channel, self.answers = discord.channel(), []
        people[GM].use(self.channel, "campaña crear", nombre=f"Mesa {game}", juego=game)
        self.steps = [(who, line) for who, lines, _ in EVENINGS[game] for line in lines.splitlines()]
        self.kinds = [kind for _, _, kinds in EVENINGS[game] for kind in kinds]

    def play(self, who, line):
        """Secrets come while Tirada is slow, a purchase while it is down, and the button is of the bot before."""
        if "miente" in line or "7777" in line:
            self.api.pause()
            sent = self.deferred(who, line)
            self.api.resume()
        elif line.startswith("/compra"):
            self.api.kill()
            sent = self.deferred(who, line)
            self.api.start()
        elif line == "/siguiente":
            self.discord.bot.kill()
            self.discord.bot.start()
            button = next(each.with_button for each in reversed(self.answers) if each.with_button)
            sent = self.people[who].press(button)
            assert self.people[who].press(button).public == ""
        else:
            sent = self.send(who, line)
        self.answers.append(self.discord.answered(sent))

    def send(self, who, line):
        word, _, text = line[1:].partition(" ")
        command, text = ("tirada", line) if word[0].isupper() else (word, text)
        return self.people[who].send(self.channel, command, **{"text": text} if text else {})

    def deferred(self, who, line):
        sent = self.send(who, line)
        wait_until(lambda: sent.deferred, "the bot to defer")
        return sent


def test_two_evenings_are_played_whole_and_nothing_private_is_said_in_public(redis_server, account):
    with Discord() as discord, Api(redis_server.url) as api, Bot(discord, api.url, account.token):
        people = {
            name: discord.person(name, manages_channels=name == GM, locale="es-ES")
            for name in (GM, ANA, BREIXO, SABELA)
        }
        evenings = [Evening(discord, api, people, game) for game in EVENINGS]
        for steps in zip_longest(*(each.steps for each in evenings)):
            for evening, step in zip(evenings, steps, strict=True):
                if step:
                    evening.play(*step)
        histories = [seat_of(people[GM], each.channel).speaking("es").history() for each in evenings]

    in_public = discord.in_public()
    in_private = "\n".join(each.private for each in discord.interactions.values())
    assert [(secret in in_private, secret in in_public) for secret in SECRETS] == [(True, False)] * len(
        SECRETS
    )
    for evening, history in zip(evenings, histories, strict=True):
        assert [event["kind"] for event in history] == evening.kinds
        heard = "\n".join(each.public for each in evening.answers)
        assert [each["summary"] for each in history if (each["publicSummary"] or "") not in heard] == []
        private = [each["summary"] for each in history if each["summary"] != each["publicSummary"]]
        assert any(each in in_private for each in private)
        assert [each for each in private if each in in_public] == []
