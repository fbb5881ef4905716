"""The commands that move, keep and remove campaigns. What a script may want goes to standard output, alone."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tirada_cli.client.remote import DEFAULT_URL, TokenOption, Url
from tirada_cli.commands.running import DataDir
from tirada_cli.failures import Failure, reported
from tirada_cli.files import reading, writing

if TYPE_CHECKING:
    from tirada_service.model.records import CampaignRecord

commands = typer.Typer()
subcommands = typer.Typer(help="List and delete campaigns, and replace a lost token.", no_args_is_help=True)
commands.add_typer(subcommands, name="campaigns")

Target = Annotated[Path, typer.Argument(help="The file to write, or - for standard output.", readable=False)]
Source = Annotated[Path, typer.Argument(help="The file to read, or - for standard input.", readable=False)]
CampaignId = Annotated[str, typer.Argument(help="Its id, as `tirada campaigns list` shows it.")]


@commands.command()
def export(
    file: Target,
    campaign: Annotated[str | None, typer.Option(help="A campaign's id, to read it beside Redis.")] = None,
    character: Annotated[
        str | None, typer.Option(help="A character to export alone: its id or, with --token, its name.")
    ] = None,
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
    data_dir: DataDir = None,
) -> None:
    """Write a campaign with its history, or one character, to a file. Give --token, or --campaign."""
    from tirada_cli.admin import exports

    with reported(), writing(file) as target:
        if campaign is not None:
            exports.export_from_storage(target, data_dir, campaign, character)
        elif token:
            exports.export_from_server(target, url, token, character)
        else:
            raise Failure("Give --token to ask a server, or --campaign to read the data beside Redis.")


@commands.command("import")
def import_(
    file: Source,
    url: Annotated[
        str | None, typer.Option(envvar="TIRADA_URL", help="The address of the server.", show_default=False)
    ] = None,
    token: Annotated[
        str | None,
        typer.Option(
            envvar="TIRADA_TOKEN",
            help="For a character, its new GM's token. For a campaign, the admin key if one is needed.",
            show_default=False,
        ),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Make a new campaign or character from an export. With no --url or --token, beside Redis and of any size."""
    from tirada_cli.admin import exports

    with reported(), reading(file) as source:
        if url or token:
            _tell(*exports.import_into_server(source, url or DEFAULT_URL, token))
        else:
            _tell(*exports.import_into_storage(source, data_dir))


@commands.command()
def backup(file: Target, data_dir: DataDir = None) -> None:
    """Write every campaign, with its tokens, to one file. Play may go on meanwhile."""
    from tirada_cli.admin import backups

    with reported(), writing(file) as target:
        count = backups.back_up(target, data_dir)
    typer.echo(f"Backed up {count} campaign{'s' * (count != 1)}.", err=True)


@commands.command()
def restore(
    file: Source,
    campaign: Annotated[
        list[str] | None, typer.Option(help="Restore only this one. May be repeated.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Take campaigns that are already here back to the backup.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Bring back the campaigns of a backup, with their ids and tokens."""
    from tirada_cli.admin import backups

    with reported(), reading(file) as source:
        backups.restore(source, data_dir, campaign or (), replace=replace)


@subcommands.command("list")
def list_(data_dir: DataDir = None) -> None:
    """List the campaigns, oldest first."""
    from tirada_cli.admin import campaigns

    with reported():
        campaigns.list_campaigns(data_dir)


@subcommands.command()
def sizes(data_dir: DataDir = None) -> None:
    """List the bytes that each campaign takes and its share of the quota, largest first."""
    from tirada_cli.admin import campaigns

    with reported():
        campaigns.list_sizes(data_dir)


@subcommands.command()
def delete(
    campaign: CampaignId,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Delete a campaign for good, with its characters, history and jobs."""
    from tirada_cli.admin import campaigns

    def confirm(record: "CampaignRecord") -> None:
        if not (yes or sys.stdin.isatty()):
            raise Failure(f'This would delete "{record.name}" for good. Give --yes to go ahead.')
        if not (yes or typer.confirm(f'Delete "{record.name}" for good?')):
            raise Failure("Nothing was deleted.")

    with reported():
        typer.echo(f'Deleted "{campaigns.delete(campaign, data_dir, confirm).name}".')


@subcommands.command("token")
def token_(
    campaign: CampaignId,
    member: Annotated[str | None, typer.Option(help="The id of a GM.", show_default="the first GM")] = None,
    data_dir: DataDir = None,
) -> None:
    """Issue a new GM token. The others go on working until they are revoked."""
    from tirada_cli.admin import campaigns

    with reported():
        _tell(*campaigns.new_token(campaign, member, data_dir))


def _tell(sentence: str, value: str) -> None:
    typer.echo(sentence, err=True)
    typer.echo(value)
