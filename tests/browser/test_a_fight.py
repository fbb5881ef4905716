"""A fight on one screen, played by a GM and two players at once."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.client import new_campaign, scores
from tests.support.play import counters

pytestmark = pytest.mark.browser

WOLF = {
    "name": "Wolf",
    "weapons": [{"name": "Bite", "damage": "3"}],
    "counters": [{"name": "Vida", "value": 8, "maximum": 8}],
}


def at_the_fight(visit, member, **options):
    person = visit(member, **options)
    person.tab("Fight")
    return person


def row(person, name):
    link = person.page.get_by_role("link", name=name, exact=True)
    return person.page.get_by_role("list", name="Order of turns").get_by_role("listitem").filter(has=link)


def order(person):
    return person.page.get_by_role("list", name="Order of turns").get_by_role("link")


def turn(person):
    return person.page.locator(".turn").get_by_role("status")


@contextmanager
def in_three_taps(person):
    """Count all that is tapped or typed, until the turn has passed and no dialog is left."""
    person.page.evaluate(
        """() => {
            window.taps = 0;
            window.count ??= () => taps++;
            for (const kind of ["pointerdown", "keydown", "change"]) addEventListener(kind, count, true);
        }"""
    )
    yield
    expect(person.page.locator("dialog")).to_have_count(0)
    expect(person.button("End turn")).to_be_hidden()
    assert person.page.evaluate("taps") == 3


def blessed(gm, character, stat):
    """It cannot miss."""
    gm.do("modifierSet", characterId=character["id"], name="Luck", stat=stat, value=30)
    return character


def test_a_fight_of_2d6_from_the_first_turn_to_the_loot(visit, gm):
    knight, hunter = blessed(gm, gm.knight(), "MELEE"), blessed(gm, gm.hunter(), "SHOOTING")
    gm.goblin(maxHealth=1, gold=3)
    gm.goblin(name="Ogro", maxHealth=500, naturalWeapons=[{"name": "Garras", "damage": "1"}], items=[])
    dj = at_the_fight(visit, gm, wide=True)
    ana = at_the_fight(visit, gm.invite(characters=[knight]))
    beto = at_the_fight(visit, gm.invite(label="Beto", characters=[hunter]), color_scheme="dark")
    ana.sees("No fight is under way")

    dj.press("All or none: Non-player characters")
    dj.choose("As listed")
    dj.inspect("fight-setup")
    dj.press("Start the fight")
    for person in (dj, ana, beto):
        expect(order(person)).to_have_text(["Brunilda", "Íñigo", "Trasgo", "Ogro"])
    expect(turn(ana)).to_have_text("Round 1 · Your turn Brunilda Next: Íñigo")
    expect(turn(beto)).to_contain_text("Now acting Brunilda")
    expect(beto.button("End turn")).to_be_hidden()
    expect(row(dj, "Ogro")).to_contain_text("500 / 500")
    expect(row(ana, "Ogro")).not_to_contain_text("500")
    ana.inspect("fight-player")

    with in_three_taps(ana):
        ana.press("Strike Trasgo (Axe)", "Roll", "End turn")
    expect(row(beto, "Trasgo")).to_contain_text("Dead")
    with in_three_taps(beto):
        beto.press("Shoot Ogro (Bow)", "Roll", "End turn")

    expect(turn(dj)).to_contain_text("Now acting Ogro")
    dj.press("Options: Ogro")
    dj.inspect("fight-combatant")
    dj.press("Add a condition")
    expect(dj.view.locator(".whose")).to_have_text("Ogro")
    dj.fill({"Name": "Fury", "Turns it lasts": 3})
    dj.press("Add: Effect")
    dj.field("Affects").select_option(label="Melee")
    dj.fill({"Amount": 30})
    dj.inspect("fight-condition")
    dj.submit("Add a condition")
    expect(row(dj, "Ogro")).to_contain_text("Fury")
    dj.press("Options: Trasgo", "Copy")
    dj.fill({"How many": 2})
    dj.submit("Copy")
    expect(order(ana)).to_have_text(["Brunilda", "Íñigo", "Trasgo", "Ogro", "Trasgo 2", "Trasgo 3"])

    dj.press("Hazard")
    dj.fill({"What it is": "Rockfall", "Damage": 2})
    for name in ("Brunilda", "Trasgo 2", "Trasgo 3"):
        dj.field(name).check()
    dj.field("Armour helps").uncheck()
    dj.field("It leaves a condition").check()
    dj.view.get_by_role("group", name="Condition").get_by_label("Name").fill("Dazed")
    expect(dj.view.locator(".figures dd")).to_have_text(["100%", "2", "2"])
    dj.inspect("fight-hazard")
    dj.press("Spring it", "Done")
    expect(row(beto, "Brunilda")).to_contain_text(re.compile("Dazed.*15 / 17"))
    dj.inspect("fight-gm")
    dj.press("Strike Íñigo (Garras)", "Roll", "End turn")
    beto.hears("Round 2")

    ana.press("End turn")
    with in_three_taps(beto):
        beto.view.get_by_role("button", name="Shoot: Bow").click()
        beto.press("Roll", "End turn")
    assert [each["summary"][:20] for each in gm.history(kind="shotRoll")] == ["Íñigo shoots at Ogro"] * 2

    dj.press("End the fight")
    dj.submit("End the fight")
    ana.sees("No fight is under way")
    dj.sees("3 × Trasgo")
    dj.press("Loot and clear")
    dj.fill({"Knife": 2})
    dj.inspect("fight-loot")
    dj.submit("Loot")
    expect(dj.button("Loot and clear")).to_be_hidden()
    sheet = gm.sheet(knight)
    assert sheet["gold"] == knight["sheet"]["gold"] + 9
    assert [line["quantity"] for line in sheet["inventory"] if line["item"]["id"] == "knife"] == [2]
    assert [each["name"] for each in gm.campaign("characters")["nodes"]] == ["Brunilda", "Íñigo", "Ogro"]


def test_a_fight_of_d12_from_initiative_to_clearing_the_fallen(visit, d12_gm):
    gm, axe = d12_gm, [{"name": "Axe", "damage": "4"}]
    aldara, roi = gm.mage(weapons=axe), gm.mage(name="Roi", weapons=axe)
    gm.do("d12NpcCreate", **WOLF)
    dj = at_the_fight(visit, gm, wide=True)
    ana = at_the_fight(visit, gm.invite(characters=[aldara]))
    beto = at_the_fight(visit, gm.invite(label="Beto", characters=[roi]))

    dj.field("Wolf").check()
    dj.field("Hidden NPCs").select_option(label="Come on stage, sheets shown")
    dj.unfold()
    dj.fill({"Name of the fight": "The ford"})
    dj.field("I roll my own dice").check()
    dj.fill({"Faces": "9 2 5"})
    dj.press("Start the fight")
    expect(order(beto)).to_have_text(["Aldara", "Wolf", "Roi"])
    beto.sees("The ford")
    ana.inspect("fight-d12")

    with in_three_taps(ana):
        ana.press("Wound Wolf (Axe)", "Roll", "End turn")
    expect(row(beto, "Wolf")).to_contain_text("4 / 8")
    dj.press("Wound Roi (Bite)", "Roll", "End turn")
    expect(row(ana, "Roi")).to_contain_text("17 / 20")
    dj.press("Condition")
    dj.field("Aldara").check()
    dj.fill({"Name": "Poison", "Turns it lasts": 2, "Damage each turn": 1})
    dj.submit("Add a condition")
    with in_three_taps(beto):
        beto.press("Wound Wolf (Axe)", "Roll", "End turn")
    expect(row(beto, "Aldara")).to_contain_text(re.compile("Poison · 1.*19 / 20"))

    dj.press("Mark out: Wolf")
    expect(turn(ana)).to_have_text("Round 2 · Your turn Aldara Next: Roi")
    dj.press("Hazard")
    dj.fill({"What it is": "Thin ice", "Damage": 5})
    dj.press("All or none: Party", "Spring it", "Done", "Add", "New NPC")
    dj.fill({"Character's name": "Bear"})
    dj.press("Create")
    expect(dj.field("Bear")).to_be_checked()
    dj.submit("Add")
    expect(row(ana, "Bear")).to_be_visible()
    dj.press("Options: Bear", "Remove from the fight", "End the fight")
    dj.submit("End the fight")
    dj.press("Clear them away")
    dj.submit("Clear them away")

    left = gm.campaign("d12Characters")["nodes"]
    assert [(each["name"], counters(gm, each).get("Vida")) for each in left] == [
        ("Aldara", 14),
        ("Roi", 12),
        ("Bear", None),
    ]


def test_a_fight_is_played_by_keyboard_and_the_focus_stays_through_what_others_do(visit, gm):
    knight = blessed(gm, gm.knight(), "MELEE")
    goblin, ogre = gm.goblin(maxHealth=1), gm.goblin(name="Ogro", maxHealth=500)
    dj, ana = at_the_fight(visit, gm, wide=True), at_the_fight(visit, gm.invite(characters=[knight]))
    dj.key_in("All or none: Non-player characters", "Start the fight")
    expect(dj.page.get_by_role("heading", name="Fight", exact=True)).to_be_focused()
    ids = [each["id"] for each in (knight, goblin, ogre)]
    gm.do("encounterEdit", order=ids)
    while gm.campaign("encounters")[0]["round"] < 2:  # It begins with Brunilda.
        gm.do("encounterNext")

    expect(order(ana)).to_have_text(["Brunilda", "Trasgo", "Ogro"])
    strike = ana.reach(ana.button("Strike Ogro (Axe)"))
    gm.do("npcReveal", characterIds=[ogre["id"]])
    gm.do("encounterEdit", order=ids[::-1])
    gm.do("healthAdjust", characterId=goblin["id"], amount=-1)
    expect(row(ana, "Trasgo")).to_contain_text("Dead")
    expect(row(ana, "Ogro")).to_contain_text("500 / 500")
    expect(strike).to_be_focused()
    ana.key_in("Strike Ogro (Axe)", "Roll", "End turn")
    expect(turn(ana)).to_contain_text("Now acting Ogro")
    expect(ana.page.locator("main :focus, main:focus")).to_have_count(1)

    gm.do("encounterEdit", order=ids)
    dj.key_in("End turn")
    expect(turn(dj)).to_contain_text("Now acting Brunilda")
    expect(dj.button("End turn")).to_be_focused()
    dj.key_in("End the fight")
    expect(dj.page.locator("dialog")).to_be_visible()
    dj.key_in("End the fight", "Loot and clear", "Loot")
    dj.hears("Brunilda loots Trasgo and takes Knife. The bodies are archived.")
    assert len(gm.history(kind="meleeRoll")) == 1


def test_an_attack_and_its_turn_cost_the_other_screens_no_request(visit, gm):
    knight, hunter, goblin = gm.knight(), gm.hunter(), gm.goblin(hidden=False, maxHealth=500)
    gm.do("encounterStart", characterIds=[each["id"] for each in (knight, goblin, hunter)])
    others, requests = [at_the_fight(visit, each) for each in (gm, gm.invite(characters=[hunter]))], []
    for person in others:
        expect(turn(person)).to_contain_text("Brunilda")
        person.page.on("request", lambda request: requests.append(request.post_data))
    for attacker, target in ((knight, goblin), (goblin, knight)):
        gm.do("meleeRoll", attackerId=attacker["id"], targetId=target["id"], dice={"faces": [6, 6, 1]})
        gm.do("encounterNext")
    for person in others:
        expect(person.button("Shoot Trasgo (Bow)")).to_be_visible()
    assert requests == []


def test_a_gm_runs_two_fights_and_each_player_sees_its_own(visit, gm):
    knight, hunter, goblin = gm.knight(), gm.hunter(), gm.goblin()
    gm.do("encounterStart", characterIds=[goblin["id"], knight["id"]], name="The gate")
    dj, beto = at_the_fight(visit, gm), at_the_fight(visit, gm.invite(characters=[hunter]))
    expect(turn(beto)).to_contain_text("The GM's turn")
    expect(order(beto)).to_have_text(["Brunilda"])
    dj.follow("Start another fight")
    dj.press("Start the fight")
    for person in (dj, beto):
        expect(order(person)).to_have_text(["Íñigo"])
    dj.follow("The gate")
    dj.press("Options: Trasgo", "Act later")
    expect(order(dj)).to_have_text(["Brunilda", "Trasgo"])


@pytest.mark.usefixtures("worker")
def test_the_chance_of_winning_is_drawn_against_the_number_of_foes(visit, api):
    gm = new_campaign(api)
    gm.knight()
    gm.goblin(name="Orco", attributes=scores(3, 5, 2, 2, 1, 1), items=[{"item": "axe"}])
    dj = at_the_fight(visit, gm)
    dj.press("How hard is this?")
    dj.sees("First tick someone of the party, and an NPC")
    dj.press("Close", "Copy an NPC")
    dj.submit("Copy")
    expect(dj.field("Orco 2")).to_be_checked()
    dj.field("Orco").check()
    dj.press("How hard is this?")

    bars = dj.view.get_by_role("list", name="Chance of winning").locator(".unseen")
    expect(bars).to_have_count(12)
    said = [re.fullmatch(r"(\d+) × Orco: ([<>]?([\d.]+)%)", each) for each in bars.all_text_contents()]
    chances = [float(each[3]) for each in said]
    assert [int(each[1]) for each in said] == list(range(1, 13))
    assert chances[0] > 90 > chances[2] > 1 > chances[-1]
    dj.sees(f"Against 2 × Orco, the party wins {said[1][2]} of the time")
    dj.inspect("fight-chances")
    dj.fill({"Up to": 3})
    dj.press("Simulate again")
    expect(bars).to_have_count(3)


@pytest.mark.usefixtures("worker")
def test_a_players_dog_is_simulated_on_the_side_of_the_party(visit, api):
    gm = new_campaign(api)
    gm.invite(characters=[gm.goblin(name="Perro", hidden=False)])
    gm.goblin()
    dj = at_the_fight(visit, gm, wide=True)
    dj.field("Perro").check()
    dj.field("Trasgo").check()
    dj.press("How hard is this?")
    dj.sees("Against 1 × Trasgo, the party wins")


def test_a_player_loots_the_shown_dead_and_is_told_what_is_too_heavy(visit, gm):
    knight = gm.knight()
    ogre = gm.goblin(
        name="Ogro", hidden=False, gold=5, items=[{"item": "axe", "quantity": 4}], attributes=scores(*[9] * 6)
    )
    for body in (ogre, gm.goblin()):
        gm.do("healthAdjust", characterId=body["id"], amount=-99)
    ana = at_the_fight(visit, gm.invite(characters=[knight]))
    expect(ana.view.locator(".panel p")).to_have_text("Ogro")
    expect(ana.button("Clear them away")).to_be_hidden()
    ana.press("Loot", "Loot")
    expect(ana.view.get_by_role("alert")).to_contain_text("load")
    ana.fill({"Axe": 0})
    ana.submit("Loot")
    assert gm.sheet(knight)["gold"] == knight["sheet"]["gold"] + 5
    assert [line["quantity"] for line in gm.sheet(ogre)["inventory"]] == [4]


def test_the_turn_bar_shows_long_names_whole_and_keeps_its_height(visit, gm):
    long = "Trasgo saqueador de las Montañas Cenicientas del Norte 12"
    knight = gm.knight()
    fighters = (knight, gm.goblin(name=long, hidden=False), gm.hunter())
    gm.do("encounterStart", characterIds=[each["id"] for each in fighters], order="AS_GIVEN")
    ana, heights = at_the_fight(visit, gm.invite(characters=[knight])), set()
    for said in (f"Brunilda Next: {long}", f"{long} Next: Íñigo", "Íñigo Next: Brunilda"):
        expect(turn(ana)).to_contain_text(said)
        lines = turn(ana).locator("*")
        assert lines.evaluate_all("(all) => all.every((each) => each.scrollWidth <= each.clientWidth)")
        heights.add(ana.page.locator(".turn").bounding_box()["height"])
        gm.do("encounterNext")
    assert len(heights) == 1


@pytest.mark.usefixtures("worker")
def test_long_names_stay_whole_in_the_chances_of_six_and_beside_a_gms_buttons(visit, gm):
    party = [gm.knight(name=f"Íñigo Etxeberriagoikoa {number}") for number in range(6)]
    ogre = gm.goblin(name="Ogro quebrantahuesos")
    dj = at_the_fight(visit, gm)
    dj.field(ogre["name"]).check()
    dj.press("How hard is this?")
    dj.sees("Chance of dying")
    dj.inspect("fight-chances-of-six")
    dj.press("Close")
    gm.do("encounterStart", characterIds=[each["id"] for each in (*party, ogre)], order="AS_GIVEN")
    expect(dj.button("Strike Ogro quebrantahuesos (Axe)")).to_be_visible()
    dj.inspect("fight-long-words")


def test_long_names_are_given_in_full_under_the_lists_to_copy_and_to_loot(visit, gm):
    long = "Trasgo saqueador de las Montañas"
    gm.goblin(name=long, count=2)
    gm.do("healthAdjust", characterId=gm.goblin()["id"], amount=-99)
    dj = at_the_fight(visit, gm)
    for opener, label in (("Copy an NPC", "Name"), ("Loot and clear", "Who takes it")):
        dj.press(opener)
        dj.page.get_by_role("dialog").get_by_label(label, exact=True).select_option(label=f"{long} 2")
        expect(dj.view.locator("select ~ small")).to_have_text(f"{long} 2", use_inner_text=True)
        dj.press("Close")


def test_the_buttons_follow_the_servers_sides_and_turns_and_each_tap_is_one_event(visit, gm):
    knight, dog, goblin = gm.knight(), gm.goblin(name="Perro", hidden=False), gm.goblin()
    ana = at_the_fight(visit, gm.invite(characters=[knight, dog]))
    dj, cursor = at_the_fight(visit, gm, wide=True), gm.campaign("cursor")
    dj.field("Trasgo").check()
    dj.choose("As listed")
    dj.press("Start the fight")
    expect(ana.button("Strike Trasgo (Axe)")).to_be_visible()
    expect(ana.button("Strike Perro (Axe)")).to_be_hidden()
    dj.press("Options: Perro", "Move to the foes")
    expect(ana.button("Strike Perro (Axe)")).to_be_visible()
    dj.press("Options: Trasgo", "Copy")
    dj.submit("Copy")
    expect(order(ana)).to_have_text(["Brunilda", "Perro", "Trasgo", "Trasgo 2"])
    kinds = [each["kind"] for each in gm.campaign("events", after=cursor, first=9)["nodes"]]
    assert kinds == ["encounterStart", "encounterEdit", "characterCopy"]

    copy = gm.campaign("encounters")[0]["combatants"][-1]["characterId"]
    gm.do("encounterEdit", order=[goblin["id"], dog["id"], knight["id"], copy])
    expect(turn(ana)).to_contain_text("Brunilda Next: Trasgo")
    ana.press("End turn")
    expect(turn(ana)).to_contain_text("Trasgo Next: Perro")
