"""Notes, reasons and links in the log, and what the roller takes besides dice."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_roll_says_whether_it_reached_its_number_and_why_it_was_made(visit, gm):
    dj = visit(gm)
    dj.tab("Dice")
    dj.unfold()
    dj.fill({"To reach": 8, "Reason": "to force the <b>door</b>"})
    for thrown, verdict in (("4 4", "Success"), ("4 3", "Failure")):
        dj.roll(thrown)
        expect(dj.view.locator(".outcome .badge")).to_have_text(verdict)
        expect(dj.log.first.locator(".badge")).to_have_text(verdict)
    dj.hears("against 8")
    dj.hears("to force the <b>door</b>")
    dj.inspect("roller-verdict")


def test_a_roll_with_no_campaign_has_its_verdict_too(visit):
    someone = visit()
    someone.unfold()
    someone.fill({"To reach": 13})
    someone.press("Roll")
    expect(someone.view.locator(".outcome .badge")).to_have_text("Failure")


def test_only_a_roll_that_can_be_proved_has_a_link(visit, gm):
    summary = gm.do("diceRoll", expression="3d8")["summary"]
    gm.do("diceRoll", expression="2d6", secret=True)
    dj = visit(gm, wide=True)
    expect(dj.log).to_have_count(2)
    anchor = dj.log.get_by_role("link", name="Link to this roll")
    expect(anchor).to_have_count(1)
    with dj.page.expect_popup() as opened:
        anchor.click()
    expect(opened.value.locator("body")).to_contain_text(summary)


def test_a_note_is_shown_whole_and_a_secret_one_only_to_its_writer_and_the_gm(visit, gm):
    ana, watcher = visit(gm.invite()), visit(gm.invite("OBSERVER"))
    long_note = "The bridge is out.\n" + "We went round by the ford. " * 40 + "The end."
    ana.tab("Log")
    watcher.tab("Log")
    for note, secret in (("I keep the ring.", True), (long_note, False)):
        ana.page.get_by_role("button", name="Write a note").click()
        ana.fill({"Note": note})
        ana.field("Only for the GM and me").set_checked(secret)
        ana.submit("Write it down")
    expect(ana.log.locator(".note")).to_have_text([long_note, "I keep the ring."])
    expect(watcher.log.locator(".note")).to_have_text([long_note])
    expect(watcher.page.get_by_role("button", name="Write a note")).to_have_count(0)
    ana.inspect("notes")


def test_the_roller_runs_typed_commands(visit, gm):
    gm.do("campaignEdit", houseRules={"playersEnterDice": True})
    ana = visit(gm.invite(characters=[gm.knight()]))
    ana.tab("Dice")
    ana.fill({"Dice": "/help"})
    ana.press("Roll")
    expect(ana.view.locator(".reply")).to_contain_text("/strike")
    ana.inspect("command-help")

    ana.fill({"Dice": "/check stealth"})
    ana.press("Roll")
    expect(ana.field("Dice")).to_have_attribute("aria-invalid", "true")
    expect(ana.view.locator(".fault")).to_contain_text("stealth")

    ana.fill({"Dice": "/check strength hard # the gate"})
    ana.unfold()
    expect(ana.field("To reach")).to_be_hidden()
    ana.field("Secret roll").check()
    ana.roll("5")
    ana.view.get_by_role("group", name="d6").get_by_role("button", name="4").click()
    expect(ana.view.locator(".outcome .total")).to_have_text("15")
    ana.inspect("command-roll")
    last = gm.history()[-1]
    assert (last["kind"], last["secret"], last["reason"]) == ("checkRoll", True, "the gate")


def test_a_command_is_completed_from_suggestions(visit, gm, locale):
    gm.goblin(name="Trasgo", hidden=False)
    gm.goblin(name="Traidor")
    ana = visit(gm.invite(characters=[gm.knight()]), locale=locale)
    ana.tab(ana.says("Dice"))
    verb = "/pega" if locale == "es-ES" else "/strike"
    ana.type_in("Dice", verb[:4])
    ana.key_in(verb)
    ana.page.keyboard.type("tra")
    offered = ana.view.get_by_role("group", name=ana.says("Suggestions")).get_by_role("button")
    expect(offered).to_have_text([f"{verb} Trasgo"])
    ana.inspect("suggestions")
    ana.key_in(f"{verb} Trasgo")
    ana.page.keyboard.press("Enter")
    ana.hears("Trasgo")
    assert gm.history()[-1]["kind"] == "meleeRoll"


def test_the_rules_are_a_tap_away_and_can_be_searched(visit, gm, locale):
    ana = visit(gm.invite(), locale=locale)
    topics = gm.speaking(locale[:2]).call("rules")
    ana.tab(ana.says("Dice"))
    ana.key_in("Rules")
    expect(ana.view.locator("summary")).to_have_text([each["title"] for each in topics])
    ana.inspect("rules")
    ana.type_in("Search the rules", topics[1]["text"][:40].upper())
    expect(ana.view.locator("details p")).to_have_text([topics[1]["text"]], use_inner_text=True)
    ana.inspect("rules-found")
