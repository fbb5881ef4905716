"""Who reads which part of a reply, within Discord's rules.

An interaction must be answered in three seconds, and the first answer is public or private for good. If it is public,
anyone can open it and read what was typed. So it is public only for a reply that came in time and has no private
part. In every other case it is private, and the public part follows. A follow-up can then only come out more private
than it was meant to be.
"""

import asyncio
import textwrap
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass
from typing import Any

import discord

from tirada_cli.discord_bot import wording
from tirada_rules.markdown import MESSAGE_LENGTH, escape, message_length
from tirada_rules.text import Language

Message = dict[str, Any]
"""The arguments of whatever sends it."""

END_TURN = "end-turn:"
"""A button's id is this and the id of the event that began the turn, which tells nobody whose turn that is."""

_SECONDS_BEFORE_DEFERRING = 1.5
_EXPIRED = 10062
"""Discord's code for an interaction that was not answered in time."""
_LONGEST_PIECE = MESSAGE_LENGTH // 2 - 1
"""So many characters fit a message even if each is escaped."""


@dataclass(frozen=True, slots=True)
class Reply:
    """Plain text, for the channel and for the author alone."""

    public: str = ""
    private: str = ""
    link: str = ""
    """It follows the private text, and is the only thing that Discord may format."""
    turn_event_id: str | None = None
    """The event that began a turn. Its button goes under the public text, if there is any."""


def language_in(locale: discord.Locale) -> Language:
    return Language.ES if locale.value.startswith("es") else Language.EN


async def deliver(interaction: discord.Interaction, coming: Awaitable[Reply]) -> None:
    work = asyncio.ensure_future(coming)
    try:
        await _answer(interaction, work)
    except discord.NotFound as error:
        if error.code != _EXPIRED:
            raise
        await _post_late(interaction, await work)


async def _answer(interaction: discord.Interaction, work: asyncio.Future[Reply]) -> None:
    in_time, _ = await asyncio.wait([work], timeout=_SECONDS_BEFORE_DEFERRING)
    if not in_time:
        await interaction.response.defer(ephemeral=True, thinking=True)
    reply = await work
    # Discord names the author only over the first answer, and only of a slash command.
    named = in_time and not reply.private and interaction.type is discord.InteractionType.application_command
    public, private = _parts(interaction, reply, signed=not named)
    if in_time:
        await interaction.response.send_message(ephemeral=bool(private), **(private or public).pop(0))
    else:
        await interaction.edit_original_response(**private.pop(0) if private else {"content": "…"})
    for message in private:
        await interaction.followup.send(ephemeral=True, **message)
    for message in public:
        await interaction.followup.send(**message)
    if not (in_time or reply.private):
        await interaction.delete_original_response()


async def _post_late(interaction: discord.Interaction, reply: Reply) -> None:
    """Discord has told the author that it failed, as after a dropped connection. Unless told, they would repeat it."""
    public, private = _parts(interaction, reply, signed=True)
    for message in public:
        await interaction.client.get_partial_messageable(interaction.channel_id or 0).send(**message)
    for message in private:
        await interaction.user.send(message["content"])


def _parts(
    interaction: discord.Interaction, reply: Reply, *, signed: bool
) -> tuple[list[Message], list[Message]]:
    """The public messages and the private ones."""
    signature = [f"-# {escape(interaction.user.display_name)}"] if signed and reply.public else []
    public = _messages([*signature, *_lines(reply.public)])
    private = _messages([*_lines(reply.private), *([f"<{reply.link}>"] if reply.link else [])])
    if reply.turn_event_id:
        (public or private)[-1]["view"] = _end_turn_button(
            reply.turn_event_id, language_in(interaction.locale)
        )
    return public, private


def _lines(text: str) -> Iterator[str]:
    """As Markdown that shows them as they are. Each fits a message."""
    for line in text.splitlines():
        fits = message_length(escape(line)) <= MESSAGE_LENGTH
        yield from map(escape, [line] if fits else textwrap.wrap(line, _LONGEST_PIECE))


def _messages(lines: list[str]) -> list[Message]:
    contents: list[str] = []
    for line in lines:
        if contents and message_length(longer := f"{contents[-1]}\n{line}") <= MESSAGE_LENGTH:
            contents[-1] = longer
        elif line:
            contents.append(line)
    return [{"content": content} for content in contents]


def _end_turn_button(event_id: str, language: Language) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(label=wording.END_TURN[language], custom_id=END_TURN + event_id))
    view.stop()  # Or discord.py would remember each one. The bot knows a press by its id, also after a restart.
    return view
