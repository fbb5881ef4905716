"""What the GM decides reaches the players' screens."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_an_npc_leaves_the_screen_wounds_are_let_go_and_rest_heals_what_the_gm_fixed(visit, gm):
    knight, goblin = gm.knight(), gm.goblin(hidden=False)
    gm.do("healthAdjust", characterId=knight["id"], amount=-10)
    ana, master = visit(gm.invite(characters=[knight]), wide=True), visit(gm, wide=True)
    ana.tab("Party")
    ana.follow("Trasgo")
    ana.sees("Defense")
    gm.do("npcReveal", characterIds=[goblin["id"]], visibility="OFFSTAGE")
    ana.hears("Off stage: Trasgo.")
    expect(ana.view).not_to_contain_text("Trasgo")
    ana.tab("Party")
    ana.sees("Brunilda")
    expect(ana.view).not_to_contain_text("Trasgo")

    gm.do("meleeRoll", targetId=knight["id"], bonus=20, damage="9", hold=True)
    master.page.get_by_role("button", name="Discard them").click()
    ana.hears("The GM discards the held wounds of Brunilda.")
    expect(master.page.get_by_role("button", name="Apply wounds")).to_have_count(0)

    master.tab("GM")
    master.press("House rules")
    master.fill({"What rest heals": "3"})
    master.submit("Save")
    ana.hears("what rest heals (3)")
    ana.page.reload()
    ana.press("Rest")
    expect(ana.field("Healing")).to_have_count(0)
    ana.press("Rest")
    ana.sees("Brunilda regains 3 health")


def test_under_a_house_rule_a_player_keeps_its_own_sheet_and_no_other(visit, gm, locale):
    knight, _ = gm.knight(), gm.hunter()
    dj, ana = visit(gm), visit(gm.invite(characters=[knight]), locale=locale, wide=True)
    ana.follow("Brunilda")
    ana.sees("17 / 17")
    expect(ana.button(ana.says("Wound"))).to_have_count(0)
    dj.tab("GM")
    dj.press("House rules")
    dj.field("Players keep their own sheets: wounds, gold and items").check()
    dj.submit("Save")

    ana.key_in("Wound")
    ana.type_in("Amount", "3")
    ana.key_in("Wound")
    ana.sees("14 / 17")
    ana.inspect("own-sheet")
    ana.log.get_by_role("button", name=ana.says("Undo")).click()  # The only one that it is offered.
    ana.key_in("Undo")
    ana.sees("17 / 17")
    ana.tab(ana.says("Party"))
    expect(ana.button(ana.says("Import a character"))).to_be_visible()
    ana.follow("Íñigo")
    ana.sees(ana.says("Equipment"))
    expect(ana.button(ana.says("Wound"))).to_have_count(0)


@pytest.mark.parametrize(("new", "listed"), [("New item", "Price list"), ("New spell", None)])
def test_an_item_or_a_spell_is_hidden_until_the_gm_says_so(visit, gm, new, listed):
    member = gm.invite()

    def known():
        return [
            each["name"] for each in (*member.call("catalog", "name"), *member.campaign("spells", "name"))
        ]

    dj = visit(gm)
    dj.tab("GM")
    dj.press(new)
    dj.field("Name").first.fill("Ember")
    dj.field("Hidden from the players").check()
    dj.submit("Create")
    if listed:
        dj.view.get_by_text(listed).click()
    expect(dj.view.get_by_role("listitem").filter(has_text="Ember")).to_contain_text(
        "Hidden from the players"
    )
    assert "Ember" not in known()
    dj.press("Edit")
    dj.field("Hidden from the players").uncheck()
    dj.submit("Save")
    assert "Ember" in known()
