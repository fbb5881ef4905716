"""The page keeps itself right from what each event brings, however large the table."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.client import faces, scores
from tests.support.jobs import succeeded

pytestmark = pytest.mark.browser

# A second table in the page, whose state a test can compare with what the server would give now.
OPEN_TABLE = """async () => {
    const { Table } = await import("/table/table.js");
    const [seat] = (await import("/table/memory.js")).seats();
    window.table = await Table.open(seat, { arrived() {}, lost: (failure) => console.error(failure.message) });
}"""
AGREES = """async () => {
    const { readState } = await import("/table/state/reading.js");
    const { campaign } = await table.client.read("history");
    const outline = ({ characters, encounters }, events) => JSON.stringify([
        characters.map((each) => [each.id, each.name, each.mine, each.sheet?.health, each.sheet?.conditions]),
        encounters.map(({ id, round, current, combatants }) => [id, round, current, combatants]),
        events.slice(-20).map(({ id, undone, applied, discarded }) => [id, undone, applied, discarded]),
    ]);
    const read = outline(await readState(table.client), campaign.events.nodes);
    for (const end = Date.now() + 15000; outline(table.state, table.history.events) !== read && Date.now() < end; ) {
        await new Promise((wake) => setTimeout(wake, 20));
    }
    return [outline(table.state, table.history.events), read].map((each) => JSON.parse(each));
}"""
# Counted in the page, so that a request is in the list as soon as it is made. The heartbeat is no request.
COUNT_REQUESTS = """() => {
    window.asked = [];
    const [fetch, send] = [window.fetch, WebSocket.prototype.send];
    window.fetch = (...given) => (asked.push(String(given[1]?.body ?? given[0])), fetch(...given));
    WebSocket.prototype.send = function (frame) {
        if (!["ping", "pong"].includes(JSON.parse(frame).type)) asked.push(frame);
        return send.call(this, frame);
    };
}"""


def requests_of(person):
    """The page's previews wait for a pause in typing, so a timer that is set later and is longer comes after them."""
    return person.page.evaluate("() => new Promise((done) => setTimeout(() => done(asked.splice(0)), 250))")


def test_play_at_a_table_of_six_causes_no_request_from_the_other_five(visit, gm):
    knight, hunter, conjurer = gm.knight(), gm.hunter(), gm.conjurer()
    goblin = gm.goblin(hidden=False, attributes=scores(3, 2, 9, 2, 1, 1))
    gm.do("encounterStart", characterIds=[each["id"] for each in (knight, goblin, hunter, conjurer)])
    seats = [gm.invite(label=each["name"], characters=[each]) for each in (knight, hunter, conjurer)]
    roller, dj = visit(seats[0]), visit(gm)
    on_sheet, on_fight, on_party, on_log = map(visit, (*seats[1:], gm.invite(), gm.invite("OBSERVER")))
    roller.tab("Dice")
    dj.tab("GM")
    on_sheet.tab("Sheet")
    on_fight.tab("Fight")
    on_log.tab("Log")
    for person, text in ((dj, "Maruxa"), (dj, "kB"), (on_sheet, "Absorption"), (on_fight, "Round 1")):
        person.sees(text)
    on_party.sees("Trasgo")
    others = [dj, on_sheet, on_fight, on_party, on_log]
    for person in others:
        person.page.evaluate(COUNT_REQUESTS)

    def all_hear(text):
        for person in others:
            person.hears(text)

    roller.press("Roll")
    all_hear("2d6")
    blow = {"attackerId": goblin["id"], "targetId": hunter["id"], "modifier": 10, "dice": faces(3, 3, 3)}
    all_hear(gm.do("meleeRoll", **blow)["summary"])
    health = f"{gm.sheet(hunter)['health']} / {hunter['sheet']['maxHealth']}"
    assert gm.sheet(hunter)["health"] < hunter["sheet"]["health"]
    for person in (on_sheet, on_party, on_fight):
        person.sees(health)
    for _ in range(4):
        all_hear(gm.do("encounterNext")["summary"])
    on_fight.sees("Round 2")
    assert [requests_of(person) for person in others] == [[]] * 5

    # A price is on no event's sheet, and the counting would have seen a request.
    all_hear(gm.do("priceSet", item="rope", price=7)["summary"])
    assert all(map(requests_of, others))


