"""Campaigns that are being played while a test reads them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, cycle
from threading import Event

from tests.support.client import new_campaign, scores
from tests.support.waiting import wait_until


def crowded_campaign(api):
    """Its GM, and the ids of its characters, who start with no gold and are too many to read in one step."""
    gm, draft = new_campaign(api), {"name": "Trasgo", "attributes": scores(1, 1, 1, 1, 1, 1), "count": 100}
    made = [gm.call("npcCreate", **draft, select="characters { id }") for _ in range(6)]
    return gm, [each["id"] for batch in made for each in batch["characters"]]


@contextmanager
def played(*campaigns):
    """Gold is granted and handed on without pause. Gives a list that grows with each acknowledged grant."""
    enough, grants = Event(), []

    def play(gm, ids):
        for n, id in zip(count(), cycle(ids)):
            grant = {"characterId": id, "gold": 3, "idempotencyKey": f"grant {n}"}
            grants.append((gm, grant, gm.call("lootGrant", **grant, select="event { id }")["event"]["id"]))
            gm.call("equipmentTransfer", characterId=id, targetId=ids[n % 7 - 8], gold=2, select="summary")
            if enough.is_set():
                return

    with ThreadPoolExecutor() as pool:
        players = [pool.submit(play, *campaign) for campaign in campaigns]
        try:
            wait_until(lambda: len(grants) > 5 or any(player.done() for player in players))
            yield grants
        finally:
            enough.set()
        for player in players:
            player.result()
