"""The commands that move, keep and remove campaigns. What a script may want goes to standard output, alone."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tirada_cli.client.remote import DEFAULT_URL, TokenOption, Url
from tirada_cli.commands.running import DataDir
from tirada_cli.failures import Failure
from tirada_cli.files import reading, writing

commands = typer.Typer()
subcommands = typer.Typer(help="List and delete campaigns, and replace a lost token.", no_args_is_help=True)
commands.add_typer(subcommands, name="campaigns")

Target = Annotated[Path, typer.Argument(help="The file to write, or - for standard output.", readable=False)]
Source = Annotated[Path, typer.Argument(help="The file to read, or - for standard input.", readable=False)]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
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

    with writing(file) as target:
        if campaign is not None:
            exports.export_from_storage(target, data_dir, campaign, character)
        elif token:
            exports.export_from_server(target, url, token, character)
        else:
            raise Failure("Give --token to ask a server, or --campaign to read the data beside Redis.")


@commands.command("import")
def import_(
    file: Source,
    url: Annotated[str | None, typer.Option(envvar="TIRADA_URL", help="The address of the server.")] = None,
    token: Annotated[
        str | None,
        typer.Option(
            envvar="TIRADA_TOKEN",
            help="For a character, its new GM's token. For a campaign, the admin key if one is needed.",
        ),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Make a new campaign or character from an export. With no --url or --token, beside Redis and of any size."""
    from tirada_cli.admin import exports

    with reading(file) as source:
        if url or token:
            _tell(*exports.import_into_server(source, url or DEFAULT_URL, token))
        else:
            _tell(*exports.import_into_storage(source, data_dir))


@commands.command()
def backup(file: Target, data_dir: DataDir = None) -> None:
    """Write every campaign, with its tokens, to one file. Play may go on meanwhile."""
    from tirada_cli.admin.operating import operate
    from tirada_service.store.archives.backups import write_backup

    with writing(file) as target:
        count = operate(data_dir, lambda store, _: write_backup(store, target))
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

    with reading(file) as source:
        backups.restore(source, data_dir, campaign or (), replace=replace)


@commands.command()
def erase(
    subject: Annotated[Literal["event", "member", "character"], typer.Argument(help="What to erase.")],
    campaign: CampaignId,
    id: Annotated[str, typer.Argument(help="Its id, as `tirada export` shows it.")],
    yes: Yes = False,
    data_dir: DataDir = None,
) -> None:
    """Redact an event, erase a member or delete a character, for good, as a GM can."""
    from tirada_cli.admin import erasing

    erasing.erase(subject, campaign, id, data_dir, yes=yes)


@subcommands.command("list")
def list_(data_dir: DataDir = None) -> None:
    """List the campaigns, oldest first."""
    from tirada_cli.admin import campaigns

    campaigns.list_campaigns(data_dir)


@subcommands.command()
def sizes(data_dir: DataDir = None) -> None:
    """List the bytes that each campaign takes and its share of the quota, largest first."""
    from tirada_cli.admin import campaigns

    campaigns.list_sizes(data_dir)


@subcommands.command()
def delete(
    campaign: CampaignId,
    yes: Yes = False,
    data_dir: DataDir = None,
) -> None:
    """Delete a campaign for good, with its characters, history and jobs."""
    from tirada_cli.admin import campaigns

    campaigns.delete(campaign, data_dir, yes=yes)


@subcommands.command("token")
def token_(
    campaign: CampaignId,
    member: Annotated[
        str | None,
        typer.Option(
            help="The id of a GM or, if none is left, of who is to be one.", show_default="the first GM"
        ),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Issue a new GM token. The others go on working until they are revoked."""
    from tirada_cli.admin import campaigns

    _tell(*campaigns.new_token(campaign, member, data_dir))


def _tell(sentence: str, value: str) -> None:
    typer.echo(sentence, err=True)
    typer.echo(value)
