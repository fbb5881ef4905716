"""Two people edit one thing, and neither wipes out the other's change."""

import pytest
from playwright.sync_api import expect

from tests.support.play import counters

pytestmark = pytest.mark.browser


def row_of(person, group, place):
    return person.view.get_by_role("group", name=group, exact=True).locator(".row").nth(place)


def test_a_name_and_a_story_are_both_kept_and_two_names_are_asked_about(visit, gm):
    knight = gm.knight()
    ana = visit(gm.invite(characters=[knight]))
    ana.tab("Sheet")
    ana.press("Name and story")
    ana.fill({"Description": "Born in the marshes."})
    gm.do("characterEdit", characterId=knight["id"], name="Sabela")
    ana.submit("Save")
    ana.sees("Born in the marshes.")
    ana.sees("Sabela")

    ana.press("Name and story")
    ana.fill({"Name": "Uxía", "Description": "Born at sea."})
    gm.do("characterEdit", characterId=knight["id"], name="Mariña")
    ana.page.reload()
    ana.press("Name and story", "Save")
    ana.sees("Someone changed this meanwhile")
    expect(ana.view.locator(".conflicts small")).to_have_text(["Uxía", "Mariña"])
    ana.inspect("conflict")
    assert gm.call("character", id=knight["id"])["description"] == "Born in the marshes."
    ana.choose("Their change")
    ana.submit("Save")
    now = gm.call("character", id=knight["id"])
    assert (now["name"], now["description"]) == ("Mariña", "Born at sea.")


def test_a_change_between_reading_and_saving_is_kept_too(visit, d12_gm):
    mage, wounds = d12_gm.mage(), [-6]

    def overtake(route):
        if "d12CharacterEdit" in route.request.post_data and wounds:
            d12_gm.do("d12CounterAdjust", characterId=mage["id"], counter="Vida", amount=wounds.pop())
        route.continue_()

    dj = visit(d12_gm)
    dj.tab("Sheet")
    dj.press("Edit the sheet")
    row_of(dj, "Counters", 0).get_by_label("Maximum", exact=True).fill("25")
    dj.page.route("**/graphql", overtake)
    dj.submit("Save")
    dj.sees("14 / 25")


def test_the_lists_of_a_d12_sheet_are_joined_an_entry_at_a_time(visit, d12_gm):
    mage = d12_gm.mage(items=[{"name": "Cuerda", "quantity": 1}, {"name": "Vela", "quantity": 2}])
    of_mage = {"characterId": mage["id"]}
    ana = visit(d12_gm.invite(characters=[mage]))
    ana.tab("Sheet")
    ana.press("Edit the sheet")
    row_of(ana, "Items", 0).get_by_role("button", name="Remove").click()
    row_of(ana, "Counters", 0).get_by_label("Value", exact=True).fill("18")
    row_of(ana, "Counters", 1).get_by_label("Value", exact=True).fill("50")
    d12_gm.do("d12ItemAdjust", **of_mage, item="Llave", amount=1)
    d12_gm.do("d12ItemAdjust", **of_mage, item="Vela", amount=3)
    d12_gm.do("d12CounterAdjust", **of_mage, counter="Vida", amount=-6)
    ana.press("Save")
    expect(ana.view.locator(".conflicts legend")).to_have_text(["Counters · Vida · Value"])
    ana.inspect("d12-conflict")
    ana.choose("Your change")
    ana.submit("Save")
    sheet = d12_gm.call("d12Character", id=mage["id"])["sheet"]
    assert {item["name"]: item["quantity"] for item in sheet["items"]} == {"Llave": 1, "Vela": 5}
    assert {each["name"]: each["value"] for each in sheet["counters"]} == {"Monedas": 50, "Vida": 18}


