"""Bad input, bad connections and links that stop working."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.processes.servers import Api

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def rolls(member):
    return member.history(kind="diceRoll")


def test_a_refusal_is_beside_its_field_and_what_was_typed_stays(visit, gm):
    ana = visit(gm.invite())
    ana.tab("Sheet")
    ana.fill({"Strength": "six"})
    ana.press("Create, and roll 6d6 for gold")
    expect(ana.field("Strength")).to_have_accessible_description("Type a whole number.")
    ana.fill({"Strength": 11})
    ana.press("Create, and roll 6d6 for gold")
    expect(ana.field("Strength")).to_have_accessible_description(re.compile("11"))
    expect(ana.field("Name")).to_have_attribute("aria-invalid", "true")
    expect(ana.field("Name")).to_be_focused()
    expect(ana.field("Strength")).to_have_value("11")
    ana.inspect("refusals")


def test_markup_in_a_name_is_shown_as_its_characters(visit, gm):
    gm.do("campaignEdit", name=MARKUP)
    gm.knight(name=MARKUP, description="W" * 200)
    ana = visit(gm.invite(label=MARKUP))
    ana.follow(MARKUP)
    expect(ana.page.get_by_role("heading", name=MARKUP)).to_have_count(2)
    expect(ana.log.filter(has_text=MARKUP).first).to_be_attached()
    expect(ana.page.locator("img[src=x]")).to_have_count(0)
    ana.inspect("markup")


def test_a_double_tap_rolls_once(visit, gm):
    ana = visit(gm.invite())
    ana.tab("Dice")
    ana.button("Roll").dblclick()
    expect(ana.view.locator(".outcome")).to_be_visible()
    expect(ana.button("Roll")).not_to_have_attribute("aria-busy", "true")
    assert len(rolls(gm)) == 1


def test_the_log_catches_up_after_a_lost_connection(visit, gm, redis_server):
    knight = gm.knight()
    with Api(redis_server.url) as replica:
        ana = visit(gm.invite(), server=replica)
        ana.excused = ["ERR_CONNECTION", "WebSocket"]
        ana.sees("17 / 17")
        before = ana.log.count()
        replica.kill()
        expect(ana.page.get_by_text("Connection lost")).to_be_visible()
        ana.inspect("offline")
        gm.do("healthAdjust", characterId=knight["id"], amount=-5)
        gm.do("diceRoll", expression="1d20", secret=True)
        gm.do("diceRoll", expression="3d4")
        replica.start()
        ana.hears("3d4")
        ana.sees("12 / 17")
        expect(ana.log).to_have_count(before + 2)
        expect(ana.page.get_by_text("Connection lost")).to_have_count(0)


def test_a_phone_that_wakes_gets_what_its_dead_socket_missed(visit, gm):
    sockets, asleep = [], set()

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda message: socket in asleep or socket.send(message))

    ana = visit(gm.invite())
    ana.sees("Party")
    ana.page.route_web_socket("**/graphql", relay)
    ana.page.reload()
    ana.sees("Party")
    gm.do("diceRoll", expression="1d8")
    ana.hears("1d8")
    asleep.update(sockets)
    gm.do("diceRoll", expression="3d4")
    ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ana.hears("3d4")
    expect(ana.log).to_have_count(2)


def test_a_revoked_link_is_said_plainly(visit, gm):
    dj, ana = visit(gm), visit(gm.invite())
    ana.excused = ["401"]
    ana.sees("Party")
    dj.tab("GM")
    dj.view.get_by_role("listitem").filter(has_text="Ana").get_by_role("button").click()
    dj.press("Revoke")
    dj.sees("It cannot be undone")
    dj.inspect("revoke")
    ana.page.reload()
    ana.sees("Party")
    dj.submit("Revoke")
    ana.sees("This link no longer works")
    ana.inspect("revoked")


def test_the_admin_key_is_asked_for_where_the_server_needs_it(visit, redis_server):
    key = "a long secret of the host's own"
    with Api(redis_server.url, open_signup=None, admin_key=key) as server:
        gm = visit(server=server)
        gm.excused = ["401", "403", "WebSocket", "ERR_CONNECTION"]
        gm.press("New campaign")
        gm.fill({"Campaign name": "La Marca", "Admin key": "a guess"})
        gm.press("Create")
        expect(gm.field("Admin key")).to_have_accessible_description(re.compile("not this server's"))
        gm.fill({"Admin key": key})
        gm.press("Create")
        gm.sees("Keep your GM link")
