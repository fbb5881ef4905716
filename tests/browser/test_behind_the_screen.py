"""The GM's tab: rosters, batches, webhooks, the campaign's size and its items."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.support.client import new_campaign
from tests.support.jobs import succeeded
from tests.support.processes.servers import Api, RedisServer, Worker

pytestmark = pytest.mark.browser

HEADINGS = "name;class;dexterity;strength;endurance;perception;charisma;intelligence;motto\n"


def behind_the_screen(visit, gm, **options):
    dj = visit(gm, **options)
    dj.tab("GM")
    return dj


def pick(dj, text):
    file = {"name": "party.csv", "mimeType": "text/csv", "buffer": text.encode()}
    dj.field("CSV or XLSX file").set_input_files(file)


@pytest.mark.usefixtures("worker")
def test_a_roster_is_reported_on_before_it_is_saved_as_reported(visit, gm):
    dj = behind_the_screen(visit, gm)
    dj.press("Import a roster")
    pick(dj, HEADINGS + "Íñigo;hunter;7;2;4;3;2;2\nUxía;bard;7;2;4;3;2;2")
    dj.sees("party.csv has faults. Rows that are fine: 1.")
    expect(dj.view.locator(".report strong")).to_have_text(["Row 3 · class"])
    dj.press("Upload")
    dj.sees("Mend the file")
    dj.inspect("roster-faults")

    pick(dj, HEADINGS + "Íñigo;hunter;7;2;4;3;2;2;Onward\nUxía;hunter;7;2;4;3;2;2")
    expect(dj.view.locator(".report strong")).to_have_text(["Íñigo", "Uxía"])
    expect(dj.view.locator(".report .caution")).to_contain_text("motto")
    reported = [int(each.split()[-1]) for each in dj.view.locator(".report small").all_inner_texts()]
    dj.inspect("roster-report")
    assert gm.history() == []
    dj.press("Upload")
    dj.sees("Finished: 2 of 2")
    saved = gm.campaign("characters", "nodes { sheet { gold } }")["nodes"]
    assert [each["sheet"]["gold"] for each in saved] == reported


@pytest.mark.usefixtures("worker")
def test_advice_on_a_roster_names_a_field_of_the_form_before_and_after_it_is_saved(visit, gm):
    dj = behind_the_screen(visit, gm)
    dj.press("Import a roster")
    pick(dj, HEADINGS.replace("motto", "defense") + "Íñigo;hunter;7;2;4;3;2;2;12")
    advice = 'If they are NPCs, use the option "They are NPCs".'
    dj.sees(advice)
    expect(dj.field("They are NPCs")).to_be_visible()
    dj.press("Upload")
    dj.sees("Finished: 1 of 1")
    dj.sees(advice)


@pytest.mark.usefixtures("worker")
def test_a_roster_of_the_d12_game(visit, d12_gm):
    dj = behind_the_screen(visit, d12_gm)
    dj.press("Import a roster")
    pick(dj, "Nothing;like;it")
    dj.sees("party.csv has faults")
    pick(dj, "Nombre;Atributos;Habilidades\nUxía;Fuerza 3, Maña 2;Trepar 4")
    dj.sees("Fuerza 3 · Maña 2 · Trepar 4")
    dj.press("Upload")
    dj.sees("Finished: 1 of 1")
    assert d12_gm.campaign("d12Characters", "nodes { name }")["nodes"] == [{"name": "Uxía"}]


@pytest.mark.usefixtures("worker")
def test_a_batch_of_the_2d6_game_joins_as_hidden_npcs_and_is_printed(visit, gm):
    dj = behind_the_screen(visit, gm)
    dj.press("Random characters")
    dj.choose("Knight")
    dj.unfold()
    dj.fill({"How many": 3, "Names": "Sancho\n\nGarcía\n"})
    dj.view.get_by_role("group", name="At least").get_by_label("Strength", exact=True).fill("6")
    dj.inspect("batch")
    dj.press("Create")
    dj.sees("Finished: 3 of 3")
    dj.inspect("batch-done")
    select = "nodes { name visibility sheet { className baseAttributes { strength } } }"
    made = gm.campaign("characters", select)["nodes"]
    assert [each["name"] for each in made[:2]] == ["Sancho", "García"]
    assert [(each["visibility"], each["sheet"]["className"]) for each in made] == [("OFFSTAGE", "Knight")] * 3
    assert min(each["sheet"]["baseAttributes"]["strength"] for each in made) >= 6
    dj.press("Print their sheets")
    dj.sees(".pdf")


@pytest.mark.usefixtures("worker")
def test_a_batch_of_the_d12_game_copies_a_sheet_and_rolls_on_it(visit, d12_gm):
    mage = d12_gm.mage()
    dj = behind_the_screen(visit, d12_gm)
    dj.press("Random characters")
    dj.choose("In the party")
    dj.field("Copies of").select_option(label=mage["name"])
    dj.view.get_by_role("group", name="Skills").get_by_role("button").click()
    dj.fill({"How many": 2, "Name": "Remar", "Dice": "4d6"})
    dj.press("Create")
    expect(dj.field("Dice")).to_have_attribute("aria-invalid", "true")
    dj.inspect("d12-batch")
    dj.fill({"Dice": "1d1+2"})
    dj.press("Create")
    dj.sees("Finished: 2 of 2")
    _, *made = d12_gm.campaign("d12Characters", "nodes { npc sheet { skills { name circles } } }")["nodes"]
    skills = [*mage["sheet"]["skills"], {"name": "Remar", "circles": 3}]
    assert made == [{"npc": False, "sheet": {"skills": skills}}] * 2


def test_an_item_is_given_a_description(visit, gm):
    dj = behind_the_screen(visit, gm)
    dj.press("Go to Items and prices", "New item")
    dj.fill({"Name": "Candil", "Description": "It burns blue near the dead."})
    dj.submit("Create")
    dj.view.get_by_text("Price list").click()
    dj.sees("It burns blue near the dead.")
    dj.press("Edit")
    dj.fill({"Description": "It has gone out."})
    dj.submit("Save")
    dj.sees("It has gone out.")


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def small_server():
    """It has little room for a campaign, and may post to a receiver of the test's own on loopback."""
    settings = {"webhook_networks": "127.0.0.1/32", "max_campaign_bytes": 60_000}
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as receiver,
        RedisServer() as redis,
        Api(redis.url, **settings) as api,
        Worker(redis.url, **settings),
    ):
        receiver.posts, receiver.status = [], 204
        threading.Thread(target=receiver.serve_forever).start()
        yield SimpleNamespace(api=api, receiver=receiver)
        receiver.shutdown()


