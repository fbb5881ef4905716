"""The operator's commands for accounts."""

from typing import Annotated

import typer

from tirada_cli.commands.archives import Yes
from tirada_cli.commands.running import DataDir

commands = typer.Typer()
subcommands = typer.Typer(help="List and delete accounts.", no_args_is_help=True)
commands.add_typer(subcommands, name="accounts")


@subcommands.command("list")
def list_(data_dir: DataDir = None) -> None:
    """List the accounts, oldest first."""
    from tirada_cli.admin import accounts

    accounts.list_accounts(data_dir)


@subcommands.command()
def delete(
    account: Annotated[str, typer.Argument(help="Its id, as `tirada accounts list` shows it.")],
    yes: Yes = False,
    data_dir: DataDir = None,
) -> None:
    """Delete an account for good. It erases its member everywhere, and deletes the campaigns where nobody else is."""
    from tirada_cli.admin import accounts

    accounts.delete(account, data_dir, yes=yes)
