"""A change whose answer is lost happens once, whatever its author does next."""

from collections import namedtuple

import pytest
from playwright.sync_api import expect

from tests.support.campaigns.sagas import exported
from tests.support.client import new_campaign
from tests.support.processes.servers import Api, RedisServer

pytestmark = pytest.mark.browser

# The request reaches the server, and its answer never reaches the page. That holds through a reload.
LOSE_ANSWERS = """{
    const reach = fetch;
    window.fetch = async (path, options) => {
        const { body } = options;
        const changes = body instanceof File ? !path.includes("dryRun") : /^{"query":"mutation/.test(body);
        if (changes && localStorage.losing === "requests") throw new TypeError("Failed to fetch");
        const answer = await reach(path, options);
        if (changes && localStorage.losing) throw new TypeError("Failed to fetch");
        return answer;
    };
}"""
WAITING = "will happen only once"
ROSTER = b"name;class;dexterity;strength;endurance;perception;charisma;intelligence\nUxia;hunter;7;2;4;3;2;2"


def lose(person, what="answers"):
    person.page.context.add_init_script(LOSE_ANSWERS)
    person.page.evaluate(f"() => {{ {LOSE_ANSWERS}; localStorage.losing = '{what}' }}")


def reconnect(person):
    person.page.evaluate("delete localStorage.losing")


def waits(person):
    expect(person.page.locator(".unanswered:visible")).to_contain_text(WAITING)


def went_through(person):
    expect(person.page.locator(".toast.late")).to_contain_text("It went through.")


def events(kind):
    return lambda gm: len(gm.history(kind=kind))


def jobs(gm):
    return len(gm.campaign("jobs", "nodes { id }")["nodes"])


def pick(person, label, content):
    person.field(label).set_input_files({"name": "file", "mimeType": "text/plain", "buffer": content})


def steps(tab, *taps):
    """Each is a button's name, values to fill in, or something to do."""

    def prepare(person, gm):
        if tab:
            person.tab(tab)
        for tap in taps:
            if isinstance(tap, dict):
                person.fill(tap)
            elif callable(tap):
                tap(person, gm)
            else:
                person.press(tap)

    return prepare


def aim(person, _):
    person.field("Target").select_option(label="Trasgo")


def shop(person, _):
    person.follow("Shop")


def a_roster(person, _):
    pick(person, "CSV or XLSX file", ROSTER)


def a_character(person, gm):
    hero = gm.campaign("characters", "nodes { id }")["nodes"][0]
    pick(person, "Exported file", gm.call("characterExport", id=hero["id"]).encode())


def a_new_character(person, _):
    person.follow("New character")


def a_note(person, _):
    person.page.get_by_role("button", name="Write a note").click()


def in_the_log(name):
    return lambda person, _: person.log.filter(has_text="Rain").get_by_role("button", name=name).click()


def links_of_ana(gm):
    return len(gm.campaign("members")["nodes"][1]["tokens"])


Change = namedtuple("Change", "prepare button count afterwards", defaults=[None])
CHANGES = {
    "blow": Change(steps("Sheet", "Strike: Axe", aim), "Roll", events("meleeRoll")),
    "purchase": Change(steps("Sheet", shop, {"Knife": 1}), "Pay", events("equipmentBuy")),
    "gift": Change(steps("Sheet", "Give gold", {"Gold": 2}), "Give gold", events("equipmentTransfer")),
    "character": Change(
        steps("Party", a_new_character, {"Name": "Roi", "Strength": 6, "Endurance": 6}),
        "Create, and roll 6d6 for gold",
        events("characterCreate"),
    ),
    "turn": Change(steps("Fight"), "End turn", events("encounterNext")),
    "menu": Change(steps("Fight", "Options: Brunilda"), "Act later", events("encounterEdit")),
    "edit": Change(
        steps("Sheet", "Name and story", {"Description": "Tall"}), "Save", events("characterEdit")
    ),
    "dice": Change(steps("Dice", {"Dice": "3d4"}), "Roll", events("diceRoll")),
    "command": Change(steps("Dice", {"Dice": "/roll 3d4"}), "Roll", events("diceRoll")),
    "note": Change(steps("Log", a_note, {"Note": "Rain"}), "Write it down", events("noteAdd")),
    "invitation": Change(
        steps("Party", "Invite", {"Name": "Beto"}),
        "Make the link",
        lambda gm: gm.campaign("members")["totalCount"],
        "Have them scan it",
    ),
    "table's link": Change(
        steps("Party", "Invite", "One link for the whole table"),
        "Make the link",
        lambda gm: len(gm.campaign("invitations")),
        "Have them scan it",
    ),
    "rename": Change(steps("Party", "My seat", "Rename", {"Name": "Xan"}), "Save", events("memberEdit")),
    "link": Change(steps("GM", "Options: Ana"), "New link", links_of_ana, "Have them scan it"),
    "webhook": Change(
        steps("GM", "New webhook", lambda dj, _: dj.choose("A program"), {"Address": "http://127.0.0.1:9/"}),
        "Create",
        lambda gm: len(gm.campaign("webhooks", "id")),
        "Signing secret",
    ),
    "batch": Change(
        steps("GM", "Random characters", {"How many": 2}), "Create", jobs, "Waiting for its turn"
    ),
    "sheets": Change(steps("Sheet"), "Download PDF", jobs, "Waiting for its turn"),
    "roster": Change(steps("GM", "Import a roster", a_roster), "Upload", jobs, "Waiting for its turn"),
    "import": Change(steps("GM", "Import a character", a_character), "Import", events("characterImport")),
}