def test_house_rules_a_spell_and_who_plays_keep_what_another_gm_changed(visit, gm):
    knight, ana, breo = gm.knight(), gm.invite(), gm.invite(label="Breo")
    gm.do("spellDefine", name="Spark", power=8, damage="1d6")
    dj = visit(gm)
    dj.tab("GM")
    dj.press("House rules")
    dj.field("A critical doubles damage").check()
    gm.do("campaignEdit", name="The Fens", houseRules={"sellPercent": 80, "restHealing": "2"})
    dj.submit("Save")
    rules = gm.campaign("houseRules")
    assert (rules["criticalDoublesDamage"], rules["sellPercent"], rules["restHealing"]) == (True, 80, "2")
    assert gm.campaign("name") == "The Fens"

    dj.view.get_by_role("listitem").filter(has_text="Spark").get_by_role("button").click()
    dj.fill({"Power": ""})
    gm.do("spellEdit", spell="Spark", damage="2d6")
    dj.submit("Save")
    assert [(spell["power"], spell["damage"]) for spell in gm.campaign("spells")] == [(None, "2d6")]

    dj.tab("Sheet")
    dj.press("Assign")
    dj.field("Ana").check()
    gm.do("characterAssign", characterId=knight["id"], memberIds=[breo.member_id])
    dj.submit("Assign")
    assert [each.call("character", id=knight["id"])["mine"] for each in (ana, breo)] == [True, True]


def rename_life(gm, mage, name):
    renamed = [{"name": name, "value": 20, "maximum": 20}, {"name": "Monedas", "value": 10}]
    gm.do("d12CharacterEdit", characterId=mage["id"], counters=renamed)


@pytest.mark.parametrize("renamer", ["page", "other"])
def test_a_rename_and_a_wound_leave_one_counter(visit, d12_gm, renamer):
    mage, dj = d12_gm.mage(), visit(d12_gm)
    dj.tab("Sheet")
    dj.press("Edit the sheet")
    if renamer == "page":
        row_of(dj, "Counters", 0).get_by_label("Name", exact=True).fill("Vigor")
        d12_gm.do("d12CounterAdjust", characterId=mage["id"], counter="Vida", amount=-6)
    else:
        row_of(dj, "Counters", 0).get_by_label("Value", exact=True).fill("14")
        rename_life(d12_gm, mage, "Vigor")
    dj.submit("Save")
    assert counters(d12_gm, mage) == {"Vigor": 14, "Monedas": 10}


def test_two_renames_of_one_entry_are_asked_about(visit, d12_gm):
    mage, dj = d12_gm.mage(), visit(d12_gm)
    dj.tab("Sheet")
    dj.press("Edit the sheet")
    row_of(dj, "Counters", 0).get_by_label("Name", exact=True).fill("Vigor")
    rename_life(d12_gm, mage, "Aguante")
    dj.press("Save")
    expect(dj.view.locator(".conflicts small")).to_have_text(["Vigor", "Aguante"])
    dj.choose("Your change")
    dj.submit("Save")
    assert counters(d12_gm, mage) == {"Vigor": 20, "Monedas": 10}


def test_an_editor_shows_what_others_change_whether_it_is_open_or_opened_again(visit, gm):
    dj = visit(gm)
    dj.tab("GM")
    dj.press("House rules")
    dj.field("A critical doubles damage").check()
    gm.do("campaignEdit", houseRules={"sellPercent": 80, "restHealing": "2"})
    expect(dj.field("% paid on selling")).to_have_value("80")
    dj.fill({"What rest heals": ""})
    dj.page.keyboard.press("Escape")
    gm.do("campaignEdit", name="The Fens")
    dj.press("House rules")
    expect(dj.field("Campaign name")).to_have_value("The Fens")
    dj.fill({"% paid on selling": 50})
    dj.submit("Save")
    rules = gm.campaign("houseRules")
    assert (rules["criticalDoublesDamage"], rules["sellPercent"], rules["restHealing"]) == (True, 50, None)


def test_a_draft_of_what_was_blank_does_not_overwrite_anothers_words(visit, gm):
    knight, dj = gm.knight(), visit(gm)
    dj.tab("Sheet")
    dj.press("Name and story")
    dj.fill({"Description": "Born at sea."})
    dj.page.keyboard.press("Escape")
    gm.do("characterEdit", characterId=knight["id"], description="Born in the marshes.")
    dj.press("Name and story", "Save")
    expect(dj.view.locator(".conflicts small")).to_have_text(["Born at sea.", "Born in the marshes."])
