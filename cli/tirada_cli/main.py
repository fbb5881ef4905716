"""The `tirada` command."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from tirada_cli.client.remote import ServerRefusal
from tirada_cli.commands import accounts, archives, bots, dice, fights, jobs, proofs, running
from tirada_cli.failures import Failure
from tirada_rules import Refusal


class _Commands(TyperGroup):
    def invoke(self, context: Any) -> Any:
        """A failure or a rule's refusal ends any command with one line, and status 1."""
        try:
            return super().invoke(context)
        except (Failure, Refusal) as failure:
            said = str(failure)
            if isinstance(failure, ServerRefusal):
                options = self.commands[context.invoked_subcommand].params
                said = failure.naming({each.name or "": each.opts[0] for each in options})
            typer.echo(f"tirada: {' '.join(said.splitlines())}", err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    help="Characters, equipment, rolls and exact odds for two tabletop role-playing games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (running, dice, jobs, fights, archives, accounts, proofs, bots):
    app.add_typer(module.commands)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"tirada {version('tirada')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the release.")
    ] = False,
) -> None:
    pass
