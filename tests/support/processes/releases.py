"""Earlier releases, each taken from this repository's history and installed on its own."""

import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

COMMITS = {"1.0": "78af491", "1.1": "21e54fa"}


@contextmanager
def installed(version: str) -> Iterator[tuple[Path, Path]]:
    """Its source tree, and the interpreter of an environment that holds it."""
    with TemporaryDirectory() as tree, TemporaryDirectory() as environment:
        archive = subprocess.check_output(["git", "archive", COMMITS[version]], cwd=Path(__file__).parents[3])
        subprocess.run(["tar", "x"], input=archive, cwd=tree, check=True)
        venv.create(environment)
        python = Path(environment, "bin", "python")
        install = ["install", "--quiet", "--constraint", Path(tree, "constraints.txt"), tree]
        subprocess.run([sys.executable, "-m", "pip", "--python", python, *install], check=True)
        yield Path(tree), python
