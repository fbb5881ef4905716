"""What the person at the terminal can mend is told in one line, with no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer


class Failure(Exception):
    """Its message names the cause and, where there is one, the way out."""


@contextmanager
def reported(other: type[Exception] = Failure) -> Iterator[None]:
    """End the command with status 1 on a `Failure`, or on that other error."""
    try:
        yield
    except (Failure, other) as failure:
        typer.echo(f"tirada: {' '.join(str(failure).splitlines())}", err=True)
        raise typer.Exit(1) from None
