"""The slash commands: one for each typed command that the server lists, and the bot's own."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from textwrap import shorten
from typing import Any, Protocol

import discord
from discord import app_commands
from discord.app_commands import Choice, Command, Group, locale_str

from tirada_cli.client.remote import Remote
from tirada_cli.discord_bot.replies import Reply, language_in
from tirada_cli.discord_bot.speakers import Speaker
from tirada_rules.markdown import message_length
from tirada_rules.text import Language, Text

MOST_CHOICES = 25
_LONGEST = 100
"""Of a choice, and of a description."""


class Answering(Protocol):
    """The bot, as its commands see it."""

    async def answer(self, interaction: discord.Interaction, act: Callable[[Speaker], Reply]) -> None: ...

    async def suggest(self, interaction: discord.Interaction, line: str) -> list[str]: ...


@dataclass(frozen=True, slots=True)
class TypedCommand:
    word: Text
    does: Text
    example: Text


def typed_commands(remote: Remote) -> list[TypedCommand]:
    """Of both games, since a bot has one list for all its channels. A word that they share has both examples."""
    asked = "{ commands { word description example } }"
    spanish, english = (
        remote.graphql(asked, headers={"Accept-Language": each})["commands"] for each in ("es", "en")
    )
    found: dict[Text, TypedCommand] = {}
    for es, en in zip(spanish, english, strict=True):
        word, does, example = (Text(es[part], en[part]) for part in ("word", "description", "example"))
        first = found.get(word)
        found[word] = (
            TypedCommand(word, first.does, first.example + " · " + example)
            if first
            else TypedCommand(word, does, example)
        )
    return list(found.values())


def slash_commands(bot: Answering, typed: list[TypedCommand]) -> Iterator[Command[Any, ..., None] | Group]:
    for each in typed:
        yield _line_command(bot, each.word, each.does, each.example, opening=f"/{each.word.en} ")
    yield _line_command(
        bot,
        Text("tirada", "tirada"),
        Text(
            "Cualquier línea: una macro, o lo que hace otro personaje",
            "Any line: a macro, or what another character does",
        ),
        Text("hachazo +1, o Trasgo 2: pega Roi", "chop +1, or Goblin 2: strike Roi"),
        opening="/",
    )

    @app_commands.command(
        name=_both("mesa", "table"),
        description=_both("Tu enlace privado a la página de la mesa", "Your private link to the table page"),
    )
    async def table(interaction: discord.Interaction) -> None:
        await bot.answer(interaction, Speaker.table_link)

    yield table
    yield _campaign_commands(bot)


class Translator(app_commands.Translator):
    """English is the default, and Spanish goes with each phrase."""

    async def translate(self, string: locale_str, locale: discord.Locale, context: object) -> str | None:
        return string.extras.get("es") if language_in(locale) is Language.ES else None


def _line_command(
    bot: Answering, name: Text, does: Text, example: Text, *, opening: str
) -> Command[Any, ..., None]:
    """Its one option is what follows `opening` in a typed line."""

    repeated = re.compile(
        r"\A\s*[/!]" if opening == "/" else rf"\A\s*[/!](?:{name.es}|{name.en})(?: |\Z)", re.I
    )

    def line_of(text: str) -> str:
        """People also paste a whole line into the option."""
        return opening + repeated.sub("", text)

    @app_commands.command(name=_both(name.es, name.en), description=_both(does.es, does.en))
    @app_commands.rename(text=_both("texto", "text"))
    @app_commands.describe(text=_both(example.es, example.en))
    async def command(interaction: discord.Interaction, text: str = "") -> None:
        await bot.answer(interaction, lambda speaker: speaker.play(line_of(text)))

    @command.autocomplete("text")
    async def complete(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        """What was typed comes first, since Enter takes the first choice. A line that is too long is never cut."""
        if message_length(text) > _LONGEST:
            return []
        lines = await bot.suggest(interaction, line_of(text))
        endings = [line.removeprefix("/") if opening == "/" else line.partition(" ")[2] for line in lines]
        fitting = [
            each
            for each in dict.fromkeys(map(str.strip, [text, *endings]))
            if 0 < message_length(each) <= _LONGEST
        ]
        return [Choice(name=each, value=each) for each in fitting[:MOST_CHOICES]]

    return command


def _campaign_commands(bot: Answering) -> Group:
    group = Group(
        name=_both("campaña", "campaign"),
        description=_both("La campaña de este canal", "This channel's campaign"),
        default_permissions=discord.Permissions(manage_channels=True),
    )

    @group.command(
        name=_both("crear", "start"),
        description=_both("Empieza aquí una campaña, contigo de DJ", "Start a campaign here, as its GM"),
    )
    @app_commands.rename(name=_both("nombre", "name"), game=_both("juego", "game"))
    @app_commands.describe(name=_both("Su nombre", "Its name"), game=_both("A qué se juega", "What it plays"))
    @app_commands.choices(game=[Choice(name="2d6", value="TWO_D6"), Choice(name="d12", value="D12")])
    async def start(interaction: discord.Interaction, name: str, game: str) -> None:
        await bot.answer(interaction, lambda speaker: speaker.start_campaign(name, game))

    @group.command(
        name=_both("vincular", "link"),
        description=_both("Juega aquí una campaña que ya existe", "Play a campaign that already exists here"),
    )
    @app_commands.rename(invitation=_both("invitación", "invitation"))
    @app_commands.describe(invitation=_both("El código de una con delegate", "The code of one with delegate"))
    async def link(interaction: discord.Interaction, invitation: str) -> None:
        await bot.answer(interaction, lambda speaker: speaker.link_campaign(invitation))

    @group.command(
        name=_both("desvincular", "unlink"),
        description=_both(
            "Saca al bot. La campaña no se borra: pide antes tu enlace con /mesa",
            "Take the bot out. The campaign is kept: first get your link with /table",
        ),
    )
    @app_commands.rename(name=_both("nombre", "name"))
    @app_commands.describe(name=_both("El de la campaña, para confirmarlo", "The campaign's, to confirm it"))
    async def unlink(interaction: discord.Interaction, name: str) -> None:
        await bot.answer(interaction, lambda speaker: speaker.unlink_campaign(name))

    return group


def _both(es: str, en: str) -> locale_str:
    return locale_str(shorten(en, _LONGEST, placeholder="…"), es=shorten(es, _LONGEST, placeholder="…"))
