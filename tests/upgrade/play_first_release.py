"""Plays both games on the first release, and prints what it was told.

It runs in that release's tree, so `tests` is that release's package, and its client knows only that API.
"""

import json
import sys

from tests.support.campaigns.sagas import SAGAS, answers, exported
from tests.support.jobs import files, run, start
from tests.support.processes.servers import Worker

BULK = {"expression": "4d6kh3", "count": 5000, "seed": "upgrade"}


class Server:
    url, redis_url = sys.argv[1:]


played = {game: saga(Server) for game, saga in SAGAS.items()}
first_gm = played["2d6"][0]
with Worker(Server.redis_url):
    done = run(first_gm, "bulkRollStart", **BULK)
told = {
    game: {
        "gm": gm.token,
        "player": player.token,
        "player_id": player.member_id,
        "answers": {"gm": answers(gm), "player": answers(player)},
        "export": exported(gm).decode(),
    }
    for game, (gm, player, _) in played.items()
}
jobs = {
    "done": done,
    "files": {name: content.decode() for name, content in files(done).items()},
    "bulk": start(first_gm, "bulkRollStart", **BULK),
    "batch": start(first_gm, "characterBatchStart", count=3, save=True),
    "sheets": start(
        first_gm, "sheetsStart", characterIds=[told["2d6"]["answers"]["gm"]["characters"][0]["id"]]
    ),
}
json.dump({"games": told, "jobs": jobs}, sys.stdout)
