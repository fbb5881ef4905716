"""What the manual's shell examples show is what happens. `tests.support.manual` says how they are written."""

import sys

import pytest

from tests.support.jobs import pages
from tests.support.manual import PAGES, as_a_checkout, blocks, commands, paste, save_scripts
from tests.support.processes.servers import Serve

pytestmark = pytest.mark.conformance  # They need jq and Node.js, which `make test` does not.

API = "docs/reference/api.md"
OPERATOR = "docs/guides/operator.md"
ORGANISER = "docs/guides/organiser.md"
TESTED_APART = ("README.md", OPERATOR, ORGANISER, "docs/guides/frontend.md")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(data):
    with Serve(data, webhook_networks="127.0.0.1/32", max_work_seconds=1000) as process:
        yield process


@pytest.fixture
def folder(tmp_path):
    return as_a_checkout(tmp_path, sys.prefix)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page) and page not in TESTED_APART])
def test_a_page_prints_what_it_shows(page, server, data, folder):
    setup = [] if page == API or page.startswith("docs/guides/") else commands(API)[:1]
    save_scripts(page, folder)
    # In place of a chat's channel, the server's own probe: it turns each post away.
    variables = {"TIRADA_DATA_DIR": str(data), "CHANNEL_URL": f"{server.url}/healthz"}
    paste(setup + commands(page), server.url, folder, **variables)


def test_the_organiser_gets_folders_of_sheets_with_no_server(folder):
    paste(commands(ORGANISER), "no server", folder)
    printed = {file.parent.name: pages(file.read_bytes()) for file in folder.glob("*/sheets.pdf")}
    counts = {name: len(each) for name, each in printed.items()}
    assert counts == {"convention": 120, "edited": 120, "blank": 2, "d12": 6}
    assert printed["edited"] == printed["convention"]
    assert "Brunilda" in printed["convention"][0]


def test_the_operator_starts_a_server_and_restores_a_campaign(tmp_path):
    (start,) = (block for block in blocks(OPERATOR, "sh") if block.note == "stays running")
    server = Serve(tmp_path, env={"HOME": str(tmp_path)})
    server.command = [
        "bash",
        "-ec",
        f'{start.source.rstrip()} "$@"',
        "bash",
    ]  # Its arguments choose a free port.
    as_a_checkout(server.folder, sys.prefix)
    with server:
        paste(commands(OPERATOR), server.url, server.folder, HOME=str(tmp_path))
