import pytest

from tests.support.jobs import ROSTER, files, finished, run

pytestmark = pytest.mark.usefixtures("worker")


def posted(gm, file, query=""):
    answer = gm.http("POST", f"/v1/rosters{query}", content=file)
    assert answer.status_code == 202, answer.text
    return finished(gm, answer.json())


def lines(job):
    return files(job)["characters.csv"]


def test_a_dry_run_shows_what_a_roster_would_do_and_saves_nothing(gm):
    answer = gm.http("POST", "/v1/rosters?dryRun=true", content=ROSTER + "Mal,Bardo,7,2,5,2,2,2,,\n")
    preview = answer.json()
    assert (answer.status_code, preview["count"]) == (200, 2)
    assert [(each["row"], each["name"]) for each in preview["characters"]] == [(2, "Brunilda"), (3, "Íñigo")]
    assert [(each["row"], each["column"]) for each in preview["faults"]] == [(4, "Clase")]
    assert (
        gm.http("GET", "/v1/jobs").json()["nodes"] == gm.http("GET", "/v1/characters").json()["nodes"] == []
    )

    posted(gm, ROSTER, f"?seed={preview['seed']}")
    saved = gm.http("GET", "/v1/characters").json()["nodes"]
    assert [each["sheet"] for each in saved] == [each["sheet"] for each in preview["characters"]]
    again = gm.http("POST", "/v1/rosters?dryRun=true", content=ROSTER.replace("Íñigo", "Otro").upper()).json()
    [warning] = [each for each in again["warnings"] if each["code"] == "NAME_IN_USE"]
    assert warning["message"].endswith(": BRUNILDA.")


def test_a_d12_campaign_has_its_own_template_and_takes_its_batch_as_a_roster(d12_gm, stranger):
    template = d12_gm.http("GET", "/v1/rosters/template?language=es").content
    assert template == stranger.http("GET", "/v1/rosters/template?language=es&system=d12").content
    assert b"Habilidades" in template

    rolled = [{"name": "Maña", "roll": "1d6"}]
    batch = run(d12_gm, "d12CharacterBatchStart", count=3, attributes=rolled)
    assert lines(posted(d12_gm, lines(batch))) == lines(batch)
    assert d12_gm.http("POST", "/v1/rosters", content=ROSTER).status_code == 422
