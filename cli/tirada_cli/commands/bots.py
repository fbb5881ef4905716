"""The commands that bring a table to other programs. Each needs an extra, which only it imports."""

import shlex
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from tirada_cli.client.remote import CAMPAIGN_HEADER, DEFAULT_URL, TokenOption, Url, connected
from tirada_cli.failures import Failure
from tirada_rules.text import Language

commands = typer.Typer()

_TIMEOUT_SECONDS = 10
"""Of one request. Whoever waits is in a conversation, and a change is sent again with its key."""


@commands.command()
def discord(
    url: Url = DEFAULT_URL,
    token: Annotated[
        str | None, typer.Option(envvar="TIRADA_TOKEN", help="The token of the bot's account.")
    ] = None,
    discord_token: Annotated[
        str, typer.Option(envvar="DISCORD_TOKEN", help="The token that Discord gave the bot.")
    ] = "",
) -> None:
    """Run a Discord bot, with a campaign in each channel that wants one."""
    _require_extra("discord")
    if not discord_token.strip():
        raise Failure("This needs the bot's token from Discord. Give --discord-token, or set DISCORD_TOKEN.")
    with connected(url, token, timeout=_TIMEOUT_SECONDS) as remote:
        from tirada_cli.discord_bot.bot import run_bot
        from tirada_cli.environment import load_settings

        load_settings()  # For the logs.
        run_bot(remote, discord_token)


@commands.command()
def mcp(
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
    campaign: Annotated[
        str | None,
        typer.Option(
            envvar="TIRADA_CAMPAIGN", help="With an account's token, the id of one of its campaigns."
        ),
    ] = None,
    language: Annotated[
        Language, typer.Option(case_sensitive=False, help="The language of the server's replies.")
    ] = Language.EN,
) -> None:
    """Seat an AI assistant at the table, by the Model Context Protocol over standard input and output."""
    _require_extra("mcp")
    headers = {"Accept-Language": language.value.lower()}
    if campaign := (campaign or "").strip():
        if not (campaign.isascii() and campaign.isalnum()):
            raise Failure("--campaign takes a campaign's id, not its name.")
        headers[CAMPAIGN_HEADER] = campaign
    with connected(url, token, timeout=_TIMEOUT_SECONDS, headers=headers) as remote:
        from tirada_cli.assistant.server import TableServer

        TableServer(remote).run()


def _require_extra(name: str) -> None:
    """Each extra is named after the package that it installs."""
    if not find_spec(name):
        install = shlex.join([sys.executable, "-m", "pip", "install", f"tirada[{name}]"])
        raise Failure(f'This needs the extra "{name}". Install it with: {install}')
