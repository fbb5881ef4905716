"""Finding events by time, member, kinds and text."""

from datetime import datetime, timedelta, timezone
from itertools import product

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import Denied, new_campaign
from tests.support.exports import file_of, lines_of
from tirada_service.features.history.finding import MOST_SEARCHED


@pytest.fixture(scope="module")
def table(api):
    gm = new_campaign(api)
    hero, foe = gm.knight(), gm.goblin(description="emboscada")["id"]
    ana = gm.invite(characters=[hero])
    for n in range(40):
        (gm, ana)[n % 2].do(
            "diceRoll", expression="1d6", characterId=hero["id"] if n % 3 else None, select="summary"
        )
        if n % 5 == 0:
            (gm, ana)[n % 2].do("noteAdd", text="x " * 600 + "El Dragón  duerme", secret=n % 4 == 0)
    gm.do("diceRoll", characterId=foe, expression="1d6 # emboscada", reason="¿Oís algo?")
    return gm, ana, hero["id"]


def ids(member, size=7, backward=False, **filters):
    """Page by page."""
    found, count = [], "last" if backward else "first"
    cursor, more, edge = (
        ("before", "hasPreviousPage", "startCursor") if backward else ("after", "hasNextPage", "endCursor")
    )
    info = {more: True, edge: None}
    while info[more]:
        select = f"nodes {{ id }} pageInfo {{ {more} {edge} }}"
        page = member.campaign("events", select, **filters, **{count: size, cursor: info[edge]})
        info, some = page["pageInfo"], [each["id"] for each in page["nodes"]]
        found = some + found if backward else found + some
    return found


@pytest.mark.parametrize("backward", [False, True])
def test_filters_together_keep_what_each_keeps(table, backward):
    gm, ana, hero = table
    for reader in (gm, ana):
        events = reader.history()
        since, until = events[6]["at"], events[-4]["at"]
        choices = [
            ({"memberId": ana.member_id}, lambda each: each["memberId"] == ana.member_id),
            ({"kinds": ["noteAdd", "DICEROLL"]}, lambda each: each["kind"] in ("noteAdd", "diceRoll")),
            ({"characterId": hero}, lambda each: hero in each["characterIds"]),
            ({"since": since, "until": until}, lambda each, within=events[6:-4]: each in within),
        ]
        for chosen in product(*([choice, ({}, bool)] for choice in choices)):
            filters = {name: value for given, _ in chosen for name, value in given.items()}
            due = [each["id"] for each in events if all(keeps(each) for _, keeps in chosen)]
            assert ids(reader, 9, backward, **filters) == due != []


@pytest.mark.parametrize("backward", [False, True])
def test_text_matches_as_names_do_and_only_in_what_the_reader_may_see(table, backward):
    gm, ana, _ = table
    for reader in (gm, ana):
        notes = ids(reader, kind="noteAdd")
        assert ids(reader, 2, backward, search=" el DRAGON duerme") == notes
        assert len(ids(reader, 2, backward, search="¿ois")) == 1
    assert len(ids(gm, kind="noteAdd")) > len(ids(ana, kind="noteAdd"))
    assert [len(ids(reader, 2, backward, search="emboscada")) for reader in (gm, ana)] == [1, 0]


def test_a_search_stops_at_its_bound_and_goes_on_from_its_cursor(api, gm):
    gm.do("noteAdd", text="paja"), gm.do("noteAdd", text="aguja")
    *start, hay, needle, end = lines_of(exported(gm))
    hay = [hay | {"id": str(n + 1)} for n in range(MOST_SEARCHED + 100)]
    gm = imported(api, file_of([*start, *hay, needle, end | {"events": len(hay) + 1}]))
    page = gm.campaign("events", "nodes { id } pageInfo { hasNextPage endCursor }", search="aguja")
    assert page == {"nodes": [], "pageInfo": {"hasNextPage": True, "endCursor": str(MOST_SEARCHED)}}
    assert ids(gm, search="aguja") == ids(gm, backward=True, search="aguja") == [needle["id"]]


def test_an_instant_is_read_in_any_zone_and_refused_with_none(table):
    gm, _, _ = table
    last = gm.history()[-1]
    local = datetime.fromisoformat(last["at"]).astimezone(timezone(timedelta(hours=2))).isoformat()
    found = gm.http("GET", f"/v1/events?since={local}&kinds=noteAdd&kinds=diceRoll").json()
    assert [each["id"] for each in found["nodes"]] == [last["id"]]
    assert (ids(gm, until="1900-01-01T00:00:00Z"), ids(gm, since="9999-01-01T00:00:00Z")) == ([], [])
    for typed, cause in (("2026-05-01", "2026-05-01T00:00:00Z"), ("ayer", "It must be an instant")):
        assert cause in gm.http("GET", f"/v1/events?since={typed}").text
        with pytest.raises(Denied, match=cause):
            ids(gm, since=typed)
