"""A character or a campaign leaves as a file, and comes back."""

import pytest
from playwright.sync_api import expect

from tests.support.campaigns.sagas import exported
from tests.support.client import new_campaign

pytestmark = pytest.mark.browser

ROSTER = b"name;class;dexterity;strength;endurance;perception;charisma;intelligence\nUxia;hunter;7;2;4;3;2;2"


def pick(person, content):
    file = {"name": "saved.json", "mimeType": "text/plain", "buffer": content}
    person.field(person.says("Exported file")).set_input_files(file)
    person.key_in("Import")


def test_a_character_goes_from_one_campaign_to_another(visit, api, gm, locale):
    ana = visit(gm.invite(characters=[gm.knight()]))
    ana.tab("Sheet")
    with ana.page.expect_download() as download:
        ana.press("Export")
    dj = visit(new_campaign(api), locale=locale)
    dj.excused = ["422"]
    dj.tab(dj.says("GM"))
    dj.key_in("Import a character")
    pick(dj, exported(gm))
    expect(dj.view.get_by_role("alert")).to_be_visible()
    dj.inspect("import-character")
    pick(dj, download.value.path().read_text(encoding="utf-8").encode("utf-16"))
    expect(dj.view.get_by_role("heading", name="Brunilda")).to_be_visible()


def test_a_campaign_is_imported_whole_or_not_at_all(visit, gm, locale):
    gm.knight()
    file, someone = exported(gm), visit(locale=locale)
    someone.excused = ["422"]
    someone.key_in("Import a campaign")
    pick(someone, file[: file.rindex(b"\n", 0, -1) + 1])
    expect(someone.view.get_by_role("alert")).to_be_visible()
    someone.inspect("import-campaign")
    pick(someone, file)
    someone.sees("Brunilda")


@pytest.mark.usefixtures("worker")
def test_a_batch_is_taken_back_after_asking(visit, gm):
    dj = visit(gm)
    dj.tab("GM")
    dj.press("Random characters", "Create", "Archive them all")
    assert gm.campaign("characters")["totalCount"] == 6
    dj.submit("Archive them all")
    assert gm.campaign("characters")["totalCount"] == 0


@pytest.mark.parametrize(
    ("opener", "label", "submit"),
    [("Import a character", "Exported file", "Import"), ("Import a roster", "CSV or XLSX file", "Upload")],
)
def test_a_file_that_is_no_longer_shown_is_not_sent(visit, gm, opener, label, submit):
    content = gm.call("characterExport", id=gm.knight()["id"]).encode() if submit == "Import" else ROSTER
    dj = visit(gm)
    dj.tab("GM")
    dj.press(opener)
    dj.field(label).set_input_files({"name": "saved", "mimeType": "text/plain", "buffer": content})
    with dj.page.expect_file_chooser():
        dj.field(label).click()
    expect(dj.field(label)).to_have_value("")
    dj.press(submit)
    dj.sees("Choose a file.")
