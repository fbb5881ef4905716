"""Finding things in the log, and taking them out for good. It is all done by keyboard, in both languages."""

import pytest
from playwright.sync_api import expect

from tests.support.play import BRIEF

pytestmark = pytest.mark.browser


def eraser_of(dj, text):
    entry = dj.log.filter(has_text=text)
    dj.reach(entry.get_by_role("button", name=dj.says("Erase from the log")))
    dj.page.keyboard.press("Enter")


def search(person, text):
    person.reach(person.page.get_by_role("searchbox", name=person.says("Search the log")))
    person.page.keyboard.press("Control+A")
    person.page.keyboard.type(text) if text else person.page.keyboard.press("Delete")


def test_the_log_is_searched_further_back_than_it_shows(visit, gm, locale):
    gm.do("noteAdd", text="The key is under the Ánfora")
    gm.do("noteAdd", text="The ánfora is a mimic", secret=True)
    for _ in range(35):
        gm.do("diceRoll", expression="1d6", select=BRIEF)
    ana = visit(gm.invite(), locale=locale)
    ana.tab(ana.says("Log"))
    search(ana, "anfora")
    expect(ana.log.locator(".note")).to_have_text(["The key is under the Ánfora"])
    gm.do("diceRoll", expression="1d8")
    gm.do("diceRoll", expression="1d4", reason="to lift the ánfora")
    expect(ana.log).to_have_count(2)
    ana.inspect("log-search")
    search(ana, "dragon")
    expect(ana.page.get_by_text(ana.says("Nothing in the log says that."))).to_be_visible()
    search(ana, "")
    expect(ana.log).to_have_count(32)


def test_a_redacted_roll_loses_its_words_on_every_screen_and_on_its_public_page(visit, gm, locale):
    member = gm.invite()
    rolled = member.do("diceRoll", expression="2d6", reason="a rude word", select="event { permalink }")
    gm.do("noteAdd", text="Later")
    dj, ana = visit(gm, locale=locale), visit(member, wide=True)
    search(ana, "2d6")
    expect(ana.log).to_have_count(1)
    expect(ana.page.get_by_role("button", name="Erase from the log")).to_have_count(0)
    dj.tab(dj.says("Log"))
    eraser_of(dj, "a rude word")
    dj.inspect("erase-from-log")
    dj.key_in("Redact its words")
    dj.inspect("redact")
    assert "a rude word" in str(gm.history())
    dj.key_in("Erase for good")
    expect(dj.log.locator(".badge")).to_have_text(dj.says("Redacted"))
    dj.inspect("log-redacted")
    expect(ana.page.locator("body")).not_to_contain_text("a rude word")
    search(ana, "")
    expect(ana.log.locator(".badge")).to_have_text("Redacted")

    stranger = visit(address=rolled["event"]["permalink"], locale=locale)
    expect(stranger.page.locator(".die")).to_have_count(2)
    expect(stranger.page.locator(".caution")).to_be_visible()
    expect(stranger.page.locator("details")).to_have_count(0)
    assert "rude" not in stranger.page.content()
    stranger.inspect("permalink-redacted")


@pytest.mark.parametrize("gone", [False, True])
def test_a_member_is_erased_from_the_table_or_from_the_log(visit, gm, locale, gone):
    troll = gm.invite(label="Troll")
    troll.do("noteAdd", text="a rude word")
    dj, ana = visit(gm, locale=locale, wide=True), visit(gm.invite())
    ana.hears("a rude word")
    if gone:
        gm.do("memberRemove", memberId=troll.member_id)
        eraser_of(dj, "a rude word")
    else:
        dj.tab(dj.says("GM"))
        dj.key_in(dj.says("Options: {what}").format(what="Troll"))
    dj.key_in(dj.says("Erase {name}").format(name="Troll"))
    dj.inspect("erase-member")
    dj.key_in("Erase for good")
    for person in (dj, ana):
        for words in ("Troll", "a rude word"):
            expect(person.page.locator("#page")).not_to_contain_text(words)


def test_a_character_is_deleted_after_asking(visit, gm, locale):
    gm.knight()
    dj, ana = visit(gm, locale=locale), visit(gm.invite())
    ana.sees("Brunilda")
    dj.tab(dj.says("Sheet"))
    dj.key_in("Delete the character")
    dj.inspect("delete-character")
    assert gm.campaign("characters")["totalCount"] == 1
    dj.key_in("Erase for good")
    for person in (dj, ana):
        person.sees(person.says("Nobody is in this story yet."))
        expect(person.page.locator("#page")).not_to_contain_text("Brunilda")


def test_the_reason_that_a_deleted_character_left_behind_is_redacted_too(visit, gm):
    knight = gm.knight()
    gm.do("lootGrant", characterId=knight["id"], gold=1, reason="a rude word")
    gm.do("characterDelete", characterId=knight["id"])
    dj = visit(gm, wide=True)
    expect(dj.log.filter(has_text="a rude word").locator(".badge")).to_have_text("Redacted")
    eraser_of(dj, "a rude word")
    dj.key_in("Redact its words", "Erase for good")
    expect(dj.page.locator("#page")).not_to_contain_text("a rude word")
    expect(dj.log.get_by_role("button", name="Erase from the log")).to_have_count(0)
