"""openapi-python-client makes a whole client from a running server, and that client plays."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support.contracts.description import OPERATIONS
from tests.support.contracts.examples import ROSTER
from tests.support.processes.servers import environment

pytestmark = pytest.mark.conformance

FOLDER = Path(__file__).with_name("python-client")
PROGRAMS = FOLDER / ".venv" / "bin"


def test_a_generated_client_warns_of_nothing_plays_the_walk_through_and_posts_a_roster(api, worker, tmp_path):
    variables = environment() | {"PYTHONPATH": str(tmp_path), "no_proxy": "127.0.0.1", "PYTHONUTF8": "1"}
    variables["PATH"] = f"{PROGRAMS}{os.pathsep}{variables['PATH']}"

    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, env=variables, encoding="utf-8", timeout=120)

    options = ["--meta", "none", "--output-path", "tirada_client", "--fail-on-warning"]
    run(PROGRAMS / "openapi-python-client", "generate", "--url", f"{api.url}/openapi.json", *options)
    assert len(list(tmp_path.glob("tirada_client/api/*/[!_]*.py"))) == len(OPERATIONS)

    (tmp_path / "roster.csv").write_text(ROSTER)
    purchase, roll, *others = run(PROGRAMS / "python", FOLDER / "walk_through.py", api.url).splitlines()
    assert purchase == "Brunilda compra Escudo por 4 de oro y se queda con 17."
    assert re.match(r"Brunilda tira Fuerza: \[\d, \d\] \+ Fuerza 6 = \d+ contra 10", roll)
    assert others == ["3", "Brunilda, Iria, Brunilda", "INVALID_NOTATION"]
    assert "Escudo" in PdfReader(tmp_path / "brunilda.pdf").pages[0].extract_text()
