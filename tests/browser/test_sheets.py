"""What a sheet shows, and what it says before it acts."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.play import lines

pytestmark = pytest.mark.browser

LONG_NAME = "Hermenegilda Garcíarrodríguez de Villaescusa y Torrequebradilla"


def test_herbs_a_sale_two_hands_and_the_inn_say_what_they_will_do(visit, gm):
    knight = gm.knight()
    gm.do("equipmentBuy", characterId=knight["id"], items=lines("shield"))
    gm.do("lootGrant", characterId=knight["id"], items=lines("bow", "healing-herbs", "map"))
    gm.do("priceSet", item="inn-night", price=4)
    ana = visit(gm.invite(characters=[knight]))
    ana.tab("Sheet")
    bow = ana.view.get_by_role("listitem").filter(has=ana.page.get_by_role("button", name="Equip: Bow"))
    expect(bow).to_contain_text(re.compile("Two-handed.*Equipping it stows: Axe, Shield"))
    ana.press("Options: Healing herbs", "Use")
    ana.sees("Brunilda is already at full health")
    ana.press("Use")
    expect(ana.field("Healing")).to_have_accessible_description(re.compile("^Type an amount or dice"))
    ana.inspect("herbs")
    gm.do("healthAdjust", characterId=knight["id"], amount=-1)
    expect(ana.view).not_to_contain_text("full health")
    ana.press("Close", "Options: Map", "Sell")
    expect(ana.view.locator(".figures dd")).to_have_text("5 gold")
    ana.inspect("sale")
    ana.submit("Sell")
    ana.sees("Gold 22")
    ana.tab("Party")
    ana.press("Inn", "More: Nights")
    expect(ana.view.locator(".figures dd")).to_have_text(["4 gold", "8 gold"])
    ana.inspect("inn")
    ana.press("Pay", "Done")
    assert gm.sheet(knight)["gold"] == 14


def test_refusals_are_in_the_words_of_the_table(visit, gm):
    """The `visit` fixture fails a test in which any name from the API is shown."""
    gm.conjurer()
    gm.goblin()
    gm.invite()
    dj = visit(gm, locale="es-ES")
    dj.press("Descansar")
    dj.field("Maruxa").uncheck()
    dj.fill({"Curación": "1"})
    dj.press("Descansar")
    dj.sees("Elige al menos uno.")
    dj.field("Maruxa").check()
    dj.fill({"Curación": "99999999d6"})
    dj.press("Descansar")
    expect(dj.view.locator(".fault")).to_have_text(re.compile(r"^[^(]*máximo[^(]*$"))
    dj.press("Cerrar")
    dj.follow("Trasgo")
    dj.press("Asignar")
    dj.field("Ana").check()
    dj.press("Asignar")
    dj.sees("Muéstrala antes a los jugadores.")
    dj.press("Cerrar", "Enseñar conjuro", "Enseñar conjuro")
    dj.sees("Aún no hay nada que elegir.")
    dj.press("Cerrar", "Poner condición", "Poner condición")
    expect(dj.field("Nombre")).to_have_accessible_description("No puede estar en blanco.")


def test_a_gm_sets_conditions_and_keeps_notes_that_a_player_does_not_see(visit, gm):
    knight = gm.knight(name=LONG_NAME)
    gm.do("itemDefine", name="Portaestandarte", description="It hums near water.", price=3)
    gm.do("lootGrant", characterId=knight["id"], items=lines("Portaestandarte"))
    dj, ana = visit(gm), visit(gm.invite(characters=[knight]))
    ana.tab("Sheet")
    ana.sees("It hums near water.")
    dj.tab("Sheet")
    dj.press("GM's notes")
    dj.fill({"Notes": "She is the heir."})
    dj.submit("Save")
    dj.sees("She is the heir.")
    dj.press("Add a condition", "Add: Effect")
    dj.fill({"Name": "Poison", "Turns it lasts": 3, "Damage each turn": "1d4", "Amount": -2})
    dj.field("Affects").select_option(label="Strength")
    dj.inspect("condition")
    dj.submit("Add a condition")
    ana.sees("Strength −2 · 1d4 damage each turn · 3 turns left")
    expect(ana.view).not_to_contain_text("heir")
    expect(ana.button("Lift: Poison")).to_have_count(0)
    dj.inspect("long-sheet")
    dj.press("Lift: Poison")
    expect(ana.view).not_to_contain_text("Poison")


def test_an_npc_is_made_with_a_natural_weapon(visit, gm):
    dj = visit(gm)
    dj.press("New NPC")
    dj.fill({"Name": "Wolf"})
    dj.press("Add: Natural weapon")
    dj.view.locator(".row").get_by_label("Name").fill("Bite")
    dj.fill({"Damage": "1d8"})
    dj.submit("Create")
    dj.follow("Wolf")
    expect(dj.view.get_by_role("listitem").filter(has_text="Natural weapon")).to_contain_text("1d8")
    expect(dj.button("Strike: Bite")).to_be_visible()


def test_counters_start_full_and_keep_their_owners_order(visit, d12_gm):
    ana = visit(d12_gm.invite())
    ana.tab("Sheet")
    ana.fill({"Character's name": LONG_NAME})
    for name, maximum in (("Vida", 12), ("Concentración", 8), ("Monedas", "")):
        ana.press("Add: Counter")
        row = ana.view.locator(".row").last
        row.get_by_label("Name").fill(name)
        row.get_by_label("Maximum", exact=True).fill(str(maximum))
    ana.inspect("counters")
    ana.press("Create")
    gauges = ana.view.locator(".gauge")
    expect(gauges).to_have_text(["Vida 12 / 12", "Concentración 8 / 8", "Monedas 0"])
    ana.inspect("long-d12-sheet")
    ana.press("Edit the sheet")
    ana.view.locator(".row").nth(1).get_by_role("button", name="Move up").click()
    ana.submit("Save")
    dj = visit(d12_gm)
    expect(dj.view.locator(".gauge").first).to_have_text("Concentración 8 / 8")
    dj.inspect("long-d12-party")


def test_a_purchase_offers_the_last_purse_and_a_wound_leaves_the_counter_to_the_server(visit, d12_gm):
    purses = [{"name": "Monedas", "value": 9}, {"name": "Perlas", "value": 9}]
    d12_gm.mage(counters=[{"name": "Vida", "value": 9, "maximum": 9}, *purses])
    dj = visit(d12_gm)
    dj.tab("Sheet")
    dj.press("Buy")
    expect(dj.field("Paid from")).to_have_value("Monedas")
    dj.fill({"Item": "Vela", "Cost": 1})
    dj.field("Paid from").select_option("Perlas")
    dj.submit("Buy")
    dj.press("Add a condition")
    dj.fill({"Name": "Leaky purse", "Damage each turn": 1, "Counter": "Monedas"})
    dj.submit("Add a condition")
    dj.sees("1 damage each turn · Monedas · until lifted")
    dj.page.reload()
    dj.press("Buy")
    expect(dj.field("Paid from")).to_have_value("Perlas")
    dj.press("Close", "Add a condition")
    expect(dj.field("Counter")).to_have_value("")


def test_long_names_stay_whole_on_a_2d6_sheet_and_in_the_shop(visit, gm):
    mage = gm.conjurer(name=LONG_NAME)
    gm.do("itemDefine", name="Rompeencantamientos", use="MELEE", damage="1d6", twoHanded=True, price=1)
    gm.do("lootGrant", characterId=mage["id"], items=lines("Rompeencantamientos"))
    gm.do("spellDefine", name="Desmaterialización", power=8, damage="1d6")
    gm.do("spellLearn", characterId=mage["id"], spell="Desmaterialización")
    dj = visit(gm, locale="es-ES")
    dj.tab("Ficha")
    dj.sees("Desmaterialización")
    dj.inspect("long-2d6")
    dj.follow("Tienda")
    dj.press("Más: Rompeencantamientos")
    dj.inspect("long-shop")


@pytest.mark.parametrize("word", ["Prestidigitaciones", "W" * 60])
def test_long_names_fit_a_d12_sheet(visit, d12_gm, word):
    d12_gm.mage(
        name=LONG_NAME,
        skills=[{"name": word, "circles": 20}],
        weapons=[{"name": word, "damage": "1d6"}],
        counters=[{"name": name, "value": 100, "maximum": 1000} for name in (word, "Vida")],
    )
    dj = visit(d12_gm, locale="es-ES")
    dj.sees(word)
    dj.inspect(f"party-{len(word)}")
    dj.tab("Ficha")
    dj.sees("Habilidades")
    dj.inspect(f"d12-{len(word)}")
    dj.press("Editar ficha")
    dj.sees("Círculos")
    dj.inspect(f"editor-{len(word)}")


def test_a_long_condition_stays_inside_its_card(visit, gm):
    condition = {"name": "Envenenamiento por mordedura de escolopendra gigante"}
    gm.do("conditionSet", characterIds=[gm.knight()["id"]], condition=condition)
    dj = visit(gm)
    dj.sees(condition["name"])
    dj.inspect("party-long-condition")


def test_a_gm_changes_a_monsters_weapons_and_frees_a_fixed_value(visit, gm):
    wolf = gm.goblin(defense=15, naturalWeapons=[{"name": "Mordisco", "damage": "1d6"}])
    dj = visit(gm)
    dj.follow("Trasgo")
    dj.press("Weapons and fixed values")
    expect(dj.view.locator(".whose")).to_have_text("Trasgo")
    expect(dj.field("Defense")).to_have_value("15")
    dj.fill({"Defense": "", "Power": 3, "Damage": "1d8"})
    dj.inspect("npc-edit")
    dj.submit("Save")
    sheet = gm.sheet(wolf)
    assert (sheet["defense"], sheet["power"], sheet["naturalWeapons"][0]["damage"]) == (10, 3, "1d8")
