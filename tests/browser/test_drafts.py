"""What was typed, or meant, is neither lost nor done twice."""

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


def test_a_roll_with_no_answer_is_not_replayed_by_a_later_one(visit, gm):
    def lose_the_answer(route):
        if "checkRoll" not in route.request.post_data:
            return route.continue_()
        gm.http("POST", "/graphql", json=route.request.post_data_json)
        return route.abort()

    gm.knight()
    dj = visit(gm)
    dj.excused = ["ERR_FAILED"]
    dj.tab("Sheet")
    dj.page.route("**/graphql", lose_the_answer)
    dj.press("Strength 6", "Roll")
    dj.sees("There is no connection")
    dj.page.unroute("**/graphql")
    dj.press("Close", "Strength 6", "Roll", "Done")
    assert len(gm.history(kind="checkRoll")) == 2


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