def test_a_players_copy_agrees_with_the_server_after_every_kind_of_change(visit, gm):
    knight, hunter, goblin = gm.knight(), gm.hunter(), gm.goblin(attributes=scores(3, 2, 9, 2, 1, 1))
    hero, friend, foe = (each["id"] for each in (knight, hunter, goblin))
    seat = gm.invite(characters=[knight])
    ana = visit(seat)
    ana.sees("Brunilda")
    ana.page.evaluate(OPEN_TABLE)

    def agrees():
        held, read = ana.page.evaluate(AGREES)
        assert held == read

    def step(operation, **given):
        event = gm.do(operation, **given)["event"]["id"]
        agrees()
        return event

    step("encounterStart", characterIds=[foe, hero, friend], order="ROLLED", dice=faces(6, 6, 3, 3, 1, 1))
    held = step("meleeRoll", attackerId=foe, targetId=friend, hold=True, dice=faces(3, 3, 3), modifier=10)
    step("eventUndo", eventId=step("woundsApply", eventId=held))
    step("woundsDiscard", eventId=held)
    step("conditionSet", characterIds=[hero, foe], condition={"name": "Veneno", "rounds": 1, "damage": "1"})
    step("eventUndo", eventId=step("encounterNext"))
    step("npcReveal", characterIds=[foe], visibility="SHOWN")
    step("characterEdit", characterId=foe, name="Rey trasgo")
    step("eventUndo", eventId=step("npcReveal", characterIds=[foe], visibility="OFFSTAGE"))
    step("characterAssign", characterId=friend, memberIds=[seat.member_id])
    step("eventUndo", eventId=step("characterArchive", characterId=friend))
    step("eventUndo", eventId=step("encounterEnd"))

    ana.excused = ["ERR_INTERNET_DISCONNECTED"]
    ana.page.context.set_offline(True)
    expect(ana.page.locator(".connection")).not_to_be_empty()
    for _ in range(2):
        gm.do("encounterNext")
    gm.do("npcReveal", characterIds=[foe], visibility="ON_STAGE")
    ana.page.context.set_offline(False)
    agrees()


def test_a_slow_reading_does_not_bring_back_what_an_event_has_changed_since(visit, gm):
    knight = gm.knight()
    dj = visit(gm)
    dj.sees("Brunilda")
    held = []

    def hold_the_party(route):
        if "characters(first" in route.request.post_data and not held:
            variables = json.loads(route.request.post_data)
            held.append((route, gm.post(variables["query"], variables["variables"]).json()))
            gm.do("characterEdit", characterId=knight["id"], name="Sigrid")
        else:
            route.continue_()

    dj.page.route("**/graphql", hold_the_party)
    gm.do("campaignEdit", name="La Frontera")
    dj.sees("Sigrid")
    route, stale = held[0]
    assert "Brunilda" in str(stale)
    route.fulfill(json=stale)
    expect(dj.page.get_by_role("heading", level=1)).to_have_text("La Frontera")
    dj.sees("Sigrid")


@pytest.mark.usefixtures("worker")
def test_a_character_past_the_first_300_is_found_and_then_followed(visit, gm):
    watcher = visit(gm.invite("OBSERVER"))
    watcher.sees("Nobody is in this story yet")
    names = [f"Guardia {number}" for number in range(1, 320)] + ["Íñigo el Último"]
    succeeded(gm, gm.do("characterBatchStart", count=320, names=names, save=True, seed="1")["job"])
    watcher.sees("There are more characters")
    expect(watcher.view.locator(".card")).to_have_count(300)
    watcher.fill({"Search": "inigo"})
    expect(watcher.view.locator(".card strong")).to_have_text(["Íñigo el Último"])

    (last,) = gm.campaign("characters", "nodes { id sheet { health } }", search="Último")["nodes"]
    watcher.page.evaluate(COUNT_REQUESTS)
    gm.do("healthAdjust", characterId=last["id"], amount=-2)
    watcher.sees(f"{last['sheet']['health'] - 2} / {last['sheet']['health']}")
    assert requests_of(watcher) == []
    watcher.follow("Íñigo el Último")
    watcher.sees("Absorption")


def test_a_page_follows_a_long_evening_of_rolls_and_misses_none(visit, gm):
    ana = visit(gm.invite())
    ana.tab("Log")
    before = len(gm.history())
    for number in range(1, 301):
        gm.do("diceRoll", expression="1d6", reason=f"door {number}", select="userErrors { code }")
    ana.hears("door 300")
    expect(ana.log).to_have_count(before + 300)
