"""The README's examples work as they stand: in this checkout, and installed far from it."""

import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from tests.support.client import Client
from tests.support.jobs import pages
from tests.support.manual import ROOT, as_a_checkout, commands, paste
from tests.support.processes.servers import Serve


def test_a_character_is_made_buys_something_and_rolls(api, tmp_path):
    paste(commands("README.md"), api.url, tmp_path)


def from_a_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def from_a_git_url(folder):
    return f"git+{ROOT.as_uri()}"


def pinned_versions(folder):
    return ROOT / "constraints.txt"


def lowest_versions(folder):
    """Each dependency at the least that pyproject.toml allows."""
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    lowest = (re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", each) for each in needed)
    (folder / "lowest.txt").write_text("".join(f"{found[1]}=={found[2]}\n" for found in lowest))
    return folder / "lowest.txt"


@pytest.mark.install
@pytest.mark.parametrize(
    ("source", "versions"), [(from_a_wheel, lowest_versions), (from_a_git_url, pinned_versions)]
)
def test_the_readme_and_the_gms_guide_in_a_new_environment(source, versions, tmp_path):
    environment = Path(tmp_path, "environment")
    venv.create(environment, with_pip=True)
    pip = [environment / "bin" / "pip", "install", "--quiet", "--constraint", versions(tmp_path)]
    subprocess.run([*pip, source(tmp_path)], check=True)

    server = Serve(tmp_path / "data")
    server.command[0] = environment / "bin" / "python"
    with server:
        examples = commands("README.md") + commands("docs/guides/gm.md")
        paste(examples, server.url, as_a_checkout(tmp_path, environment))
        (sheet,) = pages((tmp_path / "sheets" / "sheets.pdf").read_bytes())
        assert "Brunilda" in sheet
        assert "Knife" in sheet
        for page in ("/", "/docs", "/openapi.json"):
            assert Client(server.url).http("GET", page).status_code == 200
