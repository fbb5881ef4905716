"""`tirada discord` in a process of its own, with discord.py's two addresses turned to the stand-in."""

import sys

from tests.support.discord.stand_in import TOKEN
from tests.support.processes.servers import Process, environment

_TURNED = """
import discord, yarl
from tirada_cli.discord_bot import bot
from tirada_cli.main import app

discord.http.Route.BASE = "http://{address}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://{address}/gateway")
bot.PATIENCE_SECONDS = {patience}
app(["discord"], prog_name="tirada")
"""


class Bot(Process):
    """`patience` is for how many seconds it goes on asking a Tirada that does not answer."""

    def __init__(self, discord, url, token, *, discord_token=TOKEN, patience=60):
        script = _TURNED.format(address=discord.address, patience=patience)
        env = environment(url=url, token=token) | {"DISCORD_TOKEN": discord_token}
        super().__init__([sys.executable, "-c", script], env)
        self.discord, discord.bot = discord, self

    def _has_started(self):
        return self._printed("(Online)") and self.discord.online
