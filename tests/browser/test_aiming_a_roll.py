"""The forms of rolls: whom they begin aimed at, and what they say before the dice."""

import pytest
from playwright.sync_api import expect

from tests.support.client import scores

pytestmark = pytest.mark.browser


def at_the_sheet(visit, gm, character):
    player = visit(gm.invite(characters=[character]))
    player.tab("Sheet")
    return player


def target(person):
    return person.field("Target").locator("option:checked")


def test_an_attack_begins_at_the_last_foe_or_at_nobody(visit, gm):
    knight, _ = gm.knight(), gm.hunter()
    goblin = gm.goblin(hidden=False, maxHealth=500)
    gm.do("modifierSet", characterId=knight["id"], name="Curse", stat="MELEE", value=-30)
    ana = at_the_sheet(visit, gm, knight)
    ana.press("Strike: Axe")
    expect(ana.view.locator(".preview .hint")).to_have_text("Choose someone.")
    ana.press("Roll")
    expect(ana.view.locator(".preview .hint")).to_be_hidden()
    expect(ana.field("Target")).to_have_accessible_description("Choose someone.")
    assert gm.history(kind="meleeRoll") == []

    for name in ("Trasgo", "Íñigo"):
        ana.field("Target").select_option(label=name)
        ana.press("Roll", "Done")
        ana.page.reload()
        ana.press("Strike: Axe")
        expect(target(ana)).to_have_text("Trasgo")

    gm.do("healthAdjust", characterId=goblin["id"], amount=-500)
    ana.hears("dies")
    ana.press("Close", "Strike: Axe")
    expect(target(ana)).to_have_text("Choose someone…")


def test_with_every_tag_unticked_none_counts(visit, d12_gm):
    ana = at_the_sheet(visit, d12_gm, d12_gm.mage())
    ana.press("Cast: Camino del Fuego")
    expect(ana.view.locator(".figures dd").first).to_have_text("15")
    for tag in ana.view.get_by_role("group", name="Tags that count").get_by_role("checkbox").all():
        tag.uncheck()
    expect(ana.view.locator(".figures dd").first).to_have_text("19")
    ana.press("Roll")
    ana.hears("against 19 (20 − Camino del Fuego 1)")


def test_a_skill_is_rolled_with_no_attribute_and_with_a_reason(visit, d12_gm):
    ana = at_the_sheet(visit, d12_gm, d12_gm.mage())
    ana.press("Pelea 3")
    ana.view.get_by_role("group", name="Attribute").get_by_label("None").check()
    ana.unfold()
    ana.fill({"Reason": "to break free"})
    ana.press("Roll")
    ana.hears("against 9 (12 − Pelea 3)")
    assert d12_gm.history()[-1]["reason"] == "to break free"


def test_a_shot_at_a_hidden_sheet_shows_its_difficulty_and_an_empty_bow_says_why(visit, gm):
    hunter, goblin = gm.hunter(), gm.goblin(maxHealth=500)
    gm.do("npcReveal", characterIds=[goblin["id"]], visibility="ON_STAGE")
    gm.do("equipmentDrop", characterId=hunter["id"], items=[{"item": "arrows", "quantity": 11}])
    ana = at_the_sheet(visit, gm, hunter)
    ana.press("Shoot: Bow")
    ana.field("Target").select_option(label="Trasgo")
    ana.fill({"Metres": 21})
    ana.field("In cover").check()
    expect(ana.view.locator(".figures dt")).to_have_text(["Difficulty", "Hit", "Critical"])
    expect(ana.view.locator(".figures dd").first).to_have_text("13")
    ana.press("Roll", "Done")
    expect(ana.button("Shoot: Bow")).to_be_disabled()
    ana.sees("None left: Arrows")
    ana.inspect("no-arrows")


def test_one_spell_falls_on_several(visit, gm):
    maruxa = gm.conjurer()
    goblins = gm.do("npcCreate", name="Trasgo", count=3, attributes=scores(1, 1, 5, 1, 1, 1))["characters"]
    gm.do("spellDefine", name="Spark", power=5, damage="1d6")
    gm.do("spellLearn", characterId=maruxa["id"], spell="Spark")
    dj = visit(gm)
    dj.follow("Maruxa")
    dj.press("Cast: Spark")
    dj.sees("it falls on nobody")
    dj.press("All or none: Foes")
    dj.field("Trasgo 2").uncheck()
    dj.inspect("spell-on-several")
    dj.roll("5 5 4")
    dj.press("Done")
    assert [each["sheet"]["health"] - gm.sheet(each)["health"] for each in goblins] == [4, 0, 4]


def test_a_target_is_found_past_those_that_the_party_lists(visit, gm):
    knight, plain = gm.knight(), {"attributes": scores(1, 1, 1, 1, 1, 1), "hidden": False}
    for name in ("Rata", "Cuervo", "Sapo"):
        gm.do("npcCreate", name=name, count=100, **plain, select="summary")
    dragon = gm.goblin(name="Dragón", hidden=False)
    ana = at_the_sheet(visit, gm, knight)
    ana.press("Strike: Axe")
    expect(ana.field("Target")).not_to_contain_text("Dragón")
    ana.fill({"Search by name": "dragon"})
    expect(target(ana)).to_have_text("Dragón")
    ana.sees("Mean wounds")
    ana.inspect("target-search")
    ana.press("Roll", "Done")
    assert dragon["id"] in gm.history(kind="meleeRoll")[0]["characterIds"]


