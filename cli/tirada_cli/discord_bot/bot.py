"""The bot's life: going online, answering whatever Tirada does, and stopping without losing a reply."""

import asyncio
import logging
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import aiohttp
import discord
from discord import app_commands

from tirada_cli.client.remote import Remote, ServerRefusal, Unreachable
from tirada_cli.discord_bot import wording
from tirada_cli.discord_bot.commands import (
    MOST_CHOICES,
    Translator,
    TypedCommand,
    slash_commands,
    typed_commands,
)
from tirada_cli.discord_bot.replies import END_TURN, Reply, deliver, language_in
from tirada_cli.discord_bot.speakers import Declined, Speaker
from tirada_cli.failures import Failure

T = TypeVar("T")

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 60.0
"""For how long an interaction is sent again to a Tirada that does not answer. It covers a restart or a failover."""
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0
_SUGGESTING_SECONDS = 1.5
"""Choices cannot be deferred."""
_STOPPING_SECONDS = 15
_THREADS = 64
"""How many calls to Tirada may be under way."""


def run_bot(remote: Remote, discord_token: str) -> None:
    typed = _when_tirada_answers(remote)
    try:
        asyncio.run(_serve(Bot(remote, typed), discord_token))
    except discord.LoginFailure:
        raise Failure(
            "Discord refused DISCORD_TOKEN. Copy it again from the Bot page of your application."
        ) from None
    except (discord.DiscordException, aiohttp.ClientError, TimeoutError) as error:
        raise Failure(f"No way into Discord: {str(error) or type(error).__name__}") from None


class Bot(discord.Client):
    """Discord sends it no message of anyone's: only its own commands and buttons."""

    def __init__(self, remote: Remote, typed: list[TypedCommand]) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # It has no use for a voice.
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self._remote, self._stopping = remote, asyncio.Event()
        self._unanswered: set[asyncio.Task[Any]] = set()
        self._tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in slash_commands(self, typed):
            self._tree.add_command(command)

    async def setup_hook(self) -> None:
        await self._tree.set_translator(Translator())
        await self._tree.sync()

    async def on_connect(self) -> None:
        posting = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
        adding = discord.utils.oauth_url(str(self.application_id), permissions=posting)
        log.info("Online. To add the bot to a server, open %s", adding)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if (pressed := interaction.custom_id or "").startswith(END_TURN):
            await self.answer(interaction, lambda speaker: speaker.end_turn(pressed.removeprefix(END_TURN)))

    async def answer(self, interaction: discord.Interaction, act: Callable[[Speaker], Reply]) -> None:
        started = time.monotonic()
        delivery = asyncio.create_task(deliver(interaction, self._reply(interaction, act)))
        self._unanswered.add(delivery)
        try:
            await delivery
        finally:
            self._unanswered.discard(delivery)
        log.info(
            "Answered", extra={"interaction": interaction.id, "seconds": round(time.monotonic() - started, 3)}
        )

    async def suggest(self, interaction: discord.Interaction, line: str) -> list[str]:
        asking = asyncio.to_thread(Speaker(self._remote, interaction).suggestions, line, MOST_CHOICES)
        with suppress(TimeoutError, Failure, Declined):
            return await asyncio.wait_for(asking, _SUGGESTING_SECONDS)
        return []

    async def stop(self) -> None:
        """What has been asked is answered first. Those who wait for an absent Tirada are told so."""
        self._stopping.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOPPING_SECONDS):
                while self._unanswered:
                    await asyncio.wait(self._unanswered)
        await self.close()

    async def _reply(self, interaction: discord.Interaction, act: Callable[[Speaker], Reply]) -> Reply:
        language, speaker = language_in(interaction.locale), Speaker(self._remote, interaction)
        try:
            return await self._insisting(lambda: act(speaker))
        except Declined as declined:
            return Reply(private=declined.reason[language])
        except Unreachable as failure:
            log.warning("Gave up on Tirada: %s", failure)
            return Reply(private=wording.NO_ANSWER[language])
        except Exception as error:
            if isinstance(error, ServerRefusal) and error.problem["code"] != "UNAUTHENTICATED":
                return Reply(private=str(error))
            log.exception("Could not answer")
            return Reply(private=wording.BROKEN[language])

    async def _insisting(self, attempt: Callable[[], T]) -> T:
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, _FIRST_PAUSE
        while True:
            try:
                return await asyncio.to_thread(attempt)
            except Unreachable:
                if self._stopping.is_set() or time.monotonic() >= deadline:
                    raise
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)


async def _serve(bot: Bot, discord_token: str) -> None:
    loop, asked_to_stop = asyncio.get_running_loop(), asyncio.Event()
    loop.set_default_executor(ThreadPoolExecutor(_THREADS))
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, asked_to_stop.set)
    async with bot:
        online = asyncio.create_task(bot.start(discord_token))
        online.add_done_callback(lambda _: asked_to_stop.set())
        await asked_to_stop.wait()
        await bot.stop()
        online.cancel()
        with suppress(asyncio.CancelledError):
            await online


def _when_tirada_answers(remote: Remote) -> list[TypedCommand]:
    """The server has the list of commands. Until it answers, the bot stays offline."""
    told = False
    while True:
        try:
            if not remote.graphql("{ account { id } }")["account"]:
                raise Failure("This needs an account's token, and not a member's. `accountSignIn` gives one.")
            return typed_commands(remote)
        except Unreachable as failure:
            if not told:
                log.warning("Waiting for Tirada. %s", failure)
            told = True
            time.sleep(_LONGEST_PAUSE)