def test_a_webhook_is_made_tested_turned_off_and_removed(visit, small_server):
    gm, receiver = new_campaign(small_server.api), small_server.receiver
    host = f"127.0.0.1:{receiver.server_port}"
    dj = behind_the_screen(visit, gm, server=small_server.api)
    dj.press("New webhook")
    dj.choose("A program")
    dj.fill({"Address": "my program"})
    dj.press("Create")
    dj.sees("It is not an http or https address")
    dj.inspect("webhook-new")
    dj.fill({"Address": f"http://{host}/private-path"})
    dj.press("Create")
    secret = dj.field("Signing secret").input_value()
    dj.inspect("webhook-secret")
    dj.press("Close")
    dj.sees("No delivery yet")
    expect(dj.page.locator("dialog")).to_have_count(0)
    assert secret not in dj.page.content()
    assert "private-path" not in dj.page.content() + dj.page.evaluate("JSON.stringify(sessionStorage)")

    dj.press(f"Options: {host}", "Test")
    dj.sees("It has arrived.")
    assert Webhook(secret).verify(*receiver.posts[0])["result"]["note"] == "Testing a webhook."
    receiver.status = 403
    dj.press("Test")
    dj.sees("It has not arrived. Last failure: it gives no permission to post (HTTP 403).")
    expect(dj.page.locator(".screen .badge")).to_have_text("Failing")
    dj.inspect("webhook")
    receiver.status = 204
    dj.press("Test")
    dj.sees("It has arrived.")
    expect(dj.page.locator(".screen .badge")).to_have_count(0)
    receiver.status = 500
    dj.press("Test")
    dj.sees("It has not arrived. Last failure: it answered HTTP 500.")
    dj.press("Turn off")
    expect(dj.view.locator(".badge")).to_have_text("Off")
    expect(dj.view).to_contain_text(re.compile(r"Failing since \d.*because it answered HTTP 500"))
    dj.inspect("gm-webhooks")
    assert gm.campaign("webhooks", "active") == [{"active": False}]

    dj.press(f"Options: {host}", "Remove the webhook")
    assert gm.campaign("webhooks", "active")
    dj.press("Remove the webhook")
    expect(dj.page.locator(".screen")).not_to_contain_text(host)
    assert gm.campaign("webhooks", "active") == []


def test_the_campaigns_size_comes_with_a_warning_near_its_quota(visit, small_server):
    gm = new_campaign(small_server.api)
    dj = behind_the_screen(visit, gm, server=small_server.api)
    dj.sees("/ 60 kB")
    expect(dj.view.locator(".caution")).to_have_count(0)
    while not gm.campaign("storage")["nearlyFull"]:
        gm.do("noteAdd", text="A long night. " * 100)
    dj.tab("Party")
    dj.tab("GM")
    dj.sees("The campaign is nearly full")
    dj.inspect("gm-nearly-full")
    while not gm.call("noteAdd", text="A long night. " * 100)["userErrors"]:
        pass
    dj.page.reload()
    dj.sees("The campaign is full")


def test_two_webhooks_on_one_host_are_told_apart_and_one_is_seen_to_recover(visit, small_server):
    gm, receiver = new_campaign(small_server.api), small_server.receiver
    host = f"127.0.0.1:{receiver.server_port}"
    for path in ("private-rolls", "private-notes"):
        gm.do("webhookCreate", url=f"http://{host}/{path}")
    receiver.status = 503
    gm.do("noteAdd", text="Hello")
    dj = behind_the_screen(visit, gm, server=small_server.api)
    lines = dj.view.get_by_role("listitem").filter(has_text=host)
    expect(lines.locator("strong")).to_have_text([f"1. {host}/…olls Failing", f"2. {host}/…otes Failing"])
    receiver.status = 204
    expect(lines.filter(has_text=re.compile("fail", re.IGNORECASE))).to_have_count(0, timeout=40_000)
    dj.inspect("two-webhooks")


