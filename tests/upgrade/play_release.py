"""Plays both games on an earlier release, leaves work of every kind unfinished, and prints what it was told.

It runs in that release's tree, so `tests` is that release's package, and its client knows only that API.
"""

import hashlib
import json
import sys

from tests.support import jobs, sagas, servers
from tests.support.client import new_campaign


class Server:
    version, url, redis_url, webhook_url = sys.argv[1:]


def orders(gm, d12_gm):
    """By name: whose job it is, and what starts it. The first is long enough to be caught running."""

    def order(who, operation, **given):
        return who, lambda: jobs.start(who, operation, **given)

    def roster(who, file):
        return who, lambda: who.http("POST", "/v1/rosters", content=file).raise_for_status().json()

    def sheets(who, operation, **given):
        batch = jobs.run(who, operation, count=2, seed="s", **given)
        return order(who, "sheetsStart", jobId=batch["id"]), jobs.json_lines(
            jobs.files(batch)["characters.jsonl"]
        )

    knight = gm.knight()
    batch_sheets, printed = sheets(gm, "characterBatchStart")
    names["sheets"], names["sheets of a batch"] = [knight["name"]], [each["name"] for each in printed]
    found = {
        "long": order(gm, "characterBatchStart", count=4000, seed="s", shopping=True, save=True),
        "bulk": order(gm, "bulkRollStart", expression="4d6kh3", count=5000, seed="s"),
        "batch": order(gm, "characterBatchStart", count=3, seed="s", characterClass="HUNTER", builds="EVEN"),
        "roster": roster(gm, jobs.ROSTER.replace(",,\n", ",,9\n")),  # With its gold, it rolls nothing.
        "sheets": order(gm, "sheetsStart", characterIds=[knight["id"]]),
        "sheets of a batch": batch_sheets,
    }
    if Server.version == "1.0":
        return found
    rolled = {"attributes": [{"name": "Fuerza", "roll": "1d4+1"}], "names": ["Sabela", "Roi"]}
    bounded = {"minimums": {"charisma": 3}, "maximums": {"endurance": 6}, "names": ["Uxía"], "npc": True}
    mix = [{"characterClass": "KNIGHT", "count": 1}, {"characterClass": "CONJURER", "count": 4}]
    sides = [{"fighters": [{"characterId": each["id"]}]} for each in (knight, gm.goblin())]
    d12_batch = jobs.run(d12_gm, "d12CharacterBatchStart", count=2, **rolled)
    names["d12 sheets"] = rolled["names"]
    return found | {
        "mix": order(gm, "characterBatchStart", count=5, seed="s", mix=mix, save=True, **bounded),
        "fights": order(gm, "fightSimulationStart", sides=sides, count=100, seed="s"),
        "d12 batch": order(d12_gm, "d12CharacterBatchStart", count=2, seed="s", save=True, **rolled),
        "d12 roster": roster(d12_gm, jobs.files(d12_batch)["characters.csv"]),
        "d12 sheets": sheets(d12_gm, "d12CharacterBatchStart", **rolled)[0],
    }


def fight_and_webhook(gm):
    """No worker is left to send its events."""
    gm.do("encounterStart", characterIds=[gm.knight()["id"]])
    gm.do("webhookCreate", url=Server.webhook_url)
    roll = gm.do(
        "diceRoll", expression="300d6", reason="una avalancha", select="event { id proof permalink }"
    )["event"]
    return {
        "gm": gm.token,
        "roll": roll,
        "unsent": [roll["id"], gm.do("noteAdd", text="Cae la noche.")["event"]["id"]],
    }


games, names = {}, {}
for game, saga in sagas.SAGAS.items():
    gm, player, _ = saga(Server)
    games[game] = {
        "gm": gm.token,
        "player": player.token,
        "player_id": player.member_id,
        "answers": {"gm": sagas.answers(gm), "player": sagas.answers(player)},
        "export": sagas.exported(gm).decode(),
    }

left = []
with servers.Worker(Server.redis_url):  # It is killed at the end.
    starts = orders(new_campaign(Server), new_campaign(Server, "D12"))
    for name, (gm, start) in starts.items():
        done = jobs.succeeded(gm, start())
        digests = {name: hashlib.sha256(file).hexdigest() for name, file in jobs.files(done).items()}
        left.append(
            {"name": name, "gm": gm.token, "done": done, "digests": digests, "names": names.get(name)}
        )
    gm, start = starts["long"]
    left[0]["unfinished"] = start()
    jobs.under_way(gm, left[0]["unfinished"])
for each in left[1:]:
    each["unfinished"] = starts[each["name"]][1]()

table = fight_and_webhook(new_campaign(Server)) if Server.version != "1.0" else None
json.dump({"games": games, "jobs": left, "table": table}, sys.stdout)
