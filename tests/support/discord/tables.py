"""A channel with a campaign, its GM and a player."""

from tests.support.client import Client


class Table:
    def __init__(self, discord):
        self.channel = discord.channel()
        self.gm, self.ana = discord.person("Xoán", manages_channels=True), discord.person("Ana")
        self.gm.use(self.channel, "campaign start", name="La Marca", game="TWO_D6")

    def seat_of(self, person):
        return seat_of(person, self.channel)


def seat_of(person, channel):
    """A client of the API, with the token of that person's link to the table page."""
    return seat_in(person.use(channel, "table"))


def seat_in(answer):
    link = answer.private.splitlines()[-1].strip("<>")
    return Client(*link.split("/#join="))
