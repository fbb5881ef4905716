"""The description is valid and complete, and every example on its page works as it is shown."""

import re
import subprocess
from html import unescape

import httpx
import pytest
import schemathesis

from tests.support.campaigns.tables import laid_table
from tests.support.contracts.description import DESCRIPTION, OPERATIONS, assert_described, validate
from tests.support.contracts.examples import ROSTER, filled_in
from tests.support.processes.servers import environment
from tirada_service.transports.rest.routes import ENDPOINTS


@pytest.fixture
def page(stranger):
    return stranger.http("GET", "/docs").text


def test_the_server_gives_the_committed_description_which_is_valid_openapi(stranger):
    assert stranger.http("GET", "/openapi.json").json() == DESCRIPTION
    schemathesis.openapi.from_dict(DESCRIPTION).validate()


def test_every_route_has_a_name_of_its_own_and_a_tag():
    assert len(OPERATIONS) == len(ENDPOINTS)
    assert [name for name, operation in OPERATIONS.items() if not operation["tags"]] == []


def test_every_type_field_and_parameter_is_described():
    schemas = DESCRIPTION["components"]["schemas"]
    things = {
        f"{name}.{key}": each for name in schemas for key, each in schemas[name].get("properties", {}).items()
    }
    for name, operation in OPERATIONS.items():
        things |= {f"{name}({each['name']})": each for each in operation["parameters"] if "name" in each}
    assert [
        name for name, each in (things | schemas | OPERATIONS).items() if not each.get("description")
    ] == []


def test_the_page_loads_nothing_runs_nothing_and_has_no_dead_link(stranger, page):
    assert not re.search(r"<script|\ssrc=|@import|url\(", page)
    assert "default-src 'none'" in stranger.http("GET", "/docs").headers["content-security-policy"]
    anchors = re.findall(r' id="(.+?)"', page)
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r'href="(.+?)"', page)) - {f"#{each}" for each in anchors} == {
        "data:,",
        "openapi.json",
    }


def test_the_host_that_a_caller_names_stays_text(stranger):
    assert "<i>" not in stranger.http("GET", "/docs", headers={"Host": "<i>"}).text


def test_every_example_of_a_body_fits_its_schema():
    bodies = [each["requestBody"]["content"] for each in OPERATIONS.values() if "requestBody" in each]
    examples = [body["application/json"] for body in bodies if "example" in body.get("application/json", {})]
    assert len(examples) > 20
    for each in examples:
        validate(each["example"], each["schema"])


def file_for(table, name):
    exports = {"campaignImport": "/v1/export", "characterImport": f"/v1/characters/{table.hero}/export"}
    return table.gm.http("GET", exports[name]).content if name in exports else ROSTER.encode()


@pytest.mark.parametrize("name", OPERATIONS)
def test_each_command_on_the_page_works_and_is_answered_as_described(api, worker, page, name, tmp_path):
    table = laid_table(api, "D12" if name.startswith("d12") else "TWO_D6")
    command = unescape(re.search(rf'id="{name}".*?<pre>(.*?)</pre>', page, re.DOTALL)[1])
    command = filled_in(command, table, name)
    (tmp_path / "FILE").write_bytes(file_for(table, name))
    command += " --silent --noproxy '*' --output answer --dump-header -"
    command += " --head" if name == "eventStream" else ""  # Its body has no end.
    variables = environment() | {"TOKEN": table.caller_of(name).token}
    if campaign_id := table.caller_of(name).campaign_id:
        command += f" -H 'Tirada-Campaign: {campaign_id}'"

    head = subprocess.check_output(command, shell=True, cwd=tmp_path, env=variables, text=True)
    status, headers = int(head.split()[1]), re.findall(r"^([\w-]+): (.*)", head, re.MULTILINE)
    response = httpx.Response(status, headers=headers, content=(tmp_path / "answer").read_bytes())
    assert response.is_success, response.text
    assert_described(name, response)
