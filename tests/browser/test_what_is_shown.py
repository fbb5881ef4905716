"""What is on show is how things are now, and what is offered can be done."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import faces, new_campaign, scores
from tests.support.jobs import succeeded

pytestmark = pytest.mark.browser


def test_an_open_shop_shows_a_new_price_and_keeps_its_cart(visit, gm):
    knight = gm.knight()
    ana = visit(gm.invite(characters=[knight]))
    ana.tab("Sheet")
    ana.follow("Shop")
    ana.press("More: Shield")
    gm.do("priceSet", item="shield", price=19)
    expect(ana.view.locator(".wanted")).to_contain_text("19 gold")
    ana.sees("21 → 2")
    ana.press("Pay")
    ana.sees("Gold 2")


def test_a_shop_that_has_not_heard_of_a_new_price_does_not_charge_it(visit, gm):
    knight = gm.knight()
    ana = visit(gm.invite(characters=[knight]))
    ana.tab("Sheet")
    ana.follow("Shop")
    ana.press("More: Shield")
    ana.page.route_web_socket("**/graphql", lambda socket: None)
    ana.page.reload()
    ana.sees("21 → 17")
    gm.do("priceSet", item="shield", price=19)
    ana.press("Pay")
    expect(ana.page.locator(".toast")).to_contain_text("it now costs 19 gold, not 4")
    expect(ana.view.locator(".wanted")).to_contain_text("19 gold")
    assert gm.sheet(knight)["gold"] == 21


def test_a_shop_that_has_not_heard_of_a_new_price_does_not_pay_it(visit, gm):
    knight = gm.knight()
    ana = visit(gm.invite(characters=[knight]))
    ana.tab("Sheet")
    ana.page.route_web_socket("**/graphql", lambda socket: None)
    ana.page.reload()
    ana.press("Options: Axe", "Sell")
    expect(ana.view.locator(".figures dd")).to_have_text("4 gold")
    gm.do("priceSet", item="axe", price=2)
    ana.press("Sell")
    ana.sees("it now fetches 1 gold, not 4")
    expect(ana.view.locator(".figures dd")).to_have_text("1 gold")
    assert gm.sheet(knight)["gold"] == 21
    ana.submit("Sell")
    assert gm.sheet(knight)["gold"] == 22


def test_an_inn_that_has_not_heard_of_a_new_price_does_not_charge_it(visit, gm):
    knight, _ = gm.knight(), gm.hunter()
    dj = visit(gm)
    dj.sees("Brunilda")
    dj.page.route_web_socket("**/graphql", lambda socket: None)
    dj.page.reload()
    dj.press("Inn")
    dj.fill({"Nights": 2})
    dj.sees("6 gold")
    gm.do("priceSet", item="inn-night", price=4)
    dj.press("Pay")
    dj.sees("it now costs 16 gold, not 12")
    dj.sees("8 gold")
    assert gm.sheet(knight)["gold"] == 21
    dj.press("Pay", "Done")
    assert gm.sheet(knight)["gold"] == 13


def test_the_figures_of_an_open_dialog_follow_the_campaign(visit, gm):
    gm.knight()
    dj = visit(gm)
    dj.press("Inn")
    gm.do("priceSet", item="inn-night", price=13)
    dj.sees("13 gold")
    dj.press("Close")
    dj.tab("Sheet")
    dj.press("Options: Axe", "Sell")
    gm.do("campaignEdit", houseRules={"sellPercent": 0})
    dj.sees("The shop pays 0% of the price")
    expect(dj.view.locator(".figures dd")).to_have_text("0 gold")


def test_the_loot_follows_the_bodies_and_keeps_what_was_typed(visit, gm):
    knight, bodies = gm.knight(), [gm.goblin(name=name, gold=10) for name in ("Uno", "Dos", "Tres")]
    for body in bodies:
        gm.do("healthAdjust", characterId=body["id"], amount=-99)
    dj = visit(gm)
    dj.tab("Fight")
    dj.press("Loot and clear")
    dj.fill({"Knife": 1})
    dj.field("Tres").uncheck()
    expect(dj.field("Gold")).to_have_value("20")
    gm.do("lootTake", characterId=bodies[0]["id"], gold=4)
    expect(dj.field("Gold")).to_have_value("16")
    dj.page.keyboard.press("Escape")
    gm.do("lootTake", characterId=bodies[0]["id"], gold=1)
    dj.press("Loot and clear")
    expect(dj.field("Gold")).to_have_value("15")
    expect(dj.field("Knife")).to_have_value("1")
    dj.inspect("loot")
    dj.submit("Loot")
    assert gm.sheet(knight)["gold"] == 21 + 15


@pytest.mark.usefixtures("worker")
def test_a_weak_namesake_does_not_make_a_fight_easier(visit, api):
    def chance():
        dj.press("How hard is this?")
        said = dj.view.locator(".verdict").inner_text()
        return said, float(re.search(r"([\d.]+)%", said)[1])

    gm = new_campaign(api)
    gm.knight()
    wolf = {"attributes": scores(4, 4, 2, 2, 1, 1), "items": []}
    gm.goblin(name="Lobo", count=2, naturalWeapons=[{"name": "Bite", "damage": "1d6+2"}], **wolf)
    dj = visit(gm)
    dj.tab("Fight")
    dj.press("All or none: Non-player characters")
    _, against_two = chance()
    figures = dj.view.locator(".chances li b")
    expect(figures).to_have_text([re.compile(r"^[<>]?\d+%$")] * 12)
    expect(figures.last).to_be_in_viewport()
    dj.press("Close")
    gm.goblin(name="Lobo 3", naturalWeapons=[{"name": "Bite", "damage": "1"}], **wolf)
    dj.field("Lobo 3").check()
    said, against_three = chance()
    assert "2 × Lobo 1 and 1 × Lobo 3" in said
    assert against_three <= against_two + 3
    dj.inspect("chances")


@pytest.mark.usefixtures("worker")
@pytest.mark.parametrize("npc", [True, False])
def test_a_players_character_is_listed_behind_three_hundred_others(visit, gm, npc):
    succeeded(gm, gm.do("characterBatchStart", count=310, save=True, npc=npc)["job"])
    gm.invite(characters=[gm.knight(name="Sabela la Nueva")])
    dj = visit(gm)
    expect(dj.view.get_by_role("link", name="Sabela la Nueva")).to_be_attached()
    for opener in ("Travel", "Rest", "Inn"):
        dj.press(opener)
        expect(dj.field("Sabela la Nueva")).to_be_checked()
        dj.page.keyboard.press("Escape")


def test_a_refusal_in_a_combatants_menu_is_seen(visit, gm):
    def overtake(route):
        if "encounterEdit" in route.request.post_data:
            gm.do("encounterEdit", remove=[goblin["id"]])
        route.continue_()

    knight, goblin = gm.knight(), gm.goblin()
    gm.do("encounterStart", characterIds=[knight["id"], goblin["id"]])
    dj = visit(gm)
    dj.tab("Fight")
    dj.press("Options: Trasgo")
    dj.page.route("**/graphql", overtake)
    dj.press("Mark out")
    expect(dj.view.get_by_role("alert")).to_be_in_viewport()
    dj.sees("It is no longer in this fight.")
    dj.inspect("menu-refusal")


def test_only_a_gm_is_offered_the_damage_of_a_mishap(visit, d12_gm):
    mage = d12_gm.mage()
    d12_gm.do("campaignEdit", houseRules={"playersEnterDice": True})
    ana = d12_gm.invite(characters=[mage])
    spell = {"characterId": mage["id"], "trait": "Camino del Fuego"}
    for face in (19, 1):
        ana.do("d12MagicRoll", **spell, dice=faces(face))
    assert d12_gm.history()[-1]["result"]["d12Magic"]["outcome"] == "MISHAP"
    for member, offers in ((ana, 1), (d12_gm, 2)):
        expect(visit(member, wide=True).log.get_by_role("button", name="Deal damage")).to_have_count(offers)


def test_discarding_wounds_can_be_undone(visit, gm):
    knight, goblin = gm.knight(), gm.goblin(maxHealth=50)
    gm.do("meleeRoll", attackerId=knight["id"], targetId=goblin["id"], hold=True, dice=faces(6, 6, 3))
    dj = visit(gm, wide=True)
    dj.reach(dj.log.get_by_role("button", name="Discard them")).press("Enter")
    expect(dj.log.get_by_role("button", name="Apply wounds")).to_have_count(0)
    expect(dj.page.get_by_role("region", name="Log")).to_be_focused()
    dj.log.first.get_by_role("button", name="Undo").click()
    dj.submit("Undo")
    dj.log.get_by_role("button", name="Apply wounds").click()
    dj.hears("Trasgo")
    expect(dj.log.get_by_role("button", name="Apply wounds")).to_have_count(0)
    assert gm.sheet(goblin)["health"] < 50
