"""Checking a roll's proof, and replacing the key that signs them."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from tirada_cli.commands.running import DataDir
from tirada_cli.failures import Failure
from tirada_cli.files import content_of

commands = typer.Typer()


@commands.command()
def verify(
    proof: Annotated[str, typer.Argument(help="The proof, a file that holds it, or - for standard input.")],
    keys: Annotated[Path, typer.Option(help="A saved copy of the server's /.well-known/jwks.json.")],
) -> None:
    """Check a roll's proof against saved keys, with no server, and print what it says."""
    from jwt import InvalidSignatureError, PyJWKSetError, PyJWTError

    from tirada_service.features.rolls.signing import verified

    if proof == "-":
        proof = sys.stdin.read()
    elif not _bare(proof).startswith("eyJ"):
        proof = content_of(Path(proof)).decode("utf-8-sig", "replace")
    try:
        claims = verified(_bare(proof), json.loads(content_of(keys)))
    except (ValueError, TypeError, PyJWKSetError):
        raise Failure(f"{keys} is not a set of keys. Save the server's /.well-known/jwks.json.") from None
    except KeyError:
        raise Failure(
            f"None of the keys in {keys} signed this. It is of another server, or of a later or a withdrawn key."
        ) from None
    except InvalidSignatureError:
        raise Failure("The signature does not match: this proof has been changed.") from None
    except PyJWTError:
        raise Failure("That is not a whole proof. One has three parts, with dots between them.") from None
    typer.echo(json.dumps(claims, ensure_ascii=False, indent=2))


def _bare(proof: str) -> str:
    """REST gives it in quotes, and a forum or a mail program may break it over several lines."""
    return "".join(proof.split()).strip('"')


@commands.command()
def replace_key(
    data_dir: DataDir = None,
    withdraw: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KID",
            help="Also withdraw a key that has leaked: its kid in /.well-known/jwks.json, or all. May be repeated.",
        ),
    ] = None,
) -> None:
    """Sign proofs with a new key from now on. Earlier proofs and permalinks stay good until their key is withdrawn."""
    from tirada_cli.admin.operating import operate
    from tirada_cli.admin.signing_keys import replace_and_withdraw

    for kid in operate(data_dir, lambda store, _: replace_and_withdraw(store, withdraw or [])):
        typer.echo(f"Withdrew the key {kid}. Its proofs and permalinks must be asked for again.")
    typer.echo("Proofs are now signed with a new key. Take a backup, so that it is not lost.")