@pytest.fixture(scope="module")
def server():
    """It has no worker, so jobs wait and nothing is posted. Its campaigns can be counted."""
    with (
        RedisServer() as redis,
        Api(redis.url, webhook_networks="127.0.0.1/32") as api,
        redis.client() as client,
    ):
        api.count_campaigns = lambda: client.scard("tirada:campaigns")
        yield api


@pytest.fixture
def gm(server):
    gm = new_campaign(server)
    fighters = [gm.knight(), gm.hunter(), gm.goblin(hidden=False, maxHealth=500)]
    gm.do("encounterStart", characterIds=[each["id"] for each in fighters], order="AS_GIVEN")
    gm.invite()
    return gm


def insist(person, prepare, button, gm):
    """Send it with its answers lost, then press again, open it again and send, and reload."""
    prepare(person, gm)
    lose(person)
    person.press(button)
    waits(person)
    person.button(button).click()
    person.page.keyboard.press("Escape")
    person.page.evaluate("location.hash = location.hash.split('/').slice(0, 2).join('/') + '/log'")
    prepare(person, gm)
    person.press(button)
    person.page.reload()
    waits(person)
    reconnect(person)
    went_through(person)
    expect(person.page.locator(".unanswered:visible")).to_have_count(0)


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_whose_answers_are_lost_happens_once(visit, server, gm, name):
    change, dj = CHANGES[name], visit(gm, server=server)
    before = change.count(gm)
    insist(dj, change.prepare, change.button, gm)
    assert change.count(gm) == before + 1
    if change.afterwards:
        dj.sees(change.afterwards)


@pytest.mark.parametrize(
    ("prepare", "button", "kind"),
    [
        (steps("Log", in_the_log("Undo")), "Undo", "eventUndo"),
        (steps("Log", in_the_log("Erase from the log"), "Redact its words"), "Erase for good", "eventRedact"),
        (steps("GM", "Options: Ana", "Erase Ana"), "Erase for good", "memberErase"),
        (steps("Sheet", "Delete the character"), "Erase for good", "characterDelete"),
    ],
)
def test_what_takes_its_own_subject_away_is_not_refused_on_a_retry(visit, server, gm, prepare, button, kind):
    gm.do("encounterEnd")
    gm.do("lootGrant", characterId=gm.conjurer()["id"], gold=1, reason="Rain")
    dj = visit(gm, server=server)
    prepare(dj, gm)
    lose(dj)
    dj.press(button)
    waits(dj)
    dj.page.reload()
    waits(dj)
    reconnect(dj)
    went_through(dj)
    assert len(gm.history(kind=kind)) == 1


@pytest.mark.parametrize("imported", [False, True])
def test_a_campaign_whose_answers_are_lost_is_made_once(visit, server, gm, imported):
    file, before, someone = exported(gm), server.count_campaigns(), visit(server=server)
    if imported:
        insist(
            someone,
            steps(None, "Import a campaign", lambda *_: pick(someone, "Exported file", file)),
            "Import",
            gm,
        )
    else:
        insist(someone, steps(None, "New campaign", {"Campaign name": "La Marca"}), "Create", gm)
    someone.sees("Keep your GM link")
    assert server.count_campaigns() == before + 1


def test_a_guest_whose_answers_are_lost_gets_one_seat(visit, server, gm):
    link = f"{server.url}/#invite={gm.do('invitationCreate')['code']}"
    guest = visit(address=link)
    insist(guest, steps(None, lambda *_: guest.page.goto(link), {"Your name": "Carme"}), "Sit down", gm)
    guest.sees("Brunilda")
    assert [each["label"] for each in gm.campaign("members")["nodes"]] == ["GM", "Ana", "Carme"]


