"""Coming to the table, being called something else, and going. It is all done by keyboard, in both languages."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_whole_table_sits_down_by_one_link(visit, gm, locale):
    dj = visit(gm, locale=locale)
    dj.key_in("Invite", "One link for the whole table")
    dj.type_in("How many people", "2")
    dj.inspect("table-link-new")
    dj.key_in("Make the link")
    expect(dj.view.locator(".qr")).to_be_visible()
    dj.inspect("table-link")
    link = dj.view.get_by_role("textbox").input_value()

    for name in ("Ana", "Beto"):
        guest = visit(address=link, locale=locale)
        guest.key_in("Sit down")
        guest.sees(guest.says("Type a name."))
        guest.type_in("Your name", name)
        guest.inspect("invited")
        guest.key_in("Sit down")
        guest.sees(guest.says("New character"))
    guest.page.goto(link)
    guest.sees(guest.says("Back to my seat"))
    guest.inspect("invited-again")
    assert [each["label"] for each in gm.campaign("members")["nodes"]] == ["GM", "Ana", "Beto"]

    late = visit(address=link, locale=locale)
    late.type_in("Your name", "Carme")
    late.key_in("Sit down")
    expect(late.view.get_by_role("alert")).to_be_visible()
    late.inspect("invited-too-late")


def test_the_tables_link_is_shown_again_and_revoked_after_asking(visit, gm, locale):
    dj = visit(gm, locale=locale)
    dj.key_in("Invite", "One link for the whole table", "Make the link")
    link = dj.view.get_by_role("textbox", name=dj.says("Link")).input_value()
    dj.page.reload()
    dj.tab(dj.says("GM"))
    expect(dj.button(dj.says("Show"))).to_be_visible()
    dj.inspect("members")
    dj.key_in("Show")
    expect(dj.view.get_by_role("textbox")).to_have_value(link)
    dj.key_in("Close", "Revoke")
    dj.inspect("table-link-revoke")
    assert len(gm.campaign("invitations")) == 1
    dj.key_in("Revoke")
    expect(dj.page.get_by_role("button", name=dj.says("Revoke"))).to_have_count(0)
    assert gm.campaign("invitations") == []


def test_a_member_is_renamed_by_itself_and_by_the_gm(visit, gm, locale):
    member = gm.invite()
    ana, dj = visit(member, locale=locale), visit(gm, locale=locale)
    ana.key_in("My seat")
    ana.inspect("my-seat")
    ana.key_in("Rename")
    ana.type_in("Name", "Anxela")
    ana.inspect("rename")
    ana.key_in("Save")
    dj.tab(dj.says("GM"))
    dj.key_in(dj.says("Options: {what}").format(what="Anxela"))
    dj.inspect("member")
    dj.key_in("Rename")
    dj.type_in("Name", "Xela")
    dj.key_in("Save")
    ana.hears("Xela")
    assert member.call("viewer")["label"] == "Xela"


def test_a_player_leaves_after_asking_and_takes_her_words(visit, gm, locale):
    member = gm.invite()
    member.do("noteAdd", text="My address")
    ana, dj = visit(member, locale=locale), visit(gm)
    ana.excused = ["401"]
    dj.hears("My address")
    ana.key_in("My seat", "Leave the table")
    ana.reach(ana.field(ana.says("Erase my name and all that I typed, for good")))
    ana.page.keyboard.press("Space")
    ana.inspect("leave")
    ana.key_in("Leave the table")
    ana.sees(ana.says("New campaign"))
    expect(ana.view).not_to_contain_text("La Marca")
    expect(dj.page.locator("#page")).not_to_contain_text("My address")


def test_the_last_gm_hands_the_table_over_before_leaving(visit, gm, locale):
    ana, dj = visit(gm.invite()), visit(gm, locale=locale)
    dj.excused = ["401"]
    ana.sees("Party")
    dj.key_in("My seat", "Leave the table", "Leave the table")
    expect(dj.view.get_by_role("alert")).to_be_visible()
    dj.key_in("Close")
    dj.tab(dj.says("GM"))
    dj.key_in(dj.says("Options: {what}").format(what="Ana"), "Change the role")
    dj.reach(dj.view.get_by_role("radio", checked=True))
    dj.page.keyboard.press("ArrowLeft")
    dj.inspect("role")
    dj.key_in("Save")
    ana.tab("GM")
    dj.tab(dj.says("Party"))
    dj.key_in("My seat", "Leave the table", "Leave the table")
    dj.sees(dj.says("New campaign"))
    ana.press("House rules")
    ana.sees("Campaign name")
