"""The d12 game, whose sheets are the table's own to write."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def add(person, kind, values):
    person.press(f"Add: {kind}")
    row = person.view.locator(".row:focus-within")
    for label, value in values.items():
        row.get_by_label(label, exact=True).fill(str(value))


def test_a_mage_is_written_and_fights_the_gms_wolf(visit, d12_gm):
    wolf = {"name": "Wolf", "weapons": [{"name": "Bite", "damage": "1d6"}], "hidden": False}
    d12_gm.do("d12NpcCreate", **wolf, counters=[{"name": "Life", "value": 30, "maximum": 30}])
    gm, ana = visit(d12_gm, wide=True, color_scheme="dark"), visit(d12_gm.invite())
    ana.tab("Sheet")
    ana.fill({"Character's name": "Aldara"})
    add(ana, "Attribute", {"Name": "Agility", "Circles": 3})
    add(ana, "Skill", {"Name": "Brawl", "Circles": 2})
    add(ana, "Trait", {"Name": "Way of Fire", "Tags": "Heat\nFireball\n"})
    add(ana, "Gift", {"Name": "Warm hands", "Healing": "2"})
    add(ana, "Counter", {"Name": "Life", "Value": 20, "Maximum": 20})
    add(ana, "Weapon", {"Name": "Dagger", "Damage": "1d"})
    ana.press("Create")
    damage = ana.view.get_by_role("group", name="Weapons").get_by_label("Damage")
    expect(damage).to_have_accessible_description(re.compile(r"\w"))
    ana.inspect("d12-creation")
    damage.fill("1d4")
    ana.press("Create", "Brawl 2")
    expect(ana.view.locator(".figures dd")).to_have_text(["7", "50%"])
    ana.inspect("d12-skill")
    ana.press("Roll", "Done")
    gm.hears("Brawl")

    ana.press("Cast: Way of Fire")
    ana.sees("Mishap")
    ana.inspect("d12-magic")
    ana.press("Roll", "Done")
    gm.hears("Way of Fire")
    gm.log.first.get_by_role("button", name="Deal damage").click()
    gm.fill({"Damage": "1d4"})
    gm.field("Wolf").check()
    gm.press("Deal damage", "Done")
    gm.follow("Wolf")
    gm.press("Damage: Bite")
    gm.field("Aldara").check()
    gm.roll("5")
    ana.hears("Bite")
    ana.sees("15 / 20")

    ana.press("Use: Warm hands")
    ana.field("Aldara").check()
    ana.press("Use", "Done", "Life 17 / 20")
    ana.choose("Gains")
    ana.submit("Save")
    ana.sees("18 / 20")
    ana.inspect("d12-sheet")
    gm.press("Done")
    gm.tab("Party")
    gm.inspect("d12-party")


def test_editing_a_sheet_keeps_a_wound_taken_meanwhile(visit, d12_gm):
    mage = d12_gm.mage()
    ana = visit(d12_gm.invite(characters=[mage]))
    ana.tab("Sheet")
    ana.press("Edit the sheet")
    add(ana, "Skill", {"Name": "Stealth", "Circles": 2})
    d12_gm.do("d12CounterAdjust", characterId=mage["id"], counter="Vida", amount=-6)
    ana.submit("Save")
    expect(ana.button("Stealth 2")).to_be_visible()
    ana.sees("14 / 20")


def test_things_are_bought_from_a_counter_and_used_up(visit, d12_gm):
    ana = visit(d12_gm.invite(characters=[d12_gm.mage()]))
    ana.tab("Sheet")
    ana.press("Buy")
    ana.fill({"Item": "Candle", "Quantity": 3, "Cost": 4})
    ana.submit("Buy")
    expect(ana.button("Monedas 6")).to_be_visible()
    ana.press("Options: Candle")
    ana.submit("Save")
    ana.sees("Candle × 2")


def test_items_and_coins_are_handed_over_and_health_is_not(visit, d12_gm, locale):
    mage, friend = d12_gm.mage(items=[{"name": "Vela", "quantity": 3}]), d12_gm.mage(name="Roi")
    ana = visit(d12_gm.invite(characters=[mage]), locale=locale)
    ana.tab(ana.says("Sheet"))
    ana.key_in("Give")
    expect(ana.field(ana.says("What")).get_by_role("option")).to_have_text(["Vela", "Monedas"])
    ana.type_in("Quantity", "2")
    ana.inspect("d12-give")
    ana.key_in("Give")
    expect(ana.page.locator("dialog")).to_have_count(0)
    ana.key_in("Give")
    ana.reach(ana.field(ana.says("What"))).press("ArrowDown")
    ana.type_in("Quantity", "11")
    ana.key_in("Give")
    expect(ana.view.get_by_role("alert")).to_contain_text("Monedas")
    ana.type_in("Quantity", "4")
    ana.key_in("Give")
    expect(ana.button("Monedas 6")).to_be_visible()
    sheet = d12_gm.call("d12Character", id=friend["id"])["sheet"]
    assert [(each["name"], each["quantity"]) for each in sheet["items"]] == [("Vela", 2)]
    assert [each["value"] for each in sheet["counters"]] == [20, 14]
