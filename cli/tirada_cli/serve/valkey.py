"""Valkey for machines that have no server: conda-forge's build, installed once into the user's cache."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from tirada_cli.failures import Failure

VERSION = (9, 1, 0)
"""The one that the tests run on."""

_VERSION_TEXT = ".".join(map(str, VERSION))
_PROGRAM = Path("bin", "valkey-server")


def installed() -> Path:
    """The path of the server, which is installed first if need be."""
    prefix = user_cache_path("tirada") / f"valkey-{_VERSION_TEXT}"
    if not (prefix / _PROGRAM).exists():
        print(f"Installing Valkey into {prefix}. This happens once.", file=sys.stderr)
        try:
            _install(prefix)
        except Exception as error:  # The errors of rattler share no narrower base.
            raise Failure(
                f"Valkey could not be installed ({error}). "
                "Put valkey-server or redis-server on PATH, or set TIRADA_REDIS_URL."
            ) from None
    return prefix / _PROGRAM


def _install(prefix: Path) -> None:
    """Build the prefix aside and rename it, so that an interrupted install is never taken for a whole one."""
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=prefix.parent) as scratch:
        staged = Path(scratch, "staged")
        asyncio.run(_download(staged, final=prefix, cache=Path(scratch, "cache")))
        if prefix.exists() and not (prefix / _PROGRAM).exists():
            prefix.rename(Path(scratch, "broken"))  # Cache cleaners take the files and leave the folders.
        try:
            staged.rename(prefix)
        except OSError:
            if not (prefix / _PROGRAM).exists():  # Else another process got there first.
                raise


async def _download(staged: Path, *, final: Path, cache: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    packages = await solve(
        ["conda-forge"],
        [f"valkey-server =={_VERSION_TEXT}"],
        gateway=Gateway(cache_dir=cache),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(packages, staged, cache_dir=cache, alternative_target_prefix=final, show_progress=False)