def test_a_spell_is_given_a_condition_which_is_changed_and_taken_away(visit, gm):
    def condition():
        return gm.campaign("spells", "condition { name rounds effects { stat value } }")[0]["condition"]

    dj = behind_the_screen(visit, gm)
    dj.press("New spell")
    dj.field("Name").first.fill("Web")
    dj.field("It leaves a condition").check()
    dj.press("Add: Effect", "Create")
    name = dj.view.get_by_role("group", name="Condition").get_by_label("Name")
    expect(name).to_have_accessible_description("It cannot be blank.")
    name.fill("Stuck")
    dj.field("Affects").select_option(label="Movement")
    dj.fill({"Turns it lasts": 2, "Amount": -3})
    dj.inspect("spell-condition")
    dj.submit("Create")
    dj.sees("Condition: Stuck")
    stuck = {"name": "Stuck", "rounds": 2, "effects": [{"stat": "MOVEMENT", "value": -3}]}
    assert condition() == stuck

    dj.press("Edit")
    dj.fill({"Turns it lasts": ""})
    gm.do("spellEdit", spell="Web", condition=stuck | {"name": "Caught"})
    dj.submit("Save")
    assert condition() == stuck | {"name": "Caught", "rounds": None}

    dj.press("Edit")
    dj.field("It leaves a condition").uncheck()
    dj.submit("Save")
    assert condition() is None


@pytest.fixture(scope="module")
def server_without_workers():
    with RedisServer() as redis, Api(redis.url) as api:
        yield api


def test_a_job_is_cancelled_by_its_button_and_a_simulation_by_closing_it(visit, server_without_workers):
    gm = new_campaign(server_without_workers)
    gm.knight()
    gm.goblin()
    dj = behind_the_screen(visit, gm, server=server_without_workers)
    dj.press("Random characters", "Create", "Cancel", "Cancel it")
    dj.sees("Cancelled.")
    dj.press("Close")

    dj.tab("Fight")
    dj.field("Trasgo").check()
    dj.press("How hard is this?")
    expect(dj.view.get_by_role("progressbar")).to_be_visible()
    with dj.page.expect_response(lambda response: "jobCancel" in (response.request.post_data or "")):
        dj.press("Close")
    assert [job["status"] for job in gm.campaign("jobs", "nodes { status }")["nodes"]] == ["CANCELLED"] * 2


def test_printing_an_empty_party_says_that_nobody_is_in_it(visit, gm):
    gm.goblin()
    dj = behind_the_screen(visit, gm)
    dj.press("The party's sheets")
    expect(dj.page.locator(".toast")).to_have_text("Nobody is in the party yet.")


@pytest.mark.usefixtures("worker")
def test_the_partys_sheets_leave_out_the_npcs_of_a_large_campaign(visit, gm):
    gm.knight()
    succeeded(gm, gm.do("characterBatchStart", count=310, save=True, npc=True)["job"])
    gm.hunter()
    dj = behind_the_screen(visit, gm)
    dj.press("The party's sheets")
    dj.sees("Finished: 2 of 2")


@pytest.mark.usefixtures("worker")
def test_the_files_of_a_batch_are_found_again_after_its_dialog_is_closed(visit, gm):
    dj = behind_the_screen(visit, gm)
    dj.press("The last ones made")
    expect(dj.page.locator(".toast")).to_contain_text("You have not yet")
    dj.press("Random characters")
    dj.choose("Only files")
    dj.press("Create")
    file = dj.view.locator("a[download]").first
    address = file.get_attribute("href")
    dj.press("Print their sheets")
    dj.sees(".pdf")
    dj.page.reload()
    dj.press("The last ones made")
    expect(file).to_have_attribute("href", address)
    gm.do("jobDelete", jobId=gm.campaign("jobs", "nodes { id }")["nodes"][0]["id"])
    dj.press("Close", "The last ones made")
    dj.sees("Its files have expired")
    expect(dj.view.get_by_role("progressbar")).to_have_count(0)


def test_a_job_that_fails_after_its_dialog_is_closed_says_so(visit):
    with RedisServer() as redis, Api(redis.url) as api:
        gm = new_campaign(api)
        dj = behind_the_screen(visit, gm, server=api)
        dj.press("Random characters")
        # No form makes a job that is sure to fail, so this one is answered with another's.
        doomed = gm.do("bulkRollStart", expression="6/(1d2-1)", count=100, seed="s")

        def answer(route):
            if "characterBatchStart" not in route.request.post_data:
                return route.fallback()
            return route.fulfill(json={"data": {"characterBatchStart": doomed}})

        dj.page.route("**/graphql", answer)
        dj.press("Create")
        dj.sees("Waiting for its turn")
        dj.press("Close")
        with Worker(redis.url):
            expect(dj.page.locator(".toast.bad")).to_contain_text("zero")
        dj.page.close()
