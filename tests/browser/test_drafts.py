"""What was typed is not lost."""

import pytest
from playwright.sync_api import expect

from tests.support.processes.servers import Api

pytestmark = pytest.mark.browser


def test_a_form_is_still_filled_in_after_a_tab_back_a_reload_and_another_language(visit, d12_gm):
    ana = visit(d12_gm.invite())
    ana.tab("Sheet")
    ana.fill({"Character's name": "Aldara"})
    ana.press("Add: Skill")
    ana.fill({"Name": "Brawl", "Circles": 4})
    ana.tab("Dice")
    ana.page.go_back()
    expect(ana.field("Name")).to_have_value("Brawl")
    ana.page.reload()
    ana.page.get_by_role("button", name="Español").click()
    expect(ana.field("Nombre del personaje")).to_have_value("Aldara")
    ana.press("Crear")
    expect(ana.button("Brawl 4")).to_be_visible()
    ana.tab("Grupo")
    ana.follow("Nuevo personaje")
    expect(ana.field("Nombre del personaje")).to_have_value("")


def test_choices_and_a_cart_survive_a_reload_and_a_paid_cart_is_empty(visit, gm):
    dj = visit(gm)
    dj.tab("Sheet")
    dj.fill({"Name": "Brunilda", "Strength": 6, "Endurance": 6})
    dj.choose("Axe")
    dj.page.reload()
    dj.sees("All points spent")
    dj.unfold()
    dj.field("I roll my own dice").check()
    dj.fill({"Faces": "6 6 6 6 6 6"})
    dj.press("Create, and roll 6d6 for gold", "To the sheet")
    expect(dj.button("Stow: Axe")).to_be_visible()
    dj.follow("Shop")
    dj.press("More: Shield")
    dj.page.reload()
    dj.sees("36 → 32")
    dj.press("Pay")
    dj.follow("Shop")
    expect(dj.field("Shield")).to_have_value("")


def test_a_dialog_is_as_it_was_left_until_it_is_closed_with_its_button(visit, gm):
    ana = visit(gm.invite(characters=[gm.knight()]))
    ana.follow("Brunilda")
    ana.press("Name and story")
    ana.fill({"Description": "Born in the marshes."})
    ana.page.go_back()
    notice = ana.page.get_by_text('What you typed in "Name and story" is still there.')
    expect(notice).to_be_visible()
    ana.follow("Brunilda")
    ana.press("Name and story")
    expect(ana.field("Description")).to_have_value("Born in the marshes.")
    ana.page.reload()
    expect(notice).to_be_visible()
    ana.press("Name and story")
    expect(ana.field("Description")).to_have_value("Born in the marshes.")
    ana.sees("as you left it")
    ana.press("Close", "Name and story")
    expect(ana.field("Description")).to_have_value("")


def test_the_admin_key_is_never_kept(visit, redis_server):
    with Api(redis_server.url, open_signup=None, admin_key="a long secret of the host's own") as server:
        gm = visit(server=server)
        gm.press("New campaign")
        gm.fill({"Admin key": "a long secret", "Campaign name": "La Marca"})
        gm.page.reload()
        gm.press("New campaign")
        expect(gm.field("Campaign name")).to_have_value("La Marca")
        assert "secret" not in gm.page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_the_address_of_a_webhook_is_never_kept(visit, gm):
    dj = visit(gm)
    dj.tab("GM")
    dj.press("New webhook")
    dj.view.get_by_role("textbox").fill("https://chat.example/a-secret")
    dj.view.get_by_role("radio").last.check()
    kept = dj.page.evaluate("JSON.stringify(sessionStorage)")
    assert "draft" in kept
    assert "a-secret" not in kept


def test_an_invitation_and_a_seat_carry_on_when_the_server_answers_again(visit, gm):
    gm.knight()
    ana = visit()
    ana.excused = ["ERR_FAILED"]
    for address in (f"{ana.page.url}#join={gm.invite().token}", None):
        ana.page.route("**/graphql", lambda route: route.abort())
        if address:
            ana.page.goto(address)
        ana.page.reload()
        ana.sees("It will carry on by itself")
        ana.inspect("trouble")
        ana.page.unroute("**/graphql")
        ana.sees("Brunilda")
        assert "join" not in ana.page.url


def test_the_page_waits_in_plain_words_for_the_servers_storage(visit, gm):
    def without_storage(route):
        message = "Try again with the same idempotency key."
        route.fulfill(json={"errors": [{"message": message, "extensions": {"code": "UNAVAILABLE"}}]})

    dj = visit(gm)
    dj.sees("Party")
    dj.page.route("**/graphql", without_storage)
    dj.page.reload()
    dj.sees("The server's storage does not answer")
    dj.page.unroute("**/graphql")
    dj.sees("Party")


def test_a_half_written_character_outlasts_a_change_of_the_rule_on_dice(visit, gm):
    ana = visit(gm.invite())
    ana.tab("Sheet")
    ana.fill({"Name": "Sabela", "Strength": 6})
    ana.unfold()
    expect(ana.field("I roll my own dice")).to_be_hidden()
    gm.do("campaignEdit", houseRules={"playersEnterDice": True})
    expect(ana.field("I roll my own dice")).to_be_visible()
    ana.page.reload()
    expect(ana.field("Name")).to_have_value("Sabela")
    expect(ana.field("Strength")).to_have_value("6")


def test_the_dice_pad_takes_a_tap_that_comes_before_the_answer_to_the_last(visit, gm):
    dj, held = visit(gm), []
    dj.tab("Dice")
    dj.fill({"Dice": "4d6"})
    dj.unfold()
    dj.roll("")
    pad = dj.view.get_by_role("group", name="d6")
    expect(pad).to_be_visible()
    dj.page.route("**/graphql", lambda route: held.append(route))
    for face in "344":
        pad.get_by_role("button", name=face).click()
    expect(dj.field("Faces")).to_have_value("3 4 4")
    dj.page.unroute("**/graphql")
    expect(dj.view.locator(".pad p")).to_contain_text("4")
    pad.get_by_role("button", name="6").click()
    expect(dj.view.locator(".outcome .total")).to_have_text("17")
    assert len(gm.history()) == 1


def test_tags_may_be_typed_with_commas_and_a_stored_one_keeps_its_own(visit, d12_gm):
    mage = d12_gm.mage(traits=[{"name": "Fire", "tags": ["Slow, steady heat"]}])
    dj = visit(d12_gm)
    dj.tab("Sheet")
    dj.press("Edit the sheet")
    dj.fill({"Tags": "Slow, steady heat\nSmoke, Sparks; Ash,"})
    dj.submit("Save")
    (trait,) = d12_gm.call("d12Character", id=mage["id"])["sheet"]["traits"]
    assert trait["tags"] == ["Slow, steady heat", "Smoke", "Sparks", "Ash"]