def test_a_wound_falls_on_a_counter_that_its_target_has(visit, d12_gm):
    mage = d12_gm.mage()
    d12_gm.do(
        "d12NpcCreate", name="Golem", hidden=False, counters=[{"name": "Clay", "value": 9, "maximum": 9}]
    )
    ana = at_the_sheet(visit, d12_gm, mage)
    ana.press("Damage: Daga")
    ana.field("Golem").check()
    ana.press("Roll")
    ana.sees("Golem: Clay −")
    ana.press("Done", "Damage: Daga")
    expect(ana.field("Golem")).to_be_checked()


def test_a_hazard_finds_no_fault_with_what_is_not_filled_in_yet(visit, gm):
    gm.knight()
    dj = visit(gm)
    dj.tab("Fight")
    dj.press("Hazard")
    expect(dj.view.locator(".preview .hint")).to_have_text("Choose someone.")
    dj.field("It leaves a condition").check()
    dj.field("Brunilda").check()
    dj.sees("Mean wounds")


def sides(person):
    return person.view.locator(".cast > p")


def test_a_gift_that_heals_lists_its_own_side_first_and_a_weapon_its_foes(visit, d12_gm):
    d12_gm.do("d12NpcCreate", name="Wolf", hidden=False)
    ana = at_the_sheet(visit, d12_gm, d12_gm.mage())
    ana.press("Use: Manos cálidas")
    expect(sides(ana)).to_have_text(["Own side", "Foes"])
    ana.press("Close", "Damage: Daga")
    expect(sides(ana)).to_have_text(["Foes", "Own side"])


def test_healing_spells_herbs_and_presents_list_their_own_side_first(visit, gm):
    maruxa, _, _ = gm.conjurer(), gm.knight(), gm.goblin(hidden=False)
    gm.do("spellDefine", name="Mend", condition={"name": "Mending", "healing": "1"})
    gm.do("spellLearn", characterId=maruxa["id"], spell="Mend")
    gm.do("lootGrant", characterId=maruxa["id"], items=[{"item": "herbs"}])
    ana = at_the_sheet(visit, gm, maruxa)
    ana.press("Cast: Mend")
    expect(sides(ana)).to_contain_text(["Own side", "Foes"])
    for way in (["Give gold"], ["Options: Healing herbs", "Use"]):
        ana.press("Close", *way)
        expect(ana.view.locator("optgroup").first).to_have_attribute("label", "Own side")


def test_the_keys_of_a_die_are_in_sight_and_are_not_offered_for_a_mistyped_face(visit, d12_gm):
    mage = d12_gm.mage()
    dj = visit(d12_gm)
    dj.follow(mage["name"])
    dj.press("Use: Manos cálidas")
    dj.sees("Success")
    dj.field("I roll my own dice").check()
    dj.press("Use")
    expect(dj.button("12")).to_be_in_viewport(ratio=1)
    expect(dj.view.locator(".preview")).to_be_hidden()
    dj.press("12")
    expect(dj.view.get_by_role("group", name="d4")).to_be_visible()
    dj.fill({"Faces": "12 5"})
    dj.press("Use")
    expect(dj.field("Faces")).to_have_attribute("aria-invalid", "true")
    expect(dj.view.get_by_role("group", name="d4")).to_be_hidden()


def test_a_long_result_begins_at_its_top_with_its_buttons_in_sight(visit, gm):
    for number in range(20):
        gm.knight(name=f"Knight {number}")
    dj = visit(gm)
    dj.press("Rest")
    dj.fill({"Healing": "1d6"})
    dj.press("Rest")
    dj.sees("healing for Knight 19")
    expect(dj.view.locator(".thrown").first).to_be_in_viewport(ratio=1)
    expect(dj.button("Done")).to_be_in_viewport(ratio=1)


def test_a_target_whose_name_is_too_long_for_its_list_is_named_in_full(visit, gm):
    long = "Trasgo saqueador de las Montañas"
    gm.goblin(name=long, count=2, hidden=False)
    gm.goblin(name="Ogro", hidden=False)
    ana = at_the_sheet(visit, gm, gm.knight())
    ana.press("Strike: Axe")
    in_full = ana.view.locator(".seek ~ small")
    ana.field("Target").select_option(label=f"{long} 2")
    expect(in_full).to_have_text(f"{long} 2")
    expect(in_full).to_be_visible()
    ana.field("Target").select_option(label="Ogro")
    expect(in_full).to_be_hidden()


def test_a_healing_gift_says_so_while_it_has_no_target(visit, d12_gm):
    ana = at_the_sheet(visit, d12_gm, d12_gm.mage())
    ana.view.get_by_role("button", name="Manos cálidas").click()
    ana.sees("With no targets, it falls on nobody.")
    ana.field("Aldara").check()
    expect(ana.view).not_to_contain_text("With no targets")