@pytest.mark.parametrize("reloads", [False, True])
def test_whoever_leaves_with_no_answer_is_told_that_it_has_left(visit, server, gm, reloads):
    ana = visit(gm.invite(), server=server)
    ana.excused = ["401"]
    ana.press("My seat", "Leave the table")
    lose(ana)
    ana.press("Leave the table")
    ana.sees("This link no longer works")
    if reloads:
        ana.page.reload()
    reconnect(ana)
    expect(ana.page.get_by_text("You have left La Marca.")).to_be_visible()
    ana.sees("New campaign")


def test_the_admin_key_is_typed_again_after_a_reload_and_makes_no_second_campaign(visit):
    key = "a long secret of the host's own"
    with (
        RedisServer() as redis,
        Api(redis.url, open_signup=None, admin_key=key) as api,
        redis.client() as client,
    ):
        host = visit(server=api)
        host.excused = ["401"]
        host.press("New campaign")
        host.fill({"Campaign name": "La Marca", "Admin key": key})
        lose(host)
        host.press("Create")
        waits(host)
        host.page.reload()
        reconnect(host)
        host.press("New campaign")
        for typed, outcome in (("a guess", "not this server's"), (key, "Keep your GM link")):
            host.fill({"Admin key": typed})
            host.press("Create")
            host.sees(outcome)
        assert client.scard("tirada:campaigns") == 1
        host.page.close()


def test_a_form_that_is_still_open_gets_its_answer_unasked_and_the_next_roll_is_another(visit, server, gm):
    dj = visit(gm, server=server)
    CHANGES["blow"].prepare(dj, gm)
    lose(dj)
    dj.press("Roll")
    waits(dj)
    expect(dj.view.locator("form > [inert]")).to_have_count(1)
    dj.inspect("unanswered")
    reconnect(dj)
    went_through(dj)
    expect(dj.view.locator(".outcome")).to_be_visible()
    dj.inspect("went-through")
    dj.press("Again", "Roll", "Done")
    assert len(gm.history(kind="meleeRoll")) == 2


def test_no_draft_outlives_its_call_and_a_refusal_gives_it_back(visit, server, gm):
    dj = visit(gm, server=server)
    for gold, toast, kept in ((999, "What you last sent was refused", "999"), (2, "It went through.", "1")):
        steps("Sheet", "Give gold", {"Gold": gold})(dj, gm)
        lose(dj, "requests")
        dj.press("Give gold")
        waits(dj)
        dj.page.reload()
        reconnect(dj)
        expect(dj.page.locator(".toast")).to_contain_text(toast)
        dj.press("Give gold")
        expect(dj.field("Gold")).to_have_value(kept)
        dj.press("Close")
    assert len(gm.history(kind="equipmentTransfer")) == 1


def test_a_revocation_that_finds_its_own_work_done_went_through(visit, server, gm, locale):
    dj = visit(gm, server=server, locale=locale)
    dj.tab(dj.says("GM"))
    dj.key_in(dj.says("Options: {what}").format(what="Ana"), "Revoke")
    lose(dj)
    dj.key_in("Revoke")
    dj.reach(dj.button(dj.says("Stop trying")))
    dj.page.keyboard.press("Escape")
    expect(dj.page.locator(".unanswered:visible")).to_have_count(1)
    dj.inspect("unanswered-behind")
    reconnect(dj)
    expect(dj.page.locator(".toast.late")).to_have_text(dj.says("It went through."))
    assert links_of_ana(gm) == 0


def test_a_call_that_was_stopped_keeps_its_key(visit, server, gm):
    dj = visit(gm, server=server)
    CHANGES["gift"].prepare(dj, gm)
    lose(dj)
    dj.press("Give gold", "Stop trying")
    dj.sees("It may have arrived")
    dj.page.reload()
    reconnect(dj)
    dj.press("Give gold")
    expect(dj.field("Gold")).to_have_value("2")
    dj.submit("Give gold")
    went_through(dj)
    assert len(gm.history(kind="equipmentTransfer")) == 1


@pytest.mark.parametrize(
    ("lost", "said"), [("answers", "It went through."), ("requests", "will not be retried")]
)
def test_a_call_older_than_its_key_is_looked_up_and_not_sent(visit, server, gm, lost, said):
    dj = visit(gm, server=server)
    CHANGES["gift"].prepare(dj, gm)
    lose(dj, lost)
    dj.press("Give gold")
    waits(dj)
    dj.page.context.add_init_script("{ const now = Date.now; Date.now = () => now() + 24 * 3600e3 }")
    dj.page.reload()
    expect(dj.page.locator(".toast")).to_contain_text(said)
    assert len(gm.history(kind="equipmentTransfer")) == (lost == "answers")
