"""All that a member can learn of a campaign, and what a campaign keeps through an export."""

import json
from itertools import islice

from tests.support.campaigns.sagas import exported, imported


def all_that_reaches(member):
    """As one text: its lists, its history, the feed from the start and its export."""
    history = member.history()
    lists = [
        member.campaign(field, archived=archived, first=20)
        for field in ("characters", "d12Characters")
        for archived in (False, True)
    ]
    with member.subscribed("events", after="0") as feed:
        fed = list(islice(feed, len(history)))
    return json.dumps([lists, history, fed], ensure_ascii=False) + exported(member).decode()


def assert_known_to(knowing, unknowing, *words):
    for member, expected in [*((each, list(words)) for each in knowing), *((each, []) for each in unknowing)]:
        told = all_that_reaches(member)
        assert [word for word in words if word in told] == expected


def moved(api, gm):
    """The GM of the campaign's export, imported. It is checked to have the same history and characters."""
    copy = imported(api, exported(gm))
    assert copy.history() == gm.history()
    for field in ("characters", "d12Characters"):
        assert copy.campaign(field, first=20) == gm.campaign(field, first=20)
    return copy
