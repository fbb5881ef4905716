import subprocess
import sys
from io import BytesIO

import openpyxl
import pytest

from tests.support.jobs import run, succeeded

pytestmark = pytest.mark.usefixtures("worker")


@pytest.mark.parametrize(
    ("path", "body", "kind"),
    [
        ("bulk-rolls", {"expression": "2d6", "count": 5}, "BULK_ROLL"),
        ("character-batches", {"count": 1, "characterClass": "cazador"}, "CHARACTER_BATCH"),
        ("sheets", {"blank": 1}, "SHEETS"),
    ],
)
def test_a_job_is_accepted_read_listed_and_deleted(gm, path, body, kind):
    accepted = gm.http("POST", f"/v1/jobs/{path}", json=body)
    location = accepted.headers["location"]
    assert (accepted.status_code, accepted.json()["kind"]) == (202, kind)
    job = succeeded(gm, accepted.json())
    read = gm.http("GET", location).json()
    assert [read[name] for name in ("id", "files", "rollSummary")] == [
        job["id"],
        job["files"],
        job["rollSummary"],
    ]
    assert (
        gm.http("GET", "/v1/jobs").json()["nodes"] == [read] == [gm.http("POST", f"{location}/cancel").json()]
    )

    assert gm.http("DELETE", location).json() == {"deletedId": job["id"]}
    gone = [
        ("GET", location),
        ("DELETE", location),
        ("POST", f"{location}/cancel"),
        ("GET", job["files"][0]["url"]),
    ]
    assert [gm.http(*request).status_code for request in gone] == [404] * 4


def test_a_jobs_saved_characters_are_listed(gm):
    job = run(gm, "characterBatchStart", count=3, save=True)
    page = gm.http("GET", f"/v1/jobs/{job['id']}/characters?first=2").json()
    assert (len(page["nodes"]), page["totalCount"], page["pageInfo"]["hasNextPage"]) == (2, 3, True)


def test_a_link_needs_no_token_and_opens_only_its_own_file(gm, stranger):
    file = run(gm, "bulkRollStart", expression="1")["files"][0]
    answer, head = stranger.http("GET", file["url"]), stranger.http("HEAD", file["url"])
    assert answer.content == b"roll,total\r\n1,1\r\n"
    assert (answer.headers["content-type"], answer.headers["x-content-type-options"]) == (
        file["contentType"],
        "nosniff",
    )
    assert answer.headers["content-disposition"].startswith('attachment; filename="rolls.csv"')
    assert (head.content, head.headers["content-length"]) == (b"", str(file["size"]))
    folder, secret, _ = file["url"].rsplit("/", 2)
    for wrong in (f"{secret}/rolls.jsonl", f"{secret[:-1]}ñ/rolls.csv", f"{secret}/.counts"):
        assert stranger.http("GET", f"{folder}/{wrong}").status_code == 404


def test_the_template_comes_as_csv_or_xlsx_in_either_language(stranger):
    assert stranger.http("GET", "/v1/rosters/template").content.decode("utf-8-sig").startswith("Name,Class,")
    workbook = stranger.http("GET", "/v1/rosters/template?format=xlsx&language=es").content
    assert openpyxl.load_workbook(BytesIO(workbook)).worksheets[0]["A1"].value == "Nombre"
    assert stranger.http("GET", "/v1/rosters/template?format=ods").status_code == 422


def test_the_api_loads_neither_numpy_nor_typst():
    code = "import sys, tirada_service.transports.asgi; print(sorted({'numpy', 'typst', 'rq'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['rq']"
